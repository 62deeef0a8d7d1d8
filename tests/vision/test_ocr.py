"""Tesseract: as the second reader of letters, for other stages, and when it fails."""

import re
import shutil
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw

from spellhelper.errors import SetupError
from spellhelper.render.tiles import text_font
from spellhelper.system.packages import install_command
from spellhelper.vision import tesseract
from spellhelper.vision.patches import Palette, cut_glyphs
from spellhelper.vision.reader import Reader
from spellhelper.vision.recognise import ocr

TEXT = "ABCDEFGH KLMNOPRS"


@pytest.fixture
def failure(draw):
    """What the check of the set-up says, where a board is still read with no warning."""

    def failure():
        reading = Reader().read(np.asarray(draw(TEXT)))
        assert reading.board.rows == tuple(TEXT.split())
        assert not reading.warnings and not reading.doubts
        with pytest.raises(SetupError, match=re.escape(install_command("tesseract"))) as error:
            tesseract.check()
        assert error.value.code == "no-tesseract" and "\n" not in str(error.value)
        return str(error.value)

    return failure


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("the stand-in is a shell script")

    def install(script):
        program = tmp_path / "tesseract"
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path), prepend=":")

    return install


def test_tesseract_reads_a_sheet_by_itself_even_if_it_warns_first(draw, stand_in, need):
    need("tesseract")
    stand_in(f'echo "Warning: a library is old"; exec "{shutil.which("tesseract")}" "$@"')
    centres = 44 + 48 * np.indices((2, 8)).reshape(2, -1).T[:, ::-1]
    patches = cut_glyphs(np.asarray(draw(TEXT)), centres, 25)
    opinions = ocr.read_glyphs(list(Palette.of(patches).ink(patches)))
    assert sum(a.text == b for a, b in zip(opinions, TEXT.replace(" ", ""), strict=True)) >= 15


def test_numbers_and_words_for_other_stages(need):
    need("tesseract")
    page = Image.new("L", (420, 90), "white")
    ImageDraw.Draw(page).text((20, 20), "Score 3,480", "black", text_font(36))
    words = tesseract.read_words(np.asarray(page))
    assert [word.text for word in words] == ["Score", "3,480"] and words[1].box.left > 100


def test_each_reader_asks_once_about_each_glyph(draw, monkeypatch):
    asked = []
    no_opinion = ocr.Opinion("", 0)
    monkeypatch.setattr(ocr, "read_glyphs", lambda ink: asked.append(len(ink)) or [no_opinion] * 99)
    picture = np.asarray(draw("QUOTEDOR EQUIFORM"))
    for reader in Reader(), Reader():
        assert reader.read(picture) == reader.read(picture)
    assert asked == [len(set("QUOTEDOREQUIFORM"))] * 2


@pytest.mark.parametrize(("confidence", "doubted"), [(0.95, 15), (0.3, 0)])
def test_a_confident_disagreement_is_a_doubt(draw, monkeypatch, confidence, doubted):
    monkeypatch.setattr(ocr, "read_glyphs", lambda ink: [ocr.Opinion("K", confidence)] * len(ink))
    reading = Reader().read(np.asarray(draw(TEXT)))
    disputed = [one for one in reading.doubts.values() if one.reason == "Tesseract reads it as K"]
    assert (reading.board.rows, len(disputed)) == (tuple(TEXT.split()), doubted)
    assert all(doubt.alternatives[0] == "K" for doubt in disputed)


def test_a_dispute_in_one_picture_is_not_carried_into_the_next(draw, monkeypatch):
    answers = [ocr.Opinion("", 0), ocr.Opinion("K", 0.95)]
    monkeypatch.setattr(ocr, "read_glyphs", lambda ink: [answers.pop()] * len(ink))
    reader, picture = Reader(), np.asarray(draw(TEXT))
    assert reader.read(picture).doubts[0, 0].reason == "Tesseract reads it as K"
    assert (0, 0) not in reader.read(picture).doubts


def test_a_look_alike_is_no_dispute_and_is_not_asked_again(draw, monkeypatch):
    answers = [[ocr.Opinion("L", 0.95)] * 9]
    monkeypatch.setattr(ocr, "read_glyphs", lambda _: answers.pop())
    reader, picture = Reader(), np.asarray(draw("LJLJLJLJ JLJLJLJL"))
    assert [reader.read(picture).doubts for _ in range(2)] == [{}, {}]


def test_no_tesseract(failure, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(tesseract, "_USUAL_FOLDERS", ())
    assert "Tesseract is not installed" in failure()


def test_no_language_data(failure, monkeypatch, tmp_path, need):
    need("tesseract")
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    assert "eng.traineddata" in failure()


def test_a_hung_tesseract(failure, stand_in, monkeypatch):
    stand_in("exec sleep 30")
    monkeypatch.setattr(tesseract, "TIMEOUT_SECONDS", 0.05)
    assert "timeout" in failure()


@pytest.mark.parametrize("script", ["kill -SEGV $$", r"printf '\377\n\376' >&2; exit 1", "exit 0"])
def test_a_crashing_tesseract(failure, stand_in, script):
    stand_in(script)
    assert "no result" in failure()
