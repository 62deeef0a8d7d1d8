"""Run spellhelper on Windows' own Python and wheels, under Wine. Needs micromamba and uv.

    sudo apt install wine wine64 xvfb openbox xdotool
    python -m scripts.check_wine FOLDER

The first run puts about 2 GB in FOLDER, and later ones use it again.
"""

import json
import queue
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.request import Request, urlopen

import numpy as np

from benchmarks.common import ROOT
from benchmarks.rig.desktop import Desktop, Program, wait_for
from scripts.checklist import Checklist
from spellhelper.board import Board
from spellhelper.capture.screen import count_hue
from spellhelper.geometry import Box, Pixels
from spellhelper.render.looks import MARK_COLOUR

PYTHON = "3.11"
QT_FOR_WINE = "pyside6-essentials==6.8.3"
"""Wine 8 cannot load the newest."""
WITHOUT_THEME = """
from PySide6.QtGui import QGuiApplication
from spellhelper.cli import main
QGuiApplication.setDesktopSettingsAware(False)
main()
"""
"""spellhelper, but that Qt does not ask for Windows' colours, as Wine 8 would abort."""
PICTURE = "samples/puzzmo.png"
TOWER = Board.from_text((ROOT / "samples/puzzmo.txt").read_text())
PATIENCE = 600
MOVES, SECONDS_WATCHED = 3, 2.0
LEAST_MARKED_PIXELS, MOST_BLACK = 50, 0.25


class Wine:
    def __init__(self, folder: Path, desktop: Desktop, home: str) -> None:
        self.python, self.prefix = folder / "python", folder / "prefix"
        self.env = desktop.env | {
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;ucrtbase=n,b",
            "WINEPATH": f"Z:{self.python}/Library/bin",
            "PYTHONPATH": f"Z:{ROOT}",
            "SPELLHELPER_HOME": f"Z:{home}",
        }

    def set_up(self) -> None:
        def step(*command: object, **env: str) -> None:
            subprocess.run(list(map(str, command)), env=self.env | env, check=True)

        if not self.python.exists():
            create = "micromamba", "create", "-y", "-p", self.python, "--platform", "win-64"
            step(*create, "-c", "conda-forge", f"python={PYTHON}", CONDA_OVERRIDE_WIN="10")
        (override := self.python / "override.txt").write_text(QT_FOR_WINE)
        step(
            *("uv", "pip", "install", "--quiet", "--target", self.python / "Lib/site-packages"),
            *("--python-platform", "windows", "--python-version", PYTHON, "--only-binary=:all:"),
            *("-r", ROOT / "pyproject.toml", "--extra", "heic", "--override", override),
        )
        if not self.prefix.exists():
            step("wineboot", "--init")
            step("winecfg", "-v", "win10")
        # Wine's services outlive a command, and would otherwise keep its pipe open.
        step("wineserver", "--wait")
        step("wineserver", "--persistent")
        step("wineboot")

    @contextmanager
    def start(self, *arguments: str) -> Iterator["Command"]:
        command = Command(["wine", str(self.python / "python.exe"), *arguments], self.env)
        with command.process:
            try:
                yield command
            finally:
                command.process.kill()
                command.wait()

    def output(self, *arguments: str) -> str:
        """The JSON that a command prints, or else all that it said."""
        with self.start("-m", "spellhelper", *arguments, "--json") as command:
            line = command.line_with(r"^\{")
            return line if command.wait() == 0 else "".join(command.said[-9:]).lstrip("{")

    def shut_down(self) -> None:
        subprocess.run(["wineserver", "--kill"], env=self.env)  # That of this prefix alone.


