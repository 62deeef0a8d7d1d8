"""Which rules a game is played by, where the player has left the edition or the mode at `auto`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from spellhelper.advice import rules_line
from spellhelper.errors import Message
from spellhelper.play.line import Line, TurnKind
from spellhelper.reading import Reading
from spellhelper.settings import Settings
from spellhelper.solver.rules import Rules, choose_rules

if TYPE_CHECKING:
    from spellhelper.play.game import Game

_MODES_OF_GOALS = {"survive": "puzzle", "clear": "tower", "longest-word": "tower"}


def mode_for(goal: str, mode: str) -> str:
    """The mode to plan in. Some goals settle a mode of `auto`."""
    return _MODES_OF_GOALS.get(goal, mode) if mode == "auto" else mode


def rules_for(reading: Reading, edition: Rules | str, mode: str) -> Rules:
    """The rules for a new game. A typed board's height is its ceiling."""
    look, well, pictured = reading.edition, reading.well_height, reading.lattice is not None
    return choose_rules(edition, reading.board, look, mode, well, pictured=pictured)


def rules_of(line: Line, edition: str, mode: str) -> Rules:
    """The rules for a game under way. A first board whose top row is in use shows no ceiling."""
    first = line.turns[0].reading
    well = line.last.reading.well_height or first.well_height or line.rules.ceiling
    pictured = any(first.board.tiles[0])
    return choose_rules(edition, first.board, first.edition, mode, well, pictured=pictured)


def with_rules_seen(game: Game, settings: Settings) -> Game:
    """The game once its latest board has shown that rows rise, or how high its well is."""
    line, rules = game.line, game.rules
    if rules.rises:
        well = line.last.reading.well_height or rules.ceiling
        return game.continued_by(rules.in_mode(rules.mode, well))
    if settings.mode == "auto" and line.last.kind is TurnKind.ROWS:
        return game.continued_by(rules_of(line, settings.rules, "puzzle"))
    return game


def is_wanted(rules: Rules, settings: Settings) -> bool:
    return settings.rules in ("auto", rules.name) and settings.mode in ("auto", rules.mode)


def assumption(rules: Rules, settings: Settings) -> str:
    """What was inferred, as a `Message`. Empty if the player chose both edition and mode."""
    inferred = [
        name
        for name, choice in (("edition", settings.rules), ("mode", settings.mode))
        if choice == "auto"
    ]
    if not inferred:
        return ""
    cause = f"Rules: {rules_line(rules)}. The {' and '.join(inferred)} came from the board"
    return Message("rules-assumed", cause, "choose others if they are wrong.")
