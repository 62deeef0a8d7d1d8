"""From a live screen, with our own marks on it, to settled readings."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TypeAlias

from spellhelper.capture.screen import Screen, ScreenError, is_identical
from spellhelper.geometry import Box, Pixels
from spellhelper.live.change import Change, compare, count_colour, is_alike, middles, thumbnail
from spellhelper.live.framing import is_whole_tower, merit
from spellhelper.live.hint import MARK_COLOUR
from spellhelper.live.sight import NO_BOARD, Listener, Sight, best_sight, fuller, read_again
from spellhelper.vision.reader import Reader

IDLE = 0.04
"""Seconds between looks at a still board."""
BRIEF = 0.025
"""How long a board must be still before it is read, and believed if the rules explain it."""
SURE = 0.3
"""How long it must be still to be believed otherwise: a pause in an animation is shorter."""
RESTLESS = 1.5
"""After this long, read a board that never stops moving, or whose letters stay changed."""
SEARCH = 0.4
RECONSIDER = 2.0
"""Seconds between searches for a better grid, while the one followed is not a whole tower."""


Waits: TypeAlias = Generator[float, None, Sight | None]


class ScreenWatcher:
    def __init__(self, screen: Screen, reader: Reader, grid: int = 1) -> None:
        self._screen, self._reader, self._grid = screen, reader, grid
        self._searched: dict[Box, Pixels] = {}
        self._last_rival: tuple[bool, int] | None = None

    def watch(self, listener: Listener) -> Iterator[float]:
        self._screen.grab(self._screen.areas()[0])  # A screen that never worked is an error.
        self._searched.clear()
        while True:
            try:
                seen = yield from self._find(listener)
                while seen:
                    watched = seen.cropped()
                    changed = yield from self._until_changed(watched, self._may_be_bettered(seen))
                    listener.conceal()
                    self._searched.clear()
                    seen = (yield from self._follow(watched, listener)) if changed else None
            except ScreenError as error:  # It is locked, or a monitor has gone.
                listener.conceal(str(error))
                self._searched.clear()
                yield RECONSIDER

    def _may_be_bettered(self, seen: Sight) -> bool:
        unproven = not (seen.confirmed or is_whole_tower(seen.reading))
        return self._grid == 1 and (unproven or seen.reading.cut_off)

    def _find(self, listener: Listener) -> Waits:
        found = self._search()
        if found:
            yield SURE
            part = found.cropped()
            then, now = (middles(p, part.lattice) for p in (part.picture, self._grab(part)))
            if compare(then, now) not in (Change.NONE, Change.COLOUR):
                self._searched.clear()
                return None
            if taken := listener.offer(found, sure=True):
                return taken
        listener.conceal(NO_BOARD)
        yield SEARCH
        return None

    def _search(self) -> Sight | None:
        """Read the whole screen, unless it is as it was at the last search."""
        views = {area: self._screen.grab(area) for area in self._screen.areas()}
        small = {area: thumbnail(picture) for area, picture in views.items()}
        if all(is_alike(self._searched.get(area), small[area]) for area in views):
            return None
        self._searched = small
        return best_sight(self._reader, [(p, area) for area, p in views.items()], self._grid)

    def _until_changed(self, watched: Sight, provisional: bool) -> Generator[float, None, bool]:
        """Wait for the board to change, or for a better grid to show, which gives False."""
        known = middles(watched.picture, watched.lattice)
        last, change, still, unsearched = watched.picture, Change.NONE, 0.0, 0.0
        while change is not Change.BOARD and (change is not Change.FEW_GLYPHS or still < RESTLESS):
            yield IDLE
            still, unsearched = still + IDLE, unsearched + IDLE
            picture = self._grab(watched)
            if not is_identical(picture, last):
                before = change
                change = compare(known, middles(picture, watched.lattice))
                still *= change is before
            last = picture
            if provisional and unsearched > RECONSIDER and change is Change.NONE:
                unsearched, rival = 0.0, self._search()
                if rival and merit(watched.reading) < merit(rival.reading) != self._last_rival:
                    self._last_rival = merit(rival.reading)  # If it is our own marks, try once.
                    return False
        return True

    def _follow(self, watched: Sight, listener: Listener) -> Waits:
        """Read the board in its old place once it has settled, or else search for it."""
        last, still, moving, reread = None, 0.0, 0.0, None
        marks = count_colour(watched.picture, MARK_COLOUR) + watched.lattice.cell_width
        while still < SURE and moving < RESTLESS:
            picture = self._grab(watched)
            now = middles(picture, watched.lattice)
            marked = moving < SURE and count_colour(picture, MARK_COLOUR) > marks
            if last is None or marked or compare(last, now) is not Change.NONE:
                last, still, reread = now, 0.0, None
            elif still == BRIEF:
                reread = read_again(self._reader, watched, picture)
                if reread and (taken := listener.offer(reread, sure=False)):
                    return taken
            yield BRIEF
            still, moving = still + BRIEF, moving + BRIEF

        if found := fuller(reread, self._search()):
            in_place = found.desktop_lattice.bounds.overlap(watched.desktop_lattice.bounds)
            if taken := listener.offer(found, sure=still >= SURE and in_place is not None):
                return taken
        self._searched.clear()
        return None

    def _grab(self, watched: Sight) -> Pixels:
        assert watched.area
        return self._screen.grab(watched.area)
