import re
import sys

import numpy as np
import pytest

from spellhelper.errors import SetupError
from spellhelper.system import install_command
from spellhelper.vision.locate.search import find_layouts
from spellhelper.vision.reader import Reader
from spellhelper.vision.recognise import ocr

TEXT = "ABCDEFGH KLMNOPRS"


@pytest.fixture
def failure(draw):
    """The message with which reading, and the check of the set-up, both fail."""

    def failure():
        with pytest.raises(SetupError) as reading:
            Reader(remember=False).read(np.asarray(draw(TEXT)))
        with pytest.raises(SetupError):
            ocr.check_tesseract()
        message = str(reading.value)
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


def test_the_version_is_reported():
    assert re.match(r"\d+\.\d+", ocr.check_tesseract())


def test_tesseract_reads_a_sheet_by_itself(draw):
    (layout,), _ = find_layouts(np.asarray(draw(TEXT)))
    answers = ocr.read_sheet(ocr.draw_sheet(layout.cells.ink[layout.lettered]), 16)
    assert sum(a == b for a, b in zip(answers, TEXT.replace(" ", ""), strict=True)) >= 15


def test_no_tesseract(failure, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(ocr, "_USUAL_FOLDERS", ())
    assert "Tesseract is needed" in failure()


def test_no_language_data(failure, monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    assert "eng.traineddata" in failure()


def test_a_hung_tesseract(failure, stand_in, monkeypatch):
    stand_in("exec sleep 30")
    monkeypatch.setattr(ocr, "TIMEOUT_SECONDS", 0.2)
    assert "no answer in 0.2 seconds" in failure()


@pytest.mark.parametrize(
    "script", ["kill -SEGV $$", r"printf '\377\n\376' >&2; exit 1", "exit 0", 'echo x > "$2.tsv"']
)
def test_a_crashing_tesseract(failure, stand_in, script):
    stand_in(f'[ "$1" = --version ] && echo "tesseract 5.3.0" && exit\n{script}')
    assert "crashed" in failure()
