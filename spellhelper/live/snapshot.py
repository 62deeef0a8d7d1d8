"""A board as seen in one picture, and the terms on which a watcher hands it over."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Protocol

from spellhelper.board import Cell
from spellhelper.errors import InputError, NoBoardError
from spellhelper.geometry import Box, Lattice, Pixels
from spellhelper.live.change import count_edges
from spellhelper.live.framing import merit, with_headroom
from spellhelper.play.following.matching import Outline, Place
from spellhelper.reading import Reading
from spellhelper.sources import noting_other_grids
from spellhelper.vision.reader import Reader

_PANEL_CELLS = 7
"""About how wide the panel is."""


class Snapshot(NamedTuple):
    """A reading and its picture. `area` is the picture's place on the desktop, if it has one."""

    reading: Reading
    picture: Pixels
    area: Box | None = None
    confirmed: bool = False
    """Whether a word has been played here, which shows that this grid is the game."""
    obscured: frozenset[Place] = frozenset()
    """Tiles that the game knows, though this picture does not show them well."""

    @property
    def lattice(self) -> Lattice:
        assert self.reading.lattice
        return self.reading.lattice

    @property
    def has_tiles(self) -> bool:
        return any(self.reading.board.columns)

    @property
    def desktop_lattice(self) -> Lattice:
        if self.area is None:
            return self.lattice
        scale = self.area.width / self.picture.shape[1]
        return self.lattice.scaled(scale).shifted(self.area.left, self.area.top)

    def known_as(self, known: Reading, confirmed: bool) -> Snapshot:
        """This snapshot with the game's own reading of it, which may be in a larger frame."""
        assert known.lattice
        shift = round((self.lattice.left - known.lattice.left) / self.lattice.cell_width)
        unclear = {(up, column + shift) for up, column in Outline.of(self.reading).unsure}
        obscured = frozenset(unclear - Outline.of(known).unsure)
        reading = replace(known, cut_off=self.reading.cut_off)
        return Snapshot(reading, self.picture, self.area, confirmed, obscured)

    def is_left_emptier(self) -> bool | None:
        """Whether less is drawn left of the board than right. None if neither side is in view."""
        board, width = self.lattice.bounds, round(_PANEL_CELLS * self.lattice.cell_width)
        gap, rows = round(self.lattice.cell_width), self.picture[max(board.top, 0) : board.bottom]
        strips = rows[:, : max(board.left - gap, 0)][:, -width:], rows[:, board.right + gap :]
        left, right = (
            count_edges(strip[:, :width]) if strip.shape[1] > width / 2 else None
            for strip in strips
        )
        if left is None or right is None:
            return None if left is right else right is None
        return left < right

    def cropped(self) -> Snapshot:
        """What live play watches: the room that the tower can fill, and a row to grow into."""
        assert self.area
        room = self._replace(reading=with_headroom(self.reading, rows=99)).desktop_lattice
        part = self.area.overlap(room.bounds.grown(round(room.cell_width / 2))) or self.area
        scale = self.picture.shape[1] / self.area.width
        left, top, width, height = (
            round(scale * value)
            for value in (part.left - self.area.left, part.top - self.area.top, *part[2:])
        )
        reading = replace(self.reading, lattice=self.lattice.shifted(-left, -top))
        picture = self.picture[top : top + height, left : left + width].copy()
        return self._replace(reading=with_headroom(reading), picture=picture, area=part)


class Listener(Protocol):
    def offer(self, snapshot: Snapshot, *, sure: bool, lasting: bool = False) -> Snapshot | None:
        """Take a board and give it back in the game's frame, or refuse it.

        `sure` and `lasting` are as for `play.following.place`.
        """

    def conceal(self, why: str = "") -> None:
        """Take the hint off the screen, with a reason unless it is only for a moment."""

    def select(self, cells: tuple[Cell, ...]) -> None:
        """These tiles are selected now, in this order."""


class Watcher(Protocol):
    def watch(self, listener: Listener) -> Iterator[float]:
        """Run for ever, yielding how many seconds to wait. Tests run it with no clock."""


NO_BOARD = "Looking for a board."


def best_snapshot(
    read: Callable[..., Reading], views: Iterable[tuple[Pixels, Box | None]], grid: int
) -> Snapshot | None:
    """The likeliest game that a `Reader`'s method finds, on several monitors or in one picture."""
    snapshots = []
    for picture, area in views:
        with suppress(NoBoardError, InputError):
            reading = noting_other_grids(read(picture, grid=grid), grid)
            snapshots.append(Snapshot(reading, picture, area))
    return max(snapshots, key=lambda snapshot: merit(snapshot.reading), default=None)


def read_again(reader: Reader, last: Snapshot, picture: Pixels) -> Snapshot | None:
    """The board in a new picture, if it is whole and lies where it last did."""
    if picture.shape == last.picture.shape and not last.reading.cut_off:
        with suppress(NoBoardError):
            return Snapshot(reader.reread(picture, last.lattice, last.reading), picture, last.area)
    return None


def fuller(reread: Snapshot | None, found: Snapshot | None) -> Snapshot | None:
    """A search can miss the last few tiles, and the old place can miss a larger board."""
    return max(filter(None, (reread, found)), key=lambda s: merit(s.reading), default=None)
