import json
import random

import numpy as np
import pytest

from benchmarks.accuracy_outcomes import attempt, judge
from benchmarks.accuracy_scenes import WEAR, scene_of, screenshot
from spellhelper.board import Board
from spellhelper.capture.pictures import decode_picture
from spellhelper.errors import InputError, NoBoardError
from spellhelper.vision.reader import Reader


def load(path):
    return decode_picture(path.read_bytes(), path.name)


def labelled(shared, folder):
    labels = json.loads((shared / "screenshots/labels.json").read_text())
    return [
        (name, load(shared / "screenshots" / name), label)
        for name, label in labels.items()
        if name.startswith(folder)
    ]


@pytest.mark.parametrize(
    ("folder", "count", "edition"),
    [("classic", 8, "classic"), ("puzzmo", 3, "puzzmo"), ("other-games", 7, None)],
)
def test_every_board_is_exact_with_empty_caches(shared, folder, count, edition):
    pictures = labelled(shared, folder)
    assert len(pictures) == count
    for name, picture, label in pictures:
        reading = Reader(remember=False).read(picture)
        allowed = [label["rows"]]
        if "may be left out" in label.get("note", ""):
            allowed.append(label["rows"][:-1])
        assert list(reading.board.rows) in allowed, name
        assert [list(star) for star in reading.board.stars] == label.get("stars", []), name
        assert not any(tile.min_length for _, tile in reading.board.items()), name
        assert (reading.edition, reading.doubts) == (edition, {}), name
        assert reading.cut_off == bool(reading.warnings) == (folder == "puzzmo"), name


def test_pictures_without_a_board_are_refused(shared, reader):
    pictures = labelled(shared, "no-board")
    assert len(pictures) == 4
    for _, picture, _ in pictures:
        with pytest.raises(NoBoardError, match="No board found"):
            reader.read(picture)


def test_another_grid_can_be_chosen(shared, reader):
    picture = load(shared / "screenshots/puzzmo/today-green-theme.png")[500:, :700]
    crossword = reader.read(picture, grid=2)
    assert (crossword.grid_count, crossword.board.rows[2]) == (2, "HOKEYPOKEY")
    with pytest.raises(InputError, match="no grid 3"):
        reader.read(picture, grid=3)


@pytest.mark.parametrize("name", ["classic", "dark", "puzzmo"])
def test_samples_match_their_text(samples, reader, name):
    reading = reader.read(load(samples / f"{name}.png"))
    assert reading.board == Board.from_text((samples / f"{name}.txt").read_text())
    assert not reading.doubts and not reading.warnings


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("seed", [1, 2, 5, 73, 131, 1_000_713, 1_000_892, 2_000_218])
def test_changed_screenshots(seed):
    rng = random.Random(f"real {seed}")
    scene = screenshot(rng, ("full", "played", "played", "few tiles"))
    worn = rng.choice([lambda *_: scene.image, *list(WEAR.values())[:6]])(rng, scene)
    assert judge(attempt(np.asarray(worn)), scene.board) == "exact"


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize(
    ("name", "seed"),
    [("late", 6_000_022), ("late", 6_000_171), ("worn", 6_000_129), ("worn", 6_000_439)],
)
def test_a_turned_towers_width_and_the_night_themes_blanks(name, seed):
    scene = scene_of(name, seed)
    assert attempt(np.asarray(scene.image)).board.columns == scene.board.columns
