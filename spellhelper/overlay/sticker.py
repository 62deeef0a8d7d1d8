"""A picture stuck on the screen: always on top, click-through, and never focused.

No system reliably leaves such a window out of a screen grab, so live play has to see past it.
"""

from PIL import Image
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QBitmap, QGuiApplication, QImage, QPainter, QPaintEvent, QScreen
from PySide6.QtWidgets import QWidget

from spellhelper import system
from spellhelper.geometry import Box
from spellhelper.overlay.application import to_qimage
from spellhelper.overlay.placement import Monitor, monitor_showing
from spellhelper.render.looks import CASING

_SOLID = [0] * 110 + [255] * 146
"""From a pixel's alpha to whether the window has that pixel."""


class Sticker(QWidget):
    """A window cut to the shape of an opaque picture, so that it needs no compositor."""

    def __init__(self, title: str) -> None:
        kind = Qt.WindowType
        flags = (
            kind.Tool
            | kind.FramelessWindowHint
            | kind.NoDropShadowWindowHint
            | kind.WindowTransparentForInput
        )
        if QGuiApplication.platformName() == "xcb":  # A window manager's frame swallows clicks.
            flags |= kind.X11BypassWindowManagerHint
        super().__init__(None, flags)
        self.setWindowTitle(title)
        # On Windows a translucent window ignores its mask, and shows black or nothing.
        translucent = system.current().shapes_by_alpha
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground, translucent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoSystemBackground)
        float_above(self)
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
        self.repaint()

    def paintEvent(self, _event: QPaintEvent) -> None:  # noqa: N802
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._image)


def float_above(window: QWidget) -> None:
    """Call once, before the window first shows. It then gets clicks, but never the keyboard.

    Wayland lets no program ask for this, so there the window stays an ordinary one.
    """
    flags = window.windowFlags()
    flags |= Qt.WindowType.WindowStaysOnTopHint | Qt.WindowType.WindowDoesNotAcceptFocus
    if system.current().floats_only_panels:
        flags |= Qt.WindowType.Tool
    window.setWindowFlags(flags)
    window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
    window.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
    system.current().keep_inactive(QGuiApplication.platformName(), window.winId())


def box_of(rectangle: QRect) -> Box:
    return Box(rectangle.left(), rectangle.top(), rectangle.width(), rectangle.height())


def monitor_of(screen: QScreen) -> Monitor:
    ratio = screen.devicePixelRatio()
    units = 1.0 if system.current().counts_points else ratio
    return Monitor(box_of(screen.geometry()), units, ratio)


def screen_showing(on_desktop: Box) -> QScreen:
    screens = QGuiApplication.screens()
    return screens[monitor_showing(on_desktop, [monitor_of(screen) for screen in screens])]
