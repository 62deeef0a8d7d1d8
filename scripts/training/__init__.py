"""The drawn cells that the networks learn from. The accuracy benchmark draws its own scenes."""
