"""The colour of a path, by which the watcher tells when the overlay has really gone."""

MARK_COLOUR = (255, 122, 0)
