"""Whole pictures: a screenshot with its best words, a live hint, and a plan's sheet of steps."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PIL import Image

from spellhelper.advice import Advice, rules_line
from spellhelper.board import Cell
from spellhelper.errors import InputError
from spellhelper.geometry import Box, Lattice, Pixels, crop
from spellhelper.render.looks import CASING, DOUBT, GREY, LIGHT, LOOKS
from spellhelper.render.marks import Marks
from spellhelper.render.panel import Column, draw_panel
from spellhelper.render.pen import draw_marks
from spellhelper.render.tiles import draw_board, text_font
from spellhelper.solver.rules import Move
from spellhelper.storage import write_atomically

if TYPE_CHECKING:
    from spellhelper.play.guide import Guide
    from spellhelper.play.view import GameView
    from spellhelper.sources import Source

MAX_RANKED = 25
MAX_RUNNERS_UP = 6
_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
_PITCH = 72
_CARD_PITCH = 44
_LEAST_PITCH = 28
_LEAST_CARD_EMS = 15
_SHEET_COLUMNS, _SHEET_TEXT = 5, 18
_KEY = "Start at the thick ring. Crosses: also cleared. Diamonds: saved for the best word."


class _Card(NamedTuple):
    """A move, to be marked on a picture of just its board."""

    board: Image.Image
    position: Advice
    move: Move
    saved: tuple[Cell, ...] = ()
    purpose: str = ""


def advice_picture(advice: Advice, picture: Pixels | None) -> Image.Image:
    """The best word on the picture, the ranking, and the next words on small copies of the board.

    The best words mostly share tiles, so on one board their paths would hide each other.
    """
    upright, lattice = _backdrop(advice, picture)
    warp = None if picture is None else advice.reading.warp
    image = Image.fromarray(picture) if warp and picture is not None else upright
    size, bounds = _text_size(image), lattice.bounds
    pitch = max(_LEAST_PITCH, int((image.height / 2 - 5.5 * size) / lattice.rows))
    small = upright.crop((*bounds[:2], bounds.right, bounds.bottom)).resize(
        (lattice.columns * pitch, lattice.rows * pitch), Image.Resampling.LANCZOS
    )
    runners_up = advice.moves[1 : 1 + MAX_RUNNERS_UP]
    cards = _drawn([_Card(small, advice, move) for move in runners_up], 2, size)
    draw_marks(image, lattice, Marks.of(advice.reading, next(iter(advice.moves), None)), warp)
    headlines = ["Best words" if advice.moves else "No word to play", rules_line(advice.rules)]
    entries = advice.entries()[:MAX_RANKED]
    ranking = draw_panel(headlines, entries, size, warnings=advice.cautions())
    rows = 2 if cards and 2 * cards[0].height <= 1.1 * image.height else 1
    cards = cards[: rows * MAX_RUNNERS_UP // 2]
    return beside(image, ranking, *[_tiled(cards, math.ceil(len(cards) / rows))] if cards else [])


def board_picture(game: GameView, marks: Marks) -> Image.Image:
    """What the overlay would show, drawn on the board's part of its picture."""
    source = game.source
    advice = replace(game.advice, reading=source.reading) if source else game.advice
    image, lattice = _backdrop(advice, source.picture if source else None)
    draw_marks(image, lattice, marks)
    return Image.fromarray(crop(np.asarray(image), _around(lattice))[0])


def only_board(source: Source) -> Source:
    """A screen grab without all else that was on the screen."""
    reading = source.reading
    if source.picture is None or not reading.lattice or reading.warp:
        return source
    picture, box = crop(source.picture, _around(reading.lattice))
    return replace(source, picture=picture, reading=reading.shifted(-box.left, -box.top))


