"""The coach and the screen watcher, on frames in memory."""

import numpy as np
import pytest
from PIL import ImageDraw

from benchmarks.accuracy_scenes import emptied, screenshots
from spellhelper import EDITIONS, Board, InputError, Tile
from spellhelper.capture.screen import ScreenError
from spellhelper.geometry import Lattice
from spellhelper.live.coach import PAUSED
from spellhelper.live.lookout import Lookout, Sign
from spellhelper.live.snapshot import NO_BOARD, Snapshot
from spellhelper.play.following import HIDDEN
from spellhelper.reading import Reading
from spellhelper.render.looks import LOOKS
from spellhelper.render.marks import Marks
from spellhelper.render.records import hint_record
from spellhelper.render.tiles import draw_board
from spellhelper.solver.rules import landings
from spellhelper.vision.reader import Reader
from spellhelper.words import corrections
from tests.live.stage import Stage

RULES = EDITIONS["puzzmo"]


@pytest.fixture
def stage(common_words, tower):
    stage = Stage(common_words)
    stage.draw(tower)
    stage.wait(0.5)
    assert stage.board == tower
    return stage


@pytest.mark.parametrize(("look", "scale"), [("puzzmo", 1), ("plus-dark", 2), ("puzzmo-blue", 1)])
def test_a_whole_game_with_falling_tiles_and_no_more_tesseract(
    common_words, tower, look, scale, monkeypatch
):
    stage, board, score = Stage(common_words, look, scale, rules="puzzmo"), tower, 0
    stage.draw(board)
    stage.wait(0.5)
    assert stage.hint.advice.reading.lattice.bounds == pytest.approx((-840, -50, 360, 520), abs=2)
    monkeypatch.setattr(
        "spellhelper.vision.recognise.tesseract.read_words", lambda *_: pytest.fail("ran")
    )
    boards = [board]
    while move := stage.hint.move:
        drops = {end: end[0] - start[0] for start, end in landings(board, move.cleared).items()}
        board, score = RULES.play(board, move), score + move.score
        for share, seconds in (1, 0.2), (0.8, 0.02), (0.5, 0.1), (0.2, 0.02), (0, 0.12):
            stage.draw(board, lifted={cell: rows * share for cell, rows in drops.items()})
            stage.wait(seconds)
        boards.append(board)
        assert (stage.board, stage.hint.score) == (board, score)
    assert [hint.advice.reading.board for hint in stage.shown if not hint.done] == boards
    stage.draw(None)
    stage.wait(2)
    assert stage.hint is None


@pytest.mark.parametrize("seconds", [0.8, 3])
def test_a_game_that_stalls_as_its_tiles_fall_loses_no_word(stage, tower, seconds):
    move = stage.hint.move
    drops = {end: end[0] - start[0] for start, end in landings(tower, move.cleared).items()}
    after = RULES.play(tower, move)
    stage.draw(after, lifted={cell: rows / 2 for cell, rows in drops.items()})
    stage.wait(seconds)
    assert seconds > 1 or len(stage.shown) == 1
    stage.draw(after)
    stage.wait(2)
    assert (stage.board, stage.hint.played) == (after, (move.word,))


def test_a_still_board_is_not_read_again(stage, monkeypatch):
    for method in "read_screen", "reread":
        monkeypatch.setattr(Reader, method, lambda *_, **__: pytest.fail("read again"))
    stage.wait(3)
    assert len(stage.shown) == 1
    assert stage.hint


@pytest.mark.parametrize("seconds", [0.1, 2])
def test_the_hint_is_steady_during_a_drag_and_keeps_count(stage, tower, seconds):
    path = stage.hint.move.path
    for count in range(1, len(path) + 1):
        stage.draw(tower, selected=path[:count])
        points = [(80 + 40 * column, 70 + 40 * row) for row, column in path[:count]]
        ImageDraw.Draw(stage.image).line(points, "red", 4)
        stage.wait(seconds)
        assert stage.hint.done == count
    stage.draw(tower)
    stage.wait(2)
    assert (stage.blinks, stage.hint.done, stage.board) == (0, 0, tower)


def test_a_pop_up_that_comes_with_a_move_causes_no_blink_and_no_tesseract(
    stage, tower, monkeypatch
):
    monkeypatch.setattr(
        "spellhelper.vision.recognise.tesseract.read_words", lambda *_: pytest.fail("ran")
    )
    after = RULES.play(tower, stage.hint.move)
    stage.draw(after)
    pen = ImageDraw.Draw(stage.image)
    pen.rounded_rectangle((150, 335, 260, 365), 8, "black")
    pen.text((165, 338), "+1,404", "white", font_size=22)
    stage.wait(1)
    assert (stage.board, stage.hint.advice.reading.doubts) == (after, {})
    stage.draw(after)
    stage.wait(3)
    assert (stage.blinks, stage.board) == (1, after)


