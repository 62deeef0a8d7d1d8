"""How long playing and saving a move takes, here and in other checkouts, taking turns.

python -m benchmarks.games [CHECKOUT ...]
"""

import argparse
import json
import statistics
import sys
import time
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

ROUNDS, GAMES = 3, 4


def time_moves() -> None:
    """Print each move's milliseconds by the clock and of CPU, in the checkout on the path."""
    from spellhelper import EDITIONS, Board, Reading
    from spellhelper.play.store import GameStore
    from spellhelper.play.word_choice import WordChoice
    from spellhelper.solver.moves import best_moves
    from spellhelper.sources import Source

    words, rules = WordChoice(vocabulary="everyday"), EDITIONS["puzzmo"]
    start = board = Board.from_text((Path(__file__).parents[1] / "samples/puzzmo.txt").read_text())
    lexicon, paths = words.lexicon, []
    while moves := best_moves(board, lexicon, rules):
        move = moves[len(moves) // 2]
        board, lexicon = rules.play(board, move), lexicon.without([move.word])
        paths.append(move.path)
    module, name = (
        ("session", "Session") if find_spec("spellhelper.play.session") else ("game", "Game")
    )
    player = getattr(import_module(f"spellhelper.play.{module}"), name)(words, store=GameStore())
    for _ in range(GAMES):
        player.open(Source("A tower", Reading(board=start)))
        for path in paths:
            clock, cpu = time.perf_counter(), time.process_time()
            player.play(path)
            print(
                json.dumps(
                    [1000 * (time.perf_counter() - clock), 1000 * (time.process_time() - cpu)]
                )
            )


def main() -> None:
    from benchmarks.common import ROOT
    from benchmarks.side_by_side import run_in

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="*", type=Path)
    times: dict[Path, list[list[float]]] = {
        path: [] for path in (ROOT, *parser.parse_args().checkouts)
    }
    for _ in range(ROUNDS):
        for checkout, results in times.items():
            results += run_in(checkout, [__file__, "--inside"])
    for checkout, results in times.items():
        clock, cpu = map(statistics.median, zip(*results, strict=True))
        print(f"{checkout}: median {clock:.1f} ms, {cpu:.1f} ms of CPU, over {len(results)} moves")


if __name__ == "__main__":
    time_moves() if sys.argv[1:] == ["--inside"] else main()
