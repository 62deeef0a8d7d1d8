"""Names each letter by its shape, and doubts it where another witness disagrees.

The witnesses are Tesseract, the board's other glyphs of that letter, and a rare letter's colour.
"""

from typing import NamedTuple

import numpy as np

from spellhelper.editions import RARE_LETTERS, TOWER_BAG
from spellhelper.geometry import Pixels
from spellhelper.reading import Doubt
from spellhelper.vision.colours import DISTINCT, SAME, difference
from spellhelper.vision.confidence import CERTAIN, LIKELY, PROBABLE, SURE
from spellhelper.vision.corrections import overruled, taught_letters
from spellhelper.vision.fingerprints import SAME_SHAPE, distances, take_fingerprints
from spellhelper.vision.locate.tiling import MANY, Tiling
from spellhelper.vision.network import ALPHABET, Kind
from spellhelper.vision.patches import SIDE, Flags, Floats, Indices
from spellhelper.vision.recognise.ocr import Opinion, SecondReader

_UNAIDED = 0.998
"""The network's confidence from which a glyph needs no witness in its favour."""
_PRIOR = np.array([TOWER_BAG[letter] for letter in ALPHABET]) ** 0.4
_OTHER_SHAPE = 0.55
_MOST_RIVALS, _CLOSE_RIVAL = 3, 0.1
_AS_LETTERS = str.maketrans("1|!l0cosuvwxz", "IIIIOCOSUVWXZ", ".,'")
_ALIKE_IN_BOTH_CASES = "COSVWXZ"
"""Tesseract shares its confidence out between their two cases."""
_LOOK_ALIKES = ("IJL", "ADOQ")
"""Tesseract tells these apart, in either case, by their words, and here there are none."""
_G, _I, _J, _L, _Q = map(ALPHABET.index, "GIJLQ")
_STEM = slice(SIDE * 3 // 8, SIDE * 5 // 8)
_GAP_DEPTHS = (0.05, 0.2)
"""A stem that fades by the first is grainy, and one that fades by the second has a dot."""
_INKED = 0.5
_LONG_STEM = 1.22
"""In x-heights. The stem of a j reaches below the line, whether or not it has a hook."""


class Verdict(NamedTuple):
    letter: str
    doubt: Doubt | None


def name_letters(
    tiling: Tiling, marked: Flags, second: SecondReader, *, ask: bool
) -> list[Verdict]:
    """A verdict on each letter, in reading order. `marked` ones have a star or a digit.

    Unless it may `ask`, it has only the second reader's earlier opinions.
    """
    cells, lettered = tiling.cells, tiling.lettered
    if not lettered.any():
        return []
    ink, likeness = cells.ink[lettered], cells.likeness[lettered]
    shapes = in_one_case(cells.letter[lettered], cells.kind[lettered], ink, lower=cells.grid.lower)
    seen = [ALPHABET[label] for label in shapes.argmax(axis=1)]
    shapes *= _PRIOR
    shapes /= shapes.sum(axis=1, keepdims=True)
    labels, fingerprints = shapes.argmax(axis=1), take_fingerprints(ink)
    letters, confidence = [ALPHABET[label] for label in labels], shapes.max(axis=1)
    off_tile = difference(cells.background[lettered], cells.tile_colour)
    rare = np.array([letter in RARE_LETTERS for letter in letters])
    lone = (ask and _lone_colours(tiling)) & ~(rare | marked) & (off_tile > DISTINCT)
    marked = marked | (off_tile > DISTINCT)  # Its colour tells a rare letter, or a selection.
    leaders = _leaders(labels, fingerprints, confidence * likeness - marked)
    heads = sorted(set(leaders.tolist()), key=confidence.__getitem__)

    def is_settled(head: int) -> bool:
        """An objection may have come from a smudge in an earlier picture."""
        opinion = second.recall(letters[head], fingerprints[head])
        reason = _objection(letters[head], confidence[head], opinion, marked=marked[head])
        return bool(opinion and not reason)

    if ask and (new := [head for head in heads if not is_settled(head)]):
        second.learn([letters[head] for head in new], fingerprints[new], ink[new], cells.grid.lower)
    opinions = {head: second.recall(letters[head], fingerprints[head]) for head in heads}
    odd = _unlike_twins(leaders, labels, fingerprints, confidence) & ~marked
    pale = rare & (off_tile < SAME) & tiling.tower & (off_tile[rare] > DISTINCT).any()
    verdicts = []
    for index, (letter, leader) in enumerate(zip(letters, leaders.tolist(), strict=True)):
        # A glyph is as sure as its clearest copy, unless it is far from clear itself.
        best = confidence[leader if confidence[index] > PROBABLE else index]
        reason = _objection(letter, best, opinions[leader], odd=odd[index], marked=marked[index])
        if likeness[index] < LIKELY:
            reason = "it may not be a letter"
        elif pale[index]:
            reason = "it lacks a rare letter's colour"
        elif lone[index]:
            reason = "its tile has an odd colour"
        doubt = Doubt(reason, _rivals(shapes[index], opinions[leader])) if reason else None
        verdicts.append(Verdict(letter, doubt))
    taught = taught_letters(seen, fingerprints)
    return [_corrected(*pair) for pair in zip(verdicts, taught, strict=True)]


def _objection(
    letter: str, confidence: float, opinion: Opinion | None, *, marked: bool, odd: bool = False
) -> str:
    """Why a letter is in doubt, if it is."""
    text, certainty = opinion or ("", 0)
    if confidence >= _UNAIDED and (letter in text or not text):
        return ""
    read = set(text.translate(_AS_LETTERS))
    confirmed = read == {letter} and (certainty > LIKELY or letter in _ALIKE_IN_BOTH_CASES)
    alike = any({*read, letter} <= set(group) for group in _LOOK_ALIKES)
    if certainty > PROBABLE and not (confirmed or alike or marked):
        return f"Tesseract reads it as {text}"
    if confidence < (PROBABLE if confirmed else SURE):
        return "its shape is unclear"
    if odd and confidence < (CERTAIN if confirmed else _UNAIDED):
        return f"it is unlike the board's other {letter} tiles"
    if opinion and not (letter in read or marked) and confidence < _UNAIDED:
        return "its shape is unusual, and Tesseract does not confirm it"
    return ""


def _rivals(shapes: Floats, opinion: Opinion | None) -> tuple[str, ...]:
    first, *ranks = np.argsort(-shapes)[: 1 + _MOST_RIVALS].tolist()
    rivals = [ALPHABET[rank] for rank in ranks if shapes[rank] >= _CLOSE_RIVAL * shapes[ranks[0]]]
    if opinion and opinion.text in set(ALPHABET) - {ALPHABET[first]}:
        rivals.insert(0, opinion.text)
    return tuple(dict.fromkeys(rivals))


def _corrected(verdict: Verdict, letter: str | None) -> Verdict:
    """The player has the last word, but one slip must not spoil every later game in silence."""
    if letter is None:
        return verdict
    overrules = letter != verdict.letter and verdict.doubt is None
    return Verdict(letter, overruled(verdict.letter) if overrules else None)


def _lone_colours(tiling: Tiling) -> Flags:
    """Which of a large tower's letters are alone in their colour, as a badge's initial is."""
    colours = tiling.cells.background[tiling.lettered]
    if not tiling.tower or len(colours) < MANY:
        return np.zeros(len(colours), bool)
    return np.asarray((difference(colours, colours[:, None]) < DISTINCT).sum(axis=1) == 1)


def _leaders(labels: Indices, fingerprints: Pixels, rank: Floats) -> Indices:
    """For each glyph, the best-ranked one that looks the same."""
    leaders = np.full(len(labels), -1)
    for index in np.argsort(-rank, kind="stable").tolist():
        if leaders[index] < 0:
            kin = np.flatnonzero((labels == labels[index]) & (leaders < 0))
            leaders[kin[distances(fingerprints[kin], fingerprints[index]) < SAME_SHAPE]] = index
    return leaders


def _unlike_twins(
    leaders: Indices, labels: Indices, fingerprints: Pixels, confidence: Floats
) -> Flags:
    """A game draws a letter one way: which glyphs are far from their letter's commonest form."""
    models = np.zeros(len(ALPHABET), int)
    order = np.lexsort((confidence, np.bincount(leaders, minlength=len(leaders))))
    models[labels[order]] = order
    return np.asarray(distances(fingerprints, fingerprints[models[labels]]) > _OTHER_SHAPE)


def in_one_case(probability: Floats, kinds: Floats, ink: Floats, *, lower: bool) -> Floats:
    """Each letter's probability, given its grid's case, which tells I, i, j and l, and Q from g."""
    probability = probability.copy()
    if not lower:
        for small, capital in ((_L, _I), (_G, _Q)):
            _move(
                probability, small, capital, np.minimum(probability[:, small], kinds[:, Kind.LOWER])
            )
        return probability
    dotted, stem = _dots_and_stems(ink)
    _move(
        probability, _I, _L, np.minimum(probability[:, _I], kinds[:, Kind.CAPITAL]) * (1 - dotted)
    )
    _move(probability, _I, _J, probability[:, _I] * dotted * (stem > _LONG_STEM))
    return probability


def _move(probability: Floats, source: int, target: int, amount: Floats) -> None:
    probability[:, source] -= amount
    probability[:, target] += amount


def _dots_and_stems(ink: Floats) -> tuple[Floats, Floats]:
    """That each glyph has a dot, and the length in x-heights of what is below that."""
    profile = ink[..., _STEM].max(axis=2) - np.median(ink, axis=2)  # Less any ruled line.
    upper = profile[:, : SIDE // 2]
    above = np.maximum.accumulate(upper, axis=1)
    below = np.maximum.accumulate(upper[:, ::-1], axis=1)[:, ::-1]
    gaps = np.minimum(above, below) - upper
    stems = (profile > _INKED) & (np.arange(SIDE) > gaps.argmax(axis=1)[:, None])
    return np.interp(gaps.max(axis=1), _GAP_DEPTHS, (0, 1)), stems.sum(axis=1) / (SIDE / 2)
