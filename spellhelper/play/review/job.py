"""The one review that a session works on at a time, on a thread of its own."""

from __future__ import annotations

import threading
from collections.abc import Callable

from spellhelper.errors import SpellHelperError
from spellhelper.play.review.progress import keep_accuracy
from spellhelper.play.review.results import Review
from spellhelper.play.review.reviewing import review_game
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice


class Reviews:
    """`announce` is called whenever `progress`, `review` or `error` changes."""

    def __init__(self, store: GameStore, words: WordChoice, announce: Callable[[], None]) -> None:
        self._store, self._words, self._announce = store, words, announce
        self._stop = threading.Event()
        self.progress = 0.0
        self.review: Review | None = None
        self.error = ""

    def start(self, game_id: int) -> None:
        self.stop()
        self._stop, self.progress, self.review, self.error = threading.Event(), 0.0, None, ""
        threading.Thread(target=self._run, args=[game_id, self._stop], daemon=True).start()

    def stop(self) -> None:
        self._stop.set()

    def _run(self, game_id: int, stop: threading.Event) -> None:
        try:
            game = self._store.get(game_id)
            review = review_game(game, self._words.lexicon, on_progress=self._advance, stop=stop)
            keep_accuracy(self._store, game, review)
            self.review = review
        except SpellHelperError as error:
            self.error = "" if stop.is_set() else error.message
        self._announce()

    def _advance(self, share: float) -> None:
        self.progress = share
        self._announce()
