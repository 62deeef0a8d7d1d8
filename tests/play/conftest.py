import pytest

from spellhelper import Board, Lexicon, Reading
from spellhelper.play.session import Session
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.settings import load_settings
from spellhelper.sources import Source


def typed(board, **known):
    board = Board.from_text(board) if isinstance(board, str) else board
    return Source("test", Reading(board=board, **known))


@pytest.fixture
def new_session(common_words):
    """Makes a session on the test's stored games, as a start of the program does."""
    sessions = []

    def make(words=common_words, warn=pytest.fail, **settings):
        choice = WordChoice(words if isinstance(words, Lexicon) else Lexicon.from_words(words))
        choice.widest = Lexicon.from_words(["kef"])
        sessions.append(Session(choice, load_settings(**settings), GameStore(warn), warn))
        return sessions[-1]

    yield make
    for session in sessions:
        session.close()
