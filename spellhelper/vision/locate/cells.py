"""What each cell of a grid looks like: its colour, its ink and the network's view of it."""

from __future__ import annotations

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np

from spellhelper.geometry import Pixels
from spellhelper.vision.colours import SAME, commonest, difference
from spellhelper.vision.locate.grid import LetterGrid
from spellhelper.vision.network import ACCENTS, ALPHABET, Kind, Shapes, judge_glyphs
from spellhelper.vision.odds import CLEAR, LIKELY, POSSIBLE, SURE
from spellhelper.vision.patches import FAINTEST_INK, SIDE, Flags, Floats, Palette, cut_glyph_rows
from spellhelper.vision.straighten import View

_NO_INK = 7
_RIPPLE = 0.15
"""In a photograph, what has this share of the letters' contrast is moiré or noise."""
_INSIDE_REACH = 0.38
"""In cells: how much of the picture must lie on every side of a cell's middle."""
_CRAMPED = 1.4
"""In capital heights: in a narrower cell, the neighbours' letters reach into a glyph's patch."""
_EVEN_SHARE, _EVEN_INK = 0.7, 15
_MANY_LOWER, _FEW_DIGITS = 0.5, 0.25
"""Beside the number of capitals."""
_DIGIT_AS_LETTER = 0.8
_PLAIN_READING = 0.995


@dataclass(frozen=True)
class Cells:
    """Arrays indexed by row and column. From `letter` on, they are those of `Shapes`."""

    grid: LetterGrid
    inside: Flags
    """Whether the cell lies in the picture, give or take a sliver."""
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
        reach = _INSIDE_REACH * np.array([grid.lattice.cell_width, grid.pitch])
        inside = view.shows(centres - reach) & view.shows(centres + reach)
        palette = Palette.of(patches)
        ripple = _RIPPLE * np.percentile(palette.contrast, 97) if view.photographed else 0
        inked = (palette.contrast > max(_NO_INK, ripple)) & view.shows(centres)
        looks = _looks(palette, palette.ink(patches) * _own_columns(grid), inked)
        _look_under_lines(patches, palette, inked, looks)
        shape = grid.lattice.rows, grid.lattice.columns
        return cls(grid, *(array.reshape(shape + array.shape[1:]) for array in (inside, *looks)))

    def part(self, top: int, bottom: int, left: int, right: int) -> Cells:
        arrays = (getattr(self, field.name)[top:bottom, left:right] for field in fields(self)[1:])
        return Cells(self.grid.part(top, bottom, left, right), *arrays)

    @property
    def plain(self) -> Flags:
        return np.asarray(self.kind[..., Kind.PLAIN] > LIKELY)

    @cached_property
    def likeness(self) -> Floats:
        """The probability that each cell holds a letter of this grid's case."""
        capital, lower, digit, pair = np.moveaxis(self.kind[..., : Kind.JUNK], -1, 0)
        if lower.sum() > _MANY_LOWER * capital.sum():
            capital = capital + lower
        if digit.sum() < _FEW_DIGITS * capital.sum():  # In many fonts O and I are 0 and 1.
            capital = capital + _DIGIT_AS_LETTER * digit * self.share_of("OI")
        # Among letters, a glyph with one plain reading is a letter, however odd its font.
        odd = self.kind[..., Kind.JUNK] * (self.letter.max(axis=-1) > _PLAIN_READING)
        return np.asarray((capital + pair) * (1 + odd * (self.hidden < POSSIBLE)))

    @property
    def sureness(self) -> Floats:
        """That each cell holds a letter, and that it is the likeliest."""
        return np.asarray(self.likeness * self.letter.max(axis=-1))

    @property
    def lettered(self) -> Flags:
        return np.asarray(self.likeness > LIKELY)

    @property
    def cluttered(self) -> Flags:
        """Whether each cell holds something other than a letter."""
        return ~self.plain & ~self.lettered

    @property
    def native(self) -> Flags:
        """Whether each cell has the usual tile's colour."""
        return np.asarray(difference(self.background, self.tile_colour) < SAME)

    @property
    def clear_tiles(self) -> Flags:
        """Whether each cell is beyond doubt a capital on the usual tile."""
        return np.asarray(self.native & (self.kind[..., Kind.CAPITAL] > CLEAR))

    @property
    def even(self) -> Flags:
        """Whether most of each cell is of one colour."""
        strength = self.contrast.clip(FAINTEST_INK)[..., None, None]
        marks = abs(self.ink[..., 5:-5:2, 5:-5:2]) * strength
        return np.asarray((marks < _EVEN_INK).mean(axis=(2, 3)) > _EVEN_SHARE)

    @cached_property
    def tile_colour(self) -> Floats:
        """The colour of most lettered tiles."""
        return commonest(self.background[self.lettered])

    def share_of(self, letters: str) -> Floats:
        return np.asarray(self.letter[..., [ALPHABET.index(one) for one in letters]].sum(axis=-1))


def _looks(palette: Palette, ink: Floats, inked: Flags) -> list[Any]:
    """The arrays of `Cells` from `background` on. The network sees only the patches with ink."""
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
    return [palette.background, palette.axis, palette.contrast, ink, *arrays]


def _look_under_lines(patches: Pixels, palette: Palette, inked: Flags, looks: list[Any]) -> None:
    """A selection line can outshine its letter, which is then read by the others' kind of ink."""
    sureness = _sureness(looks)
    if not (sure := sureness > SURE).any():
        return
    light = bool(palette.light_ink[sure].mean() > LIKELY)
    odd = np.flatnonzero(inked & ~sure & (palette.light_ink != light))
    if len(odd):
        other = Palette.of(patches[odd], light=light)
        again = _looks(other, other.ink(patches[odd]), other.contrast > FAINTEST_INK)
        better = _sureness(again) > sureness[odd].clip(LIKELY)
        for array, second in zip(looks, again, strict=True):
            array[odd[better]] = second[better]


def _sureness(looks: list[Any]) -> Floats:
    return Shapes(*looks[-len(fields(Shapes)) :]).sureness


def _own_columns(grid: LetterGrid) -> Flags:
    """Which columns of a glyph's patch are free of its neighbours."""
    width = grid.lattice.cell_width / (grid.capital * grid.pitch)
    places = abs(np.arange(SIDE) + 0.5 - SIDE / 2) / (SIDE / 2)
    return np.asarray((places < width / 2) | (width > _CRAMPED))


def span(cells: Flags) -> tuple[int, int, int, int]:
    """The top, bottom, left and right of the flagged cells, as slices take them."""
    rows, columns = np.nonzero(cells)
    return int(rows.min()), int(rows.max()) + 1, int(columns.min()), int(columns.max()) + 1


def under_letters(lettered: Flags) -> Flags:
    return np.asarray(np.logical_or.accumulate(lettered, axis=0) & ~lettered)
