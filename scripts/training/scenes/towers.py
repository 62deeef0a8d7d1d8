"""A tower at some stage of a game, in a game's window."""

from dataclasses import replace

import cv2
import numpy as np

from scripts.training.brush import mix, random_colour
from scripts.training.scenes.canvas import (
    COLUMNS,
    EVERYWHERE,
    FAR,
    PITCH,
    ROWS,
    Area,
    Canvas,
    around,
    cell_area,
    enlarged,
    fill,
)
from spellhelper.editions import CLASSIC, CUBE, RISING_START_ROWS, STANDARD_TOWER, Size
from spellhelper.render.looks import LOOKS, Colour, Look
from spellhelper.render.tiles import star_points
from spellhelper.vision.patches import Flags

_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)
_STAGES = {"full": 30, "begun": 12, "played": 38, "few tiles": 14, "rising": 2, "level": 2}
_COMMONER_LOOKS = ("classic",) * 5 + ("classic-dark", "puzzmo")
_BLANK_SHARE, _RARE_SHARE = 0.04, 0.035


def draw_tower(canvas: Canvas) -> Area:
    """Returns the game's window."""
    rng, look = canvas.rng, _look(canvas)
    sizes = CLASSIC.towers if look.name.startswith("classic") else [STANDARD_TOWER] * 9 + [CUBE]
    size = rng.choice([*sizes, *sizes[:2], *sizes[:1]])
    floor, left = (
        rng.randint(max(14, size.rows + 1), 19),
        rng.randint(1, COLUMNS - 1 - size.columns),
    )
    field = Area(left, floor - size.rows, left + size.columns, floor)
    stage = rng.choices(list(_STAGES), list(_STAGES.values()))[0]
    heights = np.zeros(COLUMNS, int)
    heights[left : left + size.columns] = _heights(canvas, size, stage)
    depths = floor - np.arange(ROWS)[:, None]
    tiled = (depths > 0) & (depths <= heights)
    canvas.blank = tiled & (canvas.noise.random(tiled.shape) < _BLANK_SHARE * rng.uniform(0.5, 1.5))
    canvas.blank &= (tiled & ~canvas.blank).sum() > 1
    canvas.lettered = tiled & ~canvas.blank
    canvas.colours = [look.page, look.page, look.tile, look.blank]
    if stage == "level" or canvas.chance(0.08):  # Nothing but the page is round it.
        canvas.pixels = canvas.plain(look.page)
        window = field._replace(top=rng.uniform(field.top, around(tiled).top))
        window = window.padded(rng.uniform(0.2, 1))
    else:
        window = _draw_window(canvas, look, field)
    _draw_tiles(canvas, look, tiled, field)
    return window


def _look(canvas: Canvas) -> Look:
    rng = canvas.rng
    look = rng.choice([*LOOKS.values(), *[LOOKS[name] for name in _COMMONER_LOOKS]])
    if canvas.chance(0.15):
        tile = random_colour(rng)
        look = replace(
            look,
            tile=tile,
            letter=random_colour(rng, tile),
            page=rng.choice([random_colour(rng), canvas.near(tile, 30)]),
            blank=mix(tile, random_colour(rng, tile), rng.uniform(0.3, 1)),
            line=look.line and canvas.near(tile, 60),
        )
    elif look.line and canvas.chance(0.25):  # Each mode has its own colour.
        look = replace(look, page=mix(random_colour(rng), look.page, rng.uniform(0, 0.5)))
    elif canvas.chance(0.1):
        look = replace(look, blank=_BLACK)
    return replace(
        look,
        tile=canvas.near(look.tile, 3),
        page=canvas.near(look.page, 14 if look.line else 3),
        blank=canvas.near(look.blank, 25 if look.name == "classic" else 4),
        rare=rng.choice([look.rare, look.rare, mix(look.rare, look.tile, 0.6), random_colour(rng)]),
        line=look.line and mix(look.tile, look.line, rng.uniform(0.15, 1.1)),
    )


