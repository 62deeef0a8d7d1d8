"""Explaining each board from the ones before, with no pictures."""

import json

import numpy as np
import pytest

from benchmarks.plan_boards import real_board
from spellhelper import EDITIONS, Board, Lexicon, Reading, Tile
from spellhelper.play.following.placing import Outcome
from spellhelper.play.store import GameStore
from spellhelper.reading import Doubt
from spellhelper.solver.moves import best_moves
from spellhelper.sources import Source

RULES = EDITIONS["puzzmo"]
COVERED = Doubt("something covers it", code="covered")


@pytest.fixture
def new_game(new_session):
    return lambda lexicon, rules="puzzmo": new_session(lexicon, rules=rules)


def see(game, board, hinted=None, sure=True, **known):
    """Whether the board was taken."""
    board = Board.from_text(board) if isinstance(board, str) else board
    if hinted:
        game.choose(game.position.ranked().moves.index(hinted))
        game.view()
    outcome = game.follow(Source("test", Reading(board=board, **known)), sure=sure)
    return outcome in (Outcome.FOLLOWED, Outcome.NEW_GAME)


def pushed(board, row):
    columns = ((Tile(new), *old) for new, old in zip(row, board.columns, strict=True))
    return Board.from_columns(columns, board.height + 1)


@pytest.fixture
def game(new_game, common_words, tower):
    game = new_game(common_words)
    see(game, tower)
    return game


def test_every_word_of_a_game_is_worked_out_with_no_hint(game, common_words, tower):
    board, moves = tower, []
    while ranked := best_moves(board, common_words.without(game.game.line.spent), RULES, top=4):
        moves.append(ranked[-1])
        board = RULES.play(board, moves[-1])
        assert see(game, board, sure=False)
        turn = game.game.line.turns[-1]
        assert moves[-1].word in turn.words
        assert turn.score == moves[-1].score or len(turn.words) > 1
    assert len(moves) > 4


@pytest.mark.parametrize("sure", [False, True])
def test_a_falling_tile_does_not_turn_the_hint_into_a_longer_word(new_game, sure):
    lexicon, start = Lexicon.from_words(["sou", "sous"]), Board.from_text("XSU XOS")
    game = new_game(lexicon)
    game.open(Source("test", Reading(board=start)))
    game.choose([move.word for move in game.position.ranked().moves].index("sou"))
    game.view()
    falling = Reading(board=Board.from_text("X.. X.."), doubts={(1, 1): COVERED, (1, 2): COVERED})
    assert game.follow(Source("test", falling), sure=sure, lasting=False) is Outcome.UNEXPLAINED
    game.follow(Source("test", falling))
    assert game.game.line.played == ("sous",)


def test_anagrams_are_all_set_aside_even_if_one_was_the_hint(new_game):
    lexicon, start = Lexicon.from_words(["pot", "top"]), Board.from_text("POT EEE")
    for hint, words in (
        (None, ("pot", "top")),
        (best_moves(start, lexicon, RULES)[1], ("top", "pot")),
    ):
        game = new_game(lexicon)
        game.open(Source("test", Reading(board=start)))
        see(game, Board.from_text("... EEE"), hint)
        assert game.game.line.last.words == words


def test_undo_restart_and_a_new_game(new_game, game, common_words, tower):
    move = best_moves(tower, common_words, RULES)[0]
    after = RULES.play(tower, move)
    see(game, after)
    restarted = new_game(common_words)
    see(restarted, Board(tower.tiles[::-1]))
    assert (restarted.game.line.score, restarted.game.line.played) == (0, ())
    see(restarted, after, sure=False)
    assert (restarted.game.line.score, restarted.game.line.played) == (move.score, (move.word,))
    see(restarted, tower, sure=False)
    assert (restarted.game.line.score, restarted.game.line.played) == (0, ())


def test_new_rows_in_puzzle_and_rush(new_game, common_words, tower):
    game, board = new_game(common_words, "plus"), Board(tower.tiles[:5])
    see(game, board)
    board = pushed(board, "ABCDEFGHI")
    assert see(game, board, sure=False)
    move = best_moves(board, common_words, EDITIONS["plus"])[0]
    assert see(game, pushed(RULES.play(board, move), "RSTLNEAIO"), sure=False)
    assert (game.game.line.played, game.game.line.score) == ((move.word,), move.score)


def test_the_hint_and_one_more_word_may_pass_unseen(game, common_words, tower):
    first = best_moves(tower, common_words, RULES)[0]
    second = best_moves(RULES.play(tower, first), common_words, RULES)[0]
    see(game, RULES.play(RULES.play(tower, first), second), first, sure=False)
    assert game.game.line.score == first.score + second.score


def test_an_unknown_word_keeps_the_game_and_is_reported(game, common_words, tower):
    move = best_moves(tower, common_words, RULES)[0]
    see(game, board := RULES.play(tower, move))
    board = RULES.play(board, RULES.move(board, [(12, 4), (11, 4), (10, 4)]))
    assert not see(game, board, sure=False)
    assert see(game, board)
    assert "by a known word" in game.position.reading.warnings[0]
    assert game.game.line.played == (move.word,)


@pytest.mark.parametrize(
    "hide",
    [
        lambda t: t[:8],
        lambda t: t[4:],
        lambda t: tuple(row[:5] for row in t),
        lambda t: ((None,) * 9,) * 13,
    ],
    ids=["bottom", "top", "right", "all"],
)
def test_a_partly_hidden_board_is_no_new_board(game, tower, hide):
    assert not see(game, Board(hide(tower.tiles)))
    assert game.game.line.board == tower


