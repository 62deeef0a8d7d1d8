"""What each cell of a grid looks like: its colour, its ink and the network's view of it."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from spellhelper.geometry import Pixels
from spellhelper.vision.locate.grids import Grid
from spellhelper.vision.network import ALPHABET, Kind, judge_glyphs
from spellhelper.vision.patches import Flags, Floats, Palette, cut_glyphs

SAME_COLOUR = 10
"""Colours whose channels all differ by less than this count as one."""
_NO_INK = 7


@dataclass(frozen=True, slots=True)
class Cells:
    """Arrays indexed by row and column."""

    grid: Grid
    inside: Flags
    """Whether the cell lies in the picture, give or take a sliver."""
    ground: Floats
    axis: Floats
    contrast: Floats
    ink: Floats
    letter: Floats
    kind: Floats
    star: Floats

    @classmethod
    def survey(cls, picture: Pixels, grid: Grid) -> Cells:
        shape, centres = (grid.lattice.rows, grid.lattice.columns), grid.letter_centres()
        patches = cut_glyphs(picture, centres, grid.capital * grid.pitch)
        palette = Palette.of(patches)
        ink = palette.ink(patches)
        room = np.minimum(centres, picture.shape[1::-1] - centres).min(axis=1) / grid.pitch
        inked = (palette.contrast > _NO_INK) & (room > 0)
        shapes = judge_glyphs(ink[inked])
        letter, star = np.full((len(ink), 26), 1 / 26), np.zeros(len(ink))
        kind = np.tile(np.eye(len(Kind))[Kind.PLAIN], (len(ink), 1))
        letter[inked], kind[inked], star[inked] = shapes.letter, shapes.kind, shapes.star
        arrays: tuple[Any, ...] = (
            *(room > 0.38, palette.ground, palette.axis, palette.contrast),
            *(ink, letter, kind, star),
        )
        return cls(grid, *(array.reshape(shape + array.shape[1:]) for array in arrays))

    def part(self, top: int, bottom: int, left: int, right: int) -> Cells:
        arrays = (getattr(self, field.name)[top:bottom, left:right] for field in fields(self)[1:])
        return Cells(self.grid.part(top, bottom, left, right), *arrays)

    @property
    def plain(self) -> Flags:
        return np.asarray(self.kind[..., Kind.PLAIN] > 0.5)

    @property
    def likeness(self) -> Floats:
        """The probability that each cell holds a letter of this grid's case."""
        capital, lower, digit, pair = np.moveaxis(self.kind[..., : Kind.JUNK], -1, 0)
        if lower.sum() > capital.sum() / 2:
            capital = capital + lower
        if digit.sum() < capital.sum() / 4:  # In many fonts O and I are 0 and 1.
            capital = capital + 0.8 * digit * self.share_of("OI")
        return np.asarray(capital + pair)

    @property
    def lettered(self) -> Flags:
        return np.asarray(self.likeness > 0.5)

    @property
    def even(self) -> Flags:
        """Whether most of each cell is of one colour."""
        marks = abs(self.ink[..., 5:-5:2, 5:-5:2]) * self.contrast.clip(16)[..., None, None]
        return np.asarray((marks < 1.5 * SAME_COLOUR).mean(axis=(2, 3)) > 0.7)

    def share_of(self, letters: str) -> Floats:
        return np.asarray(self.letter[..., [ALPHABET.index(one) for one in letters]].sum(axis=-1))

    def tile_colour(self) -> Floats:
        """The colour of most lettered tiles."""
        return commonest(self.ground[self.lettered])


def difference(colours: Floats, others: Floats) -> Floats:
    """The largest difference in any channel."""
    return np.asarray(abs(colours - others).max(axis=-1))


def commonest(colours: Floats) -> Floats:
    """The colour that most others are close to; black if there are none."""
    if not len(colours):
        return np.zeros(3)
    colours = colours[:: len(colours) // 200 + 1]
    close = difference(colours, colours[:, None]) < SAME_COLOUR
    return np.asarray(np.median(colours[close[close.sum(axis=1).argmax()]], axis=0))


def span(cells: Flags) -> tuple[int, int, int, int]:
    """The top, bottom, left and right of the flagged cells, as slices take them."""
    rows, columns = np.nonzero(cells)
    return int(rows.min()), int(rows.max()) + 1, int(columns.min()), int(columns.max()) + 1
