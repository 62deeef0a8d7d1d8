"""Word searches and other grids, in a real browser."""

import random
from string import ascii_lowercase

from playwright.sync_api import expect

from benchmarks.page_rig import DESKTOP, press, tab
from spellhelper.web.changes import HOLD_SECONDS


def upload(server, name, text):
    return server.request("POST", f"/api/upload/{name}", text.encode())


def test_a_photograph_is_solved_ticked_edited_and_saved(start, visit, shared, need):
    need("tesseract")
    page = visit(start().url)
    page.locator("#pick-picture").set_input_files(shared / "pictures/screens/word-search-ruled.png")
    expect(page.get_by_role("heading", name="Found 13 of 13")).to_be_visible()
    expect(page.locator(".mark")).to_have_count(13)
    expect(page.get_by_role("combobox", name="Paths", exact=True)).to_have_value("true")

    page.get_by_role("checkbox", name="CAMPAIGNS").press("Space")
    expect(page.locator(".mark.faded")).to_have_count(1)
    page.reload()
    expect(page.get_by_role("checkbox", name="CAMPAIGNS")).to_be_checked()

    press(page, "List")
    text = page.get_by_role("textbox")
    assert text.input_value().startswith("CAMPAIGNS\nULAA\nCRM\n")
    text.fill("work drive\nzebra\nox")
    press(page, "Use this list")
    expect(page.get_by_role("button", name="ZEBRA not found")).to_be_visible()
    expect(page.locator(".mark")).to_have_count(2)
    with page.expect_download() as saved:
        press(page, "Save the solution as a picture")
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")


def test_any_grid_is_searched_as_the_player_chooses(start, visit):
    server = start()
    upload(server, "grid", "Qu I T\nS E É\nК О Т")
    page = visit(server.url, DESKTOP, expected=["400"])
    words = page.get_by_role("list", name="Words").locator(".word")
    page.get_by_label("Filter").fill("^qu.*e$")
    expect(words).to_have_text(["QUITE"])
    page.get_by_label("Filter").fill("(")
    expect(page.get_by_role("alert")).to_contain_text("The filter cannot be used")
    page.get_by_label("Filter").fill("^qu.*e$")

    press(page, "Search options")
    page.get_by_label("Back end").select_option("sorted-list")
    cost = page.get_by_role("dialog").get_by_role("status").first
    # With the answer, and not once a held request ends and redraws the page anyway.
    expect(cost).to_contain_text("sorted-list: ", timeout=HOLD_SECONDS * 800)
    press(page, "Ignore accents")
    press(page, "Close")
    page.get_by_label("Filter").fill("^quite$")
    press(page, "Path 1 of 2")
    expect(page.locator("#tile-1-2")).to_have_accessible_name("É, letter 4 of the word")

    page.get_by_label("Filter").fill("")
    upload(server, "grid-list", "кот\nquite")
    expect(page.get_by_role("heading", name="Found 1 of 2")).to_be_visible()
    page.get_by_role("combobox", name="Paths", exact=True).select_option("Bent")
    expect(page.get_by_role("heading", name="Found 2 of 2")).to_be_visible()
    tab(page, "Board")
    press(page, "Edit text")
    page.get_by_role("textbox").fill(page.get_by_role("textbox").input_value().replace("К", "Р"))
    press(page, "Use this grid")
    press(page, "Find words")
    expect(page.get_by_role("button", name="КОТ not found")).to_be_visible()

    chance = random.Random(0)
    rows = ["".join(chance.choices(ascii_lowercase, k=100)) for _ in range(99)]
    upload(server, "board", "\n".join([*rows, "x" * 89 + "spellbinder"]))
    upload(server, "grid-list", "spellbinder")
    press(page, "SPELLBINDER")
    expect(page.locator(".mark.chosen circle")).to_be_in_viewport()
    assert page.locator("main *").count() < 300


def test_only_a_text_that_could_never_be_a_tower_opens_as_a_grid(server):
    assert upload(server, "board", "кот\nдом").json["state"]["grid"]["rows"] == ["кот", "дом"]
    assert (
        upload(server, "board", "CAT\nDОG").status == upload(server, "grid", "thanks").status == 400
    )
    assert upload(server, "grid", "\n".join(["a" * 201] * 2)).json["code"] == "over-limit"
