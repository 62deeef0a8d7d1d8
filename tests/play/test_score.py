"""The true score: from the selected tiles, from the game's own score, or else marked unsure."""

import random
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.plan_boards import random_board, real_board
from benchmarks.rig.game import STYLES, StandIn, rising_game
from spellhelper import EDITIONS, Board, Lexicon, Reading
from spellhelper.errors import InputError
from spellhelper.geometry import Lattice
from spellhelper.play.documents import from_json, to_json
from spellhelper.play.following.scoring import with_choice, with_score
from spellhelper.play.game import Game
from spellhelper.play.line import Basis, Line
from spellhelper.play.store import GameStore
from spellhelper.solver.moves import moves_spelling
from spellhelper.sources import Source, load_content
from spellhelper.vision.scoreboard import Change, Surroundings
from tests.play.conftest import typed

PUZZMO = EDITIONS["puzzmo"]
EATEN = (12, 7), (11, 6), (10, 7), (10, 8), (11, 7)


def picture_of(game):
    """As the reader would give it, without its empty top rows."""
    board, top = game.board, game.board.height - game.board.tallest
    lattice = replace(game.lattice.shifted(0, top * game.pitch), rows=board.tallest)
    reading = Reading(board=Board(board.tiles[top:]), lattice=lattice, well_height=board.height)
    return Source("test", reading, np.asarray(game.picture()))


def upload(session, game):
    session.show(picture_of(game))
    session.wait_for_score()
    return session.view().game


@pytest.fixture
def game(shared):
    return StandIn(real_board("puzzmo-20250309"), pitch=40)


@pytest.fixture
def session(new_session, game):
    """Its hint is NEATENS, which leaves the same board as EATEN."""
    session = new_session(["eaten", "neatens"], rules="puzzmo")
    assert upload(session, game).hint.label == "NEATENS"
    return session


def test_with_no_evidence_the_hint_is_no_fact_and_the_player_can_choose(session, game, new_session):
    game.style = STYLES["hidden"]
    game.play(EATEN)
    view = upload(session, game)
    assert (view.score_line, view.score_sure) == ("Score 280 (unsure)", False)
    later = new_session(["eaten", "neatens"])
    later.resume()
    unsure = later.view().game.unsure
    later.choose_word(unsure.turns, unsure.choices.index("EATEN 100"))
    view = later.view().game
    assert (view.score, view.score_sure, view.played, view.unsure) == (100, True, ("eaten",), None)
    assert len(GameStore().get(view.id).lines) == 1


@pytest.mark.parametrize(
    ("seen", "score", "is_sure"), [(5, 100, True), (2, 100, True), (0, 280, False)]
)
def test_the_selected_tiles_tell_the_word(session, game, seen, score, is_sure):
    places = [(12 - row, column) for row, column in EATEN]
    game.play(EATEN)
    session.follow(typed(game.board), selected=[places[: n + 1] for n in range(seen)])
    assert (session.game.line.score, session.game.line.last.is_sure) == (score, is_sure)


def test_a_word_that_only_the_widest_list_has_is_a_rival(new_session, game):
    session = new_session(["eaten"], rules="puzzmo")
    session.words.widest = Lexicon.from_words(["neatens"])
    upload(session, game)
    game.play(EATEN)
    session.follow(typed(game.board))
    assert (session.game.line.score, session.game.line.is_score_sure) == (100, False)


def test_anagrams_leave_the_score_sure_but_not_the_word(new_session):
    session = new_session(["pot", "top"], rules="puzzmo")
    for board in "POT EEE", "... EEE":
        session.follow(typed(board))
    assert session.view().game.score_sure and not session.game.line.last.is_sure


def test_without_tesseract_the_game_is_still_followed(session, game, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda *_, **__: None)
    game.play(EATEN)
    view = upload(session, game)
    assert (view.played, view.score_sure, view.is_score_pending) == (("neatens",), False, False)


