"""Puts a scene together, and labels its cells."""

import random
from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from scripts.training.scenes.canvas import (
    COLUMNS,
    EVERYWHERE,
    FAR,
    PITCH,
    ROWS,
    Area,
    Canvas,
    around,
    cell_means,
    fill,
)
from scripts.training.scenes.covers import draw_aligned_cover, draw_cover, draw_pointer
from scripts.training.scenes.neighbours import draw_strays
from scripts.training.scenes.wear import surround, worn
from spellhelper.geometry import Pixels
from spellhelper.vision.patches import Flags, Floats
from spellhelper.vision.scene import DETAIL, Holds, Scene

Kinds = dict[Callable[[Canvas], Area], int]
"""Ways to draw a board and give its window, and how common each is."""

_CLEAR, _HIDDEN = 0.03, 0.2
"""Shares of a letter's ink under a cover. Between them, a cell could fairly be called either."""
_DEEP_WEIGHT = 0.25
"""Of a covered cell far from any letter, of which little can be known."""
_MIDDLES = np.tile(np.pad(np.ones((PITCH // 2,) * 2, np.uint8), PITCH // 4), (ROWS, COLUMNS))


class Sample(NamedTuple):
    scene: Scene
    labels: Floats
    """For each cell: what it holds, its weight, whether it is in the well, and if of a tower."""
    shown: Area
    """The cells that the reader would look at."""

    @property
    def size(self) -> tuple[int, int]:
        return int(self.shown.bottom - self.shown.top), int(self.shown.right - self.shown.left)

    def trimmed(self, rows: int, columns: int) -> "Sample":
        top = int(min(self.shown.top, ROWS - rows))
        left = int(min(self.shown.left, COLUMNS - columns))
        cells = np.s_[top : top + rows, left : left + columns]
        return self._part(cells, tuple(slice(DETAIL * s.start, DETAIL * s.stop) for s in cells))

    def close_up(self) -> "Sample":
        """The board and one ring of cells round it, as live play looks at it."""
        board = (self.labels[..., 0] > 0) | (self.labels[..., 2] > 0)
        near = around(board).grown(1, FAR, 1, 1).meet(self.shown) if board.any() else self.shown
        sample = self._replace(shown=near)
        return sample if min(sample.size) > 2 else self

    def varied(self, rng: random.Random) -> "Sample":
        """Perhaps mirrored, and perhaps in other colours."""
        sample, (left, top, right, bottom) = self, self.shown
        if rng.random() < 0.6:
            pixels = np.asarray(cv2.flip(self.scene.pixels, 1), np.uint8)
            mirrored = self._part(np.s_[:, ::-1], np.s_[:, ::-1])
            scene = mirrored.scene._replace(pixels=pixels)
            sample = Sample(
                scene, mirrored.labels, Area(COLUMNS - right, top, COLUMNS - left, bottom)
            )
        if rng.random() < 0.35:
            mixing = np.eye(3)[rng.sample(range(3), 3)] * rng.uniform(0.8, 1)
            pixels = np.asarray(cv2.transform(sample.scene.pixels, mixing), np.uint8)
            pixels = ~pixels if rng.random() < 0.25 else pixels
            sample = sample._replace(scene=sample.scene._replace(pixels=pixels))
        return sample

    def _part(self, cells: tuple[slice, ...], detail: tuple[slice, ...]) -> "Sample":
        pixels, seen, letters, rare, photographed = self.scene
        scene = Scene(pixels[detail], seen[detail], letters[cells], rare[cells], photographed)
        return Sample(scene, self.labels[cells], self.shown)


def draw_sample(seed: int, kinds: Kinds) -> Sample | None:
    """None if too little of its board shows for the reader to have found it."""
    canvas = Canvas(seed)
    rng, photographed = canvas.rng, canvas.chance(0.24)
    window = rng.choices(list(kinds), list(kinds.values()))[0](canvas)
    covered, tiles = np.zeros_like(canvas.strokes), canvas.lettered | canvas.blank
    if not (tiles | canvas.strays).any():
        return None
    if canvas.lettered.any():
        if canvas.chance(0.25):
            draw_strays(canvas, canvas.well or around(tiles))
        if canvas.chance(0.25):
            draw_pointer(canvas)
        for _ in range(rng.choices([0, 1, 2], [74, 25, 1] if photographed else [57, 41, 2])[0]):
            covered |= (draw_aligned_cover if canvas.chance(0.1) else draw_cover)(canvas, window)
    surround(canvas, window, photographed=photographed)
    if tiles.any():
        _crop(canvas)
    shown = np.zeros_like(covered)
    fill(shown, canvas.shown, 255)
    hidden, in_view = covered | ~shown, cell_means(shown) > 0.5
    lost = _share(hidden, canvas.strokes)
    letters = _found(canvas, lost)
    if not in_view.any() or letters.sum() < min(0.25 * canvas.lettered.sum(), 14):
        return None
    pixels, seen = worn(canvas, photographed=photographed)
    letters |= _false_letters(canvas, pixels, cell_means(hidden)) & in_view
    labels = _labels(canvas, lost, cell_means(hidden * _MIDDLES) * 4, in_view, letters)
    rare = letters & (canvas.rare | (canvas.noise.random(tiles.shape) < 0.1) & ~canvas.lettered)
    near = around(letters | tiles | canvas.strays)
    reach = near.grown(7, max(3, 17 - (near.bottom - near.top)), 7, rng.randint(3, 5))
    looked_at = around(in_view | letters).padded(1).meet(reach).meet(EVERYWHERE)
    sample = Sample(Scene(pixels, seen > 0, letters, rare, photographed), labels, looked_at)
    return sample if min(sample.size) > 2 else None


def _crop(canvas: Canvas) -> None:
    """Players crop a picture to its tiles or its letters, and now and then into them."""
    rng, tiles = canvas.rng, around(canvas.lettered | canvas.blank)
    if canvas.chance(0.18 if canvas.well else 0.35):
        least = -0.05 if canvas.well else rng.choice([0, -0.05, -0.2])
        most = rng.choice([0.03, 0.15, 0.5, 1.5, 4])
        snug = tiles.grown(*(rng.uniform(least, most) for _ in range(4)))
        even = tiles.padded(rng.uniform(least, most))
        canvas.shown = canvas.shown.meet(rng.choice([snug, snug, even]))
    if canvas.chance(0.17):
        margins, spare = [FAR] * 4, rng.choice([0, rng.uniform(-0.08, 0.3)])
        cut = rng.choice([rng.uniform(0.2, 3)] * 8 + [rng.randint(1, 3)])
        scrolled = rng.uniform(0.2, max(0.3, tiles.bottom - tiles.top - 1.8))
        side, margin = rng.choice(
            [(rng.randrange(4), -cut)] * 4 + [(3, spare)] * 3 + [(3, -scrolled)]
        )
        margins[side] = margin
        canvas.shown = canvas.shown.meet(tiles.grown(*margins))
    canvas.shown = Area(*(min(max(side, -1), ROWS + 1) for side in canvas.shown))


def _share(hidden: Pixels, marks: Pixels) -> Floats:
    """How much of each cell's marks is hidden."""
    if not hidden.any():
        return np.zeros((ROWS, COLUMNS))
    both = np.asarray(cv2.multiply(hidden, marks, scale=1 / 255), np.uint8)
    return cell_means(both) / (cell_means(marks) + 1e-6)


def _labels(
    canvas: Canvas, lost: Floats, middles: Floats, in_view: Flags, letters: Flags
) -> Floats:
    """`lost` is how much of each letter is hidden, and `middles` how much of each cell's middle."""
    hidden = (canvas.lettered & (lost >= _HIDDEN)) | (canvas.blank & (middles >= 0.7))
    unclear = (canvas.lettered & (lost > _CLEAR)) | (canvas.blank & (middles > 0.3))
    holds = np.select(
        [hidden, canvas.lettered, canvas.blank], [Holds.HIDDEN, Holds.LETTER, Holds.BLANK]
    )
    near = cv2.dilate((letters & canvas.lettered).astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    weights = np.where(near | (middles < 0.5), 1, _DEEP_WEIGHT)
    weights[(unclear & ~hidden) | (canvas.unlabelled & (holds == Holds.NOTHING))] = 0
    well = np.zeros_like(hidden)
    if canvas.well:
        left, top, right, bottom = map(int, canvas.well)
        well[top:bottom, left:right] = True
    tower = np.full_like(well, canvas.well is not None)
    return np.dstack([holds, weights, well & in_view, tower]).astype(np.float16)


def _found(canvas: Canvas, lost: Floats) -> Flags:
    """The board's letters that the glyph network would see: not quite all."""
    chances = canvas.noise.random((2, ROWS, COLUMNS))
    letters = canvas.lettered & (lost < 0.05 + 0.6 * chances[0] ** 2)
    missed = canvas.rng.choice([0] * 6 + [0.02, 0.02, 0.1]) + 0.3 * canvas.spoilt
    return np.asarray(letters & (chances[1] > missed * (canvas.lettered.sum() > 2)))


def _false_letters(canvas: Canvas, pixels: Pixels, hidden: Floats) -> Flags:
    """The strays, and some of the other marks that it would take for letters."""
    middles = pixels[..., 1].reshape(ROWS, DETAIL, COLUMNS, DETAIL)[:, 2:-2, :, 2:-2]
    middles = middles.transpose(1, 3, 0, 2).reshape(-1, ROWS, COLUMNS)
    marked = (np.ptp(middles, axis=0) > 35) & (~canvas.lettered | (hidden > 0.5))
    share = canvas.rng.choice([0, 0.01, 0.03, 0.08, 0.2])
    chosen = canvas.noise.random((ROWS, COLUMNS)) < share + 0.1 * canvas.spoilt
    return np.asarray(marked & (chosen | (canvas.strays & (hidden < 0.3))))
