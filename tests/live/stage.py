"""A screen in memory, with our own marks drawn on it, followed on a fake clock."""

import numpy as np
from PIL import Image

from spellhelper.capture.screen import Grab
from spellhelper.geometry import Box
from spellhelper.live.follower import Follower
from spellhelper.live.watcher import Watcher
from spellhelper.play.session import Session
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.render.looks import LOOKS
from spellhelper.render.marks import Marks
from spellhelper.render.pen import draw_marks
from spellhelper.render.tiles import draw_board
from spellhelper.settings import Settings
from spellhelper.solver.rules import landings
from spellhelper.vision.reader import Reader

GRAB_SECONDS = 0.002


class Recorder:
    """A follower, and what a display would have shown. `game` is None while no hint is."""

    def __init__(self, watcher, lexicon, rules="auto", *, reads_score=False):
        self.session = Session(WordChoice(lexicon), Settings(rules=rules), GameStore())
        self.follower = Follower(watcher, self.session, self._show)
        self.game, self.boards, self.blinks, self.surveys, self.now = None, [], 0, [], 0.0
        self.on_show = lambda: None
        if not reads_score:
            self.session.read_score = lambda *survey: self.surveys.append(survey)

    def _show(self):
        was_shown = self.game is not None
        self.game = self.session.view(5).game if self.sight.snapshot else None
        self.blinks += was_shown and not self.game
        if self.game and self.boards[-1:] != [self.board]:
            self.boards.append(self.board)
        self.on_show()

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            pause = self.follower.step()
            self.now += pause

    def play_hint_in(self, game):
        """Its well may be taller than the board as it was read."""
        drop = game.board.height - self.board.height
        return game.play([(row + drop, column) for row, column in self.move.path])

    @property
    def sight(self):
        return self.follower.sight

    @property
    def board(self):
        return self.game.reading.board

    @property
    def move(self):
        return self.game.advice.moves[self.game.chosen] if self.game.hint else None

    @property
    def marks(self):
        return Marks.of_game(self.game, self.sight.selected)


class Stage(Recorder):
    """Two monitors. The left one has a negative origin, and `scale` pixels to a unit."""

    MONITORS = Box(0, 0, 64, 48), Box(-900, -100, 900, 680)
    pace = None

    def __init__(self, lexicon, look="puzzmo", scale=1, **options):
        self.look, self.scale, self.image = LOOKS[look], scale, None
        self._drawn = None, None
        super().__init__(Watcher(self, Reader(), clock=lambda: self.now), lexicon, **options)

    def draw(self, board, at=(60, 50), pitch=40, **options):
        self.image = Image.new("RGB", (900 * self.scale, 680 * self.scale), (70, 90, 110))
        if board:
            x, y, pitch = at[0] * self.scale, at[1] * self.scale, pitch * self.scale
            drawn = draw_board(board, self.look, pitch, **options)
            self.image.paste(
                self.look.page, (x - 15, y - 30, x + drawn.width + 15, y + drawn.height + 15)
            )
            self.image.paste(drawn, (x, y))

    def show(self, board, seconds=0.5, **options):
        self.draw(board, **options)
        self.wait(seconds)

    def fall(self, before, move, *frames):
        """Play a move, in frames of (the share of the fall that is left, seconds)."""
        drops = {end: end[0] - start[0] for start, end in landings(before, move.cleared).items()}
        after = self.session.game.rules.play(before, move)
        for share, seconds in frames:
            self.show(after, seconds, lifted={cell: rows * share for cell, rows in drops.items()})
        return after

    def grab_all(self):
        return [Grab(self.grab(area), area) for area in self.MONITORS]

    def grab(self, area):
        self.now += GRAB_SECONDS
        if area.left >= 0:
            return np.zeros((area.height, area.width, 3), np.uint8)
        image = self.image
        if self.game and self.pace is None:
            lattice = self.sight.snapshot.screen_lattice.shifted(900, 100).scaled(self.scale)
            image = self._marked(lattice, self.marks)
        box = area.left + 900, area.top + 100, area.right + 900, area.bottom + 100
        return np.asarray(image.crop([value * self.scale for value in box]))

    def _marked(self, lattice, marks):
        if self._drawn[0] != (key := (self.image.tobytes(), lattice, marks)):
            self._drawn = key, self.image.copy()
            draw_marks(self._drawn[1], lattice, marks)
        return self._drawn[1]
