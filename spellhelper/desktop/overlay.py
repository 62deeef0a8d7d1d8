"""Marks on the game itself, and the panel beside it."""

from __future__ import annotations

from PySide6.QtGui import QGuiApplication

from spellhelper.desktop.placement import beside, monitor_showing
from spellhelper.desktop.sticker import Sticker, monitor_of
from spellhelper.geometry import Lattice
from spellhelper.live.hint import Hint
from spellhelper.render.marks import Marks
from spellhelper.render.panel import draw_panel
from spellhelper.render.pen import marks_layer

MAX_ENTRIES = 8
_EMS = 17
"""The width at which the panel's text wraps."""


class Overlay:
    def __init__(self) -> None:
        self._marks = Sticker("spellhelper marks")
        self._panel = Sticker("spellhelper panel")
        self._marked: tuple[Lattice, Marks] | None = None

    def show(self, hint: Hint) -> None:
        on_desktop = hint.advice.reading.lattice
        if not on_desktop:
            self.hide()
            return
        screens = QGuiApplication.screens()
        screen = screens[monitor_showing(on_desktop.bounds, [monitor_of(s) for s in screens])]
        monitor = monitor_of(screen)
        lattice, marks = monitor.in_pixels(on_desktop), Marks.of_hint(hint)
        if (lattice, marks) != self._marked:
            if not self._marked or self._marked[0] != lattice:
                self._marks.hide()  # On its way to another place it could cover the letters.
            self._marked = lattice, marks
            if drawn := marks_layer(lattice, marks):
                self._marks.stick(*drawn, screen)
            else:
                self._marks.hide()
        if hint.is_silent:
            self._panel.hide()
            return

        size = round(max(13 * monitor.ratio, min(lattice.cell_width * 0.32, 20 * monitor.ratio)))
        first = max(0, hint.chosen + 1 - MAX_ENTRIES) if hint.revealed is None else 0
        entries = hint.entries()[first : first + MAX_ENTRIES]
        panel = draw_panel(
            hint.headlines(), entries, size, warnings=hint.warnings(), notes=hint.notes(), ems=_EMS
        )
        gap, room = round(lattice.cell_width * 0.6), monitor.pixels_of(monitor.box)
        if place := beside(lattice.bounds, panel.size, gap, room, on_left=hint.on_left):
            self._panel.stick(panel.convert("RGBA"), place, screen)
        else:
            self._panel.hide()

    def hide(self) -> None:
        self._marked = None
        self._marks.hide()
        self._panel.hide()
