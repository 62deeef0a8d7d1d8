"""How quick and how fair the review is: python -m benchmarks.review speed|ranks|real"""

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
from spellhelper.play.review import rebuild, review_game
from spellhelper.solver import planner
from spellhelper.solver.rules import PLUS, PUZZMO
from spellhelper.words.loading import load_lexicon

MOVES = 20
PLAN_WORK, REVIEW_WORK = 10_000, 400
"""About what one core does in the default time: for a plan, and for each position of a review."""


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
        planned = planner.plan(board, lexicon, PUZZMO, work=PLAN_WORK, seed=seed + 2).moves
        others = greedy_moves(board, lexicon, PUZZMO), random_moves(board, lexicon, PUZZMO, seed)
        reviews = [
            review_game(game_of(board, PUZZMO, moves), lexicon, work=REVIEW_WORK)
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
        review = review_game(pinned, load_lexicon())
        print(
            f"{game['board']}: {review.score:,} (the game gave {game['total']:,}), "
            f"par {review.par:,}, accuracy {review.accuracy:.0f}%. From words alone in "
            f"{milliseconds:.0f} ms, ambiguous: {[one.word for one in alone.ambiguities]}"
        )


def main() -> None:
    measures = {measure.__name__: measure for measure in (speed, ranks, real)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--towers", type=int, default=5)
    options = parser.parse_args()
    measures[options.measure](options)


if __name__ == "__main__":
    main()
