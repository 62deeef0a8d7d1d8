"""What stands close to a board and hides none of it: panels, lists, headings and stray letters."""

import string

import cv2
import numpy as np

from scripts.training.brush import mix, random_colour
from scripts.training.scenes.canvas import COLUMNS, EVERYWHERE, FAR, PITCH, ROWS, Area, Canvas, fill
from spellhelper.render.looks import Colour


def draw_neighbours(
    canvas: Canvas, board: Area, page: Colour, tile: Colour, gap_share: float = 1
) -> None:
    """A panel, a list, a terminal or a bank of buttons, on one or two sides."""
    rng = canvas.rng
    for side in sorted(set(rng.choices("LRRRBBT", k=rng.randint(1, 2)))):
        gap = rng.choice([rng.uniform(0, 0.12), rng.uniform(0.1, 0.6), rng.uniform(0.3, 1.5)])
        gap *= gap_share
        depth = rng.choice([rng.uniform(1, 6), FAR])
        ends = (rng.choice([0, 0, rng.uniform(-1.5, 2), FAR]) for _ in range(4))
        along = board.grown(*ends)
        area = {
            "L": along._replace(left=board.left - gap - depth, right=board.left - gap),
            "R": along._replace(left=board.right + gap, right=board.right + gap + depth),
            "T": along._replace(top=board.top - gap - depth, bottom=board.top - gap),
            "B": along._replace(top=board.bottom + gap, bottom=board.bottom + gap + depth),
        }[side].meet(EVERYWHERE)
        ground = rng.choice(
            [page, page, tile, canvas.near(page, 25), random_colour(rng), (0, 0, 0)]
        )
        if ground != page:
            fill(canvas.pixels, area, ground, rng.choice([0, rng.uniform(0, 0.4)]))
        rng.choice([_draw_list, _draw_list, _draw_buttons, Canvas.furnish])(canvas, area, ground)


def draw_heading(canvas: Canvas, board: Area, page: Colour) -> None:
    """A title, a score or the word being spelt, just above a board."""
    rng = canvas.rng
    height = rng.uniform(0.3, 1)
    baseline = board.top - rng.choice([rng.uniform(0.12, 0.6), rng.uniform(0.3, 1.5)])
    letters = rng.choice([string.ascii_uppercase, string.ascii_lowercase, string.digits])
    text = rng.choice(["", "", " "]).join(rng.choices(letters, k=rng.randint(1, 14)))
    x = rng.choice([board.left, rng.uniform(board.left - 1, board.right - 2)])
    if canvas.chance(0.25):
        page = random_colour(rng)
        right = rng.choice([board.right, x + len(text) * height * 0.8])
        pill = Area(x - 0.2, baseline - height - 0.2, right, baseline + 0.1)
        fill(canvas.pixels, pill, page, rng.uniform(0, 0.4))
    _text(canvas, text, x, baseline, height, random_colour(rng, page))


def draw_strays(canvas: Canvas, board: Area) -> None:
    """Letters and figures that happen to stand on the board's lattice, outside it."""
    rng, strays = canvas.rng, np.zeros((ROWS, COLUMNS), bool)
    left, top, right, bottom = map(int, board)
    rows = [int((bar.top + bar.bottom) / 2) for bar in canvas.bars] or [top - 1, bottom]
    for _ in range(rng.randint(1, 3)):
        row, column = rng.choice([*rows, top - 2, bottom + 1]), rng.randint(left - 1, right)
        if canvas.chance(0.25):
            row = rng.randrange(top, bottom)
            column = rng.choice([left - rng.randint(1, 3), right + rng.randint(0, 2)])
        run = rng.choice([1, 1, rng.randint(2, 8)]) if row in (top - 2, bottom + 1) else 1
        if 0 <= row < ROWS and column >= 0:
            strays[row, column : column + run] = True
    strays[top:bottom, left:right] = False
    if strays.any():
        row, column = np.argwhere(strays)[0] * PITCH + PITCH // 2
        ink = random_colour(rng, tuple(canvas.pixels[row, column].tolist()))
        masks = canvas.letter_masks(strays, rng.uniform(0.35, 0.65))
        canvas.blend(ink, np.roll(masks, (rng.randint(-2, 2), rng.randint(-2, 2)), (0, 1)))
        canvas.strays |= strays


def _draw_list(canvas: Canvas, area: Area, ground: Colour) -> None:
    """Words in lines, and in columns if there is room."""
    rng = canvas.rng
    height, ink = rng.uniform(0.2, 0.62), random_colour(rng, ground)
    letters = rng.choice([string.ascii_uppercase] * 2 + [string.ascii_lowercase])
    step, gap = (
        rng.choice([1, max(0.55, height * rng.uniform(1.4, 2.6))]),
        rng.choice(["", "", " "]),
    )
    inner = area.padded(-rng.uniform(0.05, 0.4))
    for y in np.arange(inner.top + height, inner.bottom, step)[: rng.randint(3, 20)].tolist():
        words = (gap.join(rng.choices(letters, k=rng.randint(3, 9))) for _ in range(3))
        room = int((inner.right - inner.left) / height / 0.9)
        _text(canvas, "    ".join(words)[: max(room, 0)], inner.left, y, height, ink)


def _draw_buttons(canvas: Canvas, area: Area, ground: Colour) -> None:
    """Rows of buttons, or of small tiles, each with a mark."""
    rng = canvas.rng
    height = rng.uniform(0.45, 1.1)
    width, colour = rng.choice([height, rng.uniform(1, 3)]), random_colour(rng)
    colour = rng.choice([colour, mix(ground, colour, 0.3), *canvas.colours[1:]])
    ink = mix(colour, random_colour(rng, colour), 0.5)
    for y in np.arange(area.top, area.bottom - height, height + 0.1)[: rng.randint(1, 20)].tolist():
        xs = np.arange(area.left + rng.uniform(0, 0.3), area.right - width, width + 0.1)
        for x in xs[:8].tolist():
            button = Area(x, y, x + width, y + height)
            fill(canvas.pixels, button, colour, 0.1)
            fill(canvas.pixels, button.padded(-0.3 * height), ink)


def _text(canvas: Canvas, text: str, x: float, y: float, height: float, ink: Colour) -> None:
    place, font = (round(x * PITCH), round(y * PITCH)), canvas.rng.choice([0, 2])
    cv2.putText(canvas.pixels, text, place, font, height * PITCH / 22, ink, 1, cv2.LINE_AA)
