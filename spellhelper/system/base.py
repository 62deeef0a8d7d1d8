"""The questions that the rest of spellhelper may ask of an operating system."""

from typing import TextIO


class System:
    """The usual answers. Each system overrides those in which it differs."""

    capture_route: str
    """How the screen is grabbed, for `doctor`."""
    counts_points = False
    """Whether places on the desktop are in points, which may be several pixels wide."""
    display_can_end = False
    """Whether the display is a server, which is gone for good once it takes no connection."""
    locks_open_files = False
    """Whether a file cannot be replaced while another program has it open."""
    floats_only_panels = False
    """Whether a window must be a tool panel to be clicked without activating its program."""
    shapes_by_alpha = False
    """Whether a window must be translucent to have holes, where elsewhere a mask will do."""

    def has_display(self) -> bool:
        return True

    def is_wayland(self) -> bool:
        return False

    def clipboard_program(self) -> str | None:
        """The program that Pillow needs to read the clipboard, if it needs one."""
        return None

    def copied_file_command(self) -> tuple[str, ...]:
        """A command that prints the path or URL of a copied file, where Pillow cannot give it."""
        return ()

    def enable_ansi(self, terminal: TextIO) -> bool:
        """Make a terminal obey escape codes, and say whether it does."""
        return True

    def prepare_capture(self) -> None:
        """Call before mss is opened. Raises SetupError if the screen may not be seen."""

    def prepare_qt(self) -> None:
        """Call before Qt starts."""

    def keep_inactive(self, qt_platform: str, window_id: int) -> None:
        """Do what Qt's flags leave undone, so that a floating window never takes the focus."""
