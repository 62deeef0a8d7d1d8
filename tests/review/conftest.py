import pytest

from benchmarks.review import line_of
from spellhelper import Board, Lexicon
from spellhelper.play.game import Game
from spellhelper.play.review.rebuilding import rebuild
from spellhelper.play.review.reviews import Reviews
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.solver.rules import PLUS

WORDS = "birled cat dog hay led spice spices tower towers"
LEXICON = Lexicon.from_words(WORDS)


def line(board, played, rules=PLUS):
    board = Board.from_text(board)
    return line_of(board, rules, rebuild(board, played, rules).moves)


def stored(board, played, **known):
    return GameStore().save(Game.of(line(board, played).with_last(**known)))


@pytest.fixture
def reviews():
    return Reviews(GameStore(), WordChoice(LEXICON))


@pytest.fixture
def review(run, tmp_path):
    (words := tmp_path / "words.txt").write_text(WORDS.replace(" ", "\n"))
    return lambda *more: run("review", "--words", words, *more)
