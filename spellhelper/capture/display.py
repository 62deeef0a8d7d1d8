"""What kind of desktop this is, and whether it lets the screen be seen."""

import ctypes
import os
import sys

from spellhelper.errors import SetupError

USE_A_FILE = "or save a screenshot and run `spellhelper solve FILE`"
_CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"


def system() -> str:
    """`sys.platform`, read at run time so that every branch is type-checked."""
    return sys.platform


def is_wayland() -> bool:
    """`DISPLAY` is no guide: Wayland sets it too, but X11 grabs there come back black."""
    session = os.environ.get("XDG_SESSION_TYPE")
    return session == "wayland" or (session != "x11" and bool(os.environ.get("WAYLAND_DISPLAY")))


def has_display() -> bool:
    return system() in ("darwin", "win32") or is_wayland() or bool(os.environ.get("DISPLAY"))


def require_display() -> None:
    if not has_display():
        raise SetupError(f"There is no display (DISPLAY is not set): use a desktop, {USE_A_FILE}.")


def require_permission() -> None:
    """Without its permission macOS shows only the wallpaper, and reports no error."""
    if system() == "darwin" and not _macos_allows_recording():
        raise SetupError(
            "macOS is hiding the screen: turn on your terminal in System Settings > Privacy & "
            f"Security > Screen Recording and restart it, {USE_A_FILE}."
        )


def _macos_allows_recording() -> bool:
    graphics = ctypes.CDLL(_CORE_GRAPHICS)
    check, ask = graphics.CGPreflightScreenCaptureAccess, graphics.CGRequestScreenCaptureAccess
    check.restype = ask.restype = ctypes.c_bool
    return bool(check() or ask())
