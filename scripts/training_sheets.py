"""Random sheets of labelled cells, drawn from open fonts, for the glyph networks to learn from."""

import random
import string
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw

from scripts import wear
from scripts.fonts import TRAINING, font_files
from spellhelper.geometry import Pixels
from spellhelper.render.looks import LOOKS, Colour
from spellhelper.render.tiles import capital_font, star_points
from spellhelper.vision.network import ALPHABET, HIDDEN_CORNER, Kind
from spellhelper.vision.patches import Floats, Indices, Palette, cut_corners, cut_glyphs

UNLABELLED = -100
_CELLS = 6
_CAPITAL = 32
_KINDS = {
    Kind.CAPITAL: 66,
    Kind.LOWER: 8,
    Kind.DIGIT: 5,
    Kind.PAIR: 3,
    Kind.JUNK: 17,
    Kind.PLAIN: 5,
}
_PAIRS = ("Qu", "Qu", "Qu", "QU", "Th", "TH", "CH", "Ch", "In", "IN", "Er", "ER", "He", "An", "LL")
_SMALL_CAPITALS = "cosvwxz"
_SYMBOLS = '#%&@*?<>=+{}~^/\\"-:'


@dataclass
class Samples:
    """Ink patches, with a row of (letter, kind, star, corner) labels for each."""

    glyphs: Floats
    corners: Floats
    labels: Indices


@cache
def _mask(font: Path, text: str) -> Pixels:
    """Text centred on a square of three capital heights; lower case is sized by its x-height."""
    face = capital_font(font, _CAPITAL)
    if text.islower() and len(text) == 1:
        face = capital_font(font, _CAPITAL**2 / -face.getbbox("x", anchor="ls")[1])
    mask = Image.new("L", (3 * _CAPITAL, 3 * _CAPITAL))
    ImageDraw.Draw(mask).text((1.5 * _CAPITAL, 2 * _CAPITAL), text, 255, face, "ms")
    return np.asarray(mask)


def _brightness(colour: Colour) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


