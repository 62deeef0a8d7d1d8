"""Names each letter by adding up votes: its shape, Tesseract, its twins and its tile's colour.

Votes are natural logarithms of odds, so a letter's lead over the next says how sure it is.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from spellhelper.editions import RARE_LETTERS, STANDARD_TOWER, TOWER_BAG
from spellhelper.geometry import Pixels
from spellhelper.reading import Doubt
from spellhelper.vision.colours import DISTINCT, SAME, commonest, difference
from spellhelper.vision.corrections import overruled
from spellhelper.vision.fingerprints import SAME_SHAPE, distances, take_fingerprints
from spellhelper.vision.locate.tiling import Tiling
from spellhelper.vision.network import ALPHABET
from spellhelper.vision.odds import CERTAIN, LIKELY
from spellhelper.vision.patches import Flags, Floats, Indices
from spellhelper.vision.recognise import ocr
from spellhelper.vision.recognise.case import in_one_case
from spellhelper.vision.recognise.memory import GlyphMemory

Debug: TypeAlias = Callable[[str, Pixels], None]

_LEAST_ODDS = 4e-4
_TESSERACT_VOTE = 2.0
_TWIN_VOTE = 2.0
_COLOUR_VOTE = 3.0
_SAFE_LEAD = 3.0
_ODD_GLYPH_ODDS = 200
_OTHER_SHAPE = 0.55
_FREQUENCY_WEIGHT = 0.4
_MOSTLY_RARE = 0.6
"""The share of a colour's tiles that must read as rare letters for it to be theirs."""
_MOST_OFF_BAG = 8
_MOST_RIVALS, _CLOSE_RIVAL = 3, 2.0
_RARE = np.array([letter in RARE_LETTERS for letter in ALPHABET])
_FREQUENCY_VOTES = _FREQUENCY_WEIGHT * np.log([TOWER_BAG[letter] for letter in ALPHABET])


class Verdict(NamedTuple):
    letter: str
    doubt: Doubt | None


def name_letters(
    tiling: Tiling, marked: Flags, memory: GlyphMemory, debug: Debug | None
) -> list[Verdict]:
    """A verdict on each letter, in reading order. `marked` ones have a star or a digit."""
    cells, lettered = tiling.cells, tiling.lettered
    if not lettered.any():
        return []
    ink, lower = cells.ink[lettered], tiling.is_lower_case
    odds = in_one_case(cells.letter[lettered], cells.kind[lettered], ink, lower=lower)
    shapes, prints = odds.argmax(axis=1), take_fingerprints(ink)
    sureness = odds.max(axis=1) * cells.likeness[lettered]
    leaders = _group(shapes, prints, sureness - marked)
    answers = _ask_tesseract(leaders, shapes, prints, ink, sureness, memory, debug, lower=lower)
    votes = np.log(odds + _LEAST_ODDS) + _FREQUENCY_VOTES
    for index, leader in enumerate(leaders.tolist()):
        if answer := answers.get(leader):
            votes[index, ALPHABET.index(answer)] += _TESSERACT_VOTE
    selected = difference(cells.background[lettered], tiling.theme.tile) > DISTINCT
    twins = _twin_votes(leaders, shapes, prints, sureness, marked | (selected & ~_RARE[shapes]))
    votes += twins
    # A pointer that turns P into R fools Tesseract too, so an odd glyph must be clear by shape.
    best, second = np.sort(odds, axis=1)[:, :-3:-1].T
    odd = (twins[np.arange(len(shapes)), shapes] < 0) & (best < _ODD_GLYPH_ODDS * second)
    if tiling.tower:
        votes += _colour_votes(cells.background[lettered], shapes, tiling.theme.tile)
    surplus = _surplus(tiling, votes.argmax(axis=1))
    ranks = np.argsort(-votes, axis=1)[:, : 1 + _MOST_RIVALS]
    ballots = zip(
        ranks.tolist(),
        np.take_along_axis(votes, ranks, axis=1).tolist(),
        cells.likeness[lettered].tolist(),
        odd.tolist(),
        strict=True,
    )
    verdicts = [_verdict(*ballot, surplus) for ballot in ballots]
    if tiling.tower:
        for index in _uncoloured_rare(tiling, ranks[:, 0]):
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
    *,
    lower: bool,
) -> dict[int, str]:
    """Tesseract's letter for each group, from memory or from one call for all the new ones."""
    groups = sorted(set(leaders.tolist()), key=lambda leader: sureness[leader])
    if debug:
        debug("glyphs", np.dstack([ocr.draw_sheet(list(ink[groups]))] * 3))
    seen = [ALPHABET[shape] for shape in shapes[groups]]
    answers = memory.answers(seen, prints[groups], ink[groups], lower=lower)
    return dict(zip(groups, answers, strict=True))


