"""The boards and the word list on which the planner is measured."""

import json
import random

from benchmarks.common import SHARED
from spellhelper.board import BLANK, Board, Tile
from spellhelper.editions import TOWER_BAG
from spellhelper.parsing.boards import parse_board
from spellhelper.solver.lexicon import Lexicon

BAG = [letter for letter, count in TOWER_BAG.items() for _ in range(count)]


def puzzmo_words() -> Lexicon:
    """Wordnik's list, less the words that Puzzmo refuses."""
    words = set((SHARED / "words/wordnik.txt").read_text().split())
    return Lexicon.from_words(
        words - set((SHARED / "words/puzzmo-rejects.txt").read_text().split())
    )


def real_board(name: str) -> Board:
    return parse_board((SHARED / f"boards/{name}.txt").read_text()).board


def references() -> dict[str, tuple[int, int]]:
    """For each real Puzzmo tower, the best public planner's total and the reference plan's."""
    plans = json.loads((SHARED / "games/reference-plans.json").read_text())
    return {name: (plan["best_peer"], plan["total"]) for name, plan in plans.items()}


def random_board(seed: int, width: int = 9, height: int = 13, stars: int = 3) -> Board:
    """A full board drawn from the tower's bag, or from as many bags as it takes."""
    draw, size = random.Random(seed), width * height
    letters = draw.sample(BAG * -(-size // len(BAG)), size)
    starred = draw.sample([index for index in range(size) if letters[index] != BLANK], stars)
    tiles = [Tile(letter, star=index in starred) for index, letter in enumerate(letters)]
    return Board.from_columns((tiles[column::width] for column in range(width)), height)
