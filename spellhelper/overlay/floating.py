"""Keeping a window above the game without ever taking the game's focus."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from spellhelper import system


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
