"""Every screen and dialog of the page, and how a test gets there."""

from dataclasses import dataclass
from functools import cache

from playwright.sync_api import Page

from benchmarks.common import ROOT
from benchmarks.page_rig import press
from spellhelper.board import Tile
from spellhelper.play.grids import open_grid
from spellhelper.play.open_grid import OpenGrid
from spellhelper.play.planning import PlanRequest
from spellhelper.play.session import Session
from spellhelper.sources import load_content, read_source

QUICK_PLAN = PlanRequest(work=30, threads=1)
DANGER = "........\nT.......\nRE......\nSAN.....\nOLET..A.\nPINSEDRO\nCATERING"
WORD_SEARCH = "TOWERXAS\nBSCDKLMT\nFGPHIJNA\nLETTERQR\nUVWXLYZA\nABCDELFG"
_guides = []


@cache
def sample(name):
    return read_source(*load_content(ROOT / "samples" / name))


def planned(session):
    """The sample tower, on a plan that is the same in every run."""
    session.open(sample("puzzmo.png"))
    if not _guides:
        session.start_plan(QUICK_PLAN)
        search = session.search
        search.wait()
        _guides.append(search.best)
    session.take_plan(_guides[0], QUICK_PLAN)


def opened(session):
    session.open(sample("puzzmo.png"))


def under_way(session):
    planned(session)
    for _ in range(3):
        session.play_hint()
    session.go_back()


def finished(session):
    planned(session)
    while session.view().game.hint:
        session.play_hint()


def nudged(session):
    opened(session)
    session.set_help("hint")


def corrected(session):
    opened(session)
    session.correct((12, 0), Tile("Q"))


def in_danger(session):
    session.open(read_source("The board", DANGER))
    session.rescore(mode="puzzle")


def risen(session):
    session.open(read_source("The board", f"........\n........\n{DANGER}"))
    session.rescore(mode="puzzle")
    session.add_row()


def grid(session):
    session.open_grid(OpenGrid(open_grid("The grid", WORD_SEARCH)))


def word_search(session):
    grid(session)
    session.change_grid(lambda letters: letters.with_list(b"tower\nspell\nletter\nstar\nzebra"))


def reviewed(session):
    """Gives the address of the review of a game with one missed word."""
    session.set_help("quiet")
    session.open(read_source("The board", "VVVVVVVV\nCATOWERS\nVVVVVVVV\nVVVVVVVV\nVVVVVVVV"))
    session.play([(1, 0), (1, 1), (1, 2)])
    return f"review/{session.game.id}"


def settle(page: Page):
    """Wait until every command has been answered and drawn."""
    page.evaluate("import('/api.js').then((api) => new Promise(api.inTurn))")


@dataclass
class Scene:
    prepare: object
    screen: str
    buttons: tuple[str, ...] = ()
    """Pressed in turn."""
    ready: str = "main *"
    """What is there once the screen has loaded."""

    def show(self, session: Session, page: Page):
        session.set_help("best")
        address = (self.prepare(session) or "") + self.screen
        page.evaluate(
            """async ([screen, stamp]) => {
                const { go, store } = await import("/store.js");
                for (let tries = 0; !(store.state?.stamp >= stamp); tries++) {
                    if (tries > 2000) throw new Error("The page does not get the state.");
                    await new Promise((r) => setTimeout(r, 5));
                }
                if (location.hash !== `#${screen}`) {
                    await new Promise((r) => (addEventListener("hashchange", r), go(screen)));
                }
                go(screen);
            }""",
            [address, session.view().stamp],
        )
        page.locator(self.ready).first.wait_for(state="attached")
        for name in self.buttons:
            press(page, name)
        settle(page)


SCENES = {
    "start": Scene(under_way, "new"),
    "typing": Scene(opened, "board", ("Edit as text",)),
    "words": Scene(under_way, "words"),
    "filter": Scene(opened, "words", ("All words",)),
    "nudge": Scene(nudged, "words"),
    "danger": Scene(in_danger, "words"),
    "check": Scene(corrected, "board"),
    "keypad": Scene(risen, "board", ("Covered row 9, column 1",)),
    "risen": Scene(risen, "words"),
    "request": Scene(opened, "plan"),
    "overview": Scene(planned, "plan"),
    "step": Scene(under_way, "plan"),
    "steps": Scene(planned, "plan", ("Steps",)),
    "game": Scene(in_danger, "words", ("This game",)),
    "end": Scene(finished, "plan"),
    "live": Scene(opened, "live"),
    "settings": Scene(opened, "words", ("Settings",)),
    "grid": Scene(grid, "words", ready=".words button"),
    "options": Scene(grid, "words", ("Search options",)),
    "solved": Scene(word_search, "words", ready=".ticks"),
    "list": Scene(word_search, "words", ("List",)),
    "letters": Scene(word_search, "board"),
    "summary": Scene(reviewed, "", ready="main a"),
    "turn": Scene(reviewed, "/1", ready="main .board"),
    "retry": Scene(reviewed, "/1", ("Retry",)),
    "games": Scene(opened, "review", ready=".games li"),
    "enter": Scene(opened, "review/enter"),
    "practice": Scene(opened, "review/practice"),
}
