"""A word search, solved: one place for each word of its list, and the letters left over."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from spellhelper.advice import UNCERTAIN
from spellhelper.board import BLANK, EMPTY, Cell
from spellhelper.parsing.wordlists import run_together
from spellhelper.play.grids import Findings, PuzzleGrid
from spellhelper.play.straight_lines import StraightLines
from spellhelper.solver.grid.letters import fold_accents

Path: TypeAlias = Sequence[Cell]

_LEAST_LETTERS_IN_DOUBT, _LEAST_LETTERS = 4, 6
"""For a word that fits but for one cell to be no accident, where that cell is in doubt or not."""


class Answer(NamedTuple):
    word: str
    marks: tuple[Path, ...]
    """Where it lies: nowhere, on one path, or on one for each word of a phrase."""
    paths: Sequence[Path] = ()
    """Everywhere that it could lie whole, the marked path first."""
    note: str = ""


@dataclass(frozen=True)
class Solution:
    letters: PuzzleGrid
    answers: tuple[Answer, ...]
    """In the list's order."""

    @property
    def missing(self) -> list[str]:
        return [answer.word for answer in self.answers if not answer.marks]

    @property
    def summary(self) -> str:
        return f"Found {len(self.answers) - len(self.missing):,} of {len(self.answers):,}"

    @property
    def left_over(self) -> str:
        """The letters that no word uses, in reading order. Some puzzles hide a message in them."""
        used = {cell for answer in self.answers for path in answer.marks for cell in path}
        unused = (self.letters[cell] for cell in self.letters.cells if cell not in used)
        return "".join(text for text in unused if text not in (BLANK, EMPTY))


def solve(letters: PuzzleGrid, findings: Findings, notes: Mapping[str, str]) -> Solution:
    """Place each entry of the list that was searched for. `notes` are passed on, by entry.

    A word that fits in several places takes the one that others use least: CAT is not the start
    of CATFISH if it is also somewhere else.
    """
    words = findings.words
    entries = list(dict.fromkeys(entry.strip().lower() for entry in findings.listed))
    paths = {entry: words.get(entry) or words.get(run_together(entry), ()) for entry in entries}
    uses: Counter[Cell] = Counter()

    def least_used(options: Sequence[Path]) -> Path:
        path = min(options, key=lambda path: sum(uses[cell] for cell in path))
        uses.update(path)
        return path

    answers = {}
    for entry in sorted(entries, key=lambda entry: (len(paths[entry]) != 1, -len(entry))):
        marks, others = [], paths[entry]
        if others:
            marks = [least_used(others)]
            others = [*marks, *(path for path in others if set(path) != set(marks[0]))]
        elif entry and all(part in words for part in entry.split()):
            marks = [least_used(words[part]) for part in entry.split()]
        is_doubtful = any(cell in letters.doubts for path in marks for cell in path)
        note = ", ".join(filter(None, [notes.get(entry), UNCERTAIN * is_doubtful]))
        answers[entry] = Answer(entry, tuple(marks), others, note)
    solution = Solution(letters, tuple(answers[entry] for entry in entries))
    return solution if letters.picture is None or not solution.missing else _second_look(solution)


def _second_look(solution: Solution) -> Solution:
    """Look for the missing words that one misread cell would hide."""
    letters, lines = solution.letters, StraightLines(solution.letters.rows)

    def reconsidered(answer: Answer) -> Answer:
        word = fold_accents(run_together(answer.word))
        if answer.marks or not _LEAST_LETTERS_IN_DOUBT <= len(word) <= max(
            letters.height, letters.width
        ):
            return answer
        for match in lines.near(word, 1):
            if len(match.letters) != len(word) or not match.distance:
                continue
            odd = next(at for at, letter in enumerate(word) if letter != match.letters[at])
            cell, wanted = match.cells[odd], word[odd]
            place = f"row {cell[0] + 1}, column {cell[1] + 1}"
            note = f"fits if the {letters[cell]} in {place} is {wanted.upper()}"
            if cell in letters.doubts:
                return Answer(answer.word, (match.cells,), (match.cells,), note)
            if len(word) >= _LEAST_LETTERS:
                answer = answer._replace(note=note)
        return answer

    return replace(solution, answers=tuple(map(reconsidered, solution.answers)))
