"""The page in Chromium, as a player uses it."""

import io
import os
import shlex
import socket
import subprocess
import sys
from threading import Event
from types import SimpleNamespace

from PIL import Image
from playwright.sync_api import expect

from benchmarks.page_rig import DESKTOP, drag_word, press, tab
from spellhelper.live import location
from spellhelper.vision.corrections import stored_corrections
from spellhelper.web import network
from tests.web.scenes import corrected, in_danger, opened, planned, sample, settle


def word(page):
    return page.locator(".word-card .spelling")


def expect_score(page, score):
    expect(page.locator(".score")).to_have_text(f"Score {score:,}")


def type_board(page, text):
    page.get_by_role("textbox").fill(text)
    press(page, "Tower")


def saved(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path()


def test_boards_arrive_and_none_costs_the_game(server, visit, samples):
    page = visit(server.url, expected=["400"])
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a screenshot")
    chooser.value.set_files(samples / "puzzmo.png")
    expect(word(page)).to_have_text("CRISPNESS")
    press(page, "Play")
    expect_score(page, 1323)

    page.evaluate("""() => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "thanks");
        document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }""")
    error = page.get_by_role("alert")
    expect(error).to_contain_text("not a board")
    box = error.bounding_box()
    assert box["y"] + box["height"] <= page.locator("main").bounding_box()["y"]

    tab(page, "New")
    press(page, "Type")
    type_board(page, "CAT\nDOG")
    expect_score(page, 0)
    press(page, "Back to your game")
    expect_score(page, 1323)


def test_a_chosen_game_is_resumed(server, visit):
    opened(server.session)
    server.session.play_hint()
    first = server.session.game.id
    for board in "CAT/DOG", "PIG/HEN":
        server.request("POST", "/api/solve", board)
        server.session.play_hint()
    page = visit(f"{server.url}&screen=review")
    expect(page.locator(".games li")).to_have_count(3)
    press(page, f"Resume game {first}")
    expect_score(page, 1323)
    press(page, "Play")
    settle(page)
    assert (server.session.game.id, len(server.session.game.line.played)) == (first, 2)


def test_a_typed_board_is_edited_and_played_by_finger_and_keyboard(server, visit):
    server.request("POST", "/api/solve", b"CXTS\nOAGE\nVRXZ")
    page = visit(f"{server.url}&screen=board")
    press(page, "Edit as text")
    type_board(page, page.get_by_role("textbox").input_value().replace("Z", "N"))
    expect(word(page)).to_be_visible()
    expect(page.locator("#tile-2-3")).to_have_text("N")
    x, y, pitch = page.locator("#tile-0-0").evaluate(
        "tile => { const { e, f, a } = tile.getScreenCTM(); return [e, f, 40 * a] }"
    )
    screen = page.context.new_cdp_session(page)
    for index, (row, column) in enumerate([(0, 0), (0.4, 0.55), (1, 1), (0.6, 1.6), (0, 2)]):
        touch = [{"x": x + column * pitch, "y": y + row * pitch}]
        kind = "touchMove" if index else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touch})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect_score(page, 21)

    page.keyboard.press("u")
    expect_score(page, 0)
    for key in "Space", "ArrowDown", "ArrowRight", "Space", "ArrowDown", "Space", "Enter":
        page.get_by_role("grid").press(key)
    expect(page.locator(".score")).not_to_have_text("Score 0")
    assert server.session.game.line.played == ("car",)


def test_words_are_filtered_sorted_traced_banned_and_saved(server, visit):
    opened(server.session)
    page = visit(server.url, DESKTOP)
    words = page.get_by_role("list", name="Words").locator(".word")
    page.get_by_label("Filter").fill("^crisp(s|ness)$")
    expect(words).to_have_text(["CRISPNESS", "CRISPS"])
    page.get_by_label("Filter").fill("^crisp(s|ness)?$")
    page.get_by_label("Order").select_option("A to Z")
    expect(words).to_have_text(["CRISP", "CRISPNESS", "CRISPS"])
    words.nth(1).click()

    paths = server.session.paths_of("crispness")
    press(page, f"Path 1/{len(paths)}: show the next")
    press(page, "Play")
    settle(page)
    assert server.session.game.line.last.move.path == paths[1].path

    press(page, "Back")
    expect(words).to_have_count(3)
    press(page, "This game")
    assert saved(page, "Board as text").read_text() == f"{sample('puzzmo.png').reading.board}\n"
    assert saved(page, "Picture of the words").read_bytes().startswith(b"\x89PNG")
    press(page, "The game refused CRISP")
    expect(words).to_have_count(2)
    press(page, "Undo")
    expect(words).to_have_count(3)

    drag_word(page, server.session.paths_of("crisp")[0].path)
    settle(page)
    press(page, "This game")
    page.get_by_role("button", name="Main line: 1 word").press("Enter")
    expect_score(page, server.session.game.main.score)
    assert [line.played for line in server.session.game.lines] == [("crispness",), ("crisp",)]


