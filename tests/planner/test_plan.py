"""`plan` as its callers see it."""

import math
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from benchmarks.plan_boards import random_board, real_board, references
from spellhelper import Board, Tile
from spellhelper.errors import IllegalMoveError, InputError, LimitError
from spellhelper.solver.jit import on_compile
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import best_moves
from spellhelper.solver.planner import plan, prepare
from spellhelper.solver.planner.api import greedy_plan
from spellhelper.solver.planner.plans import replay
from spellhelper.solver.planner.strategy import search
from spellhelper.solver.planner.strategy.worker import SearchWorker
from spellhelper.solver.rules import CLASSIC, PLUS, PUZZMO

GOALS = ("score", "clear", "best-word", "longest-word")
CAT = Lexicon.from_words(["cat"])


def check(found, board, lexicon, rules):
    """Play a plan by the rules, as a player would."""
    for move in found.moves:
        assert move == rules.move(board, move.path)
        assert move.word in lexicon
        board, lexicon = rules.play(board, move), lexicon.without([move.word])
    assert found.bonus == rules.bonus(board)
    assert found.total == sum(move.score for move in found.moves) + found.bonus
    assert found.tiles_left == len(list(board.items()))
    return found


def planned(board, lexicon, rules=PUZZMO, **options):
    return check(plan(board, lexicon, rules, **options), board, lexicon, rules)


def test_a_real_tower_gets_a_built_word_and_far_more_than_the_best_peer(shared, puzzmo_words):
    found = planned(real_board("puzzmo-20250221"), puzzmo_words, work=600)
    assert found.total > 1.7 * references()["puzzmo-20250221"][0]
    assert max(len(move.word) for move in found.moves) >= 16
    assert not found.proven


@pytest.mark.parametrize(
    ("board", "rules"),
    [
        (random_board(1, 9, 12, stars=0), CLASSIC),
        (random_board(2, 9, 6, stars=1), PUZZMO),
        (random_board(3, stars=12), replace(PLUS, multipliers=(1, 2, 4, 6, 9, 12))),
        (random_board(4, 16, 7), PUZZMO),
        (random_board(5), replace(PUZZMO, min_length=5, long_word=8, row_clearers="K")),
    ],
    ids=["classic", "mid-game", "many stars", "widest", "other rules"],
)
def test_plans_beat_playing_the_top_word(board, rules, common_words):
    found = planned(board, common_words, rules, work=250)
    assert (
        found.total
        > 1.05 * check(greedy_plan(board, common_words, rules), board, common_words, rules).total
    )


def test_one_word_goals_beat_every_word_on_the_board(tower, common_words):
    moves = best_moves(tower, common_words, PUZZMO)
    best = planned(tower, common_words, goal="best-word", work=200).moves[-1]
    longest = planned(tower, common_words, goal="longest-word", work=200).moves[-1]
    assert best.score > 2 * moves[0].score
    assert len(longest.word) >= 4 + max(len(move.word) for move in moves)


def test_clear_empties_a_cube_in_a_few_words(common_words):
    found = planned(random_board(0, 6, 6, stars=0), common_words, goal="clear", work=300)
    assert found.tiles_left == 0
    assert len(found.moves) <= 4


@pytest.mark.parametrize("goal", GOALS)
def test_fixed_work_gives_one_plan_on_any_threads_and_compiles_nothing(goal, tower, common_words):
    plan(Board.from_text("CAT"), CAT, PUZZMO, work=1)
    compiled = []
    with on_compile(lambda: compiled.append(goal)):
        plans = [
            planned(tower, common_words, goal=goal, work=120, seed=3, threads=n) for n in (1, 3)
        ]
    assert plans[0] == plans[1]
    assert plans[0].moves
    assert not compiled


def test_alternatives_are_whole_plans_on_other_best_words(tower, common_words):
    found = planned(tower, common_words, work=400)
    others = [check(other, tower, common_words, PUZZMO) for other in found.alternatives]
    totals = [found.total, *(other.total for other in others)]
    assert totals == sorted(totals, reverse=True)
    assert len({one.best_move.word for one in (found, *others)}) == 4
    assert found.best_move.word not in {move.word for other in others for move in other.moves}
    assert {one.if_refused for one in (found, *others)} == {None}
    assert plan(tower, common_words, PUZZMO, work=50, alternatives=0).alternatives == ()


def test_tiles_are_chosen_for_a_favoured_word_first(tower, common_words, monkeypatch):
    asked, choose_tiles = [], SearchWorker.choose_tiles

    def note(worker, stock, left, odds, letters, *more):
        asked.append("".join(chr(ord("a") + letter) for letter in letters))
        return choose_tiles(worker, stock, left, odds, letters, *more)

    word = next(m.word for m in best_moves(tower, common_words, PUZZMO) if len(m.word) == 6)
    prepare().result()
    monkeypatch.setattr(SearchWorker, "choose_tiles", note)
    planned(tower, common_words, work=60, threads=1, favour=[word.upper(), "zzzq"])
    assert asked[0] == word
    assert len(asked[-1]) > len(word)


def test_a_short_search_settles_for_an_easier_word_where_the_longest_are_hard(shared, puzzmo_words):
    found = planned(random_board(138), puzzmo_words, work=900, alternatives=0)
    assert len(found.best_move.word) >= 15


