"""Things that come between a board and its screenshot."""

from __future__ import annotations

import random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from spellhelper.board import Cell
from spellhelper.geometry import Lattice
from spellhelper.render.tiles import text_font

_CARDS = ("banner", "panel", "side panel", "toast", "dialog")
SHAPES = (*_CARDS, "keyboard", "bar", "bubble", "finger", "scribble")
_HIDDEN = 0.5
"""A tile is covered if this share of its middle, where the letter is, lies under the cover."""
_WORDS = (
    "Message from Sam: see you at 7|Battery low|Screenshot saved|OK|Volume|Reply   Mark as read"
)


def cover(
    rng: random.Random, image: Image.Image, at: Lattice, tiles: list[Cell]
) -> tuple[Image.Image, tuple[str, ...]]:
    """The picture with a cover that hides at least one of some tiles, and tags for the cover."""
    shape = rng.choice(SHAPES)
    while True:
        mask = _mask(rng, shape, image.size, at)
        hidden = sum(_hides(mask, at, cell) for cell in tiles)
        if 0 < hidden <= 0.6 * len(tiles):
            break
        shape = rng.choice([shape] * 9 + ["bubble"])
    paint, layer = _paint(rng, shape, image, mask, at)
    if rng.random() < 0.5:
        shadow = mask.filter(ImageFilter.BoxBlur(at.cell_width / 8)).point(lambda v: v // 3)
        image = Image.composite(Image.new("RGB", image.size), image, shadow)
    return Image.composite(layer, image, mask), (shape, paint)


def _hides(mask: Image.Image, at: Lattice, cell: Cell) -> bool:
    box = at.box(cell).grown(-round(at.cell_width / 4))
    middle = np.asarray(mask.crop((box.left, box.top, box.right, box.bottom)))
    return bool(middle.mean() > 255 * _HIDDEN)


def _mask(rng: random.Random, shape: str, size: tuple[int, int], at: Lattice) -> Image.Image:
    mask = Image.new("L", size)
    draw, box, pitch = ImageDraw.Draw(mask), at.bounds, at.cell_width
    x, y = rng.uniform(box.left, box.right), rng.uniform(box.top, box.bottom)

    def cells(least: float, most: float) -> float:
        return pitch * rng.uniform(least, most)

    def about(width: float, height: float) -> tuple[float, float, float, float]:
        return x - width / 2, y - height / 2, x + width / 2, y + height / 2

    if shape == "banner":
        inset, bottom = cells(0, 0.4), rng.choice([box.top + cells(0.6, 2.5), y + pitch])
        draw.rounded_rectangle(
            (inset, bottom - cells(1.2, 3), size[0] - inset, bottom), cells(0, 0.4), 255
        )
    elif shape in ("panel", "keyboard"):
        draw.rectangle((0, box.bottom - cells(0.6, 5), *size), 255)
    elif shape == "side panel":
        left, right = (0, box.left + cells(0.6, 3)), (box.right - cells(0.6, 3), size[0])
        start, end = rng.choice([left, right])
        draw.rectangle((start, 0, end, size[1]), 255)
    elif shape == "bar":
        x = rng.choice([box.left + cells(0.2, 0.8), box.right - cells(0.2, 0.8), x])
        draw.rounded_rectangle(about(cells(0.6, 1.3), cells(2, 6)), cells(0, 0.5), 255)
    elif shape == "toast":
        draw.rounded_rectangle(about(cells(2, 6), cells(0.6, 1.3)), cells(0, 0.5), 255)
    elif shape == "dialog":
        draw.rounded_rectangle(about(cells(2, 6), cells(2, 5)), cells(0, 0.4), 255)
    elif shape == "bubble":
        draw.ellipse(about(*[cells(0.8, 2.4)] * 2), 255)
    elif shape == "finger":
        width, angle = cells(0.9, 1.8), rng.uniform(0, 2 * np.pi)
        draw.ellipse(about(width, width), 255)
        base = x + sum(size) * np.cos(angle), y + sum(size) * np.sin(angle)
        draw.line([(x, y), base], 255, round(width))
        mask = mask.filter(ImageFilter.BoxBlur(cells(0, 0.08)))
    else:
        points = [(x + cells(-1.5, 1.5), y + cells(-1.5, 1.5)) for _ in range(rng.randint(2, 6))]
        draw.line(points, 255, round(cells(0.25, 0.6)), "curve")
    return mask


def _paint(
    rng: random.Random, shape: str, image: Image.Image, mask: Image.Image, at: Lattice
) -> tuple[str, Image.Image]:
    """The name of a cover's paint, and a layer of it."""
    tone = rng.uniform(0.4, 1)
    colours = {
        "white": (rng.randint(240, 255),) * 3,
        "black": (rng.randint(0, 60),) * 3,
        "grey": (rng.randint(70, 230),) * 3,
        "coloured": tuple(rng.randbytes(3)),
        "frosted": (rng.choice([30, 240]),) * 3,
        "picture": (128,) * 3,
        "skin": (round(240 * tone), round(190 * tone), round(160 * tone)),
    }
    paint = "skin" if shape == "finger" else rng.choice(list(colours)[:-1])
    layer = Image.new("RGB", image.size, colours[paint])
    if paint == "frosted":
        layer = Image.blend(image.filter(ImageFilter.BoxBlur(at.cell_width / 2)), layer, 0.7)
    elif paint == "picture":
        blots = [round(side / at.cell_width * rng.uniform(0.5, 3)) for side in image.size]
        layer = Image.frombytes("RGB", (blots[0], blots[1]), rng.randbytes(3 * blots[0] * blots[1]))
        layer = layer.resize(image.size)
    if shape == "keyboard":
        draw_keys(layer, (mask.getbbox() or (0, 0))[1], dark=sum(colours[paint]) < 380)
    elif shape in _CARDS and rng.random() < 0.7:
        left, top, _, bottom = mask.getbbox() or (0, 0, 0, 0)
        size, ink = round(at.cell_width * rng.uniform(0.22, 0.45)), sum(colours[paint]) < 380
        for y in range(top + size, bottom - size, 2 * size)[:4]:
            words = rng.choice(_WORDS.split("|"))
            ImageDraw.Draw(layer).text((left + size, y), words, (255 * ink,) * 3, text_font(size))
    return paint, layer


def draw_keys(layer: Image.Image, top: int, *, dark: bool) -> None:
    draw, width = ImageDraw.Draw(layer), layer.width / 10
    key, ink = ("#555", "white") if dark else ("white", "black")
    for row, letters in enumerate(["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"]):
        for place, letter in enumerate(letters):
            x, y = (place + 5.5 - len(letters) / 2) * width, top + (1 + 1.4 * row) * width
            box = x - 0.42 * width, y - 0.57 * width, x + 0.42 * width, y + 0.57 * width
            draw.rounded_rectangle(box, width / 8, key)
            draw.text((x, y), letter, ink, text_font(round(0.55 * width)), "mm")
