"""The session's view as JSON. `page/types.js` describes it."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from spellhelper.board import Board, Cell, Tile
from spellhelper.editions import RARE_LETTERS
from spellhelper.errors import Message, code_of, reworded
from spellhelper.play.review.view import Frame
from spellhelper.play.view import GameView
from spellhelper.reading import Doubt
from spellhelper.render.records import Record
from spellhelper.sources import Source

UPLOAD = "The upload"
"""What every upload is called. There is only ever one, so no message needs to be led by that."""
REMEDIES = {
    "covered": "tap each ? to give its letter, or take another picture.",
    "several-grids": "try the next if it is the wrong one.",
    "maybe-square": "make it square if it is a whole grid.",
}
"""The page's own remedy of a warning or an error, by its code."""
WITHHELD = {"advice", "source", "reading"}
"""Fields of a game's view that stay here. The advice would give a nudge away."""


def plain(thing: Any) -> Any:
    """Dataclasses and named tuples, at any depth, as dictionaries."""
    if isinstance(thing, str | int | float | None):
        return thing
    if isinstance(thing, Frame):
        doubts = dict.fromkeys(thing.doubtful, Doubt("it may be misread"))
        thing = thing._asdict() | {"board": board_view(thing.board, doubts)}
    if is_dataclass(thing):
        return {field.name: plain(getattr(thing, field.name)) for field in fields(thing)}
    if isinstance(thing, tuple) and hasattr(thing, "_asdict"):
        thing = thing._asdict()
    if isinstance(thing, Mapping):
        return {key: plain(value) for key, value in thing.items()}
    return [plain(item) for item in thing]


def game_view(game: GameView) -> Record:
    reading = game.reading
    return {f.name: getattr(game, f.name) for f in fields(game) if f.name not in WITHHELD} | {
        "board": board_view(reading.board, reading.doubts, picture_id(game.source)),
        "warnings": warnings_view(reading.warnings),
        "rules": game.advice.rules.name,
        "mode": game.advice.rules.mode,
        "rises": game.advice.rules.rises,
    }


def picture_id(source: Source | None) -> str | None:
    """Names the picture that the `picture` query gives, if there is one."""
    if not source or source.picture is None:
        return None
    return f"{hash((id(source.picture), source.picture[::64, ::64].tobytes(), source.grid)):x}"


def doubts_view(doubts: Mapping[Cell, Doubt]) -> list[Record]:
    return [{"cell": cell, **plain(doubt)} for cell, doubt in sorted(doubts.items())]


def board_view(board: Board, doubts: Mapping[Cell, Doubt], picture: str | None = None) -> Record:
    tiles = [[tile and _tile_view(tile) for tile in row] for row in board.tiles]
    return {"tiles": tiles, "doubts": doubts_view(doubts), "picture": picture}


def warnings_view(warnings: Iterable[str]) -> list[Record]:
    return [
        {
            "code": code_of(warning),
            "cause": f"{getattr(warning, 'cause', warning).rstrip('.')}.",
            "text": _worded(warning),
        }
        for warning in warnings
    ]


def error_view(message: Message) -> Record:
    return {"error": _worded(message), "code": message.code}


def _worded(text: str) -> str:
    return reworded(text, REMEDIES).removeprefix(f"{UPLOAD}: ")


def _tile_view(tile: Tile) -> Record:
    face, rare = "" if tile.is_blank else tile.letter, tile.letter in RARE_LETTERS
    return {"face": face, "star": tile.star, "rare": rare, "min_length": tile.min_length}
