"""The glyphs that the player has corrected, which are read the player's way from then on."""

import base64
import hashlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from spellhelper import storage
from spellhelper.board import Cell
from spellhelper.errors import InputError, Message
from spellhelper.geometry import Pixels
from spellhelper.reading import Doubt
from spellhelper.vision.fingerprints import FINGERPRINT_SIDE, SAME_SHAPE, nearest
from spellhelper.vision.network import ALPHABET

OVERRULED = "glyph-corrected"
"""The code of the doubt and the warning that a correction has overruled a sure reading."""
_VERSION = 1
_MOST = 500
_ID_LENGTH = 6


@dataclass(frozen=True, slots=True)
class GlyphCorrection:
    seen: str
    """The letter that the glyph's shape suggested."""
    letter: str
    """The letter that the player said it is."""
    fingerprint: bytes

    @property
    def id(self) -> str:
        """A short name, which stays the same as other corrections come and go."""
        return hashlib.sha256(self.seen.encode() + self.fingerprint).hexdigest()[:_ID_LENGTH]

    @property
    def picture(self) -> Pixels:
        """The glyph: a small grey square, light on dark."""
        return np.frombuffer(self.fingerprint, np.uint8).reshape(FINGERPRINT_SIDE, FINGERPRINT_SIDE)


@dataclass(frozen=True, slots=True)
class Lesson:
    """One glyph correction as it was taught, which can be taken back."""

    correction: GlyphCorrection
    cells: tuple[Cell, ...]
    """The cells that show the glyph, on the board from which it was taught."""
    undo: Callable[[], None]
    """Forget the correction, and bring back any that it replaced."""


def stored_corrections() -> list[GlyphCorrection]:
    """The corrections on disk, oldest first. Raises SetupError if their file is damaged."""
    return _parsed(storage.read_record(_path(), _VERSION))


def forget_corrections(names: Collection[str] | None = None) -> list[GlyphCorrection]:
    """Forget some corrections, or else all, and give them. Running readers notice.

    Each name is an id, or a letter for every correction from or to it. Raises InputError, and
    forgets nothing, if a name fits none.
    """

    def named(name: str, one: GlyphCorrection) -> bool:
        return name.strip().lower() in (one.id, one.seen.lower(), one.letter.lower())

    stored = stored_corrections()
    for name in names or ():
        if not any(named(name, one) for one in stored):
            cause = f"There is no glyph correction {name!r}"
            raise InputError(Message("no-such-glyph", cause, "choose one from their list."))
    gone = [one for one in stored if names is None or any(named(name, one) for name in names)]
    if gone:
        _swap(gone, [])
    return gone


def taught_letters(shapes: list[str], fingerprints: Pixels) -> list[str | None]:
    """For each glyph, the letter that the player gave it, if any."""
    if not (known := stored_corrections()):
        return [None] * len(shapes)
    found = (_of_glyph(known, *glyph) for glyph in zip(shapes, fingerprints, strict=True))
    return [one.letter if one else None for one in found]


def add_correction(new: GlyphCorrection) -> Callable[[], None]:
    """Replace any earlier correction of a glyph. Returns the way to undo that."""
    known = stored_corrections()
    replaced = [one for one in known if _of_glyph([one], new.seen, new.picture.ravel())]
    _swap(replaced, [new])
    return lambda: _swap([new, *replaced], replaced)


def overruled(sure_letter: str) -> Doubt:
    """The doubt on a tile that would have been read, with no doubt, as another letter."""
    return Doubt(f"a stored correction overrules a clear {sure_letter}", (sure_letter,), OVERRULED)


def overruling_warnings(doubts: Mapping[Cell, Doubt]) -> list[Message]:
    """One warning, if any of a reading's doubts is that a correction overruled a sure letter."""
    letters = {doubt.alternatives[0][0] for doubt in doubts.values() if doubt.code == OVERRULED}
    cause = f"A stored correction overrules a clear {' and '.join(sorted(letters))} on this board"
    return [Message(OVERRULED, cause, "forget it if it was a slip.")] if letters else []


def _of_glyph(
    known: list[GlyphCorrection], shape: str, fingerprint: Pixels
) -> GlyphCorrection | None:
    kin = [one for one in known if one.seen == shape]
    place = nearest([one.picture.ravel() for one in kin], fingerprint, SAME_SHAPE)
    return None if place is None else kin[place]


def _path() -> Path:
    return storage.data_dir() / "glyph-corrections.json"


def _swap(old: list[GlyphCorrection], new: list[GlyphCorrection]) -> None:
    with storage.editing_record(_path(), _VERSION) as record:
        corrections = [one for one in _parsed(record) if one not in old] + new
        record["glyphs"] = [
            {
                "seen": one.seen,
                "is": one.letter,
                "print": base64.b64encode(one.fingerprint).decode(),
            }
            for one in corrections[-_MOST:]
        ]


def _parsed(record: dict[str, Any]) -> list[GlyphCorrection]:
    try:
        found = [
            GlyphCorrection(one["seen"], one["is"], base64.b64decode(one["print"]))
            for one in record.get("glyphs", [])
        ]
        if all(
            {one.seen, one.letter} <= set(ALPHABET) and len(one.fingerprint) == FINGERPRINT_SIDE**2
            for one in found
        ):
            return found
    except (KeyError, TypeError, ValueError):
        pass
    raise storage.damaged(_path())