def plan_sheet(start: Advice, guide: Guide) -> Image.Image:
    """One small board for each move, under what the move is for."""
    from spellhelper.play.wording import plan_view

    plan, cards = plan_view(guide, start), []
    for done, at in enumerate(start.steps(guide.plan.moves)):
        drawn = draw_board(at.reading.board, LOOKS[start.rules.name], _CARD_PITCH)
        cards.append(_Card(drawn, at, at.moves[0], guide.saved(done), guide.purposes[done]))
    headlines = list(filter(None, [plan.summary, plan.headline]))
    warnings = [*filter(None, [plan.risk]), *start.cautions()]
    heading = draw_panel(headlines, [], _SHEET_TEXT, warnings=warnings, notes=[_KEY], ems=60)
    return _stacked(
        heading, *[_tiled(_drawn(cards, 1, _SHEET_TEXT), _SHEET_COLUMNS)] if cards else []
    )


def picture_format(path: Path) -> str:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"Cannot save a picture as {path}: end its name in .png, .jpg or .webp.")
    return _FORMATS[path.suffix.lower()]


def save_picture(image: Image.Image, path: Path) -> None:
    content = io.BytesIO()
    image.save(content, picture_format(path), quality=92, compress_level=3)
    write_atomically(path, content.getvalue())


def _around(lattice: Lattice) -> Box:
    return lattice.bounds.grown(round(lattice.cell_width / 3))


def _backdrop(advice: Advice, picture: Pixels | None) -> tuple[Image.Image, Lattice]:
    """An upright copy of the picture, or a drawing of a board that came as text."""
    board, lattice = advice.reading.board, advice.reading.lattice
    if picture is not None and lattice:
        from spellhelper.vision.straighten.view import flatten

        return Image.fromarray(flatten(picture, advice.reading.warp)), lattice
    look, margin = LOOKS[advice.rules.name], _PITCH // 4
    drawn = draw_board(board, look, _PITCH, faces=advice.reading.faces)
    image = Image.new("RGB", (drawn.width + 2 * margin, drawn.height + 2 * margin), look.page)
    image.paste(drawn, (margin, margin))
    return image, Lattice(margin, margin, _PITCH, _PITCH, board.height, board.width)


def _drawn(cards: Sequence[_Card], first_number: int, size: int) -> list[Image.Image]:
    """Each board, marked, under a caption. The boards are level, however long the captions."""
    captions = [_caption(card, number, size) for number, card in enumerate(cards, first_number)]
    top, images = max((caption.height for caption in captions), default=0), []
    for card, caption in zip(cards, captions, strict=True):
        reading, left = card.position.reading, (caption.width - card.board.width) // 2
        image = Image.new("RGB", (caption.width, top + card.board.height + size), CASING)
        image.paste(caption, (0, 0))
        image.paste(card.board, (left, top))
        pitch = card.board.width / reading.board.width
        lattice = Lattice(left, top, pitch, pitch, reading.board.height, reading.board.width)
        draw_marks(image, lattice, Marks.of(reading, card.move, card.saved))
        images.append(image)
    return images


def _caption(card: _Card, number: int, size: int) -> Image.Image:
    column = Column(max(card.board.width, _LEAST_CARD_EMS * size), size)
    small = text_font(size * 5 // 6)
    column.write(f"{number}. {card.move.word.upper()}", text_font(size, bold=True), LIGHT)
    notes = card.position.notes(card.move)
    points = f"{card.position.points(card.move)} points"
    column.write(
        ", ".join(filter(None, [points, *notes, card.purpose])), small, DOUBT if notes else GREY
    )
    return column.finish()


def _tiled(cards: Sequence[Image.Image], columns: int) -> Image.Image:
    return _stacked(*(beside(*cards[i : i + columns]) for i in range(0, len(cards), columns)))


def _text_size(image: Image.Image) -> int:
    return max(16, image.height // 48)


def beside(*parts: Image.Image) -> Image.Image:
    lefts = [0, *accumulate(part.width for part in parts)]
    whole = Image.new("RGB", (lefts[-1], max(part.height for part in parts)), CASING)
    for part, left in zip(parts, lefts, strict=False):
        whole.paste(part, (left, 0))
    return whole


def _stacked(*parts: Image.Image) -> Image.Image:
    flip = Image.Transpose.TRANSPOSE
    return beside(*(part.transpose(flip) for part in parts)).transpose(flip)
