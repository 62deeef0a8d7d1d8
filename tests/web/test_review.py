"""Reviews and practice in a real browser."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from benchmarks.page_rig import drag_word, press, tab

BOARD = "VVVVVVVV\nCATOWERS\nVVVVVVVV\nVVVVVVVV\nVVVVVVVV"
CAT, TOWERS = [[1, 0], [1, 1], [1, 2]], [[1, column] for column in range(2, 8)]
GOAL = "You played CAT for 21. A word worth"


def test_a_miss_is_reviewed_failed_and_met_again_after_a_restart(start, visit):
    server = start()
    server.do("set-help", level="quiet")
    server.request("POST", "/api/upload/board", BOARD)
    page = visit(server.url)
    drag_word(page, CAT)
    expect(page.get_by_text("Score 21")).to_be_visible()
    tab(page, "Review")
    page.get_by_role("link", name="with CAT").click()
    page.get_by_role("link", name="1. CAT").first.click(timeout=600_000)  # It may have to compile.
    press(page, "Retry")
    expect(page.get_by_text(GOAL)).to_be_visible()
    assert "TOWERS" not in page.inner_text("main").replace("\n", " ")
    tab(page, "Review")
    press(page, "Practise: 1 puzzle due")
    press(page, "Answer")
    expect(page.get_by_text("It comes back in 10 minutes.")).to_be_visible()
    expect(page.get_by_role("button", name="TOWERS")).to_be_visible()
    page.close()
    server.stop()

    server = start()
    assert server.request("GET", "/api/games").json["practice"] == "Practise"
    server.session.reviews.clock = lambda: datetime.now(UTC) + timedelta(minutes=10)
    page = visit(f"{server.url}&screen=review/practice")
    expect(page.get_by_text(GOAL)).to_be_visible()
    drag_word(page, TOWERS)
    expect(page.get_by_text("This puzzle is retired.")).to_be_visible()


def test_a_typed_game_is_entered_with_no_answer_and_can_be_edited(server, visit):
    page = visit(f"{server.url}&screen=review/enter", expected=["400"])
    press(page, "Type or paste")
    page.get_by_role("textbox").fill(BOARD)
    press(page, "Use this board")
    words = page.get_by_label("Your words in order")
    words.fill("dog")
    assert server.state()["game"]["hint"] is None
    press(page, "Review this game")
    expect(page.get_by_role("alert")).to_contain_text("DOG, cannot be made")
    words.fill("cat")
    press(page, "Review this game")
    expect(page.get_by_text("Accuracy")).to_be_visible(timeout=600_000)
    press(page, "Edit words")
    expect(words).to_have_value("cat")
    words.fill("towers")
    press(page, "Review this game")
    expect(page.get_by_text("Accuracy 100%")).to_be_visible()
    assert len(server.request("GET", "/api/games").json["games"]) == 1
