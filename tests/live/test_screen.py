"""The watcher and the follower, on frames in memory."""

from unittest.mock import Mock

import numpy as np
import pytest
from PIL import ImageDraw

from benchmarks.rig.game import rising_game
from spellhelper import EDITIONS, Board, Lexicon
from spellhelper.capture.screen import ScreenError
from spellhelper.geometry import Box, Lattice
from spellhelper.live.follower import PAUSED
from spellhelper.live.lookout import Lookout, Sign
from spellhelper.live.snapshot import NO_BOARD, Snapshot
from spellhelper.play.following.placing import HIDDEN
from spellhelper.play.store import GameStore
from spellhelper.reading import Reading
from spellhelper.render.looks import LOOKS
from spellhelper.render.tiles import draw_board
from spellhelper.sources import read_source
from spellhelper.vision.reader import Reader
from tests.live.stage import Stage

RULES = EDITIONS["puzzmo"]
FALL = (1, 0.1), (0.8, 0.015), (0.5, 0.1), (0.2, 0.015), (0, 0.06)
NO_WORD = (12, 4), (11, 4), (10, 4)


@pytest.fixture
def stage(common_words, tower):
    stage = Stage(common_words)
    stage.show(tower)
    assert stage.board == tower
    return stage


def forbid(monkeypatch, *methods):
    for method in methods:
        monkeypatch.setattr(Reader, method, lambda *_, **__: pytest.fail("read again"))


def drag(stage, board, path, seconds):
    stage.draw(board, selected=path)
    points = [(80 + 40 * column, 70 + 40 * row) for row, column in path]
    ImageDraw.Draw(stage.image).line(points, "red", 4)
    stage.wait(seconds)


