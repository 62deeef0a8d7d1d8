"""Whole pictures: a screenshot with its best words, a live hint, and a plan's sheet of steps."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image, ImageDraw

from spellhelper.advice import Advice, saved_tiles
from spellhelper.errors import InputError
from spellhelper.geometry import Lattice, Pixels
from spellhelper.render.looks import CASING, DOUBT, GREY, LIGHT, LOOKS
from spellhelper.render.marks import Marks
from spellhelper.render.panel import draw_panel
from spellhelper.render.pen import draw_marks
from spellhelper.render.tiles import draw_board, text_font
from spellhelper.render.wording import plan_summary
from spellhelper.solver.rules import Move
from spellhelper.storage import write_atomically

if TYPE_CHECKING:
    from spellhelper.live.hint import Hint
    from spellhelper.solver.planner import Plan

MAX_RANKED = 25
MAX_RUNNERS_UP = 6
_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
_PITCH = 72
_CARD_PITCH = 40
_LEAST_PITCH = 28
_SHEET_COLUMNS = 5


def advice_picture(advice: Advice, picture: Pixels | None) -> Image.Image:
    """The best word on the picture, the ranking, and the next words on small copies of the board.

    The best words mostly share tiles, so on one board their paths would hide each other.
    """
    upright, lattice = _backdrop(advice, picture)
    warp = None if picture is None else advice.reading.warp
    image = Image.fromarray(picture) if warp and picture is not None else upright
    size, bounds = _text_size(image), lattice.bounds
    pitch = max(_LEAST_PITCH, int((image.height / 2 - 4.5 * size) / lattice.rows))
    small = upright.crop((*bounds[:2], bounds.right, bounds.bottom)).resize(
        (lattice.columns * pitch, lattice.rows * pitch), Image.Resampling.LANCZOS
    )
    cards = [
        _card(small, advice, Marks.of(advice.reading, move), rank, move, size)
        for rank, move in enumerate(advice.moves[1 : 1 + MAX_RUNNERS_UP], start=2)
    ]
    draw_marks(image, lattice, Marks.of(advice.reading, next(iter(advice.moves), None)), warp)
    headlines = ["Best words" if advice.moves else "No word to play", advice.rules_line]
    entries = advice.entries(chosen=0)[:MAX_RANKED]
    ranking = draw_panel(headlines, entries, size, warnings=advice.cautions())
    rows = 2 if cards and 2 * cards[0].height <= 1.1 * image.height else 1
    cards = cards[: rows * MAX_RUNNERS_UP // 2]
    return _beside(image, ranking, *[_tiled(cards, math.ceil(len(cards) / rows))] if cards else [])


def hint_picture(hint: Hint) -> Image.Image:
    """What the overlay would show, drawn on the board's part of the picture."""
    image, lattice = _backdrop(hint.advice, hint.picture)
    draw_marks(image, lattice, Marks.of_hint(hint))
    around = lattice.bounds.grown(round(lattice.cell_width / 3))
    right, bottom = min(around.right, image.width), min(around.bottom, image.height)
    return image.crop((max(around.left, 0), max(around.top, 0), right, bottom))


def plan_sheet(start: Advice, plan: Plan) -> Image.Image:
    """One small board for each move."""
    size, cards = 18, []
    for index, step in enumerate(start.steps(plan.moves)):
        board, move = step.reading.board, step.moves[0]
        marks = Marks.of(step.reading, move, saved_tiles(board, step.rules, plan.moves[index:]))
        drawn = draw_board(board, LOOKS[start.rules.name], _CARD_PITCH)
        cards.append(_card(drawn, step, marks, index + 1, move, size))
    key = "Start at the thick ring. Crosses: also cleared. Diamonds: saved for the best word."
    parts = [draw_panel([plan_summary(start, plan), key], [], size, ems=60)]
    return _stacked(*parts, *[_tiled(cards, _SHEET_COLUMNS)] if cards else [])


def picture_format(path: Path) -> str:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"Cannot save a picture as {path}: end its name in .png, .jpg or .webp.")
    return _FORMATS[path.suffix.lower()]


def save_picture(image: Image.Image, path: Path) -> None:
    content = io.BytesIO()
    image.save(content, picture_format(path), quality=92, compress_level=3)
    write_atomically(path, content.getvalue())


def _backdrop(advice: Advice, picture: Pixels | None) -> tuple[Image.Image, Lattice]:
    """An upright copy of the picture, or a drawing of a board that came as text."""
    board, lattice = advice.reading.board, advice.reading.lattice
    if picture is not None and lattice:
        if warp := advice.reading.warp:
            from spellhelper.vision.straighten import flatten

            picture = flatten(picture, warp)
        return Image.fromarray(picture), lattice
    look, margin = LOOKS[advice.rules.name], _PITCH // 4
    drawn = draw_board(board, look, _PITCH, faces=advice.reading.faces)
    image = Image.new("RGB", (drawn.width + 2 * margin, drawn.height + 2 * margin), look.page)
    image.paste(drawn, (margin, margin))
    return image, Lattice(margin, margin, _PITCH, _PITCH, board.height, board.width)


def _card(
    drawn: Image.Image, advice: Advice, marks: Marks, number: int, move: Move, size: int
) -> Image.Image:
    """A picture of just the board, marked, under a caption."""
    board, caption, gap = advice.reading.board, round(size * 2.9), round(size * 0.6)
    card = Image.new(
        "RGB", (max(drawn.width, 15 * size) + 2 * gap, drawn.height + caption + 2 * gap), CASING
    )
    card.paste(drawn, (gap, gap + caption))
    pitch = drawn.width / board.width
    draw_marks(card, Lattice(gap, gap + caption, pitch, pitch, board.height, board.width), marks)
    notes, draw = advice.notes(move), ImageDraw.Draw(card)
    draw.text((gap, gap), f"{number}. {move.word.upper()}", LIGHT, text_font(size, bold=True))
    detail = ", ".join([f"{advice.points(move.score)} points", *notes])
    draw.text((gap, gap + size * 1.4), detail, DOUBT if notes else GREY, text_font(size * 4 // 5))
    return card


def _tiled(cards: Sequence[Image.Image], columns: int) -> Image.Image:
    return _stacked(*(_beside(*cards[i : i + columns]) for i in range(0, len(cards), columns)))


def _text_size(image: Image.Image) -> int:
    return max(16, image.height // 48)


def _beside(*parts: Image.Image) -> Image.Image:
    lefts = [0, *accumulate(part.width for part in parts)]
    whole = Image.new("RGB", (lefts[-1], max(part.height for part in parts)), CASING)
    for part, left in zip(parts, lefts, strict=False):
        whole.paste(part, (left, 0))
    return whole


def _stacked(*parts: Image.Image) -> Image.Image:
    flip = Image.Transpose.TRANSPOSE
    return _beside(*(part.transpose(flip) for part in parts)).transpose(flip)
