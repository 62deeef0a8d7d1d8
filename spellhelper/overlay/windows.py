"""Live play's windows, kept in step with a `Follower` that runs on another thread."""

import threading
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QPixmap, QRegion

from spellhelper.board import parse_fix
from spellhelper.capture.screen import DesktopScreen
from spellhelper.errors import SetupError
from spellhelper.geometry import Box, Lattice
from spellhelper.live.follower import Sight
from spellhelper.live.snapshot import Snapshot
from spellhelper.overlay.application import to_qimage
from spellhelper.overlay.controls import Control, Controls
from spellhelper.overlay.panel import Panel, ask_for_correction
from spellhelper.overlay.placement import clearest_place
from spellhelper.overlay.sticker import Sticker, box_of, monitor_of, screen_showing
from spellhelper.play.view import GameView, View
from spellhelper.render.marks import Marks
from spellhelper.render.pen import marks_layer
from spellhelper.render.pictures import board_picture
from spellhelper.storage import data_dir, editing_record, read_record

_LONGEST_WAIT = 1.0
_FILE, _VERSION = "panel.json", 1
_RESERVED_HEIGHT = 460
"""Room for the panel to grow, as it does with a plan or a warning."""
_HIDING_MS = 120


class Windows(QObject):
    """The panel and, with `overlay`, the marks on the game. Make it on Qt's thread."""

    _called = Signal(object)

    def __init__(self, controls: Controls, *, overlay: bool) -> None:
        super().__init__()
        self._controls, self._follower = controls, controls.follower
        self._game: GameView | None = None
        self._marked: tuple[Lattice, Marks] | None = None
        self.panel, self._marks = Panel(floats=overlay), Sticker("spellhelper marks")
        self._dock = Dock(self.panel) if overlay else None
        if self._dock:
            controls.move_panel = partial(self.call, self._dock.change_side)
            self._follower.own_window = self._dock.area
        self._called.connect(lambda action: action(), Qt.ConnectionType.QueuedConnection)
        self.panel.chosen.connect(lambda control: self._obey(control.run))
        self.panel.correction_wanted.connect(self._correct)
        self.panel.closed.connect(self._follower.stop)

    def call(self, action: Callable[[], object]) -> None:
        """Run something on Qt's thread."""
        self._called.emit(action)

    def show(self, view: View, sight: Sight) -> None:
        """Any thread may call it. It waits until they are drawn, so that a grab sees the marks."""
        done = threading.Event()
        self.call(partial(self._draw, view, sight, self._controls.offered(view)))
        self.call(done.set)
        done.wait(_LONGEST_WAIT)

    def say(self, message: str) -> None:
        self.call(partial(self.panel.say, message))

    def _draw(self, view: View, sight: Sight, controls: list[Control]) -> None:
        game = view.game if sight.snapshot else None
        marks = Marks.of_game(game, sight.selected) if game else Marks()
        if self._dock:
            is_pictured = game and game.source  # The page may be showing an earlier turn.
            self._mark(sight.snapshot if is_pictured else None, marks)
        elif game:
            self.panel.show_picture(QPixmap.fromImage(to_qimage(board_picture(game, marks))))
        else:
            self.panel.show_picture(QPixmap())  # On Wayland, a search would take it for the game.
        if game or sight.status:  # While tiles fall, the panel stays as it is.
            if game and self._game and game.played != self._game.played:
                self.panel.say("")
            self._game = game
            self.panel.draw(game, sight.status, controls)
        if self._dock:
            self._dock.keep_clear_of(sight.snapshot)
        else:
            self.panel.show()

    def _mark(self, snapshot: Snapshot | None, marks: Marks) -> None:
        on_desktop = snapshot.screen_lattice if snapshot else None
        old, self._marked = self._marked, (on_desktop, marks) if on_desktop else None
        if old == self._marked:
            return
        if not old or old[0] != on_desktop or marks == Marks():
            self._marks.hide()  # On its way to another place it could cover the letters.
        if on_desktop:
            screen = screen_showing(on_desktop.bounds)
            if drawn := marks_layer(monitor_of(screen).in_pixels(on_desktop), marks):
                self._marks.stick(*drawn, screen)

    def _obey(self, command: Callable[[], object]) -> None:
        self._follower.request(lambda: self.say(str(command() or "")))

    def _correct(self) -> None:
        """Watching pauses meanwhile, as the dialog's letters look like a game."""
        if not self._game:
            return
        self._follower.request(self._follower.toggle_pause)
        fix = ask_for_correction(self._game.reading, self.panel)
        self._follower.request(self._follower.toggle_pause)
        if fix:
            self._obey(lambda: self._follower.session.correct(*parse_fix(fix)))


class Dock:
    """Keeps the panel where the player put it, or else where it covers nothing.

    Places are in Qt's coordinates.
    """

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
            # To see what lies under it. A slow window manager loses a hidden window's move.
            self._panel.setMask(QRegion(0, 0, 1, 1))
            self._timer.start()

    def _move(self) -> None:
        self._place = self._chosen_place() or self._clearest_place()
        self._panel.move(*self._place[:2])
        self._panel.clearMask()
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
