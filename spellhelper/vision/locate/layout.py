"""Turns a survey into boards: where each ends, and what its cells hold.

The scene network's probabilities decide, and gravity checks them.
"""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from spellhelper.editions import CUBE, NARROWEST_TOWER, TALLEST_TOWER, TOWER_SIZES, WIDEST_TOWER
from spellhelper.vision.colours import DISTINCT, SAME, commonest, difference
from spellhelper.vision.confidence import LIKELY, POSSIBLE, PROBABLE, SURE
from spellhelper.vision.locate.cells import Cells, span
from spellhelper.vision.locate.survey import Survey
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.patches import Flags, Floats, Indices, groups_of
from spellhelper.vision.scene import DETAIL, Holds

TOP, BOTTOM, LEFT, RIGHT = range(4)
Bounds = list[int]
"""Indexed by side, as slices take them."""

_TOWER = 0.25
"""A tower that is taken for another grid loses its stars, so it has the benefit of the doubt."""
_SUSPECT = 0.3
"""The probability from which a second possibility is told."""
_GOES_ON, _IF_SHORT, _IF_WHOLE = 0.2, 0.15, 0.7
"""The probability of a tile past a side that earns a warning, by the size of a level board."""
_AT_EDGE = 0.9
"""The same at the picture's edge: grids are cropped tightly, and phones show no side margins."""
_CUT_LINE = 0.1
"""How far the letters of an outer line are spoilt, on average, if an edge runs through them."""


def lay_out(survey: Survey) -> Iterator[Tiling]:
    """The boards among a survey's own cells, the largest first."""
    holds, known = survey.judgement.holds, survey.known
    letters = survey.cells.lettered & (holds[..., Holds.LETTER] > _SUSPECT)
    shown = letters | (holds[..., Holds.BLANK] + holds[..., Holds.LETTER] > PROBABLE)
    letters, shown = letters & survey.seen, shown & survey.seen
    linked = groups_of(shown | (holds[..., Holds.HIDDEN] > LIKELY))
    islands = sorted(groups_of(shown), key=lambda one: -(one & letters)[known].sum())
    while islands and (islands[0] & letters)[known].any():
        board = islands.pop(0)
        tower, reach = _is_tower(survey, board & letters), next(g for g in linked if g[board].all())
        for island in islands:  # A cover may part a board, and empty columns a tower.
            past_cover = island[known].any() and reach[island].all()
            on_floor = tower and span(island)[BOTTOM] == span(board)[BOTTOM]
            if (past_cover or on_floor) and (not tower or _fits_tower(board | island)):
                board = board | island
        islands = [island for island in islands if not board[island].all()]
        yield _bounded(survey, list(span(board)), tower=tower)


