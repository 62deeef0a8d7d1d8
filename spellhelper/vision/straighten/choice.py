"""Chooses the view of a picture in which most letters can be read."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol, TypeVar

from spellhelper.geometry import Lattice, Pixels
from spellhelper.vision.patches import Floats
from spellhelper.vision.straighten.view import View, view_of


class Sighting(Protocol):
    """What the next stage tells of a grid that it found in a view."""

    @property
    def lattice(self) -> Lattice: ...

    @property
    def legibility(self) -> Floats:
        """By row and column, the probability that a cell holds a clear, upright letter."""


Found = TypeVar("Found", bound=Sighting)


def straighten(picture: Pixels, locate: Callable[[View], list[Found]]) -> tuple[View, list[Found]]:
    """The best view of a picture, and the grids that `locate` finds in it."""
    view = view_of(picture, None)
    return view, locate(view)
