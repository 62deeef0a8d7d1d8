"""From a live screen, which may have our own marks on it, to settled readings.

A board that the rules explain is believed as soon as it has landed. Any other must first stay
still. A changed picture is read in the board's old place, which is quick. A search of the whole
screen would still be running when the tiles land, so it waits for a still picture.
"""

import time
from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple, TypeAlias, TypeVar

from spellhelper.capture.feeds import FolderFeed
from spellhelper.capture.screen import Grab, Screen, ScreenError, count_hue, is_identical
from spellhelper.geometry import Box, Pixels, crop
from spellhelper.live.change import changed_cells, is_alike_everywhere
from spellhelper.live.lookout import Lookout, Sign
from spellhelper.live.snapshot import NO_BOARD, Listener, Snapshot, best_snapshot, fuller
from spellhelper.play.following.placing import HIDDEN
from spellhelper.render.looks import MARK_COLOUR
from spellhelper.vision.reader import Reader

# Seconds between looks.
GLANCE = 0.01
"""At a board in motion."""
ALERT, IDLE = 0.04, 0.12
"""At a board at rest: for `ALERT_FOR` after any change in it, such as a selection, and later."""
ALERT_FOR = 2.0
SEARCH = 0.4
"""At a screen with no board."""
RECONSIDER = 1.5
"""For a better grid, while the one followed is not a whole tower."""

# Seconds for which a board must be still.
BRIEF = 0.02
"""If the rules explain it. This outlasts one frame of an animation."""
SURE = 0.3
"""If they do not. This outlasts a pause in an animation."""
LASTING = 1.0
"""If tiles have gone by no word. This outlasts a game that stalls as they fall."""

RESTLESS = 1.5
"""After this long, read a board that never stops moving, or whose letters stay changed."""
SURVEYS = (0.0, 0.5, 1.5)
"""When to look for the game's score after a move. It may take a while to count up."""

Result = TypeVar("Result")
Waits: TypeAlias = Generator[float, None, Result]


class _Unexplained(NamedTuple):
    """The board's old place has shown nothing that the listener would take."""

    reread: Snapshot | None
    still_since: float