@pytest.mark.parametrize("style", [name for name in STYLES if name != "hidden"])
def test_the_games_own_score_tells_the_word(new_session, game, style, need):
    need("tesseract")
    session, game.style, game.best = new_session(["eaten", "neatens"]), STYLES[style], 280
    upload(session, game)
    game.play(EATEN)
    view = upload(session, game)
    assert (view.score, view.score_sure, view.played) == (100, True, ("eaten",))


def test_a_counter_is_read_again_and_another_try_is_a_variation(session, game, need):
    need("tesseract")
    start = replace(game, moves=[])
    game.play(EATEN)
    assert upload(session, replace(game, score=100)).score == 100
    assert upload(session, replace(game, score=280)).score == 280
    upload(session, start)
    assert upload(session, game).score == 100
    assert [line.score for line in session.game.lines] == [280, 100]


def test_a_game_joined_late_gets_its_score_so_far(new_session, game, need):
    need("tesseract")
    session = new_session(["eaten", "neatens"], rules="puzzmo")
    game.board, game.score = game.board.with_tile((0, 0), None), 1234
    assert not upload(session, game).score_sure
    game.play(EATEN)
    view = upload(session, game)
    assert (view.score, view.score_sure, view.played) == (1334, True, ("eaten",))


def test_the_scores_of_real_pictures_are_read(shared, need):
    need("tesseract")

    def surroundings(name):
        picture = load_content(shared / f"screenshots/classic/{name}.png")[1]
        return Surroundings(picture, Lattice(16, 72, 56, 56, 12, 8))

    changes = surroundings("android-480-night").changes_since(surroundings("android-480"))
    assert (544, 1505, True) in [change[:3] for change in changes]


# Weighing numbers, with no pictures.


