import random

import numpy as np
import pytest

from benchmarks.accuracy_outcomes import attempt, fault_in, judge, labelled_pictures
from benchmarks.accuracy_scenes import WEAR, scene_of, screenshot
from benchmarks.common import SHARED
from spellhelper.board import Board
from spellhelper.capture.pictures import decode_picture
from spellhelper.errors import InputError, NoBoardError

LABELLED = (
    {path.stem: (path, label) for path, label in labelled_pictures()} if SHARED.is_dir() else {}
)
WITH_TESSERACT = ("android-480-night", "word-search-crumpled", "word-search-lower-case", "cyrillic")


def load(path):
    return decode_picture(path.read_bytes(), path.name)


@pytest.mark.parametrize("name", [name for name in LABELLED if name not in WITH_TESSERACT])
def test_every_labelled_picture_gets_its_right_result(reader, name):
    assert fault_in(*LABELLED[name], reader) is None


@pytest.mark.parametrize("name", WITH_TESSERACT)
def test_the_second_reader_doubts_only_what_is_wrong(shared, need, name):
    need("tesseract")
    assert fault_in(*LABELLED[name]) is None


def test_another_grid_can_be_chosen_and_a_crossword_keeps_its_squares(shared, reader):
    picture = load(shared / "screenshots/puzzmo/today-green-theme.png")[500:, :700]
    crossword = reader.read(picture, grid=2)
    assert (crossword.grid_count, crossword.board.rows[0]) == (2, "IBIS#ANTSY")
    assert not crossword.warnings
    with pytest.raises(InputError, match="no grid 3"):
        reader.read(picture, grid=3)


@pytest.mark.parametrize(("name", "code"), [("sudoku", "digit-grid"), ("keyboard", "keyboard")])
def test_a_refusal_says_what_is_there(shared, reader, name, code):
    with pytest.raises(NoBoardError) as refusal:
        reader.read(load(shared / f"screenshots/no-board/{name}.png"))
    assert refusal.value.code == code


@pytest.mark.parametrize("name", ["classic/android-480.png", "other-games/spellcast.png"])
def test_a_mirrored_screenshot_is_turned_back(shared, reader, name):
    picture = load(shared / "screenshots" / name)
    upright, mirrored = reader.read(picture), reader.read(np.fliplr(picture))
    assert (mirrored.board, mirrored.warnings) == (upright.board, ())
    x, y = upright.centre((0, 0))
    assert mirrored.centre((0, 0)) == pytest.approx((picture.shape[1] - x, y), abs=6)


@pytest.mark.parametrize("name", ["classic", "dark", "puzzmo"])
def test_samples_match_their_text(samples, reader, name):
    reading = reader.read(load(samples / f"{name}.png"))
    assert reading.board == Board.from_text((samples / f"{name}.txt").read_text())
    assert not reading.doubts and not reading.warnings


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("seed", [1, 2, 5, 73, 131, 1_000_713, 1_000_892, 2_000_218])
def test_changed_screenshots(reader, seed):
    rng = random.Random(f"real {seed}")
    scene = screenshot(rng, ("full", "played", "played", "few tiles"))
    worn = rng.choice([lambda *_: scene.image, *list(WEAR.values())[:6]])(rng, scene)
    assert judge(attempt(np.asarray(worn), reader), scene.board) == "exact"


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize(
    ("name", "seed"),
    [("late", 1_000_098), ("late", 6_000_022), ("worn", 6_000_129), ("worn", 6_000_439)],
)
def test_a_turned_towers_width_and_the_night_themes_blanks(read, name, seed):
    scene = scene_of(name, seed)
    assert read(scene.image).board.columns == scene.board.columns
