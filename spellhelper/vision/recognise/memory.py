"""Glyphs seen before: Tesseract's answers, which are a cache, and the player's corrections."""

from __future__ import annotations

import base64
from contextlib import suppress
from typing import NamedTuple

import cv2
import numpy as np

from spellhelper import storage
from spellhelper.errors import SetupError
from spellhelper.geometry import Pixels
from spellhelper.vision.network import ALPHABET
from spellhelper.vision.patches import SIDE, Floats

SAME_SHAPE = 0.36
"""Prints closer than this show one glyph."""
_FAMILIAR_SHAPE = 0.45
_PRINT_SIDE = 22
_VERSION = 1
_MOST_ANSWERS = 600
_MOST_CORRECTIONS = 500
_RECORD = np.dtype([("shape", "S1"), ("answer", "S1"), ("print", np.uint8, _PRINT_SIDE**2)])


def take_prints(ink: Floats) -> Pixels:
    """Each glyph centred on its weight and softened, so that its copies differ little."""
    strokes = (ink.astype(np.float32) - 0.2).clip(0, 1)
    strokes[:, :5] = strokes[:, -4:] = strokes[:, :, :5] = strokes[:, :, -5:] = 0
    weight = strokes.sum(axis=(1, 2)) + 1e-6
    places = np.arange(SIDE)
    xs, ys = strokes.sum(axis=1) @ places / weight, strokes.sum(axis=2) @ places / weight
    prints = np.empty((len(ink), _PRINT_SIDE**2), np.uint8)
    for index, (glyph, x, y) in enumerate(zip(strokes, xs.tolist(), ys.tolist(), strict=True)):
        soft = cv2.getRectSubPix(cv2.GaussianBlur(glyph, (5, 5), 1), (_PRINT_SIDE,) * 2, (x, y))
        prints[index] = soft.ravel() * (255 / (soft.max() + 1e-6))
    return prints


def distances(prints: Pixels, other: Pixels) -> Floats:
    """The greatest local difference, from 0 to 1: a Q's tail counts for as much as a whole bar."""
    return np.asarray((np.maximum(prints, other) - np.minimum(prints, other)).max(axis=-1) / 255)


class _Entry(NamedTuple):
    shape: str
    """The letter that the network saw. A glyph is only compared with those seen alike."""
    answer: str
    print: Pixels
    lasting: bool = True


class GlyphMemory:
    """A remembered answer of Tesseract's is only ever one vote, so it cannot spoil a reading."""

    def __init__(self, on_disk: bool) -> None:
        self._on_disk = on_disk
        self._answers_path = storage.cache_dir() / f"glyphs-{_VERSION}.bin"
        self._corrections_path = storage.data_dir() / "glyph-corrections.json"
        self._answers = self._load_answers() if on_disk else []
        self._corrections: list[_Entry] | None = None if on_disk else []

    def answer(self, shape: str, print_: Pixels) -> str | None:
        """What Tesseract made of a glyph like this one, if it was ever asked."""
        return _recall(self._answers, shape, print_, _FAMILIAR_SHAPE)

    def correction(self, shape: str, print_: Pixels) -> str | None:
        if self._corrections is None:
            record = storage.read_record(self._corrections_path, _VERSION)
            self._corrections = self._parse(record.get("glyphs", []))
        return _recall(self._corrections, shape, print_, SAME_SHAPE)

    def learn(self, shapes: list[str], answers: list[str], prints: Pixels) -> None:
        """Keep Tesseract's answers. Those that contradict the shape do not outlast this run."""
        for shape, answer, print_ in zip(shapes, answers, prints, strict=True):
            self._answers.append(_Entry(shape, answer, print_, answer in (shape, "")))
        del self._answers[:-_MOST_ANSWERS]
        if self._on_disk:
            records = np.array([one[:3] for one in self._answers if one.lasting], _RECORD)
            with suppress(SetupError):  # Reading works without a cache.
                storage.write_atomically(self._answers_path, records.tobytes())

    def correct(self, shape: str, letter: str, print_: Pixels) -> None:
        """Replace any earlier correction of this glyph."""

        def updated(entries: list[_Entry]) -> list[_Entry]:
            kept = [one for one in entries if _recall([one], shape, print_, SAME_SHAPE) is None]
            return [*kept, _Entry(shape, letter, print_)][-_MOST_CORRECTIONS:]

        if not self._on_disk:
            self._corrections = updated(self._corrections or [])
            return
        with storage.editing_record(self._corrections_path, _VERSION) as record:
            self._corrections = updated(self._parse(record.get("glyphs", [])))
            record["glyphs"] = [
                {
                    "seen": one.shape,
                    "is": one.answer,
                    "print": base64.b64encode(one.print.data).decode(),
                }
                for one in self._corrections
            ]

    def _parse(self, glyphs: list[dict[str, str]]) -> list[_Entry]:
        try:
            return [
                _Entry(
                    one["seen"],
                    ALPHABET[list(ALPHABET).index(one["is"])],
                    np.frombuffer(base64.b64decode(one["print"]), np.uint8).reshape(_PRINT_SIDE**2),
                )
                for one in glyphs
            ]
        except (KeyError, TypeError, ValueError):
            raise storage.damaged(self._corrections_path) from None

    def _load_answers(self) -> list[_Entry]:
        try:
            records = np.frombuffer(self._answers_path.read_bytes(), _RECORD)
            entries = [_Entry(s.decode(), a.decode(), print_) for s, a, print_ in records]
        except (OSError, ValueError):
            return []
        return [one for one in entries if one.answer in (one.shape, "")]


def _recall(entries: list[_Entry], shape: str, print_: Pixels, limit: float) -> str | None:
    kin = [entry for entry in entries if entry.shape == shape]
    if not kin:
        return None
    apart = distances(np.array([entry.print for entry in kin]), print_)
    return kin[apart.argmin()].answer if apart.min() < limit else None
