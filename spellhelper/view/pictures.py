"""Whole pictures: a screenshot with its best words, a live hint, and a plan's sheet of steps."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image, ImageDraw

from spellhelper.advice import Advice, saved_tiles
from spellhelper.errors import InputError
from spellhelper.geometry import Lattice, Pixels
from spellhelper.solver.rules import Move
from spellhelper.storage import write_atomically
from spellhelper.view.looks import LOOKS, Colour
from spellhelper.view.marks import Marks
from spellhelper.view.panel import GREY, draw_panel
from spellhelper.view.pen import CASING, DOUBT, LIGHT, PATH, Pen, draw_marks
from spellhelper.view.terminal import plan_summary
from spellhelper.view.tiles import draw_board, text_font

if TYPE_CHECKING:
    from spellhelper.live.hint import Hint
    from spellhelper.solver.planner import Plan

MAX_RANKED = 25
_RUNNERS_UP: tuple[Colour, ...] = ((86, 180, 233), (0, 200, 146), (240, 228, 66), (226, 140, 190))
"""Told apart with any common colour blindness."""
_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
_PITCH = 64
_SHEET_PITCH = 40
_SHEET_COLUMNS = 5


def advice_picture(advice: Advice, picture: Pixels | None) -> Image.Image:
    """The best word in full and the next few as numbered lines, with the ranking beside them."""
    image, lattice = _backdrop(advice, picture)
    best = advice.moves[0] if advice.moves else None
    _draw_runners_up(image, lattice, advice.moves[1 : 1 + len(_RUNNERS_UP)])
    draw_marks(image, lattice, Marks.of(advice.reading, best))
    headlines = [
        "Best words" if best else "No word to play",
        f"{advice.rules.name.capitalize()} rules{', estimated' * advice.rules.estimated}",
        *advice.cautions(),
    ]
    entries = advice.entries(chosen=0)[:MAX_RANKED]
    return _beside(image, draw_panel(headlines, entries, _text_size(image), (PATH, *_RUNNERS_UP)))


def hint_picture(hint: Hint) -> Image.Image:
    """What the overlay would show, drawn on the picture itself."""
    image, lattice = _backdrop(hint.advice, hint.picture)
    draw_marks(image, lattice, Marks.of_hint(hint))
    around = lattice.bounds.grown(round(lattice.cell_width / 2))
    right, bottom = min(around.right, image.width), min(around.bottom, image.height)
    image = image.crop((max(around.left, 0), max(around.top, 0), right, bottom))
    return _beside(image, draw_panel(hint.headlines(), hint.entries(), _text_size(image)))


def plan_sheet(start: Advice, plan: Plan) -> Image.Image:
    """One small board for each move."""
    board, steps = start.reading.board, list(start.steps(plan.moves)) or [start]
    gap, caption, header = 24, 52, 56
    card = (max(board.width * _SHEET_PITCH, 280) + gap, board.height * _SHEET_PITCH + caption + gap)
    title, bold = plan_summary(start, plan), text_font(20, bold=True)
    width = max(min(len(steps), _SHEET_COLUMNS) * card[0], round(bold.getlength(title)) + gap) + gap
    sheet = Image.new(
        "RGB", (width, math.ceil(len(steps) / _SHEET_COLUMNS) * card[1] + header), CASING
    )
    draw = ImageDraw.Draw(sheet)
    draw.text((gap, header / 2), title, LIGHT, bold, "lm")
    running = 0
    for index, step in enumerate(steps):
        row, column = divmod(index, _SHEET_COLUMNS)
        x, y = gap + column * card[0], header + row * card[1]
        sheet.paste(
            draw_board(step.reading.board, LOOKS[start.rules.name], _SHEET_PITCH), (x, y + caption)
        )
        lattice = Lattice(x, y + caption, _SHEET_PITCH, _SHEET_PITCH, board.height, board.width)
        for move in step.moves:
            saved = saved_tiles(step.reading.board, step.rules, plan.moves[index:])
            draw_marks(sheet, lattice, Marks.of(step.reading, move, saved))
            running += move.score
            notes = step.notes(move)
            detail = ", ".join([f"+{step.points(move.score)} = {running:,}", *notes])
            draw.text((x, y), f"{index + 1}. {move.word.upper()}", LIGHT, bold)
            draw.text((x, y + 26), detail, DOUBT if notes else GREY, text_font(14))
    return sheet


def picture_format(path: Path) -> str:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"Cannot save a picture as {path}: end its name in .png, .jpg or .webp.")
    return _FORMATS[path.suffix.lower()]


def save_picture(image: Image.Image, path: Path) -> None:
    content = io.BytesIO()
    image.save(content, picture_format(path), quality=92, compress_level=3)
    write_atomically(path, content.getvalue())


def _backdrop(advice: Advice, picture: Pixels | None) -> tuple[Image.Image, Lattice]:
    """A copy of the screenshot, or a drawing of a board that came as text."""
    board, lattice = advice.reading.board, advice.reading.lattice
    if picture is not None and lattice:
        return Image.fromarray(picture), lattice
    look, margin = LOOKS[advice.rules.name], _PITCH // 4
    drawn = draw_board(board, look, _PITCH)
    image = Image.new("RGB", (drawn.width + 2 * margin, drawn.height + 2 * margin), look.page)
    image.paste(drawn, (margin, margin))
    return image, Lattice(margin, margin, _PITCH, _PITCH, board.height, board.width)


def _draw_runners_up(image: Image.Image, lattice: Lattice, moves: Sequence[Move]) -> None:
    """Each runs through its own corner of the cells, so that shared tiles hide no line."""
    if not moves:
        return
    pen = Pen(lattice, [cell for move in moves for cell in move.path])
    offsets = (0.3, -0.3), (-0.3, 0.3), (0.22, 0.26), (-0.26, -0.22)
    lines = [
        [pen.point(c, *shift) for c in m.path] for m, shift in zip(moves, offsets, strict=False)
    ]
    for line, colour in zip(lines, _RUNNERS_UP, strict=False):
        pen.strokes([line], colour, 0.03)
    for rank, (line, colour) in enumerate(zip(lines, _RUNNERS_UP, strict=False), start=2):
        pen.badge(line[0], f"#{rank}", 0.19, colour, CASING)
    layer = pen.finish()
    image.paste(layer, (pen.box.left, pen.box.top), layer)


def _text_size(image: Image.Image) -> int:
    return max(16, image.height // 38)


def _beside(left: Image.Image, right: Image.Image) -> Image.Image:
    both = Image.new("RGB", (left.width + right.width, max(left.height, right.height)), CASING)
    both.paste(left)
    both.paste(right, (left.width, 0))
    return both
