"""The page in Chromium, as a player uses it."""

import base64
import io
import re
import shlex
import sys

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from benchmarks.page_rig import DESKTOP, drag_word, press, tab, wait_for
from spellhelper import Board
from spellhelper.render.looks import LOOKS
from spellhelper.render.tiles import draw_board


def choose(page, image, name="Choose a screenshot", kind="PNG"):
    file = io.BytesIO()
    image.save(file, kind)
    with page.expect_file_chooser() as chooser:
        press(page, name)
    chooser.value.set_files({"name": "board", "mimeType": "", "buffer": file.getvalue()})


def type_board(page, text, button="Find words"):
    press(page, "Type or paste")
    page.get_by_role("textbox").fill(text)
    press(page, button)


def word(page):
    return page.locator(".word-card .spelling")


def words(page):
    return page.get_by_role("list", name="Words").locator(".word")


def expect_score(page, score):
    expect(page.locator(".top .score")).to_have_text(f"Score {score:,}")


def expect_no_sideways_scroll(page):
    assert page.locator("html, main").evaluate_all(
        "all => all.every(element => element.scrollWidth <= element.clientWidth)"
    )


@pytest.fixture
def screenshot(samples):
    with Image.open(samples / "puzzmo.png") as image:
        return image.convert("RGB")


def test_a_screenshot_gives_the_words_that_solve_does(
    server, visit, size, screenshot, samples, run
):
    best = run("solve", samples / "puzzmo.png", "--json").json["moves"]
    page = visit(server.url, size)
    choose(page, screenshot)
    expect(word(page)).to_have_text(best[0]["word"].upper())
    assert server.key not in page.url
    assert words(page).all_inner_texts()[:10] == [move["word"].upper() for move in best]
    words(page).nth(1).click()
    expect(page.locator(".bead")).to_have_text(list(best[1]["word"].upper()))
    expect(page.locator(".meaning")).not_to_be_empty()
    expect_no_sideways_scroll(page)


def test_a_heic_photograph_a_paste_a_drop_and_the_sample(server, visit, screenshot, samples):
    pytest.importorskip("pillow_heif").register_heif_opener()
    page = visit(server.url)
    choose(page, screenshot, "Photograph", "HEIF")
    expect(page.get_by_role("grid")).to_have_accessible_name("Board, 13 rows by 9 columns")
    for event, name in ("paste", "classic"), ("drop", "dark"):
        page.evaluate(
            """([kind, content]) => {
                const data = new DataTransfer();
                const bytes = Uint8Array.from(atob(content), c => c.charCodeAt());
                data.items.add(new File([bytes], "board"));
                document.body.dispatchEvent(kind === "paste"
                    ? new ClipboardEvent(kind, {clipboardData: data, bubbles: true})
                    : new DragEvent(kind, {dataTransfer: data, bubbles: true}));
            }""",
            [event, base64.b64encode((samples / f"{name}.png").read_bytes()).decode()],
        )
        board = Board.from_text((samples / f"{name}.txt").read_text())
        letters = [letter.strip(".#") for row in board.rows for letter in row]
        expect(page.locator(".tile > text:not(.minimum)")).to_have_text(letters)
    press(page, "New board")
    press(page, "Try a sample")
    expect(page.get_by_role("grid")).to_have_accessible_name("Board, 13 rows by 9 columns")


def test_a_covered_tile_is_shown_beside_its_crop_and_corrected(server, visit, size, screenshot):
    ImageDraw.Draw(screenshot).ellipse((210, 424, 286, 496), fill=(200, 60, 160))
    page = visit(server.url, size)
    choose(page, screenshot)
    expect(page.get_by_role("heading", name=re.compile(r"Check \d+ tile"))).to_be_visible()
    page.locator("#tile-5-3.doubtful").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("img", name="Your picture at row 6, column 4")).to_be_visible()
    press(dialog, "Star")
    press(dialog, "I")
    expect(page.locator("#tile-5-3")).to_have_attribute("aria-label", "I, star")