@pytest.mark.parametrize("under", [0, 1])
def test_what_lay_under_a_pop_up_does_not_upset_a_slow_drag(stage, common_words, tower, under):
    after, rehearsal = RULES.play(tower, stage.hint.move), Stage(common_words)
    for board in tower, after:
        rehearsal.draw(board)
        rehearsal.wait(1)
    path = rehearsal.hint.move.path
    row, column = path[under]
    stage.draw(after)
    x, y = 60 + 40 * column, 50 + 40 * row
    ImageDraw.Draw(stage.image).rounded_rectangle((x + 2, y + 8, x + 38, y + 32), 8, "black")
    ImageDraw.Draw(stage.image).text((x + 5, y + 10), "+14", "white", font_size=18)
    stage.wait(1)
    blinks = stage.blinks
    for count in range(len(path) + 1):
        stage.draw(after, selected=path[:count])
        points = [(80 + 40 * column, 70 + 40 * row) for row, column in path[:count]]
        ImageDraw.Draw(stage.image).line(points, "red", 4)
        stage.wait(2)
    assert (stage.blinks, stage.hint.done, stage.board) == (blinks, len(path), after)


def test_a_blank_that_comes_out_from_under_a_pop_up_has_not_been_cleared():
    board, look = Board.from_text("#OUSE CATSR DOGEA PIGNT HENSI"), LOOKS["puzzmo"]
    covered = draw_board(board, look, 40)
    ImageDraw.Draw(covered).text((5, 10), "+14", "black", font_size=18)
    reading = Reading(board=board, lattice=Lattice(0, 0, 40, 40, 5, 5))
    lookout = Lookout(Snapshot(reading, np.asarray(covered), obscured=frozenset({(4, 0)})))
    spelt = draw_board(board, look, 40, selected=[(1, 0), (1, 1), (1, 2)])
    assert lookout.look(np.asarray(spelt), [(3, 0), (3, 1), (3, 2)]) == (Sign.STILL_THERE, 3)


def test_the_panel_takes_the_emptier_side_until_it_is_moved(common_words, tower):
    for x, on_left in (30, False), (680, True):
        stage = Stage(common_words)
        stage.draw(tower, at=(270, 50))
        ImageDraw.Draw(stage.image).text((x, 80), "Score 1,404\nBest word", "white", font_size=30)
        stage.wait(0.5)
        assert stage.hint.on_left == on_left
    stage.coach.move_panel()
    stage.draw(RULES.play(tower, stage.hint.move), at=(270, 50))
    stage.wait(1)
    assert stage.hint.played and not stage.hint.on_left


def test_quiet_play_shows_nothing_until_asked(common_words, tower):
    stage = Stage(common_words, quiet=True)
    stage.draw(tower)
    stage.wait(0.5)
    move = stage.hint.move
    assert (stage.hint.entries(), stage.hint.notes(), Marks.of_hint(stage.hint)) == (
        [],
        [],
        Marks(),
    )
    assert hint_record(stage.hint)["nudge"] is None
    stage.coach.reveal()
    assert Marks.of_hint(stage.hint).path == move.path[:1]
    stage.draw(RULES.play(tower, move))
    stage.wait(1)
    assert stage.hint.is_silent and move.word.upper() in stage.hint.summary


@pytest.mark.parametrize(
    ("at", "pitch"), [((400, 120), 40), ((60, 90), 40), ((100, 50), 40), ((60, 50), 50)]
)
def test_the_board_is_found_again_when_moved_scrolled_or_resized(stage, tower, at, pitch):
    stage.draw(tower, at, pitch)
    stage.wait(1)
    assert stage.board == tower
    box = at[0] - 900, at[1] - 100, 9 * pitch, 13 * pitch
    assert stage.hint.advice.reading.lattice.bounds == pytest.approx(box, abs=2)


@pytest.mark.parametrize(
    "cover", [(0, 0, 900, 760), (0, 330, 900, 760), (260, 0, 900, 760), (0, 0, 200, 210)]
)
def test_the_hint_is_hidden_while_the_board_is_covered(stage, tower, cover):
    stage.image.paste((242, 242, 242), cover)
    stage.wait(2)
    assert stage.hint is None and stage.status in (NO_BOARD, HIDDEN)
    stage.draw(tower)
    stage.wait(1)
    assert stage.board == tower


def test_a_games_last_few_tiles_are_found_again_after_a_cover(stage, tower):
    board = tower
    while stage.hint.move:
        board = RULES.play(board, stage.hint.move)
        stage.draw(board)
        stage.wait(0.3)
    assert 0 < len(list(board.items())) < 15
    stage.image.paste((30, 30, 30), (0, 0, 900, 760))
    stage.wait(2)
    assert stage.hint is None
    stage.draw(board)
    stage.wait(1)
    assert stage.board == board


