"""A screen in memory, with our own marks drawn on it, and a coach run with no clock."""

import numpy as np
from PIL import Image

from spellhelper.geometry import Box
from spellhelper.live.coach import Coach, Preferences
from spellhelper.live.screen_watcher import ScreenWatcher
from spellhelper.play.game import Game
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.render.looks import LOOKS
from spellhelper.render.marks import Marks
from spellhelper.render.pen import draw_marks
from spellhelper.render.tiles import draw_board
from spellhelper.vision.reader import Reader


def new_game(lexicon, rules="auto"):
    return Game(WordChoice(lexicon), rules, GameStore())


class Recorder:
    def __init__(self):
        self.hint, self.status, self.shown, self.warnings = None, None, [], []
        self.blinks = 0

    def show(self, hint):
        self.hint = hint
        self.shown.append(hint)

    def clear(self, status):
        self.blinks += self.hint is not None
        self.hint, self.status = None, status

    def warn(self, message):
        self.warnings.append(message)

    @property
    def board(self):
        return self.hint.advice.reading.board


class Stage(Recorder):
    """Two monitors. The left one has a negative origin, and `scale` pixels to a unit."""

    MONITORS = Box(0, 0, 640, 480), Box(-900, -100, 900, 760)

    def __init__(self, lexicon, look="puzzmo", scale=1, rules="auto", **preferences):
        super().__init__()
        self.look, self.scale, self.image = LOOKS[look], scale, None
        reader = Reader()
        self.coach = Coach(
            ScreenWatcher(self, reader),
            reader,
            new_game(lexicon, rules),
            [self],
            Preferences(**preferences),
        )

    def draw(self, board, at=(60, 50), pitch=40, **options):
        self.image = Image.new("RGB", (900 * self.scale, 760 * self.scale), (70, 90, 110))
        if board:
            x, y, pitch = at[0] * self.scale, at[1] * self.scale, pitch * self.scale
            drawn = draw_board(board, self.look, pitch, **options)
            self.image.paste(
                self.look.page, (x - 15, y - 30, x + drawn.width + 15, y + drawn.height + 15)
            )
            self.image.paste(drawn, (x, y))

    def wait(self, seconds):
        while seconds > 0:
            seconds -= self.coach.step()

    def areas(self):
        return list(self.MONITORS)

    def grab(self, area):
        if area.left >= 0:
            return np.zeros((area.height, area.width, 3), np.uint8)
        image = self.image.copy()
        if self.hint:
            lattice = self.hint.advice.reading.lattice.shifted(900, 100).scaled(self.scale)
            draw_marks(image, lattice, Marks.of_hint(self.hint))
        box = area.left + 900, area.top + 100, area.right + 900, area.bottom + 100
        return np.asarray(image.crop([value * self.scale for value in box]))
