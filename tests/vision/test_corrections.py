import shutil

import numpy as np
import pytest

from spellhelper.errors import InputError, SetupError
from spellhelper.vision.corrections import forget_corrections, stored_corrections
from spellhelper.vision.reader import Reader
from spellhelper.vision.recognise import ocr

TEXT = "QUOTEDOR EQUIFORM"


@pytest.fixture
def picture(draw):
    return np.asarray(draw(TEXT))


@pytest.fixture(autouse=True)
def no_second_opinion(monkeypatch):
    monkeypatch.setattr(ocr, "read_glyphs", lambda _: [])


def test_a_lesson_names_its_cells_and_its_undo_brings_back_the_one_before(picture):
    reader = Reader()
    clean = reader.read(picture)
    first = reader.teach(picture, clean, (0, 4), "F")
    second = reader.teach(picture, clean, (1, 0), "B")
    assert first.cells == second.cells == ((0, 4), (1, 0))
    assert stored_corrections() == [second.correction]
    second.undo()
    assert stored_corrections() == [first.correction]
    first.undo()
    assert reader.read(picture) == clean


def test_a_correction_lasts_touches_only_its_glyph_and_can_be_undone(picture, draw):
    reading = Reader().read(picture)
    Reader().teach(picture, reading, (0, 0), "g")
    larger = np.asarray(draw(TEXT, pitch=60))
    assert Reader().read(larger).board.rows == ("GUOTEDOR", "EGUIFORM")
    Reader().teach(picture, reading, (1, 1), "Q")
    assert Reader().read(picture).board == reading.board


def test_damaged_corrections_are_reported_and_left(picture, home):
    path = home / "data/glyph-corrections.json"
    path.parent.mkdir(parents=True)
    path.write_text('{"version": 1, "glyphs": [{"seen": "O"}]}')
    with pytest.raises(SetupError, match="damaged"):
        Reader().read(picture)
    assert "seen" in path.read_text()


@pytest.mark.parametrize(("cell", "letter"), [((0, 0), "AB"), ((0, 0), "#"), ((5, 0), "A")])
def test_a_bad_correction_is_refused(picture, reader, cell, letter):
    with pytest.raises(InputError):
        reader.teach(picture, reader.read(picture), cell, letter)


def test_a_correction_that_overrules_a_sure_letter_says_so_until_it_is_forgotten(picture):
    reader = Reader()
    clean = reader.read(picture)
    reader.teach(picture, clean, (0, 0), "G")
    reading = reader.read(picture)
    assert [warning.code for warning in reading.warnings] == ["glyph-corrected"]
    assert {cell: doubt.alternatives for cell, doubt in reading.doubts.items()} == {
        (0, 0): ("Q",),
        (1, 1): ("Q",),
    }
    with pytest.raises(InputError, match="no glyph correction 'Z'"):
        forget_corrections(["q", "Z"])
    (stored,) = stored_corrections()
    assert forget_corrections([stored.id]) == [stored]
    assert reader.read(picture) == clean


def test_the_released_corrections_open_and_can_be_listed_and_forgotten(shared, home, run):
    (home / "data").mkdir(parents=True)
    shutil.copy(shared / "released/35f584a/glyph-corrections.json", home / "data")
    screenshot = shared / "screenshots/classic/android-720-a.png"
    _, out, err = run("read", screenshot)
    assert "V" not in out and "overrules a clear V" in err and "glyphs --forget" in err
    (listed,) = run("glyphs", "--json").json["corrections"]
    assert (listed["seen"], listed["letter"]) == ("V", "U")
    assert run("glyphs", "--forget", "X")[0] == 2
    assert f"Forgot {listed['id']}" in run("glyphs", "--forget", "V")[1]
    _, out, err = run("read", screenshot)
    assert "V" in out and not err
