"""Plans for small boards against brute force."""

from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.plan_boards import random_board
from spellhelper import Board
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import all_moves
from spellhelper.solver.planner import plan
from spellhelper.solver.rules import PLUS, PUZZMO
from tests.strategies import boards, word_lists

MEASURES = {
    "score": lambda moves, left, bonus: sum(move.score for move in moves) + bonus,
    "clear": lambda moves, left, bonus: (-left, -len(moves)),
    "best-word": lambda moves, left, bonus: max((move.score for move in moves), default=0),
    "longest-word": lambda moves, left, bonus: max((len(move.word) for move in moves), default=0),
}


def check_against_brute_force(board, lexicon, rules):
    @cache
    def options(position):
        moves = {(m.word, m.score, m.cleared): m for m in all_moves(position, lexicon, rules)}
        return [(move, rules.play(position, move)) for move in moves.values()]

    def games(position, moves):
        yield moves, len(list(position.items())), rules.bonus(position)
        for move, after in options(position):
            if all(move.word != earlier.word for earlier in moves):
                yield from games(after, (*moves, move))

    every_game = list(games(board, ()))
    for goal, measure in MEASURES.items():
        found = plan(board, lexicon, rules, goal=goal, work=3000, threads=1)
        assert found.proven
        best = max(measure(*game) for game in every_game)
        assert measure(found.moves, found.tiles_left, found.bonus) == best
    return len(every_game)


@settings(max_examples=25)
@given(
    boards().filter(lambda board: len(list(board.items())) <= 10),
    word_lists,
    st.sampled_from([PUZZMO, PLUS, replace(PUZZMO, low_height=1, clear_bonus=7, long_word=4)]),
)
def test_made_up_boards(board, words, rules):
    check_against_brute_force(board, Lexicon.from_words(words), rules)


def best_through_the_star(board, lexicon, rules):
    def score(move):
        rest = rules.play(board, move), lexicon.without([move.word])
        return move.score or best_through_the_star(*rest, rules)

    return max(map(score, all_moves(board, lexicon, rules)), default=0)


def test_search_equals_brute_force(common_words):
    rules, set_up = PLUS.in_mode("search"), 0
    for board in (random_board(seed, 3, 4, stars=1) for seed in range(12)):
        found = plan(board, common_words, rules, work=3000, threads=1)
        assert (found.total, found.proven) == (
            best_through_the_star(board, common_words, rules),
            True,
        )
        assert not any(move.score for move in found.moves[:-1])
        set_up += len(found.moves) > 1
    assert set_up


def test_in_search_the_first_word_through_any_star_ends_the_game():
    board, lexicon = Board.from_text("Z*.. C*AT .AX"), Lexicon.from_words(["cat", "zax"])
    found = plan(board, lexicon, replace(PLUS, row_clearers="").in_mode("search"), work=100)
    assert len(found.moves) == 1


def test_boards_from_the_bag(common_words):
    boards = [random_board(seed, 3, 4, stars=2) for seed in range(6)]
    assert sum(check_against_brute_force(board, common_words, PUZZMO) for board in boards) > 300


def test_a_word_that_would_pay_twice_is_played_once():
    lexicon = Lexicon.from_words(["zax", "axe"])
    found = plan(Board.from_text("ZAXE #### ZAXE"), lexicon, PLUS, work=100)
    assert sorted(move.word for move in found.moves) == ["axe", "zax"]
    assert found.proven


@pytest.mark.parametrize(("rival", "word"), [("act", "act"), ("at", "cat")])
def test_a_risky_word_is_played_only_for_want_of_a_sure_one(rival, word):
    lexicon = Lexicon.from_words(["cat", rival], risky={"cat"})
    found = plan(Board.from_text("CA T."), lexicon, PUZZMO, work=100)
    assert [move.word for move in found.moves] == [word]
    assert found.risky == (("cat",) if word == "cat" else ())
    assert found.proven


def test_a_plan_that_passes_up_a_slightly_better_risky_word_is_not_proven():
    lexicon = Lexicon.from_words(["zap", "zag"], risky={"zap"})
    rules = replace(PLUS, row_clearers="")
    found = plan(Board.from_text("ZA PG"), lexicon, rules, work=100)
    assert [move.word for move in found.moves] == ["zag"]
    assert not found.proven


def test_a_board_too_large_to_list_is_still_proven_to_need_its_words():
    lexicon = Lexicon.from_words(["jab", "qat", "aaa", "aaaa"])
    found = plan(
        Board.from_text("JAB" + "A" * 13 + " QAT" + "A" * 13),
        lexicon,
        PLUS,
        goal="clear",
        work=3000,
    )
    assert (len(found.moves), found.tiles_left, found.proven) == (2, 0, True)
