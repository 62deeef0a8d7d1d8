"""Weighing the numbers in a game's pictures against the points that its words could have made.

A number that fits the rules settles which word was played. One that does not may be misread,
still counting up, or no score at all, so it overrules them only once the next word bears it out.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import accumulate
from typing import TYPE_CHECKING

from spellhelper.errors import InputError
from spellhelper.play.line import Basis, Line, Turn, TurnKind

if TYPE_CHECKING:
    from spellhelper.vision.scoreboard import Change

FEW_TOTALS = 8
"""With more possible totals than this, a stray number could be one of them."""
LEAST_RATIO, MOST_RATIO = 0.4, 4.0
"""How far the game's points for a word may be from ours, and still be taken for them."""


def with_score(line: Line, since: int, changes: Sequence[Change]) -> tuple[Line, Change] | None:
    """The line as the game's score tells it, and which of the `changes` that score is.

    They are between the pictures of `line.until(since)` and of `line`, likeliest first.
    """
    line = Line(line.rules, (*line.turns[:since], *map(_reopened, line.turns[since:])))
    before = line.until(since)
    changes = [change for change in changes if change.new not in _totals(before)]  # Lagging.
    for weigh in _agreeing, _matching, _shifted, _disagreeing:
        found = [(new, change) for change in changes if (new := weigh(line, before, change))]
        if found and (weigh is not _matching or len({new.score for new, _ in found}) == 1):
            return found[0]
    return None


def with_choice(line: Line, count: int, index: int) -> Line:
    """The line once the player has picked a choice for the last word in its first `count` turns."""
    at = max((n for n, turn in enumerate(line.turns[:count]) if turn.words), default=0)
    turn = line.turns[at]
    if not 0 <= index < len(turn.choices):
        raise InputError("That move has no such word to choose: pick a listed one.")
    chosen = line.with_turn(at, turn.among([turn.choices[index]]))
    for end in range(at + 1, line.confirmed + 1):  # A later total may now settle other words.
        if (total := line.until(end).score) == line.turns[end - 1].shown:
            chosen = _spliced(_fitted(chosen.until(end), total), chosen)
    return chosen


def _agreeing(line: Line, before: Line, change: Change) -> Line | None:
    """The number grew by the word's points, with or without the end bonus, from our own total."""
    if change.old is None or not (earlier := _fitted(before, change.old)):
        return None
    line = _spliced(earlier, line)
    return _fitted(line, change.new) or _fitted(line, change.new - line.bonus)


def _matching(line: Line, before: Line, change: Change) -> Line | None:
    """The number is one of the few totals that the words could have made."""
    is_telling = not _is_open(before) and len(_totals(line)) <= FEW_TOTALS
    return _fitted(line, change.new) if is_telling else None


def _shifted(line: Line, before: Line, change: Change) -> Line | None:
    """The number grew by the word's points, but from a total that we did not have."""
    old, new = change.old, change.new
    if old is None or not change.is_clear or new - old not in _gains(line.turns[len(before) :]):
        return None
    if _is_open(before) or before.rules.estimated or old == before.disputed:
        earlier = _believed(before, old)
        return earlier and _believed(_spliced(earlier, line), new)
    since = before.turns[before.confirmed :]
    could_be = not before.confirmed or _is_near(old - before.until(before.confirmed).score, since)
    return line.with_last(shown=new) if could_be else None


def _disagreeing(line: Line, before: Line, change: Change) -> Line | None:
    """The number was the score, and grew by other points than the rules give."""
    turns, new = line.turns[len(before) :], change.new
    is_first = before.is_score_sure and not before.score  # A lone 0 is hard to read.
    old = 0 if change.old is None and is_first else change.old
    is_label = before.score > 0 and new in _gains(turns)  # Of the last word's own points.
    if old is None or new <= old or is_label or not change.is_clear:
        return None
    was_known = old in _totals(before)
    if any(turn.kind is TurnKind.UNIDENTIFIED for turn in turns):
        return _believed(_spliced(_fitted(before, old), line), new) if was_known and old else None
    if not _is_near(new - old, turns):
        return None
    last = next((turn for turn in reversed(before.turns) if turn.move), before.last)
    has_agreed = last.move and last.basis is Basis.SCREEN and not last.is_overruled
    if line.rules.estimated and not has_agreed:
        is_believed = was_known or _is_open(before) or before.is_estimate or old == before.disputed
    elif was_known and _is_open(line):
        is_believed = True
    elif was_known or old == before.disputed:
        # The second in a row is believed, unless it is low, as a counter on its way up is.
        is_second = old == before.disputed or last.is_overruled
        is_whole = any((new - old) % len(word) == 0 for turn in turns for word in turn.words)
        is_believed = is_second and is_whole and new > max(_totals(line))
    else:
        return None
    earlier = _believed(before, old) if was_known or is_believed else None
    line = _spliced(earlier, line)
    return _believed(line, new) if is_believed else line.with_last(shown=new)


