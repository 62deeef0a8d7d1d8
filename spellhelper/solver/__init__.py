"""From a board to words, moves and plans. Knows no pixels."""
