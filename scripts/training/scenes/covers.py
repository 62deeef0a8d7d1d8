"""What comes between a board and its picture: cards, panels, fingers and a pointer."""

import math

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
    fill,
    stroke,
)
from spellhelper.geometry import Pixels
from spellhelper.render.looks import Colour

_SHAPES = {"card": 36, "panel": 28, "band": 12, "disc": 10, "finger": 8, "scribble": 8}
_ARROW = np.array([(0, 0), (0, 0.85), (0.2, 0.65), (0.4, 1), (0.35, 0.6), (0.6, 0.6)])


def draw_cover(canvas: Canvas, window: Area) -> Pixels:
    """Lay something over a board, or near it. Returns its mask."""
    rng = canvas.rng
    shape = rng.choices(list(_SHAPES), list(_SHAPES.values()))[0]
    mask = _mask(canvas, shape, window)
    if canvas.chance(0.08):  # A dialog dims all that is behind it.
        canvas.pixels = np.asarray(cv2.convertScaleAbs(canvas.pixels, alpha=rng.uniform(0.35, 0.8)))
    if canvas.chance(0.3):
        shadow = cv2.blur(mask, (rng.choice([3, 5, 5, 9, 15]),) * 2) // rng.randint(2, 6)
        canvas.blend((0, 0, 0), np.asarray(shadow))
    colour = _colour(canvas, shape)
    layer = canvas.mottled(colour, rng.choice([0] * 7 + [6, 15, 60]), grey=canvas.chance(0.5))
    if canvas.chance(0.17):  # Frosted glass.
        behind = cv2.blur(canvas.pixels, (rng.randint(PITCH // 2, 2 * PITCH),) * 2)
        share = rng.uniform(0.1, 0.5)
        layer = np.asarray(cv2.addWeighted(behind, share, layer, 1 - share, 0))
    left, top, width, height = (side / PITCH for side in cv2.boundingRect(mask))
    face = Area(left, top, left + width, top + height).padded(-rng.uniform(0.1, 0.4))
    if shape == "panel" and canvas.chance(0.22):
        _draw_keys(canvas, layer, face, colour)
    elif shape in ("card", "panel", "band") and canvas.chance(0.45):
        canvas.write(layer, face, random_colour(rng, colour), rng.uniform(0.15, 0.45))
    opacity = rng.uniform(0.55, 1) if canvas.chance(0.1) else 1
    canvas.blend(layer, np.asarray(cv2.convertScaleAbs(mask, alpha=opacity)))
    return mask


def draw_aligned_cover(canvas: Canvas, window: Area) -> Pixels:
    """A plain cover that follows the cells, but could be neither blanks nor empty cells."""
    rng, mask = canvas.rng, np.zeros_like(canvas.strokes)
    area, tiled = cell_area(*canvas.walk(0)[0]), canvas.lettered | canvas.blank
    tiles, kind = around(tiled), rng.choice(["vivid", "vivid", "like blanks", "like the page"])
    is_full = tiled.sum() == (tiles.right - tiles.left) * (tiles.bottom - tiles.top) > 80
    if kind == "like the page" and is_full and tiles.left < area.left < tiles.right - 1:
        area, colour = area._replace(top=window.top, bottom=window.bottom), canvas.colours[0]
    elif kind == "like blanks" and canvas.well:
        area, colour = area.grown(*rng.sample([0, 0, 2, rng.randint(2, 4)], 4)), canvas.colours[-1]
    else:
        red, green, blue = rng.sample(
            [rng.randint(0, 70), rng.randint(150, 255), rng.randrange(256)], 3
        )
        area, colour = area.grown(0, 0, rng.choice([0, 0, 1]), 0), (red, green, blue)
    fill(mask, area, 255)
    canvas.blend(colour, mask)
    return mask


def draw_pointer(canvas: Canvas) -> None:
    """A mouse pointer, which is no cover."""
    rng, tiles = canvas.rng, around(canvas.lettered).padded(1)
    if canvas.blank.any() and canvas.chance(0.25):  # There it looks most like a letter.
        tiles = cell_area(*rng.choice(np.argwhere(canvas.blank).tolist())).grown(0, 0, -0.3, -0.3)
    tip = rng.uniform(tiles.left, tiles.right), rng.uniform(tiles.top, tiles.bottom)
    outline = [((_ARROW * rng.uniform(0.25, 0.6) + tip) * PITCH).astype(np.int32)]
    canvas.spoilt[int(np.clip(tip[1] + 0.2, 0, ROWS - 1)), int(np.clip(tip[0], 0, COLUMNS - 1))] = 1
    inside, rim = rng.sample([(0, 0, 0), (255, 255, 255)], 2)
    cv2.polylines(canvas.pixels, outline, True, mix(rim, inside, 0.3), 1, cv2.LINE_AA)
    cv2.fillPoly(canvas.pixels, outline, inside)


def _colour(canvas: Canvas, shape: str) -> Colour:
    rng = canvas.rng
    if shape == "finger" and canvas.chance(0.8):
        return canvas.near(mix((60, 40, 30), (245, 200, 170), rng.random()), 20)
    grey = rng.choice([rng.randint(0, 255), rng.randint(0, 60), rng.randint(235, 255)])
    alike = canvas.near(rng.choice(canvas.colours), rng.choice([4, 25, 25]))
    return rng.choice([(grey, grey, grey)] * 4 + [random_colour(rng), alike] * 2)


def _mask(canvas: Canvas, shape: str, window: Area) -> Pixels:
    rng, mask = canvas.rng, np.zeros_like(canvas.strokes)
    tiles = around(canvas.lettered | canvas.blank)
    row, column = canvas.walk(0)[0]
    if canvas.chance(0.4):  # The top of a column is where a cover shows least.
        row = int(canvas.lettered[:, column].argmax()) - rng.choice([0, 0, 1, 2])
    x, y = column + rng.random(), row + rng.random()
    if shape == "disc":
        stroke(mask, [(x, y), (x, y + rng.choice([0, 0.5]))], 255, rng.uniform(0.7, 2.8))
    elif shape == "finger":
        turn = rng.uniform(0, 2 * math.pi)
        base = x + FAR * math.cos(turn), y + FAR * math.sin(turn)
        stroke(mask, [(x, y), base], 255, rng.uniform(0.7, 2.2))
        mask = np.asarray(cv2.blur(mask, (rng.choice([1, 1, 3, 5]),) * 2))
    elif shape == "scribble":
        points = [
            (x + rng.uniform(-2, 2), y + rng.uniform(-2, 2)) for _ in range(rng.randint(1, 5))
        ]
        stroke(mask, [(x, y), *points], 255, rng.uniform(0.27, 0.7))
    else:
        area = _rectangle(canvas, shape, x, y, tiles, window)
        if snapped := canvas.chance(0.17):  # Edges that happen to follow the cells'.
            slack = rng.choice([0, 0.1])
            area = Area(*(round(side) + rng.gauss(0, slack) for side in area))
        square = canvas.chance(0.7 if shape == "panel" or snapped else 0.25)
        fill(mask, area, 255, 0 if square else rng.uniform(0, 0.5))
    return mask


def _rectangle(canvas: Canvas, shape: str, x: float, y: float, tiles: Area, window: Area) -> Area:
    rng = canvas.rng
    if shape == "card":
        width, height = (2 ** rng.uniform(-0.8, 2.8) / 2 for _ in range(2))
        width = rng.choice([width] * 4 + [rng.uniform(0.3, 0.6)])  # A volume bar.
        card = Area(x - width, y - height, x + width, y + height)
        if canvas.chance(0.3):  # A window that reaches in from a corner.
            across, down = rng.choice([(FAR, 0), (0, FAR)]), rng.choice([(FAR, 0), (0, FAR)])
            return card.grown(across[0], down[0], across[1], down[1])
        return card.grown(0, FAR, 0, FAR) if canvas.chance(0.06) else card
    if shape == "band":
        inset, bottom = rng.uniform(-0.3, 0.5), rng.choice([y, tiles.top + rng.uniform(0.3, 2.5)])
        return Area(window.left + inset, bottom - rng.uniform(1, 3.5), window.right - inset, bottom)
    whole, depth = rng.choice([EVERYWHERE.padded(1), window]), rng.uniform(0.3, rng.choice([2, 4]))
    return rng.choice(
        [
            *[whole._replace(top=tiles.bottom - depth * rng.uniform(1, 1.4))] * 3,
            whole._replace(top=rng.uniform(tiles.top + 1.8, tiles.bottom)),  # A scrolled page.
            whole._replace(bottom=tiles.top + depth),
            whole._replace(bottom=tiles.top + depth),
            whole._replace(left=tiles.right - depth),
            whole._replace(right=tiles.left + depth),
        ]
    )


def _draw_keys(canvas: Canvas, layer: Pixels, face: Area, ground: Colour) -> None:
    rng = canvas.rng
    width, key = rng.uniform(0.7, 1.1), rng.choice([canvas.near(ground, 80), (255, 255, 255)])
    ink = mix(key, random_colour(rng, key), 0.4)
    for line, y in enumerate(np.arange(face.top + rng.uniform(0, 1), ROWS, 1.4 * width)[:4]):
        for x in np.arange(face.left + line % 2 * width / 2, COLUMNS, width):
            area = Area(x, y, x + 0.85 * width, y + 1.15 * width)
            fill(layer, area, key)
            fill(layer, area.padded(-0.3 * width), ink)
