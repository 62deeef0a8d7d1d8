import numpy as np
import pytest

from spellhelper.errors import InputError, SetupError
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
    monkeypatch.setattr(ocr, "read_sheet", lambda _, count: calls.append(count) or [""] * count)
    return calls


def test_each_shape_is_asked_about_once_across_runs(picture, calls):
    assert Reader().read(picture) == Reader().read(picture)
    assert calls == [len(set(TEXT) - {" "})]


def test_nothing_is_written_without_remember(picture, calls, home):
    reader = Reader(remember=False)
    reader.correct(picture, reader.read(picture), (0, 0), "G")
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
    monkeypatch.setattr(ocr, "read_sheet", lambda _, count: asked.append(count) or ["X"] * count)
    for _ in range(2):
        assert Reader().read(picture).board.rows == tuple(TEXT.split())
    assert len(asked) == 2


@pytest.mark.usefixtures("calls")
def test_a_correction_lasts_touches_only_its_glyph_and_can_be_undone(picture, draw):
    reading = Reader().read(picture)
    Reader().correct(picture, reading, (0, 0), "g")
    larger = np.asarray(draw(TEXT, pitch=60))
    assert Reader().read(larger).board.rows == ("GUOTEDOR", "EGUIFORM")
    Reader().correct(picture, reading, (1, 1), "Q")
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
        reader.correct(picture, reader.read(picture), cell, letter)
