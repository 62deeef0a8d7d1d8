"""A tower at some stage of a game, in a game's window."""

from dataclasses import replace

import cv2
import numpy as np

from scripts.training.brush import brightness, mix, random_colour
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
    stroke,
)
from scripts.training.scenes.neighbours import draw_heading, draw_neighbours
from scripts.training.scenes.wear import draw_twin
from spellhelper.editions import (
    CLASSIC,
    CUBE,
    NARROWEST_TOWER,
    RISING_START_ROWS,
    STANDARD_TOWER,
    Size,
)
from spellhelper.render.looks import LOOKS, Colour, Look
from spellhelper.render.tiles import star_points
from spellhelper.vision.patches import Indices

_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)
_RED = (230, 30, 50)
_STAGES = {"full": 24, "begun": 9, "played": 27, "few tiles": 13, "few columns": 5, "blanks": 1}
_STAGES |= {"level": 12, "rising": 11}
_COMMONER_LOOKS = ("classic",) * 4 + ("classic-dark", "puzzmo") * 2 + ("plus", "plus-dark")
_RIMS = np.tile(np.pad(np.zeros((PITCH - 2,) * 2, np.uint8), 1, constant_values=1), (ROWS, COLUMNS))
_BLANK_SHARE, _RARE_SHARE = 0.045, 0.035


def draw_tower(canvas: Canvas) -> Area:
    """Returns the game's window."""
    rng, look = canvas.rng, _look(canvas)
    stage = rng.choices(list(_STAGES), list(_STAGES.values()))[0]
    rises, bare = stage in ("level", "rising"), canvas.chance(0.12)
    size = _size(canvas, look, odd=canvas.chance(0.5 if bare else 0.04), rises=rises)
    floor = rng.randint(max(15, size.rows + 1), 19)
    left = rng.randint(2, COLUMNS - 2 - size.columns)
    field = Area(left, floor - size.rows, left + size.columns, floor)
    heights = np.zeros(COLUMNS, int)
    heights[left : left + size.columns] = _heights(canvas, size, stage)
    depths = floor - np.arange(ROWS)[:, None]
    tiled = (depths > 0) & (depths <= heights)
    share = _BLANK_SHARE * rng.uniform(0.4, 4 if rises and canvas.chance(0.3) else 1.8)
    shares = np.where(depths == heights, 3 * share, share)  # Only those on top are hard to tell.
    canvas.blank = tiled & (canvas.noise.random(tiled.shape) < shares)
    canvas.blank &= (tiled & ~canvas.blank).sum() > 1
    canvas.blank |= tiled & (stage == "blanks")
    canvas.lettered = tiled & ~canvas.blank
    canvas.colours = [look.page, look.page, look.tile, look.blank]
    canvas.well = field._replace(top=around(tiled).top)
    if bare:  # Nothing but the page is round it.
        canvas.pixels = canvas.plain(look.page)
        window = field._replace(top=rng.choice([field.top, canvas.well.top]))
        window = window.padded(rng.uniform(0.2, 0.9))
    else:
        window = _draw_window(canvas, look, field)
        if canvas.chance((0.7 if rises else 0.4) if look.line else 0.1):
            look = _draw_well(canvas, look, field)
    _draw_tiles(canvas, look, field)
    if canvas.chance(0.4 if stage == "rising" else 0.03):
        _wash_columns(canvas, field, heights)
    return window


def draw_hemmed_tower(canvas: Canvas) -> Area:
    """A tower with other things right against its well."""
    window, tiled = draw_tower(canvas), canvas.lettered | canvas.blank
    if not tiled.any():
        return window
    tiles = around(tiled)
    board = tiles.grown(0, canvas.rng.uniform(0, 8), 0, 0)
    canvas.well = canvas.well and canvas.well.meet(tiles.grown(0, FAR, 0, 0))
    draw_neighbours(canvas, board, canvas.colours[0], canvas.colours[2], gap_share=0.15)
    return window.grown(canvas.rng.uniform(0, 3), 0, canvas.rng.uniform(2, 7), 1)


