import json
import random

import pytest

from benchmarks.plan_boards import random_board
from benchmarks.review import play_out, typed
from spellhelper import Board, InputError, LimitError
from spellhelper.parsing.boards import parse_board
from spellhelper.parsing.played import Played
from spellhelper.play.review.readings import ReadingSearch
from spellhelper.play.review.rebuilding import rebuild
from spellhelper.solver.moves import moves_spelling
from spellhelper.solver.rules import CLASSIC, PLUS, PUZZMO

TWO_CATS = Board.from_text("CAT#CAT* DOG#EEE")


@pytest.fixture(params=range(5))
def observed(request, shared):
    game = json.loads((shared / "games/observed-plus.json").read_text())[request.param]
    return parse_board((shared / f"boards/{game['board']}.txt").read_text()).board, game["moves"]


def readings(board, words, rules):
    """Every reading, as the score and the board that each move gives, found the slow way."""
    if not words:
        return {()}
    outcomes = {(m.score, rules.play(board, m)) for m in moves_spelling(board, words[:1], rules)}
    return {(one, *rest) for one in outcomes for rest in readings(one[1], words[1:], rules)}


def test_real_games_are_rebuilt_with_the_games_own_scores(observed):
    board, moves = observed
    game = rebuild(board, ",".join(f"{move['word']}:{move['score']}" for move in moves), PLUS)
    assert [(m.word, m.score) for m in game.moves] == [(m["word"], m["score"]) for m in moves]


def test_words_alone_give_a_legal_game_and_name_what_is_ambiguous(observed):
    board, moves = observed
    words = [move["word"] for move in moves]
    game, every = rebuild(board, " ".join(words), PLUS), readings(board, words, PLUS)
    assert [move.word for move in game.moves] == words
    assert sum(move.score for move in game.moves) == max(sum(s for s, _ in r) for r in every)
    forks = [
        word
        for turn, word in enumerate(words)
        if len({r[: turn + 1] for r in every}) > len({r[:turn] for r in every})
    ]
    assert [one.word for one in game.ambiguities] == forks
    assert all(word.upper() in game.warnings[0] for word in forks)
    for move in game.moves:
        assert PLUS.move(board, move.path) == move
        board = PLUS.play(board, move)


@pytest.mark.parametrize("seed", range(8))
def test_the_search_finds_every_reading(seed, common_words):
    board = random_board(seed, 6, 7, stars=2)
    game = play_out(board, common_words, PUZZMO, random.Random(seed).choice)
    moves = [turn.move for turn in game.turns[1:]]
    words = [move.word for move in moves]
    search = ReadingSearch(board, PUZZMO, [Played(word) for word in words], 10**6)
    assert search.root.readings == len(readings(board, words, PUZZMO))
    assert [m.score for m in rebuild(board, typed(game), PUZZMO).moves] == [m.score for m in moves]


def test_a_score_or_a_first_tile_picks_the_path():
    assert rebuild(TWO_CATS, "cat", PLUS).ambiguities == ((1, "cat", (42, 21)),)
    for played, column in ("cat", 4), ("cat:21", 0), ("cat@0.0", 0), ("cat@0.4:42", 4):
        assert rebuild(TWO_CATS, played, PLUS).moves[0].path[0] == (0, column)
    assert rebuild(TWO_CATS, "cat:21", PLUS).warnings == ()


def test_a_later_word_settles_an_earlier_one():
    game = rebuild(TWO_CATS, "cat,tee", PLUS)
    assert (game.moves[0].score, [one.word for one in game.ambiguities]) == (21, ["tee"])


@pytest.mark.parametrize(
    ("played", "cause"),
    [
        ("zebra,cat", "Word 1, ZEBRA, cannot be made on this board"),
        ("dog,cat,god,zzz", "Word 3, GOD, cannot be made after CAT"),
        ("dog,cat:50", "Word 2, CAT, scores 42 or 21 by plus rules, not 50"),
        ("cat@1.1", "Word 1, CAT, cannot start at row 1, column 1"),
        ("dog,at", "Word 2, AT, is too short"),
        ("cat,dog,CAT", "Word 3, CAT, is in the list twice"),
    ],
)
def test_the_first_word_that_cannot_be_made_is_named(played, cause):
    with pytest.raises(InputError) as error:
        rebuild(TWO_CATS, played, PLUS)
    assert error.value.message.cause == cause


def test_a_numbered_tile_needs_its_length():
    with pytest.raises(InputError, match="CAT, cannot be made"):
        rebuild(Board.from_text("CA4TS"), "cat", CLASSIC)


def test_scores_can_tell_the_edition():
    game = rebuild(Board.from_text("C*A*T"), "cat:84", PUZZMO, any_edition=True)
    assert (game.rules, game.warnings[0].code) == (PLUS, "rules-from-scores")


def test_scores_that_classic_rules_only_estimate_are_set_aside():
    game = rebuild(Board.from_text("CHEAT"), "cheat:205", CLASSIC)
    assert (game.moves[0].score, game.warnings[0].code) == (50, "scores-set-aside")


def test_huge_ambiguity_ends_with_a_message(monkeypatch):
    monkeypatch.setattr("spellhelper.play.review.rebuilding.SEARCH_STEPS", 200_000)
    board = Board.from_text("ABABABABA BABABABAB " * 6)
    assert rebuild(board, "aba,bab,abb", PLUS).warnings[0].startswith("Too many readings")
    with pytest.raises(LimitError, match="too many readings"):
        rebuild(board, "ab" * 30 + "c", PLUS)


def test_a_board_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="17 by 1"):
        rebuild(Board.from_text("CAT" + "E" * 14), "cat", PLUS)