def test_the_first_plan_is_finished_however_short_the_time(tower, common_words, monkeypatch):
    quickest = planned(tower, common_words, work=1)
    monkeypatch.setattr(search, "_GRACE_SECONDS", 0)
    monkeypatch.setattr(search, "_POLL_SECONDS", 0)
    assert planned(tower, common_words, seconds=1e-9) == quickest
    assert quickest.moves


def test_the_seed_matters(tower, common_words):
    assert len({plan(tower, common_words, PUZZMO, work=120, seed=seed) for seed in range(2)}) > 1


def test_progress_comes_in_the_calling_thread_and_stop_ends_the_search(tower, common_words):
    stop, seen = threading.Event(), []
    prepare().result()

    def note(better):
        assert threading.current_thread() is threading.main_thread()
        seen.append(check(better, tower, common_words, PUZZMO))
        if len(seen) == 2:
            stop.set()

    found = plan(tower, common_words, PUZZMO, seconds=None, on_progress=note, stop=stop)
    assert found == seen[-1]
    assert [better.total for better in seen] == sorted({better.total for better in seen})


def test_a_search_that_is_stopped_as_it_starts_keeps_the_plan_already_shown(
    tower, common_words, monkeypatch
):
    prepare().result()
    monkeypatch.setattr("spellhelper.solver.planner.api.is_ready", lambda _: False)
    monkeypatch.setattr("spellhelper.solver.planner.strategy.search._GRACE_SECONDS", 0)
    monkeypatch.setattr("spellhelper.solver.planner.strategy.search._POLL_SECONDS", 0)
    stop, seen = threading.Event(), []

    def note(better):
        seen.append(better)
        stop.set()

    found = plan(tower, common_words, PUZZMO, on_progress=note, stop=stop)
    assert found.total >= seen[0].total > 0


def test_an_error_in_the_progress_callback_leaves_no_thread_behind(tower, common_words):
    def fail(_):
        raise KeyboardInterrupt

    prepare().result()
    with pytest.raises(KeyboardInterrupt):
        plan(tower, common_words, PUZZMO, on_progress=fail)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("planner_")]


def test_banned_words_are_left_out(tower, common_words):
    words = [move.word for move in plan(tower, common_words, PUZZMO, work=100).moves]
    again = planned(tower, common_words.without(words), work=100)
    assert again.moves
    assert not set(words) & {move.word for move in again.moves}


def test_sure_words_are_preferred_and_risky_ones_named(tower, common_words):
    risky = set(common_words.words[::3])
    found = planned(tower, Lexicon.from_words(common_words, risky=risky), work=300)
    assert found.risky == tuple(move.word for move in found.moves if move.word in risky)
    assert len(found.risky) <= 2 < len(found.moves) / 2


@pytest.mark.parametrize("goal", GOALS)
def test_numbered_hidden_and_floating_tiles(goal, common_words):
    board = random_board(6, 7, 8)
    for index, (cell, tile) in enumerate(list(board.items())):
        if index % 9 == 0:
            board = board.with_tile(cell, None)
        elif index % 11 == 0:
            board = board.with_tile(cell, Tile("?"))
        elif index % 4 == 0 and not tile.is_blank:
            board = board.with_tile(cell, Tile(tile.letter, tile.star, 4 + index % 3))
    assert planned(board, common_words, goal=goal, work=80).moves


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize(
    ("text", "words"), [("... ...", ["cat"]), ("### #Q#", ["cat"]), ("CAT DOG TAR", [])]
)
def test_nothing_to_play(goal, text, words):
    found = planned(Board.from_text(text), Lexicon.from_words(words), goal=goal, seconds=None)
    assert found.moves == ()
    assert found.proven


@pytest.mark.parametrize("goal", GOALS)
def test_exploding_paths_still_end_with_a_plan(goal):
    board = Board.from_text(" ".join(["A" * 16] * 16))
    lexicon = Lexicon.from_words("a" * length for length in range(3, 40))
    found = planned(board, lexicon, goal=goal, work=40)
    assert found.moves
    assert not found.proven


@pytest.mark.parametrize(
    "options",
    [
        {"goal": "win"},
        *({"seconds": seconds} for seconds in (0, -1, math.nan, math.inf, "10")),
        *({"work": work} for work in (0, 1.5)),
        *({"seed": seed} for seed in (-1, None)),
        {"threads": 0},
        {"alternatives": -1},
    ],
    ids=str,
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        plan(Board.from_text("CAT"), CAT, PUZZMO, **options)


@pytest.mark.parametrize("text", ["A" * 17, "A " * 17])
def test_a_board_past_the_limit_is_refused(text):
    with pytest.raises(LimitError, match="16 by 16"):
        plan(Board.from_text(text), CAT, PUZZMO)


@pytest.mark.parametrize(
    ("rows", "played"), [([0, 0], []), ([0, 1], []), ([2], []), ([0], ["cat"])], ids=str
)
def test_replay_refuses_gone_tiles_repeats_and_unknown_words(rows, played):
    paths = [[(row, column) for column in range(3)] for row in rows]
    with pytest.raises(IllegalMoveError):
        replay(Board.from_text("CAT CAT DOG"), CAT.without(played), PUZZMO, paths)


def test_importing_the_planner_does_not_import_numba():
    code = "import sys, spellhelper.solver.planner; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
