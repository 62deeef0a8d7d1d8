"""Keeping the panel where the player put it, or else where it covers nothing."""

from __future__ import annotations

from contextlib import closing, suppress

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication

from spellhelper.capture.screen import DesktopScreen
from spellhelper.errors import SetupError
from spellhelper.geometry import Box
from spellhelper.live.snapshot import Snapshot
from spellhelper.overlay.panel import Panel
from spellhelper.overlay.placement import clearest_place
from spellhelper.overlay.sticker import box_of, monitor_of, screen_showing
from spellhelper.storage import data_dir, editing_record, read_record

_FILE, _VERSION = "panel.json", 1
_RESERVED_HEIGHT = 460
"""Room for the panel to grow, as it does with a plan or a warning."""
_HIDING_MS = 120


class Dock:
    """Places are in Qt's coordinates."""

    def __init__(self, panel: Panel) -> None:
        self._panel, self._screen = panel, QGuiApplication.primaryScreen()
        self._board: Box | None = None
        self._place: Box | None = None
        self._changes_side = False
        self._timer = QTimer(singleShot=True, interval=_HIDING_MS)
        self._timer.timeout.connect(self._move)
        self._chosen: tuple[int, int] | None = None
        with suppress(SetupError, KeyError, TypeError, ValueError):  # It is only a preference.
            saved = read_record(data_dir() / _FILE, _VERSION)
            self._chosen = int(saved["left"]), int(saved["top"])
        panel.dropped.connect(self._remember)

    def area(self) -> Box | None:
        """The panel's place on the desktop, as a screen grab counts it."""
        return self._place and monitor_of(self._screen).to_desktop(self._place)

    def keep_clear_of(self, snapshot: Snapshot | None) -> None:
        """Place the panel if it has no place yet, has outgrown it, or the board has moved."""
        self._panel.adjustSize()
        is_due = not self._place or self._panel.height() > self._place.height
        if snapshot:
            self._screen = screen_showing(snapshot.room)
            old, new = self._board, monitor_of(self._screen).from_desktop(snapshot.room)
            slack = new.width / snapshot.lattice.columns / 2
            if not old or max(abs(old.left - new.left), abs(old.bottom - new.bottom)) > slack:
                self._board, is_due = new, True
        if is_due:
            self._start_moving()

    def change_side(self) -> None:
        self._chosen, self._changes_side = None, True
        self._start_moving()

    def _start_moving(self) -> None:
        if self._chosen_place() or not self._place:
            self._move()
        elif not self._timer.isActive():
            self._panel.hide()  # To see what lies under it.
            self._timer.start()

    def _move(self) -> None:
        self._place = self._chosen_place() or self._clearest_place()
        self._panel.move(*self._place[:2])
        self._panel.show()
        if self._changes_side:
            self._changes_side = False
            self._remember()

    def _chosen_place(self) -> Box | None:
        if not self._chosen:
            return None
        place = Box(*self._chosen, self._panel.width(), self._panel.height())
        rooms = (box_of(screen.availableGeometry()) for screen in QGuiApplication.screens())
        room = next((room for room in rooms if room.overlap(place._replace(height=1))), None)
        place = place._replace(top=min(place.top, room.bottom - place.height)) if room else place
        return place if room and not (self._board and self._board.overlap(place)) else None

    def _clearest_place(self) -> Box:
        monitor, board = monitor_of(self._screen), self._board
        room = box_of(self._screen.availableGeometry())
        size = self._panel.width(), max(self._panel.height(), min(_RESERVED_HEIGHT, room.height))
        if self._changes_side and board and self._place:
            middle, is_left = board.left + board.width // 2, self._place.left < board.left
            side = Box(middle if is_left else middle - room.width, *room[1:])
            room = room.overlap(side) or room
        with suppress(SetupError), closing(DesktopScreen()) as screen:
            return clearest_place(screen.grab(monitor.to_desktop(room)), room, board, size)
        return Box(*room[:2], *size)

    def _remember(self) -> None:
        self._chosen = self._panel.x(), self._panel.y()
        with suppress(SetupError), editing_record(data_dir() / _FILE, _VERSION) as record:
            record["left"], record["top"] = self._chosen
        self._start_moving()
