"""What lies over finished tiles: the game's own selection line, and things that hide them."""

import math
import string

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from scripts.training.brush import CAPITAL, Brush, face, mix, random_colour
from spellhelper.render.looks import Colour
from spellhelper.vision.patches import Floats

_STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def draw_trace(brush: Brush, ink: Colour) -> None:
    """A line from the middle of one tile to the next, as a word is being spelt."""
    rng, cells = brush.rng, brush.image.width // brush.pitch
    path = [(rng.randrange(cells), rng.randrange(cells))]
    for _ in range(rng.randint(6, 18)):
        x, y = path[-1]
        onward = [(x + dx, y + dy) for dx, dy in _STEPS if (x + dx, y + dy) not in path]
        if onward := [cell for cell in onward if min(cell) >= 0 and max(cell) < cells]:
            path.append(rng.choice(onward))
    points = [((x + 0.5) * brush.pitch, (y + 0.5) * brush.pitch) for x, y in path]
    width, opacity = round(rng.uniform(0.12, 0.38) * CAPITAL), rng.randint(140, 255)
    mask = Image.new("L", brush.image.size)
    draw = ImageDraw.Draw(mask)
    draw.line(points, opacity, width)
    for point in points:
        draw.circle(point, width / 2, opacity)
    pale = mix((255, 255, 255), random_colour(rng), rng.uniform(0, 0.2))
    colour = pale if sum(ink) < 400 and rng.random() < 0.7 else random_colour(rng, against=ink)
    brush.image.paste(colour, (0, 0), mask)


def draw_cover(brush: Brush, tile: Colour) -> Floats:
    """A card, band, disc or finger. Returns how opaque it is at each pixel, from 0 to 1."""
    rng, size = brush.rng, brush.image.size
    mask = _outline(brush)
    if rng.random() < 0.3:
        shadow = mask.reduce(4).filter(ImageFilter.BoxBlur(rng.uniform(0.5, 2.5))).resize(size)
        brush.image.paste("black", (0, 0), shadow.point([v // 3 for v in range(256)]))
    colour = rng.choice([mix(tile, random_colour(rng), rng.uniform(0, 0.1)), random_colour(rng)])
    card = Image.new("RGB", size, rng.choice([colour, random_colour(rng)]))
    if rng.random() < 0.4:
        font, ink = face(brush.font, rng.choice([12, 18, 24])), random_colour(rng, against=colour)
        for y in range(rng.randrange(brush.pitch), size[1], 2 * brush.pitch):
            text = "".join(rng.choices(string.ascii_lowercase + "    ", k=20))
            ImageDraw.Draw(card).text((rng.uniform(0, size[0] / 2), y), text, ink, font)
    if rng.random() < 0.25:
        opacity = rng.uniform(0.4, 0.95)
        mask = mask.point([round(v * opacity) for v in range(256)])
    brush.image.paste(card, (0, 0), mask)
    return np.asarray(mask, np.float32) / 255


def _outline(brush: Brush) -> Image.Image:
    rng, side = brush.rng, brush.image.width
    mask = Image.new("L", brush.image.size)
    draw = ImageDraw.Draw(mask)
    x, y = rng.uniform(0.1, 0.9) * side, rng.uniform(0.1, 0.9) * side
    short, long = rng.uniform(0.25, 0.8) * brush.pitch, rng.uniform(1, 6) * brush.pitch
    match rng.randrange(6):
        case 0:
            draw.circle((x, y), short * 1.3, 255)
        case 1:
            turn = rng.uniform(0, 2 * math.pi)
            end = (x + side * math.cos(turn), y + side * math.sin(turn))
            draw.line([(x, y), end], 255, round(2 * short))
            draw.circle((x, y), short, 255)
        case shape:
            dx, dy = (
                (short, long) if shape == 2 else rng.choice([(long, short)] * 3 + [(short, long)])
            )
            draw.rounded_rectangle((x - dx, y - dy, x + dx, y + dy), rng.uniform(0, short), 255)
    return mask
