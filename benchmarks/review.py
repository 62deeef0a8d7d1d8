"""How sound, steady and quick the review is.

python -m benchmarks.review lessons|repeat|speed|memory [--towers N] [--show] [--against CHECKOUT]
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Set
from functools import reduce
from pathlib import Path
from statistics import mean, median

from benchmarks.common import ROOT, verdict
from benchmarks.plan_boards import BAG, random_board
from spellhelper.board import Board, Tile
from spellhelper.play.game import Game
from spellhelper.play.line import Line, Turn, TurnKind
from spellhelper.play.planning import PlanRequest
from spellhelper.play.review import wording
from spellhelper.play.review.judging import EVERYDAY_SIZE, review_game, words_of_size
from spellhelper.play.review.verdict import Review
from spellhelper.play.store import GameStore
from spellhelper.reading import Reading
from spellhelper.solver import planner
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import best_moves
from spellhelper.solver.rules import PLUS, PUZZMO, Move, Rules
from spellhelper.storage import HOME_VARIABLE
from spellhelper.words.loading import load_lexicon

SMALL_VOCABULARY, OWN_RARE_WORDS, CAREFUL_WORK = 20, 1000, 150
Choose = Callable[[list[Move]], Move]


def line_of(board: Board, rules: Rules, moves: Iterable[Move] = ()) -> Line:
    return reduce(Line.with_move, moves, Line.starting(Reading(board=board), rules))


def play_out(board: Board, lexicon: Lexicon, rules: Rules, choose: Choose) -> Line:
    """Play until no word is left. `choose` is given the words best first."""
    line = line_of(board, rules)
    while ranking := best_moves(line.board, lexicon.without(line.spent), rules):
        line = line.with_move(choose(ranking))
    return line


def rising_game(lexicon: Lexicon, words: int, seed: int = 0) -> Line:
    """A Puzzle game of the top words, with passes while the well is low."""
    draw, rules = random.Random(seed), PLUS.in_mode("puzzle", 13)
    line = line_of(Board.from_columns(random_board(seed, 9, 5, 0).columns, 13), rules)
    while len(line.played) < words and not rules.is_lost(line.board):
        if line.board.tallest > 6:
            moves = best_moves(line.board, lexicon.without(line.spent), rules, top=40)
            heights = [len(column) for column in line.board.columns]
            if moves:
                levelling = max(moves, key=lambda m: mean(heights[c] ** 3 for _, c in m.cleared))
                line = line.with_move(levelling if max(heights) > 8 else moves[0])
        board = rules.raised(line.board, [Tile(draw.choice(BAG)) for _ in range(9)])
        line = line.with_turns(Turn(TurnKind.ROWS, Reading(board=board)))
    return line


def typed(line: Line) -> str:
    return ",".join(f"{turn.words[0]}:{turn.score}" for turn in line.turns if turn.words)


def faults(review: Review, known: Set[str]) -> list[str]:
    """The lessons that are too deep, use other words, or do not gain what they claim."""
    rules, found = review.line.rules, []
    for step, judged in review.turns:
        if lesson := judged.lesson:
            replayed = line_of(step.board, rules)
            for move in lesson.moves:
                replayed = replayed.with_move(rules.move(replayed.board, move.path))
            words, gain = replayed.played, replayed.score - step.turn.score
            is_legal = len(words) == len(set(words) - step.spent) <= 3 and known >= set(words)
            is_true = gain == judged.loss
            if lesson.bonus:
                is_true = replayed.bonus == lesson.bonus and gain + lesson.bonus >= judged.loss
            if not (is_legal and is_true):
                found.append(wording.explanation(rules, step, judged))
    return found


def lessons(options: argparse.Namespace) -> None:
    """Careful, greedy and random play on the same towers, each tower with its own vocabulary."""
    lexicon, everyday = load_lexicon(), words_of_size(EVERYDAY_SIZE)
    rare, rows, wrong, count = sorted(set(lexicon) - everyday), [], [], 0
    for seed in range(options.towers):
        board, draw = random_board(seed), random.Random(seed)
        own = set(draw.sample(rare, OWN_RARE_WORDS))
        small = Lexicon.from_words(words_of_size(SMALL_VOCABULARY) | own)
        games = (
            line_of(board, PUZZMO, planner.plan(board, small, PUZZMO, work=CAREFUL_WORK).moves),
            play_out(board, small, PUZZMO, lambda ranking: ranking[0]),
            play_out(board, small, PUZZMO, draw.choice),
        )
        reviews = [review_game(game, lexicon, own, PlanRequest(work=1)) for game in games]
        rows.append([review.accuracy for review in reviews])
        print(f"Tower {seed}:", *(f"{r.accuracy:.0f}% for {r.line.total:,}." for r in reviews))
        for review in reviews:
            wrong += faults(review, everyday | own)
            for step, judged in (turn for turn in review.turns if turn[1].lesson):
                count += 1
                if options.show:
                    text = wording.explanation(PUZZMO, step, judged)
                    print(f"  {wording.played(PUZZMO, step)}, {judged.grade}: {text}")
    print(*wrong, sep="\n")
    verdict(f"Unsound lessons in {3 * len(rows)} games", f"{len(wrong)} of {count}", "0", not wrong)
    careful, greedy, aimless = map(mean, zip(*rows, strict=True))
    in_order = sum(first > second > third for first, second, third in rows)
    figure = f"{careful:.0f}%, {greedy:.0f}%, {aimless:.0f}%; on {in_order} of {len(rows)} towers"
    verdict("Careful, greedy, random", figure, "in order", careful > greedy > aimless)


def reviewed(*arguments: str, board: str = "", checkout: Path = ROOT) -> tuple[str, float, float]:
    """The command's JSON, and its seconds of wall time and of CPU time."""
    command = [sys.executable, "-m", "spellhelper", "review", "--json", *arguments]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    started, cpu = time.perf_counter(), sum(os.times()[2:4])
    done = subprocess.run(
        command,
        input=board.encode(),
        capture_output=True,
        check=True,
        cwd=checkout,
        env=environment,
    )
    return done.stdout.decode(), time.perf_counter() - started, sum(os.times()[2:4]) - cpu