def test_a_plan_keeps_the_players_choices_through_a_reload_and_a_restart(start, visit):
    server = start()
    planned(server.session)
    page = visit(server.url, expected=["net::ERR"])
    expect(word(page)).not_to_be_empty()
    best = word(page).text_content()
    press(page, "Not this word")
    press(page, "Undo")
    expect(word(page)).to_have_text(best)
    press(page, "Start")
    press(page, "Next")
    press(page, "This game")
    assert saved(page, "Picture of the plan").read_bytes().startswith(b"\x89PNG")
    press(page, "Close")

    press(page, "Steps")
    page.get_by_role("dialog").get_by_label("Aim for").select_option("The longest word")
    page.get_by_role("dialog").get_by_label("Time").select_option("1 min")
    press(page, "Plan again")
    expect(word(page)).to_be_visible()
    press(page, "Cancel")
    step = page.get_by_role("heading", name="Step 2 of")
    expect(step).to_be_visible()

    server.stop()
    expect(page.get_by_role("banner")).to_contain_text("Reconnecting")
    start(port=server.port)
    expect(page.get_by_role("banner")).not_to_contain_text("Reconnecting")
    page.reload()
    expect(step).to_be_visible()
    press(page, "Steps")
    page.get_by_role("dialog").get_by_label("Aim for").select_option("Survival")
    press(page, "Plan again")
    expect(page.get_by_role("heading", name="This turn")).to_be_visible()
    page.reload()
    press(page, "Steps")
    expect(page.get_by_role("dialog").get_by_label("Aim for")).to_have_value("survive")


def test_a_nudge_never_reaches_the_browser_whole(server, visit):
    opened(server.session)
    server.do("set-help", level="hint")
    page = visit(server.url)
    press(page, "A letter")
    expect(word(page)).to_have_text("CR")
    assert b"cri" not in server.request("GET", "/api/state").body.lower()


def test_defaults_wait_for_the_next_game_and_this_one_can_be_corrected(server, visit):
    in_danger(server.session)
    page = visit(server.url, DESKTOP)
    expect(page.get_by_role("alert")).to_contain_text("One move from losing")
    page.get_by_label("Filter").fill("^sneering$")
    expect(page.locator(".word-card")).to_contain_text("loses the game")
    page.get_by_label("Filter").fill("")
    expect(page.locator(".word-card")).not_to_contain_text("loses the game")
    press(page, "Play")
    expect(page.get_by_role("gridcell", name="covered")).to_have_count(8)
    score = server.session.game.line.score
    press(page, "Settings")
    page.get_by_label("Rules").select_option("classic")
    press(page, "Close")
    settle(page)
    expect_score(page, score)
    press(page, "This game")
    page.get_by_label("Played in").select_option("classic")
    expect(page.locator(".score")).to_contain_text("~")


def test_a_shape_is_taught_only_on_request_and_can_be_forgotten(server, visit):
    corrected(server.session)
    page = visit(f"{server.url}&screen=board")
    assert stored_corrections() == []
    for undo in ["Forget that shape again"], ["Settings", "Taught shapes", "Forget"]:
        press(page, "Always read that shape as Q")
        settle(page)
        assert len(stored_corrections()) == 1
        for name in undo:
            press(page, name)
        settle(page)
        assert stored_corrections() == []


def test_an_unsure_word_is_chosen(server, visit, shared):
    server.request("POST", "/api/solve", (shared / "boards/puzzmo-20250309.txt").read_bytes())
    at = server.session.position
    eaten = at.rules.move(at.board, [(12, 7), (11, 6), (10, 7), (10, 8), (11, 7)])
    server.request("POST", "/api/solve", str(at.rules.play(at.board, eaten)))
    page = visit(server.url)
    press(page, "Choose")
    press(page, f"EATEN {eaten.score}")
    expect_score(page, eaten.score)


