"""How long to wait before believing a board that the game's rules do not explain."""

from __future__ import annotations

from spellhelper.board import Board
from spellhelper.capture.feeds import Feed
from spellhelper.geometry import Pixels
from spellhelper.live.change import is_alike, thumbnail
from spellhelper.live.snapshot import Listener, Snapshot

SURE = 0.3
"""Seconds for which it must be still: a pause in an animation is shorter."""
RESTLESS = 1.5
"""After this long, read a board that never stops moving, or whose letters stay changed."""
LASTING_SIGHTINGS = 3
"""They take about a second. A busy game seldom stalls for so long."""
QUICKEST_FEED = 1 / 15
"""Seconds between the still pictures of a feed that sets its own pace."""


class Sightings:
    """Counts the searches in a row that have found one board at rest."""

    def __init__(self, needed: int = LASTING_SIGHTINGS) -> None:
        self._needed, self._count = needed, 0
        self._board: Board | None = None

    @property
    def wants_another(self) -> bool:
        """Whether a board that was refused might be taken if it stays."""
        return 0 < self._count < self._needed

    def offer(self, found: Snapshot, listener: Listener) -> Snapshot | None:
        board = found.reading.board
        count = self._count + 1 if board == self._board else 1
        taken = listener.offer(found, sure=True, lasting=count >= self._needed)
        self._board, self._count = (None, 0) if taken else (board, count)
        return taken


class Patience:
    """When to search a feed's picture that nothing explains, and when to believe what is found.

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