class Watcher:
    def __init__(
        self,
        screen: Screen,
        reader: Reader,
        grid: int = 1,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._screen, self._reader, self._grid, self._clock = screen, reader, grid, clock
        self._has_worked = False
        self._searched: list[Grab] = []
        self._last_rival: tuple[bool, int] | None = None

    def watch(self, listener: Listener) -> Iterator[float]:
        """Run for ever, yielding how many seconds to wait."""
        watched = None
        while True:
            try:
                watched = (yield from self._find(watched, listener)).cropped()
                if not (yield from self._until_changed(watched, listener)):
                    watched = None
                listener.conceal()
            except ScreenError as error:
                if not self._has_worked:  # One that has, like an unplugged phone, may return.
                    raise
                listener.conceal(error.message)
                yield RECONSIDER

    def _find(self, last: Snapshot | None, listener: Listener) -> Waits[Snapshot]:
        """Wait for a board that the listener takes: in the place of the `last`, or anywhere."""
        while True:
            old = (yield from self._settle(last, listener)) if last else None
            if isinstance(old, Snapshot):
                return old
            since, grabs = self._clock(), self._screen.grab_all()
            self._has_worked = True
            found = fuller(old and old.reread, self._search(grabs))
            if not found:
                listener.conceal(NO_BOARD)
            elif last and found.is_scrolled_part_of(last):
                listener.conceal(HIDDEN)
            else:
                since = old.still_since if old and last and found.is_level_with(last) else since
                if taken := (yield from self._confirm(found, since, listener)):
                    return taken
                if (part := found.cropped()).differs_in_ink(self._grab(part)):
                    continue
            yield from self._until_unlike(grabs, last)

    def _settle(self, last: Snapshot, listener: Listener) -> Waits[Snapshot | _Unexplained]:
        """Read each frame in the board's old place, until one is taken or has long been still."""
        marks = count_hue(last.picture, MARK_COLOUR) + last.lattice.cell_width
        started = since = now = self._clock()
        picture: Pixels | None = None
        cells, reread, is_offered, is_marked = None, None, False, True
        while now - since < SURE and now - started < RESTLESS:
            before, picture, now = picture, self._grab(last), self._clock()
            is_marked = (
                is_marked and now - started < SURE and count_hue(picture, MARK_COLOUR) > marks
            )
            if is_marked:  # The reader must never see our marks.
                picture, since = None, now
            elif before is None or not is_identical(picture, before):
                latest = last.middles(picture)
                if cells is None or changed_cells(cells, latest).any():
                    cells, since, is_offered = latest, now, False
                    reread = last.read_again(self._reader, picture)
            # The next frame of a slow feed is not worth waiting for.
            has_landed = self._screen.pace is not None or now - since >= BRIEF
            if reread and has_landed and not is_offered:
                is_offered = True
                if taken := listener.offer(reread, sure=reread.is_full_tower):
                    return taken
            yield self._wait(GLANCE * (self._clock() - now < BRIEF))
        return _Unexplained(reread, since if now - since >= SURE else now)

    def _confirm(self, found: Snapshot, since: float, listener: Listener) -> Waits[Snapshot | None]:
        """Offer a board with more and more confidence, for as long as it stays still."""
        part = found.cropped()
        for age in SURE, LASTING:
            if taken := listener.offer(found, sure=age > SURE):
                return taken
            yield max(0.0, since + age - self._clock())
            if part.differs_in_ink(self._grab(part)):
                return None
        return listener.offer(found, sure=True, lasting=True)

    def _until_unlike(self, grabs: list[Grab], last: Snapshot | None) -> Waits[None]:
        """Wait for the screen to change. In the last board's place, even one letter counts."""
        place = last and last._replace(picture=self._grab(last))
        while is_alike_everywhere(grabs, self._screen.grab_all()):
            if place and place.differs_in_ink(self._grab(place)):
                return
            yield SEARCH
        yield self._wait(ALERT)

    def _until_changed(self, watched: Snapshot, listener: Listener) -> Waits[bool]:
        """Wait for the board to change. Gives False if a better grid shows instead."""
        yield self._wait(ALERT)  # First, so that the hint is drawn with no other work in its way.
        lookout, last, sign = Lookout(watched), watched.picture, Sign.STILL_THERE
        stirred = normal = searched = now = self._clock()
        surveys = [now + delay for delay in SURVEYS]
        while now - normal < RESTLESS:
            picture, now = self._grab(watched), self._clock()
            if not is_identical(picture, last):
                last, stirred = picture, now
                sign, selected = lookout.look(picture)
                if sign is Sign.CHANGED:
                    return True
                listener.select(selected)
            normal = normal if sign is Sign.ODD else now
            if surveys and now >= surveys[0]:
                del surveys[0]
                self._survey(watched, listener)
            if now - searched > RECONSIDER and sign is Sign.STILL_THERE:
                if self._has_rival(watched):
                    return False
                searched = self._clock()
            yield self._wait(ALERT if now - stirred < ALERT_FOR else IDLE)
        return True

    def _survey(self, watched: Snapshot, listener: Listener) -> None:
        for grab in self._screen.grab_all():
            if lattice := watched.lattice_in(grab):
                listener.survey(grab, lattice)

    def _has_rival(self, watched: Snapshot) -> bool:
        """Whether a likelier game has come into view, while this one is unproven or cut off."""
        if self._grid != 1 or watched.is_the_game:
            return False
        before, self._searched = self._searched, self._screen.grab_all()
        rival = not is_alike_everywhere(before, self._searched) and self._search(self._searched)
        if not (rival and watched.merit < rival.merit != self._last_rival):
            return False
        self._last_rival = rival.merit  # It may be our own marks, so it is tried only once.
        return True

    def _search(self, grabs: list[Grab]) -> Snapshot | None:
        return best_snapshot(self._reader.read_screen, grabs, self._grid)

    def _grab(self, watched: Snapshot) -> Pixels:
        return self._screen.grab(watched.area)

    def _wait(self, seconds: float) -> float:
        return seconds if self._screen.pace is None else self._screen.pace


class FolderWatcher:
    """For saved screenshots. Each is of a board at rest, and may be a photograph."""

    def __init__(self, feed: FolderFeed, reader: Reader, region: Box | None, grid: int) -> None:
        self._feed, self._reader, self._region, self._grid = feed, reader, region, grid

    def watch(self, listener: Listener) -> Iterator[float]:
        last = None
        listener.conceal(NO_BOARD)
        while True:
            picture = None
            try:
                picture = self._feed.next_picture()
            except ScreenError as error:
                listener.conceal(error.message)
            if picture is not None:
                grab = Grab(*crop(picture, self._region))
                if taken := self._read(grab, last, listener):
                    last = taken.with_headroom()
                    listener.survey(grab, taken.lattice, wait=True)
            yield self._feed.interval

    def _read(self, grab: Grab, last: Snapshot | None, listener: Listener) -> Snapshot | None:
        reread = last and last.read_again(self._reader, grab.picture)
        if reread and (taken := listener.offer(reread, sure=False)):
            return taken
        if found := fuller(reread, best_snapshot(self._reader.read, [grab], self._grid)):
            return listener.offer(found, sure=True, lasting=True)
        listener.conceal(NO_BOARD)
        return None