def _heights(canvas: Canvas, size: Size, stage: str) -> list[int]:
    rng, (rows, columns) = canvas.rng, size
    heights = [rows] * columns
    if stage == "rising":
        return [RISING_START_ROWS] * columns
    if stage == "level":
        return [rng.randint(1, rows)] * columns
    if stage == "few tiles":
        chosen = rng.sample(range(columns), rng.randint(2, columns))
        return [rng.choice([1, 1, 2, 3]) * (column in chosen) for column in range(columns)]
    if stage == "played":
        level, spread = rng.uniform(2, rows - 0.5), rng.uniform(0.7, 2.4)
        heights = [min(rows, max(0, round(rng.gauss(level, spread)))) for _ in heights]
        return heights if sum(heights) > 2 else [1] * columns
    for _ in range(rng.randint(1, 3) * (stage == "begun")):
        column = rng.randrange(columns)
        for _ in range(rng.choice([3, 4, 5, 9, 14])):
            heights[column] = max(heights[column] - 1, 1)
            column = min(columns - 1, max(0, column + rng.choice([-1, 0, 1])))
        if canvas.chance(0.15):  # A rare letter clears its row.
            heights = [max(height - 1, 1) for height in heights]
    return heights


def _draw_window(canvas: Canvas, look: Look, field: Area) -> Area:
    """The page, with a header above it and a toolbar below."""
    rng = canvas.rng
    side = rng.choice([0, rng.uniform(0.1, 0.5), rng.uniform(0.1, 1), rng.uniform(1, 6)])
    above = rng.choice([rng.uniform(0.05, 0.4), rng.uniform(0.1, 1.3), rng.uniform(1, 3), FAR])
    below = rng.choice([0, rng.uniform(0, 0.1), rng.uniform(0.12, 0.7), rng.uniform(0.2, 4)])
    if look.name.startswith("classic") and canvas.chance(0.55):  # As on a phone.
        side, below = rng.choice([0, rng.uniform(0, 0.4)]), rng.choice([0, rng.uniform(0, 0.1)])
        above = rng.choice([rng.uniform(0.05, 0.4), rng.uniform(0.3, 2.8)])
    elif canvas.chance(0.7):
        side, below = max(side, rng.uniform(0.12, 0.8)), max(below, rng.uniform(0.12, 0.6))
    page = field.grown(side, above, side, below)
    _draw_page(canvas, look, field)
    clear = field.grown(*(rng.uniform(0.15, 1.5) for _ in range(4)))
    canvas.furnish_round(clear, look.page, 0.2)
    dark = mix(_BLACK, rng.choice([look.page, _WHITE]), rng.uniform(0, 0.22))
    header = rng.choice([look.tile, look.tile, _WHITE, _BLACK, random_colour(rng)])
    toolbar = (
        dark if below < 0.12 else rng.choice([dark, look.blank, look.tile, random_colour(rng)])
    )
    top = _draw_bars(canvas, page._replace(bottom=page.top), header, -1)
    bottom = _draw_bars(canvas, page._replace(top=page.bottom), toolbar, 1)
    return page._replace(top=top, bottom=bottom)


def _draw_page(canvas: Canvas, look: Look, field: Area) -> None:
    """Classic shades its page from top to bottom, and tints and outlines the empty cells."""
    rng = canvas.rng
    canvas.pixels = canvas.plain(look.page)
    if not look.line:
        return
    if canvas.chance(0.6):
        foot = rng.choice([canvas.near(look.page, 25), mix(look.page, _BLACK, rng.uniform(0, 0.3))])
        shades = np.linspace(look.page, foot, ROWS * PITCH)
        shift = rng.choice([0, 0, rng.uniform(-0.4, 0.4)])
        for rows in (1, 2) * canvas.chance(0.6):
            shades[round((field.bottom - rows + shift) * PITCH) :] *= rng.uniform(0.7, 0.85)
        canvas.pixels = np.repeat(shades.astype(np.uint8)[:, None], COLUMNS * PITCH, axis=1)
    if canvas.chance(0.3):
        tint = mix(look.page, look.tile, rng.uniform(0.3, 0.8))
        fill(canvas.pixels, field, tint)
        outline, inset = mix(tint, look.page, rng.uniform(0, 0.5)), rng.choice([0, 1])
        part = canvas.pixels[field.pixels]
        part[inset::PITCH] = part[:, inset::PITCH] = outline
        part[PITCH - 1 - inset :: PITCH] = part[:, PITCH - 1 - inset :: PITCH] = outline


