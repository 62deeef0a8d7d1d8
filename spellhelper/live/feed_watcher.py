"""From a feed of whole pictures to settled readings."""

from __future__ import annotations

from collections.abc import Iterator

from spellhelper.board import Board
from spellhelper.capture.feeds import Feed
from spellhelper.errors import SetupError
from spellhelper.geometry import Box, Pixels, crop
from spellhelper.live.change import is_alike, thumbnail
from spellhelper.live.framing import with_headroom
from spellhelper.live.lookout import Lookout, Sign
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
    """Follows a board through whole pictures, or through one region of them."""

    def __init__(self, feed: Feed, reader: Reader, region: Box | None, grid: int = 1) -> None:
        self._feed, self._reader, self._region, self._grid = feed, reader, region, grid
        self._works = False
        self._lookout: Lookout | None = None

    def watch(self, listener: Listener) -> Iterator[float]:
        seen: Snapshot | None = None
        handled: Pixels | None = None
        """The thumbnail of the last picture, once that picture has been found to hold no board."""
        waiting: Board | None = None
        """An unexplained board, which is believed when the next picture shows it too."""
        concealed = True
        listener.conceal(NO_BOARD)
        while True:
            yield self._feed.interval
            try:
                picture = self._feed.next_picture()
                self._works = True
            except SetupError as error:
                if not self._works:  # One that has worked, like an unplugged phone, may return.
                    raise
                picture, handled, concealed = None, None, True
                listener.conceal(str(error))
            if picture is None:
                continue
            picture, _ = crop(picture, self._region)
            if seen and not concealed and self._is_still_there(seen, picture, listener):
                continue
            if not self._feed.settled and is_alike(handled, thumbnail(picture)):
                continue
            is_cleared = seen and not any(seen.reading.board.columns)
            reread = None if is_cleared or not seen else read_again(self._reader, seen, picture)
            taken = reread and listener.offer(reread, sure=False)
            if not taken and self._feed.shows_us and not concealed:
                listener.conceal()
                concealed = True
                continue
            if not taken:
                snapshot = fuller(
                    reread, best_snapshot(self._reader, [(picture, None)], self._grid)
                )
                board = snapshot and snapshot.reading.board
                sure = self._feed.settled or board == waiting
                taken, waiting = snapshot and listener.offer(snapshot, sure=sure), board
                if not taken and sure:
                    handled, concealed = thumbnail(picture), True
                    if not snapshot:  # Otherwise the listener has said why it refused.
                        listener.conceal(NO_BOARD)
            if taken:
                seen = taken._replace(reading=with_headroom(taken.reading))
                self._lookout = None if self._feed.settled or seen.reading.warp else Lookout(seen)
                handled, waiting, concealed = None, None, False

    def _is_still_there(self, seen: Snapshot, picture: Pixels, listener: Listener) -> bool:
        if not self._lookout or picture.shape != seen.picture.shape:
            return False
        sign, selected = self._lookout.look(picture, listener.path)
        if sign is Sign.STILL_THERE:
            listener.select(selected)
        return sign is Sign.STILL_THERE
