"""Live play through a shared tab."""

from playwright.sync_api import expect

from benchmarks.page_rig import DESKTOP, open_game, play_in_game, press, tab
from tests.web.scenes import planned


def test_a_planned_game_is_played_through_a_shared_tab_to_its_total(server, visit, tower):
    planned(server.session)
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
    expect(phone.get_by_role("heading", name="Looking for the board")).to_be_visible()
    expect(phone.locator(".bead")).to_have_count(0)
    game.locator("#tower").evaluate("tower => (tower.hidden = false)")

    server.request("POST", "/api/solve", b"CAT/DOG")  # The page goes back to the tab's game.

    for number, step in enumerate(plan["steps"], start=1):
        for shown in page, phone, floating:
            expect(shown.get_by_role("heading", name=f"Step {number} of")).to_be_visible()
        expect(floating.locator(".bead")).to_have_text(list(step["word"]))
        play_in_game(game, server.state()["game"]["hint"]["path"])

    expect(phone.get_by_text(f"{plan['total']:,} points")).to_be_visible()
    assert int(game.title().split()[3]) + server.state()["game"]["bonus"] == plan["total"]
    press(page, "Stop")
    expect(phone.get_by_role("heading", name="Hints as you play")).to_be_visible()
