"""Puts each tile together from its letter, star, digit and face."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from spellhelper.board import BLANK, Board, Cell, Tile
from spellhelper.editions import Edition
from spellhelper.geometry import Pixels
from spellhelper.reading import Doubt, Reading
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.odds import LIKELY, SURE
from spellhelper.vision.recognise.digits import read_digits
from spellhelper.vision.recognise.edition import tell_edition
from spellhelper.vision.recognise.faces import Face, read_faces
from spellhelper.vision.recognise.memory import GlyphMemory
from spellhelper.vision.recognise.stars import star_shapes, yellow_stars
from spellhelper.vision.recognise.votes import Debug, Verdict, name_letters

_YELLOW_WITHOUT_STARS = 0.4
"""That a yellow tile is a star after all, on a board that looks like an edition with none."""


def recognise(
    picture: Pixels,
    tiling: Tiling,
    memory: GlyphMemory,
    edition: Edition | None = None,
    debug: Debug | None = None,
) -> Reading:
    """The board that a tiling shows. Its edition is told from the picture, unless it is given."""
    star = np.zeros(tiling.lettered.sum())
    if tiling.tower and len(star):
        yellow = yellow_stars(tiling)
        edition = edition or tell_edition(picture, tiling, yellow_tiles=bool((yellow > SURE).any()))
        if edition and not edition.has_stars:
            yellow = _YELLOW_WITHOUT_STARS * (yellow > SURE)
        star = np.maximum(star_shapes(tiling), yellow)
    digits = read_digits(picture, tiling)
    numbered = digits.odds.argmax(axis=1) > 0
    verdicts = name_letters(tiling, (star > LIKELY) | numbered, memory, debug)
    cells: list[Cell] = [(row, column) for row, column in np.argwhere(tiling.lettered).tolist()]
    letters = {cell: verdict.letter for cell, verdict in zip(cells, verdicts, strict=True)}
    faces = read_faces(picture, tiling, letters, memory)
    rows = [[Tile(BLANK) if blank else None for blank in row] for row in tiling.blank]
    doubts, hidden = {}, (digits.hidden & numbered.any()).tolist()
    for cell, verdict, *marks in zip(
        cells, verdicts, star.tolist(), digits.odds.tolist(), hidden, strict=True
    ):
        verdict = _with_face(verdict, faces[cell]) if cell in faces else verdict
        rows[cell[0]][cell[1]], doubt = _tile(verdict, *marks)
        if doubt:
            doubts[cell] = doubt
    return Reading(
        board=Board(tuple(map(tuple, rows))),
        doubts=dict(sorted(doubts.items())),
        warnings=memory.warnings(doubts),
        lattice=tiling.lattice,
        edition=edition.name if edition else None,
        faces={cell: face.text for cell, face in faces.items() if face.text != face.letter},
    )


def _with_face(verdict: Verdict, face: Face) -> Verdict:
    if face.text == face.letter:
        return Verdict(face.letter, Doubt("the tile has two letters, and only the first is used"))
    if face.sure and not (verdict.doubt and len(face.text) == 1):
        reason = f"the tile shows {face.text}, and only {face.letter} is used"
        return Verdict(face.letter, Doubt(reason, code="face"))
    return Verdict(face.letter, Doubt(f"the tile seems to show {face.text}, but it is unclear"))


def _tile(
    verdict: Verdict, star: float, digit: list[float], hidden: bool
) -> tuple[Tile, Doubt | None]:
    """A tile, and the gravest doubt about it."""
    likeliest = digit.index(max(digit))
    tile = Tile(verdict.letter, star > LIKELY, likeliest)
    if verdict.doubt:
        others = tuple(str(replace(tile, letter=other)) for other in verdict.doubt.alternatives)
        return tile, replace(verdict.doubt, alternatives=others)
    if max(star, 1 - star) < SURE:
        return tile, Doubt("its star is unclear", (str(replace(tile, star=not tile.star)),))
    if hidden or digit[likeliest] < SURE:
        second = max(set(range(len(digit))) - {likeliest}, key=digit.__getitem__)
        return tile, Doubt("its corner digit is unclear", (str(replace(tile, min_length=second)),))
    return tile, None
