"""All that a front end shows, already in words. A front end only lays it out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from spellhelper.advice import Advice
from spellhelper.board import Cell
from spellhelper.reading import Reading
from spellhelper.sources import Source

if TYPE_CHECKING:
    from spellhelper.play.open_grid import OpenGrid


@dataclass(frozen=True, slots=True, kw_only=True)
class MoveView:
    """A move. As a nudge, it has only the start of its word and path."""

    label: str
    """`CRISP`, or `CR--- (5)`."""
    letters: str
    """Those on show, in lower case."""
    length: int
    points: str
    path: tuple[Cell, ...]
    cleared: tuple[Cell, ...]
    fatal: bool
    notes: tuple[str, ...]
    """Its warnings, in a few words each."""


class StepView(NamedTuple):
    word: str
    points: str
    purpose: str


@dataclass(frozen=True, slots=True, kw_only=True)
class PlanView:
    """A plan, and the game's place in it. What would give a nudge away is then empty."""

    done: int
    count: int
    total: int
    """The whole game's, with the bonus."""
    place: str
    """Such as "Step 3 of 12"."""
    heading: str
    """Such as "Heading for 9,120"."""
    summary: str = ""
    """Its total and how it ends."""
    steps: tuple[StepView, ...] = ()
    best_word: str = ""
    headline: str = ""
    """The best word and its points."""
    risk: str = ""
    """The chance that the game refuses that word, unless it is slight."""
    purpose: str = ""
    """What the next step is for."""
    at_stake: str = ""
    """What another word, played now, could cost."""
    saved: tuple[Cell, ...] = ()
    """The tiles to leave for the best word."""
    saved_key: str = ""
    """What the mark on those tiles means."""
    others: tuple[str, ...] = ()
    """The next-best plans, which `choose_plan` takes before step 1."""


class SearchView(NamedTuple):
    """A search for a plan, while it runs."""

    text: str
    is_under_way: bool
    """False while the planner compiles."""


class TurnView(NamedTuple):
    """One entry of a game's history. `go_to(line, turns)` leads there."""

    label: str
    line: int
    turns: int
    is_here: bool
    choices: tuple[str, ...] = ()
    """If its word is unsure, each that it may be, with its points. See `Session.choose_word`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class GameView:
    id: int | None
    key: str
    """Changes whenever the board or its words do."""
    advice: Advice
    """The suggested moves whole, for records and pictures. It gives a nudge away."""
    reading: Reading
    source: Source | None
    """The picture that shows this board, if any does. Its reading has the lattice."""
    rules_line: str
    rules_note: str
    """What was assumed about the edition and the mode."""
    score: int
    bonus: int
    """The end bonus, once nothing is left to play."""
    score_line: str
    score_sure: bool
    score_note: str
    """Why the score is unsure, or that the game's own has overruled the rules."""
    is_score_pending: bool
    """Whether the game's own score is still being read."""
    unsure: TurnView | None
    """The latest move whose points depend on which of its `choices` was played."""
    played: tuple[str, ...]
    summary: str
    """The game so far in a sentence, or nothing before its first word."""
    status: str
    """What to do, where that is not to play the hint: "Add a row", "No word left"."""
    danger: str
    is_over: bool
    can_pass: bool
    should_pass: bool
    revealed: int | None
    """How many letters of the hint are on show. None is all of the answer."""
    hint: MoveView | None
    """The move to draw: the suggestion with the index `chosen`."""
    chosen: int
    suggestions: tuple[MoveView, ...]
    """The plan's step, if there is one, and then the best other words. None, beside a nudge."""
    meaning: str
    """The hint's word and what it means."""
    plan: PlanView | None
    search: SearchView | None
    history: tuple[TurnView, ...]
    """The line that the cursor is on."""
    lines: tuple[TurnView, ...]
    """The end of the main line, then of each variation. Empty if there is no variation."""
    can_go_back: bool
    can_go_forward: bool
    vetoed: tuple[str, ...]
    unlisted: str
    """The last word played, if the game took it but the list lacks it."""
    teaching_offer: str
    """What `teach` would do, after a letter has been corrected in a picture."""
    can_unteach: bool
    wordnik_offer: str
    first_board: str
    typed_words: str
    """These two are the game as it can be typed, and so edited."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SettingsView:
    """The player's choices, and for each the options with their titles."""

    rules: str
    mode: str
    vocabulary: str
    """Empty with a word list of the player's own."""
    help: str
    goal: str
    seconds: float | None
    is_planning: bool
    """Whether hints come from plans, as they also can under a nudge."""
    word_list: str
    can_get_wordnik: bool
    options: Mapping[str, Mapping[str, str]]


class WayBack(NamedTuple):
    """The game that the player last left, which `resume` takes up."""

    id: int | None
    label: str


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    stamp: int
    """Names this state, for `Session.acting_on`. A search's progress does not change it."""
    game: GameView | None
    grid: OpenGrid | None
    """Shown in place of the game."""
    way_back: WayBack | None
    settings: SettingsView
