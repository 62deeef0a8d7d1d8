"""How quick and how fair the review is: python -m benchmarks.review speed|ranks|real|steady"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean

from benchmarks.common import SHARED, verdict
from benchmarks.plan_boards import random_board, real_board
from benchmarks.review_games import game_of, greedy_moves, play_out, random_moves, typed
from spellhelper.play.review import DEFAULT_SECONDS, rebuild, review_game
from spellhelper.solver import planner
from spellhelper.solver.rules import PLUS, PUZZMO
from spellhelper.words.loading import load_lexicon

MOVES = 20
PLAN_SECONDS = 10.0
LONGER = 6


def speed(options: argparse.Namespace) -> None:
    """The whole command, from start to exit, with its picture."""
    board, draw = random_board(1), random.Random(1)
    moves = play_out(
        board,
        load_lexicon(),
        PUZZMO,
        lambda ranking: draw.choice([move for move in ranking if len(move.word) <= 4] or ranking),
    )[:MOVES]
    planner.prepare().result()
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "spellhelper", "review", "-", "--played", typed(moves)]
        command += ["--json", "--out", str(Path(folder, "review.png"))]
        started = time.perf_counter()
        done = subprocess.run(command, input=str(board).encode(), capture_output=True, check=True)
        seconds = time.perf_counter() - started
    count = len(json.loads(done.stdout)["moves"])
    verdict(f"A game of {count} moves", f"{seconds:.1f} s", "15 s", seconds <= 15)


def ranks(options: argparse.Namespace) -> None:
    """Planned, greedy and random play on the same seeded towers."""
    lexicon, rows, losses = load_lexicon(), [], []
    for seed in range(options.towers):
        board = random_board(seed)
        planned = planner.plan(board, lexicon, PUZZMO, seconds=PLAN_SECONDS, seed=seed + 2).moves
        others = greedy_moves(board, lexicon, PUZZMO), random_moves(board, lexicon, PUZZMO, seed)
        reviews = [
            review_game(game_of(board, PUZZMO, moves), lexicon, seconds=options.time)
            for moves in (planned, *others)
        ]
        rows.append([review.accuracy for review in reviews])
        losses.append(reviews[0].loss / reviews[0].par)
        figures = ", ".join(f"{r.accuracy:.0f}% for {r.score:,} of {r.par:,}" for r in reviews)
        print(f"Tower {seed}: {figures}", flush=True)
    figure = f"mean {mean(losses):.1%}, worst {max(losses):.1%}"
    verdict("The planner's own game loses", figure, "under 3%", max(losses) < 0.03)
    in_order = sum(first > second > third for first, second, third in rows)
    means = ", ".join(f"{mean(column):.0f}%" for column in zip(*rows, strict=True))
    figure = f"{in_order} of {len(rows)}; means {means}"
    verdict("Planned above greedy above random", figure, "all", in_order == len(rows))


def real(options: argparse.Namespace) -> None:
    """The recorded SpellTower+ games."""
    for game in json.loads((SHARED / "games/observed-plus.json").read_text()):
        board, moves = real_board(game["board"]), game["moves"]
        started = time.process_time()
        alone = rebuild(board, ",".join(move["word"] for move in moves), PLUS)
        milliseconds = 1000 * (time.process_time() - started)
        pinned = rebuild(board, ",".join(f"{move['word']}:{move['score']}" for move in moves), PLUS)
        review = review_game(pinned, load_lexicon(), seconds=options.time)
        print(
            f"{game['board']}: {review.score:,} (the game gave {game['total']:,}), "
            f"par {review.par:,}, accuracy {review.accuracy:.0f}%. From words alone in "
            f"{milliseconds:.0f} ms, ambiguous: {[one.word for one in alone.ambiguities]}"
        )


def steady(options: argparse.Namespace) -> None:
    """How far a review of each recorded game is from one that had more time."""
    lexicon = load_lexicon()
    for game in json.loads((SHARED / "games/observed-plus.json").read_text()):
        played = ",".join(f"{move['word']}:{move['score']}" for move in game["moves"])
        rebuilt = rebuild(real_board(game["board"]), played, PLUS)
        short, long = (review_game(rebuilt, lexicon, seconds=options.time * n) for n in (1, LONGER))
        gaps = [abs(a.loss - b.loss) for a, b in zip(short.turns, long.turns, strict=True)]
        keys = [[turn.number for turn in review.key_turns] for review in (short, long)]
        print(
            f"{game['board']}: par {short.par / long.par:.0%} of the longer review's; accuracy "
            f"{short.accuracy - long.accuracy:+.1f}; a loss is off by {mean(gaps) / long.par:.1%} "
            f"of par, at worst {max(gaps) / long.par:.1%}; key turns {keys[0]} and {keys[1]}",
            flush=True,
        )


def main() -> None:
    measures = {measure.__name__: measure for measure in (speed, ranks, real, steady)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--towers", type=int, default=8)
    parser.add_argument("--time", type=float, default=DEFAULT_SECONDS)
    options = parser.parse_args()
    measures[options.measure](options)


if __name__ == "__main__":
    main()
