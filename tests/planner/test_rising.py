"""The rising player, and its kernels against the readable rules."""

import math
import threading
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spellhelper
from benchmarks import rising
from benchmarks.plan_boards import random_board
from scripts import fit_rising
from spellhelper import Board, Lexicon, LimitError
from spellhelper.solver.jit import on_compile
from spellhelper.solver.moves import all_moves, best_moves
from spellhelper.solver.planner import plan, prepare, value_turns
from spellhelper.solver.planner.api import greedy_plan
from spellhelper.solver.planner.rising import player, wells
from spellhelper.solver.planner.rising.kernels.network import FEATURES, REACH
from spellhelper.solver.planner.rising.player import tracing_effort
from spellhelper.solver.planner.strategy.words import encode_words
from spellhelper.solver.rules import make_rules
from tests.strategies import boards, word_lists

PUZZLE = make_rules("plus", "puzzle", 13)
CAT_OR_ZAX = Lexicon.from_words(["cat", "zax"])
ONLY_CAT_SAVES = Board.from_text("....... C...... A...... T..#ZAX")


def turns_from(board, lexicon, rules, most):
    start = np.zeros(1, wells.TURN)
    start["position"] = position = wells.encode_position(board, rules)
    hardness = wells.estimate_hardness(position)
    expander = wells.new_expander(board.width, rules, hardness, wells.fitted_weights())
    return expander, hardness, wells.next_turns(expander, encode_words(lexicon).trie, start, most)


@given(boards(), word_lists, st.integers(0, 2))
def test_the_kernel_finds_every_surviving_position_at_its_best_score(board, words, spare):
    rules, lexicon = make_rules("plus", "puzzle", board.height + spare), Lexicon.from_words(words)
    expected = {}
    for move in [None, *reversed(all_moves(board, lexicon, rules))]:
        if not rules.is_fatal(board, move):
            after = wells.encode_position(rules.play(board, move) if move else board, rules)
            expected[after.tobytes()] = move.score if move else 0
    *_, turns = turns_from(board, lexicon, rules, most=3000)
    turns = turns[np.argsort(turns["gain"])]
    assert {turn["position"].tobytes(): turn["gain"] for turn in turns} == expected


def test_the_kernel_and_the_fitting_script_run_the_same_network(common_words):
    expander, hardness, turns = turns_from(random_board(0, 9, 8), common_words, PUZZLE, most=3)
    features = expander.network.features[: (9 + 2 * REACH) * FEATURES]
    inputs = fit_rising.inputs_of(features[None], hardness.inputs[None])
    _, points, losses = fit_rising.forward(wells.fitted_weights(), inputs)
    usual = wells.usual_scores(expander, turns)
    assert turns["points"][-1] - usual[-1] == pytest.approx(points[0], abs=0.01)
    assert turns["risk"][-1] == pytest.approx(1 - np.prod(1 - losses), rel=1e-3)


@given(boards(), word_lists, st.integers(0, 2), st.sampled_from(["puzzle", "zen", "rush"]))
def test_a_turn_is_legal_and_survives_if_any_does(board, words, spare, mode):
    rules, lexicon = make_rules("plus", mode, board.height + spare), Lexicon.from_words(words)
    turns = [None, *all_moves(board, lexicon, rules)]
    for found in plan(board, lexicon, rules, work=1), greedy_plan(board, lexicon, rules):
        (turn,) = found.moves or [None]
        assert turn in turns
        assert rules.is_fatal(board, turn) == all(rules.is_fatal(board, one) for one in turns)


@pytest.mark.parametrize("options", [{"mode": "puzzle"}, {"goal": "survive"}], ids=str)
def test_it_brings_down_the_column_that_is_about_to_lose(options):
    rules = replace(make_rules("plus"), row_clearers="")
    found = spellhelper.plan(ONLY_CAT_SAVES, rules=rules, lexicon=CAT_OR_ZAX, work=5, **options)
    assert [move.word for move in found.moves] == ["cat"]
    assert found.reason == "the left column is 1 from the top"