def _believed(line: Line, total: int) -> Line | None:
    """The line with this total. What no choice of words explains goes to the likeliest turn."""
    if fitted := _fitted(line, total):
        return fitted
    turns = dict(list(enumerate(line.turns))[line.confirmed :])
    unknown = [n for n, turn in turns.items() if turn.basis is Basis.UNKNOWN]
    words = [n for n, turn in turns.items() if turn.move and n not in unknown]
    if not line.confirmed and not unknown:
        unknown = [0]  # A level board was not the first of its game after all.
    if not (unknown or words):
        return None
    index = unknown[0] if unknown else words[-1]
    is_trusted = unknown and not line.rules.estimated
    suspects = [*unknown, *(n for n in words if not (is_trusted and turns[n].is_score_sure))]
    turn = turns[index]
    if (score := turn.score + total - line.score) < 0:
        return None
    if turn.options:  # Points are a multiple of the word's length.
        turn = turn.counted_as(min(turn.options, key=lambda move: score % len(move.word) > 0))
    turn = replace(turn, score=score, basis=Basis.SCREEN if suspects == [index] else Basis.UNKNOWN)
    return line.with_turn(index, turn).with_last(shown=total)


def _fitted(line: Line, total: int) -> Line | None:
    """The line with words chosen to make this total, if any do."""
    first = line.confirmed
    turns, gain = line.turns[first:], total - line.until(first).score
    earlier = [*accumulate(turns, _added, initial={0})]
    later = [*accumulate(reversed(turns), _added, initial={0})][::-1]
    if gain not in later[0]:
        return None
    left, fitted = gain, []
    for turn, sums_before, sums_after in zip(turns, earlier, later[1:], strict=False):
        points = next(points for points in _points(turn) if left - points in sums_after)
        others = (other for other in _points(turn) if other != points)
        is_only = not any(gain - other - s in sums_after for other in others for s in sums_before)
        basis = Basis.SCREEN if is_only and (turn.move or not turn.is_sure) else turn.basis
        new = replace(turn, score=points, basis=basis)
        moves = (move for move in (turn.move, *turn.options) if move and move.score == points)
        fitted.append(new.counted_as(move) if (move := next(moves, None)) else new)
        left -= points
    return Line(line.rules, (*line.turns[:first], *fitted)).with_last(shown=total)


def _reopened(turn: Turn) -> Turn:
    """The turn as it was before any score was read for it."""
    turn = replace(turn, shown=None)
    if turn.basis is not Basis.SCREEN:
        return turn
    if turn.move:
        return replace(turn, basis=Basis.RULES).counted_as(turn.move)
    return (
        replace(turn, basis=Basis.UNKNOWN, score=0) if turn.kind is TurnKind.UNIDENTIFIED else turn
    )


def _spliced(start: Line | None, line: Line) -> Line:
    return start.with_turns(*line.turns[len(start) :]) if start else line


def _is_open(line: Line) -> bool:
    """Whether its total could be anything."""
    return any(turn.basis is Basis.UNKNOWN for turn in line.turns[line.confirmed :])


def _is_near(gain: int, turns: Sequence[Turn]) -> bool:
    return any(LEAST_RATIO * ours <= gain <= MOST_RATIO * ours for ours in _gains(turns))


def _totals(line: Line) -> set[int]:
    first = line.confirmed
    return _gains(line.turns[first:], line.until(first).score)


def _gains(turns: Iterable[Turn], start: int = 0) -> set[int]:
    return reduce(_added, turns, {start})


def _added(sums: set[int], turn: Turn) -> set[int]:
    return {total + points for total in sums for points in _points(turn)}


def _points(turn: Turn) -> list[int]:
    """What a turn may have scored, likeliest first."""
    return [*dict.fromkeys([turn.score, *(move.score for move in turn.choices)])]
