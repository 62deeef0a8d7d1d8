"""The levels of confidence at which the reader acts on a network's probability."""

POSSIBLE = 0.1
LIKELY = 0.5
PROBABLE = 0.8
SURE = 0.9
CLEAR = 0.95
CERTAIN = 0.98
