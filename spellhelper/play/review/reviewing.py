"""`review_game`: rank the words at each turn, value the positions, and judge each move."""

import threading
import time
from collections.abc import Callable, Container, Sequence
from dataclasses import replace

from spellhelper.errors import InputError, Message
from spellhelper.play.game import Game
from spellhelper.play.review.reasons import Inquiry
from spellhelper.play.review.results import Review, ReviewedTurn, grade_of
from spellhelper.play.review.transcript import Transcript
from spellhelper.play.review.valuing import Appraiser, GameValues, check_not_cancelled
from spellhelper.solver import planner
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import best_moves
from spellhelper.solver.planner.preparing import wait_until_ready
from spellhelper.solver.rules import Move
from spellhelper.words.embedded import scowl_words
from spellhelper.words.loading import SCOWL_SIZES

DEFAULT_SECONDS = 10.0
_MOST_WAIT_COUNTED = 1.5
"""Loading the planner counts towards the time, but compiling it once does not."""
_ROUGH = Message(
    "rough-review",
    "The search was too short for this game, so par and the losses are rough",
    "review it again with more time, or when the computer is less busy.",
)


def review_game(
    game: Game | Transcript,
    lexicon: Lexicon,
    *,
    seconds: float = DEFAULT_SECONDS,
    work: int | None = None,
    threads: int | None = None,
    on_progress: Callable[[float], object] | None = None,
    stop: threading.Event | None = None,
) -> Review:
    """Judge every move of a game, finished or not. It blocks, and may run on any thread.

    Args:
        lexicon: The whole word list, with the game's own words still in it.
        seconds: For the whole review. It ends sooner if every position is solved.
        work: The planner's units for each position, in place of `seconds`, so that it repeats.
        on_progress: Called in this thread with the share that is done, up to 1.
        stop: Set it to end the review within about a tenth of a second.

    Raises:
        InputError: No word has been played, or the board is past the planner's limits.
        ReviewCancelledError: `stop` was set.
    """
    started, report = time.monotonic(), on_progress or (lambda _: None)
    if isinstance(game, Game):
        game = Transcript.of(game)
    if not game.moves:
        raise InputError(Message("nothing-played", "This game has no word to review", "play one."))
    if game.has_new_rows:  # Such a tower is never cleared.
        game = replace(game, rules=replace(game.rules, low_bonus=0, clear_bonus=0))
    planner.prepare()
    report(0.0)
    rankings = []
    for index, board in enumerate([*(step.board for step in game.steps), game.end]):
        check_not_cancelled(stop)
        rankings.append(best_moves(board, lexicon.without(game.words_before(index)), game.rules))

    ranked = time.monotonic()
    wait_until_ready(stop)
    compiling = max(time.monotonic() - ranked - min(_MOST_WAIT_COUNTED, seconds / 2), 0)
    appraiser = Appraiser(game.rules, lexicon, work, threads, stop)
    deadline = max(started + compiling + seconds, time.monotonic() + seconds / 2)
    values = GameValues(game, appraiser, deadline, report)

    bonus = game.rules.bonus(game.end)
    review = Review(
        rules=game.rules,
        lexicon=lexicon,
        turns=_judged(game, rankings, values),
        end=game.end,
        bonus=bonus,
        still_reachable=values.at_end.total - bonus,
        finished=not rankings[-1],
        has_new_rows=game.has_new_rows,
        ambiguities=game.ambiguities,
        warnings=(*game.warnings, *[_ROUGH] * values.is_rough),
    )
    report(1.0)
    return review


def _judged(
    game: Transcript, rankings: Sequence[Sequence[Move]], values: GameValues
) -> tuple[ReviewedTurn, ...]:
    everyday_words = scowl_words(SCOWL_SIZES["everyday"])
    valuations = values.by_turn()
    highest = max(valuation.before.total for valuation in valuations.values())
    turns, uncharged = [], 0
    for index, (board, move, doubtful, pathless) in reversed(list(enumerate(game.steps))):
        ranking = rankings[index]
        best, everyday = _best(ranking, move), _best(ranking, move, everyday_words)
        turn = ReviewedTurn(
            number=index + 1,
            board=board,
            move=move,
            best=best,
            everyday=everyday,
            doubtful=doubtful,
            pathless=pathless,
        )
        if move:
            before, after, loss = valuation = valuations[index]
            # One turn's loss is too rough a limit on what was missed; the sum to the end is steady.
            missed = min(max(everyday.score - move.score, 0), uncharged + loss) if everyday else 0
            uncharged += loss - missed
            inquiry = Inquiry(game.rules, board, move, ranking, everyday, valuation)
            turn = replace(
                turn,
                reachable=before.total,
                line=before.moves,
                loss=loss,
                missed=missed,
                exact=before.proven and after.proven,
                grade=grade_of(loss, missed, highest),
                reasons=inquiry.reasons() if loss or missed else (),
            )
        turns.append(turn)
    return tuple(reversed(turns))


def _best(
    ranking: Sequence[Move], played: Move | None, among: Container[str] | None = None
) -> Move | None:
    """The played word counts too: the game took it, whether or not our list has it."""
    moves = (move for move in (*ranking, played) if move and (among is None or move.word in among))
    return max(moves, key=lambda move: move.score, default=None)
