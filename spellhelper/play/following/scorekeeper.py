"""Reading the game's own score in the background, so that no hint waits for Tesseract."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from spellhelper.errors import SetupError
from spellhelper.geometry import Lattice, Pixels, Warp
from spellhelper.play.following.scoring import with_score
from spellhelper.play.game import Game
from spellhelper.play.line import Line, TurnKind, may_be_equal

if TYPE_CHECKING:
    from spellhelper.vision.scoreboard import Change, Surroundings

Revision: TypeAlias = Callable[[Game | None], Game | None]
"""Gives the present game, if there is one, as its score tells it."""

KEPT_VISITS = 3


class _Visit(NamedTuple):
    """The latest picture of a game between two of its words."""

    game: Game
    surroundings: Surroundings
    is_repeat: bool
    """Whether its score was settled before, so that another score means another try."""


class Scorekeeper:
    """Part of a `Session`, whose `revise` it calls, on its own thread, once after each `read`."""

    def __init__(self, revise: Callable[[Revision], None]) -> None:
        self._revise = revise
        self._worker = ThreadPoolExecutor(1, "score")
        self._last: Future[None] | None = None
        self._asked = self._answered = 0
        self._visits: dict[int, _Visit] = {}
        """By how many words had been played."""
        self._score: Change | None = None
        """The score, as it was last found."""

    @property
    def is_pending(self) -> bool:
        return self._answered < self._asked

    def read(self, game: Game, picture: Pixels, lattice: Lattice, warp: Warp | None) -> None:
        """Take a picture of the board at the game's cursor, in place of any that still waits.

        A later total settles the moves before it, so a slow machine need not fall behind.
        """
        if not (self._last and self._last.cancel()):
            self._asked += 1
        self._last = self._worker.submit(self._read, game, picture, lattice, warp)

    def wait(self) -> None:
        """Return once every picture has been read."""
        while (last := self._last) and self.is_pending:
            with suppress(CancelledError):
                last.result()

    def _read(self, game: Game, picture: Pixels, lattice: Lattice, warp: Warp | None) -> None:
        from spellhelper.vision.scoreboard import Surroundings

        revision = None

        def answer(now: Game | None) -> Game | None:
            self._answered += 1
            return revision(now) if revision and now and now.started == game.started else now

        try:
            with suppress(SetupError):  # Without Tesseract, the other evidence is all there is.
                revision = self._compare(game, Surroundings(picture, lattice, warp))
        finally:
            self._revise(answer)

    def _compare(self, game: Game, surroundings: Surroundings) -> Callable[[Game], Game] | None:
        line = game.line
        count = sum(turn.kind in (TurnKind.WORD, TurnKind.UNIDENTIFIED) for turn in line.turns)
        visits = {
            words: visit
            for words, visit in self._visits.items()
            if visit.game.started == game.started and _leads_to(visit.game.line, line)
        }
        is_settled = game.lines[game.cursor.line].confirmed >= len(line)
        is_repeat = visits[count].is_repeat if count in visits else is_settled
        visits[count] = _Visit(game, surroundings, is_repeat)
        self._visits = dict(sorted(visits.items())[-KEPT_VISITS:])
        if not (earlier := [visit for words, visit in self._visits.items() if words < count]):
            return None
        since, changes = len(earlier[-1].game.line), []
        for near in dict.fromkeys([self._score, None]):  # First only where the score last was.
            changes = surroundings.changes_since(earlier[-1].surroundings, near)
            if found := with_score(line, since, changes):
                self._score = found[1]
                break
        return lambda now: _revised(now, line, since, changes, is_repeat=is_repeat)


def _revised(game: Game, seen: Line, since: int, changes: list[Change], *, is_repeat: bool) -> Game:
    """The game, which may have moved on since the picture of `seen`, with its score weighed."""
    line = game.lines[game.cursor.line].until(len(seen))
    if not _leads_to(seen, line) or not (found := with_score(line, since, changes)):
        return game
    settled = found[0]
    if settled.confirmed < line.confirmed:
        return game
    if not is_repeat:
        return game.revised(line, settled)
    is_another_word = settled.shared_with(line) < len(line) == game.cursor.turns
    return game.visiting(settled) if is_another_word else game


def _leads_to(earlier: Line, line: Line) -> bool:
    count = len(earlier)
    return count <= len(line) and may_be_equal(earlier.board, line.turns[count - 1].board)
