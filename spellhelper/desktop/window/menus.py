"""Every command of the window, with its menu, its key and its place on the tool bar."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from spellhelper.desktop.window.word_list import LENGTH, NUMBER, WORD
from spellhelper.solver.rules import EDITIONS
from spellhelper.words.loading import SCOWL_SIZES

if TYPE_CHECKING:
    from spellhelper.desktop.window.main import MainWindow


def add_menus(window: MainWindow) -> dict[str, QAction]:
    """Build the menus and the tool bar, and give the actions by their short names."""
    actions: dict[str, QAction] = {}
    bar = window.addToolBar("Commands")
    bar.setMovable(False)
    bar.toggleViewAction().setVisible(False)

    def add(menu: QMenu, text: str, keys: str, do: Callable[[], object], button: str = "") -> None:
        action = actions[button or text.replace("&", "")] = menu.addAction(text)
        action.setShortcut(keys)
        action.triggered.connect(lambda: do())
        if button:
            action.setIconText(button)
            action.setToolTip(f"{text.replace('&', '')} {keys}".strip())
            bar.addAction(action)

    def add_choice(menu: QMenu, setting: str, names: list[str]) -> None:
        group = QActionGroup(menu)
        for name in names:
            add(menu, name, "", partial(window.change_setting, setting, name))
            group.addAction(actions[name]).setCheckable(True)
            actions[name].setChecked(name == getattr(window.settings, setting))

    tower = window.tower
    file = window.menuBar().addMenu("&File")
    add(file, "&Open a screenshot or board…", "Ctrl+O", window.ask_to_open, "Open")
    add(file, "&Paste a screenshot or board", "Ctrl+V", window.paste, "Paste")
    add(file, "&Grab the screen", "Ctrl+G", window.grab_screen, "Grab screen")
    add(file, "&Type a board…", "Ctrl+T", window.ask_to_type, "Type")
    add(file, "&Next grid in the picture", "Ctrl+N", window.next_grid, "Next grid")
    file.addSeparator()
    add(file, "&Save the board…", "Ctrl+S", window.ask_to_save_board, "Save board")
    add(file, "Save the p&icture…", "Ctrl+Shift+S", window.ask_to_save_picture, "Save picture")
    file.addSeparator()
    add(file, "&Quit", "Ctrl+Q", window.close)

    bar.addSeparator()
    game = window.menuBar().addMenu("&Game")
    add(game, "&Undo", "Ctrl+Z", partial(tower.step, -1), "Undo")
    add(game, "&Redo", "Ctrl+Shift+Z", partial(tower.step, 1), "Redo")
    actions["Redo"].setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    add(game, "&Plan the whole game", "Ctrl+P", tower.start_plan, "Plan")
    game.addSeparator()
    add(game, "&Live help on the game itself", "Ctrl+L", window.go_live, "Live")
    add(game, "Live help with a pl&an", "Ctrl+Shift+L", partial(window.go_live, plan=True))
    add_choice(game.addMenu("Ru&les"), "rules", ["auto", *EDITIONS])

    bar.addSeparator()
    words = window.menuBar().addMenu("&Words")
    add(words, "&Filter", "Ctrl+F", lambda: window.word_list.filter.setFocus())
    for digit, (name, column) in enumerate(
        (("score", NUMBER), ("length", LENGTH), ("alphabet", WORD)), 1
    ):
        add(words, f"Sort by &{name}", f"Ctrl+{digit}", partial(_sort, window, column))
    words.addSeparator()
    add(words, "&Undo a ban…", "", window.ask_to_unban)
    add(words, "&Get Wordnik's list (a 2.4 MB download)", "", window.get_wordnik, "Get Wordnik")
    add_choice(words.addMenu("&Vocabulary"), "vocabulary", list(SCOWL_SIZES))
    return actions


def _sort(window: MainWindow, column: int) -> None:
    window.word_list.sort_by(column)
