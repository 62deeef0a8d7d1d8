"""Draw the pictures in samples/, and write their boards as text beside them."""

import random
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw

from spellhelper.board import Board, Tile
from spellhelper.editions import TOWER_BAG
from spellhelper.render.looks import LOOKS, Look
from spellhelper.render.tiles import draw_board, text_font

SAMPLES = Path(__file__).resolve().parent.parent / "samples"
PITCH = 64
MARGIN = 24
HEADER = 84


def deal(seed: int, heights: list[int], *, stars: int = 0, numbered: int = 0) -> Board:
    """A board from the tower's bag, with columns of the given heights."""
    rng = random.Random(seed)
    bag = [letter for letter, count in TOWER_BAG.items() for _ in range(count)]
    tiles = [Tile(letter) for letter in rng.sample(bag, sum(heights))]
    plain = [index for index, tile in enumerate(tiles) if tile.letter not in "#JQXZ"]
    chosen = rng.sample(plain, stars + numbered)
    for index in chosen[:stars]:
        tiles[index] = replace(tiles[index], star=True)
    for index in chosen[stars:]:
        tiles[index] = replace(tiles[index], min_length=rng.randint(4, 6))
    return Board.from_columns([[tiles.pop() for _ in range(n)] for n in heights], max(heights))


def screenshot(board: Board, look: Look, rows: int, score: int) -> Image.Image:
    """The board at the foot of a page with room for `rows` rows, under a header."""
    width, height = board.width * PITCH + 2 * MARGIN, HEADER + rows * PITCH + 2 * MARGIN
    page = Image.new("RGB", (width, height), look.page)
    page.paste(draw_board(board, look, PITCH), (MARGIN, height - MARGIN - board.height * PITCH))
    draw = ImageDraw.Draw(page)
    draw.rectangle((0, 0, width, HEADER), look.tile)
    draw.text((MARGIN, HEADER / 2), "Sample tower", look.letter, text_font(28, bold=True), "lm")
    draw.text((width - MARGIN, HEADER / 2), f"Score {score}", look.letter, text_font(26), "rm")
    return page


def word_search() -> Image.Image:
    """`wordsearch.txt` as a printed page, with `animals.txt` as its list."""
    page = Image.new("RGB", (860, 680), "white")
    draw = ImageDraw.Draw(page)
    draw.text((48, 32), "Woodland animals", "black", text_font(44, bold=True))
    for row, letters in enumerate((SAMPLES / "wordsearch.txt").read_text().split()):
        for column, letter in enumerate(letters, start=1):
            draw.text((column * PITCH, 150 + row * PITCH), letter, "black", text_font(38), "mm")
    draw.text((620, 130), (SAMPLES / "animals.txt").read_text(), "black", text_font(30), spacing=22)
    return page


def main() -> None:
    word_search().convert("L").save(SAMPLES / "wordsearch.png", optimize=True)
    half_played = deal(2, [5, 7, 8, 8, 6, 7, 5, 4, 3], numbered=4)
    for name, board, look, rows, score in (
        ("classic", deal(1, [12] * 8), "classic", 12, 0),
        ("dark", half_played, "classic-dark", 12, 1240),
        ("puzzmo", deal(3, [13] * 9, stars=3), "puzzmo", 13, 0),
    ):
        screenshot(board, LOOKS[look], rows, score).save(SAMPLES / f"{name}.png", optimize=True)
        (SAMPLES / f"{name}.txt").write_text(f"{board}\n", newline="\n")


if __name__ == "__main__":
    main()
