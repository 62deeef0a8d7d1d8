"""A review and the list of games as JSON. Fields may be added, but never changed or removed."""

from collections.abc import Iterable

from spellhelper.errors import code_of
from spellhelper.play.review import wording
from spellhelper.play.review.rebuilding import Ambiguity
from spellhelper.play.review.verdict import ESTIMATED_KINDS, Judgement, Review, Step
from spellhelper.play.store import GameSummary
from spellhelper.reading import Reading
from spellhelper.render.records import Record, reading_record
from spellhelper.solver.rules import Move


def review_record(review: Review, ambiguities: Iterable[Ambiguity] = ()) -> Record:
    line, warnings, rate = review.line, wording.warnings(review), review.points_a_row
    words = [(turn.score, turn.words[0]) for turn in line.turns if turn.words]
    return {
        "score": line.total,
        "bonus": line.bonus,
        "par": review.par,
        "loss": sum(judged.loss for _, judged in review.turns),
        "accuracy": round(review.accuracy, 1),
        "finding": round(review.finding, 1),
        "planning": round(review.planning, 1),
        "own_moves": len(review.own_turns),
        "points_a_row": rate and round(rate, 1),
        "finished": review.finished,
        "still_reachable": review.still_reachable,
        "best_word": max(words, key=lambda one: (one[0], len(one[1])))[1],
        "longest_word": max(words, key=lambda one: (len(one[1]), one[0]))[1],
        "key_turns": [step.number for step, _ in review.key_turns],
        "rules": line.rules.name,
        "mode": line.rules.mode,
        "ceiling": line.rules.ceiling,
        "estimated": line.rules.estimated,
        "board": _board_record(review.turns[0][0]),
        "moves": [_turn_record(review, *turn) for turn in review.turns],
        "ambiguous": [ambiguity._asdict() for ambiguity in ambiguities],
        "warnings": warnings,
        "warning_codes": [code_of(warning) for warning in warnings],
    }


def summary_record(game: GameSummary) -> Record:
    accuracy = game.old_accuracy if game.accuracy is None else game.accuracy
    return game._asdict() | {
        "started": game.started.isoformat(),
        "accuracy": accuracy and round(accuracy, 1),
        "old_accuracy": game.old_accuracy and round(game.old_accuracy, 1),
        "accuracy_is_old": game.accuracy is None and accuracy is not None,
    }


def _turn_record(review: Review, step: Step, judged: Judgement) -> Record:
    def record(move: Move | None) -> Record | None:
        if not move:
            return None
        return {
            "word": move.word,
            "score": move.score,
            "path": move.path,
            "cleared": move.cleared,
            "uncertain": not step.doubtful.isdisjoint(move.path),
            "risky": move.word in review.risky,
            "fatal": move.fatal,
        }

    turn, lesson, rules = step.turn, judged.lesson, review.line.rules
    pathless = {"word": turn.words[0] if turn.words else None, "path": (), "cleared": ()}
    line = lesson.moves if lesson else [turn.move] if turn.move else []
    reasons = [
        {
            "code": kind,
            "label": wording.KINDS[kind][0],
            "text": wording.explanation(rules, step, judged),
        }
        for kind in ([lesson.kind] if lesson else [])
    ]
    is_estimate = lesson and lesson.kind in ESTIMATED_KINDS
    return (record(turn.move) or pathless) | {
        "score": turn.score,
        "fatal": bool(turn.move or step.is_pass) and rules.is_fatal(step.board, turn.move),
        "turn": step.number,
        "add_row": step.is_pass,
        "aided": turn.aided,
        "best": record(judged.best),
        "everyday": record(judged.everyday),
        "better": record(line[0]) if lesson and line else None,
        "loss": judged.loss,
        "missed": judged.missed,
        "reachable": turn.score + judged.loss,
        "exact": judged.grade != "unknown" and not is_estimate,
        "grade": judged.grade,
        "reasons": reasons,
        "line": [{"word": move.word, "score": move.score, "path": move.path} for move in line],
        "line_bonus": lesson.bonus if lesson else 0,
        "board": _board_record(step),
    }


def _board_record(step: Step) -> Record:
    board: Record = reading_record(Reading(board=step.board))["board"]
    return board | {"uncertain": sorted(step.doubtful)}