def _twin_votes(
    leaders: Indices, shapes: Indices, prints: Pixels, sureness: Floats, marked: Flags
) -> Floats:
    """A game draws a letter one way: for a sure glyph's letter if alike, against it if not."""
    votes = np.zeros((len(shapes), len(ALPHABET)))
    sizes = np.bincount(leaders, minlength=len(shapes))
    models: dict[int, int] = {}
    for leader in np.lexsort((sureness, sizes)).tolist():
        if sizes[leader] and sureness[leader] > CERTAIN and not marked[leader]:
            models[int(shapes[leader])] = leader
    letters, chosen = np.array(list(models), int), np.array(list(models.values()), int)
    for index in np.flatnonzero(~np.isin(leaders, chosen) | (sureness < CERTAIN)).tolist():
        apart = distances(prints[chosen], prints[index])
        unlike = (apart > _OTHER_SHAPE) & ~marked[index]
        votes[index, letters] = _TWIN_VOTE * ((apart < SAME_SHAPE).astype(float) - unlike)
    return votes


def _in_rare_colour(colours: Floats, rare: Flags, tile: Floats) -> Flags:
    """Which tiles have the colour that this board keeps for its rare letters, if it has one."""
    coloured = rare & (difference(colours, tile) > DISTINCT)
    alike = coloured.any() & (difference(colours, commonest(colours[coloured])) < DISTINCT)
    return np.asarray(alike & ((alike & rare).sum() >= _MOSTLY_RARE * alike.sum()))


def _colour_votes(colours: Floats, shapes: Indices, tile: Floats) -> Floats:
    """J, Q, X and Z have a colour of their own, if this board's do."""
    alike = _in_rare_colour(colours, _RARE[shapes], tile)
    witnesses = min((alike & _RARE[shapes]).sum(), 2) / 2  # One may be a selected O.
    plain = difference(colours, tile) < DISTINCT
    return np.outer(alike - 2.0 * plain, _RARE * _COLOUR_VOTE * witnesses)


def _uncoloured_rare(tiling: Tiling, letters: Indices) -> list[int]:
    """Which J, Q, X and Z are on plain tiles, in a played tower or beside a coloured one."""
    colours, tile = tiling.cells.background[tiling.lettered], tiling.theme.tile
    rare, apart = _RARE[letters], difference(colours, tile)
    if tiling.is_full and not _in_rare_colour(colours, rare, tile).any():
        return []
    return [int(index) for index in np.flatnonzero(rare & (apart < SAME))]


def _surplus(tiling: Tiling, letters: Indices) -> set[str]:
    """The letters of which a full tower, otherwise true to the bag, holds too many."""
    if tiling.lettered.shape != STANDARD_TOWER or not tiling.is_full:
        return set()
    extra = Counter(ALPHABET[letter] for letter in letters) - Counter(TOWER_BAG)
    return (
        {letter for letter, count in extra.items() if count > 1}
        if extra.total() <= _MOST_OFF_BAG
        else set()
    )


def _verdict(
    ranks: list[int], votes: list[float], likeness: float, odd: bool, surplus: set[str]
) -> Verdict:
    """The verdict from the leading letters and their votes."""
    letter, lead = ALPHABET[ranks[0]], votes[0] - votes[1]
    if likeness < LIKELY:
        reason = "it may not be a letter"
    elif lead < _SAFE_LEAD:
        reason = "the votes on its letter are close"
    elif odd:
        reason = f"it is unlike the board's other {letter} tiles"
    elif letter in surplus and lead < 2 * _SAFE_LEAD:
        reason = f"a tower seldom holds so many of the letter {letter}"
    else:
        return Verdict(letter, None)
    rivals = (
        ALPHABET[rank]
        for rank, vote in zip(ranks, votes, strict=True)
        if vote > votes[1] - _CLOSE_RIVAL
    )
    return Verdict(letter, Doubt(reason, tuple(rivals)[1:]))
