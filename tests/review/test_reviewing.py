"""Lessons and grades."""

import random
import threading
from dataclasses import replace

import pytest

from benchmarks.plan_boards import random_board
from benchmarks.review import faults, line_of, play_out, rising_game
from spellhelper import Board, Doubt, Lexicon, Reading, SpellHelperError
from spellhelper.play.line import Line, TurnKind
from spellhelper.play.planning import PlanRequest
from spellhelper.play.review import wording
from spellhelper.play.review.judging import review_game
from spellhelper.play.review.setups import lined_up
from spellhelper.render.review import review_record
from spellhelper.solver import planner
from spellhelper.solver.moves import best_moves, moves_spelling
from spellhelper.solver.rules import PLUS, PUZZMO, landings
from tests.review.conftest import LEXICON, line

QUICK = PlanRequest(work=5)
PUZZLE = PLUS.in_mode("puzzle", 4)


def reviewed(game, words="", own=frozenset()):
    return review_game(game, Lexicon.from_words(words) if words else LEXICON, own, QUICK)


def first(review):
    return review.turns[0][1]


@pytest.mark.parametrize(
    ("board", "played", "rules", "code", "answer"),
    [
        ("SPICES", "spice", PLUS, "longer-form", "spices"),
        ("CAT#CAT*", "cat:21", PLUS, "better-path", "cat"),
        ("CATOWERS", "cat", PLUS, "better-word", "towers"),
        ("CAT*OWERS", "cat", PLUS, "star-spent", "towers"),
        ("JAMEZ*OO", "jam", PLUS, "star-swept", "zoo"),
    ],
)
def test_each_kind_of_word_lesson(board, played, rules, code, answer):
    review = reviewed(line(board, played, rules), "cat dog hay jam spice spices towers zoo")
    lesson = first(review).lesson
    assert (lesson.kind, " ".join(move.word for move in lesson.moves)) == (code, answer)
    assert first(review).loss == lesson.total - review.line.score
    assert answer.upper() in wording.explanation(rules, *review.turns[0])
    assert answer.upper() not in wording.remark(*review.turns[0])


SET_UP = "...ERS ...CAT TOWDOG"


def test_one_small_word_would_have_lined_up_a_long_one():
    lesson = first(reviewed(line(SET_UP, "tow"), "cat tow towers")).lesson
    assert (lesson.kind, [move.word for move in lesson.moves]) == ("better-line", ["cat", "towers"])


def test_a_set_up_that_paid_off_is_best_and_has_no_retry():
    judged = first(reviewed(line(SET_UP, "cat,towers"), "cat towers caters"))
    assert (judged.grade, judged.set_up, judged.lesson) == ("best", "towers", None)


def test_a_word_is_charged_to_the_move_that_broke_it_up():
    game = line("TOWERS VVVCAT VVVDOG VVVHAY", "cat,dog,hay")
    assert [j.lesson and j.lesson.kind for _, j in reviewed(game).turns] == [
        None,
        "word-broken",
        None,
    ]


def test_the_end_bonus_is_a_lesson_once_it_is_out_of_reach():
    lesson = first(reviewed(line("CAT DOG", "cot", PUZZMO), "cat cot dog")).lesson
    assert (lesson.kind, lesson.bonus, len(lesson.moves)) == ("bonus-lost", 2000, 2)


def test_a_column_left_stranded():
    game = line("V... V... DCAT OVVV GVVV", "cat")
    lesson = first(reviewed(game, "cat dog")).lesson
    assert (lesson.kind, lesson.column, lesson.moves[0].word) == ("column-stranded", 0, "dog")


def test_a_rare_word_is_a_lesson_only_to_one_who_has_used_it():
    game = line("BIRLED", "led")
    assert (first(reviewed(game)).best.word, reviewed(game).accuracy) == ("birled", 100)
    assert first(reviewed(game, own={"birled"})).lesson.moves[0].word == "birled"


def test_no_lesson_uses_a_doubtful_tile():
    start = Reading(board=Board.from_text("SPICES"), doubts={(0, 5): Doubt("blur")})
    game = Line.starting(start, PLUS).with_move(line("SPICES", "spice").last.move)
    assert first(reviewed(game)).lesson is None