def test_a_board_seen_without_its_empty_edges_is_put_back_in_its_frame(new_game):
    game = new_game(Lexicon.from_words(["cat"]))
    see(game, Board.from_text("CA... TOWER"))
    assert see(game, "OWER", sure=False)
    assert game.game.line.board == Board.from_text("..... .OWER")
    assert game.game.line.played == ("cat",)


def test_a_top_row_under_a_header_is_no_move_even_if_it_is_a_word(new_game):
    game = new_game(Lexicon.from_words(["cat"]))
    see(game, "CAT.. TOWER HOUSE")
    assert not see(game, "TOWER HOUSE", cut_off=True)
    game.open(Source("test", Reading(board=Board.from_text("QQ... TOWER HOUSE"))))
    assert not see(game, "TOWER HOUSE")
    assert not see(game, "TOWER HEUSE", doubts={(1, 1): COVERED})
    assert game.game.line.played == ()


def test_a_word_that_the_list_lacks_is_scored_and_offered(new_game):
    game = new_game(Lexicon.from_words(["cat"]))
    see(game, "DOG KEF")
    assert not see(game, "... DOG", sure=False)
    assert see(game, "... DOG")
    assert (game.game.line.score, game.view().game.unlisted) == (36, "kef")
    game.add_word("kef")
    assert not game.view().game.unlisted


def test_known_tiles_stay_known_under_a_pop_up_and_doubtful_ones_are_learnt(new_game):
    game = new_game(Lexicon.from_words(["cat"]))
    see(game, "DQG CAT EMU", doubts={(0, 1): Doubt("smudged")})
    assert not see(game, "... DOG XMU", sure=False, doubts={(2, 0): COVERED})
    assert see(game, "... DOG XMU", doubts={(2, 0): COVERED})
    record = game.game.line
    assert (str(record.board), game.position.reading.doubts) == ("...\nDOG\nEMU", {})
    assert [turn.kind for turn in record.turns] == ["start", "word", "correction"]


def test_a_players_correction_outlasts_the_next_picture(new_game):
    game = new_game(Lexicon.from_words(["cat"]))
    see(game, "DOG CAT")
    game.correct((0, 0), Tile("D", star=True))
    assert see(game, "... DOG", sure=False)
    assert game.game.line.board.stars == ((1, 0),)


def test_a_move_under_a_large_cover_waits_for_the_cover_to_go(game, common_words, tower):
    move = best_moves(tower, common_words, RULES)[0]
    after = covered = RULES.play(tower, move)
    doubts = {(row, column): COVERED for row in (10, 11) for column in range(9)}
    for cell in doubts:
        covered = covered.with_tile(cell, Tile("Q"))
    assert not see(game, covered, doubts=doubts)
    assert see(game, after) and game.game.line.played == (move.word,)


def test_an_empty_view_does_not_lead_back_to_a_cleared_game(new_game):
    game = new_game(Lexicon.from_words(["cat"]))
    for text in "CAT", "...", "DOG EMU PIG":
        assert see(game, Board.from_text(text))
    assert not see(game, Board.from_text("... ... ..."))


def test_trying_the_same_board_again_keeps_the_first_try(new_game):
    game = new_game(Lexicon.from_words(["cat", "dog"]))
    for text in "CAT DOG EMU", "... DOG EMU", "... ... EMU", "CAT DOG EMU", "... CAT EMU":
        assert see(game, text)
    assert [line.played for line in GameStore().get(1).lines] == [("cat", "dog"), ("dog",)]


def test_a_pop_ups_figures_and_a_highlight_change_no_digit_or_star(new_game):
    game = new_game(Lexicon.from_words(["cat"]))
    see(game, "D*OG CAT")
    assert see(game, "... DO4G", sure=False)
    assert str(game.game.line.board) == "...\nD*OG"


def trimmed(board):
    """Without its empty rows and edge columns."""
    used = [index for index, column in enumerate(board.columns) if column]
    return Board.from_columns(board.columns[used[0] : used[-1] + 1], board.tallest)


@pytest.mark.parametrize("rules", EDITIONS)
def test_trimmed_pictures_make_one_game_down_to_the_last_tiles(new_game, shared, rules):
    name, plan = next(iter(json.loads((shared / "games/reference-plans.json").read_text()).items()))
    words = Lexicon.from_words(step["word"] for step in plan["moves"])
    game, board, score = new_game(words, rules), real_board(name), 0
    see(game, board)
    for step in plan["moves"][:-1]:
        move = EDITIONS[rules].move(board, step["path"])
        board, score = EDITIONS[rules].play(board, move), score + move.score
        game.show(Source("test", Reading(board=trimmed(board)), np.zeros((1, 1, 3), np.uint8)))
        line = game.game.line
        assert (line.board, game.grid) == (board, None)
        assert move.word in line.last.words and (line.score == score or not line.is_score_sure)
    assert trimmed(board).width < board.width
    assert len(game.game.lines) == len(GameStore().summaries()) == 1


def test_a_covered_tile_is_filled_in_from_the_game_and_learnt_without_a_correction(new_game):
    game = new_game(Lexicon.from_words(["cat"]))
    see(game, "D?G CAT EMU", doubts={(0, 1): COVERED})
    assert see(game, "DOG ?MU", doubts={(1, 0): COVERED})
    line = game.game.line
    assert (line.board.rows, line.last.reading.doubts) == (("...", "DOG", "EMU"), {})
    assert [turn.kind for turn in line.turns] == ["start", "word"]
