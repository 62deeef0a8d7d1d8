"""The page's speed, size and memory, on loopback and in Chromium.

python -m benchmarks.page [upload] [step] [share] [load] [memory]
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.common import ROOT, SCREENSHOTS, verdict
from benchmarks.page_rig import DESKTOP, Served, chromium, open_game, play_in_game, press, tab
from spellhelper import Board
from spellhelper.storage import HOME_VARIABLE

STEP_MILLISECONDS = 50
HINT_MILLISECONDS = 300
FIRST_LOAD_KILOBYTES = 300
UPLOADS = 500
FLAT = 0.05
"""The growth in memory that still counts as none."""

NOTE_EVENTS = """() => {
  for (const kind of ["change", "pointerup", "transitionend"]) {
    addEventListener(kind, () => (window.lastEvent = Date.now()), true);
  }
}"""
NOTE_NEXT_PATH = """() => {
  const letters = () => [...document.querySelectorAll(".bead")].map((b) => b.textContent).join("");
  const old = letters();
  window.nextPath = new Promise((resolve) => {
    const check = () => letters() && letters() !== old && resolve(Date.now());
    new MutationObserver(check).observe(document.body, { subtree: true, childList: true });
  });
}"""


def pictures() -> list[Path]:
    return [*sorted(SCREENSHOTS.glob("classic/*")), *sorted(SCREENSHOTS.glob("puzzmo/*"))]


def spread(times: Sequence[float]) -> str:
    return f"median {median(times):.0f} ms, worst {max(times):.0f} ms, of {len(times)}"


def open_page(server: Served, browser: Browser) -> Page:
    page = browser.new_context(**DESKTOP).new_page()
    page.goto(server.url)
    return page


def upload(server: Served, browser: Browser) -> None:
    """From choosing a real screenshot until its best word is drawn."""
    page = open_page(server, browser)
    page.evaluate(NOTE_EVENTS)
    ours, processes = [], []
    for picture in pictures():
        started = time.perf_counter()
        solve = [sys.executable, "-m", "spellhelper", "solve", str(picture)]
        subprocess.run(solve, capture_output=True, check=True)
        processes.append(1000 * (time.perf_counter() - started))
        server.do("sample")
        tab(page, "Words")
        page.get_by_text("CRISPNESS").first.wait_for()
        page.evaluate(NOTE_NEXT_PATH)
        # A doubtful board opens at its doubts. The player's tap on Words is made at once.
        page.evaluate("() => { onhashchange = () => (location.hash = 'words') }")
        page.set_input_files("#pick-picture", picture)
        ours.append(page.evaluate("nextPath.then((time) => time - lastEvent)"))
    limit = median(processes) / 2
    verdict(
        "Upload to words", spread(ours), f"{limit:.0f} ms, half of solve", median(ours) <= limit
    )
    page.context.close()


def step(server: Served, _: Browser) -> None:
    """Each step is taken while a new search has every core."""
    server.do("sample")
    times = []
    for _step in server.plan(1)["steps"][:-1]:
        server.do("plan", goal="score", seconds=60)
        time.sleep(0.4)
        if server.state()["game"]["planning"]:
            started = time.perf_counter()
            server.do("step")
            times.append(1000 * (time.perf_counter() - started))
        else:  # Near the end, a search is over at once.
            break
    met = median(times) <= STEP_MILLISECONDS
    verdict("A step while planning", spread(times), f"{STEP_MILLISECONDS} ms", met)


def share(server: Served, browser: Browser) -> None:
    """From the last tile's landing in the shared tab until the next path is drawn."""
    page = open_page(server, browser)
    game = page.context.new_page()
    open_game(game, Board.from_text((ROOT / "samples/puzzmo.txt").read_text()))
    game.evaluate(NOTE_EVENTS)
    page.bring_to_front()
    tab(page, "Live")
    press(page, "Watch my game")
    page.locator(".bead").first.wait_for()
    times = []
    for _step in server.plan(1)["steps"][:-1]:
        time.sleep(0.5)
        page.evaluate(NOTE_NEXT_PATH)
        play_in_game(game, server.state()["game"]["hint"]["path"])
        shown = page.evaluate("nextPath")
        time.sleep(0.3)
        times.append(shown - game.evaluate("lastEvent"))
    met = median(times) <= HINT_MILLISECONDS
    verdict("A shared tab's hint", spread(times), f"{HINT_MILLISECONDS} ms", met)
    press(page, "Stop")
    page.context.close()


def load(server: Served, browser: Browser) -> None:
    """Everything that an empty cache fetches to show a tower and its words."""
    server.do("sample")
    page = open_page(server, browser)
    page.locator(".meaning:not(:empty)").wait_for()
    page.evaluate("document.fonts.ready")
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    kilobytes, limit = sum(sizes) / 1000, FIRST_LOAD_KILOBYTES
    verdict("First load", f"{kilobytes:.0f} KB", f"{limit} KB", kilobytes < limit)
    page.context.close()


def memory(server: Served, _: Browser) -> None:
    """The second hundred uploads against the last: the first hundred fill the caches."""
    files = [path.read_bytes() for path in sorted(SCREENSHOTS.glob("classic/*"))]
    process, megabytes = server.process.pid, []
    for number in range(UPLOADS):
        server.request("POST", "/api/solve", files[number % len(files)])
        megabytes.append(psutil.Process(process).memory_info().rss / 1e6)
    early, late = median(megabytes[100:200]), median(megabytes[-100:])
    figure = f"{early:.0f} MB, then {late:.0f} MB"
    verdict(
        f"Memory over {UPLOADS} uploads", figure, f"within {FLAT:.0%}", late <= early * (1 + FLAT)
    )


def main() -> None:
    parts = {part.__name__: part for part in (upload, step, share, load, memory)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
            os.environ[HOME_VARIABLE] = home
            server, browser = Served(Path(home)), chromium(playwright)
            try:
                server.do("sample")
                server.plan(1)  # So that no part is timed while the planner loads.
                server.do("drop-plan")
                parts[name](server, browser)
            finally:
                browser.close()
                server.stop()


if __name__ == "__main__":
    main()