class Command:
    """A Windows program. Its output is piped, as Wine makes a bad handle of a file."""

    def __init__(self, command: list[str], env: dict[str, str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, env=env, cwd=ROOT, text=True, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
        )
        self.said: list[str] = []
        self._unread: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def line_with(self, pattern: str) -> str:
        """The next line that matches, or "" if the output ends first."""
        lines = iter(lambda: self._unread.get(timeout=PATIENCE), "")
        return next((line for line in lines if re.search(pattern, line)), "")

    def ends_cleanly_on_ctrl_c(self) -> bool:
        self.process.send_signal(signal.SIGINT)  # Wine makes a console's Ctrl+C of it.
        return self.wait() == 0 and "Traceback" not in "".join(self.said)

    def wait(self) -> int:
        code = self.process.wait(60)
        self._reader.join(5)
        return code

    def _read(self) -> None:
        for line in self.process.stdout or ():
            self.said.append(line)
            self._unread.put(line)
        self._unread.put("")


def check_commands(wine: Wine, checks: Checklist) -> None:
    text = wine.output("solve", PICTURE)
    checks.note("solve", f'"rows": {json.dumps(TOWER.rows)}' in text, text)
    text = wine.output("plan", PICTURE, "--time", "2")
    checks.note("plan", '"total"' in text, text)
    text = wine.output("review", PICTURE, "--played", "crispness", "--time", "2")
    checks.note("review", text.startswith("{") and "CRISPNESS" in text.upper(), text)


def check_page(wine: Wine, checks: Checklist) -> None:
    with wine.start("-m", "spellhelper", "serve", "--no-browser", "--port=0", "--json") as server:
        link = json.loads(server.line_with(r"^\{"))
        origin, key = link["url"].partition("/#")[0], {"Authorization": f"Bearer {link['key']}"}
        with urlopen(origin, timeout=PATIENCE) as page:
            checks.note("serve: the page", page.headers.get_content_type() == "text/html")
        upload = Request(f"{origin}/api/solve", (ROOT / PICTURE).read_bytes(), key)
        with urlopen(upload, timeout=PATIENCE) as answer:
            rows = json.load(answer)["board"]["rows"]
        checks.note("serve: a picture", rows == list(TOWER.rows), str(rows))
        checks.note("serve: Ctrl+C", server.ends_cleanly_on_ctrl_c(), "".join(server.said))


def check_live(wine: Wine, desktop: Desktop, game: Program, checks: Checklist) -> None:
    def is_marked(frame: Pixels) -> bool:
        return count_hue(frame, MARK_COLOUR) > unmarked + LEAST_MARKED_PIXELS

    def watch(seconds: float) -> Iterator[Pixels]:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            yield desktop.grab(box)
            time.sleep(0.005)

    def is_black(frame: Pixels) -> bool:
        return bool(np.mean(frame[::8, ::8].max(axis=2) < 8) > MOST_BLACK)

    box = Box(*game.ask(board=str(TOWER), at=[300, 100])["box"])
    unmarked = count_hue(desktop.grab(box), MARK_COLOUR)
    wait_for(lambda: desktop.xdotool("getwindowfocus", "getwindowname") == "Game")
    black: list[bool] = []
    marked: list[bool] = []
    with wine.start("-c", WITHOUT_THEME, "capture", "--json") as live:
        for _ in range(MOVES):
            for frame in watch(PATIENCE):  # From before the marks appear.
                black.append(is_black(frame))
                if is_marked(frame):
                    break
            for frame in watch(SECONDS_WATCHED):
                black.append(is_black(frame))
                marked.append(is_marked(frame))
            hint = json.loads(live.line_with(r"^\{"))
            game.say(json.dumps({"play": hint["moves"][0]["path"]}))
            for frame in watch(PATIENCE):
                black.append(is_black(frame))
                if not is_marked(frame):
                    break
        focus = desktop.xdotool("getwindowfocus", "getwindowname")
        checks.note(f"live: marks in {sum(marked)} of {len(marked)} frames at rest", all(marked))
        checks.note(f"live: {sum(black)} black frames of {len(black)}", not any(black))
        checks.note("live: the game keeps the focus", focus == "Game", focus)
        checks.note("live: Ctrl+C", live.ends_cleanly_on_ctrl_c(), "".join(live.said))
    with wine.start("-m", "spellhelper", "capture", "--json", "--no-overlay") as live:
        passed = bool(live.line_with(r"^\{")) and live.ends_cleanly_on_ctrl_c()
        checks.note("live in the terminal, and Ctrl+C", passed, "".join(live.said))


def main(folder: Path) -> int:
    checks = Checklist()
    folder.mkdir(exist_ok=True)
    with closing(Desktop()) as desktop:
        wine = Wine(folder, desktop, str(folder / "home"))
        try:
            wine.set_up()
            check_commands(wine, checks)
            check_page(wine, checks)
            check_live(wine, desktop, desktop.game(), checks)
        finally:
            wine.shut_down()
    return checks.exit_code


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()) if len(sys.argv) == 2 else __doc__)
