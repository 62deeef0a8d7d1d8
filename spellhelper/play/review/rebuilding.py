"""A game from its first board and its words, which is all that a phone player has."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from spellhelper.board import Board
from spellhelper.errors import IllegalMoveError, LimitError, Message
from spellhelper.parsing.played import Played, parse_played
from spellhelper.play.line import Line
from spellhelper.play.review.readings import Fork, ReadingSearch
from spellhelper.solver.planner.api import MAX_SIDE
from spellhelper.solver.rules import EDITIONS, Move, Rules, make_rules

SEARCH_STEPS = 1_000_000
"""About a second. A real game takes a few hundredths of that."""
_PREFIX_STEPS = SEARCH_STEPS // 5
_ADD_SCORES = "add the game's scores, like SPICE:165."
_ADD_START = "to choose another, add the row and column of the word's first tile, like SPICE@3.0."


class Ambiguity(NamedTuple):
    """A word of a typed list that fits the whole game in more than one way."""

    turn: int
    word: str
    scores: tuple[int, ...]
    """What it may have scored, highest first."""


class Transcript(NamedTuple):
    rules: Rules
    moves: tuple[Move, ...]
    ambiguities: tuple[Ambiguity, ...]
    warnings: tuple[Message, ...]

    def played_from(self, start: Line) -> Line:
        """The moves as a line. Its last reading keeps the warnings."""
        line = reduce(Line.with_move, self.moves, replace(start, rules=self.rules))
        reading = line.last.reading
        return line.with_last(reading=replace(reading, warnings=reading.warnings + self.warnings))


def rebuild(board: Board, played: str, rules: Rules, *, any_edition: bool = False) -> Transcript:
    """Find paths that make a list such as `spice:165,cat` legal. Its words need be in no list.

    Where several readings fit, the one with the highest total is taken, and the transcript says
    so. With `any_edition`, the others are tried if the scores do not fit `rules`.

    Raises:
        InputError: The list cannot be read, or one of its words cannot be made.
        LimitError: The board is too large, or the list too ambiguous.
    """
    if max(board.width, board.height) > MAX_SIDE:
        raise LimitError(
            f"The board is {board.width} by {board.height}: "
            f"games are reviewed on boards of up to {MAX_SIDE} by {MAX_SIDE}."
        )
    entries = parse_played(played)
    _refuse_repeats(entries)
    rules, search, warnings = _fit(board, entries, rules, any_edition)
    ambiguities = tuple(_ambiguities(search.root))
    if ambiguities or not search.is_complete:
        warnings += (_ambiguity_warning(search, ambiguities),)
    return Transcript(rules, tuple(search.root.best_moves()), ambiguities, warnings)


def _fit(
    board: Board, entries: list[Played], rules: Rules, any_edition: bool
) -> tuple[Rules, ReadingSearch, tuple[Message, ...]]:
    """A search that has found a reading, the rules that it took, and what to say of that."""
    search = ReadingSearch(board, rules, entries, SEARCH_STEPS)
    if search.root.readings:
        return rules, search, ()
    if not search.is_complete:
        raise _too_ambiguous(entries, search)
    if any(entry.score is not None for entry in entries):
        for name in sorted(EDITIONS.keys() - {rules.name}, reverse=True) if any_edition else ():
            other = make_rules(name, rules.mode, rules.ceiling)
            if (found := ReadingSearch(board, other, entries, _PREFIX_STEPS)).root.readings:
                cause = f"The scores fit {other.name} rules, not {rules.name}, so those are used."
                return other, found, (Message("rules-from-scores", cause),)
        if rules.estimated:
            entries = [entry._replace(score=None) for entry in entries]
            if (found := ReadingSearch(board, rules, entries, SEARCH_STEPS)).root.readings:
                cause = f"The scores are set aside, since {rules.name} rules only estimate them."
                return rules, found, (Message("scores-set-aside", cause),)
            if not found.is_complete:
                raise _too_ambiguous(entries, found)
    raise _first_failure(board, rules, entries)


def _ambiguities(root: Fork) -> Iterator[Ambiguity]:
    forks, number = {root}, 1
    while ways := [way for fork in forks for way in fork.ways]:
        if len(ways) > len(forks):
            scores = sorted({way.move.score for way in ways}, reverse=True)
            yield Ambiguity(number, ways[0].move.word, tuple(scores))
        forks, number = {way.then for way in ways}, number + 1


def _ambiguity_warning(search: ReadingSearch, ambiguities: Sequence[Ambiguity]) -> Message:
    count = f"{search.root.readings:,}" if search.is_complete else "Too many"
    words = ", ".join(
        f"{word.upper()} (word {number}, for {_either(scores)})"
        for number, word, scores in ambiguities
    )
    differ = f", which differ at {words}" if words else ""
    cause = f"{count} readings are possible{differ}. The highest total found is used"
    scores_tell = not search.is_complete or any(len(one.scores) > 1 for one in ambiguities)
    return Message("ambiguous-game", cause, _ADD_SCORES if scores_tell else _ADD_START)


def _refuse_repeats(entries: Sequence[Played]) -> None:
    words = [entry.word for entry in entries]
    for index, word in enumerate(words):
        if word in words[:index]:
            raise _unplayable(
                index, word, "is in the list twice", "a word counts once a game, so take one out."
            )


def _too_ambiguous(entries: Sequence[Played], search: ReadingSearch) -> LimitError:
    word = entries[search.deepest].word.upper()
    cause = f"The list has too many readings to try, and none so far makes {word}"
    return LimitError(Message("too-ambiguous", cause, f"check that word, or {_ADD_SCORES}"))


def _first_failure(board: Board, rules: Rules, entries: list[Played]) -> IllegalMoveError:
    """The error for the first word that no reading of the earlier ones allows."""

    def is_hopeless(index: int) -> bool:
        prefix = entries[: index + 1]
        return ReadingSearch(board, rules, prefix, _PREFIX_STEPS, just_one=True).is_hopeless

    index = bisect_left(range(len(entries) - 1), True, key=is_hopeless)
    word, score, start = entries[index]
    if len(word) < rules.min_length:
        return _unplayable(index, word, "is too short", f"a word has {rules.min_length} letters.")
    forks = {ReadingSearch(board, rules, [*entries[:index], Played(word)], _PREFIX_STEPS).root}
    for _ in range(index):
        forks = {way.then for fork in forks for way in fork.ways}
    scores = sorted({way.move.score for fork in forks for way in fork.ways}, reverse=True)
    if scores and score is not None and score not in scores:
        fault = f"scores {_either(scores)} by {rules.name} rules, not {score:,}"
        return _unplayable(index, word, fault, "check the score, the rules, the tiles and stars.")
    if scores and start:
        fault = f"cannot start at row {start[0]}, column {start[1]}"
        return _unplayable(index, word, fault, "count from 0, on the board as it then stood.")
    where = f"after {entries[index - 1].word.upper()}" if index else "on this board"
    remedy = "check its spelling, the board's letters, and that no earlier word is missing."
    return _unplayable(index, word, f"cannot be made {where}", remedy)


def _unplayable(index: int, word: str, fault: str, remedy: str) -> IllegalMoveError:
    cause = f"Word {index + 1}, {word.upper()}, {fault}"
    return IllegalMoveError(Message("unplayable-word", cause, remedy))


def _either(scores: Sequence[int]) -> str:
    if len(scores) > 3:
        return f"{scores[-1]:,} to {scores[0]:,}"
    return " or ".join(f"{score:,}" for score in scores)
