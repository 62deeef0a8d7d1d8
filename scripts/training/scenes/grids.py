"""Grids with no gravity: other games' tiles, word searches and crosswords."""

import cv2
import numpy as np

from scripts.training.brush import mix, random_colour
from scripts.training.scenes.canvas import (
    COLUMNS,
    EVERYWHERE,
    PITCH,
    ROWS,
    Area,
    Canvas,
    around,
    cell_area,
    enlarged,
    fill,
    stroke,
)
from scripts.training.scenes.neighbours import draw_heading, draw_neighbours
from spellhelper.vision.patches import Flags

_GAME_SIZES = [(4, 4)] * 14 + [(5, 5)] * 9 + [(3, 3), (6, 6), (7, 7), (4, 3), (5, 4), (8, 6)]


def draw_holed_game(canvas: Canvas) -> Area:
    return draw_game(canvas, holed=1)


def draw_game(canvas: Canvas, holed: float = 0.27) -> Area:
    """Tiles on a tray or a wallpaper. Returns the game's window."""
    rng = canvas.rng
    size = rng.choice([*_GAME_SIZES, *[(rng.randint(3, 10), rng.randint(3, 10))] * 5])
    board = _place(canvas, *size)
    page = rng.choice([random_colour(rng)] * 3 + [(255, 255, 255), canvas.near((30, 30, 30), 25)])
    tile = rng.choice([random_colour(rng), canvas.near((245, 240, 230), 20), canvas.near(page, 30)])
    canvas.colours = [page, tile]
    canvas.pixels = canvas.mottled(page, rng.choice([0, 0, 5, 15, 40]), grey=canvas.chance(0.7))
    canvas.furnish_round(board.grown(*(rng.uniform(0, 0.6) for _ in range(4))), page, 0.7)
    for margin in sorted((rng.uniform(0, 0.45) for _ in range(rng.randint(0, 2))), reverse=True):
        tray = rng.choice([random_colour(rng), canvas.near(page, 50)])
        fill(canvas.pixels, board.padded(margin), tray, rng.uniform(0, 0.4))
    if canvas.chance(0.35):
        canvas.draw_buttons(board)
    if canvas.chance(0.4):
        draw_neighbours(canvas, board, page, tile)
    if canvas.chance(0.3):
        draw_heading(canvas, board, page)
    if canvas.chance(holed):
        _punch_holes(canvas, board)
    gap, radius = rng.choice([0, 0.05, *[rng.uniform(0.03, 0.15)] * 3]), rng.uniform(-0.1, 0.4)
    rim = random_colour(rng, tile) if canvas.chance(0.3) else None
    others = [mix(tile, random_colour(rng), rng.uniform(0.2, 1)) for _ in range(3)]
    varied, badged, relief = (rng.choice([0, 0, rng.random()]) for _ in range(3))
    corner = rng.choice([0.15, 0.85]), rng.choice([0.15, 0.85])
    for row, column in np.argwhere(canvas.lettered).tolist():
        face = cell_area(row, column).padded(-gap)
        colour = rng.choice(others) if canvas.chance(varied) else tile
        edge = mix(colour, rim, 0.5) if rim else mix(colour, (0, 0, 0), relief / 2)
        fill(canvas.pixels, face, edge, max(radius, 0))
        fill(canvas.pixels, face.padded(-0.07), colour, max(radius, 0))
        if canvas.chance(badged):
            badge = Area(*[column + corner[0], row + corner[1]] * 2).padded(rng.uniform(0.06, 0.2))
            fill(canvas.pixels, badge, random_colour(rng), 0.2)
    masks = canvas.letter_masks(canvas.lettered, rng.uniform(0.33, 0.65))
    canvas.strokes = np.roll(masks, (rng.randint(-1, 1), rng.choice([-1, 0, 0, 0])), (0, 1))
    faded = canvas.noise.random((ROWS, COLUMNS)) < rng.choice([0, 0, 0, 0.2])
    opacity = enlarged(np.where(faded, rng.randint(70, 160), 255).astype(np.uint8))
    ink = np.asarray(cv2.multiply(canvas.strokes, opacity, scale=1 / 255), np.uint8)
    canvas.blend(random_colour(rng, tile), ink)
    canvas.rare = canvas.lettered & (canvas.noise.random((ROWS, COLUMNS)) < 0.04)
    if canvas.chance(0.2):
        canvas.trace(canvas.walk(rng.randint(2, 8)))
    side = rng.choice([0, rng.uniform(0, 0.8), 6, 6])
    return board.grown(side, rng.uniform(0, 8), side, rng.uniform(0, 6))


