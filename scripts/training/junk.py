"""What a cell can hold that is not a tile's letter."""

import math
import string

import numpy as np
from PIL import Image, ImageDraw

from scripts.training.brush import CAPITAL, Brush, face, random_colour, text_mask
from spellhelper.render.looks import Colour
from spellhelper.vision.network import ALPHABET, ONE_WAY_UP

_SYMBOLS = '#%&@*?<>=+{}~^/\\"-:'


def draw_junk(brush: Brush, x: float, y: float, ink: Colour) -> None:
    rng, draw, half = brush.rng, brush.draw, CAPITAL / 2
    points = [(x + rng.uniform(-1, 1) * half, y + rng.uniform(-1, 1) * half) for _ in range(7)]
    match rng.randrange(17):
        case 0:
            brush.stamp(rng.choice(_SYMBOLS), x, y, ink)
        case 1:
            word = "".join(rng.choices(string.ascii_lowercase * 2 + ALPHABET, k=rng.randint(3, 5)))
            small = face(brush.font, rng.choice([12, 18, 24]))
            draw.text((x, y + rng.uniform(-8, 8)), word, ink, small, "mm")
        case 2:
            brush.stamp(rng.choice(ALPHABET), x, y, ink, rng.uniform(0.3, 0.58))
        case 3:
            shift = rng.choice([-1, 1]) * rng.uniform(0.42, 0.7) * CAPITAL
            dx, dy = rng.choice([(shift, 0), (0, shift), (0, shift)])
            brush.stamp(rng.choice(ALPHABET), x + dx, y + dy, ink)
        case 4:
            draw.polygon(points, rng.choice([ink, None]), ink, rng.randint(1, 3))
        case 5:
            fill = rng.choice([ink, None])
            draw.regular_polygon((x, y, half * 1.2), rng.choice([3, 4, 4]), 0, fill, ink, 2)
        case 6:
            draw.circle((x, y), half, ink)
            brush.stamp(rng.choice(ALPHABET + _SYMBOLS), x, y, random_colour(rng), 0.5)
        case 7:
            reach, (left, top) = brush.pitch / 2, points[0]
            left, top = rng.choice([(left, y - reach), (x - reach, top), (left, top)])
            box = (left, top, x + reach, y + reach)
            draw.rectangle(box, rng.choice([ink, None]), ink, rng.randint(1, 3))
        case 8 | 9 | 10:
            _draw_running_text(brush, x, y, ink)
        case 11:
            _draw_part_of_letter(brush, x, y, ink)
        case 12 | 13:
            _draw_wallpaper(brush, x, y, ink)
        case 14 | 15:
            letter = rng.choice(ONE_WAY_UP)
            brush.stamp(letter, x, y, ink, turns=rng.randint(1, 3))
        case _:
            for point in points:
                draw.circle(point, rng.uniform(2, 8), rng.choice([ink, random_colour(rng)]))


def _paste(brush: Brush, mask: Image.Image, x: float, y: float, ink: Colour) -> None:
    brush.image.paste(ink, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)


def _draw_running_text(brush: Brush, x: float, y: float, ink: Colour) -> None:
    """A letter in the middle or at the end of a word."""
    rng = brush.rng
    alphabet = rng.choice([ALPHABET, string.ascii_lowercase, string.ascii_lowercase])
    before, letter, after = rng.choices(alphabet, k=3)
    font = face(brush.font, rng.choice([CAPITAL, 42]) if letter.islower() else CAPITAL)
    before, after = rng.choice([(before, after)] * 3 + [("", after * 2), (before * 2, "")])
    mask = Image.new("L", (brush.pitch + 8, brush.pitch))
    start = mask.width / 2 - font.getlength(before) - font.getlength(letter) / 2
    baseline = (brush.pitch + CAPITAL) / 2
    ImageDraw.Draw(mask).text((start, baseline), before + letter + after, 255, font, "ls")
    _paste(brush, mask, x, y, ink)


def _draw_part_of_letter(brush: Brush, x: float, y: float, ink: Colour) -> None:
    rng, mask = brush.rng, text_mask(brush.font, brush.rng.choice(ALPHABET))
    row, column = rng.choice(np.argwhere(mask > mask.max() // 2).tolist())
    reach = rng.uniform(0.1, 0.3) * CAPITAL
    box = (column - reach, row - reach, column + reach, row + reach)
    part = Image.fromarray(mask).resize((brush.pitch,) * 2, Image.Resampling.BILINEAR, box)
    _paste(brush, part, x, y, ink)


def _draw_wallpaper(brush: Brush, x: float, y: float, ink: Colour) -> None:
    """Stripes, zigzags, diamonds or rings that fill the cell."""
    rng = brush.rng
    down, right = np.indices((brush.pitch, brush.pitch), np.float32)
    down, right = down - rng.uniform(0, brush.pitch), right - rng.uniform(0, brush.pitch)
    turn = rng.uniform(0, math.pi)
    distance = rng.choice(
        [
            right * math.cos(turn) + down * math.sin(turn),
            abs(right) + down * rng.choice([-1, 1]),
            abs(down) + right * rng.choice([-1, 1]),
            abs(right) + abs(down),
            np.hypot(right, down),
        ]
    )
    lines = distance / (rng.uniform(0.25, 0.9) * CAPITAL) % 1 < rng.uniform(0.2, 0.5)
    _paste(brush, Image.fromarray(lines.astype(np.uint8) * rng.randint(30, 255)), x, y, ink)
