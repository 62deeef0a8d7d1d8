"""Names each letter by adding up votes: its shape, Tesseract, its twins and its tile's colour.

Votes are natural logarithms of odds, so a letter's lead over the next says how sure it is.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from spellhelper.editions import TOWER_BAG
from spellhelper.geometry import Pixels
from spellhelper.reading import Doubt
from spellhelper.vision.locate.cells import SAME_COLOUR, commonest, difference
from spellhelper.vision.locate.extent import Layout
from spellhelper.vision.network import ALPHABET, Kind
from spellhelper.vision.patches import Flags, Floats, Indices
from spellhelper.vision.recognise import ocr
from spellhelper.vision.recognise.corrections import overruled
from spellhelper.vision.recognise.marks import TOWER_SHAPE
from spellhelper.vision.recognise.memory import GlyphMemory
from spellhelper.vision.recognise.prints import SAME_SHAPE, distances, take_prints

Debug: TypeAlias = Callable[[str, Pixels], None]

_LEAST_ODDS = 4e-4
_TESSERACT_VOTE = 2.0
_TWIN_VOTE = 2.0
_COLOUR_VOTE = 3.0
_SAFE_LEAD = 3.0
_ODD_GLYPH_ODDS = 200
_OTHER_SHAPE = 0.55
_RARE = np.array([letter in "JQXZ" for letter in ALPHABET])
_FREQUENCY_VOTES = 0.4 * np.log([TOWER_BAG[letter] for letter in ALPHABET])


class Verdict(NamedTuple):
    letter: str
    doubt: Doubt | None


def name_letters(
    layout: Layout, marked: Flags, tower: bool, memory: GlyphMemory, debug: Debug | None
) -> list[Verdict]:
    """A verdict on each letter, in reading order. `marked` ones have a star or a digit."""
    cells, lettered = layout.cells, layout.lettered
    if not lettered.any():
        return []
    odds, ink = cells.letter[lettered], cells.ink[lettered]
    shapes, prints = odds.argmax(axis=1), take_prints(ink)
    sureness = odds.max(axis=1) * cells.likeness[lettered]
    leaders = _group(shapes, prints, sureness - marked)
    answers = _ask_tesseract(leaders, shapes, prints, ink, sureness, memory, debug)
    votes = np.log(odds + _LEAST_ODDS) + _FREQUENCY_VOTES
    for index, leader in enumerate(leaders.tolist()):
        if answer := answers.get(leader):
            votes[index, ALPHABET.index(answer)] += _TESSERACT_VOTE
    twins = _twin_votes(leaders, shapes, prints, sureness, marked)
    votes += twins
    # A pointer that turns P into R fools Tesseract too, so an odd glyph must be clear by shape.
    best, second = np.sort(odds, axis=1)[:, :-3:-1].T
    odd = (twins[np.arange(len(shapes)), shapes] < 0) & (best < _ODD_GLYPH_ODDS * second)
    if tower:
        votes += _colour_votes(cells.ground[lettered], shapes, layout.colours.tile)
    surplus = _surplus(layout, votes.argmax(axis=1))
    pairs = cells.kind[lettered][:, Kind.PAIR] > 0.5
    ranks = np.argsort(-votes, axis=1)[:, :4]
    ballots = zip(
        ranks.tolist(),
        np.take_along_axis(votes, ranks, axis=1).tolist(),
        cells.likeness[lettered].tolist(),
        pairs.tolist(),
        odd.tolist(),
        strict=True,
    )
    verdicts = [_verdict(*ballot, surplus) for ballot in ballots]
    if tower:
        for index in _uncoloured_rare(cells.ground[lettered], ranks[:, 0], layout.colours.tile):
            letter, rival = (ALPHABET[rank] for rank in ranks[index, :2])
            verdicts[index] = Verdict(letter, Doubt("it lacks a rare letter's colour", (rival,)))
    corrected = memory.corrections.letters([ALPHABET[shape] for shape in shapes], prints)
    return [_corrected(*pair) for pair in zip(verdicts, corrected, strict=True)]


def _corrected(verdict: Verdict, letter: str | None) -> Verdict:
    """The player has the last word, but one slip must not spoil every later game in silence."""
    if letter is None:
        return verdict
    overrules = letter != verdict.letter and verdict.doubt is None
    return Verdict(letter, overruled(verdict.letter) if overrules else None)


def _group(shapes: Indices, prints: Pixels, rank: Floats) -> Indices:
    """For each glyph, the best-ranked one that looks the same."""
    leaders = np.full(len(shapes), -1)
    for index in np.argsort(-rank, kind="stable").tolist():
        if leaders[index] < 0:
            kin = np.flatnonzero((shapes == shapes[index]) & (leaders < 0))
            leaders[kin[distances(prints[kin], prints[index]) < SAME_SHAPE]] = index
    return leaders


def _ask_tesseract(
    leaders: Indices,
    shapes: Indices,
    prints: Pixels,
    ink: Floats,
    sureness: Floats,
    memory: GlyphMemory,
    debug: Debug | None,
) -> dict[int, str]:
    """Tesseract's letter for each group, from memory or from one call for all the new ones."""
    groups = sorted(set(leaders.tolist()), key=lambda leader: sureness[leader])
    if debug:
        debug("glyphs", np.dstack([ocr.draw_sheet(list(ink[groups]))] * 3))
    seen = [ALPHABET[shape] for shape in shapes[groups]]
    answers = memory.answers(seen, prints[groups], ink[groups], lower=False)
    return dict(zip(groups, answers, strict=True))


