"""From saved screenshots to readings. Each is of a board at rest, and may be a photograph."""

from __future__ import annotations

from collections.abc import Iterator

from spellhelper.capture.feeds import FolderFeed
from spellhelper.capture.screen import Grab, ScreenError
from spellhelper.geometry import Box, crop
from spellhelper.live.snapshot import NO_BOARD, Listener, Snapshot, best_snapshot, fuller
from spellhelper.vision.reader import Reader


class FolderWatcher:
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
