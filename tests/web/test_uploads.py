"""The public route, and whole games that arrive as pictures."""

import io

import pytest
from PIL import Image

from benchmarks.rig.game import STYLES, StandIn
from spellhelper.play.position import Position
from spellhelper.reading import Reading
from spellhelper.render.looks import LOOKS
from spellhelper.solver.rules import EDITIONS
from spellhelper.sources import load_content, read_source


def encoded(image, kind="PNG"):
    file = io.BytesIO()
    image.convert("RGB").save(file, kind, quality=90, compress_level=1)
    return file.getvalue()


@pytest.mark.parametrize(
    ("edition", "sample"),
    [("puzzmo", "puzzmo.txt"), ("plus", "puzzmo.txt"), ("classic", "classic.txt")],
)
def test_a_picture_after_every_word_makes_one_game_with_the_exact_score(
    server, samples, common_words, edition, sample
):
    """The player keeps to common words, and so never simply plays the hint."""
    board = read_source(*load_content(samples / sample)).reading.board
    game = StandIn(board, EDITIONS[edition], LOOKS[edition], STYLES["plain"], pitch=44)
    while True:
        answer = server.request("POST", "/api/upload/board", encoded(game.picture()))
        assert answer.status == 200, (answer.json, str(game.board))
        server.session.wait_for_score()
        left = common_words.without(move.word for move in game.moves)
        moves = Position(Reading(board=game.board), game.rules, left).ranked(2).moves
        if not moves:
            break
        game.play(moves[-1].path)
    (stored,) = server.session.store.summaries()
    assert (stored.rules, stored.words) == (edition, len(game.moves))
    assert stored.score == game.score + game.rules.bonus(game.board)
    assert server.state()["game"]["score_sure"]


def test_the_public_route_answers_as_solve_does(server, samples, run):
    for name in "classic.png", "puzzmo.txt":
        answer = server.request("POST", "/api/solve", (samples / name).read_bytes()).json
        assert answer == run("solve", samples / name, "--json").json | {"source": "The upload"}
        assert server.state()["game"]["hint"]["letters"] == answer["moves"][0]["word"]


def test_a_stray_line_is_no_board(server, samples):
    for text in "photo.jpeg", "thanks", str(samples / "puzzmo.png"):
        assert server.request("POST", "/api/solve", text).status == 400
    assert server.state()["game"] is None


def test_a_png_and_a_jpeg_in_a_form_get_one_answer(server, samples):
    headers = server.keyed | {"Content-Type": "multipart/form-data; boundary=edge"}
    start = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    with Image.open(samples / "puzzmo.png") as image:
        forms = [start + encoded(image, kind) + b"\r\n--edge--\r\n" for kind in ("PNG", "JPEG")]
    png, jpeg = (server.request("POST", "/api/solve", form, headers).json for form in forms)
    assert png["moves"] == jpeg["moves"] != []


def test_a_ban_or_a_delete_beside_the_server_holds(with_tower, run):
    game = with_tower.do("play-hint")["game"]
    assert run("words", "ban", game["hint"]["letters"]).code == 0
    assert with_tower.state()["game"]["hint"]["letters"] != game["hint"]["letters"]
    assert run("games", "delete", game["id"]).code == 0
    assert with_tower.request("POST", "/api/do/play-hint").status == 400
    assert with_tower.session.store.summaries() == []