def draw_word_search(canvas: Canvas) -> Area:
    """Letters on a page, with a title and a list. Returns the page."""
    rng = canvas.rng
    rows = rng.randint(4, 18)
    board = _place(canvas, rows, min(COLUMNS - 3, rng.choice([rows, rng.randint(4, 13)])))
    paper = canvas.near((245, 245, 240), 25) if canvas.chance(0.7) else random_colour(rng)
    ink = random_colour(rng, paper) if sum(paper) < 600 or canvas.chance(0.2) else (20, 20, 20)
    canvas.colours = [paper]
    canvas.pixels = canvas.mottled(paper, rng.choice([0, 0, 3, 8]))
    canvas.furnish_round(board.grown(*(rng.uniform(0.2, 1.5) for _ in range(4))), paper, 0.6)
    if canvas.chance(0.6):
        draw_neighbours(canvas, board.padded(rng.uniform(0, 0.5)), paper, paper)
    if canvas.chance(0.4):
        draw_heading(canvas, board.padded(0.15), paper)
    if canvas.chance(0.35):
        frame = board.padded(rng.uniform(0, 0.8))
        fill(canvas.pixels, frame.padded(rng.choice([0.07, 0.14, 3])), random_colour(rng), 0.1)
        fill(canvas.pixels, frame, paper)
    if canvas.chance(0.35):
        rule = mix(paper, ink, rng.uniform(0.1, 0.7))
        part = canvas.pixels[board.grown(0, 0, 1 / PITCH, 1 / PITCH).pixels]
        part[::PITCH] = part[:, ::PITCH] = rule
        if canvas.chance(0.3):  # A crossword.
            canvas.blank = canvas.lettered & (canvas.noise.random((ROWS, COLUMNS)) < 0.17)
            canvas.lettered &= ~canvas.blank
            squares = rng.choice([ink, random_colour(rng, paper)])
            for row, column in np.argwhere(canvas.blank).tolist():
                fill(canvas.pixels, cell_area(row, column), squares)
    elif canvas.chance(0.06):
        _punch_holes(canvas, board)
    canvas.rare = canvas.lettered & (canvas.noise.random((ROWS, COLUMNS)) < rng.uniform(0, 0.18))
    for _ in range(rng.randint(1, 6) * canvas.chance(0.25)):
        _ring_word(canvas, board, mix(paper, random_colour(rng), rng.uniform(0.2, 0.7)))
    lower = canvas.chance(0.2)
    capital = rng.uniform(0.35, 0.5 if lower else 0.8)
    canvas.strokes = canvas.letter_masks(canvas.lettered, capital, lower=lower)
    canvas.blend(ink, canvas.strokes)
    return board.grown(*(2 ** rng.uniform(-2, 4) for _ in range(4))).meet(EVERYWHERE)


def draw_cropped_word_search(canvas: Canvas) -> Area:
    page, letters = draw_word_search(canvas), around(canvas.lettered | canvas.blank)
    canvas.shown = letters.grown(*(canvas.rng.uniform(-0.04, 0.2) for _ in range(4)))
    return page


def draw_menu(canvas: Canvas) -> Area:
    """No board: a page of text and buttons, with letters strewn over it, on tiles or not."""
    rng, page = canvas.rng, random_colour(canvas.rng)
    canvas.pixels = canvas.mottled(page, rng.choice([0, 0, 10, 40]))
    tile = rng.choice([random_colour(rng), (255, 255, 255)])
    area = _place(canvas, rng.choice([1, 2, rng.randint(3, 12)]), rng.randint(2, 11))
    low = area.bottom - area.top <= 2
    strewn: Flags = canvas.lettered & (
        canvas.noise.random((ROWS, COLUMNS)) < rng.uniform(0.12, 0.4)
    )
    canvas.lettered[:], canvas.strays = False, strewn
    for _ in range(rng.randint(low, 2)):
        canvas.furnish(rng.choice([EVERYWHERE, area.padded(2)]), page)
    if low or canvas.chance(0.5):
        canvas.write(canvas.pixels, area.padded(1), random_colour(rng, page), rng.uniform(0.3, 0.6))
    tiled, gap = not low and canvas.chance(0.7), rng.choice([0, 0.06, 0.1])
    ground = tile if tiled else page
    for row, column in np.argwhere(strewn).tolist():
        fill(canvas.pixels, cell_area(row, column).padded(-gap), ground, gap)
    canvas.blend(random_colour(rng, ground), canvas.letter_masks(strewn, rng.uniform(0.4, 0.6)))
    return area.padded(rng.uniform(1, 9))


def _punch_holes(canvas: Canvas, board: Area) -> None:
    """Take tiles out, at random or in a pattern."""
    part = canvas.lettered[int(board.top) : int(board.bottom), int(board.left) : int(board.right)]
    holes = canvas.noise.random(part.shape) < canvas.rng.uniform(0.03, 0.22)
    holes[0, 0] |= canvas.chance(0.6)
    if canvas.chance(0.6):
        holes = holes | holes[::-1]
        holes = holes | holes[:, ::-1]
    if holes.mean() < 0.45:
        part &= ~holes


def _place(canvas: Canvas, rows: int, columns: int) -> Area:
    top = canvas.rng.randint(min(max(1, 11 - rows), ROWS - 1 - rows), max(1, ROWS - 3 - rows))
    margin = min(4, (COLUMNS - columns - 1) // 2)
    left = canvas.rng.randint(margin, COLUMNS - margin - columns)
    canvas.lettered[top : top + rows, left : left + columns] = True
    return Area(left, top, left + columns, top + rows)


def _ring_word(canvas: Canvas, board: Area, colour: tuple[int, int, int]) -> None:
    """A found word's highlight or pencil loop, which lies behind its letters."""
    rng, (row, column) = canvas.rng, canvas.walk(0)[0]
    down, right = rng.choice([(0, 1), (1, 0), (1, 1), (1, -1)])
    room = [board.bottom - 1 - row] * down
    room += [board.right - 1 - column if right > 0 else column - board.left] * abs(right)
    length = min(rng.randint(3, 8), *room)
    ends = [(column + 0.5 + n * right, row + 0.5 + n * down) for n in (0, length)]
    mask = np.zeros_like(canvas.strokes)
    stroke(mask, ends, 255, rng.uniform(0.7, 0.9))
    if canvas.chance(0.5):
        stroke(mask, ends, 0, 0.6)
    cv2.copyTo(canvas.plain(colour), mask // 128, canvas.pixels)
