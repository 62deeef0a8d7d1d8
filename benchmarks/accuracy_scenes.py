"""Seeded pictures with known boards: real screenshots changed, and rendered ones."""

from __future__ import annotations

import json
import random
import string
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from benchmarks import wear
from benchmarks.accuracy_camera import photograph
from benchmarks.accuracy_covers import cover
from benchmarks.accuracy_surroundings import draw_well, holed_game, with_neighbours
from benchmarks.common import SCREENSHOTS
from benchmarks.fonts import UNSEEN, font_files
from spellhelper.board import Board, Cell, Tile
from spellhelper.capture.pictures import decode_picture
from spellhelper.editions import RISING_START_ROWS, TOWER_BAG
from spellhelper.geometry import Lattice
from spellhelper.render.looks import LOOKS, Look
from spellhelper.render.tiles import capital_font, draw_board, text_font
from spellhelper.vision.reader import Reader

_UNLISTED_BOXES = {"classic/iphone-x.png": (12, 636, 1113, 2104)}
_EARLY = ("full", "played")
_BAG = [letter for letter, count in TOWER_BAG.items() for _ in range(count)]


@dataclass(frozen=True)
class Scene:
    image: Image.Image
    board: Board
    lattice: Lattice
    """Where the cells lay before any wear."""
    tags: tuple[str, ...]
    well_height: int | None = None
    """Where the picture shows it."""

    @property
    def pitch(self) -> float:
        return self.lattice.cell_height


def _heights(rng: random.Random, rows: int, columns: int, stage: str) -> list[int]:
    if stage == "full":
        return [rows] * columns
    if stage == "few tiles":
        chosen = rng.sample(range(columns), rng.randint(3, 5))
        return [rng.choice([1, 1, 2, 3]) * (column in chosen) for column in range(columns)]
    if stage == "opening":
        return [RISING_START_ROWS] * columns
    if stage == "rising":
        level = rng.uniform(3, rows - 2)
        return [min(rows - 1, max(1, round(rng.gauss(level, 0.9)))) for _ in range(columns)]
    level = rng.uniform(2, rows - 1)
    return [min(rows, max(0, round(rng.gauss(level, 1.8)))) for _ in range(columns)]


def _stack(
    rng: random.Random, columns: list[list[tuple[Cell, Tile]]], stage: str
) -> dict[Cell, tuple[Cell, Tile]]:
    """Keep some of each column's tiles and let them fall: what now stands where, and whence."""
    rows = len(columns[0])
    while True:
        placed = {}
        for column, height in enumerate(_heights(rng, rows, len(columns), stage)):
            for place, index in enumerate(sorted(rng.sample(range(rows), height))):
                placed[rows - height + place, column] = columns[column][index]
        if sum(not tile.is_blank for _, tile in placed.values()) >= 3:
            return placed


def _board(placed: dict[Cell, tuple[Cell, Tile]], rows: int, columns: int) -> Board:
    tiles = {cell: tile for cell, (_, tile) in placed.items()}
    return Board(tuple(tuple(tiles.get((r, c)) for c in range(columns)) for r in range(rows)))


def _columns(board: Board) -> list[list[tuple[Cell, Tile]]]:
    return [[item for item in board.items() if item[0][1] == c] for c in range(board.width)]


@cache
def screenshots() -> list[tuple[str, Image.Image, Board, Lattice]]:
    """The whole-screen classic pictures, whose tiles can be cut out."""
    found = []
    for name, label in json.loads((SCREENSHOTS / "labels.json").read_text()).items():
        if box := label.get("grid_box", _UNLISTED_BOXES.get(name)):
            image = Image.fromarray(decode_picture((SCREENSHOTS / name).read_bytes(), name))
            board = Board.from_text(" ".join(label["rows"]))
            size = (box[2] - box[0]) / board.width, (box[3] - box[1]) / board.height
            at = Lattice(box[0], box[1], *size, board.height, board.width)
            found.append((Path(name).stem, image, board, at))
    return found


