"""The page under double taps, quick typing, a bad connection and a small screen."""

import time

import pytest
from playwright.sync_api import expect

from benchmarks.common import ROOT
from benchmarks.page_rig import DESKTOP, PHONE, press
from tests.web.scenes import SCENES, opened, risen, settle

UNGUARDED = """() => {
    const within = document.querySelector("dialog") ?? document;
    let heard = 0;
    const hear = (event) => (heard++, event.stopPropagation(), event.preventDefault());
    document.body.addEventListener("click", hear, true);
    const unguarded = [...within.querySelectorAll("button:enabled")].filter((button) => {
        [heard, window.at] = [0, (window.at ?? -1e9) + 1000];
        for (const gap of [0, 80, 200, 350]) {
            const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
            button.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: at + gap }));
        }
        return heard !== 1;
    });
    document.body.removeEventListener("click", hear, true);
    return unguarded.map((button) => button.outerHTML);
}"""
"""The buttons that more than one of four quick taps would reach. None is let act."""
CUT_OFF = """() => [...document.querySelectorAll("main .board, .actions > *, .rail > *, .status *")]
    .filter((part) => part.checkVisibility())
    .filter((part) => {
        const box = part.getBoundingClientRect();
        return box.left < 0 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
    })
    .map((part) => part.outerHTML.slice(0, 80))"""
CONTROLS = """() => {
    const within = document.querySelector("dialog") ?? document;
    const kinds = "a[href], button, input, select, textarea, summary, [tabindex]";
    window.unreached = new Set([...within.querySelectorAll(kinds)].filter(
        (one) => one.checkVisibility() && !one.disabled && one.getAttribute("tabindex") !== "-1"
    ));
    unreached.delete(document.activeElement);
    addEventListener("focusin", (window.reach ??= (event) => unreached.delete(event.target)));
    return unreached.size;
}"""
"""Counts the controls, and from then on strikes each off `unreached` as it gets the focus."""


def tap(screen, box, at):
    """A click that the page takes to have come at a given second, whatever the clock says."""
    where = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for kind in "mousePressed", "mouseReleased":
        event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at, **where}
        screen.send("Input.dispatchMouseEvent", event)


def test_a_double_tap_acts_once(server, visit):
    """The first tap is answered and drawn before the second, so another button may be there."""
    page, session, now = visit(server.url), server.session, time.time()
    screen = page.context.new_cdp_session(page)
    SCENES["overview"].show(session, page)
    taps = [("Start", 0.35, 0), ("Next", 0.08, 1), ("Next", 0.35, 2), ("Back", 0.2, 1)]
    for second, (name, gap, words) in enumerate([*taps, ("Words", 0.2, 1), ("Play", 0.35, 2)]):
        control = page.locator(".actions, .rail").get_by_role(
            "link" if name == "Words" else "button", name=name
        )
        control.click(trial=True)
        box = control.bounding_box()
        for at in now + second, now + second + gap:
            tap(screen, box, at)
            settle(page)
        assert len(session.game.line.played) == words, name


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


def test_every_screen_fits_is_accessible_and_ignores_a_second_tap(server, visit):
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
        assert page.evaluate(UNGUARDED) == [], name
        assert page.evaluate(serious) == [], name
        for _ in range(page.evaluate(CONTROLS) + 3):
            page.keyboard.press("Tab")
        assert page.evaluate("[...unreached].map((one) => one.outerHTML)") == [], name
