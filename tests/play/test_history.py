"""Whatever the player does, no stored move is lost or rescored."""

import random
from contextlib import suppress

import pytest

from spellhelper import Board, SpellHelperError, Tile
from spellhelper.play.guide import Guide
from spellhelper.play.planning import PlanRequest
from spellhelper.play.store import GameStore
from tests.play.conftest import typed

STEPS = 80


def stored_lines(store):
    """By game, every start of every line, as its words with their points."""
    games = {}
    for summary in store.summaries():
        game = store.get(summary.id)
        assert (summary.words, summary.score) == (len(game.main.played), game.main.total)
        lines = [[(t.words[0], t.score) for t in line.turns if t.words] for line in game.lines]
        games[game.id] = {tuple(line[: n + 1]) for line in lines for n in range(len(line))}
    return games


class Player:
    """Each method but `act` is something that a player may do."""

    def __init__(self, seed, new_session):
        self.random, self.new_session = random.Random(seed), new_session
        self.session, self.boards, self.changed = new_session(), [], set()
        self.new_board()

    def act(self):
        names = [name for name in vars(Player) if name[0] != "_" and name != "act"]
        with suppress(SpellHelperError):
            getattr(self, self.random.choice([*names, *["play", "later_picture", "back"] * 4]))()
            self.session.view()
            self.boards.append(self.session.game.line.board)

    def _move(self):
        moves = self.session.position.ranked(4).moves
        if not moves:
            raise SpellHelperError
        return self.random.choice(moves)

    def new_board(self):
        rows = ("".join(self.random.choices("AEEIOSTRNLD", k=4)) for _ in range(6))
        self.boards.append(Board.from_text(" ".join(["...."] * 3 + list(rows))))
        self.session.show(typed(self.boards[-1]))

    def play(self):
        self.session.play(self._move().path)

    def later_picture(self):
        line = self.session.game.line
        self.session.show(typed(line.rules.play(line.board, self._move())))

    def risen_picture(self):
        line = self.session.game.line
        self.session.show(typed(line.rules.raised(line.board, [*map(Tile, "TEAS")])))

    def earlier_picture(self):
        self.session.follow(typed(self.random.choice(self.boards)))

    def misread_picture(self):
        self.session.show(typed(self.random.choice(self.boards).with_tile((8, 0), Tile("Z"))))

    def correct(self):
        self.session.correct((8, self.random.randrange(4)), Tile(self.random.choice("ES")))

    def back(self):
        self.session.go_back()

    def forward(self):
        self.session.go_forward()

    def jump(self):
        self.session.go_to(self.random.randrange(2), self.random.randrange(1, 5))

    def add_row(self):
        self.session.add_row()

    def promote(self):
        self.session.make_main_line()

    def plan(self):
        line = self.session.game.line
        self.session.take_plan(
            Guide.along([self._move().path], line.board, line.rules), PlanRequest()
        )
        self.session.set_help("best")

    def veto(self):
        self.session.veto(self._move().word)

    def enter_words(self):
        self.session.enter_words(self._move().word)

    def grid_and_back(self):
        self.session.as_grid()
        self.session.as_tower()

    def settings(self):
        rules = self.random.choice(["auto", "auto", "classic", "plus"])
        self.session.set_defaults(rules=rules, mode=self.random.choice(["auto", "auto", "puzzle"]))

    def rescore(self):
        self.changed.add(self.session.game.id)
        self.session.rescore("classic")

    def delete(self):
        self.changed.add(self.session.game.id)
        self.session.delete(self.session.game.id)

    def resume(self):
        self.session.resume(self.random.randrange(1, 6))

    def restart(self):
        self.session = self.new_session()
        self.session.resume()


@pytest.mark.parametrize("seed", range(8))
def test_no_stored_move_is_lost_or_rescored(seed, new_session, monkeypatch):
    monkeypatch.setattr("spellhelper.play.adviser.Adviser.start_search", lambda _: None)
    player, store, before, most = Player(seed, new_session), GameStore(pytest.fail), {}, 0
    for _ in range(STEPS):
        player.changed.clear()
        player.act()
        after = stored_lines(store)
        for game_id in before.keys() - player.changed:
            assert before[game_id] <= after.get(game_id, set())
        before, most = after, max(most, sum(map(len, after.values())))
    assert most >= 3
