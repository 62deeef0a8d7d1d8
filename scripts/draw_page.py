"""Draw docs/images/page.png: the page on a phone, playing the sample tower.

python -m scripts.draw_page
"""

import io
import os
import tempfile
from contextlib import closing
from typing import Any

from PIL import Image, ImageDraw
from playwright.sync_api import Page, sync_playwright

from benchmarks.common import IMAGES, ROOT
from benchmarks.page_rig import PATIENCE_SECONDS, PHONE, chromium, press, tab
from spellhelper.play.planning import PlanRequest
from spellhelper.play.session import Session
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.sources import load_content, read_source
from spellhelper.storage import HOME_VARIABLE
from spellhelper.web.server import PageServer

SCREEN: dict[str, Any] = {"viewport": {"width": 375, "height": 660}, "device_scale_factor": 1.5}
BEZEL, GAP, CORNER = 10, 36, 44
BEZEL_COLOUR = 60, 56, 84
PLAN = PlanRequest(work=400, threads=1)


def photograph(page: Page) -> Image.Image:
    page.wait_for_timeout(1000)
    return Image.open(io.BytesIO(page.screenshot()))


def screens(session: Session, page: Page) -> list[Image.Image]:
    page.locator(".words .word").first.wait_for()
    words = photograph(page)
    session.start_plan(PLAN)
    if search := session.search:
        search.wait()
    tab(page, "Plan")
    press(page, "Start")
    page.get_by_role("heading", name="Step 1 of").wait_for()
    first_step = photograph(page)
    done = 0
    while (step := session.step) and step[0].saved(done):
        session.play_hint()
        done += 1
    page.emulate_media(color_scheme="dark")
    page.get_by_role("heading", name=f"Step {done + 1} of").wait_for()
    return [words, first_step, photograph(page)]


def side_by_side(pictures: list[Image.Image]) -> Image.Image:
    width, height = pictures[0].size
    pitch = width + 2 * BEZEL + GAP
    sheet = Image.new("RGBA", (pitch * len(pictures) - GAP, height + 2 * BEZEL))
    glass = Image.new("L", (width, height))
    ImageDraw.Draw(glass).rounded_rectangle((0, 0, width, height), CORNER - BEZEL, 255)
    for index, picture in enumerate(pictures):
        body = index * pitch, 0, index * pitch + width + 2 * BEZEL - 1, sheet.height - 1
        ImageDraw.Draw(sheet).rounded_rectangle(body, CORNER, BEZEL_COLOUR)
        sheet.paste(picture, (index * pitch + BEZEL, BEZEL), glass)
    return sheet


def main() -> None:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ[HOME_VARIABLE] = home
        session = Session(WordChoice(), store=GameStore())
        session.open(read_source(*load_content(ROOT / "samples/puzzmo.png")))
        with closing(PageServer(session, 0)) as server, closing(chromium(playwright)) as browser:
            page = browser.new_context(**PHONE | SCREEN).new_page()
            page.set_default_timeout(1000 * PATIENCE_SECONDS)
            page.goto(server.link())
            side_by_side(screens(session, page)).save(IMAGES / "page.png", optimize=True)


if __name__ == "__main__":
    main()
