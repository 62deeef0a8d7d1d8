"""Handing over to live play, and coming back from it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spellhelper.desktop.window.jobs import describe
from spellhelper.desktop.window.pages import Pages
from spellhelper.errors import SpellHelperError
from spellhelper.play.game import Game
from spellhelper.play.planning import PlanRequest

if TYPE_CHECKING:
    from spellhelper.desktop.control import ControlWindow


class LiveHandover:
    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self.control: ControlWindow | None = None

    def start(self, *, plan: bool = False) -> None:
        def open_control(game: Game) -> None:
            from spellhelper.desktop.control import ControlWindow
            from spellhelper.live.coach import Preferences
            from spellhelper.live.location import GameLocation

            pages.link.pause()
            request = PlanRequest(pages.tower.plan.request.goal) if plan else None
            try:
                self.control = ControlWindow(GameLocation(), game, Preferences(plan=request))
            except SpellHelperError as error:
                pages.link.resume()
                pages.banner.complain(error.message)
                return
            self.control.ended.connect(self._come_back)
            pages.banner.clear()
            pages.window().setWindowTitle("spellhelper")
            pages.window().hide()

        pages = self._pages
        pages.link.do(lambda game: game, open_control)

    def close(self) -> None:
        if self.control:
            self.control.ended.disconnect(self._come_back)
            self.control.close()
            self.control = None

    def _come_back(self) -> None:
        """Show the game as live play left it."""
        pages, control = self._pages, self.control
        assert control
        pages.link.resume()
        pages.setCurrentWidget(pages.tower)
        pages.window().show()
        if control.failure:
            pages.banner.complain(describe(control.failure))
        elif control.coach.wants_review:
            pages.open_review()
