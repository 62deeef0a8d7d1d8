"""Live play's windows, kept in step with a `Follower` that runs on another thread."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QPixmap

from spellhelper.board import parse_fix
from spellhelper.geometry import Lattice
from spellhelper.live.follower import Sight
from spellhelper.live.snapshot import Snapshot
from spellhelper.overlay.application import to_qimage
from spellhelper.overlay.controls import Control, Controls
from spellhelper.overlay.docking import Dock
from spellhelper.overlay.panel import Panel, ask_for_correction
from spellhelper.overlay.sticker import Sticker, monitor_of, screen_showing
from spellhelper.play.view import GameView, View
from spellhelper.render.marks import Marks
from spellhelper.render.pen import marks_layer
from spellhelper.render.pictures import board_picture

_LONGEST_WAIT = 1.0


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
