"""A session's commands that ask for hints and plans."""

from spellhelper.board import Cell
from spellhelper.errors import InputError
from spellhelper.play import wording
from spellhelper.play.adviser import Adviser
from spellhelper.play.guide import Guide
from spellhelper.play.planning import PlanRequest, PlanSearch
from spellhelper.play.session.core import SessionCore, command
from spellhelper.play.view import MoveView
from spellhelper.words import definitions


class HintCommands(SessionCore):
    @property
    def search(self) -> PlanSearch | None:
        """The search for a plan that is running, if one is."""
        return self._adviser.search

    @property
    def step(self) -> tuple[Guide, int] | None:
        """The plan that the game is on, and how many of its moves have been played."""
        return self._advising.step

    @command
    def set_help(self, level: str, request: PlanRequest | None = None) -> None:
        """Choose one of `wording.HELP_LEVELS`. A nudge comes from plans if the answers did."""
        wording.check_option("help", level)
        self._adviser.request = request or self._adviser.request
        self._adviser.set_level(level)

    @command
    def choose(self, index: int) -> None:
        """Make another suggestion the hint, counting from 0."""
        self._advising.choose(index)

    @command
    def reveal(self) -> None:
        """Give away one more letter of a nudge."""
        self._advising.reveal()

    def anticipate(self) -> None:
        """Rank the words that follow the hint, so that they are ready if it is played."""
        with self._lock:
            if self.has_game and (hint := self._adviser.shown) and not self.game.rules.rises:
                self._expected = self.position.after(hint)

    def word_list(
        self,
        top: int | None = None,
        *,
        through: Cell | None = None,
        pattern: str = "",
        min_length: int = 0,
        sort: str = "score",
    ) -> tuple[list[MoveView], int]:
        """The first `top` words that pass the filters, and how many do. They count as seen."""
        at = self.position
        self._adviser.answered.add(at.board)
        if through or pattern:
            paths = at.paths(through=through, pattern=pattern, min_length=min_length, sort=sort)
            advice = at.advice([best for best, *_ in paths.values()])
        else:  # Several times quicker, as it keeps only each word's best path.
            advice = at.ranked(min_length=min_length, sort=sort)
        return [wording.move_view(advice, move) for move in advice.moves[:top]], len(advice.moves)

    def paths_of(self, word: str) -> list[MoveView]:
        """Every way to play a word, best first."""
        advice = self.position.spelling(word)
        return [wording.move_view(advice, move) for move in advice.moves]

    def meaning(self, word: str) -> str:
        return definitions.meaning(word)

    @command
    def start_plan(self, request: PlanRequest) -> None:
        """Plan from here, and again whenever this game leaves its plan."""
        wording.check_option("goal", request.goal)
        self._advising.request = request
        self._advising.start_search()

    @command
    def take_plan(self, guide: Guide, request: PlanRequest) -> None:
        """Follow a plan that `request` has already made for this game."""
        self._take(self.game.with_guide(guide))
        self.set_help("plan", request)

    def stop_planning(self) -> None:
        """Take the best plan so far. It arrives within a moment."""
        if search := self.search:
            search.stop()

    @command
    def cancel_plan(self) -> None:
        """Give up the search. A plan that the game is on stays."""
        self._advising.keep_to_present_plan()

    @command
    def choose_plan(self, index: int) -> None:
        """Take one of the plan's `others`. The plan that it replaces becomes one of them."""
        step = self._advising.step
        others = step[0].alternatives(self.position.lexicon) if step and not step[1] else []
        if not 0 <= index < len(others):
            raise InputError(f"There is no other plan {index + 1}: choose a listed one.")
        self._take(self.game.with_guide(others[index]))

    @property
    def _advising(self) -> Adviser:
        """The adviser, for a command that needs a board."""
        _ = self.game
        return self._adviser
