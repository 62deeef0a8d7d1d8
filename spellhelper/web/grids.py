"""A grid that is not a tower, as the page holds and shows it."""

import secrets
from dataclasses import dataclass, field

from spellhelper.board import BLANK, EMPTY, Cell
from spellhelper.errors import LimitError, Message
from spellhelper.play.grids import Findings, PuzzleGrid, PuzzleWords
from spellhelper.render.records import Record
from spellhelper.web.views import doubts_view, face_view, warnings_view

MAX_SIDE = 40
MISSING_SHOWN = 30
WORD_SEARCH_SIDE = 8
"""A grid this high and wide is most likely a printed word search, whose words do not turn."""


@dataclass(frozen=True, slots=True)
class OpenGrid:
    letters: PuzzleGrid
    own_list: PuzzleWords | None = None
    id: str = field(init=False, default_factory=lambda: secrets.token_hex(6))

    def __post_init__(self) -> None:
        if max(self.letters.height, self.letters.width) > MAX_SIDE:
            cause = f"The page shows grids of up to {MAX_SIDE} by {MAX_SIDE}"
            raise LimitError(Message("over-limit", cause, "use `spellhelper find` for this one."))


def grid_view(grid: OpenGrid, picture: str | None) -> Record:
    tiles = [
        [None if text == EMPTY else face_view("" if text == BLANK else _face(text)) for text in row]
        for row in grid.letters.rows
    ]
    is_large = min(grid.letters.height, grid.letters.width) >= WORD_SEARCH_SIDE
    return {
        "usual_shape": "straight" if is_large else "8",
        "id": grid.id,
        "board": {"tiles": tiles, "doubts": doubts_view(grid.letters.doubts), "picture": picture},
        "warnings": warnings_view(grid.letters.warnings, grid.letters.doubts),
        "own_list": grid.own_list is not None,
    }


def findings_view(grid: OpenGrid, findings: Findings, through: Cell | None, top: int) -> Record:
    """The longest words first, each with one path."""
    words = []
    for word in sorted(findings.words, key=lambda word: (-len(word), word)):
        paths = (path for path in findings.words[word] if through is None or through in path)
        if path := next(paths, None):
            words.append({"word": word, "path": path, "doubtful": word in findings.doubtful})
    missing = findings.missing
    return {
        "words": words[:top],
        "count": len(words),
        "missing": [*missing[:MISSING_SHOWN], *["…"] * (len(missing) > MISSING_SHOWN)],
        "warnings": warnings_view(findings.warnings, grid.letters.doubts),
    }


def _face(text: str) -> str:
    capitals = text.capitalize()
    return capitals if len(capitals) == len(text) else text
