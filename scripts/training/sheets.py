"""Random sheets of labelled cells, drawn from open fonts."""

import random
import string
import unicodedata
from dataclasses import astuple, dataclass

import cv2
import numpy as np
from PIL import Image

from benchmarks import wear
from benchmarks.fonts import PRINT, TRAINING, font_files
from scripts.training.brush import CAPITAL, Brush, brightness, has_glyph, mix, random_colour
from scripts.training.junk import draw_junk
from scripts.training.overlays import draw_cover, draw_trace
from spellhelper.geometry import Pixels
from spellhelper.render.looks import LOOKS, Colour
from spellhelper.render.tiles import star_points
from spellhelper.vision.network import ACCENTS, ALPHABET, HIDDEN_CORNER, Kind
from spellhelper.vision.patches import Floats, Indices, Palette, cut_corners, cut_glyphs

UNLABELLED = -100
_CELLS = 6
_KINDS = {
    Kind.CAPITAL: 66,
    Kind.LOWER: 10,
    Kind.DIGIT: 4,
    Kind.PAIR: 4,
    Kind.JUNK: 17,
    Kind.PLAIN: 5,
}
_TOWER_SHARE, _ITALIC_SHARE = 0.56, 0.08
_LOWER_ON_PAGES = 30
_PAIRS = "Qu Qu Qu QU Th TH CH Ch In IN Er ER He An LL RR IJ VE ED ES ST RE NY TE".split()  # noqa: SIM905
_ACCENTED = "ÁÉÉÍÓÚÀÈÒÙÂÊÎÔÄÄÖÖÜÜËÏÑÑÃÕÅÅÇÇŞČŠŽŘĚĄĘİŻĞĂĆŃŚ"
_SMALL_CAPITALS = "cosvwxz"


@dataclass
class Label:
    """A class for each of the glyph network's heads, and then for the corner network's."""

    letter: int
    kind: int
    star: int
    hidden: int
    accent: int
    corner: int


@dataclass
class Samples:
    """Ink patches, with the fields of a `Label` for each."""

    glyphs: Floats
    corners: Floats
    labels: Indices


