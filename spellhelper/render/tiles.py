"""Draws a board as the games do."""

import math
from collections.abc import Collection, Mapping
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from spellhelper.board import Board, Cell, Tile
from spellhelper.editions import RARE_LETTERS, STANDARD_TOWER
from spellhelper.render.looks import Colour, Look, mix
from spellhelper.storage import PACKAGE_DATA

THIN_FONT = PACKAGE_DATA / "Poppins-ExtraLight.ttf"
REGULAR_FONT = PACKAGE_DATA / "Poppins-Regular.ttf"
BOLD_FONT = PACKAGE_DATA / "Poppins-Bold.ttf"

_LEAST_CONTRAST = 60
_FACE_WIDTH = 0.64
"""The share of a tile that several letters may span, to fit inside a path's ring."""


def text_font(size: int, *, bold: bool = False) -> ImageFont.FreeTypeFont:
    """The font for labels, `size` pixels to the em."""
    return _font(BOLD_FONT if bold else REGULAR_FONT, size)


def capital_font(path: Path, height: float) -> ImageFont.FreeTypeFont:
    """A font at the size that makes its capitals `height` pixels high."""
    return _font(path, max(1.0, height * 200 / -_font(path, 200).getbbox("H", anchor="ls")[1]))


def star_points(x: float, y: float, radius: float) -> list[tuple[float, float]]:
    """The outline of an upright five-pointed star."""
    reaches = [radius, radius * 0.382] * 5
    return [
        (x + reach * math.sin(turn * math.pi / 5), y - reach * math.cos(turn * math.pi / 5))
        for turn, reach in enumerate(reaches)
    ]


def draw_board(
    board: Board,
    look: Look,
    pitch: int,
    *,
    selected: Collection[Cell] = (),
    lifted: Mapping[Cell, float] | None = None,
    font: Path | None = None,
    faces: Mapping[Cell, str] | None = None,
) -> Image.Image:
    """Draw a board, `pitch` pixels to a cell, with the page's colour in its empty cells.

    `lifted` draws tiles that many cells above their places, as while they fall. `faces` is
    what tiles show in place of their one letter, such as `QU`.
    """
    image = Image.new("RGB", (board.width * pitch, board.height * pitch), look.page)
    font = font or (THIN_FONT if look.thin else REGULAR_FONT)
    shades = look.top_shades if board.height == STANDARD_TOWER.rows else ()
    for (row, column), tile in board.items():
        shade = shades[row] if row < len(shades) else 0.0
        text = faces.get((row, column), tile.letter) if faces else tile.letter
        face = _draw_tile(tile, text, look, pitch, font, (row, column) in selected, shade)
        lift = lifted.get((row, column), 0.0) if lifted else 0.0
        image.paste(face, (column * pitch, round((row - lift) * pitch)))
    return image


@lru_cache(maxsize=64)
def _font(path: Path, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=512)
def _draw_tile(
    tile: Tile, text: str, look: Look, pitch: int, font: Path, selected: bool, shade: float
) -> Image.Image:
    zoom = 3 if pitch < 64 else 2  # Drawn large and reduced, for smooth edges.
    size = pitch * zoom
    ground = _ground(tile, look, selected)
    face = Image.new("RGB", (size, size), mix(ground, (0, 0, 0), shade))
    draw = ImageDraw.Draw(face)
    if not tile.is_blank:
        ink = _ink(look, ground)
        if tile.star and look.star_shape:
            colour = look.star if ground == look.tile else mix(ground, ink, 0.2)
            outline = star_points(size / 2, size * 0.53, size * 0.49)
            draw.polygon(outline, mix(colour, (0, 0, 0), shade))
        capital = size * look.capital_height
        if len(text) > 1:
            capital *= min(1, size * _FACE_WIDTH / capital_font(font, capital).getlength(text))
        draw.text((size / 2, (size + capital) / 2), text, ink, capital_font(font, capital), "ms")
        if tile.min_length:
            digit = size * look.digit_height
            corner = (size * 0.95, size * 0.06 + digit)
            draw.text(corner, str(tile.min_length), ink, capital_font(font, digit), "rs")
        if look.line:
            draw.rectangle((0, 0, size - 1, size - 1), None, look.line, max(1, size // 80))
    return face.reduce(zoom)


def _ground(tile: Tile, look: Look, selected: bool) -> Colour:
    if tile.is_blank:
        return look.blank
    if tile.is_hidden:
        return mix(look.tile, look.letter, 0.25)
    if tile.star and not look.star_shape:
        return look.star
    if selected:
        return look.selected
    return look.rare if tile.letter in RARE_LETTERS else look.tile


def _ink(look: Look, ground: Colour) -> Colour:
    """The letter's colour, or the plain tile's where the letter would hardly show."""

    def contrast(colour: Colour) -> float:
        weights = (0.299, 0.587, 0.114)
        return abs(sum(w * (a - b) for w, a, b in zip(weights, colour, ground, strict=True)))

    if contrast(look.letter) >= _LEAST_CONTRAST:
        return look.letter
    return max(look.letter, look.tile, key=contrast)
