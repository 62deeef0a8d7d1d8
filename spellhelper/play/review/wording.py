"""The sentences of a review, of a puzzle and of progress. Each stands once, for every front end."""

from collections.abc import Iterator
from datetime import timedelta

from spellhelper.advice import points
from spellhelper.errors import Message, code_of
from spellhelper.play.review.exercise import Exercise, Puzzle
from spellhelper.play.review.verdict import ESTIMATED_KINDS, Judgement, Kind, Review, Step
from spellhelper.play.wording import PASSED, UNIDENTIFIED, counted, with_bonus
from spellhelper.solver.rules import Move, Rules

KINDS = {
    Kind.LONGER_FORM: ("A longer form missed", "Before you play a word, try to add to both ends."),
    Kind.BETTER_PATH: ("A better path missed", "See which of a word's paths clears the most."),
    Kind.BETTER_WORD: ("A better word missed", "Look for a longer word before you play."),
    Kind.WORD_BROKEN: ("A bigger word broken up", "Play the long words before the tiles fall."),
    Kind.SET_UP: ("A set-up missed", "Ask what one small word would drop into place."),
    Kind.STAR_SPENT: ("A star spent cheaply", "Save the stars for a long word."),
    Kind.STAR_SWEPT: ("A star swept away", "A word of five letters clears the stars beside it."),
    Kind.BONUS_LOST: ("The end bonus lost", "Near the end, work on the tallest columns."),
    Kind.COLUMN_STRANDED: ("A column stranded", "Keep the columns even, above all at the edges."),
    Kind.COLUMN_HIGH: ("A column left too high", "Near the top, lower the tallest column first."),
    Kind.TOO_SOON: ("A short word too soon", "While there is room, add rows and play long words."),
    Kind.FATAL: ("The game lost", "Check the tallest column before each move."),
}
"""For each kind of lesson, a label that gives nothing away, and advice."""
ALL_AIDED = Message(
    "no-own-moves", "No move was both judged and made alone, so this game adds nothing to progress."
)


def named(rules: Rules, move: Move, link: str = " for ") -> str:
    return f"{move.word.upper()}{link}{points(move.score, estimated=rules.estimated)}"


def played(rules: Rules, step: Step) -> str:
    if not (words := step.turn.words):
        return PASSED if step.is_pass else UNIDENTIFIED
    doubt = "?" * (not step.turn.is_sure)
    return f"{words[0].upper()}{doubt} {points(step.turn.score, estimated=rules.estimated)}"


def remark(step: Step, judged: Judgement) -> str:
    """Why a move has its grade. It names no answer, so it may stand over a retry."""
    if judged.grade == "unknown":
        return "Its points are not known for sure, so it is not judged."
    aid = " The answer was on show, so it does not count." * step.turn.aided
    if judged.lesson:
        return f"{KINDS[judged.lesson.kind][0]}.{aid}"
    if judged.set_up:
        return f"It helped to line up {judged.set_up.upper()}.{aid}"
    if judged.grade == "slip":
        return f"It lost the game, but only a rare word would have saved that.{aid}"
    if judged.grade == "best":
        return f"No everyday word was clearly better.{aid}"
    if not step.turn.move or step.turn.move.fatal:
        return f"No word could save the game.{aid}"
    return f"There was a bigger word, but this gave up little.{aid}"


def explanation(rules: Rules, step: Step, judged: Judgement) -> str:
    """A move's lesson, with its answer."""
    if not (lesson := judged.lesson):
        return ""
    own = " or ".join(step.turn.words).upper() or "Adding a row"
    if not lesson.moves:
        return f"There was room to add a row, and keep the tiles of {own} for a longer word."
    *set_ups, last = (named(rules, move) for move in lesson.moves)
    answer = f"{set_ups[0]} would have lined up {last}" if set_ups else f"{last} was there"
    column = step.board.column_name(lesson.column or 0)
    text = {
        Kind.LONGER_FORM: f"{own} went further: {last}",
        Kind.BETTER_PATH: f"Another path gave {last}",
        Kind.BETTER_WORD: answer,
        Kind.WORD_BROKEN: f"{own} broke up {last}",
        Kind.SET_UP: answer,
        Kind.STAR_SPENT: f"{own} spent a star. With that star, {answer}",
        Kind.STAR_SWEPT: f"{own} swept away a star unused. With that star, {answer}",
        Kind.BONUS_LOST: f"{', then '.join([*set_ups, last])} earned a bonus of {lesson.bonus:,}",
        Kind.COLUMN_STRANDED: f"{own} stranded {column} for good. {last} would have lowered it",
        Kind.COLUMN_HIGH: f"{own} left {column} near the top. {last} would have lowered it",
        Kind.FATAL: f"{own} lost the game. {last} would have saved it",
    }[lesson.kind]
    has_gain = judged.loss and lesson.kind not in ESTIMATED_KINDS
    return f"{text}.{f' That is {judged.loss:,} more.' if has_gain else ''}"


