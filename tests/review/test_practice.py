"""Trying a turn again, and practice."""

import threading
from datetime import UTC, datetime, timedelta

import pytest

from spellhelper import IllegalMoveError, InputError, Lexicon
from spellhelper.play.review.reviews import Reviews
from spellhelper.play.review.view import review_view
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from tests.review.conftest import LEXICON, stored


def row(number, start, length):
    return [(number, start + step) for step in range(length)]


def due(reviews):
    return int("".join(filter(str.isdigit, reviews.games().practice)) or 0)


def opened(reviews, board, played):
    reviews.judge(game := stored(board, played))
    reviews.open(game.id)
    return game.id


def test_no_answer_is_in_view_until_it_is_asked_for(reviews):
    game = opened(reviews, "CATOWERS", "cat")
    reviews.retry(game, 1)
    for _ in range(9):
        reviews.nudge()
    assert "TOWERS" not in repr([reviews.view(), review_view(*reviews.opened(game))]).replace(
        "CATOWERS", ""
    )
    assert reviews.view().exercise.feedback == "6 letters, starting TOWER."
    reviews.give_up()
    assert reviews.view().exercise.frames[0].caption == "TOWERS 78"


def test_a_retry_takes_any_word_as_good_and_only_where_there_is_one(reviews):
    game = opened(reviews, "CATOWERS.SPICES", "cat")
    reviews.retry(game, 1)
    with pytest.raises(IllegalMoveError, match="ATO is not in the word list"):
        reviews.attempt(row(0, 1, 3))
    reviews.attempt(row(0, 2, 5))
    assert reviews.view().exercise.feedback == "TOWER for 65 is not enough."
    reviews.attempt(row(0, 2, 6))
    assert reviews.view().exercise.is_solved
    reviews.retry(game, 1)
    reviews.attempt(row(0, 9, 6))
    assert reviews.view().exercise.is_solved
    with pytest.raises(InputError, match="nothing better"):
        reviews.retry(opened(reviews, "SPICES", "spices"), 1)


def test_a_set_up_is_played_move_by_move():
    reviews = Reviews(GameStore(), WordChoice(Lexicon.from_words("cat tow towers")))
    reviews.retry(opened(reviews, "...ERS ...CAT TOWDOG", "tow"), 1)
    reviews.attempt(row(2, 0, 3))
    reviews.nudge()  # That word led nowhere, so the nudge is for the first move.
    assert reviews.view().exercise.feedback == "3 letters. It lines up the marked tiles."
    reviews.attempt(row(1, 3, 3))
    reviews.attempt([*row(2, 0, 3), *row(1, 3, 3)])
    set_up, _ = reviews.view().exercise.frames
    assert (reviews.view().exercise.is_solved, set_up.saved[-1]) == (True, (0, 5))


def test_a_missed_puzzle_comes_back_after_growing_gaps_and_a_solved_one_retires(reviews):
    opened(reviews, "CATOWERS", "cat")
    now = datetime.now(UTC)
    for gap in timedelta(minutes=10), timedelta(1), timedelta(3):
        reviews = Reviews(GameStore(), WordChoice(LEXICON))
        reviews.clock = lambda: now  # noqa: B023
        reviews.practise()
        assert reviews.view().exercise.goal == "You played CAT for 21. A word worth 78 is here."
        reviews.give_up()
        now += gap - timedelta(seconds=1)
        assert due(reviews) == 0
        now += timedelta(seconds=1)
    reviews.practise()
    reviews.attempt(row(0, 2, 6))
    now += timedelta(999)
    assert (reviews.view().note, due(reviews)) == ("This puzzle is retired.", 0)


def test_a_puzzle_solved_with_a_nudge_comes_back(reviews):
    opened(reviews, "CATOWERS", "cat")
    reviews.practise()
    reviews.nudge()
    reviews.attempt(row(0, 2, 6))
    assert reviews.view().note == "It comes back in 10 minutes."


def test_a_ban_or_deleting_its_game_takes_a_puzzle_away(reviews):
    game = opened(reviews, "CATOWERS", "cat")
    assert due(Reviews(GameStore(), WordChoice(LEXICON.without(["towers"])))) == 0
    assert due(reviews) == 1
    GameStore().delete(game)
    assert due(reviews) == 0


def test_practice_reviews_a_game_by_itself():
    stored("CATOWERS", "cat")
    ready = threading.Event()
    reviews = Reviews(
        GameStore(), WordChoice(LEXICON), lambda: reviews.view().exercise and ready.set()
    )
    reviews.practise()
    assert ready.wait(600)
    assert reviews.view().exercise.goal.startswith("You played CAT")


def test_with_no_games_puzzles_come_from_new_towers(common_words):
    reviews, boards = Reviews(GameStore(), WordChoice(common_words)), set()
    for _ in range(2):
        reviews.practise()
        reviews.give_up()
        (answer,) = reviews.view().exercise.frames
        assert (len(answer.path) >= 6, bool(answer.meaning)) == (True, True)
        boards.add(answer.board)
    assert len(boards) == 2