def test_an_unsure_move_is_not_graded():
    game = line("SPICES", "spice")
    options = game.last.move, moves_spelling(game.turns[0].board, ["spices"], PLUS)[0]
    review = reviewed(game.with_turn(1, game.last.among(options)))
    assert (first(review).grade, first(review).loss, review.own_turns) == ("unknown", 0, [])


def test_a_move_with_sure_points_is_graded_whichever_word_it_was():
    game = line("TEAMS", "tea")
    options = game.last.move, replace(game.last.move, word="ate")
    review = reviewed(game.with_turn(1, game.last.among(options)), "tea teams")
    assert (first(review).lesson.kind, first(review).loss) == ("better-word", 33)
    assert wording.played(PLUS, review.turns[0][0]) == "TEA? 12"


def test_aided_moves_are_left_out_of_accuracy():
    game = line("SPICES.TOWERS", "spice,towers")
    alone = reviewed(game.until(2).with_last(aided=True).with_turns(game.last))
    assert (alone.accuracy, alone.costs, reviewed(game).accuracy < 100) == (100, {}, True)


def test_a_fatal_word_or_pass_is_a_blunder_while_a_word_survives():
    game = line("......... D........ O........ G##TOWERS", "towers", PUZZLE)
    for lost in game, game.until(1).with_row().with_turns(game.last):
        judged = first(reviewed(lost))
        assert (judged.grade, judged.lesson.kind, judged.best.word) == ("blunder", "fatal", "dog")
    assert first(reviewed(game, "towers")).grade == "good"


def test_a_rising_game_has_its_passes_and_its_points_a_row(common_words):
    game = rising_game(common_words, 3)
    record = review_record(review_game(game, common_words))
    rows = sum(turn.kind is TurnKind.ROWS for turn in game.turns)
    assert [move["add_row"] for move in record["moves"]].count(True) == rows - 3
    assert record["points_a_row"] == round(game.score / rows, 1)
    rush = replace(game, rules=game.rules.in_mode("rush", 13))
    assert len(review_game(rush, common_words).turns) == 3


def test_in_search_a_clearing_word_is_held_to_the_final_score():
    search = PLUS.in_mode("search")
    patient, hasty = (
        reviewed(line("...ERS ...CAT TOW*DOG", played, search), "cat tow towers")
        for played in ("cat,towers", "tow")
    )
    assert (patient.accuracy, first(hasty).lesson.moves[-1].word) == (100, "towers")


def test_one_walk_finds_what_each_set_up_leaves(common_words):
    board = random_board(3, 5, 6)
    set_ups = best_moves(board, common_words, PLUS)[-8:]
    cells = [cell for cell, tile in board.items() if tile.is_letter]
    found = list(lined_up(board, cells, set_ups, common_words, range(4, 12)))
    boards = [PLUS.play(board, move) for move in set_ups]
    expected = {m.word for b in boards for m in best_moves(b, common_words, PLUS, min_length=4)}
    assert {word for word, _, _ in found} == expected
    for word, path, set_up in found:
        falls = landings(board, set_up.cleared)
        assert PLUS.move(PLUS.play(board, set_up), [falls[cell] for cell in path]).word == word


def test_lessons_are_sound_and_accuracy_ranks_the_players(common_words):
    board = random_board(0, 6, 7, stars=2)
    games = (
        line_of(board, PUZZMO, planner.plan(board, common_words, PUZZMO, work=200).moves),
        play_out(board, common_words, PUZZMO, lambda ranking: ranking[0]),
        play_out(board, common_words, PUZZMO, random.Random(0).choice),
    )
    careful, greedy, aimless = (review_game(game, common_words, request=QUICK) for game in games)
    assert careful.accuracy > greedy.accuracy > aimless.accuracy
    assert all(judged.grade not in ("mistake", "blunder") for _, judged in greedy.turns)
    assert not any(faults(one, set(common_words)) for one in (careful, greedy, aimless))
    threaded = review_game(games[2], common_words, request=QUICK._replace(threads=3))
    assert review_record(threaded) == review_record(aimless)


def test_a_review_can_be_stopped():
    (stop := threading.Event()).set()
    with pytest.raises(SpellHelperError, match="stopped"):
        review_game(line("CAT", "cat"), LEXICON, stop=stop)