def summary(review: Review) -> list[str]:
    line, rate = review.line, review.points_a_row
    score, par = (points(n, estimated=line.is_estimate) for n in (line.total, review.par))
    opening = f"Score {score}{with_bonus(line.bonus)}"
    if line.rules.rises:
        lines = [f"{opening}{f', at {rate:.0f} points a row' if rate else ''}."]
    else:
        lines = [f"{opening}. The planner, with every word in the list, finds {par}."]
    if review.own_turns:
        parts = f"finding words {review.finding:.0f}%, planning {review.planning:.0f}%"
        lines.insert(0, f"Accuracy {review.accuracy:.0f}%: {parts}.")
    return [*lines, *caveats(review)]


def caveats(review: Review) -> Iterator[str]:
    """What the figures leave out."""
    if review.still_reachable:
        yield f"Words were left, worth up to {review.still_reachable:,} more."
    if aided := sum(step.turn.aided for step, _ in review.turns):
        yield f"Left out of accuracy: {counted(aided, 'move')} made with the answer on show."
    if unknown := sum(judged.grade == "unknown" for _, judged in review.turns):
        yield f"Not judged: {counted(unknown, 'move')} whose points are not sure."
    if any(step.doubtful for step, _ in review.turns):
        yield "Some tiles were doubtful, so no lesson uses them."


def warnings(review: Review) -> list[str]:
    """Those of the first board and of a typed list of words, and the review's own."""
    first, last = (review.line.turns[at].reading.warnings for at in (0, -1))
    typed = (
        w for w in last if code_of(w) in ("ambiguous-game", "rules-from-scores", "scores-set-aside")
    )
    unsure = (
        Message("ambiguous-move", f"Turn {s.number} may be {' or '.join(s.turn.words).upper()}.")
        for s, _ in review.turns
        if s.turn.words[1:]
    )
    return [*first, *typed, *unsure, *[ALL_AIDED] * (not review.own_turns)]


def goal(puzzle: Puzzle) -> str:
    rules, board, _, lesson, own = puzzle
    worth = points(lesson.moves[-1].score, estimated=rules.estimated)
    if lesson.kind is Kind.FATAL:
        task = "Find a word that saves the game."
    elif lesson.bonus:
        aim = "Clear the board" if lesson.bonus > rules.low_bonus else "Get every column down to 2"
        task = f"{aim} in {counted(len(lesson.moves), 'word')}."
    elif lesson.column is not None:
        task = f"A word worth {worth} lowers {board.column_name(lesson.column)}."
    elif lesson.moves[1:]:
        task = f"One small word lines up a word worth {worth}."
    else:
        task = f"A word worth {worth} is here."
    return f"You played {named(rules, own)}. {task}" if own else task


def feedback(exercise: Exercise) -> str:
    rules, failed = exercise.puzzle.rules, exercise.failed
    if exercise.is_over:
        return f"Yes! {named(rules, exercise.moves[-1])}." if exercise.is_solved else ""
    if failed:
        return f"{named(rules, failed)} {'loses the game' if failed.fatal else 'is not enough'}."
    if exercise.nudge_path is not None:
        start = exercise.target.word[: len(exercise.nudge_path)].upper()
        clue = f"{len(exercise.target.word)} letters{f', starting {start}' * bool(start)}."
        is_last = exercise.target is exercise.puzzle.lesson.moves[-1]
        return clue if is_last else f"{clue} It lines up the marked tiles."
    return f"{named(rules, exercise.moves[-1])}. And now?" if exercise.moves else ""


def schedule(gap: timedelta | None) -> str:
    if not gap:
        return "This puzzle is retired."
    span = counted(gap.days, "day") if gap.days else counted(gap.seconds // 60, "minute")
    return f"It comes back in {span}."
