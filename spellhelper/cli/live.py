"""Live play put together: a watcher, the session, the terminal, and the panel or the page."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

from spellhelper.cli.common import on_interrupt, start_qt
from spellhelper.cli.console import Console, JsonLines, take_commands
from spellhelper.cli.output import note, warn
from spellhelper.live.follower import STARTING, Follower, Sight
from spellhelper.live.location import GameLocation
from spellhelper.live.warm_up import warm_up
from spellhelper.overlay.controls import Controls
from spellhelper.play.session import Session
from spellhelper.play.view import View

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from spellhelper.web.server import PageServer


class LivePlay:
    def __init__(
        self, session: Session, location: GameLocation, top: int | None, *, as_json: bool
    ) -> None:
        self._session, self._location, self._top, self._as_json = session, location, top, as_json
        self._displays: list[Callable[[View, Sight], None]] = []
        self._resources, self._is_starting = ExitStack(), True
        self.wants_review = False
        """Whether the player left by asking for the review in the terminal."""

    def run(self, *, with_panel: bool) -> None:
        """Follow the game until the player quits."""
        # Before mss: on Windows, the first to start sets the DPI awareness.
        application = start_qt() if with_panel else None
        with self._resources:
            watcher = self._resources.enter_context(self._location.watcher())
            self._follower = Follower(watcher, self._session, self._draw)
            is_text = not (with_panel or self._as_json)
            review = self._quit_to_review if is_text else self._open_review
            can_step = not self._location.allows_overlay
            controls = Controls(self._follower, self._open_page, review, can_step)
            self._displays.append(Console(controls, with_view=is_text).show)
            if self._as_json:
                lines = JsonLines(waits_for_score=self._location.folder is not None)
                self._displays.append(self._resources.enter_context(closing(lines)).show)
            take_commands(controls, self._top)
            if application:
                self._run_with_panel(application, controls)
                return
            signal.signal(signal.SIGTERM, lambda *_: self._follower.stop())
            with suppress(KeyboardInterrupt), on_interrupt(self._follower.stop):
                self._follower.run()

    def _run_with_panel(self, application: QApplication, controls: Controls) -> None:
        from spellhelper.overlay.application import run_application
        from spellhelper.overlay.windows import Windows

        windows = Windows(controls, overlay=self._location.allows_overlay)
        self._displays.insert(0, windows.show)

        def warn_in_both(message: str) -> None:
            warn(message)
            windows.say(message)

        self._session.warn = warn_in_both
        with ThreadPoolExecutor(1, "follower") as thread:
            following = thread.submit(self._follower.run)
            following.add_done_callback(lambda _: windows.call(application.exit))
            run_application(application, on_signal=self._follower.stop)
            self._follower.stop()
        following.result()

    def _draw(self) -> None:
        view, sight = self._session.view(self._top), self._follower.sight
        for show in self._displays:
            show(view, sight)
        if self._is_starting and sight.status != STARTING:
            self._is_starting = False
            # A search compiles the planner by itself.
            load = partial(warm_up, self._session.words, planner=not self._session.search)
            threading.Thread(target=load, name="warm-up", daemon=True).start()

    @cached_property
    def _page(self) -> PageServer:
        from spellhelper.web.server import PageServer

        return self._resources.enter_context(closing(PageServer(self._session)))

    def _open_page(self, screen: str = "") -> None:
        self._page.open(screen)
        note(f"The page is open until you quit: {self._page.link(screen)}")

    def _open_review(self) -> None:
        self._open_page(f"review/{self._session.game.id}")

    def _quit_to_review(self) -> None:
        self.wants_review = True
        self._follower.stop()
