"""Where boards come from: a file, the clipboard, a drop, the keyboard, the screen or the store."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QInputDialog

from spellhelper.desktop.window.dialogs import Loader, TextDialog, loader_for
from spellhelper.desktop.window.pages import Pages
from spellhelper.errors import Message
from spellhelper.play.following import HIDDEN, Outcome
from spellhelper.play.game import Game
from spellhelper.play.grids import PuzzleGrid, grid_of_reading, open_grid
from spellhelper.play.store import GameSummary
from spellhelper.reading import Reading
from spellhelper.sources import Source, load_content, read_source

_HIDE_MS = 500
"""Time for the window to fade away before the screen is grabbed."""
_MOST_GAMES_LISTED = 200
_HOW_TO_TYPE_A_TOWER = (
    "One row a line, from the top. # is a blank and a full stop an empty cell. "
    "A* has a star, and E5 needs a word of 5 letters."
)
_HOW_TO_TYPE_A_GRID = (
    "One row a line, in any alphabet. If a tile has several letters, such as Qu, "
    "put spaces between the tiles."
)
_CHECK_DOUBTS = "Check the framed tiles against the picture: click one and type its letter."
_NOTHING_THERE = Message("no-content", "There is no picture or board there", "copy one first.")


class Opener:
    """A board goes to whichever page is showing."""

    def __init__(self, pages: Pages) -> None:
        self._pages, self._window = pages, pages.window()
        self._jobs, self._link, self._banner = pages.jobs, pages.link, pages.banner
        self._pictured: Source | None = None
        """The last picture read."""
        self._typed = ""
        """Kept until it is accepted."""

    @property
    def has_picture(self) -> bool:
        return self._pictured is not None

    @property
    def has_other_grids(self) -> bool:
        return self._pictured is not None and self._pictured.reading.grid_count > 1

    def open(self, source: str | Path) -> None:
        self._load(partial(load_content, source))

    def ask_to_open(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window, "Open a screenshot or a text board")[
            0
        ]:
            self.open(Path(name))

    def ask_to_type(self) -> None:
        how = _HOW_TO_TYPE_A_GRID if self._pages.is_searching else _HOW_TO_TYPE_A_TOWER
        dialog = TextDialog(
            self._window, "Type a board", how, self._typed or self._pages.board_text
        )
        if dialog.exec():
            text = self._typed = dialog.editor.toPlainText()
            self._load(lambda: ("Typed board", text))

    def paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData(), follow=True)

    def take(self, data: QMimeData | None, *, follow: bool = False) -> None:
        if loader := loader_for(data):
            self._load(loader, follow=follow)
        else:
            self._banner.complain(_NOTHING_THERE)

    def grab_screen(self) -> None:
        def grab() -> Source:
            from spellhelper.live.location import GameLocation

            return GameLocation().read_once()

        self._window.hide()  # It shows a board of its own, and may cover the game.
        take = partial(self._take_source, follow=True)
        QTimer.singleShot(_HIDE_MS, lambda: self._jobs.start("open", grab, take, self._window.show))

    def next_grid(self) -> None:
        self.read_again(grids_on=1)

    def read_again(self, grids_on: int = 0) -> None:
        """Read the last picture anew: the same grid of it, or a later one."""
        if (last := self._pictured) and (picture := last.picture) is not None:
            grid = (last.grid - 1 + grids_on) % last.reading.grid_count + 1
            read = partial(read_source, last.name, picture, grid=grid)
            self._jobs.start("open", read, self._take_source)

    def ask_to_resume(self) -> None:
        def ask(games: list[GameSummary]) -> None:
            ids = {_described(game): game.id for game in games}
            if not ids:
                self._banner.tell("No game is stored yet.")
                return
            line, agreed = QInputDialog.getItem(
                self._window, "Stored games", "Game", [*ids], 0, False
            )
            if agreed:
                name = f"Game {ids[line]}"
                self._link.do(lambda game: game.resume(ids[line]), lambda _: self._show_game(name))

        self._link.do(lambda _: self._link.store.summaries(_MOST_GAMES_LISTED), ask)

    def _load(self, loader: Loader, *, follow: bool = False) -> None:
        if self._pages.is_searching:
            self._jobs.start("open", lambda: open_grid(*loader()), self._take_grid)
        else:
            take = partial(self._take_source, follow=follow)
            self._jobs.start("open", lambda: read_source(*loader()), take)

    def _take_source(self, source: Source, *, follow: bool = False) -> None:
        """With `follow`, a later picture of the game in hand carries that game on."""
        if self._pages.is_searching:
            self._take_grid(
                grid_of_reading(source.reading, source.name, source.picture), source.grid
            )
            return

        def take(game: Game) -> Reading | None:
            if not (follow and game.state and source.picture is not None):
                game.open(source)
            elif game.follow(source) is Outcome.HIDDEN:
                return None
            return game.now.position.reading

        def show(reading: Reading | None) -> None:
            if reading is None:
                self._banner.warn(HIDDEN)
                self._banner.offer("Open it as a new game", partial(self._take_source, source))
                return
            self._pictured = None if source.picture is None else source
            needs_checking = bool(reading.doubts) and source.picture is not None
            self._show_game(source.name, [*reading.warnings, *[_CHECK_DOUBTS] * needs_checking])
            if needs_checking or reading.warp:
                self._pages.picture_action.setChecked(True)

        self._link.do(take, show)

    def _take_grid(self, grid: PuzzleGrid, number: int = 1) -> None:
        reading = None if grid.picture is None else grid.reading
        self._pictured = Source(grid.name, reading, grid.picture, number) if reading else None
        self._announce(grid.name, grid.warnings)
        self._pages.search.open(grid)
        if reading:
            self._pages.picture_action.setChecked(True)

    def _show_game(self, name: str, warnings: Sequence[str] = ()) -> None:
        self._pages.setCurrentWidget(self._pages.tower)
        self._pages.tower.tabs.currentWidget().setFocus()
        self._announce(name, warnings)

    def _announce(self, name: str, warnings: Sequence[str]) -> None:
        self._typed = ""
        self._window.setWindowTitle(f"{Path(name).name} - spellhelper")
        self._banner.warn(*warnings)
        self._pages.changed.emit()


def _described(game: GameSummary) -> str:
    best = f", best {game.best_word.upper()}" if game.best_word else ""
    when = f"{game.started.astimezone():%Y-%m-%d %H:%M}"
    return f"{game.id}: {when}, {game.score:,} points, words: {game.words}{best}"
