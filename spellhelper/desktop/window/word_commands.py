"""The player's changes to the word list and the rules, each with its question and its news."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtWidgets import QInputDialog

from spellhelper.desktop.window.banner import Banner
from spellhelper.desktop.window.game_link import GameLink
from spellhelper.settings import save_settings
from spellhelper.words import corrections, wordnik


def ask_to_add(link: GameLink, banner: Banner) -> None:
    text, agreed = QInputDialog.getText(banner.window(), "Add a word", "A word that the game takes")
    if agreed and (word := text.strip()):
        link.do(lambda game: game.add(word), lambda _: banner.tell(f"{word.upper()} is added."))


def ask_to_unban(link: GameLink, banner: Banner) -> None:
    def ask(banned: list[str]) -> None:
        if not banned:
            banner.tell("No word is banned.")
            return
        word, agreed = QInputDialog.getItem(banner.window(), "Undo a ban", "Word", banned, 0, False)
        if agreed:
            news = f"{word.upper()} is no longer banned."
            link.do(lambda game: game.unban(word), lambda _: banner.tell(news))

    link.do(lambda _: sorted(corrections.load().banned), ask)


def get_wordnik(link: GameLink, banner: Banner, then: Callable[[], object] = lambda: None) -> None:
    def done(_: None) -> None:
        banner.tell("Wordnik's list is now in use.")
        then()

    banner.tell("Downloading Wordnik's list.")
    link.do_aside("wordnik", lambda game: game.get_wordnik(wordnik.URL), done)


def set_rules(link: GameLink, name: str) -> None:
    link.do(lambda game: game.set_rules(name))
    link.do(lambda _: save_settings(rules=name))


def set_vocabulary(link: GameLink, name: str) -> None:
    link.do(lambda game: game.set_vocabulary(name))
    link.do(lambda _: save_settings(vocabulary=name))