class Sheet:
    """A square of cells in one random style."""

    def __init__(self, seed: int) -> None:
        self.rng = rng = random.Random(seed)
        family = rng.choice(TRAINING[:6] if rng.random() < 0.3 else TRAINING)
        self.font = rng.choice(font_files(family))
        self.tower = rng.random() < 0.7
        self.pitch = round(_CAPITAL / rng.uniform(*((0.4, 0.62) if self.tower else (0.3, 0.8))))
        self.gain = rng.uniform(1.1, 1.4) if rng.random() < 0.08 else 1
        self.stretch = rng.uniform(0.85, 1.12)
        look = rng.choice(list(LOOKS.values()))
        self.tile, self.ink = look.tile, look.letter
        self.others = [look.rare, look.selected, look.blank, look.page]
        if rng.random() < 0.4:
            self.tile = self._colour()
            self.ink = self._colour(against=self.tile)
            self.others = [self._colour() for _ in range(4)]
        self.line = rng.choice([None, self._mix(self.tile, self.ink, rng.uniform(0.1, 1))])
        self.gap = 0 if self.tower else rng.choice([0, rng.uniform(0, 0.1)]) * self.pitch
        self.image = Image.new("RGB", (_CELLS * self.pitch,) * 2, self.others[-1])
        self.draw = ImageDraw.Draw(self.image)

    def samples(self) -> Samples:
        rng, pitch = self.rng, self.pitch
        centres = (np.indices((_CELLS, _CELLS)).reshape(2, -1).T + 0.5) * pitch
        grounds = [self._draw_ground(x, y) for x, y in centres]
        labels = [self._draw_cell(x, y, g) for (x, y), g in zip(centres, grounds, strict=True)]
        picture = np.asarray(self._worn())
        scale = len(picture) / self.image.height
        noise = np.random.default_rng(rng.getrandbits(32))
        slack = 0.05 if self.tower else 0.09
        shifts = noise.normal(0, (slack * 1.2, slack * 0.8), centres.shape) * _CAPITAL
        heights = _CAPITAL * scale * noise.uniform(0.87, 1.17, len(centres))
        glyphs = cut_glyphs(picture, (centres + shifts) * scale, heights)
        corners = cut_corners(picture, (centres + shifts * 0.7) * scale, pitch * scale)
        palette = Palette.of(glyphs)
        return Samples(palette.ink(glyphs), palette.ink(corners), np.array(labels))

    def _worn(self) -> Image.Image:
        rng = self.rng
        capital = rng.choice([rng.uniform(8, 16), rng.uniform(12, 24), rng.uniform(18, 32)])
        method = rng.choice([Image.Resampling.BOX, Image.Resampling.BICUBIC])
        image = wear.scaled(self.image, capital / _CAPITAL, method)
        if rng.random() < 0.35:
            image = wear.blurred(image, rng.uniform(0.02, 0.075) * capital)
        image = wear.gained(image, self.gain, self.gain, self.gain)
        return wear.as_jpeg(image, rng.randint(40, 90)) if rng.random() < 0.4 else image

    def _colour(self, against: Colour | None = None) -> Colour:
        while True:
            red, green, blue = self.rng.randbytes(3)
            colour = (red, green, blue) if self.rng.random() < 0.6 else (red, red, red)
            if against is None or abs(_brightness(colour) - _brightness(against)) > 60:
                return colour

    @staticmethod
    def _mix(base: Colour, other: Colour, share: float) -> Colour:
        red, green, blue = np.clip(np.add(base, np.subtract(other, base) * share), 0, 255)
        return int(red), int(green), int(blue)

    def _draw_ground(self, x: float, y: float) -> Colour:
        rng, reach = self.rng, self.pitch / 2 - self.gap
        ground = self.tile if rng.random() < 0.75 else rng.choice(self.others)
        box = (x - reach, y - reach, x + reach - 1, y + reach - 1)
        self.draw.rounded_rectangle(box, self.gap * 2, ground, self.line)
        if rng.random() < 0.06:  # An overlay's frame, or a bonus tile's.
            self.draw.rounded_rectangle(box, 6, None, self._colour(), rng.randint(2, 5))
        return ground

    def _draw_cell(self, x: float, y: float, ground: Colour) -> tuple[int, int, int, int]:
        rng = self.rng
        ink = self.ink
        if abs(_brightness(ink) - _brightness(ground)) < 55:
            ink = self._colour(against=ground)
        kind = rng.choices(list(_KINDS), list(_KINDS.values()))[0]
        star = kind == Kind.CAPITAL and self.tower and rng.random() < 0.16
        star = star and _brightness(ground) * self.gain < 270
        if not star and kind <= Kind.LOWER and rng.random() < 0.04:
            self._draw_highlight(x, y, ink)
        if star:
            self._draw_star(x, y, ground, ink)
        text = self._draw_content(kind, x, y, ink)
        letter = ALPHABET.index(text[0].upper()) if text else UNLABELLED
        corner = UNLABELLED
        if kind == Kind.CAPITAL and self.tower:
            corner = self._draw_digit(x, y, ground, ink) if rng.random() < 0.45 else 0
        if not self.tower and self.pitch > 1.9 * _CAPITAL and rng.random() < 0.3:
            self._draw_badge(x, y, ink)
        if rng.random() < 0.1 and self._draw_pointer(x, y) and corner != UNLABELLED:
            corner = HIDDEN_CORNER
        if kind == Kind.LOWER and text in _SMALL_CAPITALS:
            kind = Kind.CAPITAL
        return letter, kind, star, corner

    def _draw_content(self, kind: Kind, x: float, y: float, ink: Colour) -> str:
        """Returns the letters drawn, if they are a tile's."""
        rng = self.rng
        if kind == Kind.PLAIN:
            return ""
        if kind == Kind.JUNK:
            self._draw_junk(x, y, ink)
            return ""
        if kind == Kind.DIGIT:
            self._stamp(str(rng.randrange(rng.choice([10, 10, 10, 100]))), x, y, ink)
            return ""
        if kind == Kind.PAIR:
            text, size = rng.choice(_PAIRS), rng.uniform(0.6, min(1, self.pitch / _CAPITAL / 2.1))
        else:
            text = rng.choice(ALPHABET + "EFOQI" if kind == Kind.CAPITAL else ALPHABET.lower())
            size = 1
        self._stamp(text, x, y, ink, size)
        return text

    def _stamp(self, text: str, x: float, y: float, ink: Colour, size: float = 1) -> None:
        """Draw text with its waist raised or lowered, since game fonts are fond of that."""
        rng, mask = self.rng, _mask(self.font, text)
        marks = np.array([0, 1, 1.5, 2, 3]) * _CAPITAL
        moved = marks + np.array([0, 0, rng.gauss(0, 0.055) * _CAPITAL, 0, 0])
        rows = np.interp(np.arange(len(mask)), moved, marks).round().astype(int)
        width = round(len(mask) * size * self.stretch * rng.uniform(0.94, 1.06))
        height = round(len(mask) * size)
        method = cv2.INTER_AREA if size < 0.7 else cv2.INTER_LINEAR
        stamp = Image.fromarray(cv2.resize(mask[rows], (width, height), interpolation=method))
        self.image.paste(ink, (round(x - width / 2), round(y - height / 2)), stamp)

    def _draw_star(self, x: float, y: float, ground: Colour, ink: Colour) -> None:
        rng = self.rng
        colour = self._mix(ground, ink, rng.choice([1, 1, 1, -1]) * rng.uniform(0.1, 0.4))
        if abs(_brightness(colour) - _brightness(ground)) < 8:
            colour = self._mix(ground, ink, 0.22)
        middle, radius = y + rng.uniform(-0.02, 0.05) * self.pitch, rng.uniform(0.42, 0.52)
        self.draw.polygon(star_points(x, middle, radius * self.pitch), colour)

    def _draw_digit(self, x: float, y: float, ground: Colour, ink: Colour) -> int:
        rng = self.rng
        digit, height = int(rng.choice("1233444555666778899")), rng.uniform(0.14, 0.35) * self.pitch
        x += self.pitch * rng.uniform(0.39, 0.47) - height * 0.36
        y -= self.pitch * rng.uniform(0.39, 0.47) - height / 2
        colour = self._mix(ground, ink, rng.choice([1, 1, rng.uniform(0.45, 1)]))
        if rng.random() < 0.06 and height < 0.22 * self.pitch:
            self.draw.circle((x, y), height * 0.8, colour)
            colour = ground
        self._stamp(str(digit), x, y, colour, height / _CAPITAL)
        return digit

    def _draw_badge(self, x: float, y: float, ink: Colour) -> None:
        rng = self.rng
        x += rng.choice([-1, 1]) * rng.uniform(0.65, 0.95) * _CAPITAL
        y += rng.choice([-1, 1]) * rng.uniform(0.5, 0.9) * _CAPITAL
        if rng.random() < 0.5:
            self.draw.circle((x, y), rng.uniform(0.15, 0.35) * _CAPITAL, self._colour())
        self._stamp(rng.choice(string.digits), x, y, ink, rng.uniform(0.25, 0.45))

    def _draw_pointer(self, x: float, y: float) -> bool:
        """Returns whether it hides the place of a corner digit."""
        rng, pitch = self.rng, self.pitch
        height = rng.uniform(0.25, 0.6) * pitch
        dx, dy = rng.uniform(-0.5, 0.4) * pitch, rng.uniform(-0.6 * pitch, 0.55 * pitch - height)
        dark, hand = rng.random() < 0.5, rng.random() < 0.3
        wear.draw_pointer(self.image, x + dx, y + dy, height, dark=dark, hand=hand)
        return dx < 0.38 * pitch < dx + 0.5 * height and dy + 0.15 * height < -0.33 * pitch

    def _draw_running_text(self, x: float, y: float, ink: Colour) -> None:
        """A letter in the middle or at the end of a word."""
        rng = self.rng
        alphabet = rng.choice([ALPHABET, string.ascii_lowercase, string.ascii_lowercase])
        before, letter, after = rng.choices(alphabet, k=3)
        face = capital_font(self.font, rng.choice([_CAPITAL, 42] if letter.islower() else [32]))
        before, after = rng.choice([(before, after)] * 3 + [("", after * 2), (before * 2, "")])
        mask = Image.new("L", (self.pitch + 8, self.pitch))
        start = mask.width / 2 - face.getlength(before) - face.getlength(letter) / 2
        baseline = (self.pitch + _CAPITAL) / 2
        ImageDraw.Draw(mask).text((start, baseline), before + letter + after, 255, face, "ls")
        self.image.paste(ink, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)

    def _draw_fragment(self, x: float, y: float, ink: Colour) -> None:
        """A small part of a much larger letter."""
        rng, mask = self.rng, _mask(self.font, self.rng.choice(ALPHABET))
        row, column = rng.choice(np.argwhere(mask > mask.max() // 2).tolist())
        reach = rng.uniform(0.1, 0.3) * _CAPITAL
        box = (column - reach, row - reach, column + reach, row + reach)
        part = Image.fromarray(mask).resize((self.pitch,) * 2, Image.Resampling.BILINEAR, box)
        self.image.paste(ink, (round(x - self.pitch / 2), round(y - self.pitch / 2)), part)

    def _draw_highlight(self, x: float, y: float, ink: Colour) -> None:
        """The disc or stroke that marks a found word."""
        rng, colour = self.rng, self._colour(against=ink)
        dx, dy = np.multiply(rng.choice([(1, 0), (0, 1), (1, 1), (1, -1)]), self.pitch * 0.45)
        width = round(rng.uniform(0.25, 1.5) * _CAPITAL)
        self.draw.line((x - dx, y - dy, x + dx, y + dy), colour, min(width, self.pitch * 2 // 3))
        if rng.random() < 0.5:
            self.draw.circle((x, y), rng.uniform(0.36, 0.48) * self.pitch, colour)

    def _draw_junk(self, x: float, y: float, ink: Colour) -> None:
        rng, draw, half = self.rng, self.draw, _CAPITAL / 2
        points = [(x + rng.uniform(-1, 1) * half, y + rng.uniform(-1, 1) * half) for _ in range(7)]
        match rng.randrange(13):
            case 0:
                self._stamp(rng.choice(_SYMBOLS), x, y, ink)
            case 1:
                word = "".join(rng.choices(string.ascii_lowercase * 2 + ALPHABET, k=5))
                face = capital_font(self.font, rng.choice([12, 18, 24]))
                draw.text((x, y + rng.uniform(-8, 8)), word[: rng.randint(3, 5)], ink, face, "mm")
            case 2:
                self._stamp(rng.choice(ALPHABET), x, y, ink, rng.uniform(0.3, 0.58))
            case 3:
                shift = rng.choice([-1, 1]) * rng.uniform(0.42, 0.7) * _CAPITAL
                dx, dy = rng.choice([(shift, 0), (0, shift), (0, shift)])
                self._stamp(rng.choice(ALPHABET), x + dx, y + dy, ink)
            case 4:
                draw.polygon(points, rng.choice([ink, None]), ink, rng.randint(1, 3))
            case 5:
                fill = rng.choice([ink, None])
                draw.regular_polygon((x, y, half * 1.2), rng.choice([3, 4, 4]), 0, fill, ink, 2)
            case 6:
                draw.circle((x, y), half, ink)
                self._stamp(rng.choice(ALPHABET + _SYMBOLS), x, y, self._colour(), 0.5)
            case 7:
                reach, (left, top) = self.pitch / 2, points[0]
                left, top = rng.choice([(left, y - reach), (x - reach, top), (left, top)])
                box = (left, top, x + reach, y + reach)
                draw.rectangle(box, rng.choice([ink, None]), ink, rng.randint(1, 3))
            case 8 | 9 | 10:
                self._draw_running_text(x, y, ink)
            case 11:
                self._draw_fragment(x, y, ink)
            case _:
                for point in points:
                    draw.circle(point, rng.uniform(2, 8), rng.choice([ink, self._colour()]))
