"""Why a move cost points, in plain words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from spellhelper.board import Board
from spellhelper.play.review.results import NEARLY, Reason
from spellhelper.play.review.valuing import Prospect, Valuation
from spellhelper.solver.rules import Move, Rules

_MOST_OF_A_KIND = 2
"""Of the harms that a move did, and of the words that it passed over."""
_CHEAP_STAR = 2
"""A star was spent cheaply if a word with it could have scored this many times as much."""
_MAIN_CAUSE = 0.5
"""A cause is named only if it and the loss are within this ratio."""
_TOWERING = 3
"""A column this much taller than both neighbours has tiles that only it can spell words with."""


@dataclass(frozen=True, slots=True)
class Inquiry:
    """One move, and all that is known of its position."""

    rules: Rules
    board: Board
    move: Move
    ranking: Sequence[Move]
    """Every word that was there, best first."""
    everyday: Move | None
    valuation: Valuation

    def reasons(self) -> tuple[Reason, ...]:
        """The most telling first."""
        passed_over = [*self._longer_form(), *self._better_word(), *self._better_path()]
        passed_over = passed_over[:_MOST_OF_A_KIND]
        if not self.valuation.loss:
            return tuple(passed_over)
        harms = [
            *(list(self._stars()) or self._broken_word()),
            *self._bonus(),
            *self._stranded_column(),
        ]
        return (*harms[:_MOST_OF_A_KIND], *passed_over) or (self._better_line(),)

    def _stars(self) -> Iterator[Reason]:
        stars = set(self.board.stars)
        used, gone = stars.intersection(self.move.path), stars.intersection(self.move.cleared)
        starred = [
            (turn, move)
            for turn, (board, move) in enumerate(self._along(self.valuation.before))
            if set(board.stars).intersection(move.path)
        ]
        if not gone or not starred:
            return
        turn, prize = max(starred, key=lambda pair: pair[1].score)
        kept = max((move.score for move in self.valuation.after.moves), default=0)
        if prize.score <= kept:
            return
        dream = f"{_named(prize)} {_when(turn)}"
        if gone - used:
            text = f"It swept away {_stars(len(gone - used))} unused. {dream}."
            yield Reason("star-swept", "A star swept away", text)
        elif prize.score >= _CHEAP_STAR * self.move.score:
            text = f"It spent {_stars(len(used))} on {self.move.score:,} points. {dream}."
            yield Reason("star-spent", "A star spent cheaply", text)

    def _bonus(self) -> Iterator[Reason]:
        before, after, loss = self.valuation
        lost = before.bonus - after.bonus
        is_sure = after.proven or lost >= _MAIN_CAUSE * loss
        if is_sure and 0 < _MAIN_CAUSE * lost <= loss:  # Or else it was traded for points.
            verdict = "It put" if after.proven else "It seems to have put"
            text = f"{verdict} {lost:,} of clearing bonus out of reach. {self._opening()} kept it."
            yield Reason("bonus-lost", "The clearing bonus lost", text)

    def _stranded_column(self) -> Iterator[Reason]:
        before, after, _ = self.valuation
        played = self.rules.play(self.board, self.move)
        ends = (
            _heights(self._last_board(self.board, before)),
            _heights(self._last_board(played, after)),
        )
        for column, (was, now) in enumerate(zip(_leads(self.board), _leads(played), strict=True)):
            if now >= _TOWERING and now > was and ends[1][column] > ends[0][column] + 1:
                text = (
                    f"It left the {_ordinal(column + 1)} column {now} tiles above its neighbours, "
                    "where few words can reach."
                )
                yield Reason("column-stranded", "A column stranded", text)
                return

    def _longer_form(self) -> Iterator[Reason]:
        if longer := self._longer():
            text = f"The same word went further: {_named(longer)}."
            yield Reason("longer-form", "A longer form missed", text)

    def _better_word(self) -> Iterator[Reason]:
        """The best everyday word, and a rarer one if that is clearly better again."""
        names, least, longer = [], self.move.score / NEARLY, self._longer()
        for kind, other in ("everyday", self.everyday), ("rarer", next(iter(self.ranking), None)):
            if other and other.score > least and other.word != self.move.word:
                least = other.score / NEARLY
                names += [f"the {kind} word {_named(other)}"] * (other != longer)
        if names:
            yield Reason("better-word", "A better word missed", f"You had {', and '.join(names)}.")

    def _better_path(self) -> Iterator[Reason]:
        for other in self.ranking:
            if other.word == self.move.word and other.score > self.move.score:
                text = f"Another path gave {_named(other)}."
                yield Reason("better-path", "A better path missed", text)

    def _broken_word(self) -> Iterator[Reason]:
        before, after, loss = self.valuation
        turn, prize = max(enumerate(before.moves), key=lambda pair: pair[1].score)
        kept = max(move.score for move in (self.move, *after.moves))
        if turn and prize.score - kept >= _MAIN_CAUSE * loss:
            text = f"It broke up a bigger word: {_named(prize)} {_when(turn)}."
            yield Reason("word-broken", "A bigger word broken up", text)

    def _better_line(self) -> Reason:
        text = f"{self._opening()} would have led to more."
        return Reason("better-line", "A better line missed", text)

    def _longer(self) -> Move | None:
        """The best word that holds the played one, on some of the same tiles."""
        word, cells = self.move.word, set(self.move.path)
        forms = (m for m in self.ranking if word in m.word and word != m.word)
        return next((m for m in forms if m.score > self.move.score and cells & {*m.path}), None)

    def _opening(self) -> str:
        first = self.valuation.before.moves[0]
        other_path = "Another path of " * (first.word == self.move.word)
        return f"{other_path}{_named(first)}"

    def _along(self, prospect: Prospect) -> Iterator[tuple[Board, Move]]:
        board = self.board
        for move in prospect.moves:
            yield board, move
            board = self.rules.play(board, move)

    def _last_board(self, board: Board, prospect: Prospect) -> Board:
        for move in prospect.moves:
            board = self.rules.play(board, move)
        return board


def _heights(board: Board) -> list[int]:
    return [len(column) for column in board.columns]


def _leads(board: Board) -> Iterable[int]:
    """How far each column stands above the taller of its neighbours."""
    heights = [0, *_heights(board), 0]
    return (heights[c] - max(heights[c - 1], heights[c + 1]) for c in range(1, board.width + 1))


def _named(move: Move) -> str:
    return f"{move.word.upper()} for {move.score:,}"


def _when(moves_before: int) -> str:
    if not moves_before:
        return "was there"
    return f"was {moves_before} move{'s' * (moves_before > 1)} away"


def _stars(count: int) -> str:
    return "a star" if count == 1 else f"{count} stars"


def _ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"
