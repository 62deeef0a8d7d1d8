"""The word list that ships in the package."""

import codecs
import gzip

from spellhelper.storage import PACKAGE_DATA

SCOWL_FILE = PACKAGE_DATA / "scowl.txt.gz"
"""One line for each SCOWL size: the size, then the words that first appear at it."""
SLURS_FILE = PACKAGE_DATA / "slurs.txt"


def scowl_words(size: int) -> set[str]:
    """The words up to a SCOWL size: 50 is common words, and 80 takes in very rare ones."""
    lines = (line.split() for line in gzip.decompress(SCOWL_FILE.read_bytes()).decode().split("\n"))
    return {word for line in lines if int(line[0]) <= size for word in line[1:]}


def slurs() -> set[str]:
    _comment, _, hidden = SLURS_FILE.read_text("ascii").partition("\n")
    return set(codecs.decode(hidden, "rot13").split())
