"""What a player really scores, against a game that refuses the words outside Puzzmo's list.

    python -m benchmarks.refusals [embedded] [wordnik]

The player follows a plan, and plans again after each refusal. Each plan gets a fixed amount of
work, so the totals repeat on any machine. `embedded` is the list of a fresh install.
"""

import argparse
from typing import NamedTuple

from benchmarks.common import SHARED, verdict
from benchmarks.plan_boards import random_board
from spellhelper import Board, Lexicon, load_lexicon, plan
from spellhelper.solver.rules import PUZZMO
from spellhelper.words.embedded import slurs

LISTS = ("embedded", "wordnik")
MOST_BEST_REFUSED = 0.02
LEAST_KEPT = 0.99


class Result(NamedTuple):
    """One tower, played to the end."""

    promised: int
    scored: int
    best_word: str
    refused: list[str]


def shared_words(name: str) -> set[str]:
    return set((SHARED / f"words/{name}.txt").read_text().split())


def play(board: Board, lexicon: Lexicon, accepted: set[str], work: int) -> Result:
    first = plan(board, rules=PUZZMO, lexicon=lexicon, work=work, threads=1)
    moves, refused, scored = list(first.moves), [], 0
    while moves:
        move = moves.pop(0)
        lexicon = lexicon.without([move.word])
        if move.word in accepted:
            board, scored = PUZZMO.play(board, move), scored + move.score
        else:
            refused.append(move.word)
            moves = list(plan(board, rules=PUZZMO, lexicon=lexicon, work=work, threads=1).moves)
    best_word = max(first.moves, key=lambda move: move.score).word
    scored += PUZZMO.bonus(board)
    return Result(first.total, scored, best_word, refused)


def measure(name: str, towers: int, work: int) -> None:
    wordnik = shared_words("wordnik")
    accepted = wordnik - shared_words("puzzmo-rejects") | shared_words("puzzmo-additions")
    lexicon = load_lexicon() if name == "embedded" else Lexicon.from_words(wordnik - slurs())
    results = [play(random_board(seed), lexicon, accepted, work) for seed in range(towers)]
    promised, scored, _, refused = zip(*results, strict=True)
    print(
        f"{name}: promised {sum(promised) / towers:,.0f}, scored {sum(scored) / towers:,.0f}, "
        f"worst {min(scored):,}, words refused {sum(map(len, refused))}"
    )
    count = sum(result.best_word in result.refused for result in results)
    most, kept = MOST_BEST_REFUSED * towers, sum(scored) / sum(promised)
    verdict("Best words refused", str(count), f"at most {most:g}", count <= most)
    verdict("Scored, of what was promised", f"{kept:.1%}", f"{LEAST_KEPT:.0%}", kept >= LEAST_KEPT)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure what refused words cost.")
    parser.add_argument("lists", nargs="*", help=f"any of {', '.join(LISTS)}")
    parser.add_argument("--towers", type=int, default=100)
    parser.add_argument("--work", type=int, default=1000, help="for each plan")
    options = parser.parse_args()
    if unknown := set(options.lists) - set(LISTS):
        parser.error(f"no list is called {unknown.pop()}")
    for name in options.lists or LISTS:
        measure(name, options.towers, options.work)


if __name__ == "__main__":
    main()
