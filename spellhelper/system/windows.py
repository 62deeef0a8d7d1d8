"""Windows 10 and later."""

import ctypes
from importlib import import_module
from typing import Any, TextIO

from spellhelper.system.base import System

_PROCESSED_OUTPUT, _VIRTUAL_TERMINAL = 0x1, 0x4


class Windows(System):
    capture_route = "GDI"
    locks_open_files = True

    def enable_ansi(self, terminal: TextIO) -> bool:
        """A console starts with escape codes off. `NUL` claims to be one, and has no mode."""
        kernel, mode = _library("kernel32"), ctypes.c_ulong()
        handle = ctypes.c_void_p(import_module("msvcrt").get_osfhandle(terminal.fileno()))
        return bool(
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and kernel.SetConsoleMode(handle, mode.value | _PROCESSED_OUTPUT | _VIRTUAL_TERMINAL)
        )

    def prepare_capture(self) -> None:
        # This flag makes the pointer flicker at every grab, and adds only see-through windows.
        vars(import_module("mss.windows.gdi"))["CAPTUREBLT"] = 0


def _library(name: str) -> Any:
    return vars(ctypes)["WinDLL"](name)  # Type checkers on other systems know no WinDLL.
