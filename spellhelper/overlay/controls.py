"""What the panel and the terminal both show of a view, and what a player can do there. No Qt."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from spellhelper.errors import SpellHelperError
from spellhelper.live.follower import Follower
from spellhelper.play.view import GameView, View

_MOST_CHOICES = 4


class Kind(Enum):
    SWITCH = auto()
    RULES = auto()
    BUTTON = auto()
    MENU = auto()


class Control(NamedTuple):
    """Something to click, or to type: `key`, or more of `name`, and then any `argument`."""

    key: str
    name: str
    label: str
    run: Callable[[], object]
    kind: Kind = Kind.BUTTON
    argument: str = ""
    is_chosen: bool = False


@dataclass(slots=True)
class Controls:
    follower: Follower
    open_page: Callable[[], object]
    review: Callable[[], object]
    can_step: bool
    """Whether the player may say that a word is played, as no overlay follows the screen."""
    move_panel: Callable[[], object] | None = None

    def offered(self, view: View) -> list[Control]:
        follower, session, settings = self.follower, self.follower.session, view.settings
        controls = []
        for level, title in settings.options["help"].items():
            key, run = level[: 4 if level == "quiet" else 2], partial(session.set_help, level)
            controls.append(
                Control(key, level, title, run, Kind.SWITCH, "", level == settings.help)
            )
        if (game := view.game) and follower.sight.snapshot:
            controls += [*self._for_hint(game), *self._for_game(game), *self._for_rules(view)]
        pause = ("Resume", Kind.BUTTON) if follower.is_paused else ("Pause", Kind.MENU)
        controls.append(Control("p", "pause", pause[0], follower.toggle_pause, pause[1]))
        if self.move_panel:
            controls.append(
                Control("s", "side", "Move to the other side", self.move_panel, Kind.MENU)
            )
        if game and game.played:
            kind = Kind.BUTTON if game.is_over else Kind.MENU
            controls.append(Control("rev", "review", "Review this game", self.review, kind))
        return [
            *controls,
            Control("pag", "page", "Open the page", self.open_page),
            Control("q", "quit", "Quit", follower.stop, Kind.MENU),
        ]

    def _for_hint(self, game: GameView) -> Iterator[Control]:
        session, moves, hint = self.follower.session, game.advice.moves, game.hint
        if game.revealed is not None and not game.is_over:
            label = "One more letter" if game.revealed else "Nudge me"
            yield Control("m", "more", label, session.reveal)
        if len(moves) > 1:
            following = partial(session.choose, (game.chosen + 1) % len(moves))
            yield Control("n", "next", "Next word", following)
        if hint:
            ban = partial(session.ban, moves[game.chosen].word)
            yield Control("r", "refused", "Game refused it", ban)
        if self.can_step and (hint or game.should_pass):
            yield Control("d", "done", "I played it" if hint else "I added it", session.play_hint)
        if self.can_step and game.can_go_back:
            yield Control("b", "back", "Back", session.go_back)
        if self.can_step and game.can_pass:
            yield Control("ro", "row", "I added a row", session.add_row, Kind.MENU)
        if (plan := game.plan) and plan.best_word:
            veto = partial(session.veto, plan.best_word)
            yield Control("v", "veto", f"Plan without {plan.best_word.upper()}", veto, Kind.MENU)
            for index, other in enumerate(plan.others):
                take = partial(session.choose_plan, index)
                yield Control("o", "other", f"Other plan: {other}", take, Kind.MENU, f"{index + 1}")

    def _for_game(self, game: GameView) -> Iterator[Control]:
        session = self.follower.session
        if turn := game.unsure:
            for index, label in enumerate(turn.choices):
                choose = partial(session.choose_word, turn.turns, index)
                kind = Kind.BUTTON if index < _MOST_CHOICES else Kind.MENU
                yield Control("w", "word", f"I played {label}", choose, kind, f"{index + 1}")
        if game.teaching_offer:
            yield Control("t", "teach", game.teaching_offer, session.teach)
        if game.can_unteach:
            yield Control("u", "unteach", "Forget that shape", session.unteach)
        if word := game.unlisted:
            add = partial(session.add_word, word)
            yield Control("a", "add", f"Add {word.upper()} to my words", add)
        if game.wordnik_offer:
            kind = Kind.MENU if game.played else Kind.BUTTON
            yield Control("y", "yes", "Get Wordnik's list", self._get_wordnik, kind)
            yield Control("no", "no", "Decline that list", session.decline_wordnik, kind)

    def _for_rules(self, view: View) -> Iterator[Control]:
        assert view.game
        rules, rescore = view.game.advice.rules, self.follower.session.rescore
        for name, field, chosen in ("rules", "edition", rules.name), ("mode", "mode", rules.mode):
            for value, title in view.settings.options[name].items():
                if value != "auto":
                    run = partial(rescore, **{field: value})
                    yield Control(name, name, title, run, Kind.RULES, value, value == chosen)

    def _get_wordnik(self) -> str:
        def download() -> None:
            try:
                self.follower.session.get_wordnik()
            except SpellHelperError as error:
                self.follower.session.warn(error.message)

        threading.Thread(target=download, name="wordnik", daemon=True).start()
        return "Downloading."


def cautions(game: GameView) -> list[str]:
    """What could cost the player the game or its points, apart from a misread."""
    return list(filter(None, [game.danger, game.plan.risk if game.plan else "", game.score_note]))


def remarks(game: GameView) -> list[str]:
    """Where the game stands, and what the hint means and is for."""
    if game.is_over:
        return list(filter(None, [game.summary]))
    lines = [game.search.text] if game.search else []
    if (plan := game.plan) and game.revealed != 0:
        lines.append(plan.heading and f"{plan.place}. {plan.heading}.")
        lines += [plan.purpose * (not game.chosen), plan.at_stake]
    return list(filter(None, [*lines, game.meaning, game.wordnik_offer * (not game.played)]))
