"""Draw docs/images/page.png: the page on a phone, playing the sample tower.

python -m scripts.draw_page
"""

import io
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw
from playwright.sync_api import Page, sync_playwright

from benchmarks.common import IMAGES, ROOT
from benchmarks.page_rig import PHONE, Served, chromium, press, tab

SCREEN: dict[str, Any] = {"viewport": {"width": 360, "height": 660}, "device_scale_factor": 1.5}
BEZEL, GAP, CORNER = 10, 36, 44
BEZEL_COLOUR = 60, 56, 84
PLAN_SECONDS = 15


def photograph(page: Page) -> Image.Image:
    page.wait_for_timeout(1000)
    return Image.open(io.BytesIO(page.screenshot()))


def screens(server: Served, page: Page) -> list[Image.Image]:
    page.goto(server.url)
    server.request("POST", "/api/solve", (ROOT / "samples/puzzmo.png").read_bytes())
    tab(page, "Words")
    page.locator(".meaning:not(:empty)").wait_for()
    words = photograph(page)
    plan = server.plan(PLAN_SECONDS)
    tab(page, "Plan")
    overview = photograph(page)
    press(page, "Start")
    for _ in range([step["word"] for step in plan["steps"]].index(plan["best_word"].upper())):
        server.do("play-hint")
    page.emulate_media(color_scheme="dark")
    return [words, overview, photograph(page)]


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
        server, browser = Served(Path(home)), chromium(playwright)
        try:
            page = browser.new_context(**PHONE | SCREEN, reduced_motion="reduce").new_page()
            side_by_side(screens(server, page)).save(IMAGES / "page.png", optimize=True)
        finally:
            browser.close()
            server.stop()


if __name__ == "__main__":
    main()
