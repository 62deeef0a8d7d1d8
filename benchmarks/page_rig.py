"""A running `spellhelper serve`, and a browser for it. For tests, benchmarks and pictures."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from playwright.sync_api import Browser, Locator, Page, Playwright

from benchmarks.common import ROOT
from spellhelper import Board
from spellhelper.storage import HOME_VARIABLE

PHONE: dict[str, Any] = {
    "viewport": {"width": 360, "height": 640},
    "has_touch": True,
    "is_mobile": True,
}
DESKTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 800}}
LEAN_CHROMIUM = (
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
)
"""Without these, each window costs twice the time, for pages and processes that nobody sees."""
PATIENCE_SECONDS = 300
"""Enough for the planner to compile on a busy machine."""


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class Client:
    """Makes requests of a server on loopback, as the page would."""

    def __init__(self, url: str, key: str) -> None:
        self.url, self.key, self.port = url, key, urlsplit(url).port or 0

    def request(
        self, method: str, path: str, body: Any = None, headers: Mapping[str, str] | None = None
    ) -> Answer:
        """With the key, unless `headers` are given."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)) as link:
            link.request(method, path, body, self.keyed if headers is None else headers)
            answer = link.getresponse()
            return Answer(answer.status, dict(answer.getheaders()), answer.read())

    @property
    def keyed(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.key}"}

    def state(self) -> Any:
        return self.request("GET", "/api/state").json

    def do(self, name: str, **values: object) -> Any:
        """Give a command as the page would, and return the state that it leaves."""
        answer = self.request("POST", f"/api/do/{name}", json.dumps(values))
        if answer.status != 200:
            raise RuntimeError(answer.body)
        return answer.json["state"]

    def plan(self, seconds: int) -> Any:
        """Plan the game in hand, and wait for the plan."""
        state = self.do("start-plan", goal="score", seconds=seconds)
        while state["game"]["search"]:
            query = f"run={state['run']}&version={state['version']}"
            state = self.request("GET", f"/api/state?{query}").json
        return state["game"]["plan"]


class Served(Client):
    """A command that serves the page, from a checkout's code, in a process of its own."""

    def __init__(self, home: Path, *options: str, checkout: Path = ROOT) -> None:
        command = "serve", "--port=0", "--json", "--no-browser", *options
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "spellhelper", *command],
            env=os.environ | {HOME_VARIABLE: str(home), "PYTHONPATH": str(checkout)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        assert self.process.stdout
        if not (line := self.process.stdout.readline()):
            raise RuntimeError(self.stop())
        self.ready = json.loads(line)
        super().__init__(self.ready["url"], self.ready["key"])

    def stop(self) -> str:
        """End it, and give all that it has printed since its first line."""
        self.process.terminate()
        return "".join(self.process.communicate(timeout=PATIENCE_SECONDS))


def chromium(playwright: Playwright) -> Browser:
    """The system's Chromium. Asked to share a tab, it picks the stand-in game's."""
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium"),
        args=[
            "--auto-select-tab-capture-source-by-title=tower",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            *LEAN_CHROMIUM,
        ],
    )


def open_game(page: Page, board: Board) -> None:
    """Show the stand-in game, whose title is `tower TURN SELECTED SCORE ROWS`."""
    rows = (
        "".join((t.letter.lower() if t.star else t.letter) if t else "." for t in row)
        for row in board.tiles
    )
    # Older Playwrights take the browser's own bars out of this height, and out of what is shared.
    page.set_viewport_size({"width": 1280, "height": 940})
    page.goto(f"{(ROOT / 'tests/overlay/tower.html').as_uri()}#{quote(','.join(rows))}")


def drag(page: Page, points: list[tuple[float, float]]) -> None:
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
    page.mouse.up()


def play_in_game(page: Page, path: list[list[int]]) -> None:
    tower = page.locator("#tower").bounding_box()
    assert tower
    pitch = tower["width"] / 9
    drag(page, [(tower["x"] + (c + 0.5) * pitch, tower["y"] + (r + 0.5) * pitch) for r, c in path])


def press(within: Page | Locator, name: str) -> None:
    """By key, once a finger could: the page would take two quick clicks for a double tap."""
    button = within.get_by_role("button", name=name, exact=True)
    button.click(trial=True)
    button.press("Enter")


def tab(page: Page, name: str) -> None:
    page.get_by_role("navigation").get_by_role("link", name=name).press("Enter")


def drag_word(page: Page, path: list[list[int]]) -> None:
    """Drag over tiles of the page's own board."""
    boxes = [page.locator(f"#tile-{row}-{column} rect").bounding_box() for row, column in path]
    drag(page, [(b["x"] + b["width"] / 2, b["y"] + b["height"] / 2) for b in boxes if b])
