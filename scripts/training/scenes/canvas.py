"""A small picture that is drawn in cells, with seeded chance."""

import random
import string
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from benchmarks.fonts import TRAINING, font_files
from scripts.training.brush import CAPITAL, random_colour, text_mask
from spellhelper.geometry import Pixels
from spellhelper.render.looks import Colour
from spellhelper.vision.patches import Flags, Floats

ROWS, COLUMNS, PITCH = 21, 16, 16
FAR = 30.0
"""Further than any edge of a canvas."""
_WORD_LETTERS = string.ascii_lowercase * 2 + string.ascii_uppercase + string.digits + " " * 14


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def grown(self, left: float, top: float, right: float, bottom: float) -> "Area":
        return Area(self.left - left, self.top - top, self.right + right, self.bottom + bottom)

    def padded(self, margin: float) -> "Area":
        return self.grown(margin, margin, margin, margin)

    def meet(self, other: "Area") -> "Area":
        return Area(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    @property
    def pixels(self) -> tuple[slice, slice]:
        left, top, right, bottom = (max(0, round(side * PITCH)) for side in self)
        return np.s_[top:bottom, left:right]


EVERYWHERE = Area(0, 0, COLUMNS, ROWS)


def cell_area(row: int, column: int) -> Area:
    return Area(column, row, column + 1, row + 1)


def around(flags: Flags) -> Area:
    rows, columns = np.nonzero(flags)
    return Area(int(columns.min()), int(rows.min()), int(columns.max()) + 1, int(rows.max()) + 1)


def fill(image: Any, area: Area, colour: Any, radius: float = 0) -> None:
    """Paint a rectangle, with round corners if they have a radius."""
    left, top, right, bottom = (round(side * PITCH) for side in area)
    curve = min(round(radius * PITCH), (right - left - 1) // 2, (bottom - top - 1) // 2)
    if curve < 0:
        return
    inner = [(left + curve, top + curve), (right - 1 - curve, bottom - 1 - curve)]
    cv2.rectangle(image, inner[0], inner[1], colour, -1)
    if curve:
        cv2.rectangle(image, inner[0], inner[1], colour, 2 * curve)


def stroke(image: Any, points: list[tuple[float, float]], colour: Any, width: float) -> None:
    path = (np.array(points) * PITCH - 0.5).round().astype(np.int32)
    cv2.polylines(image, [path], False, colour, max(1, round(width * PITCH)), cv2.LINE_AA)


def enlarged(cells: Any) -> Any:
    """An array of cells as one of pixels."""
    return cv2.resize(cells, None, fx=PITCH, fy=PITCH, interpolation=cv2.INTER_NEAREST)


def cell_means(pixels: Pixels) -> Floats:
    """From 0 to 1."""
    return np.asarray(cv2.resize(pixels, (COLUMNS, ROWS), interpolation=cv2.INTER_AREA) / 255.0)


@cache
def _fonts() -> list[Path]:
    return [font for family in TRAINING[:16] for font in font_files(family, range(200, 800, 200))]


@cache
def _alphabet(font: Path, capital: float, *, lower: bool) -> Pixels:
    """A cell's mask for each letter. `capital` is their height in cells."""
    margin = max(1, round((3 - 1 / capital) * CAPITAL / 2))
    letters = string.ascii_lowercase if lower else string.ascii_uppercase
    masks = (text_mask(font, letter)[margin:-margin, margin:-margin] for letter in letters)
    return np.array([cv2.resize(one, (PITCH,) * 2, interpolation=cv2.INTER_AREA) for one in masks])


class Canvas:
    """The picture, and the truth about each of its cells."""

    def __init__(self, seed: int) -> None:
        self.rng, self.noise = random.Random(f"scene {seed}"), np.random.default_rng(seed)
        self.pixels: Pixels = np.zeros((ROWS * PITCH, COLUMNS * PITCH, 3), np.uint8)
        self.strokes: Pixels = np.zeros(self.pixels.shape[:2], np.uint8)
        """Where the board's letters have ink."""
        self.lettered: Flags = np.zeros((ROWS, COLUMNS), bool)
        self.blank: Flags = np.zeros((ROWS, COLUMNS), bool)
        self.rare: Flags = np.zeros((ROWS, COLUMNS), bool)
        self.strays: Flags = np.zeros((ROWS, COLUMNS), bool)
        """Where letters stand that are not the board's."""
        self.spoilt: Flags = np.zeros((ROWS, COLUMNS), bool)
        """Where a line or a pointer makes a letter hard to read."""
        self.unlabelled: Flags = np.zeros((ROWS, COLUMNS), bool)
        self.well: Area | None = None
        """As much of a tower's well as the picture tells."""
        self.bars: list[Area] = []
        """Headers and toolbars."""
        self.shown = EVERYWHERE
        """The part that lies in the picture."""
        self.colours: list[Colour] = []
        """The board's own, which a cover may happen to share."""

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def near(self, colour: Colour, most: int) -> Colour:
        """A colour a little lighter or darker, and a little off in hue."""
        step = self.rng.uniform(-most, most)
        red, green, blue = (
            min(255, max(0, round(one + step + self.rng.uniform(-most, most) / 4)))
            for one in colour
        )
        return red, green, blue

    def blend(self, layer: Pixels | Colour, opacity: Pixels) -> None:
        """Lay a picture or a colour over this one."""
        left, top, width, height = cv2.boundingRect(opacity)
        if not width:
            return
        part = np.s_[top : top + height, left : left + width]
        over = (layer if isinstance(layer, np.ndarray) else self.plain(layer))[part]
        share = np.asarray(cv2.cvtColor(opacity[part], cv2.COLOR_GRAY2RGB), np.uint8)
        under = cv2.multiply(self.pixels[part], ~share, scale=1 / 255)
        self.pixels[part] = cv2.add(under, cv2.multiply(over, share, scale=1 / 255))

    def tint(self, area: Area, colour: Colour, share: float) -> None:
        part = self.pixels[area.pixels]
        if part.size:
            over = self.plain(colour)[area.pixels]
            part[:] = cv2.addWeighted(part, 1 - share, over, share, 0)

    def plain(self, colour: Colour) -> Pixels:
        return np.repeat(np.full((1, COLUMNS * PITCH, 3), colour, np.uint8), ROWS * PITCH, axis=0)

    def mottled(self, colour: Colour, depth: float, *, grey: bool = True) -> Pixels:
        """A layer of blots about a colour, like a wallpaper or a photograph."""
        if not depth:
            return self.plain(colour)
        grain = [round(side * 2 ** self.rng.uniform(-2.5, 2)) for side in (ROWS, COLUMNS)]
        blots = colour + depth * self.noise.standard_normal((*grain, 1 if grey else 3))
        return np.asarray(cv2.resize(blots.clip(0, 255).astype(np.uint8), self.strokes.shape[::-1]))

    def letter_masks(self, flags: Flags, capital: float, *, lower: bool = False) -> Pixels:
        """Random letters of one font in some cells."""
        masks = _alphabet(self.rng.choice(_fonts()), round(capital * 14) / 14, lower=lower)
        cells = np.zeros((ROWS, COLUMNS, PITCH, PITCH), np.uint8)
        cells[flags] = masks[self.noise.integers(len(masks), size=flags.sum())]
        return np.asarray(cells.swapaxes(1, 2).reshape(self.strokes.shape))

    def write(self, image: Pixels, area: Area, ink: Colour, height: float) -> None:
        """Lines of text in an area."""
        part, rng = image[area.meet(EVERYWHERE).pixels], self.rng
        step, font = height * PITCH * rng.uniform(1.5, 3), rng.choice([0, 2])
        start = max(part.shape[0] % step / 2 + step / 2, 0) + height * PITCH / 2
        for y in np.arange(min(start, part.shape[0] - 2), part.shape[0], step)[:9] * bool(
            part.size
        ):
            for _ in range(rng.choice([1, 1, 2, 3])):
                words = "".join(rng.choices(_WORD_LETTERS, k=rng.choice([1, 4, 6, 12, 24])))
                place = int(part.shape[1] * rng.random() ** 2), int(y)
                cv2.putText(part, words, place, font, height * PITCH / 22, ink, 1, cv2.LINE_AA)

    def draw_icons(self, bar: Area, ink: Colour) -> None:
        """Lone marks that are much like letters, at the ends of a bar and between them."""
        rng, y = self.rng, (bar.top + bar.bottom) / 2
        for share in (0, 1, rng.random(), rng.random())[: rng.randint(1, 4)]:
            x = bar.left + 0.2 + share * (bar.right - bar.left - 1) + rng.uniform(0, 0.25)
            place = round(x * PITCH), round((y + rng.uniform(0, 0.3)) * PITCH)
            mark = rng.choice(["II", "V", "O", "0", "<", *string.ascii_uppercase[:5]])
            cv2.putText(self.pixels, mark, place, 0, rng.uniform(0.25, 0.45), ink, 1, cv2.LINE_AA)

    def draw_buttons(self, board: Area) -> None:
        """A row of them above or below a board, which is no row of its tiles."""
        rng, colour = self.rng, random_colour(self.rng)
        size, gap = rng.uniform(0.4, 0.85), rng.uniform(0.08, 0.6)
        top = rng.choice([board.bottom + gap, board.bottom + gap, board.top - gap - size])
        for left in np.arange(board.left + rng.uniform(-0.4, 0.6), board.right - size, 1.2 * size):
            button = Area(left, top, left + size, top + size)
            fill(self.pixels, button, rng.choice([colour, *self.colours]), rng.uniform(0, 0.2))
            fill(self.pixels, button.padded(-0.25 * size), random_colour(rng), 0.1)

    def furnish(self, area: Area, ground: Colour) -> None:
        """Scatter buttons, cards and text over an area."""
        rng, area = self.rng, area.meet(EVERYWHERE)
        if area.right - area.left < 0.5 or area.bottom - area.top < 0.5:
            return
        for _ in range(rng.choice([0, 1, 2, 4])):
            x, y = rng.uniform(area.left - 2, area.right), rng.uniform(area.top - 2, area.bottom)
            size = [2 ** rng.uniform(-1, 3.3) for _ in range(2)]
            card = Area(x, y, x + size[0], y + rng.choice([*size, 0.8])).meet(area)
            colour = rng.choice([random_colour(rng), self.near(ground, 30)])
            fill(self.pixels, card, colour, rng.choice([0, rng.uniform(0, 0.5)]))
        if self.chance(0.7):
            self.write(self.pixels, area, random_colour(rng, ground), rng.uniform(0.2, 0.7))

    def furnish_round(self, clear: Area, ground: Colour, share: float) -> None:
        """The same on some sides of an area."""
        for area in (
            Area(0, 0, COLUMNS, clear.top),
            Area(0, clear.bottom, COLUMNS, ROWS),
            Area(0, 0, clear.left, ROWS),
            Area(clear.right, 0, COLUMNS, ROWS),
        ):
            if self.chance(share):
                self.furnish(area, ground)

    def walk(self, steps: int) -> list[tuple[int, int]]:
        """Touching letters, as in a word."""
        free = {(row, column) for row, column in np.argwhere(self.lettered).tolist()}
        path = [self.rng.choice(sorted(free))]
        for _ in range(steps):
            free.discard(path[-1])
            row, column = path[-1]
            near = [(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
            if onward := [cell for cell in near if cell in free]:
                path.append(self.rng.choice(onward))
        return path

    def trace(self, path: list[tuple[int, int]]) -> None:
        """A selection line, which is no cover."""
        colour = self.rng.choice([(255, 255, 255), random_colour(self.rng)])
        points = [(column + 0.5, row + 0.5) for row, column in path]
        mask = np.zeros_like(self.strokes)
        width = self.rng.uniform(0.05, 0.19)
        stroke(mask, points, self.rng.choice([255, self.rng.randint(110, 255)]), width)
        self.blend(colour, mask)
        self.spoilt[tuple(np.transpose(path))] = True
