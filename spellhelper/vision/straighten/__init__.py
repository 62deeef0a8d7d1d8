"""From any picture to views in which its board stands upright."""

from spellhelper.vision.straighten.view import View, flatten, view_of

__all__ = ["View", "flatten", "view_of"]
