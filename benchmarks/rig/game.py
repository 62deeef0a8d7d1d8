"""A stand-in for the game, without a window: its board, its rising rows, its score, its picture."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw

from benchmarks.plan_boards import BAG
from spellhelper.board import Board, Cell, Tile
from spellhelper.editions import RISING_START_ROWS, STANDARD_TOWER
from spellhelper.geometry import Lattice
from spellhelper.render.looks import LOOKS, Look
from spellhelper.render.tiles import BOLD_FONT, REGULAR_FONT, THIN_FONT, capital_font, draw_board
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import all_moves
from spellhelper.solver.rules import EDITIONS, PUZZMO, Move, Rules

MARGIN, HEADER, SIDE_PANEL = 16, 56, 220
CLOSE_TO_THE_TOP = 8
"""In rows."""
PLACES = ("left", "middle", "right", "below", "beside")


class Style(NamedTuple):
    """How the score is drawn. Texts may hold {score}, {best}, {words}, {last} and {clock}."""

    text: str = "Score {score}"
    other_text: str = ""
    """Drawn in another place, to be mistaken for the score."""
    place: str = "left"
    font: Path = REGULAR_FONT
    height: int = 16
    separator: str = ""
    is_boxed: bool = False


STYLES = {
    "plain": Style(),
    "bare": Style("{score}", "Best {best}", "middle", THIN_FONT, 26),
    "points": Style("{score} pts", "{clock}", "right", BOLD_FONT, 18, ","),
    "below": Style("SCORE: {score}", "Words: {words}", "below", REGULAR_FONT, 12, "."),
    "beside": Style("{score}", "+{last}", "beside", BOLD_FONT, 22, " ", is_boxed=True),
    "hidden": Style("", "Best {best}   {clock}"),
}


@dataclass
class StandIn:
    """In a rising mode, `board` is as high as the well and `seed` deals the new rows."""

    board: Board
    rules: Rules = PUZZMO
    look: Look = LOOKS["puzzmo"]
    style: Style = STYLES["plain"]
    pitch: int = 56
    score: int = 0
    best: int = 2071
    seed: int = 0
    rows_added: int = 0
    moves: list[Move] = field(default_factory=list)

    @property
    def lattice(self) -> Lattice:
        return Lattice(MARGIN, HEADER, self.pitch, self.pitch, self.board.height, self.board.width)

    def play(self, path: Sequence[Cell]) -> Move:
        """Play a word, but leave its row to `add_row`. Raises IllegalMoveError."""
        move = self.rules.move(self.board, path)
        self.board, self.score = self.rules.play(self.board, move), self.score + move.score
        self.moves.append(move)
        return move

    def pick(self, lexicon: Lexicon, draw: random.Random) -> Move | None:
        """Any path of any unplayed word, as a person might. Near the ceiling, one that helps."""
        words = lexicon.without(move.word for move in self.moves)
        moves = [move for move in all_moves(self.board, words, self.rules) if not move.fatal]
        if self.rules.ceiling and self.board.tallest > self.rules.ceiling - CLOSE_TO_THE_TOP:
            moves = sorted(moves, key=self._risk)[:1]
        word = draw.choice(sorted({move.word for move in moves})) if moves else None
        return draw.choice([move for move in moves if move.word == word]) if word else None

    def _risk(self, move: Move) -> int:
        gone = Counter(column for _, column in move.cleared)
        return sum((len(tiles) - gone[at]) ** 4 for at, tiles in enumerate(self.board.columns))

    def add_row(self) -> None:
        self.rows_added += 1
        letters = random.Random(f"{self.seed} {self.rows_added}").sample(BAG, self.board.width)
        self.board = self.rules.raised(self.board, [*map(Tile, letters)])

    def picture(
        self, selected: Collection[Cell] = (), lifted: Mapping[Cell, float] | None = None
    ) -> Image.Image:
        board, place = self.lattice.bounds, self.style.place
        width = board.right + (SIDE_PANEL if place == "beside" else MARGIN)
        height = board.bottom + (HEADER if place == "below" else MARGIN)
        image = Image.new("RGB", (width, height), self.look.page)
        tiles = draw_board(self.board, self.look, self.pitch, selected=selected, lifted=lifted)
        image.paste(tiles, (MARGIN, HEADER))
        self._write(image, self.style.text, place, self.style.height)
        self._write(image, self.style.other_text, "right" if place == "left" else "left", 12)
        return image

    def _write(self, image: Image.Image, template: str, place: str, height: int) -> None:
        board, style, draw = self.lattice.bounds, self.style, ImageDraw.Draw(image)
        x, y, anchor = {
            "left": (board.left, HEADER / 2, "lm"),
            "middle": (board.left + board.width / 2, HEADER / 2, "mm"),
            "right": (board.right, HEADER / 2, "rm"),
            "below": (board.left + board.width / 2, board.bottom + HEADER / 2, "mm"),
            "beside": (board.right + 40, board.top + 2 * self.pitch, "lm"),
        }[place]
        text = template.format(
            score=f"{self.score:,}".replace(",", style.separator),
            best=f"{max(self.best, self.score):,}".replace(",", style.separator),
            words=len(self.moves),
            last=self.moves[-1].score if self.moves else 0,
            clock="{}:{:02}".format(*divmod(17 * len(self.moves), 60)),
        )
        font, page = capital_font(style.font, height), sum(self.look.page)
        ink = max(self.look.letter, self.look.tile, key=lambda colour: abs(sum(colour) - page))
        if style.is_boxed and text:
            left, top, right, bottom = draw.textbbox((x, y), text, font, anchor)
            draw.rounded_rectangle((left - 12, top - 9, right + 12, bottom + 9), 9, ink)
            ink = self.look.page
        draw.text((x, y), text, ink, font, anchor)


def rising_game(seed: int, look: str = "plus") -> StandIn:
    """A Puzzle game as it opens: a low, level tower in a tall well."""
    rows, columns = (12, 8) if look.startswith("classic") else STANDARD_TOWER
    rules = EDITIONS[look.partition("-")[0]].in_mode("puzzle", rows)
    game = StandIn(Board(((None,) * columns,) * rows), rules, LOOKS[look], seed=seed)
    for _ in range(RISING_START_ROWS):
        game.add_row()
    return game