def test_covered_tiles_show_no_guess_and_are_filled_in_one_after_another(server, visit, screenshot):
    ImageDraw.Draw(screenshot).rounded_rectangle((215, 426, 345, 494), 20, fill=(200, 60, 160))
    page = visit(server.url)
    choose(page, screenshot)
    covered = page.locator(".tile.doubtful")
    expect(covered).to_have_text(["?", "?"])
    covered.first.click()
    for column, letter in (4, "I"), (5, "S"):
        expect(page.get_by_role("dialog")).to_contain_text(f"row 6, column {column}")
        press(page.get_by_role("dialog"), letter)
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.get_by_role("heading", name="No tile is in doubt")).to_be_visible()
    expect(page.locator(".notice")).to_have_count(0)


def test_bad_input_is_one_message_and_stays_text(server, visit):
    page = visit(server.url)
    page.expected = ["400", "422"]
    choose(page, Image.new("RGB", (300, 300), "white"))
    expect(page.get_by_role("alert")).to_have_text(re.compile("^No board found"))
    type_board(page, "<img src=x>\n<b>")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Line 2 ('<b>')")
    expect(page.get_by_role("textbox")).to_have_value("<img src=x>\n<b>")
    assert page.locator("img[src=x], b").count() == 0


def test_filter_drag_undo_ban_and_add(server, visit, size):
    page = visit(server.url, size)
    type_board(page, "CATS\nODGE\nVRXN")
    page.locator("#tile-1-0").click()
    expect(page.locator(".count")).to_contain_text("through this O")
    expect(words(page).first).to_be_visible()
    assert all("O" in text for text in words(page).all_inner_texts())
    page.locator("#tile-1-0").click()
    if size is not DESKTOP:
        press(page, "Filter")
    page.get_by_label("Contains").fill("cats")
    expect(words(page)).to_have_text(["CATS"])

    drag_word(page, [(0, 0), (0, 1), (0, 2)])
    expect_score(page, 21)
    press(page, "Undo")
    expect_score(page, 0)
    press(page, "Ban CATS")
    expect(page.get_by_text("No word fits.")).to_be_visible()
    press(page, "Settings")
    press(page, "Forget cats")
    press(page, "Close")
    expect(words(page)).to_have_text(["CATS"])

    drag_word(page, [(2, 0), (2, 1), (1, 1)])
    press(page, "Add it and play")
    expect_score(page, 30)
    assert server.request("GET", "/api/own-words").json == {"added": ["vrd"], "banned": []}


def test_a_finger_plays_a_word_and_cuts_corners(server, visit):
    page = visit(server.url)
    type_board(page, "CXTS\nOAGE\nVRXN")
    expect(word(page)).to_be_visible()
    first = page.locator("#tile-0-0").bounding_box()
    pitch = page.locator("#tile-0-1").bounding_box()["x"] - first["x"]
    x, y = first["x"] + first["width"] / 2, first["y"] + first["height"] / 2
    screen = page.context.new_cdp_session(page)
    sloppy = [(0, 0), (0.4, 0.55), (1, 1), (0.6, 1.6), (0, 2)]
    for index, (row, column) in enumerate(sloppy):
        touch = [{"x": x + column * pitch, "y": y + row * pitch}]
        kind = "touchMove" if index else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touch})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect_score(page, 21)


def test_the_browser_is_opened_with_a_ticket_that_works_once(start, visit, tmp_path, monkeypatch):
    opened = tmp_path / "opened"
    note_address = f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])"
    (tmp_path / "browser.py").write_text(note_address)
    monkeypatch.setenv("BROWSER", shlex.join([sys.executable, str(tmp_path / "browser.py"), "%s"]))
    server = start(browser=True)
    link = wait_for(lambda: opened.exists() and opened.read_text())
    assert server.key not in link
    expect(visit(link).get_by_role("button", name="Try a sample")).to_be_visible()
    second = visit(link, expected=["401"])
    expect(second.get_by_role("heading", name="This page needs its key")).to_be_visible()


