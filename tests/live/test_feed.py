"""The feed watcher, on a stream of pictures such as a shared tab gives."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from spellhelper import EDITIONS, Board, Lexicon
from spellhelper.live.coach import Coach, Preferences
from spellhelper.live.feed_watcher import FeedWatcher
from spellhelper.render.looks import LOOKS
from spellhelper.render.tiles import draw_board
from spellhelper.solver.rules import landings
from spellhelper.vision.reader import Reader
from tests.live.stage import Recorder, new_game

RULES, LOOK = EDITIONS["puzzmo"], LOOKS["puzzmo"]


class Stream(Recorder):
    interval, settled, shows_us = 0.0, False, False

    def __init__(self, lexicon):
        super().__init__()
        reader, self.has_video, self.count = Reader(), False, 0
        watcher = FeedWatcher(self, reader, None)
        self.coach = Coach(watcher, reader, new_game(lexicon), [self], Preferences())
        self.coach.step()

    def draw(self, board, at=(40, 40), **options):
        self.image = Image.new("RGB", (700, 620), LOOK.page)
        if board:
            self.image.paste(draw_board(board, LOOK, 40, **options), at)

    def send(self, pictures):
        for _ in range(pictures):
            self.coach.step()

    def next_picture(self):
        self.count += 1
        if self.has_video:
            self.image.paste((self.count * 90 % 256, 0, 0), (600, 0, 700, 100))
        return np.asarray(self.image)


@pytest.fixture
def stream(common_words, tower):
    stream = Stream(common_words)
    stream.draw(tower)
    stream.send(5)
    assert stream.board == tower
    return stream


def test_the_first_picture_of_a_landed_move_is_taken_with_no_search(stream, tower, monkeypatch):
    monkeypatch.setattr(Reader, "read_screen", lambda *_, **__: pytest.fail("searched"))
    move = stream.hint.move
    after = RULES.play(tower, move)
    drops = {end: end[0] - start[0] for start, end in landings(tower, move.cleared).items()}
    for share, pictures in (1, 3), (0.7, 1), (0.3, 1), (0, 1):
        stream.draw(after, lifted={cell: rows * share for cell, rows in drops.items()})
        stream.send(pictures)
    assert [hint.advice.reading.board for hint in stream.shown if not hint.done] == [tower, after]


@pytest.mark.parametrize("row", [0, 1, 2])
def test_a_pop_up_in_an_emptied_cell_does_not_delay_the_hint(tower, row):
    rows = [letter + "." * 8 for letter in "ZAP"] + list(tower.rows[3:])
    board = Board.from_text(" ".join(rows))
    stream = Stream(Lexicon.from_words(["zap"]))
    stream.draw(board)
    stream.send(5)
    stream.draw(RULES.play(board, stream.hint.move))
    pen = ImageDraw.Draw(stream.image)
    pen.rounded_rectangle((40, 46 + 40 * row, 90, 74 + 40 * row), 10, (34, 51, 85))
    pen.text((46, 49 + 40 * row), "+36", "white", font_size=20)
    stream.send(1)
    assert stream.hint.played == ("zap",)


@pytest.mark.parametrize(("has_video", "pictures"), [(False, 5), (True, 30)])
def test_a_game_that_goes_moves_or_is_replaced_is_noticed(stream, tower, has_video, pictures):
    stream.has_video = has_video
    stream.draw(None)
    stream.send(pictures)
    assert stream.hint is None and stream.status
    for board, at in (tower, (180, 60)), (Board(tower.tiles[::-1]), (180, 60)):
        stream.draw(board, at)
        stream.send(pictures)
        assert stream.board == board


def test_a_board_first_seen_half_covered_is_read_whole_later(common_words, tower):
    stream = Stream(common_words)
    stream.draw(tower)
    stream.image.paste((30, 30, 30), (0, 320, 700, 620))
    stream.send(5)
    assert stream.hint.advice.reading.warnings
    stream.draw(tower)
    stream.send(6)
    assert (stream.board, stream.hint.advice.reading.cut_off) == (tower, False)


def test_a_move_that_no_word_explains_is_believed_once_it_has_lasted(stream, tower):
    after = RULES.play(tower, RULES.move(tower, [(12, 4), (11, 4), (10, 4)]))
    stream.draw(after)
    stream.send(10)
    assert stream.board == tower
    stream.send(5)
    assert stream.board == after


def test_a_tile_that_was_missed_as_it_fell_is_seen_when_it_lands(tower):
    board = Board.from_text(" ".join(["..S......", "ZAP......", *tower.rows[2:]]))
    stream = Stream(Lexicon.from_words(["zap", "zaps"]))
    stream.draw(board)
    stream.send(5)
    for rows, word in (["........."] * 2, "zaps"), ([".........", "..S......"], "zap"):
        stream.draw(Board.from_text(" ".join([*rows, *tower.rows[2:]])))
        stream.send(1)
        assert stream.hint.played == (word,)