def _draw_bars(canvas: Canvas, edge: Area, colour: Colour, outward: int) -> float:
    """A bar past an edge of the page, and perhaps the system's past that. Returns their end."""
    rng, end = canvas.rng, edge.top
    for _ in range(rng.choice([1, 1, 2])):
        start, end = end, end + outward * rng.uniform(0.7, 1.7)
        bar = edge._replace(top=min(start, end), bottom=max(start, end))
        fill(canvas.pixels, bar, colour)
        ink = rng.choice([random_colour(rng, colour), _WHITE if sum(colour) < 380 else _BLACK])
        if canvas.chance(0.6):
            canvas.write(canvas.pixels, bar, ink, rng.uniform(0.2, 0.65))
        if canvas.chance(0.6):
            canvas.draw_icons(bar, ink)
        if canvas.chance(0.3):
            fill(canvas.pixels, edge._replace(top=start - 0.04, bottom=start + 0.04), _BLACK)
        colour = rng.choice([_BLACK, _BLACK, random_colour(rng)])
    return end


def _draw_tiles(canvas: Canvas, look: Look, tiled: Flags, field: Area) -> None:
    rng, lettered = canvas.rng, canvas.lettered
    grounds = np.full((ROWS, COLUMNS, 3), look.tile, np.float32)
    grounds[canvas.noise.random(tiled.shape) < _RARE_SHARE] = look.rare
    path = canvas.walk(rng.randint(0, 8)) if canvas.chance(0.3) else []
    if path:
        chosen = np.zeros_like(tiled, np.uint8)
        chosen[tuple(np.transpose(path))] = 1
        if canvas.chance(0.3):  # The tiles that the word would clear.
            cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
            grounds[cv2.dilate(chosen, cross) > 0] = mix(look.tile, look.page, rng.uniform(0.4, 1))
        grounds[chosen > 0] = rng.choice([look.selected, random_colour(rng)])
    stars = [canvas.walk(0)[0] for _ in range(rng.randint(0, 3) * ("classic" not in look.name))]
    for cell in stars * (not look.star_shape):
        grounds[cell] = look.star
    grounds[canvas.blank] = look.blank
    for row, shade in enumerate(look.top_shades * (field.bottom - field.top > CUBE.rows)):
        grounds[int(field.top) + row] *= 1 - shade
    layer = enlarged(grounds.astype(np.uint8))
    if look.line:
        lines = np.zeros(canvas.strokes.shape, np.uint8)
        lines[::PITCH] = lines[:, ::PITCH] = lines[PITCH - 1 :: PITCH] = 1
        lines[:, PITCH - 1 :: PITCH] = 1
        line = canvas.plain(mix(look.tile, look.line, rng.uniform(0.2, 0.6)))
        cv2.copyTo(line, lines * enlarged(lettered.astype(np.uint8)), layer)
    cv2.copyTo(layer, enlarged(tiled.astype(np.uint8)), canvas.pixels)
    for row, column in stars * look.star_shape:
        outline = np.array(star_points(column + 0.5, row + 0.53, 0.49)) * PITCH - 0.5
        cv2.fillPoly(canvas.pixels, [outline.round().astype(np.int32)], look.star, cv2.LINE_AA)
    canvas.strokes = canvas.letter_masks(lettered, rng.uniform(0.44, 0.6))
    canvas.blend(look.letter, canvas.strokes)
    for _ in range(rng.randint(2, 20) * canvas.chance(0.25)):  # Minimum lengths.
        digit = cell_area(*rng.choice(np.argwhere(lettered).tolist()))
        digit = digit.grown(-rng.uniform(0.7, 0.8), -0.07, -0.07, -rng.uniform(0.6, 0.78))
        fill(canvas.pixels, digit.meet(EVERYWHERE), mix(look.tile, look.letter, 0.35))
    if path and canvas.chance(0.4):
        canvas.trace(path)