def test_a_word_is_played_from_the_keyboard(server, visit):
    page = visit(server.url, DESKTOP)
    type_board(page, "CATS\nODGE\nVRXN")
    expect(word(page)).to_be_visible()
    page.get_by_role("grid").focus()
    for key in "Space", "ArrowRight", "Space", "ArrowRight", "Space", "Enter":
        page.keyboard.press(key)
    expect_score(page, 21)
    page.keyboard.press("u")
    expect_score(page, 0)


def test_a_nudge_gives_one_letter_at_a_time(with_tower, visit):
    best = with_tower.state()["game"]["hint"]["word"].upper()
    page = visit(with_tower.url)
    press(page, "Nudges, not answers")
    expect(word(page)).to_have_text(best[0])
    press(page, "One more letter")
    expect(page.locator(".bead")).to_have_text(list(best[:2]))
    assert best not in page.content().upper()
    plan = with_tower.plan(1)
    tab(page, "Plan")
    expect(page.get_by_role("heading", name="Step 1 of")).to_be_visible()
    assert plan["best"]["word"].upper() not in page.content().upper()


def test_a_plan_is_followed_through_a_reload_a_restart_and_a_screenshot(start, visit, size):
    server = start()
    server.do("sample")
    page = visit(server.url, size)
    page.expected = ["ERR_CONNECTION", "ERR_EMPTY_RESPONSE"]
    tab(page, "Plan")
    press(page, "Get more words for Puzzmo…")
    expect(page.get_by_role("button", name="Get Wordnik's list")).to_be_visible()
    press(page, "Close")
    press(page, "No thanks")
    page.get_by_label("Think for").select_option("60")
    press(page, "Plan my game")
    press(page, "Cancel")
    page.get_by_label("Think for").select_option("2")
    press(page, "Plan my game")
    page.get_by_role("button", name="Start").wait_for(timeout=300_000)
    seconds = 2
    while not server.state()["game"]["plan"]["alternatives"]:  # A busy machine finds fewer.
        server.plan(seconds := 2 * seconds)
    other = page.locator(".alternative .word").first
    wanted = other.inner_text()
    other.click()
    expect(word(page)).to_have_text(wanted)
    for name in "Start", "Next", "Next", "Next", "Back":
        press(page, name)
    steps = server.state()["game"]["plan"]["steps"]

    def expect_step(number):
        expect(page.get_by_role("heading", name=f"Step {number} of {len(steps)}")).to_be_visible()
        expect(word(page)).to_have_text(steps[number - 1]["word"].upper())
        expect_score(page, sum(step["score"] for step in steps[: number - 1]))

    expect_step(3)
    expect_no_sideways_scroll(page)
    page.reload()
    expect_step(3)
    server.stop()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    server = start(port=server.port)
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    expect_step(3)
    assert server.state()["game"]["offer"] is None

    for name in "step", "step", "undo", "undo":
        tiles = server.do(name)["game"]["board"]["tiles"]
        if server.state()["game"]["plan"]["step"] == 4:
            rows = (
                "".join((t["face"] or "#") + "*" * t["star"] if t else "." for t in row)
                for row in tiles
            )
            later = Board.from_text(" ".join(rows))
    expect_step(3)
    choose(page, draw_board(later, LOOKS["puzzmo"], 60), "New screenshot")
    expect_step(5)

    press(page, "The game refused it")
    press(page, "Yes, it was refused")
    press(page, "Use this plan")
    expect(page.get_by_role("button", name="Next").or_(page.get_by_text("Start"))).to_be_visible()
    assert steps[4] not in server.state()["game"]["plan"]["steps"]


def test_two_browsers_stay_in_step(with_tower, visit):
    steps = with_tower.plan(1)["steps"]
    phone, desktop = visit(with_tower.url), visit(with_tower.url, DESKTOP)
    press(phone, "Start")
    press(phone, "Next")
    expect(word(desktop)).to_have_text(steps[1]["word"].upper())
    desktop.keyboard.press("ArrowRight")
    expect(word(phone)).to_have_text(steps[2]["word"].upper())


