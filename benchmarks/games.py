"""Starting up and saving a move, with no stored game and with thousands, taking turns.

python -m benchmarks.games [--games N]
"""

import argparse
import os
import statistics
import tempfile
import time

from spellhelper.play.record import GameRecord
from spellhelper.play.shelf import RECENT_GAMES

from benchmarks.common import verdict
from benchmarks.plan_boards import random_board
from spellhelper import Reading
from spellhelper.play.game import Game
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.sources import Source
from spellhelper.storage import HOME_VARIABLE

ROUNDS = 40
NOISE_MS = 2.0
"""A difference that no player could notice."""


def greedy_game(words: WordChoice) -> GameRecord:
    game = Game(words, "puzzmo")
    game.open(Source("A tower", Reading(board=random_board(0))))
    while moves := game.now.ranked(1).moves:
        game.play(moves[0].path)
    return game.now.record


def timed_game(words: WordChoice, record: GameRecord) -> tuple[float, float]:
    """Milliseconds to open the store and resume a game, and the median for a move."""
    started = time.perf_counter()
    store = GameStore()
    game = Game(words, "puzzmo", store)
    game.resume()
    start_up, moves = time.perf_counter() - started, []
    game.open(Source("A tower", record.turns[0].reading))
    for move in (turn.move for turn in record.turns if turn.move):
        started = time.perf_counter()
        game.play(move.path)
        moves.append(time.perf_counter() - started)
    store.discard(game.now.record)
    return 1000 * start_up, 1000 * statistics.median(moves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000)
    many = parser.parse_args().games
    words = WordChoice()
    record = greedy_game(words)
    times: dict[int, list[tuple[float, float]]] = {0: [], RECENT_GAMES: [], many: []}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for count in times:
            os.environ[HOME_VARIABLE] = f"{scratch}/{count}"
            store = GameStore()
            for _ in range(count):
                store.save(record)
            del store
        for _ in range(ROUNDS):
            for count, results in times.items():
                os.environ[HOME_VARIABLE] = f"{scratch}/{count}"
                results.append(timed_game(words, record))

    for index, name in enumerate(("Starting up", "Saving a move")):
        none, few, lots = (statistics.median(r[index] for r in runs) for runs in times.values())
        figures = (
            f"{none:.1f} ms with none, {few:.1f} with {RECENT_GAMES}, {lots:.1f} with {many:,}"
        )
        verdict(name, figures, "no growth past the games that are read", lots <= few + NOISE_MS)


if __name__ == "__main__":
    main()
