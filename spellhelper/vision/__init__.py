"""From a picture to a board. Knows no words."""
