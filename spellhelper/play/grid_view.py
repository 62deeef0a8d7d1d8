"""What a front end shows of an open grid, already in words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spellhelper.advice import UNCERTAIN
from spellhelper.board import Cell
from spellhelper.errors import code_of
from spellhelper.play.grids import GridOptions, stats_line
from spellhelper.play.open_grid import OpenGrid, Searched
from spellhelper.play.position import word_filter
from spellhelper.play.word_search import Path
from spellhelper.play.wording import counted

SORTS = {"list": "As listed", "length": "Longest", "alphabet": "A to Z", "paths": "Most paths"}
MAX_LEFT_OVER_SHOWN = 1000
MAX_LIST_SHOWN = 100_000


class WordView(NamedTuple):
    word: str
    label: str
    note: str
    is_missing: bool
    is_ticked: bool
    marks: Sequence[Path]
    """What to draw: in a puzzle, where it lies, and otherwise its first path."""
    path_count: int
    colour: int
    """Its place in a puzzle's list, which no filter changes."""


@dataclass(frozen=True, slots=True, kw_only=True)
class GridWordsView:
    options: GridOptions
    is_puzzle: bool
    """Whether the words are a tick list, to be marked all at once."""
    list_name: str
    list_text: str
    """The list to edit, unless it is as long as a dictionary."""
    sorts: dict[str, str]
    summary: str
    words: list[WordView]
    count: int
    """How many words pass the filters."""
    left_over: str
    stats: str
    warnings: tuple[str, ...]


def words_view(
    grid: OpenGrid,
    searched: Searched,
    top: int,
    *,
    pattern: str = "",
    sort: str = "",
    through: Cell | None = None,
) -> GridWordsView:
    """The first `top` words that pass the filters. A puzzle's are all given."""
    findings, solution = searched.findings, searched.solution
    sorts = {name: title for name, title in SORTS.items() if solution or name != "list"}
    answers = {answer.word: answer for answer in solution.answers} if solution else {}

    def paths(word: str) -> Sequence[Path]:
        return list(word_paths(searched, word, through))

    def view(word: str) -> WordView:
        own, answer = paths(word), answers.get(word)
        note = answer.note if answer else UNCERTAIN * (word in findings.doubtful)
        marks = answer.marks if answer else own[:1]
        is_missing = bool(answer) and not marks
        is_ticked, colour = word in grid.ticks, list(answers).index(word) if answer else 0
        return WordView(word, word.upper(), note, is_missing, is_ticked, marks, len(own), colour)

    orders: dict[str, Callable[[str], tuple[int, str]]] = {
        "list": lambda word: (bool(answers[word].marks), ""),  # What needs attention comes first.
        "length": lambda word: (-len(word), word),
        "alphabet": lambda word: (0, word),
        "paths": lambda word: (-len(paths(word)), word),
    }
    words = list(filter(word_filter(pattern).search, answers or findings.words))
    if through:
        words = [word for word in words if any(word_paths(searched, word, through))]
    words.sort(key=orders[sort if sort in sorts else next(iter(sorts))])
    if solution:
        summary = solution.summary
    elif searched.options.words_only:
        summary = counted(len(findings.words), "word")
    else:
        summary = f"{counted(len(findings.words), 'word')}, {counted(findings.path_count, 'path')}"
    if pattern or through:
        summary += f"; {len(words):,} {'through this tile' if through else 'shown'}"
    left_over = solution.left_over if solution else ""
    return GridWordsView(
        options=searched.options,
        is_puzzle=bool(solution),
        list_name="Printed list"
        if searched.printed
        else "My list"
        if grid.own_list
        else "Any word",
        list_text=searched.printed or grid.list_text * (len(grid.list_text) <= MAX_LIST_SHOWN),
        sorts=sorts,
        summary=summary,
        words=[view(word) for word in words[: None if solution else top]],
        count=len(words),
        left_over=left_over[:MAX_LEFT_OVER_SHOWN] + "…" * (len(left_over) > MAX_LEFT_OVER_SHOWN),
        stats=stats_line(findings.stats),
        warnings=tuple(w for w in findings.warnings if code_of(w) != "word-mended"),
    )


def word_paths(searched: Searched, word: str, through: Cell | None = None) -> Iterator[Path]:
    """A word's paths, or those `through` a cell."""
    paths = searched.findings.words.get(word, ())
    for answer in searched.solution.answers if searched.solution else ():
        if answer.word == word:
            paths = answer.paths or answer.marks
    return (path for path in paths if through is None or through in path)
