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


@pytest.fixture
def calls(monkeypatch):
    """A Tesseract that has no opinion, and how many glyphs it was asked about each time."""
    calls = []
    monkeypatch.setattr(
        ocr, "read_glyphs", lambda ink, **_: calls.append(len(ink)) or [""] * len(ink)
    )
    return calls


def test_each_shape_is_asked_about_once_across_runs(picture, calls):
    assert Reader().read(picture) == Reader().read(picture)
    assert calls == [len(set(TEXT) - {" "})]


def test_nothing_is_written_without_remember(picture, calls, home):
    reader = Reader(remember=False)
    reader.teach(picture, reader.read(picture), (0, 0), "G")
    assert reader.read(picture).board.rows[0] == "GUOTEDOR"
    assert len(calls) == 1 and not home.exists()


@pytest.mark.parametrize("damage", [b"", b"half", b"\xff" * 486])
def test_a_damaged_cache_is_rebuilt(picture, calls, home, damage):
    first = Reader().read(picture)
    (cache,) = (home / "cache").iterdir()
    cache.write_bytes(damage)
    assert Reader().read(picture) == Reader().read(picture) == first
    assert len(calls) == 2


def test_a_wrong_answer_neither_wins_nor_lasts(picture, monkeypatch):
    asked = []
    monkeypatch.setattr(ocr, "read_glyphs", lambda ink, **_: asked.append(ink) or ["X"] * len(ink))
    for _ in range(2):
        assert Reader().read(picture).board.rows == tuple(TEXT.split())
    assert len(asked) == 2


@pytest.mark.usefixtures("calls")
def test_a_correction_lasts_touches_only_its_glyph_and_can_be_undone(picture, draw):
    reading = Reader().read(picture)
    Reader().teach(picture, reading, (0, 0), "g")
    larger = np.asarray(draw(TEXT, pitch=60))
    assert Reader().read(larger).board.rows == ("GUOTEDOR", "EGUIFORM")
    Reader().teach(picture, reading, (1, 1), "Q")
    assert Reader().read(picture).board == reading.board


@pytest.mark.usefixtures("calls")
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


@pytest.mark.usefixtures("calls")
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