class Sheet:
    """A square of cells in one random style."""

    def __init__(self, seed: int) -> None:
        self.rng = rng = random.Random(seed)
        self.noise = np.random.default_rng(seed)
        self.tower = rng.random() < _TOWER_SHARE
        favoured, share = (TRAINING[:6], 0.35) if self.tower else (PRINT, 0.4)
        font = rng.choice(font_files(rng.choice(favoured if rng.random() < share else TRAINING)))
        self.kinds = _KINDS if self.tower else {**_KINDS, Kind.LOWER: _LOWER_ON_PAGES}
        self.pitch = round(CAPITAL / rng.uniform(*((0.4, 0.62) if self.tower else (0.3, 0.8))))
        self.gain = rng.uniform(1.1, 1.4) if rng.random() < 0.08 else 1
        look = rng.choice(list(LOOKS.values()))
        self.tile, self.ink = look.tile, look.letter
        self.others = [look.rare, look.selected, look.blank, look.page]
        if rng.random() < 0.4:
            self.tile = random_colour(rng)
            self.ink = random_colour(rng, against=self.tile)
            self.others = [random_colour(rng) for _ in range(4)]
        self.line = rng.choice([None, mix(self.tile, self.ink, rng.uniform(0.1, 1))])
        self.gap = 0 if self.tower else rng.choice([0, rng.uniform(0, 0.1)]) * self.pitch
        image = Image.new("RGB", (_CELLS * self.pitch,) * 2, self.others[-1])
        italic = not self.tower and rng.random() < _ITALIC_SHARE
        self.brush = Brush(rng, font, self.pitch, image, slant=italic * rng.uniform(0.1, 0.28))

    def samples(self) -> Samples:
        rng, pitch = self.rng, self.pitch
        centres = (np.indices((_CELLS, _CELLS)).reshape(2, -1).T + 0.5) * pitch
        grounds = [self._draw_ground(x, y) for x, y in centres]
        for x, y in centres[self.noise.random(len(centres)) < 0.03]:
            self._draw_cursor(x, y)
        labels = [self._draw_cell(x, y, g) for (x, y), g in zip(centres, grounds, strict=True)]
        if rng.random() < 0.25:
            draw_trace(self.brush, self.ink)
        elif rng.random() < 0.5:
            opacity = draw_cover(self.brush, self.tile)
            strokes = np.asarray(self.brush.strokes)
            for (x, y), label in zip(centres.astype(int), labels, strict=True):
                self._relabel(label, x, y, opacity, strokes)
        picture, moved = self._worn(centres)
        scale = len(picture) / self.brush.image.height
        slack = 0.05 if self.tower else 0.09
        shifts = self.noise.normal(0, (slack * 1.2, slack * 0.8), centres.shape) * CAPITAL * scale
        heights = CAPITAL * scale * self.noise.uniform(0.87, 1.17, len(centres))
        glyphs = cut_glyphs(picture, moved + shifts, heights)
        corners = cut_corners(picture, moved + shifts * 0.7, pitch * scale)
        palette = Palette.of(glyphs)
        classes = np.array([astuple(label) for label in labels])
        return Samples(palette.ink(glyphs), palette.ink(corners), classes)

    def _relabel(self, label: Label, x: int, y: int, opacity: Floats, strokes: Pixels) -> None:
        """Allow for a cover. What could fairly be called either way is left unlabelled."""
        reach, corner = round(0.6 * CAPITAL), round(0.33 * self.pitch)
        over_corner = opacity[y - corner, x + corner]
        if label.corner != UNLABELLED and over_corner:
            label.corner = HIDDEN_CORNER if over_corner > 0.9 else UNLABELLED
        box = np.s_[y - reach : y + reach, x - reach : x + reach]
        under = opacity[box] > 0
        if not under.any():
            return
        lost = (under * strokes[box]).sum() / (strokes[box].sum() + 1)
        solid, lettered = opacity.max() > 0.65, label.letter != UNLABELLED
        label.hidden = 1 if lettered and solid and lost > 0.06 and not under.all() else UNLABELLED
        label.accent = UNLABELLED
        label.star = UNLABELLED if label.star else 0
        if solid and (lost > 0.25 or not lettered):
            label.letter = UNLABELLED
            label.kind = Kind.JUNK if lost > 0.4 and under.mean() < 0.8 else UNLABELLED

    def _worn(self, centres: Floats) -> tuple[Pixels, Floats]:
        """The sheet as a screen or a camera would give it, and where its cells then lie."""
        rng = self.rng
        capital = rng.choice([rng.uniform(8, 16), rng.uniform(12, 24), rng.uniform(18, 32)])
        method = rng.choice([Image.Resampling.BOX, Image.Resampling.BICUBIC])
        image = wear.scaled(self.brush.image, capital / CAPITAL, method)
        centres = centres * image.height / self.brush.image.height
        if rng.random() < 0.35:
            image = wear.blurred(image, rng.uniform(0.02, 0.075) * capital)
        if capital > 12 and rng.random() < 0.3:
            image, centres = self._photographed(image, centres)
        image = wear.gained(image, self.gain, self.gain, self.gain)
        image = wear.as_jpeg(image, rng.randint(40, 90)) if rng.random() < 0.4 else image
        return np.asarray(image), centres

    def _photographed(self, image: Image.Image, centres: Floats) -> tuple[Image.Image, Floats]:
        """A little askew, dim, grainy and striped, as a straightened photograph still is."""
        rng, side = self.rng, image.width
        skew = np.eye(2) + self.noise.normal(0, 0.035, (2, 2))
        move = np.column_stack([skew, side / 2 - skew.sum(axis=1) * side / 2])
        pixels = cv2.warpAffine(np.asarray(image), move, image.size, borderMode=cv2.BORDER_REFLECT)
        down, right = np.indices(image.size, np.float32)
        turn, period = rng.uniform(0, np.pi), side / _CELLS * 2 ** rng.uniform(-3, 1)
        stripes = np.sin((right * np.cos(turn) + down * np.sin(turn)) * (2 * np.pi / period))
        light = (rng.uniform(0.4, 0.8) + 0.2 * right / side) * (1 + rng.uniform(0, 0.12) * stripes)
        grain = self.noise.standard_normal(image.size, np.float32) * rng.uniform(1, 5)
        lit = pixels * light[..., None] + grain[..., None] + rng.uniform(0, 30)
        return Image.fromarray(lit.clip(0, 255).astype(np.uint8)), centres @ skew.T + move[:, 2]

    def _draw_ground(self, x: float, y: float) -> Colour:
        rng, reach, draw = self.rng, self.pitch / 2 - self.gap, self.brush.draw
        ground = self.tile if rng.random() < 0.75 else rng.choice(self.others)
        box = (x - reach, y - reach, x + reach - 1, y + reach - 1)
        draw.rounded_rectangle(box, self.gap * 2, ground, self.line)
        if rng.random() < 0.05:  # An overlay's frame, or a bonus tile's.
            draw.rounded_rectangle(box, 6, None, random_colour(rng), rng.randint(2, 7))
        return ground

    def _draw_cursor(self, x: float, y: float) -> None:
        """The frame round the last tile selected, which reaches into its neighbours."""
        width = self.rng.uniform(0.08, 0.22) * self.pitch
        reach, colour = self.pitch / 2 + width * self.rng.uniform(0.4, 0.7), random_colour(self.rng)
        box = (x - reach, y - reach, x + reach, y + reach)
        self.brush.draw.rectangle(box, None, colour, round(width))

    def _draw_cell(self, x: float, y: float, ground: Colour) -> Label:
        rng, ink = self.rng, self.ink
        if abs(brightness(ink) - brightness(ground)) < 55:
            ink = random_colour(rng, against=ground)
        kind = rng.choices(list(self.kinds), list(self.kinds.values()))[0]
        star = kind == Kind.CAPITAL and self.tower and rng.random() < 0.16
        star = star and brightness(ground) * self.gain < 270
        if not star and kind <= Kind.LOWER and rng.random() < 0.04:
            self._draw_highlight(x, y, ink)
        if star:
            self._draw_star(x, y, ground, ink)
        label = Label(UNLABELLED, kind, star, UNLABELLED, UNLABELLED, UNLABELLED)
        if text := self._draw_content(kind, x, y, ink):
            letter, *accent = list(unicodedata.normalize("NFD", text[0].upper()))
            label.letter, label.accent = ALPHABET.index(letter), ACCENTS.index("".join(accent))
            label.hidden = 0
            if letter.lower() in _SMALL_CAPITALS and kind == Kind.LOWER:
                label.kind = Kind.CAPITAL
        if kind == Kind.CAPITAL and self.tower:
            label.corner = self._draw_digit(x, y, ground, ink) if rng.random() < 0.45 else 0
        if not self.tower and self.pitch > 1.7 * CAPITAL and rng.random() < 0.3:
            self._draw_badge(x, y, ink)
        if rng.random() < 0.1 and self._draw_pointer(x, y) and label.corner != UNLABELLED:
            label.corner = HIDDEN_CORNER
        return label

    def _draw_content(self, kind: Kind, x: float, y: float, ink: Colour) -> str:
        """Returns the letters drawn, if they are a tile's."""
        rng, brush = self.rng, self.brush
        if kind == Kind.PLAIN:
            return ""
        if kind == Kind.JUNK:
            draw_junk(brush, x, y, ink)
            return ""
        if kind == Kind.DIGIT:
            brush.stamp(str(rng.randrange(rng.choice([10, 10, 10, 100]))), x, y, ink)
            return ""
        if kind == Kind.PAIR:
            text, size = rng.choice(_PAIRS), rng.uniform(0.6, min(1.1, self.pitch / CAPITAL / 1.8))
        else:
            text, size = rng.choice(ALPHABET + "CEFGOQI" * (kind == Kind.CAPITAL)), 1
            accented = rng.choice(_ACCENTED)
            if not self.tower and rng.random() < 0.18 and has_glyph(brush.font, accented):
                text = accented
            text = text.lower()[0] if kind == Kind.LOWER else text
        brush.stamp(text, x, y, ink, size)
        return text

    def _draw_star(self, x: float, y: float, ground: Colour, ink: Colour) -> None:
        rng = self.rng
        colour = mix(ground, ink, rng.choice([1, 1, 1, -1]) * rng.uniform(0.1, 0.4))
        if abs(brightness(colour) - brightness(ground)) < 8:
            colour = mix(ground, ink, 0.22)
        middle, radius = y + rng.uniform(-0.02, 0.05) * self.pitch, rng.uniform(0.42, 0.52)
        self.brush.draw.polygon(star_points(x, middle, radius * self.pitch), colour)

    def _draw_digit(self, x: float, y: float, ground: Colour, ink: Colour) -> int:
        rng = self.rng
        digit, height = int(rng.choice("1233444555666778899")), rng.uniform(0.14, 0.35) * self.pitch
        x += self.pitch * rng.uniform(0.39, 0.47) - height * 0.36
        y -= self.pitch * rng.uniform(0.39, 0.47) - height / 2
        colour = mix(ground, ink, rng.choice([1, 1, rng.uniform(0.45, 1)]))
        if rng.random() < 0.06 and height < 0.22 * self.pitch:
            self.brush.draw.circle((x, y), height * 0.8, colour)
            colour = ground
        self.brush.stamp(str(digit), x, y, colour, height / CAPITAL)
        return digit

    def _draw_badge(self, x: float, y: float, ink: Colour) -> None:
        rng = self.rng
        x += rng.choice([-1, 1]) * rng.uniform(0.65, 0.95) * CAPITAL
        y += rng.choice([-1, 1]) * rng.uniform(0.5, 0.9) * CAPITAL
        if rng.random() < 0.5:
            self.brush.draw.circle((x, y), rng.uniform(0.15, 0.45) * CAPITAL, random_colour(rng))
        self.brush.stamp(rng.choice(string.digits), x, y, ink, rng.uniform(0.25, 0.45))

    def _draw_pointer(self, x: float, y: float) -> bool:
        """Returns whether it hides the place of a corner digit."""
        rng, pitch = self.rng, self.pitch
        height = rng.uniform(0.25, 0.6) * pitch
        dx, dy = rng.uniform(-0.5, 0.4) * pitch, rng.uniform(-0.6 * pitch, 0.55 * pitch - height)
        dark, hand = rng.random() < 0.5, rng.random() < 0.3
        wear.draw_pointer(self.brush.image, x + dx, y + dy, height, dark=dark, hand=hand)
        return dx < 0.38 * pitch < dx + 0.5 * height and dy + 0.15 * height < -0.33 * pitch

    def _draw_highlight(self, x: float, y: float, ink: Colour) -> None:
        """The disc or stroke that marks a found word."""
        rng, colour, draw = self.rng, random_colour(self.rng, against=ink), self.brush.draw
        dx, dy = np.multiply(rng.choice([(1, 0), (0, 1), (1, 1), (1, -1)]), self.pitch * 0.45)
        width = round(rng.uniform(0.25, 1.5) * CAPITAL)
        draw.line((x - dx, y - dy, x + dx, y + dy), colour, min(width, self.pitch * 2 // 3))
        if rng.random() < 0.5:
            draw.circle((x, y), rng.uniform(0.36, 0.48) * self.pitch, colour)
