"""Saving what the window shows: the board as text, and its words or its plan as a picture."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from spellhelper.desktop.window.dialogs import ask_where_to_save
from spellhelper.desktop.window.pages import Pages
from spellhelper.play.guidance import Guide
from spellhelper.render.pictures import advice_picture, plan_sheet, save_picture
from spellhelper.storage import write_atomically

_WORDS_PICTURED = 10


def ask_to_save_board(pages: Pages) -> None:
    if path := ask_where_to_save(pages, "Save the board as text", "board.txt"):
        save_board(pages, path)


def ask_to_save_picture(pages: Pages) -> None:
    subject = "plan" if _plan_shown(pages) else "words"
    if path := ask_where_to_save(pages, f"Save a picture of the {subject}", f"{subject}.png"):
        save_shown_picture(pages, path)


def save_board(pages: Pages, path: Path) -> None:
    text = f"{pages.board_text}\n"
    _save(pages, path, lambda: write_atomically(path, text.encode()))


def save_shown_picture(pages: Pages, path: Path) -> None:
    """The plan, if that is showing, or else the best of the listed words."""
    state = pages.game_state
    assert state
    if guide := _plan_shown(pages):
        _save(pages, path, lambda: save_picture(plan_sheet(guide), path))
        return
    best = sorted(pages.tower.listed, key=lambda move: -move.score)[:_WORDS_PICTURED]
    advice, picture = (
        replace(state.position, moves=tuple(best)),
        state.source.picture if state.source else None,
    )
    _save(pages, path, lambda: save_picture(advice_picture(advice, picture), path))


def _plan_shown(pages: Pages) -> Guide | None:
    state = pages.game_state
    return state.guide if state and pages.tower.is_on_plan_tab else None


def _save(pages: Pages, path: Path, write: Callable[[], None]) -> None:
    pages.jobs.queue(write, lambda _: pages.banner.tell(f"Saved {path}"))