def draw_phone_tower(canvas: Canvas) -> Area:
    """A tower that fills the picture's width, but for a pixel or two."""
    window, well = draw_tower(canvas), canvas.well
    if well and well.right - well.left >= NARROWEST_TOWER:
        left, right = (canvas.rng.uniform(0.02, 0.14) for _ in range(2))
        canvas.shown = well.grown(left, FAR, right, FAR).meet(window.grown(FAR, 0, FAR, 0))
    return window


def draw_twin_towers(canvas: Canvas) -> Area:
    """Two games side by side, about a cell apart."""
    rng, window = canvas.rng, draw_tower(canvas)
    game, well = canvas.pixels, canvas.well or window
    gap, way = rng.choice([1, rng.gauss(1, 0.15), rng.uniform(0.5, 2)]), rng.choice([-1, 1])
    if well.right - well.left >= NARROWEST_TOWER:
        draw_twin(canvas, game, way * (well.right - well.left + gap))
        own = well.grown(FAR if way > 0 else gap / 2, FAR, FAR if way < 0 else gap / 2, FAR)
        canvas.pixels[own.meet(EVERYWHERE).pixels] = game[own.meet(EVERYWHERE).pixels]
        divider = rng.choice([0, rng.uniform(0.1, 0.3)]) * gap
        middle = own.right if way > 0 else own.left
        fill(
            canvas.pixels,
            Area(middle - divider, 0, middle + divider, ROWS),
            rng.choice([_WHITE, _BLACK]),
        )
    return window.grown(FAR, 0, FAR, 0)


def _size(canvas: Canvas, look: Look, *, odd: bool, rises: bool) -> Size:
    rng = canvas.rng
    if odd:
        return Size(rng.randint(2, 15), rng.choice([rng.randint(4, 10), 8, 9]))
    if look.name.startswith("classic"):
        return rng.choice([*CLASSIC.towers, *CLASSIC.towers[:2], *CLASSIC.towers[:1]])
    if rises:
        return rng.choice([STANDARD_TOWER, Size(rng.randint(10, 15), rng.randint(8, 9))])
    return rng.choice([STANDARD_TOWER] * 9 + [CUBE if look.star_shape else Size(7, 7)])


def _look(canvas: Canvas) -> Look:
    rng = canvas.rng
    look = rng.choice([*LOOKS.values(), *[LOOKS[name] for name in _COMMONER_LOOKS]])
    if canvas.chance(0.2):
        tile = random_colour(rng)
        shade = _BLACK if brightness(tile) > rng.uniform(60, 190) else _WHITE
        look = replace(
            look,
            tile=tile,
            letter=random_colour(rng, tile),
            page=rng.choice([random_colour(rng), canvas.near(tile, 30)]),
            blank=mix(
                tile, rng.choice([shade] * 5 + [random_colour(rng, tile)]), rng.uniform(0.25, 1)
            ),
            line=look.line and canvas.near(tile, 60),
        )
    elif look.line and canvas.chance(0.3):  # Each mode has its own colour.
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
    if stage == "level":
        return [rng.choice([min(RISING_START_ROWS, rows), rng.randint(1, rows)])] * columns
    if stage == "rising":
        level, spread = rng.uniform(2, rows), rng.uniform(0.3, 1.3)
        edges = [rng.uniform(0, 3), *[0] * (columns - 2), rng.uniform(0, 3)]
        return [min(rows, max(1, round(rng.gauss(level + edge, spread)))) for edge in edges]
    if stage == "few columns":
        first, count = rng.randrange(columns - 1), rng.randint(1, 4)
        return [rng.randint(2, min(rows, 9)) * (0 <= n - first < count) for n in range(columns)]
    if stage in ("few tiles", "blanks"):
        chosen = rng.sample(range(columns), rng.randint(1, columns if stage == "few tiles" else 3))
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
    canvas.furnish_round(field.grown(*(rng.uniform(0.15, 1.5) for _ in range(4))), look.page, 0.2)
    if canvas.chance(0.35):  # Web pages do not centre it, and have things beside it.
        page = page.grown(
            rng.choice([0, rng.uniform(0, 5)]), 0, rng.uniform(1, 8), rng.uniform(0, 3)
        )
        draw_neighbours(canvas, field, look.page, look.tile)
    if page.right - page.left > field.right - field.left + 5 or side > 2.5:
        canvas.well = around(canvas.lettered | canvas.blank)
    if canvas.chance(0.3):
        tallest = around(canvas.lettered | canvas.blank).top
        draw_heading(canvas, field._replace(top=rng.choice([field.top] * 2 + [tallest])), look.page)
    dark = mix(_BLACK, rng.choice([look.page, _WHITE]), rng.uniform(0, 0.22))
    header = rng.choice([look.tile, look.tile, _WHITE, _BLACK, random_colour(rng)])
    toolbar = (
        dark if below < 0.12 else rng.choice([dark, look.blank, look.tile, random_colour(rng)])
    )
    top = _draw_bars(canvas, page._replace(bottom=page.top), header, -1)
    bottom = _draw_bars(canvas, page._replace(top=page.bottom), toolbar, 1)
    return page._replace(top=top, bottom=bottom)