def pop_up(stage, box):
    pen = ImageDraw.Draw(stage.image)
    pen.rounded_rectangle(box, 8, "black")
    pen.text((box[0] + 4, box[1] + 2), "+1,404"[: (box[2] - box[0]) // 12], "white", font_size=18)


@pytest.mark.parametrize(("look", "scale"), [("puzzmo", 1), ("plus-dark", 2)])
def test_a_whole_game_with_falling_tiles_needs_one_search(
    common_words, tower, look, scale, monkeypatch
):
    stage, boards, score = Stage(common_words, look, scale, rules="puzzmo"), [tower], 0
    stage.show(tower)
    assert stage.sight.snapshot.screen_lattice.bounds == pytest.approx((-840, -50, 360, 520), abs=2)
    with monkeypatch.context() as patch:
        forbid(patch, "read_screen")
        while (move := stage.move) and (scale == 1 or len(boards) < 4):
            boards.append(stage.fall(boards[-1], move, *FALL))
            score += move.score
            assert (stage.board, stage.game.score) == (boards[-1], score)
        assert stage.boards == boards
        stage.show(other := Board(tower.tiles[::-1]), 0.2)
        assert (stage.board, stage.game.score) == (other, 0)
    stage.show(None, 1)
    assert (stage.game, stage.sight.status) == (None, NO_BOARD)


@pytest.mark.parametrize("seconds", [0.8, 2])
def test_a_game_that_stalls_as_its_tiles_fall_loses_no_word(stage, tower, seconds):
    move = stage.move
    after = stage.fall(tower, move, (0.5, seconds))
    assert seconds > 1 or stage.boards == [tower]
    stage.show(after, 1.5)
    assert (stage.board, stage.game.played) == (after, (move.word,))


def test_a_move_that_no_word_explains_is_believed_once_it_has_lasted(stage, tower):
    stage.show(after := RULES.play(tower, RULES.move(tower, NO_WORD)), 0.25)
    assert stage.boards == [tower]
    stage.wait(1.2)
    assert stage.board == after


def test_a_still_board_is_not_read_again_and_is_surveyed_without_our_panel(stage, monkeypatch):
    forbid(monkeypatch, "read_screen", "reread")
    stage.follower.own_window = lambda: Box(-300, 0, 100, 100)
    stage.wait(3)
    picture, lattice = stage.surveys[-1]
    assert (stage.blinks, len(stage.surveys)) == (0, 3)
    assert lattice.bounds == pytest.approx((60, 50, 360, 520), abs=2)
    assert not picture[100:200, 600:700].any() and picture[100:200, 700:].all()


@pytest.mark.parametrize("seconds", [0.1, 1.7])
def test_the_hint_is_steady_during_a_drag_and_keeps_count(stage, tower, seconds):
    path = stage.move.path
    for count in (1, 2, len(path)) if seconds > 1 else range(1, len(path) + 1):
        drag(stage, tower, path[:count], seconds)
        assert stage.marks.done == count or tower[path[count - 1]].star
    stage.show(tower)
    assert (stage.blinks, stage.marks.done, stage.board) == (0, 0, tower)


@pytest.mark.parametrize("word", ["top", "pot"])
def test_the_selection_tells_apart_words_that_leave_one_board(tower, word):
    board = Board.from_text(" ".join(["TOP" + tower.rows[0][3:], *tower.rows[1:]]))
    stage = Stage(Lexicon.from_words(["top", "pot", "crisp"]))
    stage.show(board)
    path = [(0, 0), (0, 1), (0, 2)][:: 1 if word == "top" else -1]
    for count in 1, 2, 3:
        drag(stage, board, path[:count], 0.1)
    stage.fall(board, RULES.move(board, path), *FALL)
    assert (stage.game.played, stage.game.unsure) == ((word,), None)


@pytest.mark.parametrize("is_under_way", [True, False])
def test_selecting_tiles_ends_a_search_that_could_change_the_hint(
    stage, tower, monkeypatch, is_under_way
):
    search = Mock(is_under_way=is_under_way)
    monkeypatch.setattr(type(stage.session), "search", search)
    for count in 1, 2:
        drag(stage, tower, NO_WORD[:count], 0.1)
        assert search.stop.call_count == (count - 1) * is_under_way


def test_a_pop_up_that_comes_with_a_move_causes_no_blink_and_is_no_selection(stage, tower):
    stage.draw(after := RULES.play(tower, stage.move))
    pop_up(stage, (150, 335, 260, 365))
    stage.wait(1)
    assert (stage.board, stage.game.reading.doubts) == (after, {})
    stage.show(after, 2)
    assert (stage.blinks, stage.board, stage.sight.selected) == (1, after, frozenset())


def test_what_lay_under_a_pop_up_does_not_upset_a_slow_drag(stage, tower):
    stage.show(after := RULES.play(tower, stage.move))
    path = stage.move.path
    stage.show(tower)
    stage.draw(after)
    x, y = 60 + 40 * path[1][1], 50 + 40 * path[1][0]
    pop_up(stage, (x + 2, y + 8, x + 38, y + 32))
    stage.wait(1)
    blinks = stage.blinks
    for count in 0, 2, len(path):
        drag(stage, after, path[:count], 1.7)
    assert (stage.blinks, stage.marks.done, stage.board) == (blinks, len(path), after)


def test_a_blank_that_comes_out_from_under_a_pop_up_has_not_been_cleared():
    board, look = Board.from_text("#OUSE CATSR DOGEA PIGNT HENSI"), LOOKS["puzzmo"]
    covered = draw_board(board, look, 40)
    ImageDraw.Draw(covered).text((5, 10), "+14", "black", font_size=18)
    reading = Reading(board=board, lattice=Lattice(0, 0, 40, 40, 5, 5))
    seen = Snapshot(reading, np.asarray(covered), Box(0, 0, 200, 200), obscured=frozenset({(4, 0)}))
    spelt = draw_board(board, look, 40, selected=[(1, 0), (1, 1), (1, 2)])
    assert Lookout(seen).look(np.asarray(spelt)) == (Sign.STILL_THERE, {(3, 0), (3, 1), (3, 2)})


def test_a_tile_that_lands_in_a_cell_taken_for_empty_is_noticed():
    board, look = Board.from_text("T.... MNAS."), LOOKS["puzzmo"]
    falling = np.asarray(draw_board(board, look, 40, lifted={(1, 3): 0.3}))
    reading = Reading(board=board.with_tile((1, 3), None), lattice=Lattice(0, 0, 40, 40, 2, 5))
    seen = Snapshot(reading, falling, Box(0, 0, 200, 80), obscured=frozenset({(0, 3)}))
    assert Lookout(seen).look(np.asarray(draw_board(board, look, 40)))[0] is Sign.ODD


def test_the_board_is_found_again_when_moved_scrolled_or_resized(stage, tower):
    for at, pitch in ((400, 120), 40), ((400, 80), 40), ((440, 80), 40), ((440, 40), 46):
        stage.show(tower, 1, at=at, pitch=pitch)
        box = at[0] - 900, at[1] - 100, 9 * pitch, 13 * pitch
        assert stage.sight.snapshot.screen_lattice.bounds == pytest.approx(box, abs=2)
    assert stage.boards == [tower]


def test_tiles_that_scroll_under_a_header_are_no_word_though_they_spell_one(tower):
    board = Board.from_text(" ".join(["ZAP......", *tower.rows[1:]]))
    stage = Stage(Lexicon.from_words(["zap"]))
    stage.show(board, at=(60, 110))
    stage.draw(board, at=(60, 34))
    stage.image.paste((27, 29, 41), (0, 0, 900, 74))
    stage.wait(2)
    assert (stage.game, stage.sight.status) == (None, HIDDEN)
    stage.show(board, 1, at=(60, 110))
    assert (stage.boards, stage.game.played) == ([board], ())


def test_the_hint_is_hidden_while_the_board_is_covered(stage, tower):
    for cover in (0, 0, 900, 680), (0, 330, 900, 680), (260, 0, 900, 680), (0, 0, 200, 210):
        stage.image.paste((242, 242, 242), cover)
        stage.wait(2)
        assert stage.game is None and stage.sight.status in (NO_BOARD, HIDDEN)
        stage.show(tower, 1)
        assert (stage.board, stage.game.played) == (tower, ())


def test_a_games_last_few_tiles_are_found_again_after_a_cover(stage, tower):
    board = tower
    while stage.move:
        stage.show(board := RULES.play(board, stage.move), 0.15)
    assert 0 < len(list(board.items())) < 15
    stage.image.paste((30, 30, 30), (0, 0, 900, 680))
    stage.wait(1)
    assert stage.game is None
    stage.show(board, 1)
    assert stage.board == board


def test_a_board_first_seen_half_covered_is_read_whole_later(common_words, tower):
    stage = Stage(common_words)
    stage.draw(tower)
    stage.image.paste((30, 30, 30), (0, 330, 900, 680))
    stage.wait(1)
    stage.show(tower, 3)
    assert stage.board == tower


def test_a_tower_that_appears_is_preferred_to_another_grid(common_words, tower):
    stage, other = Stage(common_words), Board.from_text("WORD GAME PLAY HUNT")
    stage.show(other, at=(620, 80))
    assert stage.board.rows == other.rows
    stage.image.paste(stage.look.page, (20, 20, 460, 610))
    stage.image.paste(draw_board(tower, stage.look, 40), (60, 50))
    stage.wait(3)
    assert stage.board == tower


@pytest.mark.parametrize("look", ["plus", "classic"])
def test_a_rising_game_with_passes_is_one_stored_game(common_words, look):
    game, stage, played = rising_game(3, look), Stage(common_words, look), []
    stage.show(game.board)
    for turn in range(10):
        if turn % 3 != 1 and (move := stage.move):
            stage.fall(game.board, stage.play_hint_in(game), *FALL)
            played.append(move.word)
        game.add_row()
        for share, seconds in (0.7, 0.03), (0.3, 0.03), (0, 0.15):
            lifted = {cell: -share for cell, _ in game.board.items()}
            stage.show(game.board, seconds, lifted=lifted)
        assert (stage.board.columns, stage.game.score) == (game.board.columns, game.score)
    assert stage.game.advice.rules.rises and stage.game.played == tuple(played)
    assert len(GameStore().revisions(5)) == 1


def test_pause_hides_the_hint_and_stops_looking(stage, tower):
    after = RULES.play(tower, stage.move)
    stage.follower.toggle_pause()
    stage.show(after, 2)
    assert (stage.game, stage.sight.status, stage.boards) == (None, PAUSED, [tower])
    stage.follower.toggle_pause()
    stage.wait(0.5)
    assert (stage.board, len(stage.game.played)) == (after, 1)


def test_the_game_in_view_comes_back_if_another_is_opened_or_it_is_deleted(stage, tower):
    stage.show(after := RULES.play(tower, stage.move))
    stage.session.open(read_source("Another", "CAT\nDOG"))
    stage.wait(0.1)
    assert (stage.board, len(stage.game.played)) == (after, 1)
    stage.session.delete(stage.game.id)
    stage.wait(0.1)
    assert (stage.board, stage.game.played) == (after, ())


def test_a_locked_screen_is_waited_out(stage, tower, monkeypatch):
    def locked(_area):
        raise ScreenError("locked")

    with monkeypatch.context() as patch:
        patch.setattr(stage, "grab", locked)
        stage.wait(2)
    assert (stage.game, stage.sight.status) == (None, "locked")
    stage.wait(2)
    assert stage.board == tower


def test_a_slow_feeds_first_picture_of_a_landed_move_is_taken(stage, tower, monkeypatch):
    forbid(monkeypatch, "read_screen")
    stage.pace = 0.07
    after = stage.fall(tower, stage.move, (1, 0.2), (0.7, 0.01), (0.3, 0.01), (0, 0.01))
    assert stage.boards == [tower, after]


def test_a_video_beside_the_game_delays_nothing(stage, tower):
    for board in None, Board(tower.tiles[::-1]):
        stage.draw(board, at=(180, 60))
        for frame in range(15):
            stage.image.paste((frame * 90 % 256, 0, 0), (700, 0, 900, 200))
            stage.wait(0.05)
        assert (stage.game and stage.board) == board


def test_a_tile_that_was_missed_as_it_fell_is_seen_when_it_lands(tower):
    stage = Stage(Lexicon.from_words(["zap", "zaps"]))
    stage.show(Board.from_text(" ".join(["..S......", "ZAP......", *tower.rows[2:]])))
    for rows, word in (["........."] * 2, "zaps"), ([".........", "..S......"], "zap"):
        stage.show(Board.from_text(" ".join([*rows, *tower.rows[2:]])), 2)
        assert stage.game.played == (word,)


def test_a_tile_that_had_yet_to_fall_is_seen_to_go(tower):
    stage = Stage(Lexicon.from_words(["zap", "zaps"]))
    stage.show(Board.from_text(" ".join(["..S......", "ZAP......", *tower.rows[2:]])))
    for rows, word in ([".........", "..S......"], "zap"), (["........."] * 2, "zaps"):
        stage.show(Board.from_text(" ".join([*rows, *tower.rows[2:]])), 4)
        assert stage.game.played == (word,)
