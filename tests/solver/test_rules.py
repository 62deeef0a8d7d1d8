import json
from collections import Counter

import pytest

from spellhelper import EDITIONS, Board, IllegalMoveError, InputError, Tile, read
from spellhelper.editions import TOWER_BAG
from spellhelper.solver.rules import MODES, choose_rules, make_rules

PUZZMO = EDITIONS["puzzmo"]


def test_all_observed_moves_replay_with_the_games_own_scores(shared):
    rules, count = EDITIONS["plus"], 0
    for game in json.loads((shared / "games/observed-plus.json").read_text()):
        board = read(shared / f"boards/{game['board']}.txt").board
        for seen in game["moves"]:
            move = rules.move(board, seen["path"])
            extra = sorted(board[c].letter.lower() for c in move.cleared if c not in move.path)
            assert (move.word, move.score) == (seen["word"], seen["score"])
            assert "".join(extra) == seen["extra"]
            board, count = rules.play(board, move), count + 1
    assert count == 40


def test_reference_plans_reach_their_totals_with_the_bonus(shared):
    plans = json.loads((shared / "games/reference-plans.json").read_text())
    for name, plan in plans.items():
        board, total = read(shared / f"boards/{name}.txt").board, 0
        for step in plan["moves"]:
            move = PUZZMO.move(board, step["path"])
            board, total = PUZZMO.play(board, move), total + move.score
        assert total + PUZZMO.bonus(board) == plan["total"]


def test_a_short_word_takes_blanks_at_its_edges_and_tiles_fall():
    board = Board.from_text("..T C#S A*TE5")
    move = PUZZMO.move(board, [(1, 0), (2, 0), (2, 1)])
    assert (move.score, move.cleared) == (42, ((1, 0), (1, 1), (2, 0), (2, 1)))
    assert PUZZMO.play(board, move) == Board.from_text("..T ..S ..E5")


def test_only_a_rare_letter_in_the_word_clears_its_row():
    board = Board.from_text("QAAAAAB HOUSEXB")
    assert (0, 6) not in PUZZMO.move(board, [(1, c) for c in range(5)]).cleared
    assert (1, 6) in PUZZMO.move(board, [(1, 3), (1, 4), (1, 5)]).cleared


@pytest.mark.parametrize(("name", "score"), [("classic", 9), ("plus", 72), ("puzzmo", 36)])
def test_three_stars_multiply_by_edition(name, score):
    assert EDITIONS[name].move(Board.from_text("A*E*I*"), [(0, 0), (0, 1), (0, 2)]).score == score


@pytest.mark.parametrize(("text", "bonus"), [("A A A", 0), (". A A", 1000), (". . .", 2000)])
def test_end_bonus(text, bonus):
    assert PUZZMO.bonus(Board.from_text(text)) == bonus


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ([(1, 0), (2, 0)], "too short"),
        ([(2, 0), (2, 1), (2, 2)], "needs 5"),
        ([(1, 0), (1, 1), (1, 2)], "no letter"),
        ([(1, 0), (2, 0), (3, 0)], "no letter"),
        ([(1, 0), (2, 0), (1, 0)], "twice"),
        ([(1, 0), (2, 0), (1, 2)], "jumps"),
    ],
)
def test_illegal_paths_name_their_fault(path, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        PUZZMO.move(Board.from_text("..T C#S ATE5"), path)


@pytest.mark.parametrize(
    ("width", "height", "look", "name"),
    [
        (8, 12, None, "classic"),
        (9, 12, None, "classic"),
        (9, 13, None, "puzzmo"),
        (6, 6, None, "puzzmo"),
        (9, 13, "plus", "plus"),
    ],
)
def test_auto_goes_by_look_then_size(width, height, look, name):
    board = Board.from_text(f"{'A' * width} " * height)
    assert choose_rules("auto", board, look).name == name


def test_unknown_rules_list_the_known_ones():
    with pytest.raises(InputError, match="classic, plus, puzzmo"):
        choose_rules("chess", Board.from_text("A"))


def well(heights, rows=13):
    return Board.from_columns(([Tile("A")] * height for height in heights), rows)


SEARCH = well([7] * 7, 7).with_tile((3, 3), Tile("E", star=True))


@pytest.mark.parametrize(
    ("board", "given", "expected"),
    [
        (well([5] * 9), {}, ("plus", "puzzle", 13)),
        (well([6, 6, 5, 4, 5, 6, 6, 6], 12), {}, ("classic", "puzzle", 12)),
        (well([5] * 9), {"look": "puzzmo"}, ("puzzmo", "tower", None)),
        (well([5] * 9), {"look": "puzzmo", "mode": "rush"}, ("plus", "rush", 13)),
        (well([7, 6, 3, 1, 2, 2, 4, 6, 7]), {}, ("puzzmo", "tower", None)),
        (well([12] * 9), {}, ("puzzmo", "tower", None)),
        (well([5] * 9, 5), {}, ("puzzmo", "tower", None)),
        (well([5] * 9, 5), {"mode": "zen"}, ("plus", "zen", 5)),
        (well([5] * 9, 5), {"pictured": True}, ("plus", "puzzle", 13)),
        (well([5] * 9, 5), {"look": "classic"}, ("classic", "puzzle", 12)),
        (well([5] * 8, 5), {"look": "plus", "well_height": 13}, ("plus", "puzzle", 13)),
        (SEARCH, {}, ("plus", "search", None)),
        (SEARCH.with_tile((0, 0), Tile("E", star=True)), {}, ("puzzmo", "tower", None)),
    ],
)
def test_auto_infers_the_edition_mode_and_ceiling(board, given, expected):
    rules = choose_rules("auto", board, **given)
    assert (rules.name, rules.mode, rules.ceiling) == expected
    assert rules == make_rules(*expected)


def test_real_boards_are_towers_and_those_of_plus_get_its_rules(shared):
    for path in (shared / "boards").glob("p*.txt"):
        rules = choose_rules("auto", board := read(path).board)
        assert rules.mode == "tower"
        if path.stem.startswith("plus") or Counter("".join(board.rows)) != TOWER_BAG:
            assert path.stem.startswith(rules.name)


def test_only_tower_has_a_bonus_and_search_scores_only_through_the_star():
    assert [make_rules("puzzmo", mode, 9).bonus(well([0])) for mode in MODES] == [2000, 0, 0, 0, 0]
    rules, path = make_rules("plus", "search"), [(0, 0), (0, 1), (0, 2)]
    assert [rules.move(Board.from_text(row), path).score for row in ("SEA", "SE*A")] == [0, 18]


def test_a_row_rises_into_the_empty_top_row_or_grows_the_board():
    rules, row = make_rules("plus", "puzzle", 3), [Tile("X"), Tile("Y")]
    once = rules.raised(Board.from_text(".. A."), row)
    assert (once, rules.raised(once, row)) == (
        Board.from_text("A. XY"),
        Board.from_text("A. XY XY"),
    )
    assert (rules.is_lost(once), rules.is_fatal(once, None)) == (False, True)


@pytest.mark.parametrize(("mode", "cause"), [("blitz", "tower, puzzle"), ("puzzle", "ceiling")])
def test_an_unknown_mode_or_a_missing_ceiling_is_refused(mode, cause):
    with pytest.raises(InputError, match=cause):
        make_rules("plus", mode)
