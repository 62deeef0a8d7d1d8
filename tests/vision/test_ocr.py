import re
import shutil
import sys

import numpy as np
import pytest

from spellhelper.errors import SetupError
from spellhelper.system import install_command
from spellhelper.vision import tesseract
from spellhelper.vision.patches import Palette, cut_glyphs
from spellhelper.vision.reader import Reader
from spellhelper.vision.recognise import faces, ocr

TEXT = "ABCDEFGH KLMNOPRS"


@pytest.fixture
def failure(draw):
    """The warning with which a board is still read, once, where the check of the set-up fails."""

    def failure():
        reader, picture = Reader(remember=False), np.asarray(draw(TEXT))
        first, second = reader.read(picture), reader.read(picture)
        assert first.board.rows == second.board.rows == tuple(TEXT.split())
        (message,) = first.warnings
        assert (message.code, second.warnings) == ("no-tesseract", ())
        with pytest.raises(SetupError, match=re.escape(install_command("tesseract"))):
            ocr.check_tesseract()
        assert "\n" not in message and install_command("tesseract") in message
        return message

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


def test_tesseract_reads_a_sheet_by_itself(draw, need):
    need("tesseract")
    centres = 44 + 48 * np.indices((2, 8)).reshape(2, -1).T[:, ::-1]
    patches = cut_glyphs(np.asarray(draw(TEXT)), centres, 25)
    answers = ocr.read_glyphs(Palette.of(patches).ink(patches))
    assert sum(a == b for a, b in zip(answers, TEXT.replace(" ", ""), strict=True)) >= 15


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
    monkeypatch.setattr(tesseract, "TIMEOUT_SECONDS", 0.2)
    assert "timeout" in failure()


@pytest.mark.parametrize(
    "script", ["kill -SEGV $$", r"printf '\377\n\376' >&2; exit 1", "exit 0", "echo x"]
)
def test_a_crashing_tesseract(failure, stand_in, script):
    stand_in(f'[ "$1" = --version ] && echo "tesseract 5.3.0" && exit\n{script}')
    assert "no result" in failure()


def test_a_tesseract_that_warns_before_all_it_says(stand_in, draw, need):
    need("tesseract")
    stand_in(f'echo "Warning: a library is old"; exec "{shutil.which("tesseract")}" "$@"')
    assert not Reader(remember=False).read(np.asarray(draw(TEXT))).warnings


def test_tesseract_leads_on_two_letters_whose_pieces_are_unclear(draw, read, monkeypatch, need):
    need("tesseract")
    monkeypatch.setattr(faces, "_read_piece", lambda *_: ("X", 0.1))
    reading = read(draw("ABCD EFGH KLMN", pitch=90, faces={(1, 1): "CH"}))
    assert reading.faces == {(1, 1): "CH"}
    assert reading.doubts[1, 1].code == "unsure"


def test_a_tile_that_starts_with_a_bar_starts_with_an_i(draw, read):
    assert read(draw("ABCD EFGH KLMN", pitch=90, faces={(1, 1): "In"})).faces == {(1, 1): "IN"}
