"""Puts a reading together: each tile from its letter, star, digit and face, and the warnings."""

from dataclasses import replace

import numpy as np

from spellhelper.board import BLANK, EMPTY, HIDDEN, Board, Tile, parse_tile
from spellhelper.editions import BY_NAME
from spellhelper.errors import Message
from spellhelper.geometry import Pixels, flagged_cells
from spellhelper.reading import Doubt, Reading
from spellhelper.vision.confidence import LIKELY, SURE
from spellhelper.vision.corrections import overruling_warnings
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.recognise.digits import read_digits
from spellhelper.vision.recognise.edition import is_washed_out, tell_edition
from spellhelper.vision.recognise.faces import Face, read_faces
from spellhelper.vision.recognise.naming import Verdict, name_letters
from spellhelper.vision.recognise.ocr import SecondReader
from spellhelper.vision.recognise.stars import star_shapes, yellow_stars
from spellhelper.vision.scene import Holds

_YELLOW_WITHOUT_STARS = 0.4
"""That a yellow tile is a star after all, on a board that looks like an edition with none."""
_TEXTS = {Holds.NOTHING: EMPTY, Holds.LETTER: HIDDEN, Holds.BLANK: BLANK, Holds.HIDDEN: HIDDEN}
_RIVALS = {
    Holds.NOTHING: Doubt("it may be an empty cell", (EMPTY,)),
    Holds.LETTER: Doubt("it may hold a letter"),
    Holds.BLANK: Doubt("it may be a blank", (BLANK,)),
    Holds.HIDDEN: Doubt("something may hide a tile there", (HIDDEN,)),
}
_COVERED = Doubt("it is covered", code="covered")
_UNCOVER = "move what hides it, and try again."
_WARNINGS = {
    "covered": ("Part of the board may be covered", _UNCOVER),
    "cut-off": ("The board is cut off by an edge or a cover", "bring all of it into view."),
    "fragment": (
        "The grid's letters go on past the part that was read",
        "take the picture again, square on and with nothing over it.",
    ),
    "washed-out": (
        "The colours are washed out, so stars and blanks may be missing",
        "turn HDR off.",
    ),
}


def recognise(
    picture: Pixels, tiling: Tiling, second: SecondReader, previous: Reading | None = None
) -> Reading:
    """The board that a tiling shows.

    After a `previous` reading of the same game, its edition holds and Tesseract is not started.
    """
    star = np.zeros(tiling.lettered.sum())
    edition = BY_NAME.get(previous.edition or "") if previous else None
    if tiling.tower and len(star):
        yellow = yellow_stars(tiling)
        if not edition:
            edition = tell_edition(picture, tiling, yellow_tiles=bool((yellow > SURE).any()))
        if edition and not edition.has_stars:
            yellow = _YELLOW_WITHOUT_STARS * (yellow > SURE)
        star = np.maximum(star_shapes(tiling), yellow)
    digits = read_digits(picture, tiling)
    numbered = digits.probability.argmax(axis=1) > 0
    verdicts = name_letters(
        tiling, (star >= _YELLOW_WITHOUT_STARS) | numbered, second, ask=not previous
    )
    cells = flagged_cells(tiling.lettered)
    letters = {cell: verdict.letter for cell, verdict in zip(cells, verdicts, strict=True)}
    faces = read_faces(picture, tiling, letters)
    rows = [[parse_tile(_TEXTS[content]) for content in row] for row in tiling.holds.tolist()]
    doubts = {
        cell: _RIVALS[tiling.rival[cell]] for cell in flagged_cells(tiling.rival != tiling.holds)
    }
    doubts |= dict.fromkeys(flagged_cells(tiling.has(Holds.HIDDEN)), _COVERED)
    hidden = (digits.hidden & numbered.any()).tolist()
    for cell, verdict, *marks in zip(
        cells, verdicts, star.tolist(), digits.probability.tolist(), hidden, strict=True
    ):
        verdict = _with_face(verdict, faces[cell]) if cell in faces else verdict
        rows[cell[0]][cell[1]], doubt = _tile(verdict, *marks)
        if doubt:
            doubts[cell] = doubt
    return Reading(
        board=Board(tuple(map(tuple, rows))),
        doubts=dict(sorted(doubts.items())),
        warnings=(*_warnings(picture, tiling), *overruling_warnings(doubts)),
        lattice=tiling.lattice,
        edition=edition.name if edition else None,
        cut_off=tiling.warning in ("cut-off", "fragment"),
        faces={cell: face.text for cell, face in faces.items() if face.text != face.letter},
        well_height=tiling.well_height,
    )


def _warnings(picture: Pixels, tiling: Tiling) -> list[Message]:
    codes = [tiling.warning, "washed-out" if is_washed_out(picture, tiling) else None]
    warnings = {code: Message(code, *_WARNINGS[code]) for code in codes if code}
    if count := int(tiling.has(Holds.HIDDEN).sum()):
        cause = f"The board is covered, at {count} cell{'s' * (count > 1)}"
        warnings["covered"] = Message("covered", cause, _UNCOVER)
    return list(warnings.values())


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
