"""Boards that nothing covers, in settings that could pass for a cover or a cut."""

from __future__ import annotations

import random
import string
from pathlib import Path

from PIL import Image, ImageDraw

from spellhelper.board import Board
from spellhelper.geometry import Box, Lattice
from spellhelper.render.looks import Colour, Look, mix
from spellhelper.render.tiles import capital_font, text_font

_RED = (225, 40, 70)
_HEADINGS = ("SpellTower", "TODAY'S PUZZLE", "Score 1,240", "Daily Tower 214", "W O R D S")


def draw_well(
    rng: random.Random, image: Image.Image, board: Board, at: Lattice, look: Look
) -> None:
    """Tint the empty cells under a red line, and wash the columns that come close to it."""
    draw, box, inset = ImageDraw.Draw(image, "RGBA"), at.bounds, rng.choice([0, 1, 3])
    tint = mix(look.page, look.tile, rng.uniform(0.35, 0.75))
    for row in range(board.height):
        for column in (c for c in range(board.width) if board[row, c] is None):
            cell = at.box((row, column))
            draw.rectangle(_corners(cell), tint)
            if inset:
                draw.rectangle(_corners(cell.grown(-inset)), None, mix(tint, look.page, 0.6))
    for column, tiles in enumerate(board.columns):
        if len(tiles) >= board.height - 2:
            wash = at.box((0, column))._replace(height=box.height)
            draw.rectangle(_corners(wash), (*_RED, rng.randint(40, 90)))
    draw.rectangle((box.left, box.top - at.cell_height / 12, box.right, box.top), _RED)


def with_neighbours(
    rng: random.Random, window: Image.Image, pitch: float
) -> tuple[Image.Image, tuple[str, ...]]:
    """A game's window on a wider page, under a heading and beside a panel, list or terminal."""
    ground: Colour = window.getpixel((0, window.height // 2))  # type: ignore[assignment]
    kind, margin = rng.choice(["panel", "list", "terminal"]), round(2.5 * pitch)
    side, gap = round(pitch * rng.uniform(3, 7)), round(pitch * rng.uniform(0, 0.8))
    page = Image.new(
        "RGB", (window.width + gap + side + 2 * margin, window.height + 2 * margin), ground
    )
    left, other = margin, margin + window.width + gap
    if rng.random() < 0.3:
        left, other = margin + side + gap, margin
    page.paste(window, (left, margin))
    draw, ink = ImageDraw.Draw(page), "black" if sum(ground) > 380 else "white"
    font = text_font(round(pitch * rng.uniform(0.45, 1.1)), bold=rng.random() < 0.5)
    draw.text(
        (left, margin - pitch * rng.uniform(0.1, 0.6)), rng.choice(_HEADINGS), ink, font, "ls"
    )
    if kind != "list":
        paper, ink = ("white", "black") if kind == "panel" else ("#101010", "#c8c8c8")
        draw.rectangle((other, margin, other + side, margin + window.height), paper)
    size = round(pitch * rng.uniform(0.25, 0.4 if kind == "terminal" else 0.6))
    letters = string.ascii_uppercase + (string.digits + "  |  ") * (kind == "terminal")
    for y in range(margin + size, margin + window.height - 2 * size, round(size * 1.7)):
        text = "".join(rng.choices(letters, k=rng.randint(3, max(3, int(side / size) - 1))))
        draw.text((other + size / 2, y), text, ink, text_font(size))
    return page, (kind,)


def holed_game(rng: random.Random, font: Path) -> tuple[Image.Image, Board, Lattice]:
    """Another game's round-cornered tiles, with holes in a pattern or at random."""
    side, pitch = rng.randint(4, 6), rng.randint(50, 110)
    holes = {(rng.randrange(side), rng.randrange(side)) for _ in range(rng.randint(1, side - 1))}
    if rng.random() < 0.5:
        holes = {(r, c) for r in (0, side - 1) for c in (0, side - 1)} | {(side // 2,) * 2}
    rows = [
        "".join("." if (r, c) in holes else rng.choice(string.ascii_uppercase) for c in range(side))
        for r in range(side)
    ]
    page, tile, ink = rng.choice(
        [("white", "#e0e0e0", "#b02020"), ("#333", "#1c1c1c", "white"), ("#356", "#f3e6c4", "#222")]
    )
    board, margin = Board.from_text(" ".join(rows)), round(pitch * rng.uniform(0.1, 2))
    at = Lattice(margin, margin, pitch, pitch, side, side)
    image = Image.new("RGB", (side * pitch + 2 * margin,) * 2, page)
    draw, height = ImageDraw.Draw(image), pitch * rng.uniform(0.3, 0.5)
    gap, rim = round(pitch * rng.uniform(0.03, 0.08)), rng.choice([None, "#999"])
    for cell, one in board.items():
        draw.rounded_rectangle(_corners(at.box(cell).grown(-gap)), pitch / 10, tile, rim, 2)
        x, y = at.centre(cell)
        draw.text((x, y + height / 2), one.letter, ink, capital_font(font, height), "ms")
    return image, board, at


def _corners(box: Box) -> tuple[int, int, int, int]:
    return box.left, box.top, box.right - 1, box.bottom - 1
