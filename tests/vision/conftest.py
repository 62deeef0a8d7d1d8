import numpy as np
import pytest
from PIL import ImageOps

from spellhelper.board import Board
from spellhelper.render.looks import LOOKS
from spellhelper.render.tiles import draw_board
from spellhelper.vision.reader import Reader


@pytest.fixture(scope="session")
def reader():
    """One reader for many tests. It starts no Tesseract, which would take most of their time."""
    reader = Reader()
    reader._second.ask = lambda _: []
    return reader


@pytest.fixture(scope="session")
def draw():
    """Draws a board, given as text, on its page."""

    def draw(text, look="classic", pitch=48, margin=20, **options):
        look = LOOKS[look] if isinstance(look, str) else look
        image = draw_board(Board.from_text(str(text)), look, pitch, **options)
        return ImageOps.expand(image, margin, look.page)

    return draw


@pytest.fixture(scope="session")
def read(reader):
    return lambda image, **options: reader.read(np.asarray(image), **options)


@pytest.fixture(scope="session")
def tower(samples):
    return Board.from_text((samples / "puzzmo.txt").read_text())


@pytest.fixture(scope="session")
def played():
    return Board.from_text("..#...... ..K..W... .QUE.A.#. .R#T*SE5.NO* .IZEHO.GL")
