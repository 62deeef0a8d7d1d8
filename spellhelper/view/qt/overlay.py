"""Marks on the game itself: always on top, click-through, and never focused."""

from __future__ import annotations

from PIL import Image
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QBitmap, QGuiApplication, QImage, QPainter, QPaintEvent, QScreen
from PySide6.QtWidgets import QWidget

from spellhelper.capture import desktop
from spellhelper.geometry import Box, Lattice
from spellhelper.live.hint import Hint
from spellhelper.view.marks import Marks
from spellhelper.view.panel import draw_panel
from spellhelper.view.pen import CASING, marks_layer
from spellhelper.view.placement import Monitor, beside, monitor_showing
from spellhelper.view.qt.application import to_qimage

MAX_ENTRIES = 8
_SOLID = [0] * 110 + [255] * 146
"""From a pixel's alpha to whether the window has that pixel."""


class _Sticker(QWidget):
    """A window cut to the shape of an opaque picture, so that it needs no compositor."""

    def __init__(self, title: str) -> None:
        kind = Qt.WindowType
        flags = (
            kind.Tool
            | kind.FramelessWindowHint
            | kind.NoDropShadowWindowHint
            | kind.WindowStaysOnTopHint
            | kind.WindowTransparentForInput
            | kind.WindowDoesNotAcceptFocus
        )
        if QGuiApplication.platformName() == "xcb":  # A window manager's frame swallows clicks.
            flags |= kind.X11BypassWindowManagerHint
        super().__init__(None, flags)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self._image = QImage()

    def stick(self, layer: Image.Image, at: Box, screen: QScreen) -> None:
        """Show an RGBA picture at a box of the screen's real pixels."""
        monitor = monitor_of(screen)
        window = monitor.window_for(at)
        pixels = monitor.pixels_of(window)
        canvas = Image.new("RGBA", (pixels.width + 1, pixels.height + 1))
        canvas.paste(layer, (at.left - pixels.left, at.top - pixels.top))
        alpha = canvas.getchannel("A").resize(window[2:], Image.Resampling.BOX, (0, 0, *pixels[2:]))
        shape = alpha.point(_SOLID, "1").tobytes()
        opaque = Image.new("RGB", canvas.size, CASING)
        opaque.paste(canvas, mask=canvas)
        self._image = to_qimage(opaque, monitor.ratio)
        self.setScreen(screen)
        self.setGeometry(*window)
        self.setMask(QBitmap.fromData(QSize(*window[2:]), shape, QImage.Format.Format_Mono))
        self.show()
        self.raise_()
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:  # noqa: N802
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._image)


class Overlay:
    def __init__(self) -> None:
        self._marks = _Sticker("spellhelper marks")
        self._panel = _Sticker("spellhelper panel")
        self._marked: tuple[Lattice, Marks] | None = None

    def show(self, hint: Hint) -> None:
        on_desktop = hint.advice.reading.lattice
        assert on_desktop
        screens = QGuiApplication.screens()
        screen = screens[monitor_showing(on_desktop.bounds, [monitor_of(s) for s in screens])]
        monitor = monitor_of(screen)
        lattice, marks = monitor.in_pixels(on_desktop), Marks.of_hint(hint)
        if (lattice, marks) != self._marked:
            self._marked = lattice, marks
            self._marks.hide()  # Between two shapes it could cover the letters for a moment.
            if drawn := marks_layer(lattice, marks):
                self._marks.stick(*drawn, screen)

        size = round(max(13 * monitor.ratio, min(lattice.cell_width * 0.32, 20 * monitor.ratio)))
        first = max(0, hint.chosen + 1 - MAX_ENTRIES) if hint.revealed is None else 0
        panel = draw_panel(hint.headlines(), hint.entries()[first : first + MAX_ENTRIES], size)
        gap = round(lattice.cell_width * 0.6)
        if place := beside(lattice.bounds, panel.size, gap, monitor.pixels_of(monitor.box)):
            self._panel.stick(panel.convert("RGBA"), place, screen)
        else:
            self._panel.hide()

    def hide(self) -> None:
        self._marked = None
        self._marks.hide()
        self._panel.hide()


def monitor_of(screen: QScreen) -> Monitor:
    rectangle, ratio = screen.geometry(), screen.devicePixelRatio()
    box = Box(rectangle.left(), rectangle.top(), rectangle.width(), rectangle.height())
    return Monitor(box, 1.0 if desktop.system() == "darwin" else ratio, ratio)
