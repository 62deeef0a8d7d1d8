"""The page under double taps, quick typing, a bad connection and a small screen."""

import time

import pytest
from playwright.sync_api import expect

from benchmarks.common import ROOT
from benchmarks.page_rig import DESKTOP, PHONE, press
from tests.web.scenes import SCENES, opened, risen, settle

OUTSIDE = "Get Wordnik's list|Watch my game|Draw over the game|Grab screen"
"""Buttons that reach the network or the desktop."""
BUTTONS = """(outside) => {
    const all = (document.querySelector("dialog") ?? document).querySelectorAll("button:enabled");
    const lists = new Set();
    return [...all].filter((button) => {
        const list = button.closest(".words, .keys, .chips, .strip, .games, .ticks");
        const isAnother = list && lists.has(list);
        lists.add(list);
        return button.checkVisibility() && !isAnother && !button.textContent.match(outside);
    });
}"""
SHOWN = "[location.hash, document.querySelector('dialog')?.ariaLabel]"
CUT_OFF = """() => [...document.querySelectorAll("main .board, .actions > *, .rail > *, .status *")]
    .filter((part) => part.checkVisibility())
    .filter((part) => {
        const box = part.getBoundingClientRect();
        return box.left < 0 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
    })
    .map((part) => part.outerHTML.slice(0, 80))"""


def tap(screen, box, at):
    """A click that the page takes to have come at a given second, whatever the clock says."""
    where = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for kind in "mousePressed", "mouseReleased":
        event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at, **where}
        screen.send("Input.dispatchMouseEvent", event)


def test_no_button_acts_twice_on_a_double_tap(server, visit):
    """The first tap is answered and drawn before the second, so another button may be there."""
    page, sent, tried, now = visit(server.url), [], set(), time.time()
    screen = page.context.new_cdp_session(page)
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    page.on("filechooser", sent.append)
    page.evaluate("window.clicks = 0; document.body.addEventListener('click', () => clicks++)")
    names = f"(outside) => ({BUTTONS})(outside).map((b) => b.ariaLabel ?? b.textContent)"
    for scene in SCENES.values():
        scene.show(server.session, page)
        for name in set(page.evaluate(names, OUTSIDE)) - tried:
            scene.show(server.session, page)
            if name not in (shown := page.evaluate(names, OUTSIDE)):
                continue  # It names a score or a game that an earlier tap has changed.
            button = page.evaluate_handle(f"(o) => ({BUTTONS})(o)[{shown.index(name)}]", OUTSIDE)
            button.evaluate("button => { button.scrollIntoView({ block: 'center' }); clicks = 0 }")
            box, now = button.as_element().bounding_box(), now + 1
            tap(screen, box, now)
            settle(page)
            once = page.evaluate(SHOWN)
            for gap in 0.08, 0.35:
                tap(screen, box, now + gap)
            settle(page)
            assert (page.evaluate(SHOWN), page.evaluate("clicks")) == (once, 1), name
            tried.add(name)
    assert {"Play", "Start", "Next", "Back", "Not this word", "Add Row", "A"} <= tried
    assert any(str(url).endswith("/play-hint") for url in sent)


def slow_down(page, milliseconds):
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    screen = page.context.new_cdp_session(page)
    screen.send("Network.enable")
    screen.send("Network.emulateNetworkConditions", conditions | {"latency": milliseconds})


def test_keys_and_taps_during_a_slow_save_are_neither_lost_nor_doubled(server, visit):
    risen(server.session)
    page = visit(f"{server.url}&screen=board", DESKTOP)
    press(page, "Covered row 9, column 1")
    slow_down(page, 250)
    for letter in "SED":
        page.get_by_role("button", name=letter, exact=True).click()
    page.keyboard.type("geinguu", delay=100)  # The last two find no tile, and must not undo.
    expect(page.get_by_role("dialog")).to_be_hidden()
    settle(page)
    assert str(server.session.position.board).splitlines()[-1] == "SEDGEING"

    page.goto(f"{server.url}&screen=words")
    expect(page.get_by_role("list", name="Words").locator(".word").first).to_be_visible()
    page.get_by_role("button", name="Play").evaluate("play => (play.click(), play.click())")
    settle(page)
    assert len(server.session.game.line.played) == 1


def test_a_lost_connection_mends_itself_and_a_lost_answer_is_not_redone(server, visit):
    opened(server.session)
    page, game = visit(server.url, expected=["net::ERR"]), server.session
    press(page, "Play")
    expect(page.locator(".score")).to_have_text("Score 1,323")

    page.context.set_offline(True)
    press(page, "Play")
    press(page, "Play")
    expect(page.get_by_role("banner")).to_contain_text("Reconnecting")
    assert page.get_by_role("banner").bounding_box()["height"] < 40
    page.context.set_offline(False)
    settle(page)
    assert len(game.game.line.played) == 2

    page.route("**/do/back", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Back")
    expect(page.locator(".score")).to_have_text("Score 1,323")
    settle(page)
    assert len(game.game.line.played) == 1
    expect(page.get_by_role("banner").get_by_role("status")).to_have_text("")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_every_screen_fits_and_is_accessible(server, visit):
    axe = ROOT / "node_modules/axe-core/axe.min.js"
    if not axe.exists():
        pytest.fail("axe is not installed: run `npm ci`.")
    page = visit(server.url, PHONE | {"reduced_motion": "reduce"})
    page.evaluate(axe.read_text(encoding="utf-8"))
    serious = """() => axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .map(({ id, nodes }) => [id, nodes[0].html]))"""
    for number, (name, scene) in enumerate(SCENES.items()):
        scene.show(server.session, page)
        page.emulate_media(color_scheme="dark" if number % 2 else "light")
        for width, height in (740, 320), (320, 460):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(CUT_OFF) == [], (name, width)
        if name in ("words", "nudge", "overview", "step"):
            assert page.locator("main .board").evaluate("b => b.getScreenCTM().a * 40") >= 20, name
        assert page.evaluate(serious) == [], name
