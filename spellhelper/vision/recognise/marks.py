"""What a tile carries besides its letter, a star or a digit, and which edition it comes from."""

from __future__ import annotations

import colorsys
from dataclasses import dataclass

import numpy as np

from spellhelper.geometry import Pixels
from spellhelper.vision.locate.cells import SAME_COLOUR, Cells, commonest, difference
from spellhelper.vision.locate.extent import Layout
from spellhelper.vision.locate.grids import TOWER_ROWS, WIDEST_TOWER
from spellhelper.vision.network import HIDDEN_CORNER, Kind, judge_corners
from spellhelper.vision.patches import SIDE, Flags, Floats, Palette, cut, cut_corners

TOWER_SHAPE = (TOWER_ROWS, 9)
_MOST_STARS = 3
_NARROWEST_TOWER = 6


@dataclass(frozen=True, slots=True)
class Marks:
    """Probabilities for each letter, in reading order."""

    star: Floats
    corner: Floats
    """Of no minimum length, and of each from 1 to 9."""
    hidden: Flags
    """Whether something lies over the place of the digit."""


def is_tower(layout: Layout) -> bool:
    """Whether a grid may be SpellTower's, going by its shape."""
    columns = layout.lettered.shape[1]
    wide_enough = columns >= _NARROWEST_TOWER or layout.cut_off or not layout.is_full
    capitals = layout.cells.kind[layout.lettered][:, Kind.LOWER].mean() < 0.25
    shaped = layout.cells.grid.has_tower_cells and wide_enough and columns <= WIDEST_TOWER
    return bool(shaped and capitals)


def read_marks(picture: Pixels, layout: Layout, tower: bool) -> Marks:
    cells, lettered = layout.cells, layout.lettered
    count = int(lettered.sum())
    corner = np.tile(np.eye(HIDDEN_CORNER)[0], (count, 1))
    if not tower or not count:
        return Marks(np.zeros(count), corner, np.zeros(count, bool))
    marked = lettered & _has_corner_ink(cells)
    palette = Palette(cells.ground[marked], cells.axis[marked], cells.contrast[marked])
    patches = cut_corners(picture, cells.grid.centres()[marked.ravel()], cells.grid.pitch)
    judged = judge_corners(palette.ink(patches))
    hidden, looked = np.zeros(count, bool), marked[lettered]
    hidden[looked] = judged[:, HIDDEN_CORNER] > 0.5
    corner[looked] = judged[:, :HIDDEN_CORNER] + 1e-9
    corner[looked, 0] += judged[:, HIDDEN_CORNER]
    digits = corner.argmax(axis=1)
    cube = lettered.shape == (_NARROWEST_TOWER, _NARROWEST_TOWER) and layout.is_full
    if cube or ((digits > 0).mean() > 0.5 and np.isin(digits, (1, 2)).mean() > 0.2):
        corner[:] = np.eye(HIDDEN_CORNER)[0]  # They are points: only towers have minimum lengths.
    corner[:, 1:3] *= 0.01
    corner[:, 7:] *= 0.2
    if not (corner[:, 1:].max(axis=1) > 0.95).any():
        corner[:, 1:] *= 0.1  # Most boards have none at all.
    star = cells.star[lettered]
    if star.max() < 0.99 or _is_gold_theme(layout):
        star = star / (star + 5 * (1 - star))  # A board with no clear star seldom has a faint one.
    star = np.maximum(star, _yellow_stars(layout))
    return Marks(star, corner / corner.sum(axis=1, keepdims=True), hidden)


def _has_corner_ink(cells: Cells) -> Flags:
    places = (np.arange(SIDE) + 0.5 - SIDE / 2) / (SIDE / 2) * cells.grid.capital
    right, down = places + cells.grid.offset[0], places + cells.grid.offset[1]
    corner = cells.ink[..., (down > -0.43) & (down < -0.3), :][..., (right > 0.25) & (right < 0.43)]
    return np.asarray(abs(corner).max(axis=(2, 3), initial=0) > 0.1)