def test_it_waits_while_there_is_room_and_says_when_all_is_lost():
    low = plan(Board.from_text("CATERSNIL"), CAT_OR_ZAX, PUZZLE, work=5)
    assert (low.moves, low.reason) == ((), "wait: there is room for longer words")
    lost = plan(Board.from_text("B### BCAT"), CAT_OR_ZAX, PUZZLE.in_mode("zen", 2), work=5)
    assert (lost.moves[0].fatal, lost.reason) == (True, "no word saves the game")


def test_it_outscores_the_top_word_and_lasts(common_words, monkeypatch):
    monkeypatch.setattr(rising, "WORK", 10)
    scenario = rising.Scenario(rows=50)
    ours, _, lost = rising.play(rising.planner, scenario, common_words, seed=0)
    assert not lost
    assert ours > 1.1 * rising.play(rising.top_word, scenario, common_words, seed=0)[0]


def test_fixed_work_gives_one_turn_on_any_threads_and_compiles_nothing(common_words):
    prepare(rising=True).result()
    compiled = []
    with on_compile(lambda: compiled.append(True)):
        for board in (random_board(seed, 9, 9, stars=0) for seed in range(3)):
            one, other = (plan(board, common_words, PUZZLE, work=30, threads=n) for n in (1, 3))
            assert one == other
    assert not compiled


def test_a_stopped_search_still_gives_a_turn_that_survives():
    prepare(rising=True).result()
    (stop := threading.Event()).set()
    rules = replace(PUZZLE, ceiling=4, row_clearers="")
    assert plan(ONLY_CAT_SAVES, CAT_OR_ZAX, rules, stop=stop).moves[0].word == "cat"


def test_rush_prefers_words_that_are_quick_to_trace(common_words, monkeypatch):
    def effort():
        found = [plan(board, common_words, rush, work=5) for board in wells_near_the_top]
        return sum(tracing_effort(move.path) for one in found for move in one.moves)

    rush = make_rules("plus", "rush", 11)
    wells_near_the_top = [random_board(seed, 9, 9, stars=0) for seed in range(20)]
    charged = effort()
    monkeypatch.setattr(player, "_RUSH", player._RUSH._replace(tracing_fee=0))
    assert charged < effort()


def test_turns_are_valued_in_points_and_risk(common_words):
    board = random_board(1, 9, 11, stars=0)
    moves = best_moves(board, common_words, PUZZLE)
    long, short, passing = value_turns(board, common_words, PUZZLE, [moves[0], moves[-1], None])
    assert long.worth > max(short.worth, passing.worth)
    assert 0 < long.risk < passing.risk <= 1
    (fatal,) = value_turns(board, common_words, PUZZLE.in_mode("puzzle", 12), [None])
    assert fatal.risk == 1
    assert math.isfinite(fatal.points)


def test_new_rows_are_expected_to_be_like_the_lowest():
    old, new = "AAAA " * 4, "A5A5A5# " * 4
    hard, easy = (
        wells.estimate_hardness(wells.encode_position(Board.from_text(text), PUZZLE))
        for text in (old + new, new + old)
    )
    assert all(hard.inputs > 1.5 * easy.inputs)
    assert np.flatnonzero(hard.extra_lengths).tolist() == [0, 2]


def test_exploding_paths_and_the_largest_well_still_give_a_turn():
    board = Board.from_text("." * 16 + f" {'A' * 16}" * 15)
    lexicon = Lexicon.from_words(["aaa", "a" * 9])
    assert plan(board, lexicon, PUZZLE.in_mode("puzzle", 16), work=1).reason
    with pytest.raises(LimitError, match="16 by 17"):
        plan(board, lexicon, PUZZLE.in_mode("puzzle", 17))
