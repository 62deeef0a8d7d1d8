"""The main way through the page, in the system's Firefox."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.page_rig import DESKTOP, drag_word, press, tab


@pytest.fixture(scope="module")
def browser(need):
    need("firefox-esr")
    with sync_playwright() as playwright:
        program = shutil.which("firefox-esr")
        browser = playwright.firefox.launch(channel="moz-firefox", executable_path=program)
        yield browser
        browser.close()


def test_a_screenshot_a_dragged_word_and_a_plan(server, visit, samples):
    page = visit(server.url, DESKTOP)
    page.set_input_files("#pick-picture", samples / "puzzmo.png")
    expect(page.locator(".bead").first).to_be_visible()
    best = server.state()["game"]["hint"]
    drag_word(page, best["path"])
    expect(page.locator(".top .score")).to_contain_text(f"{best['score']:,}")
    steps = server.plan(1)["steps"]
    tab(page, "Plan")
    press(page, "Start")
    press(page, "Next")
    page.screenshot(path="/tmp/web-shots/ff.png")
    expect(page.locator(".bead")).to_have_text(list(steps[1]["word"].upper()))
    press(page, "Settings")
    expect(page.get_by_role("dialog")).to_contain_text("Word list")
