"""The application: all that a player can do, and the one view of it that front ends draw."""

from __future__ import annotations

import threading
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from spellhelper.advice import ADD_A_ROW, rules_line
from spellhelper.errors import SpellHelperError
from spellhelper.play import wording
from spellhelper.play.planning import prepare_planner
from spellhelper.play.rules_choice import assumption
from spellhelper.play.session.boards import BoardCommands
from spellhelper.play.session.choices import ChoiceCommands
from spellhelper.play.session.hints import HintCommands
from spellhelper.play.session.moves import MoveCommands, UnlistedWordError
from spellhelper.play.view import GameView, SettingsView, View, WayBack
from spellhelper.play.word_choice import WORDNIK_OFFER
from spellhelper.storage import LOCK_SECONDS
from spellhelper.words.definitions import meaning

if TYPE_CHECKING:
    from spellhelper.play.review.reviews import Reviews

__all__ = ["Session", "UnlistedWordError"]


class Session(BoardCommands, MoveCommands, ChoiceCommands, HintCommands):
    """One player's game, grid and choices. Any thread may call any method.

    A command raises SpellHelperError if it cannot be done. One that gives a text gives a note
    for the player. `listeners` are called after each change, on its thread, and must not wait.

    Args:
        settings: By default, as saved.
        store: Where games are kept. Without one, nothing is.
        warn: Hears of failures that stop nothing, such as a game that cannot be saved.
    """

    @cached_property
    def reviews(self) -> Reviews:
        """Reviews of the stored games, and practice."""
        from spellhelper.play.review.reviews import Reviews

        assert self.store, "Only stored games can be reviewed."
        return Reviews(self.store, self.words, self._announce, self.warn)

    def view(self, top: int | None = 1) -> View:
        """What to show, with up to `top` suggestions. An answer in it counts as seen."""
        with self._lock:
            if not self._depth:
                self._refresh()
            game, games = None, self._library.games
            if self.has_game and not self.grid:
                game, games = self._game_view(top), games[1:]
            left = next((game for game in games if game.has_moves), None)
            return View(
                stamp=self._stamp,
                game=game,
                grid=self.grid,
                way_back=WayBack(left.id, wording.way_back(left)) if left else None,
                settings=self._settings_view(),
            )

    def warm_up(self) -> None:
        """Load in the background what is slow to load, before the player needs it."""

        def load() -> None:
            import_module("spellhelper.vision.reader")
            with suppress(SpellHelperError):  # The picture that needs this list will report it.
                _ = self.words.widest
            for rising in False, True:
                prepare_planner(rising).exception()
                self._announce()

        threading.Thread(target=load, name="warm-up", daemon=True).start()

    def close(self) -> None:
        """Stop all work, and store whatever is unsaved."""
        self.wait_for_score()
        with self._lock:
            self._adviser.is_planning = False
            self._adviser.drop_search()
            if "reviews" in self.__dict__:
                self.reviews.stop()
            if self._retry:
                self._retry.cancel()
            self._library.flush(LOCK_SECONDS)

    def _game_view(self, top: int | None) -> GameView:
        adviser, words = self._adviser, self.words
        game, at, step, revealed = adviser.game, adviser.position, adviser.step, adviser.revealed
        line, chosen, is_answer = game.line, adviser.chosen, revealed is None
        advice = at.advice() if revealed == 0 else adviser.suggested(top and max(top, chosen + 1))
        should_pass = revealed != 0 and adviser.should_pass
        hint = advice.moves[chosen] if advice.moves and not should_pass else None
        adviser.note_shown(hint)

        plan = step and wording.plan_view(step[0], advice, step[1], line.score, spoil=is_answer)
        suggestions = [wording.move_view(advice, move) for move in advice.moves if is_answer]
        if plan and plan.at_stake:
            suggestions[1:] = [
                replace(m, notes=("leaves the plan", *m.notes)) for m in suggestions[1:]
            ]
        bonus = line.bonus if at.is_over or (plan and 0 < plan.done == plan.count) else 0
        ending = "The game is over" if line.rules.mode != "tower" else "No word left"
        glyph = None if self._lesson else self._corrected_glyph
        unlisted = (word for word in line.played[-1:] if words.lexicon.word_id(word) < 0)
        history, asked = wording.history(game), line.undecided
        return GameView(
            id=game.id,
            key=f"{hash((at.key, *sorted(at.reading.doubts))):x}",
            advice=advice,
            reading=at.reading,
            source=self.source,
            rules_line=rules_line(line.rules),
            rules_note="" if self._is_rescored else assumption(line.rules, self.settings),
            score=line.score,
            bonus=bonus,
            score_line=wording.score_line(line, bonus),
            score_sure=line.is_score_sure,
            score_note=wording.score_note(line),
            is_score_pending=self._scorekeeper.is_pending,
            unsure=next((turn for turn in history if asked and turn.turns >= asked), None),
            played=line.played,
            summary=wording.summary(line),
            status=ending if at.is_over else ADD_A_ROW * should_pass,
            danger=advice.danger,
            is_over=at.is_over,
            can_pass=line.rules.rises and not at.is_over,
            should_pass=should_pass,
            revealed=revealed,
            hint=wording.move_view(advice, hint, revealed) if hint else None,
            chosen=chosen,
            suggestions=tuple(suggestions),
            meaning=f"{hint.word.upper()}: {meaning(hint.word)}" if hint and is_answer else "",
            plan=plan,
            search=wording.search_view(adviser.search, line.score) if adviser.search else None,
            history=history,
            lines=wording.lines(game),
            can_go_back=len(line) > 1,
            can_go_forward=any(game.ahead()),
            vetoed=tuple(sorted(game.vetoed)),
            unlisted=next(unlisted, ""),
            teaching_offer=f"Always read that shape as {glyph[1]}" if glyph else "",
            can_unteach=bool(self._lesson),
            wordnik_offer=WORDNIK_OFFER * words.offers_wordnik_for(line.rules),
            first_board=str(line.turns[0].board),
            typed_words=game.typed_words,
        )

    def _settings_view(self) -> SettingsView:
        adviser, words, settings = self._adviser, self.words, self.settings
        return SettingsView(
            rules=settings.rules,
            mode=settings.mode,
            vocabulary=words.vocabulary,
            help=adviser.level,
            goal=adviser.request.goal,
            seconds=adviser.request.seconds,
            is_planning=adviser.is_planning,
            word_list=f"{words.lexicon.name}, {len(words.lexicon):,} words",
            can_get_wordnik=words.lacks_wordnik,
            options=wording.OPTIONS,
        )
