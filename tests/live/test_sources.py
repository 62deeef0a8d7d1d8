"""Folders and phones, and what the terminal makes of them."""

import io
import json
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image

from benchmarks.rig.game import StandIn, rising_game
from spellhelper import InputError, SetupError, Tile
from spellhelper.capture.feeds import FeedScreen
from spellhelper.cli.console import JsonLines, obey
from spellhelper.live.location import GameLocation
from spellhelper.live.watcher import Watcher
from spellhelper.overlay.controls import Controls
from spellhelper.play.store import GameStore
from spellhelper.render.pictures import board_picture
from spellhelper.vision.reader import Reader
from spellhelper.words import corrections
from tests.live.stage import Recorder


def screenshot(game):
    content = io.BytesIO()
    game.picture().save(content, "PNG", compress_level=0)
    return content.getvalue()


@pytest.fixture
def game(tower):
    return StandIn(tower, pitch=40)


@pytest.fixture
def watching(tmp_path, common_words):
    @contextmanager
    def watch(game, **options):
        (folder := tmp_path / "shots").mkdir()
        (folder / "first.png").write_bytes(screenshot(game))
        with GameLocation(folder=folder).watcher() as watcher:
            seen = Recorder(watcher, common_words, **options)
            seen.folder = folder
            seen.wait(0.1)
            yield seen
            seen.session.close()

    return watch


def test_a_folder_is_followed_through_half_written_and_other_files(watching, game, tower):
    with watching(game) as seen:
        move = game.play(seen.move.path)
        content = screenshot(game)
        (seen.folder / "notes.txt").write_text("hello")
        (seen.folder / "2.png").write_bytes(content[: len(content) // 2])
        seen.wait(0.3)
        assert seen.board == tower
        (seen.folder / "2.png").write_bytes(content)
        seen.wait(0.3)
        assert (seen.boards, seen.game.played) == ([tower, game.board], (move.word,))


def test_a_heic_screenshot_with_no_decoder_is_not_passed_over_in_silence(
    watching, game, monkeypatch
):
    monkeypatch.setattr("spellhelper.capture.feeds.find_spec", lambda _: None)
    with watching(game) as seen:
        (seen.folder / "IMG_1.HEIC").write_bytes(b"\0\0\0\x18ftypheic")
        seen.wait(0.2)
        assert "pillow-heif" in seen.sight.status


def test_a_rising_game_in_screenshots_is_one_stored_game(watching):
    with watching(game := rising_game(5)) as seen:
        for turn in range(8):
            if turn % 3 != 1 and seen.move:
                seen.play_hint_in(game)
            game.add_row()
            (seen.folder / f"{turn}.png").write_bytes(screenshot(game))
            seen.wait(0.1)
            assert (seen.board.columns, seen.game.score) == (game.board.columns, game.score)
    assert len(GameStore().revisions(5)) == 1


def test_each_json_line_has_the_score_that_the_screen_settles(watching, game, need, capsys):
    need("tesseract")
    game.play([(12, 0), (12, 1), (12, 2)])  # The helper joins late.
    with watching(game, reads_score=True) as seen:
        lines = JsonLines(waits_for_score=True)
        seen.on_show = lambda: lines.show(seen.session.view(), seen.sight)
        scores = []
        for name in "2.png", "3.png":
            game.play(seen.move.path)
            scores.append(game.score)
            (seen.folder / name).write_bytes(screenshot(game))
            seen.wait(0.1)
    assert [json.loads(line)["score"] for line in capsys.readouterr().out.splitlines()] == scores


def test_typed_commands(watching, game, tower):
    def typed(*lines):
        for line in lines:
            obey(controls, 5, line)
        seen.wait(0.1)

    with watching(game) as seen:
        calls = []
        page, review = (lambda name=name: calls.append(name) for name in ("page", "review"))
        controls = Controls(seen.follower, page, review, can_step=True)
        first, second, third = (move.word for move in seen.game.advice.moves[:3])
        typed("3", "2", "refused", "n")
        assert (seen.move.word, corrections.load().banned) == (third, {second})
        typed("1", "d", "rev", "page")
        assert (seen.game.played, seen.game.source, calls) == ((first,), None, ["review", "page"])
        assert board_picture(seen.game, seen.marks).height > 500
        typed("b", "quiet")
        assert (seen.board, seen.game.hint, seen.marks.path) == (tower, None, ())
        typed("m", "m")
        assert seen.game.hint.letters == first[:2]
        typed("best", "0,1=G")
        assert (seen.board[0, 1], "C" in seen.board.rows[3]) == (Tile("G"), True)
        typed("t")
        assert "C" not in "".join(seen.board.rows)
        typed("u", "mode zen")
        assert "C" in seen.board.rows[3] and seen.game.advice.rules.mode == "zen"
        for line in "nonsense", "v", "mode", "r r", "9":
            with pytest.raises(InputError):
                typed(line)


def test_a_phone_is_followed_past_an_unplugging_and_a_turn_of_the_screen(common_words, game):
    class Phone:
        interval, picture = 0.2, np.asarray(game.picture())

        def next_picture(self):
            if self.picture is None:
                raise SetupError("unplugged")
            return self.picture

    phone = Phone()
    seen = Recorder(Watcher(FeedScreen(phone), Reader(), clock=lambda: seen.now), common_words)
    seen.wait(1)
    move, phone.picture = game.play(seen.move.path), None
    seen.wait(1)
    assert seen.sight.status == "unplugged"
    turned = Image.new("RGB", (900, 600), game.look.page)
    turned.paste(game.picture(), (300, 0))
    phone.picture = np.asarray(turned)
    seen.wait(3)
    assert seen.game.played == (move.word,)


def test_once_saves_the_board_and_nothing_else_on_the_screen(run, game, tmp_path, word_file):
    desktop = Image.new("RGB", (1100, 700), secret := (1, 200, 3))
    desktop.paste(game.picture(), (300, 40))
    desktop.save(tmp_path / "shot.png")
    out = tmp_path / "out" / "x.png"
    assert (
        run("capture", "--once", "--watch", tmp_path, "--out", out, "--words", word_file).code == 0
    )
    with Image.open(out) as saved:
        assert not (np.asarray(saved) == secret).all(axis=2).any()