def emptied(image: Image.Image, at: Lattice) -> Image.Image:
    """A screenshot without its tiles: the page beside them, or else above them, is spread out."""
    pixels, box = np.array(image), at.bounds
    rows, columns = slice(box.top - 1, box.bottom), slice(max(box.left - 1, 0), box.right + 1)
    if box.left > 8:
        pixels[rows, columns] = pixels[rows, box.left // 2, None]
    else:
        pixels[rows, columns] = pixels[box.top - 12, columns]
    return Image.fromarray(pixels)


def screenshot(rng: random.Random, stages: tuple[str, ...]) -> Scene:
    """A real screenshot, with its own tiles cut and stacked as at some stage of a game."""
    name, image, board, at = rng.choice(screenshots())
    stage = rng.choice(stages)
    if stage != "full":
        placed = _stack(rng, _columns(board), stage)
        source, image = image, emptied(image, at)
        for cell, (origin, _) in placed.items():
            box = at.box(origin)
            image.paste(source.crop((box.left, box.top, box.right, box.bottom)), at.box(cell)[:2])
        board = _board(placed, board.height, board.width)
    return Scene(image, board, at, (name, stage))


def _other_game(rng: random.Random) -> Scene:
    """A real screenshot of another game. Its lattice is only a frame round the whole picture."""
    labels = json.loads((SCREENSHOTS / "labels.json").read_text())
    name = rng.choice([name for name in labels if name.startswith("other-games/")])
    image = Image.fromarray(decode_picture((SCREENSHOTS / name).read_bytes(), name))
    pitch = image.width / 8
    at = Lattice(0, 0, pitch, pitch, round(image.height / pitch), 8)
    return Scene(image, Board.from_text(" ".join(labels[name]["rows"])), at, (Path(name).stem,))


def unseen_font(rng: random.Random) -> Path:
    return rng.choice(font_files(rng.choice(UNSEEN), range(200, 600, 100)))


def drawn_tower(rng: random.Random, stages: tuple[str, ...]) -> Scene:
    """A drawn board in any look, in a font that the networks never saw."""
    rises = "rising" in stages
    look = rng.choice([look for look in LOOKS.values() if look.line or not rises])
    font = unseen_font(rng)
    edition = look.name.split("-")[0]
    rows, columns = rng.choice([(12, 8), (12, 9), (15, 10)]) if edition == "classic" else (13, 9)
    columns -= rises and edition == "plus" and rng.random() < 0.4
    digit = rng.uniform(0.15, 0.34) if edition == "plus" else rng.uniform(0.17, 0.24)
    look = replace(look, capital_height=rng.uniform(0.46, 0.56), digit_height=digit)
    stage = rng.choice(stages)
    numbered = edition != "puzzmo" and rng.random() < 0.5
    whole = _deal(rng, rows, columns, stars=0 if edition == "classic" else 3, numbered=numbered)
    board = _board(_stack(rng, _columns(whole), stage), rows, columns)
    selected = _some_path(rng, board) if rng.random() < 0.3 else []
    pitch = rng.randint(40, 96)
    drawn = draw_board(board, look, pitch, selected=selected, font=font)
    image, corner = _page(rng, drawn, look, pitch)
    at = Lattice(*corner, pitch, pitch, rows, columns)
    if well := rises and rng.random() < 0.7:
        draw_well(rng, image, board, at, look)
    extras = {"digits": numbered, "selection": bool(selected), "pointer": rng.random() < 0.3}
    if extras["pointer"]:
        x, y = rng.uniform(0.05, 0.95) * image.width, rng.uniform(0.2, 0.95) * image.height
        wear.draw_pointer(image, x, y, pitch * rng.uniform(0.3, 0.5), dark=rng.random() < 0.5)
    tags = (look.name, stage, *(name for name, there in extras.items() if there))
    return Scene(image, board, at, tags, rows if well else None)


def word_search(rng: random.Random) -> Scene:
    """A printed page: a title, a grid that may be ruled or boxed, and the words to find."""
    rows, columns = rng.randint(8, 18), rng.randint(8, 18)
    at = Lattice(120, 200, 56 * rng.choice([1, 1, rng.uniform(0.85, 1.2)]), 56, rows, columns)
    box, path, height = at.bounds, unseen_font(rng), 56 * rng.uniform(0.38, 0.56)
    beside = rng.random() < 0.4
    image = Image.new("RGB", (box.right + 120 + 260 * beside, box.bottom + 300), "#f6f4ee")
    draw, font = ImageDraw.Draw(image), capital_font(path, height)
    letters = [rng.choices(string.ascii_uppercase, k=columns) for _ in range(rows)]
    board = Board.from_text(" ".join(map("".join, letters)))
    lines = rng.choice(["plain", "boxed", "ruled"])
    case = rng.choice(["upper"] * 4 + ["lower"])
    for cell, tile in board.items():
        (x, y), square = at.centre(cell), at.box(cell)
        draw.text((x, y + height / 2), getattr(tile.letter, case)(), "#222", font, "ms")
        if lines == "ruled":
            draw.rectangle((square.left, square.top, square.right, square.bottom), None, "#666")
    if lines == "boxed":
        draw.rectangle((box.left - 12, box.top - 12, box.right + 12, box.bottom + 12), None, 0, 3)
    draw.text((image.width / 2, 120), "Word Search", "#222", capital_font(path, 44), "ms")
    small = capital_font(path, height * rng.uniform(0.6, 1))
    for n in range(8):
        word = "".join(rng.choices(string.ascii_uppercase, k=rng.randint(3, 7)))
        below = box.left + n % 2 * box.width / 2, box.bottom + 60 + n // 2 * 48
        draw.text((box.right + 70, box.top + 48 * n) if beside else below, word, "#222", small)
    return Scene(image, board, at, (lines, f"{case} case"))


def _deal(rng: random.Random, rows: int, columns: int, *, stars: int, numbered: bool) -> Board:
    count = rows * columns
    tiles = [Tile(letter) for letter in rng.sample(_BAG * (1 + (count > len(_BAG))), count)]
    letters = [index for index, tile in enumerate(tiles) if not tile.is_blank]
    for index in rng.sample(letters, stars):
        tiles[index] = replace(tiles[index], star=True)
    for index in rng.sample(letters, rng.randint(3, 20) * numbered):
        tiles[index] = replace(tiles[index], min_length=rng.randint(4, 6))
    return Board(tuple(tuple(tiles[r * columns : (r + 1) * columns]) for r in range(rows)))


def _some_path(rng: random.Random, board: Board) -> list[Cell]:
    letters = [cell for cell, tile in board.items() if not tile.is_blank]
    path = [rng.choice(letters)]
    for _ in range(rng.randint(2, 7)):
        row, column = path[-1]
        near = [c for c in letters if max(abs(c[0] - row), abs(c[1] - column)) == 1]
        if onward := [cell for cell in near if cell not in path]:
            path.append(rng.choice(onward))
    return path


def _page(
    rng: random.Random, drawn: Image.Image, look: Look, pitch: int
) -> tuple[Image.Image, tuple[int, int]]:
    """The board between margins, under a score and above a toolbar, and its top left corner."""
    side, above, below = (round(pitch * rng.uniform(0.15, most)) for most in (0.8, 1.2, 0.6))
    width, top = drawn.width + 2 * side, pitch + above
    page = Image.new("RGB", (width, top + drawn.height + below + pitch), look.page)
    page.paste(drawn, (side, top))
    draw, font = ImageDraw.Draw(page), text_font(round(pitch * rng.uniform(0.4, 0.75)))
    draw.rectangle((0, 0, width, pitch), look.tile)
    draw.rectangle((0, page.height - pitch, width, page.height), look.blank)
    score = str(rng.choice([0, rng.randrange(9999)]))
    draw.text((pitch * rng.uniform(0.2, 0.8), pitch / 2), score, look.letter, font, "lm")
    draw.text((width - pitch / 3, pitch / 2), "Menu", look.letter, font, "rm")
    draw.text((width / 2, page.height - pitch / 2), "SUBMIT", look.tile, font, "mm")
    return page, (side, top)


@cache
def busy_desktop(seed: int) -> Image.Image:
    """A 4K screen of overlapping windows, full of text, icons and mottled pictures."""
    rng, noise = random.Random(seed), np.random.default_rng(seed)

    def mottled(size: tuple[int, int], grain: int) -> Image.Image:
        shape = (size[1] // grain + 2, size[0] // grain + 2, 3)
        return Image.fromarray(noise.integers(0, 256, shape, np.uint8)).resize(size)

    desktop = mottled((3840, 2160), 200)
    for _ in range(12):
        paper, ink = rng.choice([("white", "black"), ("#1e1e1e", "#d4d4d4"), ("#f2f2f2", "#335")])
        window = Image.new("RGB", (rng.randint(700, 1600), rng.randint(500, 1200)), paper)
        draw, size = ImageDraw.Draw(window), rng.randint(14, 30)
        for y in range(60, window.height, size * 3 // 2):
            words = (
                "".join(rng.choices(string.ascii_lowercase, k=rng.randint(1, 9)))
                for _ in range(rng.randint(0, 16))
            )
            line = " ".join(rng.choice([str.lower] * 5 + [str.title, str.upper])(w) for w in words)
            draw.text((20, y), line, ink, text_font(size))
        window.paste(mottled((300, 220), 12), (window.width - 320, 70))
        for x in range(10, window.width, 56):
            draw.rounded_rectangle((x, 8, x + 36, 44), 8, tuple(rng.randbytes(3)))
        desktop.paste(window, (rng.randint(-200, 3000), rng.randint(-100, 1600)))
    return desktop


def _on_desktop(rng: random.Random, scene: Scene) -> Image.Image:
    window = wear.scaled(scene.image, rng.uniform(32, 56) / scene.pitch)
    desktop = busy_desktop(rng.randrange(4)).copy()
    desktop.paste(
        window, (rng.randint(0, 3840 - window.width), rng.randint(0, 2160 - window.height))
    )
    return desktop


def _mirrored(rng: random.Random, scene: Scene) -> Image.Image:
    small = wear.scaled(scene.image, min(1, rng.uniform(40, 56) / scene.pitch))
    return wear.as_jpeg(wear.blurred(small, rng.uniform(0.6, 1.1)), 80)


WEAR: dict[str, Callable[[random.Random, Scene], Image.Image]] = {
    "260 px wide": lambda _, scene: wear.scaled(scene.image, 260 / scene.image.width),
    "JPEG 60": lambda _, scene: wear.as_jpeg(scene.image, 60),
    "mirrored": _mirrored,
    "HDR wash": lambda _, scene: wear.gained(scene.image, 1.4, 1.4, 1.4),
    "night tint": lambda _, scene: wear.gained(scene.image, 1, 1, 0.7),
    "4K desktop": _on_desktop,
    "turned": lambda rng, scene: scene.image.rotate(rng.choice([90, 180, 270]), expand=True),
    "tilted": lambda rng, scene: scene.image.rotate(
        rng.choice([rng.uniform(-4, 4), rng.uniform(-45, 45)]),
        Image.Resampling.BICUBIC,
        expand=True,
        fillcolor=(rng.choice([0, 60, 255]),) * 3,
    ),
}


def _changed(scene: Scene, image: Image.Image, tags: tuple[str, ...]) -> Scene:
    return replace(scene, image=image, tags=(*scene.tags, *tags))


def _clean(rng: random.Random, stages: tuple[str, ...] = _EARLY) -> Scene:
    return rng.choice([screenshot, drawn_tower])(rng, stages)


def _worn(rng: random.Random, stages: tuple[str, ...] = _EARLY) -> Scene:
    """Drawn boards are spared what would erase their small digits and pale colours."""
    draw = rng.choice([screenshot, screenshot, drawn_tower])
    spared = ("260 px wide", "HDR wash", "4K desktop") if draw is drawn_tower else ()
    scene, kind = draw(rng, stages), rng.choice([k for k in WEAR if k not in spared])
    return _changed(scene, WEAR[kind](rng, scene), (kind,))


def _photographed(rng: random.Random, scene: Scene, *, paper: bool = False) -> Scene:
    box = scene.lattice.bounds
    return _changed(scene, *photograph(rng, scene.image, box, scene.pitch, paper=paper))


def _early_tower(rng: random.Random) -> Scene:
    return rng.choice([screenshot, screenshot, drawn_tower])(rng, _EARLY)


def _other_grid(rng: random.Random) -> Scene:
    """A word search, or another game with the lattice that the reader finds in it uncovered."""
    if rng.random() < 0.3:
        return word_search(rng)
    scene = _other_game(rng)
    at = Reader().read(np.asarray(scene.image)).lattice
    return replace(scene, lattice=at or scene.lattice)


def _cut(rng: random.Random, scene: Scene) -> Scene:
    """The picture ends inside the board: on one side, past the middle of its outer letters."""
    at, side = scene.lattice, rng.choice(["left", "top", "right", "bottom"])
    xs, ys = zip(*(at.centre(cell) for cell, _ in scene.board.items()), strict=True)
    box, depth = [0, 0, *scene.image.size], rng.uniform(0, 1.8) * scene.pitch
    index = ["left", "top", "right", "bottom"].index(side)
    box[index] = round([min(xs) + depth, min(ys) + depth, max(xs) - depth, max(ys) - depth][index])
    return _changed(scene, scene.image.crop((box[0], box[1], box[2], box[3])), (side,))


def _covered(rng: random.Random, scene: Scene) -> Scene:
    tiles = [cell for cell, tile in scene.board.items() if not tile.is_blank]
    return _changed(scene, *cover(rng, scene.image, scene.lattice, tiles))


def _beside(rng: random.Random) -> Scene:
    scene = word_search(rng) if rng.random() < 0.2 else drawn_tower(rng, _EARLY)
    box = scene.lattice.bounds.grown(round(scene.pitch * rng.uniform(0.1, 0.15)))
    window = scene.image.crop((box.left, box.top, box.right, box.bottom))
    return _changed(scene, *with_neighbours(rng, window, scene.pitch))


def _tight(rng: random.Random) -> Scene:
    """The picture is cropped to the tiles, or to a word search's letters."""
    paper = rng.random() < 0.5
    scene = word_search(rng) if paper else rng.choice([screenshot, drawn_tower])(rng, ("full",))
    box, least = scene.lattice.bounds, -0.12 * (paper and "upper case" in scene.tags)
    left, top, right, bottom = (round(scene.pitch * rng.uniform(least, 0.12)) for _ in range(4))
    part = max(box.left - left, 0), box.top - top, min(box.right + right, scene.image.width)
    return _changed(scene, scene.image.crop((*part, box.bottom + bottom)), ())


SETS: dict[str, Callable[[random.Random], Scene]] = {
    "clean": _clean,
    "worn": _worn,
    "late": lambda rng: rng.choice([_clean, _worn])(rng, ("few tiles",)),
    "rising": lambda rng: drawn_tower(rng, ("opening", "rising", "rising")),
    "beside": _beside,
    "holes": lambda rng: Scene(*holed_game(rng, unseen_font(rng)), ()),
    "tight": _tight,
    "photographed": lambda rng: _photographed(
        rng, _other_game(rng) if rng.random() < 0.2 else screenshot(rng, ("full", *_EARLY))
    ),
    "photographed-drawn": lambda rng: _photographed(rng, drawn_tower(rng, _EARLY)),
    "printed": lambda rng: _photographed(rng, word_search(rng), paper=True),
    "covered": lambda rng: _covered(rng, _early_tower(rng)),
    "covered-other": lambda rng: _covered(rng, _other_grid(rng)),
    "cut": lambda rng: _cut(rng, _early_tower(rng)),
}
HIDING = ("covered", "covered-other", "cut")
"""The sets in which part of the board cannot be seen."""


def scene_of(name: str, seed: int) -> Scene:
    return SETS[name](random.Random(f"{name} {seed}"))
