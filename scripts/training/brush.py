"""A picture being drawn in one font, with seeded chance."""

import random
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from spellhelper.geometry import Pixels
from spellhelper.render.looks import Colour
from spellhelper.render.tiles import capital_font

CAPITAL = 32
"""The height at which capitals are drawn, in pixels."""
_LAST_LATIN_1 = "\xff"
_NO_SUCH_GLYPH = "\u4e00"


def brightness(colour: Colour) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def mix(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = np.clip(np.add(base, np.subtract(other, base) * share), 0, 255)
    return int(red), int(green), int(blue)


def random_colour(rng: random.Random, against: Colour | None = None) -> Colour:
    while True:
        red, green, blue = rng.randbytes(3)
        colour = (red, green, blue) if rng.random() < 0.6 else (red, red, red)
        if against is None or abs(brightness(colour) - brightness(against)) > 60:
            return colour


@cache
def face(font: Path, height: float) -> ImageFont.FreeTypeFont:
    return capital_font(font, height)


@cache
def _extended(font: Path, size: float) -> ImageFont.FreeTypeFont:
    """Fontsource keeps the letters past Latin-1 in a second file, if it has them."""
    path = font.with_name(font.name.replace("-latin-", "-latin-ext-"))
    return ImageFont.truetype(
        path if path.exists() else font, size, layout_engine=ImageFont.Layout.BASIC
    )


@cache
def text_mask(font: Path, text: str) -> Pixels:
    """Text centred on a square of three capital heights; lower case is sized by its x-height."""
    sized = face(font, CAPITAL)
    if text.islower() and len(text) == 1:
        sized = face(font, CAPITAL**2 / -sized.getbbox("x", anchor="ls")[1])
    if text > _LAST_LATIN_1:
        sized = _extended(font, sized.size)
    mask = Image.new("L", (3 * CAPITAL, 3 * CAPITAL))
    ImageDraw.Draw(mask).text((1.5 * CAPITAL, 2 * CAPITAL), text, 255, sized, "ms")
    return np.asarray(mask)


def has_glyph(font: Path, letter: str) -> bool:
    return not np.array_equal(text_mask(font, letter), text_mask(font, _NO_SUCH_GLYPH))


class Brush:
    def __init__(
        self, rng: random.Random, font: Path, pitch: int, image: Image.Image, slant: float
    ) -> None:
        self.rng, self.font, self.pitch, self.image = rng, font, pitch, image
        self.draw = ImageDraw.Draw(image)
        self.strokes = Image.new("L", image.size)
        """Where text has been stamped."""
        self._stretch = rng.uniform(0.85, 1.12)
        self._shear = np.array([[1, -slant, 1.5 * CAPITAL * slant], [0, 1, 0]])

    def stamp(
        self, text: str, x: float, y: float, ink: Colour, size: float = 1, turns: int = 0
    ) -> None:
        """Draw text with its waist raised or lowered, since game fonts are fond of that."""
        rng, mask = self.rng, text_mask(self.font, text)
        mask = np.asarray(cv2.warpAffine(mask, self._shear, mask.shape[::-1]))
        marks = np.array([0, 1, 1.5, 2, 3]) * CAPITAL
        moved = marks + np.array([0, 0, rng.gauss(0, 0.055) * CAPITAL, 0, 0])
        rows = np.interp(np.arange(len(mask)), moved, marks).round().astype(int)
        width = round(len(mask) * size * self._stretch * rng.uniform(0.94, 1.06))
        height = round(len(mask) * size)
        method = cv2.INTER_AREA if size < 0.7 else cv2.INTER_LINEAR
        sized = cv2.resize(np.rot90(mask[rows], turns), (width, height), interpolation=method)
        stamp, corner = Image.fromarray(sized), (round(x - width / 2), round(y - height / 2))
        self.image.paste(ink, corner, stamp)
        self.strokes.paste(255, corner, stamp)
