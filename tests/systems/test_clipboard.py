"""A file that was copied in a file manager, behind stand-in programs."""

import pytest

from spellhelper.capture import clipboard
from spellhelper.system.linux import Linux
from spellhelper.system.macos import MacOS


@pytest.mark.parametrize(
    ("kind", "session", "name", "as_url"),
    [
        (MacOS, "", "osascript", False),
        (Linux, "x11", "xclip", True),
        (Linux, "wayland", "wl-paste", True),
    ],
)
def test_a_copied_file_is_read_and_not_its_icon(
    pretend, program, tmp_path, monkeypatch, kind, session, name, as_url
):
    (file := tmp_path / "Capture d'écran 1.png").touch()
    pretend(kind)
    monkeypatch.setenv("XDG_SESSION_TYPE", session)
    monkeypatch.setenv("DISPLAY", "stand-in")
    monkeypatch.setattr("PIL.ImageGrab.grabclipboard", lambda: pytest.fail("It took the icon."))
    program(name, f"out.write({(file.as_uri() if as_url else str(file))!r}.encode() + b'\\r\\n')")
    assert clipboard.paste() == file
