"""The page's delays in Chromium, on loopback, taking turns with another checkout's.

python -m benchmarks.page [--beside CHECKOUT] [load] [step] [share]
"""

import argparse
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.common import ROOT
from benchmarks.page_rig import (
    DESKTOP,
    PATIENCE_SECONDS,
    Served,
    chromium,
    open_game,
    play_in_game,
    press,
    tab,
)
from spellhelper import Board

ROUNDS = 12
TOWER = (ROOT / "samples/puzzmo.txt").read_text()
NOTE_PATHS = """
  for (const kind of ["click", "pointerup", "transitionend"]) {
    addEventListener(kind, () => (window.lastEvent = Date.now()), true);
  }
  const letters = () => [...document.querySelectorAll(".bead")].map((b) => b.textContent).join("");
  window.awaitPath = () => {
    const old = letters();
    window.nextPath = new Promise((resolve) => {
      const check = () => letters() && letters() !== old && resolve(Date.now());
      const changes = { subtree: true, childList: true, characterData: true };
      new MutationObserver(check).observe(document, changes);
    });
  };
  awaitPath();
"""
Measure = Callable[[Served, Browser], Iterator[float]]


def open_page(server: Served, browser: Browser) -> Page:
    context = browser.new_context(**DESKTOP)
    context.set_default_timeout(1000 * PATIENCE_SECONDS)
    context.add_init_script(f"{{{NOTE_PATHS}}}")
    page = context.new_page()
    page.goto(server.url)
    return page


def load(server: Served, browser: Browser) -> Iterator[float]:
    """From opening the link with an empty cache until the best word's path is drawn."""
    for _ in range(ROUNDS):
        with closing((page := open_page(server, browser)).context):
            delay = page.evaluate("nextPath.then((time) => time - performance.timeOrigin)")
        yield delay


def step(server: Served, browser: Browser) -> Iterator[float]:
    """From pressing a plan's Next until the next path is drawn."""
    with closing((page := open_page(server, browser)).context):
        tab(page, "Plan")
        page.get_by_role("button", name=re.compile("^Plan( my game)?$")).click()
        press(page, "Start")
        for _ in range(ROUNDS):
            page.wait_for_timeout(200)
            page.evaluate("awaitPath()")
            press(page, "Next")
            yield page.evaluate("nextPath.then((time) => time - lastEvent)")


def share(server: Served, browser: Browser) -> Iterator[float]:
    """From the last tile's landing in a shared tab until the next path is drawn."""
    with closing((page := open_page(server, browser)).context):
        game = page.context.new_page()
        open_game(game, Board.from_text(TOWER))
        page.bring_to_front()
        tab(page, "Live")
        press(page, "Watch my game")
        page.locator(".bead").first.wait_for()
        delays = []
        for _ in range(ROUNDS // 2):
            page.wait_for_timeout(500)
            page.evaluate("awaitPath()")
            play_in_game(game, server.state()["game"]["hint"]["path"])
            shown = page.evaluate("nextPath")
            page.wait_for_timeout(300)
            delays.append(shown - game.evaluate("lastEvent"))
        press(page, "Stop")
    yield from delays  # The browser finds the tab by its title, so only one may be open.


def main() -> None:
    measures: dict[str, Measure] = {measure.__name__: measure for measure in (load, share, step)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(measures))
    parser.add_argument("--beside", type=Path, help="another checkout")
    options = parser.parse_args()
    with ExitStack() as stack:
        browser = stack.enter_context(closing(chromium(stack.enter_context(sync_playwright()))))
        servers = {}
        for checkout in filter(None, [ROOT, options.beside]):
            home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            servers[checkout] = server = Served(home, "--rules=puzzmo", checkout=checkout)
            stack.callback(server.stop)
        for name in options.names:
            for server in servers.values():
                server.request("POST", "/api/solve", TOWER)
            runs = [measures[name](server, browser) for server in servers.values()]
            rounds = list(zip(*runs, strict=True))
            for checkout, times in zip(servers, zip(*rounds, strict=True), strict=True):
                spread = f"median {median(times):.0f} ms, worst {max(times):.0f}, of {len(times)}"
                print(f"{name:6}{checkout.name:12}{spread}", flush=True)


if __name__ == "__main__":
    main()