def _draw_page(canvas: Canvas, look: Look, field: Area) -> None:
    """Classic shades its page from top to bottom."""
    rng = canvas.rng
    canvas.pixels = canvas.plain(look.page)
    if not look.line:
        return
    if canvas.chance(0.75):
        foot = rng.choice([canvas.near(look.page, 25), mix(look.page, _BLACK, rng.uniform(0, 0.3))])
        shades = np.linspace(look.page, foot, ROWS * PITCH)
        shift = rng.choice([0, 0, rng.uniform(-0.4, 0.4)])
        for rows in (1, 2) * canvas.chance(0.7):
            shades[round((field.bottom - rows + shift) * PITCH) :] *= rng.uniform(0.65, 0.88)
        canvas.pixels = np.repeat(shades.astype(np.uint8)[:, None], COLUMNS * PITCH, axis=1)


def _draw_well(canvas: Canvas, look: Look, field: Area) -> Look:
    """Tint, rule or box the cells that tiles can fill. Returns the look of the tiles in it."""
    rng, canvas.well = canvas.rng, field
    tint = mix(look.page, rng.choice([look.tile, _WHITE, _BLACK]), rng.uniform(0.15, 0.85))
    if canvas.chance(0.12):  # Some programs draw a blank as an empty cell.
        tint = rng.choice([_BLACK, look.blank, random_colour(rng, look.tile)])
        look = replace(look, blank=tint)
        canvas.blank &= np.logical_or.accumulate(canvas.lettered, axis=0)
    style = rng.choice(["tinted", "ruled", "ruled", "ruled", "lines", "boxed"])
    if style in ("tinted", "ruled") or look.blank == tint:
        fill(canvas.pixels, field, tint)
    else:
        tint = look.page
    rule = mix(tint, random_colour(rng, tint), rng.uniform(0.08, 0.6))
    if style in ("ruled", "lines"):
        inset, part = rng.choice([0, 1]), canvas.pixels[field.pixels]
        part[inset::PITCH] = part[:, inset::PITCH] = rule
        if canvas.chance(0.6):
            part[PITCH - 1 - inset :: PITCH] = part[:, PITCH - 1 - inset :: PITCH] = rule
    if style == "boxed":
        left, top, right, bottom = field.padded(0.04)
        corners = [(left, top), (left, bottom), (right, bottom), (right, top), (left, top)]
        stroke(canvas.pixels, corners, random_colour(rng, tint), rng.uniform(0.05, 0.14))
    if canvas.chance(0.5):
        line = field._replace(top=field.top - rng.uniform(0.05, 0.16), bottom=field.top + 0.03)
        fill(canvas.pixels, line, rng.choice([_RED, random_colour(rng, tint)]))
    return look


