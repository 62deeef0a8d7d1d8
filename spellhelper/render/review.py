"""A review as sentences and as JSON, for every front end."""

from typing import Any

from spellhelper.errors import code_of
from spellhelper.play.review import Review, ReviewedTurn
from spellhelper.reading import Reading
from spellhelper.render.records import reading_record
from spellhelper.solver.rules import Move
from spellhelper.words.definitions import define
from spellhelper.words.embedded import scowl_words
from spellhelper.words.loading import SCOWL_SIZES

MOST_WORDS_TO_LEARN = 5


def points(review: Review, score: int) -> str:
    """A score for display, with a tilde if it is an estimate."""
    return f"{'~' * review.rules.estimated}{score:,}"


def named(review: Review, turn: ReviewedTurn, move: Move) -> str:
    """A word and its score. A question mark follows a word that uses a doubtful tile."""
    return f"{move.word.upper()}{'?' * turn.is_uncertain(move)} {points(review, move.score)}"


def played(review: Review, turn: ReviewedTurn) -> str:
    if turn.move:
        return named(review, turn, turn.move)
    return f"{turn.word.upper()} {points(review, turn.score)}" if turn.word else "(not identified)"


def turn_headline(review: Review, turn: ReviewedTurn) -> str:
    """What was played and what it cost. It names no better word, so it may head a retry."""
    if not turn.move:
        return f"Turn {turn.number}: {played(review, turn)}"
    about = "" if turn.exact else "about "
    cost = f"gave up {about}{turn.loss:,}" if turn.loss else "left as much within reach"
    return f"Turn {turn.number}: {named(review, turn, turn.move)} {cost}"


def summary_lines(review: Review) -> list[str]:
    best, longest = review.best_word, review.longest_word
    bonus = f", with a bonus of {review.bonus:,}," if review.bonus else ""
    score, par = points(review, review.score), points(review, review.par)
    return [
        f"Score {score}{bonus} against a par of {par}.",
        f"Accuracy {review.accuracy:.0f}%: finding words {review.finding:.0f}%, "
        f"planning {review.planning:.0f}%.",
        f"Best word: {best.word.upper()} for {points(review, best.score)}. "
        f"Longest: {longest.word.upper()}, {len(longest.word)} letters.",
        *caveats(review),
    ]


def caveats(review: Review) -> list[str]:
    """What the figures leave out."""
    lines = []
    if not review.finished:
        more = points(review, review.still_reachable)
        lines.append(f"Words were left: up to {more} more, which is not counted as lost.")
    if unknown := len(review.turns) - len(review.moves):
        lines.append(f"Moves whose path is not known, and so not judged: {unknown}.")
    if review.has_new_rows:
        lines.append("New rows came, so each turn is judged by the tiles that were then in sight.")
    if any(turn.doubtful for turn in review.turns):
        lines.append("Some tiles were doubtful: a misread one makes words and losses wrong.")
    return lines


def words_to_learn(review: Review) -> dict[str, str]:
    """The highest-scoring rare words that were there but not played, each with its meaning."""
    known = scowl_words(SCOWL_SIZES["everyday"]) | {move.word for move in review.moves}
    rare = [t.best for t in review.turns if t.best and not t.is_uncertain(t.best)]
    words = [move.word for move in sorted(rare, key=lambda move: -move.score)]
    meanings = {w: str(senses[0]) for w in words if w not in known and (senses := define(w))}
    return dict(list(meanings.items())[:MOST_WORDS_TO_LEARN])


def review_record(review: Review) -> dict[str, Any]:
    """What `review --json` prints. Fields may be added, but never changed or removed."""
    return {
        "score": review.score,
        "bonus": review.bonus,
        "par": review.par,
        "loss": review.loss,
        "accuracy": round(review.accuracy, 1),
        "finding": round(review.finding, 1),
        "planning": round(review.planning, 1),
        "finished": review.finished,
        "still_reachable": review.still_reachable,
        "best_word": review.best_word.word,
        "longest_word": review.longest_word.word,
        "key_turns": [turn.number for turn in review.key_turns],
        "rules": review.rules.name,
        "estimated": review.rules.estimated,
        "board": _board_record(review.turns[0]),
        "moves": [_turn_record(review, turn) for turn in review.turns],
        "ambiguous": [
            {"turn": number, "word": word, "scores": scores}
            for number, word, scores in review.ambiguities
        ],
        "warnings": list(review.warnings),
        "warning_codes": [code_of(warning) for warning in review.warnings],
    }


def _turn_record(review: Review, turn: ReviewedTurn) -> dict[str, Any]:
    def record(move: Move | None) -> dict[str, Any] | None:
        if not move:
            return None
        return {
            "word": move.word,
            "score": move.score,
            "path": move.path,
            "cleared": move.cleared,
            "uncertain": turn.is_uncertain(move),
            "risky": review.lexicon.is_risky(move.word),
        }

    own = record(turn.move) or {"word": turn.word, "score": turn.score, "path": (), "cleared": ()}
    return own | {
        "turn": turn.number,
        "best": record(turn.best),
        "everyday": record(turn.everyday),
        "better": record(turn.better),
        "loss": turn.loss,
        "missed": turn.missed,
        "reachable": turn.reachable,
        "exact": turn.exact,
        "grade": turn.grade,
        "reasons": [reason._asdict() for reason in turn.reasons],
        "line": [{"word": m.word, "score": m.score, "path": m.path} for m in turn.line],
        "board": _board_record(turn),
    }


def _board_record(turn: ReviewedTurn) -> dict[str, Any]:
    return {
        **reading_record(Reading(board=turn.board))["board"],
        "uncertain": sorted(turn.doubtful),
    }
