"""Settles what each cell holds: a letter, a blank or nothing, or else it is covered."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from spellhelper.board import Cell
from spellhelper.vision.check.impossible import (
    crowded_blanks,
    discoloured_blanks,
    faded_letters,
    is_notched,
    rare_coloured_blanks,
)
from spellhelper.vision.check.survey import Survey
from spellhelper.vision.check.witnesses import is_crossword, is_the_game
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.odds import CLEAR, LIKELY, POSSIBLE, PROBABLE, SURE
from spellhelper.vision.patches import Flags, Floats
from spellhelper.vision.scene import Holds

UNREAD = 0.3
"""The probability of a tile that was not read, from which a cell counts as covered."""
SUSPECT = 0.04
"""The same where something else points to one, such as an odd colour or a covered neighbour."""


@dataclass(frozen=True, slots=True)
class Contents:
    """Arrays for a board's columns, from `above` rows over its top down to its floor."""

    above: int
    lettered: Flags
    blank: Flags
    covered: Flags
    unsure: Flags
    """Whether a letter may be no tile, a blank may be empty, or an empty cell a blank."""

    @classmethod
    def of(cls, survey: Survey, tiling: Tiling, doubted: Iterable[Cell], above: int) -> Contents:
        rows, columns = survey.board
        if survey.photographed and is_the_game(tiling):
            tiling = _with_streaked_blanks(tiling, survey.odds[survey.board])
        part, room = np.s_[rows.start - above : rows.stop, columns], ((above, 0), (0, 0))
        odds, lettered = survey.odds[part], np.pad(tiling.lettered, room)
        covered = _covered(odds, tiling, doubted, above) & survey.seen[part]
        blank, unsure = np.pad(tiling.blank, room), np.zeros_like(covered)
        if is_the_game(tiling):
            blank, unsure = _blanks(odds, blank, lettered | covered, survey.photographed)
            missing = ~(lettered | blank | covered)[above:]
            covered[above:] |= missing & is_notched(tiling, missing)
            covered |= crowded_blanks(blank)
            covered[above:] |= rare_coloured_blanks(tiling)
            if not survey.photographed:
                covered[above:] |= discoloured_blanks(tiling) | faded_letters(tiling)
        unsure |= lettered & (odds[..., Holds.NOTHING] > LIKELY)
        return cls(above, lettered, blank & ~covered, covered, unsure & ~covered)

    @property
    def occupied(self) -> Flags:
        """The cells that may hold a tile."""
        return self.lettered | self.blank | self.covered | self.unsure


def is_plain_to_see(tiling: Tiling) -> bool:
    """Whether every cell shows a whole letter, a blank or the bare page, and no cover."""
    cells, empty = tiling.cells, ~tiling.tiled
    as_laid_out = np.where(tiling.lettered, cells.lettered & (cells.hidden < SUSPECT), cells.plain)
    return bool(
        as_laid_out.all()
        and not (tiling.odd_cells or discoloured_blanks(tiling).any() or is_notched(tiling, empty))
        and all(map(tiling.theme.is_page, np.unique(cells.background[empty], axis=0)))
    )


def unread_tiles(odds: Floats, known: Flags | bool = False) -> Floats:
    """The probability that each cell has a hidden tile or, unless `known`, an unread letter."""
    return np.asarray(odds[..., Holds.HIDDEN] + np.where(known, 0, odds[..., Holds.LETTER]))


def _with_streaked_blanks(tiling: Tiling, odds: Floats) -> Tiling:
    """The edge of a reflection or of a screen's flicker leaves a mark on a blank."""
    streaked = tiling.lettered & ~tiling.cells.lettered & (odds[..., Holds.BLANK] > PROBABLE)
    return replace(tiling, lettered=tiling.lettered & ~streaked, blank=tiling.blank | streaked)


def _covered(odds: Floats, tiling: Tiling, doubted: Iterable[Cell], above: int) -> Flags:
    """The cells with a strong sign of a cover, and those joined to them by weak signs."""
    arrays = tiling.lettered, tiling.cells.lettered, tiling.blank, _oddly_coloured(tiling)
    lettered, legible, blank, odd = (np.pad(array, ((above, 0), (0, 0))) for array in arrays)
    if not is_the_game(tiling):  # Other grids have odd fonts and stray cases, which hide nothing.
        legible |= odds[..., Holds.LETTER] > CLEAR
    legible &= lettered
    spoilt = legible * np.pad(tiling.cells.hidden, ((above, 0), (0, 0)))
    unread = unread_tiles(odds, legible | (blank & ~odd))  # A pointer on a blank is no letter.
    unread *= ~(blank & is_crossword(tiling))
    strong = (lettered & ~legible) | (spoilt > CLEAR)
    contested = np.where(blank, odds[..., Holds.BLANK], odds[..., Holds.NOTHING]) < LIKELY
    contested[:above] = True  # Nothing there was looked at, and so nothing speaks for the page.
    strong |= unread > np.select([legible, odd, contested], [PROBABLE, SUSPECT, POSSIBLE], UNREAD)
    weak = odd | (np.maximum(spoilt, unread) > SUSPECT)
    for row, column in doubted:
        weak[row + above, column] = True
    _, groups = cv2.connectedComponents((strong | weak).astype(np.uint8), connectivity=4)
    return np.asarray(np.isin(groups, np.asarray(groups)[strong]))


def _oddly_coloured(tiling: Tiling) -> Flags:
    """The game's letterless cells whose colour is neither the blanks' nor the page's."""
    odd, colours = np.zeros_like(tiling.blank), tiling.cells.background
    if is_the_game(tiling):
        odd[~tiling.tiled] = [not tiling.theme.is_shaded_sky(one) for one in colours[~tiling.tiled]]
        for cell in tiling.odd_cells:
            odd[cell] = True
    return odd


def _blanks(odds: Floats, located: Flags, tiles: Flags, photographed: bool) -> tuple[Flags, Flags]:
    """A tower's blanks, and the cells that are in doubt between a blank and nothing.

    Colours have the last word in a screenshot, and the network, where it is sure, in a photograph.
    Gravity has it below a tile.
    """
    share = odds[..., Holds.BLANK] / (odds[..., Holds.BLANK] + odds[..., Holds.NOTHING] + 1e-9)
    blank = share > np.where(located, 1 - SURE, SURE) if photographed else located
    solid = np.logical_or.accumulate(tiles, axis=0) | blank
    blank = np.logical_and.accumulate(solid[::-1], axis=0)[::-1] & ~tiles
    against = np.where(blank, 1 - share, share)
    return blank, ~tiles & (against > (LIKELY if photographed else PROBABLE))
