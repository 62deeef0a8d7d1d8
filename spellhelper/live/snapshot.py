"""A board as seen in one picture, and the terms on which a watcher hands it over."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Protocol

from spellhelper.capture.screen import Grab
from spellhelper.editions import SHORTEST_TOWER, TALLEST_TOWER, TOWER_HEIGHTS, TOWER_SIZES
from spellhelper.errors import InputError, NoBoardError
from spellhelper.geometry import Box, Lattice, Pixels, crop
from spellhelper.live.change import Differences, Middles, middles
from spellhelper.play.following.matching import Outline, Place, is_part_of, reframed
from spellhelper.reading import Reading
from spellhelper.sources import noting_other_grids
from spellhelper.vision.reader import Reader

NO_BOARD = "Looking for a board."


class Snapshot(NamedTuple):
    """A reading and its picture. `area` is the picture's place on the screen."""

    reading: Reading
    picture: Pixels
    area: Box
    has_moves: bool = False
    """Whether a word has been played here."""
    obscured: frozenset[Place] = frozenset()
    """Tiles that the game knows, though this picture does not show them well."""

    @property
    def lattice(self) -> Lattice:
        assert self.reading.lattice
        return self.reading.lattice

    @property
    def screen_lattice(self) -> Lattice:
        scale = self.area.width / self.picture.shape[1]
        return self.lattice.scaled(scale).shifted(self.area.left, self.area.top)

    def lattice_in(self, grab: Grab) -> Lattice | None:
        """Where the cells lie in another picture of the screen, if that holds them."""
        lattice, (picture, area) = self.screen_lattice, grab
        if not area.overlap(lattice.bounds):
            return None
        return lattice.shifted(-area.left, -area.top).scaled(picture.shape[1] / area.width)

    @property
    def merit(self) -> tuple[bool, int]:
        """Among grids seen at once, the highest is the likeliest to be the game."""
        board = self.reading.board
        return board.width in TOWER_HEIGHTS, sum(not tile.is_hidden for _, tile in board.items())

    @property
    def is_the_game(self) -> bool:
        """Whether no other grid on the screen could be likelier, and none of this is cut off."""
        board = self.reading.board
        is_tower = board.width in TOWER_HEIGHTS and board.height >= SHORTEST_TOWER
        return (is_tower or self.has_moves) and not self.reading.cut_off

    @property
    def is_full_tower(self) -> bool:
        """No frame of a move looks like this, so it can be believed with no wait."""
        board = self.reading.board
        is_level = {len(column) for column in board.columns} == {board.tallest}
        return is_level and (board.tallest, board.width) in TOWER_SIZES and not self.reading.doubts

    def is_level_with(self, other: Snapshot) -> bool:
        """Whether both boards stand on the same floor."""
        mine, theirs = self.screen_lattice.bounds, other.screen_lattice.bounds
        is_level = abs(mine.bottom - theirs.bottom) < self.screen_lattice.cell_height / 4
        return is_level and mine.overlap(theirs) is not None

    def is_scrolled_part_of(self, other: Snapshot) -> bool:
        """Tiles that a scroll has put under a page's header may well spell a word."""
        return not self.is_level_with(other) and is_part_of(self.reading, other.reading)

    def middles(self, picture: Pixels) -> Middles:
        return middles(picture, self.lattice)

    def differs_in_ink(self, picture: Pixels) -> bool:
        return Differences.of(self.middles(self.picture), self.middles(picture)).in_ink

    def read_again(self, reader: Reader, picture: Pixels) -> Snapshot | None:
        """The board in a new picture, if it is whole and lies where it did."""
        if picture.shape == self.picture.shape and not self.reading.cut_off:
            with suppress(NoBoardError):
                reading = reader.reread(picture, self.lattice, self.reading)
                # The bare place of a cleared board proves nothing: the game may have gone.
                if any(reading.board.columns) or any(self.reading.board.columns):
                    return Snapshot(reading, picture, self.area)
        return None

    def known_as(self, known: Reading, has_moves: bool) -> Snapshot:
        """This snapshot with the game's own reading of it, which may be in a larger frame."""
        assert known.lattice
        shift = round((self.lattice.left - known.lattice.left) / self.lattice.cell_width)
        unclear = {(up, column + shift) for up, column in Outline.of(self.reading).unsure}
        obscured = frozenset(unclear - Outline.of(known).unsure)
        reading = replace(known, cut_off=self.reading.cut_off)
        return Snapshot(reading, self.picture, self.area, has_moves, obscured)

    def with_headroom(self, rows: int = 1) -> Snapshot:
        """With empty rows on top to grow into, as far as a tower and the picture go."""
        board, lattice = self.reading.board, self.lattice
        in_picture = board.height + int(lattice.top / lattice.cell_height + 0.1)
        wanted = min(board.tallest + rows, TOWER_HEIGHTS.get(board.width, 0), in_picture)
        if self.reading.cut_off or wanted <= board.height:
            return self
        return self._replace(reading=reframed(self.reading, wanted, board.width))

    @property
    def room(self) -> Box:
        """The part of the screen that the tower can fill, with a margin."""
        lattice = self.with_headroom(rows=TALLEST_TOWER).screen_lattice
        return self.area.overlap(lattice.bounds.grown(round(lattice.cell_width / 2))) or self.area

    def cropped(self) -> Snapshot:
        """What live play watches: the tower's `room`, and a row of cells to grow into."""
        part, scale = self.room, self.picture.shape[1] / self.area.width
        place = part.left - self.area.left, part.top - self.area.top, *part[2:]
        picture, box = crop(self.picture, Box(*(round(scale * value) for value in place)))
        reading = self.reading.shifted(-box.left, -box.top)
        return self._replace(reading=reading, picture=picture.copy(), area=part).with_headroom()


class Listener(Protocol):
    def offer(self, snapshot: Snapshot, *, sure: bool, lasting: bool = False) -> Snapshot | None:
        """Take a board and give it back in the game's frame, or refuse it.

        `sure` and `lasting` are as for `play.following.place`.
        """

    def conceal(self, why: str = "") -> None:
        """Take the hint off the screen, with a reason unless it is only for a moment."""

    def select(self, places: frozenset[Place]) -> None:
        """These tiles are selected now."""

    def survey(self, grab: Grab, lattice: Lattice, *, wait: bool = False) -> None:
        """Look for the game's score round the board at `lattice`, by default in the background."""


def best_snapshot(
    read: Callable[..., Reading], grabs: Iterable[Grab], grid: int
) -> Snapshot | None:
    """The likeliest game that a `Reader`'s method finds, on several monitors or in one picture."""
    snapshots = []
    for picture, area in grabs:
        with suppress(NoBoardError, InputError):
            reading = noting_other_grids(read(picture, grid=grid), grid)
            snapshots.append(Snapshot(reading, picture, area))
    return fuller(*snapshots)


def fuller(*snapshots: Snapshot | None) -> Snapshot | None:
    """A search can miss the last few tiles, and the old place can miss a larger board."""
    return max(filter(None, snapshots), key=lambda snapshot: snapshot.merit, default=None)
