"""Which move to advise, how much of it to give away, and when to plan again."""

from collections.abc import Callable

from spellhelper.advice import Advice
from spellhelper.board import Board
from spellhelper.errors import InputError
from spellhelper.play.game import Game
from spellhelper.play.guide import Guide
from spellhelper.play.planning import PlanRequest, PlanSearch
from spellhelper.play.position import Position
from spellhelper.solver.rules import Move


class Adviser:
    """Part of a `Session`, which holds its lock around every call and calls `update` after it.

    `report` hears the news of each search, on that search's thread.
    """

    game: Game
    position: Position

    def __init__(self, report: Callable[[PlanSearch], None]) -> None:
        self._report = report
        self.request, self.is_planning = PlanRequest(), False
        self.search: PlanSearch | None = None
        """The one that is running."""
        self.chosen = 0
        """Which suggestion is the hint."""
        self.shown: Move | None = None
        """The hint, if the player has seen any of it on this board."""
        self.answered: set[Board] = set()
        """This game's boards whose answer has been on show."""
        self._nudge: int | None = None
        self._asked = 0
        self._latest: PlanSearch | None = None
        self._searched: object = None
        """The key of a position that is not to be searched again unasked."""
        self._hinted: object = None
        self._started: object = None

    # The player's choices.

    @property
    def level(self) -> str:
        if self._nudge is None:
            return "plan" if self.is_planning else "best"
        return "hint" if self._nudge else "quiet"

    @property
    def revealed(self) -> int | None:
        """How many letters of the hint are given away. None is the whole answer."""
        return None if self._nudge is None else self._nudge + self._asked

    def set_level(self, level: str) -> None:
        self._nudge = {"hint": 1, "quiet": 0}.get(level)
        self.chosen = self._asked = 0
        if self._nudge is None:
            self.is_planning, self._searched = level == "plan", self.search and self._searched

    def choose(self, index: int) -> None:
        if index < 0 or len(self.suggested(index + 1).moves) <= index:
            raise InputError(f"There is no suggestion {index + 1}: choose a listed one.")
        self.chosen, self._asked = index, 0

    def reveal(self) -> None:
        self._asked += 1

    def start_search(self) -> None:
        drafts = [self._latest.best] if self._latest and self._latest.best else []
        earlier = [*drafts, *self.game.guides[:1]]
        favour = [guide.plan.best_move.word for guide in earlier if guide.plan.best_move]
        self.drop_search()
        search = PlanSearch(self.position, self.request, self._report, favour, self._latest)
        self.search = self._latest = search
        self.is_planning, self._searched = True, self.position.key

    def drop_search(self) -> None:
        if self.search:
            self.search.stop()
            self.search = self._searched = None

    def keep_to_present_plan(self) -> None:
        """Go on planning only if the game is on a plan, and then for that plan's goal."""
        self.drop_search()
        self.is_planning = True
        if step := self.step:
            self.request = self.request._replace(goal=step[0].goal)
        self.is_planning = step is not None

    def update(self, game: Game, position: Position, *, is_live: bool) -> None:
        """Take the game as it now stands. Live play keeps its level from game to game."""
        is_another = game.started != self._started
        self.game, self.position, self._started = game, position, game.started
        if is_another:
            self.answered, self._searched = set(), None
            if not is_live:
                self.keep_to_present_plan()
        if position.key != self._searched or not self.is_planning:
            self.drop_search()
        if position.key != self._searched and self._needs_plan(is_live):
            self.start_search()
        if (hinted := (position.key, self._planned_move)) != self._hinted:
            self._hinted, self.shown, self.chosen, self._asked = hinted, None, 0, 0

    # The advice.

    @property
    def state(self) -> object:
        """Changes whenever the advice does."""
        return self._hinted, self.level, self.is_planning, self.chosen, self._asked

    @property
    def step(self) -> tuple[Guide, int] | None:
        """The plan that the game is on, and how many of its moves have been played."""
        for guide in self.game.guides if self.is_planning else ():
            if (done := guide.steps_done(self.position.board, self.position.lexicon)) is not None:
                return guide, done
        return None

    @property
    def should_pass(self) -> bool:
        at, step = self.position, self.step
        if at.is_over or self.chosen:
            return False
        if step and step[0].is_one_turn:
            return not step[0].plan.moves
        return at.rules.rises and not at.has_word

    @property
    def hint(self) -> Move | None:
        moves = () if self.should_pass else self.suggested(self.chosen + 1).moves
        return moves[self.chosen] if moves else None

    def suggested(self, top: int | None) -> Advice:
        """The plan's next move, if there is one, and then the best other words."""
        at, first = self.position, self._planned_move
        if at.is_over:
            return at.advice()
        if not first:
            return at.ranked(top)
        others = () if top == 1 else at.ranked(top).moves
        return at.advice([first, *(move for move in others if move.word != first.word)][:top])

    def note_shown(self, hint: Move | None) -> None:
        self.shown = hint
        if self.revealed is None or (hint and self.revealed >= len(hint.word)):
            self.answered.add(self.position.board)

    @property
    def _planned_move(self) -> Move | None:
        """The plan's next. Until there is a plan, that of the running search's best so far."""
        guide, done = self.step or (self.search and self.search.best, 0)
        return guide.plan.moves[done] if guide and done < len(guide.plan.moves) else None

    def _needs_plan(self, is_live: bool) -> bool:
        if not self.is_planning or ((step := self.step) and step[0].goal == self.request.goal):
            return False
        starts = [guide.start for guide in self.game.guides]
        is_looking_back = not is_live and any(line.board in starts for line in self.game.ahead())
        return not (is_looking_back or self.position.is_over)
