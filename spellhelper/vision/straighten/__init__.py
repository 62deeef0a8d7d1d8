"""The first stage of reading: from any picture to a view in which its board stands upright."""

from spellhelper.vision.straighten.choice import Sighting, straighten
from spellhelper.vision.straighten.view import View, flatten, view_of

__all__ = ["Sighting", "View", "flatten", "straighten", "view_of"]
