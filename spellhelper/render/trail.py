"""Draws a word's path as beads on a string: a ring round each letter, and numbered arrows between.

The colour changes along the way, so the strands stay apart where a long path folds on itself.
A tile's number rides on the arrow that enters it. Each arrow has an edge or a corner of its own,
and two that cross share theirs, so no number can meet another.
"""

import cmath
from collections.abc import Sequence
from itertools import chain, cycle, islice, pairwise
from typing import NamedTuple

from spellhelper.board import Cell
from spellhelper.render.layer import Layer, Spot, middle
from spellhelper.render.looks import CASING, FATAL, LIGHT, MARK_COLOUR, Colour, mix

SHADES: tuple[Colour, ...] = (
    (255, 105, 190),
    (180, 140, 255),
    (70, 205, 255),
    (110, 230, 130),
    (215, 230, 90),
)
"""What the colour goes round, after the orange of the start."""
FADED: Colour = (160, 162, 170)
LEAST_NUMBERED_PITCH = 30
"""On smaller tiles a number could not be read, and the arrows go without."""
TAG_RADIUS = 0.165

_TILES_PER_SHADE = 4
_RING_RADIUS = 0.39
_RING, _NEXT_RING, _STRING, _FADED_LINE = 0.05, 0.11, 0.17, 0.045
_TIP = 0.235
_CROSSED_TAG = 0.47
"""How far from its tile's middle a tag lies where two arrows cross, to clear the other's."""
_WAYS_IN = (*(0.43 * way for way in (-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j)), -0.5, -0.5j, 0.5, 0.5j)
"""Where the first tag may lie, from its tile's middle: at a corner, or else at an edge."""
_ROOM_ENOUGH = 0.5
_TAG_BACK = [cmath.rect(TAG_RADIUS, cmath.pi * degrees / 180) for degrees in range(37, 324, 22)]
_ARROWHEAD_BACK = [-0.12 + 0.19j, -0.12 - 0.19j]


class Tag(NamedTuple):
    """The arrow into a tile. Its point lies `tip` ahead of its middle."""

    at: Spot
    heading: complex
    tip: float = _TIP


def tags(path: Sequence[Cell], rows: int, columns: int) -> list[Tag]:
    """Where the arrow into each tile lies, on a board of the given size."""
    links = list(pairwise(map(middle, path)))
    halfway = [(start + end) / 2 for start, end in links]
    placed = []
    for (start, end), at in zip(links, halfway, strict=True):
        heading = (end - start) / abs(end - start)
        if halfway.count(at) > 1:
            placed.append(Tag(end - _CROSSED_TAG * heading, heading, TAG_RADIUS))
        else:
            placed.append(Tag(at, heading))
    return [_way_in(middle(path[0]), placed, complex(columns, rows)), *placed] if path else []


def room(at: Spot, others: Sequence[Tag]) -> float:
    """How clear of tags a spot is."""
    return min([_ROOM_ENOUGH, *(abs(at - tag.at) for tag in others)])


def draw_trail(
    layer: Layer, path: Sequence[Cell], arrows: Sequence[Tag], done: int, *, fatal: bool
) -> None:
    """Draw a path of which `done` tiles are selected: they fade, and the next stands out."""
    spots, following = [middle(cell) for cell in path], min(done, len(path) - 1)
    colours = [FATAL] * len(path) if fatal else _shades(len(path))
    colours[following] = MARK_COLOUR
    rings = dict.fromkeys(range(following, len(path)), _RING) | {following: _NEXT_RING}

    def link(index: int, width: float, colour: Colour) -> None:
        if index:
            inset = arrows[index].heading * _RING_RADIUS
            layer.bar(spots[index - 1] + inset, spots[index] - inset, width, colour)

    for index in range(following):
        layer.ring(spots[index], _RING_RADIUS, max(_FADED_LINE, 2 * layer.rim), FADED)
        link(index, max(_FADED_LINE, 2 * layer.rim), FADED)
    for index, width in rings.items():
        layer.ring(spots[index], _RING_RADIUS + width / 4, width + 2 * layer.rim, CASING)
    for index in rings:  # In order, so that a later link passes over an earlier.
        link(index, _STRING + 2 * layer.rim, CASING)
        link(index, _STRING, colours[index])
    for index, width in rings.items():
        layer.ring(spots[index], _RING_RADIUS + width / 4, width, colours[index])
    for index in reversed(rings):
        fill, ink = (CASING, LIGHT) if index == following else (colours[index], CASING)
        _draw_tag(layer, arrows[index], index + 1, fill, ink)


def _shades(count: int) -> list[Colour]:
    blends = pairwise(chain([MARK_COLOUR], cycle(SHADES)))
    steps = range(_TILES_PER_SHADE)
    return list(islice((mix(*pair, step / len(steps)) for pair in blends for step in steps), count))


def _way_in(first: Spot, others: Sequence[Tag], far_corner: Spot) -> Tag:
    """An arrow into the first tile from a side with room, and on the board if it can be."""

    def merit(way: Tag) -> tuple[float, bool]:
        tail = way.at - TAG_RADIUS * way.heading
        on_board = 0 < tail.real < far_corner.real and 0 < tail.imag < far_corner.imag
        return room(way.at, others), on_board

    return max((Tag(first + way, -way / abs(way)) for way in _WAYS_IN), key=merit)


def _draw_tag(layer: Layer, tag: Tag, number: int, fill: Colour, ink: Colour) -> None:
    numbered = layer.pitch >= LEAST_NUMBERED_PITCH
    outline = [tag.tip, *_TAG_BACK] if numbered else [tag.tip * 0.8, *_ARROWHEAD_BACK]
    layer.shape([tag.at + corner * tag.heading for corner in outline], fill, ink)
    if numbered:
        layer.text(tag.at, str(number), TAG_RADIUS * (1.7 if number < 10 else 1.4), ink)
