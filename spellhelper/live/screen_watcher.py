"""From a live screen, with our own marks on it, to settled readings."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import NamedTuple, TypeAlias

from spellhelper.capture.screen import Screen, ScreenError, count_hue, is_identical
from spellhelper.geometry import Box, Pixels
from spellhelper.live.change import Differences, is_alike, middles, thumbnail
from spellhelper.live.framing import is_whole_tower, merit
from spellhelper.live.lookout import Lookout, Sign
from spellhelper.live.patience import RESTLESS, SURE, Sightings
from spellhelper.live.snapshot import (
    NO_BOARD,
    Listener,
    Snapshot,
    best_snapshot,
    fuller,
    read_again,
)
from spellhelper.render.looks import MARK_COLOUR
from spellhelper.vision.reader import Reader

ALERT, IDLE = 0.04, 0.08
"""Seconds between looks at a board at rest: soon after any change in it, and later."""
ALERT_FOR = 2.0
"""A player selects a word's tiles before they go, so no move finds the watcher idle."""
BRIEF = 0.025
"""How long a board must be still before it is read, and believed if the rules explain it."""
GLANCE = BRIEF / 2
"""Seconds between looks at a board in motion."""
SEARCH = 0.4
RECONSIDER = 2.0
"""Seconds between searches for a better grid, while the one followed is not a whole tower."""


Waits: TypeAlias = Generator[float, None, Snapshot | None]


class _Unexplained(NamedTuple):
    """The board's place has shown nothing that the listener would take."""

    reread: Snapshot | None
    is_still: bool


class ScreenWatcher:
    def __init__(self, screen: Screen, reader: Reader, grid: int = 1) -> None:
        self._screen, self._reader, self._grid = screen, reader, grid
        self._searched: dict[Box, Pixels] = {}
        self._has_grid, self._sightings = False, Sightings()
        self._lost: Snapshot | None = None
        """The board that went out of sight, with the latest picture of its place."""
        self._last_rival: tuple[bool, int] | None = None

    def watch(self, listener: Listener) -> Iterator[float]:
        self._screen.grab(self._screen.areas()[0])  # A screen that never worked is an error.
        self._searched.clear()
        while True:
            try:
                seen = self._look_back(listener) or (yield from self._find(listener))
                while seen:
                    watched, provisional = seen.cropped(), self._may_be_bettered(seen)
                    changed = yield from self._until_changed(watched, listener, provisional)
                    listener.conceal()
                    self._searched.clear()
                    seen = (yield from self._follow(watched, listener)) if changed else None
                    self._lost = watched if changed and not seen else None
            except ScreenError as error:  # It is locked, or a monitor has gone.
                listener.conceal(str(error))
                self._lost = None
                self._searched.clear()
                yield RECONSIDER

    def _may_be_bettered(self, seen: Snapshot) -> bool:
        unproven = not (seen.confirmed or is_whole_tower(seen.reading))
        return self._grid == 1 and (unproven or seen.reading.cut_off)

    def _look_back(self, listener: Listener) -> Snapshot | None:
        """A search cannot find a game's last few tiles, so their old place is read too."""
        if not (lost := self._lost) or is_identical(picture := self._grab(lost), lost.picture):
            return None
        self._lost = lost._replace(picture=picture)
        reread = read_again(self._reader, lost, picture)
        return listener.offer(reread, sure=False) if reread and reread.has_tiles else None

    def _find(self, listener: Listener) -> Waits:
        found = self._search()
        if found:
            yield SURE
            part = found.cropped()
            then, now = (middles(p, part.lattice) for p in (part.picture, self._grab(part)))
            if Differences.of(then, now).in_ink:
                self._searched.clear()
                return None
            if taken := self._sightings.offer(found, listener):
                return taken
            if self._sightings.wants_another:
                self._searched.clear()
        if not self._has_grid:
            listener.conceal(NO_BOARD)
        yield SEARCH
        return None

    def _search(self) -> Snapshot | None:
        """Read the whole screen, unless it is as it was at the last search."""
        views = {area: self._screen.grab(area) for area in self._screen.areas()}
        small = {area: thumbnail(picture) for area, picture in views.items()}
        if all(is_alike(self._searched.get(area), small[area]) for area in views):
            return None
        self._searched = small
        pictures = [(picture, area) for area, picture in views.items()]
        found = best_snapshot(self._reader.read_screen, pictures, self._grid)
        self._has_grid = found is not None
        return found

    def _until_changed(
        self, watched: Snapshot, listener: Listener, provisional: bool
    ) -> Generator[float, None, bool]:
        """Wait for the board to change. Gives False if it has gone, or a better grid shows."""
        yield ALERT  # First, so that the hint is drawn with no other work in its way.
        lookout, last = Lookout(watched), watched.picture
        sign, still, odd, unsearched = Sign.STILL_THERE, 0.0, 0.0, 0.0
        while odd < RESTLESS:
            picture = self._grab(watched)
            if not is_identical(picture, last):
                last, still = picture, 0.0
                sign, selected = lookout.look(picture)
                if sign in (Sign.CHANGED, Sign.GONE):
                    return sign is Sign.CHANGED
                listener.select(selected)
            if provisional and unsearched > RECONSIDER and sign is Sign.STILL_THERE:
                unsearched, rival = 0.0, self._search()
                if rival and merit(watched.reading) < merit(rival.reading) != self._last_rival:
                    self._last_rival = merit(rival.reading)  # If it is our own marks, try once.
                    return False
            yield (wait := ALERT if still < ALERT_FOR else IDLE)
            still, odd = still + wait, (odd + wait) * (sign is Sign.ODD)
            unsearched += wait
        return True

    def _follow(self, watched: Snapshot, listener: Listener) -> Waits:
        """Read the board in its old place once it has settled, or else search for it."""
        while True:
            settled = yield from self._settle(watched, listener)
            if isinstance(settled, Snapshot):
                return settled
            found = fuller(settled.reread, self._search())
            self._searched.clear()
            if not found:
                return None
            in_place = found.desktop_lattice.bounds.overlap(watched.desktop_lattice.bounds)
            if not (settled.is_still and in_place):
                return listener.offer(found, sure=False)
            taken = self._sightings.offer(found, listener)
            if not self._sightings.wants_another:
                return taken

    def _settle(
        self, watched: Snapshot, listener: Listener
    ) -> Generator[float, None, Snapshot | _Unexplained]:
        picture: Pixels | None = None
        last, still, moving, reread = None, 0.0, 0.0, None
        marks = count_hue(watched.picture, MARK_COLOUR) + watched.lattice.cell_width
        is_marked = False
        while still < SURE and moving < RESTLESS:
            before, picture = picture, self._grab(watched)
            if before is None or not is_identical(picture, before):
                now = middles(picture, watched.lattice)
                is_marked = count_hue(picture, MARK_COLOUR) > marks
                if last is None or Differences.of(last, now).changed.any():
                    last, still, reread = now, 0.0, None
            if is_marked and moving < SURE:
                still = 0.0
            elif still == BRIEF:
                reread = read_again(self._reader, watched, picture)
                if reread and (taken := listener.offer(reread, sure=False)):
                    return taken
            yield GLANCE
            still, moving = still + GLANCE, moving + GLANCE
        return _Unexplained(reread, is_still=still >= SURE)

    def _grab(self, watched: Snapshot) -> Pixels:
        assert watched.area
        return self._screen.grab(watched.area)