def fill_in(survey: Survey, bounds: Bounds, *, tower: bool) -> Tiling:
    """What each cell holds, on a board with these bounds."""
    box = _box(bounds)
    cells = survey.cells.part(*bounds)
    probability = _weighed(survey.judgement.holds[box], cells, tower=tower)
    holds, rival = _likeliest(probability)
    covered = (holds == Holds.HIDDEN) | ((holds == Holds.BLANK) & (rival == Holds.HIDDEN))
    beside = cv2.dilate(covered.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    spoilt = np.maximum(probability[..., Holds.HIDDEN], cells.hidden) > POSSIBLE
    spoilt |= (holds == Holds.LETTER) & (cells.confidence < SURE)
    covered |= beside & spoilt & (holds != Holds.NOTHING)
    holds[covered] = rival[covered] = Holds.HIDDEN
    # An unseen tile is added only where one is sure to be. Elsewhere it is a possibility.
    sure = (holds != Holds.NOTHING) & (~covered | (probability[..., Holds.NOTHING] < _SUSPECT))
    if tower:
        buried = np.logical_or.accumulate(sure & (holds != Holds.BLANK), axis=0)
        hollow = buried & (holds == Holds.NOTHING)
        holds[hollow] = np.where(cells.plain, Holds.BLANK, Holds.HIDDEN)[hollow]
        rival[hollow] = Holds.NOTHING
        sure = np.logical_and.accumulate((sure | buried)[::-1], axis=0)[::-1]
    rival[~sure & covered], holds[~sure] = Holds.HIDDEN, Holds.NOTHING
    letters = np.zeros_like(survey.seen)
    letters[box] = holds == Holds.LETTER
    page = survey.scene._replace(letters=letters).colours()[1].astype(float)
    blank = holds == Holds.BLANK
    odd = blank & (difference(cells.background, commonest(cells.background[blank])) > DISTINCT)
    rival[odd & (difference(cells.background, page) < SAME)] = Holds.NOTHING  # A tile is falling.
    return Tiling(cells=cells, holds=holds, rival=rival, tower=tower, page=page)


def _weighed(holds: Floats, cells: Cells, *, tower: bool) -> Floats:
    """The scene network's probabilities. The glyph network knows a whole letter better."""
    weights = np.ones_like(holds)
    weights[cells.lettered & (cells.hidden < LIKELY), Holds.LETTER] = 4
    if not tower:  # Of other grids, only crosswords have blanks.
        weights[..., Holds.BLANK] = max(holds.shape[:2]) > CUBE.columns
    elif holds[..., Holds.NOTHING].max() < SURE < holds[..., Holds.HIDDEN].max():  # Probably full.
        weights[..., Holds.NOTHING] = 0.1
    weighed = holds * weights + 1e-12
    return np.asarray(weighed / weighed.sum(axis=-1, keepdims=True))


def _unread_past(survey: Survey, bounds: Bounds, side: int) -> Floats:
    """The probability of a tile in each cell past a side, by line from the nearest on."""
    holds = _past(survey.judgement.holds, bounds, side)
    return np.asarray(holds[..., Holds.HIDDEN] + holds[..., Holds.LETTER])


def _likeliest(probability: Floats) -> tuple[Indices, Indices]:
    """What each cell most likely holds, and its rival if that is close."""
    ranks = np.argsort(-probability, axis=-1)
    close = np.sort(probability, axis=-1)[..., -2] > _SUSPECT
    return ranks[..., 0].copy(), np.where(close, ranks[..., 1], ranks[..., 0])


def _bounded(survey: Survey, shown: Bounds, *, tower: bool) -> Tiling:
    """The board whose visible tiles have these bounds."""
    bounds, warnings = shown.copy(), set()
    for side in (TOP, BOTTOM, LEFT, RIGHT):
        lines, outward = _unread_past(survey, shown, side), 1 if side % 2 else -1
        seen = np.asarray(_past(survey.seen, shown, side).all(axis=1))
        missing = _missing(survey, shown, side, tower)
        least = _IF_WHOLE if 0 in missing else _IF_SHORT if missing else _GOES_ON
        if (side in (LEFT, RIGHT) or not tower) and not (missing or seen.any()):
            least = _AT_EDGE
        if tower and not missing and _is_lopsided(survey, shown, side):
            least = 0
        cannot_go_on = tower and missing == [0] and not seen.any()  # No edition has a larger one.
        if cannot_go_on or not len(lines) or lines[0].max() < least:
            continue
        sure = [n for n in missing if 0 < n <= _run(seen & (lines.mean(axis=1) > LIKELY))]
        if sure and lines[0].mean() > PROBABLE:
            bounds[side] += outward * max(sure)
        elif side == TOP and seen[0]:
            warnings.add("covered")
        else:
            warnings.add("cut-off")
            inner = shown.copy()
            inner[side] -= outward
            spoilt = np.maximum(survey.judgement.holds[..., Holds.HIDDEN], survey.cells.hidden)
            cut = _past(spoilt, inner, side)[0].mean() > _CUT_LINE
            bounds[side] -= outward * (cut and abs(bounds[side] - bounds[side ^ 1]) > 1)
    walled, well_height = False, None
    if tower and "cut-off" not in warnings:
        bounds, walled, well_height = _in_well(survey, bounds)
    tiling = fill_in(survey, bounds, tower=tower)
    suspect = tiling.has(Holds.NOTHING) & (tiling.rival == Holds.HIDDEN)
    if well_height:  # What lies above the tiles is the well, so the page is taken from beside it.
        beside = [DETAIL * bounds[LEFT] - 2, DETAIL * bounds[RIGHT] + 1]
        rows = survey.scene.pixels[: DETAIL * bounds[BOTTOM]][-DETAIL * well_height :]
        tiling = replace(tiling, page=np.median(rows.take(beside, 1, mode="clip"), axis=(0, 1)))
    return replace(
        tiling,
        tower_probability=_tower_probability(survey, tiling.lettered, bounds),
        well_height=None if warnings or tiling.has(Holds.HIDDEN).any() else well_height,
        walled=walled,
        warning=max(warnings, default="covered" if suspect.any() else None),
    )


def _is_lopsided(survey: Survey, bounds: Bounds, side: int) -> bool:
    """Whether the picture ends right at the tiles on a side, but has a margin opposite."""
    fine = [DETAIL * line for line in bounds]
    near, far = (_past(survey.scene.seen, fine, one).mean(axis=1).sum() for one in (side, side ^ 1))
    return bool(side != BOTTOM and near < 1 < far and (side == TOP or far < DETAIL - 1))


def _missing(survey: Survey, bounds: Bounds, side: int, tower: bool) -> list[int]:
    """How many more lines past a side would give a level board one of the games' sizes."""
    size = survey.seen[_box(bounds)].shape
    along, across = size if side in (TOP, BOTTOM) else size[::-1]
    if (survey.judgement.holds[_box(bounds)][..., Holds.NOTHING] > LIKELY).any():
        return []
    if not tower:
        return [across - along] * (along <= across <= CUBE.columns)
    whole = [one if side in (TOP, BOTTOM) else one[::-1] for one in TOWER_SIZES]
    return [length - along for length, width in whole if width == across and length >= along]


def _in_well(survey: Survey, bounds: Bounds) -> tuple[Bounds, bool, int | None]:
    """A tower's bounds with its empty outer columns, whether walls show, and the well's height."""
    well, wide, clear = survey.judgement.well, bounds.copy(), True
    for side, outward in ((LEFT, -1), (RIGHT, 1)):
        lines = _past(well, bounds, side).mean(axis=1)
        wide[side] += outward * (empty := _run(lines > LIKELY))
        clear &= bool((lines[empty : empty + 1] < _SUSPECT).all())
    if walled := clear and NARROWEST_TOWER <= wide[RIGHT] - wide[LEFT] <= WIDEST_TOWER:
        bounds = wide
    lines = _past(well, bounds, TOP).mean(axis=1)
    empty = _run(lines > LIKELY)
    feet = survey.scene.seen[DETAIL - 1 :: DETAIL, DETAIL // 2 :: DETAIL]
    ends = 0 < empty < len(lines) and _past(feet, bounds, TOP)[empty].any()
    sharp = ends and lines[:empty].min() - lines[empty] > LIKELY
    return bounds, walled, bounds[BOTTOM] - bounds[TOP] + empty if sharp else None


def _is_tower(survey: Survey, letters: Flags) -> bool:
    grid, (_, bottom, left, right) = survey.cells.grid, span(letters)
    empty = survey.judgement.holds[:bottom, :, Holds.NOTHING] > LIKELY
    holes = (np.logical_or.accumulate(letters[:bottom], axis=0) & empty).sum()
    if holes > 1 and right - left < NARROWEST_TOWER:
        return False
    small_block = right - left < CUBE.columns and letters.sum() > 3 * (right - left)
    likely = survey.judgement.tower[letters].mean() > (PROBABLE if small_block else _TOWER)
    return bool(likely and grid.has_tower_cells and not grid.lower and _fits_tower(letters))


def _tower_probability(survey: Survey, letters: Flags, bounds: Bounds) -> float:
    """That some letters are a board's, and that the board is a tower."""
    box, judgement = _box(bounds), survey.judgement
    both = judgement.tower[box] * (1 - judgement.holds[box][..., Holds.NOTHING])
    return float(both[letters].sum() / max(letters.sum(), 1))


def _fits_tower(tiles: Flags) -> bool:
    top, bottom, left, right = span(tiles)
    return bottom - top <= TALLEST_TOWER and right - left <= WIDEST_TOWER


def _box(bounds: Bounds) -> tuple[slice, slice]:
    return np.s_[bounds[TOP] : bounds[BOTTOM], bounds[LEFT] : bounds[RIGHT]]


def _past(array: np.ndarray, bounds: Bounds, side: int) -> np.ndarray:
    """The lines of an array that lie beyond a side, from the nearest on."""
    rows, columns = _box(bounds)
    lines = array[:, columns] if side in (TOP, BOTTOM) else array[rows].swapaxes(0, 1)
    return lines[bounds[side] :] if side % 2 else lines[: bounds[side]][::-1]


def _run(flags: Flags) -> int:
    """How many flags are true before the first that is not."""
    return int(np.append(flags, False).argmin())
