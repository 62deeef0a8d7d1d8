"""From a feed of whole pictures to settled readings."""

from __future__ import annotations

from collections.abc import Iterator

from spellhelper.capture.feeds import Feed
from spellhelper.capture.screen import is_identical
from spellhelper.errors import SetupError
from spellhelper.geometry import Box, Pixels, crop
from spellhelper.live.change import is_alike_around
from spellhelper.live.framing import with_headroom
from spellhelper.live.lookout import Lookout, Sign
from spellhelper.live.patience import Patience, Sightings
from spellhelper.live.snapshot import (
    NO_BOARD,
    Listener,
    Snapshot,
    best_snapshot,
    fuller,
    read_again,
)
from spellhelper.vision.reader import Reader


class FeedWatcher:
    """Follows a board through whole pictures, or through one region of them.

    Each changed picture is read where the board last was, which is quick. A search of the whole
    picture is slow, and would still be running when the tiles land, so it waits for a still one.
    """

    def __init__(self, feed: Feed, reader: Reader, region: Box | None, grid: int = 1) -> None:
        self._feed, self._reader, self._region, self._grid = feed, reader, region, grid
        self._works = False
        self._patience = Patience(feed)
        self._sightings = Sightings(1) if feed.settled else Sightings()
        self._seen: Snapshot | None = None
        """The last board that the listener took."""
        self._lookout: Lookout | None = None
        """None once that board is known to have gone."""
        self._picture: Pixels | None = None
        self._reread: Snapshot | None = None
        """What `_picture` shows in the place of `_seen`."""

    def watch(self, listener: Listener) -> Iterator[float]:
        self._start_again(listener, NO_BOARD)
        while True:
            yield self._feed.interval
            try:
                picture = self._feed.next_picture()
                self._works = True
            except SetupError as error:
                if not self._works:  # One that has worked, like an unplugged phone, may return.
                    raise
                self._start_again(listener, str(error))
                continue
            if picture is not None:
                self._look(crop(picture, self._region)[0], listener)

    def _start_again(self, listener: Listener, why: str) -> None:
        self._lookout, self._picture, self._patience = None, None, Patience(self._feed)
        listener.conceal(why)

    def _look(self, picture: Pixels, listener: Listener) -> None:
        taken, last, self._picture = None, self._picture, picture
        if self._feed.settled or last is None or not is_identical(picture, last):
            if self._is_still_there(picture, listener):
                self._patience.rest()
                return
            self._patience.stir()
            self._reread = self._read_again(picture)
            taken = self._reread and listener.offer(self._reread, sure=False)
            if not taken and self._lookout and self._feed.shows_us:
                self._lookout = None
                listener.conceal()  # A search would find our own picture of the board.
                return
        if not taken and self._patience.has_run_out(picture):
            taken = self._search(picture, listener)
        if taken:
            self._seen = taken._replace(reading=with_headroom(taken.reading))
            self._lookout = None if self._feed.settled else Lookout(self._seen)
            self._patience.rest()

    def _is_still_there(self, picture: Pixels, listener: Listener) -> bool:
        if not ((seen := self._seen) and self._lookout):
            return False
        sign, selected = self._lookout.look(picture)
        if sign is not Sign.STILL_THERE:
            return False
        listener.select(selected)
        # The rest of a board that is cut off would come into view outside its cells.
        is_whole = not seen.reading.cut_off
        return is_whole or is_alike_around(seen.picture, picture, seen.lattice.bounds)

    def _read_again(self, picture: Pixels) -> Snapshot | None:
        """The bare place of a cleared board proves nothing: the game may have gone."""
        if not (self._seen and (reread := read_again(self._reader, self._seen, picture))):
            return None
        return reread if self._seen.has_tiles or reread.has_tiles else None

    def _search(self, picture: Pixels, listener: Listener) -> Snapshot | None:
        # Only a saved picture may be a photograph.
        read = self._reader.read if self._feed.settled else self._reader.read_screen
        found = fuller(self._reread, best_snapshot(read, [(picture, None)], self._grid))
        if not self._patience.believes(found and found.reading.board):
            return found and listener.offer(found, sure=False)
        self._lookout = None
        if not found:
            listener.conceal(NO_BOARD)
            return None
        taken = self._sightings.offer(found, listener)
        if self._sightings.wants_another:
            self._patience.wait_again()
        return taken