def test_the_screen_is_grabbed_and_the_overlay_started(server, visit, monkeypatch):
    flags, has_quit = [], Event()
    overlay = SimpleNamespace(wait=lambda: has_quit.wait() and 0)
    monkeypatch.setattr(location, "start_overlay", lambda *given: flags.extend(given) or overlay)
    monkeypatch.setattr(location.GameLocation, "read_once", lambda _: sample("puzzmo.png"))
    page = visit(server.url, DESKTOP)
    page.clock.install()
    press(page, "Grab screen")
    expect(page.locator(".board")).to_have_count(0)
    page.clock.fast_forward(3000)
    expect(word(page)).to_have_text("CRISPNESS")
    tab(page, "Live")
    press(page, "Draw over the game instead")
    expect(page.get_by_role("heading", name="The overlay is running")).to_be_visible()
    has_quit.set()
    expect(page.get_by_role("heading", name="Hints as you play")).to_be_visible()
    assert flags == ["--rules=auto", "--mode=auto", "--vocabulary=standard"]


def test_a_good_key_outlasts_a_wrong_one_and_its_renewal(server, visit):
    opened(server.session)
    page, other = visit(server.url, expected=["401"]), visit(server.url, expected=["401"])
    expect(word(other)).to_be_visible()
    second_tab = page.context.new_page()
    second_tab.goto(f"http://127.0.0.1:{server.port}/#key=stale")
    expect(second_tab.get_by_role("alert")).to_contain_text("wrong or out of date")
    expect(word(second_tab)).to_be_visible()

    for name in "Settings", "Renew the key", "Renew it", "Taught shapes", "Close":
        press(page, name)
    expect(other.get_by_role("heading", name="This page needs its key")).to_be_visible()
    press(second_tab, "Play")
    expect_score(page, 1323)


def test_the_page_works_without_storage(server, visit):
    opened(server.session)
    page = visit(f"http://127.0.0.1:{server.port}/")
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw 1 } })")
    page.reload()
    page.get_by_role("textbox").fill(server.url)
    press(page, "Unlock")
    tab(page, "Plan")
    page.reload()
    expect(page.get_by_label("Aim for")).to_be_visible()


def test_gui_opens_its_board_in_the_browser_by_a_ticket_that_works_once(warm_home, visit, samples):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        program = (
            "import sys; from spellhelper.web import server; from spellhelper.cli import main; "
            f"server.PORT = {taken.getsockname()[1]}; main(sys.argv[1:])"
        )
        browser = shlex.join([sys.executable, "-c", "import sys; print(sys.argv[1])", "%s"])
        with subprocess.Popen(
            [sys.executable, "-c", program, "gui", samples / "classic.txt", "--rules=classic"],
            env=os.environ | {"BROWSER": browser},
            stdout=subprocess.PIPE,
            text=True,
        ) as gui:
            try:
                link = next(line.strip() for line in gui.stdout if "ticket=" in line)
                page = visit(link, expected=["net::ERR"])
                expect(page.get_by_role("banner")).to_contain_text("Classic")
                second = visit(link, expected=["401"])
                expect(second.get_by_role("heading", name="needs its key")).to_be_visible()
                for name in "Settings", "Quit spellhelper", "Quit":
                    press(page, name)
                assert gui.wait(60) == 0
            finally:
                gui.terminate()


def test_the_qr_code_holds_the_phones_link(start, visit):
    import cv2
    import numpy as np

    server = start(address="127.0.0.1")
    page = visit(server.url, DESKTOP)
    press(page, "Use a phone")
    expect(page.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)
    expect(page.get_by_role("dialog")).to_contain_text("not encrypted")
    origin = server.state()["phone"]
    assert network.link(origin, server.key) == server.url
    assert server.request("GET", "/api/qr-code").body == network.qr_picture(origin, server.key)

    # OpenCV misses some codes, so it gets one that is the same in every run.
    origin, key = "http://192.168.1.20:7355", "abcdefghijklmnopqrstuvwx"
    code = Image.open(io.BytesIO(network.qr_picture(origin, key))).convert("L")
    large = np.asarray(code).repeat(8, axis=0).repeat(8, axis=1)
    assert cv2.QRCodeDetector().detectAndDecode(large)[0] == f"{origin}/#key={key}"