def test_a_board_first_seen_half_covered_is_read_whole_later(common_words, tower):
    stage = Stage(common_words)
    stage.draw(tower)
    stage.image.paste((30, 30, 30), (0, 330, 900, 760))
    stage.wait(1)
    stage.draw(tower)
    stage.wait(4)
    assert stage.board == tower


def test_rows_pushed_in_from_below_are_followed_to_the_top(common_words, tower, need):
    need("tesseract")  # Its absence is a warning.
    stage = Stage(common_words, "plus")
    for rows in 5, 6, 7, 9, 10, 11, 12, 13:
        stage.draw(Board.from_columns(Board(tower.tiles[:rows]).columns, 13))
        stage.wait(1)
        assert stage.board.columns == Board(tower.tiles[:rows]).columns
        assert not stage.hint.advice.reading.warnings


def test_another_suggestion_and_a_refused_word(stage):
    first, second, third = (move.word for move in stage.hint.advice.moves[:3])
    stage.coach.choose()
    assert stage.hint.move.word == second
    stage.coach.refuse()
    assert [move.word for move in stage.hint.advice.moves[:2]] == [first, third]
    assert corrections.load().banned == {second}
    with pytest.raises(InputError, match="no suggestion 9"):
        stage.coach.choose(8)


def test_a_correction_holds_for_its_glyph_and_after_a_restart(stage, common_words, tower):
    stage.coach.correct((0, 1), Tile("G"))
    corrected = tuple(row.replace("C", "G") for row in tower.rows)
    assert stage.board.rows == corrected
    restarted = Stage(common_words)
    restarted.draw(tower)
    restarted.wait(0.5)
    assert restarted.board.rows == corrected


def test_pause_hides_the_hint_and_stops_looking(stage, tower):
    after = RULES.play(tower, stage.hint.move)
    stage.coach.toggle_pause()
    stage.draw(after)
    stage.wait(2)
    assert (stage.hint, stage.status) == (None, PAUSED)
    stage.coach.toggle_pause()
    stage.wait(0.5)
    assert stage.board == after
    assert len(stage.hint.played) == 1


def test_a_nudge_gives_a_letter_at_a_time(common_words, tower):
    stage = Stage(common_words, nudge=True)
    stage.draw(tower)
    stage.wait(0.5)
    word = stage.hint.move.word
    for count in 1, 2:
        (entry,) = stage.hint.entries()
        assert entry.word == f"{word[:count].upper():-<{len(word)}} ({len(word)})"
        record = hint_record(stage.hint)
        assert (record["moves"], record["nudge"]["letters"]) == ([], word[:count])
        stage.coach.reveal()


def test_a_tower_that_appears_is_preferred_to_another_grid(common_words, tower):
    stage, other = Stage(common_words), Board.from_text("WORD GAME PLAY HUNT")
    stage.draw(other, at=(620, 80))
    stage.wait(1)
    assert stage.board.rows == other.rows
    stage.image.paste(stage.look.page, (20, 20, 460, 610))
    stage.image.paste(draw_board(tower, stage.look, 40), (60, 50))
    stage.wait(4)
    assert stage.board == tower


def test_a_locked_screen_is_waited_out(stage, tower, monkeypatch):
    def locked(_area):
        raise ScreenError("locked")

    with monkeypatch.context() as patch:
        patch.setattr(stage, "grab", locked)
        stage.wait(3)
    assert (stage.hint, stage.status) == (None, "locked")
    stage.wait(3)
    assert stage.board == tower


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("name", ["android-480-night", "iphone-x"])
def test_a_game_played_with_a_real_screenshots_own_tiles(common_words, name, need):
    need("tesseract")
    _, image, board, lattice = next(shot for shot in screenshots() if shot[0] == name)
    stage, origins = Stage(common_words), {cell: cell for cell, _ in board.items()}
    while True:
        frame = emptied(image, lattice)
        for cell, origin in origins.items():
            box = lattice.box(origin)
            frame.paste(image.crop((*box[:2], box.right, box.bottom)), lattice.box(cell)[:2])
        frame.thumbnail((800, 750))
        stage.draw(None)
        stage.image.paste(frame, (100, 5))
        stage.wait(0.5)
        assert (stage.board, stage.hint.advice.reading.warnings) == (board, ())
        if not (move := stage.hint.move):
            break
        origins = {end: origins[start] for start, end in landings(board, move.cleared).items()}
        board = RULES.play(board, move)
    assert len(stage.hint.played) > 3


def test_a_tower_that_has_lost_a_row_is_not_taken_for_a_covered_classic_one(common_words, tower):
    played = RULES.play(tower, RULES.move(tower, [(12, 4), (11, 4), (10, 4)]))
    stage = Stage(common_words)
    stage.draw(played)
    stage.wait(0.5)
    assert (stage.board.columns, stage.hint.advice.reading.doubts) == (played.columns, {})
