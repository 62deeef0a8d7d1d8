"""What kind of desktop this is, and what to say when it fails."""

from spellhelper import system
from spellhelper.errors import Message, SetupError
from spellhelper.system.packages import qt_remedy

USE_A_FILE = "or save a screenshot and run `spellhelper solve FILE`"
LOST = Message("display-lost", "The display has closed", "start again on a running desktop.")


def is_wayland() -> bool:
    return system.current().is_wayland()


def has_display() -> bool:
    return system.current().has_display()


def require_display() -> None:
    if not has_display():
        cause = "There is no display (DISPLAY is not set)"
        raise SetupError(Message("no-display", cause, f"use a desktop, {USE_A_FILE}."))


def no_window(reason: str = "") -> Message:
    """What to say when Qt does not load or start."""
    return Message(
        "no-window",
        "Cannot open a window on this display" + (f" ({reason})" if reason else ""),
        f"check that it is running, and mend Qt with `{qt_remedy()}`. "
        "`spellhelper serve` needs no window.",
    )
