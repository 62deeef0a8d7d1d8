"""macOS 13 and later."""

import ctypes
import os
from importlib import import_module
from typing import Any

from spellhelper.errors import Message, SetupError
from spellhelper.system.base import System

_CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"
_OBJECTIVE_C = "/usr/lib/libobjc.A.dylib"
_NONACTIVATING_PANEL = 1 << 7
_ON_ALL_SPACES, _BESIDE_FULL_SCREEN = 1 << 0, 1 << 8


class MacOS(System):
    capture_route = "Core Graphics"
    counts_points = floats_only_panels = shapes_by_alpha = True

    def copied_file_command(self) -> tuple[str, ...]:
        return "osascript", "-e", "POSIX path of (the clipboard as «class furl»)"

    def prepare_capture(self) -> None:
        """Without its permission macOS shows only the wallpaper, and reports no error."""
        graphics = _library(_CORE_GRAPHICS)
        check, ask = graphics.CGPreflightScreenCaptureAccess, graphics.CGRequestScreenCaptureAccess
        check.restype = ask.restype = ctypes.c_bool
        if not (check() or ask()):  # Asking puts the terminal in the list, and does not wait.
            raise SetupError(
                Message(
                    "no-screen-permission",
                    "macOS is hiding the screen",
                    "turn on your terminal in System Settings > Privacy & Security > Screen "
                    "Recording (or Screen & System Audio Recording), then quit and reopen it.",
                )
            )
        vars(import_module("mss.darwin"))["IMAGE_OPTIONS"] = 0  # Retina pixels, not points.

    def prepare_qt(self) -> None:
        # Otherwise raising any window activates the whole program.
        os.environ["QT_MAC_SET_RAISE_PROCESS"] = "0"

    def keep_inactive(self, qt_platform: str, window_id: int) -> None:
        """Qt has no flag for a panel that is clicked without activating, or shown on all Spaces."""
        if qt_platform != "cocoa":  # Only there is a window's id an NSView.
            return
        panel = _send(window_id, "window")
        style = _send(panel, "styleMask") | _NONACTIVATING_PANEL
        _send(panel, "setStyleMask:", ctypes.c_ulong(style))
        # AppKit heeds that style only in a new panel. This private call applies it to an old one.
        prevent = "_setPreventsActivation:"
        if _send(panel, "respondsToSelector:", _selector(prevent), result=ctypes.c_bool):
            _send(panel, prevent, ctypes.c_bool(True))
        # Set whole: Qt's own "move to the active Space" may not be joined with "on all Spaces".
        _send(panel, "setCollectionBehavior:", ctypes.c_ulong(_ON_ALL_SPACES | _BESIDE_FULL_SCREEN))


def _send(receiver: int, message: str, *arguments: Any, result: Any = ctypes.c_size_t) -> int:
    """Call an Objective-C method. Apple's own chips need its exact signature."""
    send = _library(_OBJECTIVE_C).objc_msgSend
    send.argtypes = [ctypes.c_void_p, ctypes.c_void_p, *map(type, arguments)]
    send.restype = result
    return int(send(receiver, _selector(message), *arguments))


def _selector(name: str) -> ctypes.c_void_p:
    register = _library(_OBJECTIVE_C).sel_registerName
    register.argtypes, register.restype = [ctypes.c_char_p], ctypes.c_void_p
    return ctypes.c_void_p(register(name.encode()))


def _library(path: str) -> Any:
    return ctypes.CDLL(path)
