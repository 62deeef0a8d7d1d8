"""The requests about a grid that is not a tower."""

from spellhelper.web.feature import Feature

FEATURE = Feature(state=lambda _session, _view: {"grid": None})
