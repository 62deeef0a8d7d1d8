"""A helper for the word game SpellTower, and a general word-grid library."""
