"""Explaining each board from the ones before, with no pictures."""

import json

import pytest

from spellhelper import EDITIONS, Board, Lexicon, Reading, Tile
from spellhelper.live.journal import Journal
from spellhelper.solver.moves import best_moves

RULES = EDITIONS["puzzmo"]


def see(journal, board, expected=(), sure=True):
    admitted = journal.admit(Reading(board=board), expected, sure=sure)
    journal.save()
    return admitted


def pushed(board, row):
    columns = ((Tile(new), *old) for new, old in zip(row, board.columns, strict=True))
    return Board.from_columns(columns, board.height + 1)


@pytest.fixture
def journal(common_words, tower):
    journal = Journal("auto", common_words, pytest.fail)
    see(journal, tower)
    return journal


def test_every_word_of_a_game_is_worked_out_with_no_hint(journal, common_words, tower):
    board, moves = tower, []
    while ranked := best_moves(board, common_words.without(journal.game.spent), RULES, top=4):
        moves.append(ranked[-1])
        board = RULES.play(board, moves[-1])
        assert see(journal, board, sure=False)
        turn = journal.game.turns[-1]
        assert moves[-1].word in turn.words
        assert turn.score == moves[-1].score or len(turn.words) > 1
    assert len(moves) > 4


def test_anagrams_are_all_set_aside_unless_one_was_the_hint():
    lexicon, start = Lexicon.from_words(["pot", "top"]), Board.from_text("POT EEE")
    for expected, spent in ((), {"pot", "top"}), (best_moves(start, lexicon, RULES)[1:], {"top"}):
        journal = Journal("auto", lexicon, pytest.fail)
        see(journal, start)
        see(journal, Board.from_text("... EEE"), expected)
        assert journal.game.spent == spent


def test_undo_restart_and_a_new_game(journal, common_words, tower):
    move = best_moves(tower, common_words, RULES)[0]
    after = RULES.play(tower, move)
    see(journal, after)
    restarted = Journal("auto", common_words, pytest.fail)
    see(restarted, Board(tower.tiles[::-1]))
    assert (restarted.game.score, restarted.game.played) == (0, ())
    see(restarted, after, sure=False)
    assert (restarted.game.score, restarted.game.played) == (move.score, (move.word,))
    see(restarted, tower, sure=False)
    assert (restarted.game.score, restarted.game.played) == (0, ())


def test_new_rows_in_puzzle_and_rush(common_words, tower):
    journal, board = Journal("plus", common_words, pytest.fail), Board(tower.tiles[:5])
    see(journal, board)
    board = pushed(board, "ABCDEFGHI")
    assert see(journal, board, sure=False)
    move = best_moves(board, common_words, EDITIONS["plus"])[0]
    assert see(journal, pushed(RULES.play(board, move), "RSTLNEAIO"), sure=False)
    assert (journal.game.played, journal.game.score) == ((move.word,), move.score)


def test_the_hint_and_one_more_word_may_pass_unseen(journal, common_words, tower):
    first = best_moves(tower, common_words, RULES)[0]
    second = best_moves(RULES.play(tower, first), common_words, RULES)[0]
    see(journal, RULES.play(RULES.play(tower, first), second), [first], sure=False)
    assert journal.game.score == first.score + second.score


def test_an_unknown_word_keeps_the_game_and_is_reported(journal, common_words, tower):
    move = best_moves(tower, common_words, RULES)[0]
    see(journal, board := RULES.play(tower, move))
    board = RULES.play(board, RULES.move(board, [(12, 4), (11, 4), (10, 4)]))
    assert see(journal, board, sure=False) is None
    assert "no score added" in see(journal, board).warnings[0]
    assert journal.game.played == (move.word,)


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
def test_a_partly_hidden_board_is_no_new_board(journal, tower, hide):
    assert see(journal, Board(hide(tower.tiles))) is None
    assert journal.game.board == tower


def test_a_board_seen_without_its_empty_edges_is_put_back_in_its_frame():
    journal = Journal("auto", Lexicon.from_words(["cat"]), pytest.fail)
    see(journal, Board.from_text("CA... TOWER"))
    admitted = see(journal, Board.from_text("OWER"), sure=False)
    assert admitted.board == Board.from_text("..... .OWER")
    assert journal.game.played == ("cat",)


@pytest.mark.parametrize("content", ["{", '{"version": 1, "games": [{"rules": 3}]}'])
def test_a_damaged_record_is_reported_and_left_alone(home, common_words, tower, content):
    file, warnings = home / "data/games.json", []
    file.parent.mkdir(parents=True)
    file.write_text(content)
    assert see(Journal("auto", common_words, warnings.append), tower)
    assert "damaged" in warnings[0]
    assert file.read_text() == content


def test_version_1_of_the_stored_form_opens(home, common_words):
    turns = [
        {"board": "CAT\nDOG", "words": [], "score": 0},
        {"board": "...\nDOG", "words": ["cat"], "score": 21},
    ]
    plan = {"goal": "score", "board": "...\nDOG", "paths": [[[1, 0], [1, 1], [1, 2]]]}
    (home / "data").mkdir(parents=True)
    (home / "data/games.json").write_text(
        json.dumps({"version": 1, "games": [{"rules": "puzzmo", "turns": turns, "plan": plan}]})
    )
    game = Journal("auto", common_words, pytest.fail).game
    assert (game.score, game.played, game.course.moves[0].word) == (21, ("cat",), "dog")


def test_an_empty_view_does_not_lead_back_to_a_cleared_game():
    journal = Journal("auto", Lexicon.from_words(["cat"]), pytest.fail)
    for text in "CAT", "...", "DOG EMU PIG":
        assert see(journal, Board.from_text(text))
    assert see(journal, Board.from_text("... ... ...")) is None