def _draw_bars(canvas: Canvas, edge: Area, colour: Colour, outward: int) -> float:
    """A bar past an edge of the page, and perhaps the system's past that. Returns their end."""
    rng, end = canvas.rng, edge.top
    for _ in range(rng.choice([1, 1, 2])):
        start, end = end, end + outward * rng.uniform(0.7, 1.7)
        bar = edge._replace(top=min(start, end), bottom=max(start, end))
        fill(canvas.pixels, bar, colour)
        canvas.bars.append(bar)
        ink = rng.choice([random_colour(rng, colour), _WHITE if sum(colour) < 380 else _BLACK])
        if canvas.chance(0.6):
            canvas.write(canvas.pixels, bar, ink, rng.uniform(0.2, 0.65))
        if canvas.chance(0.6):
            canvas.draw_icons(bar, ink)
        if canvas.chance(0.3):
            fill(canvas.pixels, edge._replace(top=start - 0.04, bottom=start + 0.04), _BLACK)
        colour = rng.choice([_BLACK, _BLACK, random_colour(rng)])
    return end


def _wash_columns(canvas: Canvas, field: Area, heights: Indices) -> None:
    """The game warns of its tallest columns in red."""
    rng = canvas.rng
    share, whole = rng.uniform(0.12, 0.5), canvas.chance(0.6)
    for column in np.flatnonzero(heights >= max(1, heights.max() - rng.randint(0, 2))).tolist():
        top = field.top if whole else field.bottom - heights[column]
        canvas.tint(Area(column, top, column + 1, field.bottom), _RED, share)


def _draw_tiles(canvas: Canvas, look: Look, field: Area) -> None:
    rng, lettered, tiled = canvas.rng, canvas.lettered, canvas.lettered | canvas.blank
    grounds = np.full((ROWS, COLUMNS, 3), look.tile, np.float32)
    canvas.rare = lettered & (canvas.noise.random(tiled.shape) < _RARE_SHARE)
    grounds[canvas.rare] = look.rare if canvas.chance(0.93) else look.tile
    path = canvas.walk(rng.randint(0, 10)) if lettered.any() and canvas.chance(0.3) else []
    if path:
        chosen = np.zeros_like(tiled, np.uint8)
        chosen[tuple(np.transpose(path))] = 1
        if canvas.chance(0.3):  # The tiles that the word would clear.
            cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
            tint = rng.choice([look.page, random_colour(rng)])
            grounds[cv2.dilate(chosen, cross) > 0] = mix(look.tile, tint, rng.uniform(0.4, 1))
        grounds[chosen > 0] = rng.choice([look.selected, random_colour(rng)])
    starred = "classic" not in look.name and bool(lettered.any())
    stars = [canvas.walk(0)[0] for _ in range(rng.randint(0, 3) * starred)]
    for cell in stars * (not look.star_shape):
        grounds[cell] = look.star
    grounds[canvas.blank] = look.blank
    for row, shade in enumerate(
        look.top_shades * (field.bottom - field.top == STANDARD_TOWER.rows)
    ):
        grounds[int(field.top) + row] *= 1 - shade
    layer = enlarged(grounds.astype(np.uint8))
    faces = enlarged(tiled.astype(np.uint8))
    if look.line:
        line = canvas.plain(mix(look.tile, look.line, rng.uniform(0.2, 0.6)))
        cv2.copyTo(line, _RIMS * enlarged(lettered.astype(np.uint8)), layer)
    if canvas.chance(0.07):  # A narrow gap parts the tiles.
        faces[::PITCH] = faces[:, ::PITCH] = 0
    cv2.copyTo(layer, faces, canvas.pixels)
    for row, column in stars * look.star_shape:
        outline = np.array(star_points(column + 0.5, row + 0.53, 0.49)) * PITCH - 0.5
        cv2.fillPoly(canvas.pixels, [outline.round().astype(np.int32)], look.star, cv2.LINE_AA)
    canvas.strokes = canvas.letter_masks(lettered, rng.uniform(0.44, 0.6))
    canvas.blend(look.letter, canvas.strokes)
    numbered = canvas.noise.random(tiled.shape) < rng.random() ** 2 * canvas.chance(0.25)
    colour = mix(look.tile, look.letter, 0.35)
    for row, column in np.argwhere(lettered & numbered).tolist():  # Minimum lengths.
        digit = cell_area(row, column)
        digit = digit.grown(-rng.uniform(0.7, 0.8), -0.07, -0.07, -rng.uniform(0.6, 0.78))
        fill(canvas.pixels, digit, colour)
    if path and canvas.chance(0.4):
        canvas.trace(path)
