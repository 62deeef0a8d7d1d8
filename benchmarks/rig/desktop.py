"""A private X server with a window manager, and the programs that run on it."""

from __future__ import annotations

import json
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import mss
import numpy as np

from benchmarks.common import ROOT
from spellhelper.geometry import Box, Pixels

PROGRAMS = ("Xvfb", "openbox", "xdotool", "xcompmgr")
PATIENCE = 40.0
"""Seconds to wait for anything. Only a failure takes this long."""

Value = TypeVar("Value")


def wait_for(condition: Callable[[], Value | None], pause: float = 0.02) -> Value:
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {condition}")
        time.sleep(pause)
    return value


class Program:
    """A process that takes lines and prints JSON lines."""

    def __init__(self, command: Sequence[str], env: dict[str, str], *, keyboard: bool) -> None:
        stdin = subprocess.PIPE if keyboard else subprocess.DEVNULL
        self.process = subprocess.Popen(
            command, stdin=stdin, stdout=subprocess.PIPE, env=env, cwd=ROOT, text=True, bufsize=1
        )
        self.lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def say(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def next(self, patience: float = PATIENCE) -> Any:
        return json.loads(self.lines.get(timeout=patience))

    def ask(self, **command: object) -> Any:
        self.say(json.dumps(command))
        return self.next()

    def stop(self) -> None:
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(5)
        self.process.kill()
        self.process.wait()
        self._reader.join(2)
        if self.process.stdin:
            with suppress(OSError):
                self.process.stdin.close()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as lines:
            for line in lines:
                self.lines.put(line)


class Desktop:
    """Close it to end everything that was started on it."""

    def __init__(self, size: str = "1920x1080") -> None:
        hidden = "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM", "QT_SCALE_FACTOR"
        self.env = {name: value for name, value in os.environ.items() if name not in hidden}
        self._programs: list[Program] = []
        server = self.start("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{size}x24")
        self.env["DISPLAY"] = f":{server.next()}"
        manager = self.start("openbox", "--startup", "echo ready")
        wait_for(lambda: manager.lines.get(timeout=PATIENCE) == "ready\n", pause=0)
        self._grabber = mss.MSS(display=self.env["DISPLAY"])

    def start(self, *command: str, keyboard: bool = False, **env: str) -> Program:
        self._programs.append(Program(command, self.env | env, keyboard=keyboard))
        return self._programs[-1]

    def spellhelper(self, *arguments: str, keyboard: bool = True, **env: str) -> Program:
        return self.start(sys.executable, "-m", "spellhelper", *arguments, keyboard=keyboard, **env)

    def game(self) -> Program:
        return self.start(sys.executable, "-m", "benchmarks.rig.game_window", keyboard=True)

    def xdotool(self, *arguments: object) -> str:
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout.strip()

    def drag(self, points: Sequence[tuple[float, float]]) -> None:
        first, *rest = ([round(x), round(y), "sleep", 0.02] for x, y in points)
        # Without --sync, X merges the moves that queue while the window manager has the pointer.
        moves = [word for step in rest for word in ("mousemove", "--sync", *step)]
        self.xdotool("mousemove", *first, "mousedown", 1, *moves, "mouseup", 1)

    def grab(self, box: Box | None = None) -> Pixels:
        shot = self._grabber.grab(box._asdict() if box else self._grabber.monitors[0])
        return np.frombuffer(shot.rgb, np.uint8).reshape(shot.height, shot.width, 3)

    def close(self) -> None:
        self._grabber.close()
        for program in reversed(self._programs):
            program.stop()