def twenty_moves() -> tuple[str, list[str]]:
    board, draw = random_board(1), random.Random(1)

    def short_word(ranking: list[Move]) -> Move:
        return draw.choice([move for move in ranking if len(move.word) <= 4] or ranking)

    line = play_out(board, load_lexicon(), PUZZMO, short_word).until(21)
    planner.prepare().result()
    return str(board), ["-", "--rules", "puzzmo", "--played", typed(line)]


def repeat(_: argparse.Namespace) -> None:
    """Ten reviews on 1 to 4 threads, the last five beside a busy process."""
    board, arguments = twenty_moves()
    threads = [["--threads", str(1 + run % 4)] for run in range(10)]
    outputs = {reviewed(*arguments, *option, board=board)[0] for option in threads[:5]}
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as load:
        try:
            outputs |= {reviewed(*arguments, *option, board=board)[0] for option in threads[5:]}
        finally:
            load.kill()
    verdict("Different results in 10 reviews", str(len(outputs)), "1", len(outputs) == 1)


def speed(options: argparse.Namespace) -> None:
    """The whole command, with its picture, taking turns with another checkout's."""
    board, arguments = twenty_moves()
    arguments += ["--out", str(Path(os.environ[HOME_VARIABLE], "review.png"))]
    checkouts = [ROOT, *filter(None, [options.against])]
    runs = [[reviewed(*arguments, board=board, checkout=c) for c in checkouts] for _ in range(3)]
    for checkout, results in zip(checkouts, zip(*runs, strict=True), strict=True):
        wall, cpu = (median(result[at] for result in results) for at in (1, 2))
        print(f"{checkout}: 20 moves in {wall:.1f} s, with {cpu:.1f} s of CPU time")


def memory(_: argparse.Namespace) -> None:
    """The server's resident memory, on Linux, as it reviews a long Puzzle game."""
    from benchmarks.page_rig import Served

    store, lexicon = GameStore(), load_lexicon()
    short, long = (rising_game(lexicon, words) for words in (8, 300))
    server = Served(Path(os.environ[HOME_VARIABLE]))
    try:
        for line in short, long:
            game, started = store.save(Game.of(line)), time.perf_counter()
            server.do("review", id=game and game.id)
            while server.state()["review"]["progress"] is not None:
                time.sleep(1)
            status = Path(f"/proc/{server.process.pid}/status").read_text()
            peak, left = (int(n) // 1024 for n in re.findall(r"Vm(?:HWM|RSS):\s*(\d+)", status))
            figure = f"{peak} MB at most, {left} MB after; {time.perf_counter() - started:.0f} s"
            verdict(f"A Puzzle game of {len(line.played)} words", figure, "700 MB", peak < 700)
    finally:
        server.stop()


def main() -> None:
    measures = {measure.__name__: measure for measure in (lessons, repeat, speed, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--towers", type=int, default=17)
    parser.add_argument("--show", action="store_true", help="print every lesson")
    parser.add_argument("--against", type=Path, help="another checkout, for `speed`")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        measures[options.measure](options)


if __name__ == "__main__":
    main()