def _yellow_stars(layout: Layout) -> Floats:
    """SpellTower+ shows a multiplier as a yellow tile. Rare or selected tiles can be yellow too."""
    cells, lettered, tile = layout.cells, layout.lettered, layout.colours.tile
    grounds = cells.ground[lettered]
    alike = difference(grounds, tile) < SAME_COLOUR
    white = (tile + 10) / (tile.max() + 10) if tile.max() > 150 else 1  # Undoes a night tint.
    if np.ptp(tile) > 0.3 * (tile.max() + 40):
        # Coloured tiles are another game's, unless stars or a selection outnumber the rest.
        if not _is_gold_theme(layout):
            return np.zeros(len(grounds))
        if not _is_yellow(tile) or alike.sum() <= _MOST_STARS:
            white, alike = 1, np.zeros_like(alike)
    yellow = ~alike
    yellow[yellow] = [_is_yellow(ground / white) for ground in grounds[yellow]]
    rare = cells.share_of("JQXZ")[lettered] > 0.5
    if not _is_gold_theme(layout) and (rare & ~yellow).sum() < 3:
        yellow &= ~rare
    if yellow.sum() < _MOST_STARS:
        return yellow.astype(float)
    places = np.argwhere(lettered)[yellow]
    touching = (abs(places - places[:, None]).max(axis=2) == 1).any(axis=1)
    star = yellow.astype(float)
    if touching.sum() >= _MOST_STARS:  # A selected word, most likely.
        star[np.flatnonzero(yellow)[touching]] = 0.6 if yellow.sum() == _MOST_STARS else 0
    return star


def _is_yellow(colour: Floats) -> bool:
    hue, saturation, value = colorsys.rgb_to_hsv(*colour.tolist())
    return 36 < hue * 360 < 66 and saturation > 0.33 and value > 120


def _is_gold_theme(layout: Layout) -> bool:
    """Whether the page is gold, or olive."""
    if layout.colours.sky is None:
        return False
    hue, saturation, value = colorsys.rgb_to_hsv(*layout.colours.sky.tolist())
    return 30 < hue * 360 < 75 and saturation > 0.36 and value > 25  # Black has no true hue.


def has_lines(picture: Pixels, layout: Layout) -> bool:
    """Whether lines part tiles of one colour."""
    cells, plain = layout.cells, difference(layout.cells.ground, layout.colours.tile) < SAME_COLOUR
    pairs = np.pad(plain[1:] & plain[:-1], ((0, 1), (0, 0))) & layout.lettered
    if not pairs.any():
        return False
    borders = cells.grid.centres()[pairs.ravel()][-24:] + np.array([0, cells.grid.pitch / 2])
    profiles = cut(picture, borders, cells.grid.pitch / 5, 12).mean(axis=(2, 3))
    return bool(np.median(np.ptp(profiles, axis=1)) > 3)


def shaded_rows(layout: Layout) -> int:
    """How many of the top rows are each darker than the next, as Puzzmo's top three are."""
    shades = [
        commonest(grounds[letters]).sum()
        for grounds, letters in zip(layout.cells.ground[:4], layout.lettered[:4], strict=True)
        if letters.any()
    ]
    steps = np.diff(shades) / (np.array(shades[1:]) + 1)
    return int(np.append((steps > 0.02) & (steps < 0.09), False).argmin())


def tell_edition(layout: Layout, marks: Marks, lines: bool) -> str | None:
    """The edition, where the look or the shape leaves no doubt."""
    rows, columns = layout.lettered.shape
    if (layout.cells.star[layout.lettered] > 0.9).any() or (shaded_rows(layout) and not lines):
        return "puzzmo"
    if not (lines or _is_gold_theme(layout)):
        return None
    if (marks.star > 0.9).any() or (rows, columns) == TOWER_SHAPE:
        return "plus"
    whole = layout.is_full and not layout.cut_off
    if columns in (8, WIDEST_TOWER) or (whole and rows == 12):
        return "classic"
    return None


def is_washed_out(layout: Layout, lines: bool) -> bool:
    """Whether tiles and page are both burnt to white, so that pale stars and blanks are lost."""
    tile, sky, blank = layout.colours.tile, layout.colours.sky, layout.colours.blank
    if lines or sky is None or min(tile.min(), sky.min()) < 252:
        return False
    pale_blanks = blank is not None and blank.min() > 100
    if pale_blanks or (layout.cells.star[layout.lettered] > 0.9).any():
        return False
    coloured = layout.cells.ground[layout.lettered].min() < 245  # Unlike a word-search page.
    rows, columns = layout.lettered.shape
    if columns in (8, WIDEST_TOWER):
        return False
    return (rows, columns) == TOWER_SHAPE or not layout.is_full or (columns in (6, 9) and coloured)
