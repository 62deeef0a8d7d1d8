"""A board as seen in one picture, and the terms on which a watcher hands it over."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Protocol

from spellhelper.errors import InputError, NoBoardError
from spellhelper.geometry import Box, Lattice, Pixels
from spellhelper.live.framing import merit, with_headroom
from spellhelper.reading import Reading
from spellhelper.sources import noting_other_grids
from spellhelper.vision.reader import Reader


class Sight(NamedTuple):
    """A reading and its picture. `area` is the picture's place on the desktop, if it has one."""

    reading: Reading
    picture: Pixels
    area: Box | None = None
    confirmed: bool = False
    """Whether a word has been played here, which shows that this grid is the game."""

    @property
    def lattice(self) -> Lattice:
        assert self.reading.lattice
        return self.reading.lattice

    @property
    def desktop_lattice(self) -> Lattice:
        if self.area is None:
            return self.lattice
        scale = self.area.width / self.picture.shape[1]
        return self.lattice.scaled(scale).shifted(self.area.left, self.area.top)

    def cropped(self) -> Sight:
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
        return Sight(with_headroom(reading), picture, part)


class Listener(Protocol):
    def offer(self, sight: Sight, *, sure: bool) -> Sight | None:
        """Take a board and give it back in the game's frame, or refuse it.

        Unless it is `sure`, a board is taken only if the game's rules explain it.
        """

    def conceal(self, why: str | None = None) -> None:
        """Take the hint off the screen, with a reason unless it is only for a moment."""


class Watcher(Protocol):
    def watch(self, listener: Listener) -> Iterator[float]:
        """Run for ever, yielding how many seconds to wait. Tests run it with no clock."""


NO_BOARD = "Looking for a board."


def best_sight(
    reader: Reader, views: Iterable[tuple[Pixels, Box | None]], grid: int
) -> Sight | None:
    """The likeliest game among several monitors' pictures."""
    sights = []
    for picture, area in views:
        with suppress(NoBoardError, InputError):
            reading = noting_other_grids(reader.read(picture, grid=grid), grid)
            sights.append(Sight(reading, picture, area))
    return max(sights, key=lambda sight: merit(sight.reading), default=None)


def read_again(reader: Reader, last: Sight, picture: Pixels) -> Sight | None:
    """The board in a new picture, if it is whole and lies where it last did."""
    if picture.shape == last.picture.shape and not last.reading.cut_off:
        with suppress(NoBoardError):
            return Sight(reader.reread(picture, last.lattice, last.reading), picture, last.area)
    return None


def fuller(reread: Sight | None, found: Sight | None) -> Sight | None:
    """A search can miss the last few tiles, and the old place can miss a larger board."""
    return max(filter(None, (reread, found)), key=lambda s: merit(s.reading), default=None)
