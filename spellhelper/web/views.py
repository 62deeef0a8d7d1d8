"""What the page is told of a game. `page/types.js` describes each of these records."""

from collections.abc import Iterable, Mapping
from hashlib import sha256

from spellhelper.advice import Advice
from spellhelper.board import Board, Cell, Tile
from spellhelper.editions import RARE_LETTERS
from spellhelper.errors import Message, code_of, reworded
from spellhelper.play.guidance import Guide
from spellhelper.play.planning import PlanProgress, is_planner_ready
from spellhelper.play.state import GameState, Nudge
from spellhelper.play.word_choice import WORDNIK_OFFER
from spellhelper.reading import Doubt
from spellhelper.render.records import Record
from spellhelper.solver.lexicon import DOUBTFUL_PROBABILITY
from spellhelper.solver.rules import Move

UPLOAD = "The upload"
"""What every upload is called. There is only ever one, so no message needs to be led by that."""
REMEDIES = {
    "covered": "tap each ? to give its letter, or take another picture.",
    "several-grids": "try the next if it is the wrong one.",
    "maybe-square": "make it square if it is a whole grid.",
    "too-many-paths": "ask for longer words or straight lines.",
}
"""The page's own remedy of a warning or an error, by its code."""
NOT_ABOUT_THE_BOARD = {"no-tesseract"}


def stamp(*things: object) -> str:
    """A short name that changes when any of the things does."""
    return sha256(ascii(things).encode()).hexdigest()[:12]


def position_stamp(state: GameState) -> str:
    record, lexicon = state.record, state.position.lexicon
    doubts = sorted(state.position.reading.doubts)
    words = lexicon.name, len(lexicon), sorted(lexicon.banned)
    return stamp(record.started, record.board, record.rules.name, doubts, words)


def face_view(face: str, *, star: bool = False, rare: bool = False, min_length: int = 0) -> Record:
    return {"face": face, "star": star, "rare": rare, "min_length": min_length}


def doubts_view(doubts: Mapping[Cell, Doubt]) -> list[Record]:
    return [
        {"cell": cell, "reason": d.reason, "alternatives": d.alternatives, "code": d.code}
        for cell, d in sorted(doubts.items())
    ]


def board_view(board: Board, doubts: Mapping[Cell, Doubt], picture: str | None = None) -> Record:
    tiles = [[tile and _tile_view(tile) for tile in row] for row in board.tiles]
    return {"tiles": tiles, "doubts": doubts_view(doubts), "picture": picture}


def warnings_view(warnings: Iterable[str], doubts: Mapping[Cell, Doubt]) -> list[Record]:
    """A cover is past once its tiles have been filled in, or played away."""
    past = {"covered"} - {doubt.code for doubt in doubts.values()}
    return [
        {
            "code": code_of(warning),
            "cause": f"{getattr(warning, 'cause', warning).rstrip('.')}.",
            "text": _worded(warning),
        }
        for warning in warnings
        if code_of(warning) not in NOT_ABOUT_THE_BOARD | past
    ]


def error_view(message: Message) -> Record:
    return {"error": _worded(message), "code": message.code}


def move_view(move: Move, notes: list[str], revealed: int | None = None) -> Record:
    """With `revealed`, a nudge: the rest of the word does not reach the browser."""
    shown = Nudge.of(move, len(move.word) if revealed is None else revealed)
    return {
        "word": shown.letters,
        "length": shown.length,
        "score": move.score,
        "path": shown.path,
        "cleared": move.cleared if len(shown.path) == shown.length else (),
        "notes": notes,
    }


def game_view(
    state: GameState, suggested: Advice, revealed: int | None, picture: str | None
) -> Record:
    record, reading = state.record, state.position.reading
    hint = next(iter(suggested.moves), None)
    is_finished = hint is None or (state.guide and not state.guide.step)
    return {
        "id": str(record.id or 0),
        "position": position_stamp(state),
        "board": board_view(record.board, reading.doubts, picture),
        "warnings": warnings_view(reading.warnings, reading.doubts),
        "rules": record.rules.name,
        "estimated": record.rules.estimated,
        "score": record.score,
        "bonus": record.total - record.score if is_finished else 0,
        "played": record.played,
        "unlisted": state.unlisted,
        "over": hint is None,
        "can_undo": len(record.turns) > 1,
        "can_redo": bool(state.undone),
        "nudging": revealed is not None,
        "hint": hint and move_view(hint, suggested.notes(hint), revealed),
        "offer": WORDNIK_OFFER if state.offers_wordnik else None,
        "planning": state.planning and _planning_view(state.planning),
        "plan": state.guide and _plan_view(state.guide),
    }


def _worded(text: str) -> str:
    return reworded(text, REMEDIES).removeprefix(f"{UPLOAD}: ")


def _tile_view(tile: Tile) -> Record:
    face, rare = "" if tile.is_blank else tile.letter, tile.letter in RARE_LETTERS
    return face_view(face, star=tile.star, rare=rare, min_length=tile.min_length)


def _planning_view(progress: PlanProgress) -> Record:
    return {
        "total": progress.total,
        "words": progress.words,
        "seconds": progress.request.time,
        "compiling": not is_planner_ready(),
    }


def _outline_view(guide: Guide) -> Record:
    best = guide.plan.best_move
    return {
        "total": guide.total,
        "best": best and move_view(best, []),
        "odds": guide.odds if guide.odds >= DOUBTFUL_PROBABILITY else 0,
        "risk": guide.risk,
    }


def _plan_view(guide: Guide) -> Record:
    plan, step = guide.plan, guide.step
    ending = "Clears the board." if not plan.tiles_left else f"Tiles left: {plan.tiles_left}."
    return _outline_view(guide) | {
        "step": guide.done,
        "steps": [{"word": move.word, "score": move.score} for move in plan.moves],
        "saved": step.saved if step else (),
        "purpose": f"This {step.purpose}." if step and step.purpose else "",
        "at_stake": guide.at_stake,
        "ending": ending + " Proven best." * plan.proven,
        "alternatives": [_outline_view(other) for other in guide.alternatives],
    }
