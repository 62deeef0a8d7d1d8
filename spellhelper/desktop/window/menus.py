"""Every command of the window, with its menu, its key and its place on the tool bar."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from spellhelper.desktop.window import saving, word_commands
from spellhelper.desktop.window.going_live import LiveHandover
from spellhelper.desktop.window.opening import Opener
from spellhelper.desktop.window.pages import Pages
from spellhelper.desktop.window.word_list import LENGTH, NUMBER, WORD
from spellhelper.play.game import Game
from spellhelper.play.word_choice import VOCABULARIES
from spellhelper.settings import Settings
from spellhelper.solver.rules import EDITIONS
from spellhelper.words import wordnik


class Menus:
    def __init__(
        self,
        window: QMainWindow,
        pages: Pages,
        opener: Opener,
        live: LiveHandover,
        settings: Settings,
    ) -> None:
        self._pages, self._opener = pages, opener
        self.actions: dict[str, QAction] = {}
        """By the name on the tool bar, or else in the menu."""
        self._bar = window.addToolBar("Commands")
        self._bar.setMovable(False)
        self._bar.toggleViewAction().setVisible(False)
        self._add_file(window.menuBar().addMenu("&File"))
        self._bar.addSeparator()
        self._add_game(window.menuBar().addMenu("&Game"), live, settings.rules)
        self._bar.addSeparator()
        self._add_words(window.menuBar().addMenu("&Words"), settings.vocabulary)
        pages.banner.add_remedy("several-grids", "Next grid", opener.next_grid)
        pages.banner.add_remedy("glyph-corrected", "Letter corrections…", self._list_glyphs)
        pages.changed.connect(self._enable)
        self._enable()

    def _add_file(self, menu: QMenu) -> None:
        add, opener, pages = partial(self._add, menu), self._opener, self._pages
        add("&Open a screenshot or board…", "Ctrl+O", opener.ask_to_open, "Open")
        add("&Paste a screenshot or board", "Ctrl+V", opener.paste, "Paste")
        add("&Grab the screen", "Ctrl+G", opener.grab_screen, "Grab screen")
        add("&Type a board…", "Ctrl+T", opener.ask_to_type, "Type")
        add("&Next grid in the picture", "Ctrl+N", opener.next_grid, "Next grid")
        add("&Resume a stored game…", "Ctrl+Shift+O", opener.ask_to_resume)
        menu.addSeparator()
        menu.addAction(pages.picture_action)
        pages.picture_action.setShortcut("Ctrl+I")
        add("&Letter corrections…", "", self._list_glyphs)
        menu.addSeparator()
        add("&Save the board…", "Ctrl+S", partial(saving.ask_to_save_board, pages), "Save board")
        save_picture = partial(saving.ask_to_save_picture, pages)
        add("Save the p&icture…", "Ctrl+Shift+S", save_picture, "Save picture")
        menu.addSeparator()
        add("&Quit", "Ctrl+Q", pages.window().close)

    def _add_game(self, menu: QMenu, live: LiveHandover, rules: str) -> None:
        add, link = partial(self._add, menu), self._pages.link
        add("&Undo", "Ctrl+Z", partial(link.do, Game.undo), "Undo")
        add("&Redo", "Ctrl+Shift+Z", partial(link.do, Game.redo), "Redo")
        self.actions["Redo"].setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        add("&Plan the whole game", "Ctrl+P", self._pages.tower.start_plan, "Plan")
        add("Re&view this game", "Ctrl+R", self._pages.open_review, "Review")
        menu.addSeparator()
        add("&Live help on the game itself", "Ctrl+L", live.start, "Live")
        add("Live help with a pl&an", "Ctrl+Shift+L", partial(live.start, plan=True))
        set_rules = partial(word_commands.set_rules, link)
        self._add_choice(menu.addMenu("Rul&es"), ["auto", *EDITIONS], rules, set_rules)

    def _add_words(self, menu: QMenu, vocabulary: str) -> None:
        add, pages = partial(self._add, menu), self._pages
        add("&Filter", "Ctrl+F", lambda: pages.word_list.filter.setFocus())
        orders = ("&score", NUMBER), ("&length", LENGTH), ("&alphabet", WORD)
        for digit, (name, column) in enumerate(orders, start=1):
            add(f"Sort by {name}", f"Ctrl+{digit}", partial(self._sort, column))
        menu.addSeparator()
        link, banner = pages.link, pages.banner
        add("A&dd a word…", "Ctrl+D", partial(word_commands.ask_to_add, link, banner))
        add("&Undo a ban…", "", partial(word_commands.ask_to_unban, link, banner))
        get_wordnik = partial(word_commands.get_wordnik, link, banner, self._enable)
        add("&Get Wordnik's list (a 2.4 MB download)", "", get_wordnik, "Get Wordnik")
        set_vocabulary = partial(word_commands.set_vocabulary, link)
        self._add_choice(menu.addMenu("&Vocabulary"), VOCABULARIES, vocabulary, set_vocabulary)

    def _add(
        self, menu: QMenu, text: str, keys: str, do: Callable[[], object], button: str = ""
    ) -> None:
        action = self.actions[button or text.replace("&", "")] = menu.addAction(text)
        action.setShortcut(keys)
        action.triggered.connect(lambda: do())
        if button:
            action.setIconText(button)
            action.setToolTip(f"{text.replace('&', '')} {keys}".strip())
            self._bar.addAction(action)

    def _add_choice(
        self, menu: QMenu, names: Iterable[str], chosen: str, choose: Callable[[str], object]
    ) -> None:
        group = QActionGroup(menu)
        for name in names:
            self._add(menu, name, "", partial(choose, name))
            group.addAction(self.actions[name]).setCheckable(True)
            self.actions[name].setChecked(name == chosen)

    def _sort(self, column: int) -> None:
        self._pages.word_list.sort_by(column)

    def _list_glyphs(self) -> None:
        from spellhelper.desktop.window.glyph_dialog import list_glyphs

        read_again = self._opener.read_again if self._opener.has_picture else None
        list_glyphs(self._pages.jobs, self._pages.banner, read_again)

    def _enable(self) -> None:
        state, actions = self._pages.game_state, self.actions
        actions["Save board"].setEnabled(bool(self._pages.board_text))
        for name in "Save picture", "Plan":
            actions[name].setEnabled(state is not None)
        actions["Review"].setEnabled(bool(state and state.record.played))
        actions["Undo"].setEnabled(bool(state and state.record.turns[1:]))
        actions["Redo"].setEnabled(bool(state and state.undone))
        actions["Next grid"].setVisible(self._opener.has_other_grids)
        actions["Get Wordnik"].setVisible(not wordnik.is_installed())
