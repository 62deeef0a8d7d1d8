"""What a plan does about words that the game may refuse."""

from dataclasses import replace

import pytest

from benchmarks.refusals import play
from spellhelper import Board
from spellhelper.errors import InputError
from spellhelper.solver.lexicon import DOUBTFUL_PROBABILITY, PROBABILITY_BY_GRADE, Lexicon
from spellhelper.solver.planner import plan
from spellhelper.solver.planner.kernels.encoding import RISK_GRADES
from spellhelper.solver.rules import CLASSIC, PUZZMO

NO_SWEEPS = replace(CLASSIC, long_word=20, row_clearers="")


def test_every_grade_of_risk_fits_in_the_trie():
    assert len(PROBABILITY_BY_GRADE) <= RISK_GRADES


def test_without_sizes_a_risky_word_has_the_odds_of_size_70():
    lexicon = Lexicon.from_words(["cat", "dog", "sensillum"], risky={"cat", "sensillum"})
    assert [lexicon.refusal_odds(word) for word in lexicon] == [0.03, 0, 0.22]


def test_a_lexicon_takes_an_open_file_or_one_text(tmp_path):
    (file := tmp_path / "words.txt").write_bytes("\ufeffCat\r\ndog \n\n".encode())
    with file.open(encoding="utf-8") as lines:
        assert list(Lexicon.from_words(lines)) == ["cat", "dog"]
    assert list(Lexicon.from_words("cat dog\nemu").without("cat emu")) == ["dog"]


@pytest.mark.parametrize("words", [None, 3, [b"cat"], ["cat", 3], b"cat"], ids=repr)
def test_a_lexicon_refuses_what_is_not_text(words):
    with pytest.raises(InputError):
        Lexicon.from_words(words)


def test_if_refused_is_the_best_that_is_left_after_the_moves_before_the_word():
    lexicon = Lexicon.from_words(["dog", "cattle", "cat"], sizes={"cattle": 50})
    board = Board.from_text("CAT... ###... DOGTLE")
    found = plan(board, lexicon, NO_SWEEPS, work=100)
    assert [(move.word, move.score) for move in found.moves] == [("dog", 15), ("cattle", 48)]
    assert (found.if_refused, found.proven) == (15 + 15, True)
    assert plan(board, lexicon, NO_SWEEPS, work=100, if_refused=False).if_refused is None


@pytest.mark.parametrize(("size", "words"), [(50, "dog aquaplaned"), (60, "dogap")])
def test_a_doubtful_word_is_passed_up_where_its_refusal_strands_the_plan(size, words):
    lexicon = Lexicon.from_words(["dog", "dogap", "aquaplaned"], sizes={"aquaplaned": size})
    found = plan(Board.from_text("AQU....... ###....... DOGAPLANED"), lexicon, NO_SWEEPS, work=100)
    assert [move.word for move in found.moves] == words.split()
    assert found.proven == (size == 50)


def test_a_doubtful_word_is_tried_where_its_refusal_costs_nothing():
    lexicon = Lexicon.from_words(["aqua", "aquaplaned"], sizes={"aquaplaned": 70})
    found = plan(Board.from_text("AQUAPLANED"), lexicon, NO_SWEEPS, work=100)
    assert (found.best_move.word, found.if_refused) == ("aquaplaned", 52)


def test_a_tower_rests_on_no_doubtful_word_however_well_it_scores(tower, common_words):
    bold = plan(tower, common_words, PUZZMO, work=400)
    word = bold.best_move.word
    wary = Lexicon.from_words(common_words, sizes=dict.fromkeys(common_words, 50) | {word: 60})
    assert wary.refusal_odds(word) >= DOUBTFUL_PROBABILITY
    found = plan(tower, wary, PUZZMO, work=400)
    assert found.best_move.word != word
    for one in found, *found.alternatives:
        before = one.moves[: one.moves.index(one.best_move)]
        assert one.if_refused > sum(move.score for move in before)


def test_the_benchmarks_player_plans_again_after_a_refusal():
    lexicon = Lexicon.from_words(["cats", "cat"])
    result = play(Board.from_text("CATS"), lexicon, accepted={"cat"}, work=50)
    assert (result.promised, result.scored, result.refused) == (2032, 1021, ["cats"])