def _twin_votes(
    leaders: Indices, shapes: Indices, prints: Pixels, sureness: Floats, marked: Flags
) -> Floats:
    """A game draws a letter one way: for a sure glyph's letter if alike, against it if not."""
    votes = np.zeros((len(shapes), len(ALPHABET)))
    sizes = np.bincount(leaders, minlength=len(shapes))
    models: dict[int, int] = {}
    for leader in np.lexsort((sureness, sizes)).tolist():
        if sizes[leader] and sureness[leader] > 0.98 and not marked[leader]:
            models[int(shapes[leader])] = leader
    letters, chosen = np.array(list(models), int), np.array(list(models.values()), int)
    for index in np.flatnonzero(~np.isin(leaders, chosen) | (sureness < 0.98)).tolist():
        apart = distances(prints[chosen], prints[index])
        unlike = (apart > _OTHER_SHAPE) & ~marked[index]
        votes[index, letters] = _TWIN_VOTE * ((apart < SAME_SHAPE).astype(float) - unlike)
    return votes


def _colour_votes(grounds: Floats, shapes: Indices, tile: Floats) -> Floats:
    """J, Q, X and Z have a colour of their own, if this board's do."""
    rare = _RARE[shapes]
    coloured = rare & (difference(grounds, tile) > 4 * SAME_COLOUR)
    alike = difference(grounds, commonest(grounds[coloured])) < 4 * SAME_COLOUR
    if not coloured.any() or (alike & rare).sum() < max(2, 0.6 * alike.sum()):
        return np.zeros((len(shapes), len(ALPHABET)))
    plain = difference(grounds, tile) < 4 * SAME_COLOUR
    return np.outer(alike - 2.0 * plain, _RARE * _COLOUR_VOTE)


def _uncoloured_rare(grounds: Floats, letters: Indices, tile: Floats) -> list[int]:
    """Which J, Q, X and Z are on plain tiles, on a board where another has a colour of its own."""
    rare, apart = _RARE[letters], difference(grounds, tile)
    if not (rare & (apart > 4 * SAME_COLOUR)).any():
        return []
    return [int(index) for index in np.flatnonzero(rare & (apart < SAME_COLOUR))]


def _surplus(layout: Layout, letters: Indices) -> set[str]:
    """The letters of which a full tower, otherwise true to the bag, holds too many."""
    if layout.lettered.shape != TOWER_SHAPE or not layout.is_full:
        return set()
    extra = Counter(ALPHABET[letter] for letter in letters) - Counter(TOWER_BAG)
    return {letter for letter, count in extra.items() if count > 1} if extra.total() < 9 else set()


def _verdict(
    ranks: list[int], votes: list[float], likeness: float, pair: bool, odd: bool, surplus: set[str]
) -> Verdict:
    """The verdict from the leading letters and their votes."""
    letter, lead = ALPHABET[ranks[0]], votes[0] - votes[1]
    if pair:
        return Verdict(letter, Doubt("the tile has two letters, and only the first is used"))
    if likeness < 0.5:
        reason = "it is covered, or is not a letter"
    elif lead < _SAFE_LEAD:
        reason = "the votes on its letter are close"
    elif odd:
        reason = f"it is unlike the board's other {letter} tiles"
    elif letter in surplus and lead < 2 * _SAFE_LEAD:
        reason = f"a tower seldom holds so many of the letter {letter}"
    else:
        return Verdict(letter, None)
    rivals = (
        ALPHABET[rank] for rank, vote in zip(ranks, votes, strict=True) if vote > votes[1] - 2
    )
    return Verdict(letter, Doubt(reason, tuple(rivals)[1:]))
