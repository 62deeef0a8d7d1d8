"""All that the server holds: one game, which every browser with the key sees and changes."""

import secrets
import threading
from concurrent.futures import wait
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from spellhelper.advice import Advice
from spellhelper.editions import BY_NAME
from spellhelper.errors import InputError, Message, SpellHelperError
from spellhelper.parsing.text import Warn
from spellhelper.play import grids
from spellhelper.play.following import Outcome, is_tower
from spellhelper.play.game import Game
from spellhelper.play.planning import prepare_planner
from spellhelper.play.state import GameState
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.render.records import Record
from spellhelper.settings import Settings
from spellhelper.solver.lexicon import Lexicon
from spellhelper.sources import Source
from spellhelper.web.changes import Changes
from spellhelper.web.grids import OpenGrid, grid_view
from spellhelper.web.guards import MAX_UPLOAD_BYTES
from spellhelper.web.reviews import ReviewJob, job_view
from spellhelper.web.sharing import SharedTab
from spellhelper.web.views import game_view, position_stamp, stamp

GOALS = {
    "score": "Highest score",
    "clear": "A clear board",
    "best-word": "The best word",
    "longest-word": "The longest word",
    "survive": "Survival",
}


class Table:
    """Any thread may use it. Whoever changes it other than through `game` announces that."""

    def __init__(self, settings: Settings, words: Path | None, warn: Warn) -> None:
        self.changes = Changes()
        self.lock = threading.RLock()
        """Held for the whole of a command, so that two browsers take turns."""
        self.store = GameStore(warn)
        self.game = Game(
            WordChoice(words, settings.vocabulary, warn),
            settings.rules,
            self.store,
            on_change=self.changes.announce,
            warn=self._warn,
        )
        self.shared_tab = SharedTab(self.game, self.changes.announce)
        self.grid: OpenGrid | None = None
        """Shown in place of the game."""
        self.review: ReviewJob | None = None
        self.source: Source | None = None
        """The last upload."""
        self.is_nudging = False
        self._nudge = "", 1
        """A hint, and how many of its letters have been given away."""
        self._upload_id = ""
        self._trouble: Record | None = None
        self._warn_terminal = warn
        self._suggestion: tuple[object, Advice] | None = None
        self._grid_words: tuple[Lexicon, grids.PuzzleWords] | None = None
        self.game.resume()

    def warm_up(self) -> None:
        """Load what is slow to load in the background, before the player needs it."""

        def load() -> None:
            import_module("spellhelper.vision.reader")
            wait([prepare_planner()])
            self.changes.announce()
            with suppress(SpellHelperError):  # The upload that needs this list will report it.
                _ = self.game.words.widest

        threading.Thread(target=load, name="warm-up", daemon=True).start()

    def close(self) -> None:
        self.shared_tab.stop()
        self.game.close()
        self.stop_review()
        self.changes.close()

    def show(self, source: Source) -> Outcome:
        """Make a board the page's: the next of the game, a new game, or another grid."""
        with self.lock:
            if source.picture is not None and not is_tower(source.reading):
                letters = grids.grid_of_reading(source.reading, source.name, source.picture)
                self.show_grid(letters, source)
                return Outcome.NEW_GAME
            outcome = self.game.follow(source)
            if outcome is Outcome.HIDDEN and source.picture is None:
                self.game.open(source)
                outcome = Outcome.NEW_GAME
            if outcome is not Outcome.HIDDEN:
                self._remember(source, None)
            return outcome

    def show_grid(self, letters: grids.PuzzleGrid, source: Source | None = None) -> None:
        self._remember(source, OpenGrid(letters))

    def open_tower(self, source: Source) -> None:
        self.game.open(source)
        self._remember(source, None)

    @property
    def open_grid(self) -> OpenGrid:
        if not (grid := self.grid):
            raise InputError(Message("no-grid", "No grid is open", "open one first."))
        return grid

    def grid_words(self) -> grids.PuzzleWords:
        """Our own list, as other grids are searched with it. It is slow to make."""
        lexicon = self.game.words.lexicon
        if not self._grid_words or self._grid_words[0] is not lexicon:
            self._grid_words = lexicon, grids.PuzzleWords.ours(lexicon)
        return self._grid_words[1]

    def pictured(self) -> Source | None:
        """The upload that the board on show was read from, until a move leaves that behind."""
        state, source = self.game.state, self.source
        if not source or source.picture is None:
            return None
        is_current = state and state.source and state.source.picture is source.picture
        return source if self.grid or is_current else None

    def nudge(self) -> None:
        state = self.game.now
        self._nudge = self._hint_stamp(state), self._revealed(state) + 1

    def stop_review(self) -> None:
        if self.review and not self.review.review:
            self.review.stop.set()
            self.review = None

    def view(self) -> Record:
        version = self.changes.version  # First: a state is never older than its version.
        state, grid, review, words = self.game.state, self.grid, self.review, self.game.words
        picture = self._upload_id if self.pictured() else None
        revealed = self._revealed(state) if state and self.is_nudging else None
        lexicon = words.lexicon
        return {
            "run": self.changes.run,
            "version": version,
            "game": state and game_view(state, self._suggested(state), revealed, picture),
            "grid": grid and grid_view(grid, picture),
            "live": self.shared_tab.view(),
            "review": review and job_view(review),
            "trouble": self._trouble,
            "settings": {
                "rules": self.game.wanted_rules,
                "vocabulary": words.vocabulary or None,
                "list": f"{lexicon.name}, {len(lexicon):,} words",
                "list_id": stamp(lexicon.name, len(lexicon), sorted(lexicon.banned)),
                "can_get_wordnik": words.lacks_wordnik,
            },
            "editions": {name: edition.title for name, edition in BY_NAME.items()},
            "goals": GOALS,
            "upload_limit": MAX_UPLOAD_BYTES,
        }

    def _remember(self, source: Source | None, grid: OpenGrid | None) -> None:
        self.source, self.grid, self._upload_id = source, grid, secrets.token_hex(6)
        self.changes.announce()

    def _revealed(self, state: GameState) -> int:
        hint, letters = self._nudge
        return letters if hint == self._hint_stamp(state) else 1

    def _hint_stamp(self, state: GameState) -> str:
        return stamp(position_stamp(state), self._suggested(state).moves)

    def _suggested(self, state: GameState) -> Advice:
        if not state.planning:
            return state.suggested(1)
        # A search for a plan makes many states of one position.
        position, known = position_stamp(state), self._suggestion
        if not known or known[0] != position:
            known = self._suggestion = position, state.suggested(1)
        return known[1]

    def _warn(self, text: str) -> None:
        """A failure in the background, which no request is there to report."""
        self._warn_terminal(text)
        self._trouble = {"id": secrets.token_hex(6), "text": text}
        self.changes.announce()
