"""Puts a scene together, and labels its cells."""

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
from scripts.training.scenes.covers import draw_cover, draw_pointer
from scripts.training.scenes.grids import draw_game, draw_word_search
from scripts.training.scenes.towers import draw_tower
from scripts.training.scenes.wear import surround, worn
from scripts.training.sheets import UNLABELLED
from spellhelper.geometry import Pixels
from spellhelper.vision.patches import Flags, Floats, Indices
from spellhelper.vision.scene import DETAIL, Holds, Scene

_BOARDS = {draw_tower: 74, draw_game: 15, draw_word_search: 11}
_CLEAR, _HIDDEN = 0.03, 0.2
"""Shares of a letter's ink under a cover. Between them, a cell could fairly be called either."""
_LEAST_FOUND = 0.25
_MIDDLES = np.tile(np.pad(np.ones((PITCH // 2,) * 2, np.uint8), PITCH // 4), (ROWS, COLUMNS))


class Sample(NamedTuple):
    scene: Scene
    labels: Indices
    shown: Area
    """The cells that lie in the picture, and a ring round them."""

    @property
    def shown_size(self) -> tuple[int, int]:
        return int(self.shown.bottom - self.shown.top), int(self.shown.right - self.shown.left)

    def trimmed(self, rows: int, columns: int) -> "Sample":
        top, left = (
            int(min(self.shown.top, ROWS - rows)),
            int(min(self.shown.left, COLUMNS - columns)),
        )
        cells = np.s_[top : top + rows, left : left + columns]
        return self._part(cells, tuple(slice(DETAIL * s.start, DETAIL * s.stop) for s in cells))

    def mirrored(self) -> "Sample":
        shown = self.shown._replace(
            left=COLUMNS - self.shown.right, right=COLUMNS - self.shown.left
        )
        return self._part(np.s_[:, ::-1], np.s_[:, ::-1])._replace(shown=shown)

    def _part(self, cells: tuple[slice, ...], detail: tuple[slice, ...]) -> "Sample":
        pixels, seen, letters, photographed = self.scene
        scene = Scene(pixels[detail], seen[detail], letters[cells], photographed)
        return Sample(scene, self.labels[cells], self.shown)


def draw_sample(seed: int) -> Sample | None:
    """None if too little of its board shows for the reader to have found it."""
    canvas = Canvas(seed)
    rng, photographed = canvas.rng, canvas.chance(0.3)
    window = rng.choices(list(_BOARDS), list(_BOARDS.values()))[0](canvas)
    if canvas.chance(0.25):
        draw_pointer(canvas)
    hidden = np.zeros_like(canvas.strokes)
    for _ in range(rng.choices([0, 1, 2], [60, 36, 4] if photographed else [40, 54, 6])[0]):
        hidden |= draw_cover(canvas, window)
    surround(canvas, window, photographed=photographed)
    _crop(canvas)
    shown = np.zeros_like(hidden)
    fill(shown, canvas.shown, 255)
    hidden |= ~shown
    lost = _share(hidden, canvas.strokes)
    labels = np.full((ROWS, COLUMNS), Holds.NOTHING, np.int8)
    labels[canvas.lettered] = _by_loss(lost, Holds.LETTER, _CLEAR, _HIDDEN)[canvas.lettered]
    over_blanks = _by_loss(_share(hidden, 255 * _MIDDLES), Holds.BLANK, 0.3, 0.7)
    labels[canvas.blank] = over_blanks[canvas.blank]
    letters = _found(canvas, lost, cell_means(hidden & shown) > 0.5)
    if letters.sum() < 2:
        return None
    pixels, seen = worn(canvas, photographed=photographed)
    in_picture = around((cell_means(shown) > 0.5) | letters).padded(1).meet(EVERYWHERE)
    return Sample(Scene(pixels, seen > 0, letters, photographed), labels, in_picture)


def _crop(canvas: Canvas) -> None:
    """Players crop a picture to its tiles, and now and then into them."""
    rng, tiles = canvas.rng, around(canvas.lettered | canvas.blank)
    if canvas.chance(0.2):
        most = rng.choice([0.03, 0.15, 0.5, 1.5, 4])
        snug = tiles.grown(*(rng.uniform(0, most) for _ in range(4)))
        canvas.shown = canvas.shown.meet(rng.choice([snug, tiles.padded(rng.uniform(0, most))]))
    if canvas.chance(0.16):
        margins, spare = [FAR] * 4, rng.choice([0, rng.uniform(0, 0.3)])
        cut = rng.choice([rng.uniform(0.2, 3)] * 5 + [rng.randint(1, 3)])
        side, margin = rng.choice([(rng.randrange(4), -cut)] * 3 + [(3, spare)] * 2)
        margins[side] = margin
        canvas.shown = canvas.shown.meet(tiles.grown(*margins))
    canvas.shown = Area(*(min(max(side, -1), ROWS + 1) for side in canvas.shown))


def _share(hidden: Pixels, marks: Pixels) -> Floats:
    """How much of each cell's marks is hidden."""
    return cell_means(np.asarray(cv2.multiply(hidden, marks, scale=1 / 255))) / (
        cell_means(marks) + 1e-6
    )


def _by_loss(lost: Floats, whole: Holds, clear: float, hidden: float) -> Indices:
    return np.where(lost <= clear, whole, np.where(lost >= hidden, Holds.HIDDEN, UNLABELLED))


def _found(canvas: Canvas, lost: Floats, covered: Flags) -> Flags:
    """The letters that the search would find: not quite all, and perhaps some that are none."""
    rng, chances = canvas.rng, canvas.noise.random((2, ROWS, COLUMNS))
    letters = canvas.lettered & (lost < 0.05 + 0.6 * chances[0] ** 2)
    letters &= chances[1] > rng.choice([0, 0, 0, 0.02])
    if letters.sum() < max(2, _LEAST_FOUND * canvas.lettered.sum()):
        return np.zeros((ROWS, COLUMNS), bool)
    left, top, right, bottom = map(int, around(letters))
    if canvas.chance(0.15):  # Text on a cover.
        letters[top:bottom, left:right] |= (covered & (chances[1] > 0.95))[top:bottom, left:right]
    if canvas.chance(0.03):  # A score's digit.
        letters[max(top - 1, 0), rng.randrange(left, right)] = True
    if canvas.chance(0.15 if (lost > _HIDDEN).any() else 0.025):  # A fragment.
        ends = [np.s_[: top + 1], np.s_[bottom - 1 :], np.s_[:, : left + 1], np.s_[:, right - 1 :]]
        letters[rng.choice(ends)] = False
    return np.asarray(letters)
