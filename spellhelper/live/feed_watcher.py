"""From a feed of whole pictures to settled readings."""

from __future__ import annotations

from collections.abc import Iterator

from spellhelper.board import Board
from spellhelper.capture.feeds import Feed
from spellhelper.capture.screen import is_identical
from spellhelper.errors import SetupError
from spellhelper.geometry import Box, Pixels, crop
from spellhelper.live.change import RESTLESS, SURE, is_alike, is_alike_around, thumbnail
from spellhelper.live.framing import with_headroom
from spellhelper.live.lookout import Lookout, Sign
from spellhelper.live.snapshot import (
    NO_BOARD,
    Listener,
    Sightings,
    Snapshot,
    best_snapshot,
    fuller,
    read_again,
)
from spellhelper.vision.reader import Reader

QUICKEST_FEED = 1 / 15
"""Seconds between the pictures of a feed that sets its own pace."""


class FeedWatcher:
    """Follows a board through whole pictures, or through one region of them.

    Each changed picture is read where the board last was, which is quick. A search of the whole
    picture is slow, and would still be running when the tiles land, so it waits for a still one.
    """

    def __init__(self, feed: Feed, reader: Reader, region: Box | None, grid: int = 1) -> None:
        self._feed, self._reader, self._region, self._grid = feed, reader, region, grid
        self._works = False
        self._sightings = Sightings(1) if feed.settled else Sightings()

    def watch(self, listener: Listener) -> Iterator[float]:
        seen: Snapshot | None = None
        lookout: Lookout | None = None
        """None while the hint is concealed."""
        tried: Pixels | None = None
        reread: Snapshot | None = None
        patience = _Patience(self._feed)
        listener.conceal(NO_BOARD)
        while True:
            yield self._feed.interval
            try:
                picture = self._next_picture()
            except SetupError as error:
                if not self._works:  # One that has worked, like an unplugged phone, may return.
                    raise
                lookout, tried, patience = None, None, _Patience(self._feed)
                listener.conceal(str(error))
                continue
            if picture is None:
                continue
            taken = None
            if self._feed.settled or tried is None or not is_identical(picture, tried):
                tried = picture
                if seen and lookout and _is_still_there(seen, lookout, picture, listener):
                    patience.rest()
                    continue
                patience.stir()
                reread = self._read_again(seen, picture)
                taken = reread and listener.offer(reread, sure=False)
                if not taken and lookout and self._feed.shows_us:
                    lookout = None
                    listener.conceal()
                    continue
            if not taken and patience.has_run_out(picture):
                found = fuller(reread, self._search(picture))
                if patience.believes(found and found.reading.board):
                    taken, lookout = self._vouch_for(found, patience, listener), None
                else:
                    taken = found and listener.offer(found, sure=False)
            if taken:
                seen = taken._replace(reading=with_headroom(taken.reading))
                lookout = None if self._feed.settled else Lookout(seen)
                patience.rest()

    def _next_picture(self) -> Pixels | None:
        picture = self._feed.next_picture()
        self._works = True
        return None if picture is None else crop(picture, self._region)[0]

    def _vouch_for(
        self, found: Snapshot | None, patience: _Patience, listener: Listener
    ) -> Snapshot | None:
        if not found:
            listener.conceal(NO_BOARD)
            return None
        taken = self._sightings.offer(found, listener)
        if self._sightings.wants_another:
            patience.wait_again()
        return taken

    def _read_again(self, seen: Snapshot | None, picture: Pixels) -> Snapshot | None:
        """A cleared board has no place: whatever shows next is another game."""
        has_tiles = seen and any(seen.reading.board.columns)
        return read_again(self._reader, seen, picture) if seen and has_tiles else None

    def _search(self, picture: Pixels) -> Snapshot | None:
        read = self._reader.read if self._feed.settled else self._reader.read_screen
        return best_snapshot(read, [(picture, None)], self._grid)


def _is_still_there(seen: Snapshot, lookout: Lookout, picture: Pixels, listener: Listener) -> bool:
    sign, selected = lookout.look(picture, listener.path)
    if sign is not Sign.STILL_THERE:
        return False
    listener.select(selected)
    # The rest of a board that is cut off would come into view outside its cells.
    return not seen.reading.cut_off or is_alike_around(seen.picture, picture, seen.lattice.bounds)


class _Patience:
    """When to search a picture that nothing explains, and when to believe what is found.

    Time is counted in pictures. Every picture of a `settled` feed is searched and believed.
    """

    def __init__(self, feed: Feed) -> None:
        period = max(feed.interval, QUICKEST_FEED)
        self._sure = 0 if feed.settled else max(1, int(SURE / period))
        self._restless = int(RESTLESS / period)
        self._is_stirred = True
        self._thumbnail: Pixels | None = None
        self._still = 0
        """How many pictures since `_thumbnail` have been like it."""
        self._due = 0
        """In how many pictures to search, even if they never hold still."""
        self._found: list[Board | None] = []
        """What the last search found, if there has been one."""

    def rest(self) -> None:
        """The picture is explained."""
        self._is_stirred, self._thumbnail, self._due, self._found = False, None, self._restless, []

    def stir(self) -> None:
        self._is_stirred = True

    def wait_again(self) -> None:
        self._still, self._due = 0, self._sure

    def has_run_out(self, picture: Pixels) -> bool:
        if not self._is_stirred:
            return False
        small = thumbnail(picture)
        if self._sure and is_alike(self._thumbnail, small):
            self._still += 1
        else:
            self._thumbnail, self._still = small, 0
        self._due -= 1
        return self._still == self._sure or (self._still < self._sure and self._due < 0)

    def believes(self, board: Board | None) -> bool:
        """A board is believed in a still picture, or once two searches in a row have found it."""
        is_sure = self._still == self._sure or self._found == [board]
        self._found, self._due = [board], self._restless if is_sure else self._sure
        return is_sure