def followed(*shown, rules=PUZZMO, basis=Basis.RULES):
    """The totals and their sureness, word by word, when the pictures show these numbers.

    By the rules the first word makes 64 or 32, and the others 32, 36 and 36. Classic gives 24 or
    12, then 24, 28 and 28.
    """
    line, results = Line.starting(Reading(board=Board.from_text("CATS* DOGS PIGS HENS")), rules), []
    line = line.with_last(basis=basis)
    for word, old, new in zip(["cats", "dogs", "pigs", "hens"], shown, shown[1:], strict=False):
        move = moves_spelling(line.board, [word], rules)[0]
        moves = [move, replace(move, word="cast", score=move.score // 2)][: 1 + (word == "cats")]
        line = line.with_turns(line.last.after(move, rules).among(moves))
        found = new is not None and with_score(line, len(line) - 1, [Change(old, new)])
        line = found[0] if found else line
        results.append(line.score if line.is_score_sure else None)
    return results, line


@pytest.mark.parametrize(
    ("shown", "sure"),
    [
        pytest.param((0, 32, 64, 100, 136), [32, 64, 100, 136], id="all read"),
        pytest.param((None, None, None, 100, 136), [None, None, 100, 136], id="settled later"),
        pytest.param((0, 64, 96, 732, 168), [64, 96, 132, 168], id="misread"),
        pytest.param((0, 64, 796, 832, 868), [64, 96, 132, 168], id="misread alike each time"),
        pytest.param((0, 64, 90, 132, 168), [64, None, 132, 168], id="misread by a little"),
        pytest.param((0, 64, 80, 116, 152), [64, None, 116, 152], id="one word makes less"),
        pytest.param((0, 64, 146, 182, 218), [64, None, 182, 218], id="one word makes more"),
        pytest.param((0, 128, 192, 264, 336), [None, 192, 264, 336], id="every word makes more"),
        pytest.param((0, 64, 80, 112, 156), [64, None, None, None], id="counting up"),
        pytest.param((0, 64, 64, 96, 132), [64, 96, 132, 168], id="a word behind"),
        pytest.param((0, 64, 96, 132, 2168), [64, 96, 132, 168], id="with the end bonus"),
        pytest.param((0, 41, 75, 122, 161), [None] * 4, id="a timer"),
        pytest.param((500, 532, 564, 600, 636), [None, 564, 600, 636], id="not the first board"),
    ],
)
def test_a_number_overrules_the_rules_only_once_the_next_bears_it_out(shown, sure):
    assert followed(*shown)[0] == sure


def test_classic_keeps_each_estimate_beside_the_points_that_the_game_gave():
    sure, line = followed(0, 40, 76, None, None, rules=EDITIONS["classic"])
    assert sure == [40, 76, None, None]
    stored = from_json(to_json(Game.of(line))).main
    pairs = [(turn.move.score, turn.score) for turn in stored.turns[1:]]
    assert pairs == [(24, 40), (24, 36), (28, 28), (28, 28)]
    assert stored.is_estimate and not stored.until(3).is_estimate


def test_an_estimate_that_has_proved_right_outlasts_a_misread():
    line = followed(0, 24, 48, 81, 104, rules=EDITIONS["classic"])[1]
    assert [turn.score for turn in line.turns[1:]] == [24, 24, 28, 28]


def test_a_choice_that_the_move_does_not_offer_is_refused():
    line = followed(0, 32)[1]
    with pytest.raises(InputError, match="no such word"):
        with_choice(line, 2, 0)


# Whole games.


@pytest.mark.parametrize("seed", range(2))
def test_with_the_score_hidden_no_wrong_score_is_sure(new_session, common_words, seed):
    session, draw, unsure = new_session(rules="puzzmo"), random.Random(seed), 0
    game = StandIn(random_board(seed, 6, 10))
    session.show(typed(game.board))
    while move := game.pick(common_words, draw):
        game.play(move.path)
        session.view()
        session.show(typed(game.board))
        line = session.game.line
        assert move.word in line.last.words
        assert line.last.score == move.score or not line.last.is_score_sure
        assert line.score == game.score or not line.is_score_sure
        unsure += not line.last.is_sure
    assert unsure and len(session.game.lines) == 1


def test_a_rising_game_with_passes_is_one_game_and_looking_back_adds_nothing(
    new_session, common_words
):
    session, game, draw = new_session(), rising_game(1), random.Random(1)
    pictures, passes = [replace(picture_of(game), picture=None)], 0
    while len(game.moves) < 8:
        if len(pictures) % 4 and (move := game.pick(common_words, draw)):
            game.play(move.path)
        else:
            passes += 1
        game.add_row()
        pictures.append(replace(picture_of(game), picture=None))
    del pictures[3]  # So a word and a pass come in one picture.
    for picture in pictures:
        session.follow(picture)
    labels = [turn.label for turn in session.view().game.history]
    assert (len(labels), labels.count("(a row added)")) == (1 + 8 + passes, passes)
    for picture in draw.sample(pictures, len(pictures)):
        session.follow(picture)
    assert [turn.label for turn in session.view().game.history] == labels
    assert len(session.game.lines) == len(GameStore().summaries()) == 1


def test_a_row_once_seen_is_not_hidden_again(new_session):
    session = new_session(["cat"], rules="plus", mode="puzzle")
    session.open(typed("... ... ... CAT DOG"))
    session.play_hint()
    session.add_row()
    session.show(typed("... ... DOG EMU HEN"))
    session.go_to(0, 1)
    session.play_hint()
    session.add_row()
    assert session.game.line.board.rows[2:] == ("DOG", "EMU", "HEN")
    assert [turn.kind for turn in session.game.main.turns] == ["start", "word", "rows", "rows"]


def test_pictures_that_wait_give_way_to_the_latest(session, game, need):
    need("tesseract")
    game.play(EATEN)
    with session.acting_on():  # The first read cannot end meanwhile.
        for score in 280, 130, 120, 100:
            session.show(picture_of(replace(game, score=score)))
    session.wait_for_score()
    assert session.view().game.score == 100
