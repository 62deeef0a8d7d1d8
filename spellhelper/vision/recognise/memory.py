"""What a reader knows of glyphs beyond their shape: Tesseract's answers, and the player's."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import NamedTuple

import numpy as np

from spellhelper import storage
from spellhelper.board import Cell
from spellhelper.errors import Message, SetupError
from spellhelper.geometry import Pixels
from spellhelper.reading import Doubt
from spellhelper.vision.corrections import Corrections, overruling_warnings
from spellhelper.vision.fingerprints import FINGERPRINT_SIDE, nearest
from spellhelper.vision.patches import Floats
from spellhelper.vision.recognise import ocr

_FAMILIAR_SHAPE = 0.45
_CACHE_VERSION = 1
_MOST_ANSWERS = 600
_MOST_ASKED = 72
_RECORD = np.dtype([("shape", "S1"), ("answer", "S1"), ("print", np.uint8, FINGERPRINT_SIDE**2)])


class _Answer(NamedTuple):
    shape: str
    """The letter that the network saw. A glyph is only compared with those seen alike."""
    letter: str
    print: Pixels

    @property
    def is_lasting(self) -> bool:
        """An answer that contradicts the shape does not outlast this run."""
        return self.letter in (self.shape, "")


class GlyphMemory:
    """A remembered answer of Tesseract's is only ever one vote, so it cannot spoil a reading."""

    def __init__(self, on_disk: bool) -> None:
        self.corrections = Corrections(on_disk)
        self._on_disk = on_disk
        self._path = storage.cache_dir() / f"glyphs-{_CACHE_VERSION}.bin"
        self._answers = self._load() if on_disk else []
        self._may_ask = True
        self._untold: list[Message] = []

    def answers(self, shapes: list[str], prints: Pixels, ink: Floats, *, lower: bool) -> list[str]:
        """Tesseract's letter for each glyph, or "". One call covers the first of the new ones."""
        known = [self._recall(*glyph) for glyph in zip(shapes, prints, strict=True)]
        new = [index for index, letter in enumerate(known) if letter is None][:_MOST_ASKED]
        if new and (found := self.ask(list(ink[new]), lower=lower)):
            for index, text in zip(new, found, strict=True):
                known[index] = letter = text[:1] if len(set(text)) == 1 else ""
                self._answers.append(_Answer(shapes[index], letter, prints[index]))
            self._save()
        return [letter or "" for letter in known]

    def ask(self, glyphs: list[Floats], *, lower: bool = False) -> list[str]:
        """Tesseract's text for each glyph. Once it has failed there is none, and it is let be."""
        if self._may_ask:
            try:
                return ocr.read_glyphs(glyphs, lower=lower)
            except SetupError as error:
                self._may_ask, failure = False, error.message
                cause = f"{failure.cause}, so letters are read by their shapes alone"
                self._untold.append(Message(failure.code, cause, failure.remedy))
        return []

    @contextmanager
    def only_recalling(self) -> Iterator[None]:
        """Start no Tesseract meanwhile."""
        may_ask, self._may_ask = self._may_ask, False
        try:
            yield
        finally:
            self._may_ask = may_ask

    def warnings(self, doubts: Mapping[Cell, Doubt]) -> tuple[Message, ...]:
        """What to say of a reading with these doubts. A failure of Tesseract's is told once."""
        untold, self._untold = self._untold, []
        return *overruling_warnings(doubts), *untold

    def _recall(self, shape: str, print_: Pixels) -> str | None:
        kin = [answer for answer in self._answers if answer.shape == shape]
        place = nearest([answer.print for answer in kin], print_, _FAMILIAR_SHAPE)
        return None if place is None else kin[place].letter

    def _save(self) -> None:
        del self._answers[:-_MOST_ANSWERS]
        if self._on_disk:
            records = np.array([tuple(one) for one in self._answers if one.is_lasting], _RECORD)
            with suppress(SetupError):  # Reading works without a cache.
                storage.write_atomically(self._path, records.tobytes())

    def _load(self) -> list[_Answer]:
        try:
            records = np.frombuffer(self._path.read_bytes(), _RECORD)
            answers = [_Answer(s.decode(), a.decode(), print_) for s, a, print_ in records]
        except (OSError, ValueError):
            return []
        return [one for one in answers if one.is_lasting]
