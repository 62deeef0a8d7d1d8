"""What a front end shows of a review or a puzzle. No answer is in it until it is asked for."""

from collections.abc import Iterator
from typing import NamedTuple

from spellhelper.advice import points
from spellhelper.board import Board, Cell
from spellhelper.editions import BY_NAME
from spellhelper.play.game import Game
from spellhelper.play.review import wording
from spellhelper.play.review.archive import Progress, accuracy_label
from spellhelper.play.review.exercise import Exercise
from spellhelper.play.review.verdict import Lesson, Review, Step
from spellhelper.play.wording import counted
from spellhelper.solver.rules import EDITIONS, Rules, origins
from spellhelper.words.definitions import meaning

GAMES_SHOWN = 200


class Frame(NamedTuple):
    """One board, with a move on it."""

    board: Board
    caption: str
    path: tuple[Cell, ...] = ()
    cleared: tuple[Cell, ...] = ()
    saved: tuple[Cell, ...] = ()
    """The tiles of the word that the move lines up."""
    meaning: str = ""
    doubtful: frozenset[Cell] = frozenset()


class TurnView(NamedTuple):
    frame: Frame
    grade: str
    remark: str
    is_key: bool
    has_lesson: bool
    can_retry: bool


class ReviewView(NamedTuple):
    summary: list[str]
    warnings: list[str]
    typed_words: str
    """The game as it was typed, if it was, for editing."""
    turns: list[TurnView]


class ExerciseView(NamedTuple):
    frames: list[Frame]
    """The position, with any nudge. Once it is over, the answer move by move."""
    goal: str
    feedback: str
    is_solved: bool
    is_over: bool
    can_restart: bool


class GameRow(NamedTuple):
    id: int
    title: str
    facts: str
    score: str


class GamesView(NamedTuple):
    games: list[GameRow]
    """Latest first."""
    progress: list[str]
    trends: dict[str, list[int]]
    """By title, the values to plot."""
    practice: str


def games_view(progress: Progress, due: int) -> GamesView:
    rows = []
    for game in progress.games[: -GAMES_SHOWN - 1 : -1]:
        score = points(game.score, estimated=EDITIONS[game.rules].estimated)
        rules = f"{BY_NAME[game.rules].title} {game.mode.capitalize()}".removesuffix(" Tower")
        facts = f"{game.started.astimezone():%d %b}", rules, counted(game.words, "word")
        about = " · ".join([*facts, accuracy_label(game)]).removesuffix(" · -")
        rows.append(GameRow(game.id, f"{score}, with {str(game.best_word).upper()}", about, score))
    series = {"Scores": progress.scores, "Accuracy": [*map(round, progress.accuracies)]}
    trends = {f"{name}: {min(v):,} to {max(v):,}": v for name, v in series.items() if v[1:]}
    lines = list(progress.lines()) or ["No games yet. Play a word, and its game is kept here."]
    practice = f"Practise: {counted(due, 'puzzle')} due" if due else "Practise"
    return GamesView(rows, lines, trends, practice)


def review_view(game: Game, review: Review) -> ReviewView:
    rules, key_turns = review.line.rules, {step.number for step, _ in review.key_turns}
    turns = [
        TurnView(
            played_frame(rules, step),
            judged.grade,
            wording.remark(step, judged),
            is_key=step.number in key_turns,
            has_lesson=judged.lesson is not None,
            can_retry=bool(judged.lesson and judged.lesson.moves),
        )
        for step, judged in review.turns
    ]
    return ReviewView(wording.summary(review), wording.warnings(review), game.typed_words, turns)


def exercise_view(exercise: Exercise) -> ExerciseView:
    rules, board, _, lesson, _ = exercise.puzzle
    frames = list(lesson_frames(rules, board, lesson))
    if not exercise.is_over:
        path = exercise.nudge_path
        saved = () if path is None else frames[len(exercise.moves)].saved
        frames = [Frame(exercise.board, "", path or (), saved=saved)]
    return ExerciseView(
        frames,
        wording.goal(exercise.puzzle),
        wording.feedback(exercise),
        exercise.is_solved,
        exercise.is_over,
        can_restart=bool(exercise.moves) and not exercise.is_over,
    )


def lesson_frames(rules: Rules, board: Board, lesson: Lesson) -> Iterator[Frame]:
    if not lesson.moves:
        yield Frame(board, "Add a row")
    for index, move in enumerate(lesson.moves, start=1):
        before = origins(board, move)
        saved = tuple(before[cell] for m in lesson.moves[index : index + 1] for cell in m.path)
        caption = wording.named(rules, move, " ")
        yield Frame(board, caption, move.path, move.cleared, saved, meaning(move.word))
        board = rules.play(board, move)


def played_frame(rules: Rules, step: Step) -> Frame:
    marks = (move.path, move.cleared) if (move := step.turn.move) else ((), ())
    return Frame(step.board, wording.played(rules, step), *marks, doubtful=step.doubtful)
