"""Linux and the other systems with X11 or Wayland."""

import os

from spellhelper.system.base import System


class Linux(System):
    capture_route = "X11"
    display_can_end = True

    def has_display(self) -> bool:
        return self.is_wayland() or bool(os.environ.get("DISPLAY"))

    def is_wayland(self) -> bool:
        """`DISPLAY` is no guide: Wayland sets it too, but X11 grabs there come back black."""
        session, socket = os.environ.get("XDG_SESSION_TYPE"), os.environ.get("WAYLAND_DISPLAY")
        return session == "wayland" or (session != "x11" and bool(socket))

    def clipboard_program(self) -> str:
        return "wl-paste" if self.is_wayland() else "xclip"

    def copied_file_command(self) -> tuple[str, ...]:
        source = () if self.is_wayland() else ("-selection", "clipboard", "-o")
        return self.clipboard_program(), *source, "-t", "text/uri-list"
