"""How often a move gets its true points, in stand-in games of random everyday words.

    python -m benchmarks.score [--games N] [--ways WAY ...]

Each game has its own look, and its score in one of five places and a font that `benchmarks.fonts`
installs. Live, the watcher sees each tile selected, and then the fall, on a screen in memory.
"""

import argparse
import os
import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np
from PIL.Image import Image

from benchmarks.common import verdict
from benchmarks.fonts import UNSEEN, font_files
from benchmarks.plan_boards import random_board
from benchmarks.rig.game import STYLES, StandIn, rising_game
from spellhelper import Board, Reading
from spellhelper.capture.screen import Grab
from spellhelper.errors import InputError
from spellhelper.geometry import Box, Pixels, crop
from spellhelper.live.follower import Follower
from spellhelper.live.watcher import Watcher
from spellhelper.play.line import TurnKind
from spellhelper.play.session import Session
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.render.looks import LOOKS
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.rules import EDITIONS, Move, landings
from spellhelper.sources import Source, read_source
from spellhelper.storage import HOME_VARIABLE
from spellhelper.vision.reader import Reader
from spellhelper.words.embedded import scowl_words

WAYS = ("pictures", "hidden", "live", "rising-pictures", "rising-live")
VOCABULARY_SIZE = 35
RISING_WORDS, PASS_SHARE = 30, 0.2
LEAST_TRUE_SHARE = 0.995

READINGS: dict[Board, Reading] = {}
"""The games with a hidden score are the same games, so their boards are not read again."""


class Uploads:
    """Gives the session one picture after each turn."""

    def __init__(self, session: Session, game: StandIn) -> None:
        self.session, self.game = session, game

    def show(self) -> None:
        picture, board = np.asarray(self.game.picture()), self.game.board
        with suppress(InputError):  # As when the last tiles have gone. The count tells of it.
            if board not in READINGS:
                READINGS[board] = read_source("picture", picture).reading
            self.session.show(Source("picture", READINGS[board], picture))

    def play(self, move: Move) -> None:
        self.game.play(move.path)


class Live(Uploads):
    """A screen with the game on it, watched on a fake clock."""

    pace: float | None = None

    def __init__(self, session: Session, game: StandIn) -> None:
        super().__init__(session, game)
        self._now, self._picture = 0.0, np.asarray(game.picture())
        watcher = Watcher(self, Reader(), clock=lambda: self._now)
        self._follower = Follower(watcher, session, lambda: None)

    def grab_all(self) -> list[Grab]:
        return [Grab(self._picture, Box(0, 0, *self._picture.shape[1::-1]))]

    def grab(self, area: Box) -> Pixels:
        self._now += 0.002
        return crop(self._picture, area)[0]

    def show(self) -> None:
        self._hold(self.game.picture(), 2.0)

    def play(self, move: Move) -> None:
        for count in range(len(move.path)):
            self._hold(self.game.picture(move.path[: count + 1]), 0.1)
        falls = landings(self.game.board, move.cleared)
        self.game.play(move.path)
        self._hold(self.game.picture((), {to: to[0] - at[0] for at, to in falls.items()}), 0.08)

    def _hold(self, image: Image, seconds: float) -> None:
        self._picture, end = np.asarray(image), self._now + seconds
        while self._now < end:
            pause = self._follower.step()
            self._now += pause


def new_game(seed: int, way: str) -> StandIn:
    draw = random.Random(seed)
    looks, styles = list(LOOKS), [name for name in STYLES if name != "hidden"]
    look = looks[seed % len(looks)]
    if way.startswith("rising"):
        game = rising_game(seed, ["plus", "classic", "plus-dark"][seed % 3])
    else:
        rules = EDITIONS[look.partition("-")[0]]
        board = random_board(seed, 8, 12, 0) if rules.estimated else random_board(seed)
        game = StandIn(board, rules, LOOKS[look])
    style = STYLES["hidden" if way == "hidden" else styles[seed % len(styles)]]
    font = draw.choice(font_files(draw.choice(UNSEEN), range(300, 800, 100)))
    return replace(game, style=style._replace(font=font), pitch=48)


def turns(game: StandIn, everyday: Lexicon, seed: int) -> Iterator[Move | None]:
    """The player's words. None is a pass."""
    draw, rules = random.Random(seed), game.rules
    while len(game.moves) < RISING_WORDS or not rules.rises:
        move = game.pick(everyday, draw)
        if not move and (not rules.rises or rules.is_fatal(game.board, None)):
            return
        has_room = rules.ceiling and game.board.tallest < rules.ceiling - 4
        yield None if has_room and draw.random() < PASS_SHARE else move


def followed(seed: int, way: str, words: WordChoice, everyday: Lexicon) -> Counter[str]:
    game, counts = new_game(seed, way), Counter[str](games=1)
    with closing(Session(words, store=(store := GameStore()))) as session:
        known = len(store.summaries())
        player = (Live if way.endswith("live") else Uploads)(session, game)
        player.show()
        for move in turns(game, everyday, seed):
            session.view()
            if move:
                player.play(move)
            if game.rules.rises:
                game.add_row()
            player.show()
            session.wait_for_score()
            line = session.game.line
            last = next((turn for turn in reversed(line.turns) if turn.words), line.last)
            is_followed = line.board.columns == game.board.columns
            if not move:
                counts["passes"] += 1
            elif any(game.board.columns):  # An empty picture holds no board to upload.
                is_true = is_followed and last.score == move.score
                counts.update(moves=1, true=is_true, unsure=not line.is_score_sure)
                is_wrong = line.is_score_sure and line.score != game.score
                counts["wrong"] += is_wrong or (last.is_score_sure and not is_true)
                if not is_true and way != "hidden":
                    print(f"Game {seed}, {way}:", move.word, move.score, last.words, last.score)
        kinds = [turn.kind for turn in session.game.main.turns]
        counts["passes found"] = sum(
            a is not TurnKind.WORD and b is TurnKind.ROWS for a, b in pairwise(kinds)
        )
        is_one = len(store.summaries()) == known + 1 and len(session.game.lines) == 1
        counts["exact"] = int(is_one and session.game.main.score == game.score)
        if game.rules.rises:
            counts["reviewed"] = len(session.reviews.judge(session.game).turns)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--rising-games", type=int, default=3)
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    options = parser.parse_args()
    everyday = Lexicon.from_words(scowl_words(VOCABULARY_SIZE))
    for way in options.ways:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            os.environ[HOME_VARIABLE] = home
            words, seeds = WordChoice(), options.rising_games if "rising" in way else options.games
            n = sum((followed(seed, way, words, everyday) for seed in range(seeds)), Counter[str]())
        figure = f"{n['true']} of {n['moves']} moves true, {n['unsure']} totals unsure"
        figure += (
            f", {n['wrong']} wrong but sure; {n['exact']} of {n['games']} games whole and exact"
        )
        if way == "hidden":
            verdict(way, figure, "none wrong but sure", not n["wrong"])
        elif "rising" in way:
            figure += f", {n['passes found']} of {n['passes']} passes"
            figure += f", {n['reviewed']} turns reviewed"
            verdict(way, figure, "all", (n["exact"], n["passes found"]) == (seeds, n["passes"]))
        else:
            verdict(
                way, figure, f"{LEAST_TRUE_SHARE:.1%}", n["true"] >= LEAST_TRUE_SHARE * n["moves"]
            )


if __name__ == "__main__":
    main()
