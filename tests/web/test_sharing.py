"""Live play through a shared tab."""

from playwright.sync_api import expect

from benchmarks.page_rig import DESKTOP, open_game, play_in_game, press, tab
from spellhelper import Reading
from spellhelper.play.game import Game
from spellhelper.play.planning import PlanRequest
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.sources import Source


def store_a_planned_game(board):
    """By a fixed amount of work, so that every run plays the same game."""
    game = Game(WordChoice(), "puzzmo", GameStore())
    game.open(Source("test", Reading(board=board)))
    game.start_plan(PlanRequest(work=30, threads=1), is_awaited=True)
    assert game.wait_for_plan(300)


def test_a_planned_game_is_played_through_a_shared_tab_to_its_total(start, visit, tower):
    store_a_planned_game(tower)
    server = start()
    plan = server.state()["game"]["plan"]
    page, phone = visit(server.url, DESKTOP), visit(server.url)
    tab(phone, "Live")
    game = page.context.new_page()
    open_game(game, tower)
    page.bring_to_front()
    tab(page, "Live")
    press(page, "Watch my game")
    expect(page.locator(".word-card")).to_be_visible()
    assert server.state()["game"]["warnings"] == []
    with page.context.expect_page() as opened:
        press(page, "Float")
    floating = opened.value

    game.locator("#tower").evaluate("tower => (tower.hidden = true)")
    expect(phone.locator(".notice")).to_be_visible()
    expect(phone.locator(".bead")).to_have_count(0)
    game.locator("#tower").evaluate("tower => (tower.hidden = false)")

    for number, step in enumerate(plan["steps"], start=1):
        for shown in page, phone, floating:
            expect(shown.get_by_role("heading", name=f"Step {number} of")).to_be_visible()
        expect(floating.locator(".bead")).to_have_text(list(step["word"].upper()))
        play_in_game(game, server.state()["game"]["hint"]["path"])

    expect(phone.get_by_role("status").get_by_text(f"{plan['total']:,}")).to_be_visible()
    assert int(game.title().split()[3]) + server.state()["game"]["bonus"] == plan["total"]
    press(page, "Stop")
    expect(phone.get_by_role("heading", name="Hints as you play")).to_be_visible()