def test_a_game_is_reviewed_and_a_missed_turn_is_tried_again(server, visit, size):
    page = visit(server.url, size)
    type_board(page, "QUIZ\nCATS")
    expect(word(page)).to_be_visible()
    tab(page, "Review")
    press(page, "Enter the words I played on this board")
    page.get_by_role("textbox").fill("cat")
    press(page, "Review this game")
    page.get_by_role("img", name="Your score rose").wait_for(timeout=300_000)
    better = server.request("GET", "/api/review").json["turns"][0]["better"]
    page.get_by_role("link", name="1. CAT").click()
    press(page, "Try again")
    assert better["word"].upper() not in page.locator(".side").inner_text().upper()
    press(page, "Clue")
    expect(page.locator(".bead")).to_have_text([better["word"][0].upper()])
    drag_word(page, better["path"])
    expect(page.get_by_text("Yes!")).to_be_visible()
    press(page, "Answer")
    expect(word(page)).to_have_text(better["word"].upper())

    tab(page, "Review")
    expect(page.locator(".games li")).to_have_text([re.compile(r"CAT.*1 word · \d+%")])
    page.get_by_role("button", name="Delete the game").click()
    press(page, "Delete it")
    expect(page.get_by_text("No games yet")).to_be_visible()


def test_another_grid_is_searched_with_our_list_or_a_pasted_one(server, visit, size):
    page = visit(server.url, size)
    grid = Board.from_text("HORSE TCATB WOLFD MKNPG RUYAV")
    choose(page, draw_board(grid, LOOKS["classic"], 80))
    expect(page.get_by_label("Paths")).to_be_visible()
    expect(words(page).get_by_text("HORSE", exact=True)).to_be_attached()
    press(page, "List")
    page.get_by_role("textbox").fill("wolf\ncat\nzebra")
    press(page, "Use this list")
    expect(words(page)).to_have_text(["WOLF", "CAT"])
    expect(page.locator(".bead")).to_have_text(list("WOLF"))
    expect(page.locator(".count")).to_contain_text("Not found: ZEBRA")


def test_a_photographed_word_search_is_searched_in_straight_lines(server, visit, shared):
    page = visit(server.url)
    page.set_input_files("#pick-picture", shared / "pictures/photos/word-search-angled.jpg")
    expect(page.get_by_label("Paths")).to_have_value("straight")
    expect(word(page)).to_be_visible()
    expect_no_sideways_scroll(page)


def test_the_page_is_locked_without_the_key_and_after_it_is_renewed(start, visit):
    server = start()
    server.do("sample")
    other = visit(server.url.partition("#")[0])
    other.expected = ["401"]
    other.get_by_label("Or paste the link or key").fill(server.url)
    press(other, "Unlock")
    expect(word(other)).to_be_visible()
    owner = visit(server.url, DESKTOP)
    owner.expected = ["401"]
    for name in "Settings", "Renew the key", "Renew it":
        press(owner, name)
    press(owner.get_by_role("dialog", name="Settings"), "Close")  # It returns with the new key.
    expect(other.get_by_role("heading", name="This page needs its key")).to_be_visible()
    press(owner, "Play")
    expect(owner.get_by_role("button", name="Undo")).to_be_enabled()


def test_the_qr_code_opens_the_page_with_its_key(start, visit):
    import cv2
    import numpy as np

    server = start("--address", "127.0.0.1")
    page = visit(server.url, DESKTOP)
    press(page, "Use it on your phone")
    code = Image.open(io.BytesIO(page.get_by_role("img", name="QR code").screenshot()))
    expect(page.get_by_role("dialog")).to_contain_text("not encrypted")
    # OpenCV misses some codes at any one size.
    views = (np.asarray(code.convert("L").resize((side, side))) for side in range(200, 800, 60))
    links = {cv2.QRCodeDetector().detectAndDecode(view)[0] for view in views} - {""}
    assert links == {server.ready["phone"]} == {server.url}


def test_the_public_route_answers_as_solve_does_and_shows_on_the_page(server, visit, samples, run):
    page = visit(server.url)
    for name in "classic.png", "puzzmo.txt":
        answer = server.request("POST", "/api/solve", (samples / name).read_bytes()).json
        assert answer == run("solve", samples / name, "--json").json | {"source": "The upload"}
        expect(word(page)).to_have_text(answer["moves"][0]["word"].upper())
