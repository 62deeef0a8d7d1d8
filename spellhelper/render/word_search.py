"""A solved word search as a picture: its words marked on the photograph, beside their list."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from itertools import cycle

from PIL import Image, ImageColor, ImageDraw, ImageFont

from spellhelper.board import EMPTY
from spellhelper.errors import InputError, LimitError
from spellhelper.geometry import Lattice, crop
from spellhelper.play.grids import PuzzleGrid
from spellhelper.play.word_search import Solution
from spellhelper.render.looks import CASING, DOUBT, GREY, LIGHT, mix
from spellhelper.render.panel import Column
from spellhelper.render.pictures import beside
from spellhelper.render.tiles import REGULAR_FONT

MAX_SIDE = 200
"""In cells."""

_COLOURS = ("#ff7a00", "#2f9bff", "#2ecc40", "#ff4fa3", "#a96bff", "#00c2b2", "#e0b400", "#ff4d4d")
_SYSTEM_FONTS = ("DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "Arial Unicode.ttf", "msyh.ttc")
_PHOTO_SIDE = 1000
_LEFT_OVER_SHOWN = 400


def solution_picture(solution: Solution) -> Image.Image:
    """Raises InputError if no font has the puzzle's alphabet."""
    font = _font_for(solution.letters.text + "".join(a.word.upper() for a in solution.answers))
    image, lattice = _backdrop(solution.letters, font)
    pitch = min(lattice.cell_width, lattice.cell_height)
    size = max(16, min(28, image.height // (2 * len(solution.answers) + 8)))
    colours = {a.word: ImageColor.getrgb(c)[:3] for a, c in zip(solution.answers, cycle(_COLOURS))}
    for answer in solution.answers:
        for path in answer.marks:
            points, band = [lattice.centre(cell) for cell in path], Image.new("L", image.size)
            draw = ImageDraw.Draw(band)
            draw.line(points, 100, round(0.7 * pitch), "curve")
            draw.circle(points[-1], 0.35 * pitch, 100)
            draw.circle(points[0], 0.42 * pitch, 100, 255, max(1, round(pitch / 16)))
            image.paste(colours[answer.word], mask=band)

    panel = Column(size * 16, size)
    panel.write(solution.summary, font(size), GREY)
    for word, marks, _, note in solution.answers:
        label = word.upper() if marks else f"{word.upper()}: not found"
        panel.write(label, font(size), mix(colours[word], LIGHT, 0.3) if marks else LIGHT)
        panel.write(note, font(size * 3 // 4), DOUBT, size)
    if 0 < len(left_over := solution.left_over) <= _LEFT_OVER_SHOWN:
        panel.write(f"Left over: {left_over}", font(size * 3 // 4), GREY)
    return beside(image, panel.finish())


def _backdrop(
    letters: PuzzleGrid, font: Callable[[float], ImageFont.FreeTypeFont]
) -> tuple[Image.Image, Lattice]:
    """The grid's part of the photograph, upright, or else a drawing of its letters."""
    if (picture := letters.picture) is not None and (reading := letters.reading):
        from spellhelper.vision.straighten.view import flatten

        assert reading.lattice
        upright = flatten(picture, reading.warp)
        part, box = crop(
            upright, reading.lattice.bounds.grown(round(reading.lattice.cell_width / 2))
        )
        zoom = _PHOTO_SIDE / max(box.width, box.height)
        image = Image.fromarray(part).resize((round(box.width * zoom), round(box.height * zoom)))
        return image, reading.lattice.shifted(-box.left, -box.top).scaled(zoom)
    if (side := max(letters.height, letters.width)) > MAX_SIDE:
        raise LimitError(f"A picture holds up to {MAX_SIDE} cells a side: use the text instead.")
    pitch = max(20, min(56, 1600 // side))
    image = Image.new("RGB", ((letters.width + 1) * pitch, (letters.height + 1) * pitch), LIGHT)
    draw = ImageDraw.Draw(image)
    for row, cells in enumerate(letters.rows, start=1):
        for column, text in enumerate(cells, start=1):
            if text != EMPTY:
                face = font(0.6 * pitch / len(text) ** 0.6)
                draw.text((column * pitch, row * pitch), text, CASING, face, "mm")
    return image, Lattice(pitch / 2, pitch / 2, pitch, pitch, letters.height, letters.width)


def _font_for(text: str) -> Callable[[float], ImageFont.FreeTypeFont]:
    """Our own font, or else one of the system's that has every letter of a text, by its size."""
    letters = set(filter(str.isalpha, text))
    for name in (str(REGULAR_FONT), *_SYSTEM_FONTS):
        with suppress(OSError):
            font = ImageFont.truetype(name, 20)
            missing = bytes(font.getmask("\U0010fffe"))
            if all(bytes(font.getmask(letter)) != missing for letter in letters):
                return cache(partial(ImageFont.truetype, font.path))
    raise InputError(
        "No usual font has all of these letters: install DejaVu Sans or Noto Sans CJK."
    )
