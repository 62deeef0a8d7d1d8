"""What a player really scores, against a game that refuses the words outside Puzzmo's list.

    python -m benchmarks.refusals [embedded] [wordnik] [--beside CHECKOUT]

The player follows a plan, and plans again after each refusal. Each plan gets a fixed amount of
work, so the totals repeat on any machine. `embedded` is the list of a fresh install. `--beside`
plays the same towers with another checkout of the project, at the same time.
"""

import argparse
import json
import statistics
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import ROOT, SHARED, verdict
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


def play_towers(name: str, towers: int, work: int) -> None:
    """Print a line of JSON for each tower. This uses only what every release has."""
    wordnik = shared_words("wordnik")
    accepted = wordnik - shared_words("puzzmo-rejects") | shared_words("puzzmo-additions")
    lexicon = load_lexicon() if name == "embedded" else Lexicon.from_words(wordnik - slurs())
    plan(random_board(0), lexicon=lexicon, work=1)
    for seed in range(towers):
        print(json.dumps(play(random_board(seed), lexicon, accepted, work)), flush=True)


def describe(name: str, results: list[Result]) -> None:
    promised, scored, _, refused, seconds = zip(*results, strict=True)
    print(
        f"{name:24} promised {statistics.mean(promised):,.0f}  "
        f"scored {statistics.mean(scored):,.0f}  worst {min(scored):,}  "
        f"words refused {sum(map(len, refused))}, best ones {len(best_refused(results))}  "
        f"{statistics.mean(seconds):.2f} s of CPU a tower  {' '.join(best_refused(results))}",
        flush=True,
    )


def best_refused(results: list[Result]) -> list[str]:
    return [result.best_word for result in results if result.best_word in result.refused]


def judge(ours: list[Result], theirs: list[Result] | None) -> None:
    count, most = len(best_refused(ours)), MOST_BEST_REFUSED * len(ours)
    verdict("Best words refused", str(count), f"at most {most:g}", count <= most)
    scored = statistics.mean(result.scored for result in ours)
    kept = scored / statistics.mean(result.promised for result in ours)
    verdict("Scored, of what was promised", f"{kept:.1%}", f"{LEAST_KEPT:.0%}", kept >= LEAST_KEPT)
    if theirs:
        other = statistics.mean(result.scored for result in theirs)
        verdict("Mean score", f"{scored:,.0f}", f"{other:,.0f}", scored >= other)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure what refused words cost.")
    parser.add_argument("lists", nargs="*", help=f"any of {', '.join(LISTS)}")
    parser.add_argument("--towers", type=int, default=100)
    parser.add_argument("--work", type=int, default=1000, help="for each plan")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT")
    parser.add_argument("--raw", action="store_true", help="print each tower as JSON")
    options = parser.parse_args()
    if unknown := set(options.lists) - set(LISTS):
        parser.error(f"no list is called {unknown.pop()}")
    for name in options.lists or LISTS:
        if options.raw:
            play_towers(name, options.towers, options.work)
            continue
        from benchmarks.side_by_side import run_side_by_side  # Older checkouts lack it.

        arguments = __file__, name, "--raw", f"--towers={options.towers}", f"--work={options.work}"
        outputs = run_side_by_side([ROOT, *filter(None, [options.beside])], arguments)
        ours, *theirs = ([Result(*row) for row in output] for output in outputs)
        describe(name, ours)
        if theirs:
            describe(f"{name}, beside", theirs[0])
        if name == "embedded":
            judge(ours, theirs[0] if theirs else None)


if __name__ == "__main__":
    main()
