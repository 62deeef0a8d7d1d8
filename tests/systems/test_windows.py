"""Windows' documented rules, enforced by stand-ins."""

import io
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import mss
import numpy as np
import pytest

from spellhelper import SetupError, storage
from spellhelper.capture.screen import DesktopScreen, ScreenError
from spellhelper.cli.output import is_terminal
from spellhelper.geometry import Box
from spellhelper.system import windows
from spellhelper.system.windows import Windows

LEFT, MAIN = Box(-1920, 200, 1920, 1080), Box(0, 0, 3840, 2160)


@pytest.fixture(autouse=True)
def on_windows(pretend):
    pretend(Windows)


@pytest.fixture
def gdi(monkeypatch):
    """A device context belongs to the thread that took it, and a locked desktop gives nothing."""
    state = SimpleNamespace(held=[], locked=False, CAPTUREBLT=0x40000000)

    class Grabber:
        def __init__(self):
            self.monitors = [box._asdict() for box in (Box(-1920, 0, 5760, 2160), MAIN, LEFT)]
            self.owner = threading.current_thread()
            state.held.append(self)

        def grab(self, area):
            if state.locked:
                raise mss.ScreenShotError("BitBlt failed\nwith details")
            return np.zeros((area["height"], area["width"], 4), np.uint8)

        def close(self):
            if threading.current_thread() is not self.owner:
                raise mss.ScreenShotError("ReleaseDC failed")
            state.held.remove(self)

    monkeypatch.setattr(mss, "MSS", Grabber)
    monkeypatch.setitem(sys.modules, "mss.windows.gdi", state)
    return state


def test_every_device_context_is_released_whichever_thread_calls(gdi):
    screen = DesktopScreen()
    with ThreadPoolExecutor(1) as other:
        assert other.submit(screen.areas).result() == [MAIN, LEFT]
        assert other.submit(screen.grab, LEFT).result().shape == (1080, 1920, 3)
    screen.close()
    screen.close()
    assert gdi.held == []


def test_grabs_do_not_make_the_pointer_flicker(gdi):
    DesktopScreen().close()
    assert gdi.CAPTUREBLT == 0


def test_a_locked_desktop_is_a_passing_fault(gdi):
    screen = DesktopScreen(region=Box(-2000, 300, 200, 100))
    (area,) = screen.areas()
    gdi.locked = True
    with pytest.raises(ScreenError, match=r"^Cannot grab the display \(BitBlt failed\).*FILE`\.$"):
        screen.grab(area)
    gdi.locked = False
    assert screen.grab(area).shape == (100, 120, 3)
    screen.close()


class Console(io.StringIO):
    """A terminal, and kernel32's view of it. `mode` is None for NUL, which is no console."""

    def __init__(self, mode, known_bits):
        super().__init__()
        self.mode, self.known_bits = mode, known_bits

    def isatty(self):
        return True

    def fileno(self):
        return 1

    def GetConsoleMode(self, _handle, mode):  # noqa: N802
        mode._obj.value = self.mode or 0
        return self.mode is not None

    def SetConsoleMode(self, _handle, mode):  # noqa: N802
        if mode & ~self.known_bits:
            return False
        self.mode = mode
        return True


@pytest.mark.parametrize(
    ("mode", "known_bits", "obeys", "mode_after"),
    [(0x3, 0x1F, True, 0x7), (0x3, 0x3, False, 0x3), (None, 0, False, None)],
    ids=["console", "legacy console", "NUL"],
)
def test_escape_codes_go_only_where_they_are_obeyed(
    monkeypatch, mode, known_bits, obeys, mode_after
):
    console = Console(mode, known_bits)
    monkeypatch.delenv("TERM", raising=False)
    monkeypatch.setattr(windows, "_library", lambda _: console)
    monkeypatch.setattr(windows, "import_module", lambda _: SimpleNamespace(get_osfhandle=int))
    assert (is_terminal(console), console.mode) == (obeys, mode_after)


@pytest.mark.parametrize(("refusals", "content"), [(2, b"new"), (99, b"old")])
def test_a_file_that_another_program_has_open_is_waited_for(
    tmp_path, monkeypatch, refusals, content
):
    file, replace, tries = tmp_path / "games.json", Path.replace, iter(range(99))
    file.write_bytes(b"old")

    def replace_unless_open(draft, target):
        if next(tries) < refusals:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", replace_unless_open)
    monkeypatch.setattr(storage, "_BUSY_PAUSES", (0, 0, 0))
    if content == b"new":
        storage.write_atomically(file, b"new")
    else:
        with pytest.raises(SetupError, match="Access is denied"):
            storage.write_atomically(file, b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [content]
