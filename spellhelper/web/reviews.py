"""The requests about stored games and their reviews."""

from spellhelper.web.feature import Feature

FEATURE = Feature(commands={"delete-game": lambda s, v: s.delete(v.number("id"))})
