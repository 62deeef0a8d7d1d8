"""What each cell of a grid looks like: its colour, its ink and the network's view of it."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from spellhelper.editions import RARE_LETTERS
from spellhelper.vision.colours import commonest
from spellhelper.vision.confidence import LIKELY, POSSIBLE
from spellhelper.vision.lattice.grid import LetterGrid
from spellhelper.vision.network import ACCENTS, ALPHABET, Kind, Shapes, judge_glyphs
from spellhelper.vision.patches import SIDE, Flags, Floats, Palette, cut_glyph_rows
from spellhelper.vision.straighten.view import View

_NO_INK = 7
_RIPPLE = 0.15
"""In a photograph, what has this share of the letters' contrast is moiré or noise."""
_CRAMPED = 1.4
"""In capital heights: in a narrower cell, the neighbours' letters reach into a glyph's patch."""
_FEWEST_LOWER, _LOWER_HINT, _LOWER_SHARE = 6, 0.15, 0.3
"""Shares of a lower-case grid's letters that seem so, when badly framed and when well."""
_MIDDLE = slice(SIDE // 4, SIDE * 3 // 4)
_X_BAND = 0.65
"""Nearly every letter has ink within the x-height, and less than half of them above or below."""
_FEW_DIGITS = 0.25
"""Beside the number of capitals."""
_DIGIT_AS_LETTER = 0.8
_PLAIN_READING = 0.995


@dataclass(frozen=True)
class Cells:
    """Arrays indexed by row and column. From `letter` on, they are those of `Shapes`."""

    grid: LetterGrid
    background: Floats
    axis: Floats
    contrast: Floats
    ink: Floats
    letter: Floats
    kind: Floats
    star: Floats
    hidden: Floats
    accent: Floats

    @classmethod
    def survey(cls, view: View, grid: LetterGrid) -> Cells:
        patches = cut_glyph_rows(view.pixels, grid.of_letters, grid.capital * grid.pitch)
        centres = grid.centres() + np.multiply(grid.offset, grid.pitch)
        palette = Palette.of(patches)
        ripple = _RIPPLE * np.percentile(palette.contrast, 97) if view.photographed else 0
        inked = (palette.contrast > max(_NO_INK, ripple)) & view.shows(centres)
        ink = palette.ink(patches) * _own_columns(grid)
        looks = [palette.background, palette.axis, palette.contrast, ink, *_shapes(ink, inked)]
        shape = grid.lattice.rows, grid.lattice.columns
        return cls(grid, *(array.reshape(shape + array.shape[1:]) for array in looks))

    def part(self, top: int, bottom: int, left: int, right: int) -> Cells:
        arrays = (getattr(self, field.name)[top:bottom, left:right] for field in fields(self)[1:])
        return Cells(self.grid.part(top, bottom, left, right), *arrays)

    def in_own_case(self, view: View, known: tuple[slice, slice]) -> Cells:
        """If the `known` cells are in lower case, the same cells framed by their x-height.

        A lattice is fitted to letters of one height, which may be those that rise or descend.
        """
        ink, kind = (array[known][~self.plain[known]] for array in (self.ink, self.kind))
        if len(ink) < _FEWEST_LOWER or kind[:, Kind.LOWER].mean() < _LOWER_HINT:
            return self
        profile = ink[..., _MIDDLE].max(axis=2).clip(0, 1).mean(axis=0)
        places = np.linspace(-1, 1, 8 * SIDE)
        fine = np.interp(places, np.linspace(-1, 1, 2 * SIDE + 1)[1::2], profile)
        gaps = places[np.r_[True, fine[1:-1] < _X_BAND * profile[_MIDDLE].max(), True]]
        top, bottom = gaps[np.diff(gaps).argmax() :][:2] * self.grid.capital
        offset = self.grid.offset[0], float(self.grid.offset[1] + (top + bottom) / 2)
        again = Cells.survey(view, replace(self.grid, capital=float(bottom - top), offset=offset))
        best = max(self, again, key=lambda one: one.shapes.confidence[known].sum())
        lower = best.kind[known][~best.plain[known]][:, Kind.LOWER].mean() > _LOWER_SHARE
        return replace(best, grid=replace(best.grid, lower=bool(lower)))

    @property
    def shapes(self) -> Shapes:
        return Shapes(self.letter, self.kind, self.star, self.hidden, self.accent)

    @property
    def plain(self) -> Flags:
        return np.asarray(self.kind[..., Kind.PLAIN] > LIKELY)

    @cached_property
    def likeness(self) -> Floats:
        """The probability that each cell holds a letter of this grid's case."""
        capital, lower, digit, pair = np.moveaxis(self.kind[..., : Kind.JUNK], -1, 0)
        if self.grid.lower:
            capital = capital + lower
        if digit.sum() < _FEW_DIGITS * capital.sum():  # In many fonts O and I are 0 and 1.
            capital = capital + _DIGIT_AS_LETTER * digit * self.share_of("OI")
        # Among letters, a glyph with one plain reading is a letter, however odd its font.
        odd = self.kind[..., Kind.JUNK] * (self.letter.max(axis=-1) > _PLAIN_READING)
        return np.asarray((capital + pair) * (1 + odd * (self.hidden < POSSIBLE)))

    @property
    def confidence(self) -> Floats:
        """That each cell holds a letter, and that it is the likeliest."""
        return np.asarray(self.likeness * self.letter.max(axis=-1))

    @property
    def lettered(self) -> Flags:
        return np.asarray(self.likeness > LIKELY)

    @property
    def rare(self) -> Flags:
        return self.lettered & (self.share_of(RARE_LETTERS) > LIKELY)

    @cached_property
    def tile_colour(self) -> Floats:
        """The colour of most lettered tiles."""
        return commonest(self.background[self.lettered])

    def share_of(self, letters: str) -> Floats:
        return np.asarray(self.letter[..., [ALPHABET.index(one) for one in letters]].sum(axis=-1))


def _shapes(ink: Floats, inked: Flags) -> list[Floats]:
    """The arrays of `Shapes`. The network sees only the patches with ink."""
    shapes, count = judge_glyphs(ink[inked]), len(ink)
    plain = Shapes(
        letter=np.full((count, len(ALPHABET)), 1 / len(ALPHABET)),
        kind=np.tile(np.eye(len(Kind))[Kind.PLAIN], (count, 1)),
        star=np.zeros(count),
        hidden=np.zeros(count),
        accent=np.tile(np.eye(len(ACCENTS))[0], (count, 1)),
    )
    arrays = [getattr(plain, field.name) for field in fields(Shapes)]
    for array, field in zip(arrays, fields(Shapes), strict=True):
        array[inked] = getattr(shapes, field.name)
    return arrays


def _own_columns(grid: LetterGrid) -> Flags:
    """Which columns of a glyph's patch are free of its neighbours."""
    width = grid.lattice.cell_width / (grid.capital * grid.pitch)
    places = abs(np.arange(SIDE) + 0.5 - SIDE / 2) / (SIDE / 2)
    return np.asarray((places < width / 2) | (width > _CRAMPED))


def span(cells: Flags) -> tuple[int, int, int, int]:
    """The top, bottom, left and right of the flagged cells, as slices take them."""
    rows, columns = np.nonzero(cells)
    return int(rows.min()), int(rows.max()) + 1, int(columns.min()), int(columns.max()) + 1
