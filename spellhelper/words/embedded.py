"""The word list that ships in the package."""

import codecs
import gzip
from pathlib import Path

from spellhelper.solver.lexicon import UNLIKELY_SIZE
from spellhelper.storage import PACKAGE_DATA

SCOWL_FILE = PACKAGE_DATA / "scowl.txt.gz"
"""One line for each SCOWL size: the size, then the words that first appear at it."""
SECOND_OPINION_FILE = PACKAGE_DATA / "second-opinion.txt.gz"
"""Two lines of SCOWL's words: `confirmed` by a list made for word games, and `missing` from it."""
SLURS_FILE = PACKAGE_DATA / "slurs.txt"
FILES = (SCOWL_FILE, SECOND_OPINION_FILE, SLURS_FILE)

COMMON_SIZE = 50


def scowl_words(size: int) -> set[str]:
    """The words up to a SCOWL size: 50 is common words, and 80 takes in very rare ones."""
    return set(_scowl_sizes(size))


def confirmed_words() -> set[str]:
    """SCOWL's very short and very long words that a second list, made for word games, also has."""
    return set(_lines(SECOND_OPINION_FILE)["confirmed"].split())


def risk_sizes() -> dict[str, int]:
    """For each word, the SCOWL size whose risk of a refusal it has, given the second list."""
    opinion = _lines(SECOND_OPINION_FILE)
    common = dict.fromkeys(opinion["confirmed"].split(), COMMON_SIZE)
    return _scowl_sizes() | common | dict.fromkeys(opinion["missing"].split(), UNLIKELY_SIZE)


def _scowl_sizes(largest: int = UNLIKELY_SIZE) -> dict[str, int]:
    lines = ((int(size), words) for size, words in _lines(SCOWL_FILE).items())
    return {word: size for size, words in lines if size <= largest for word in words.split()}


def _lines(file: Path) -> dict[str, str]:
    lines = gzip.decompress(file.read_bytes()).decode().splitlines()
    return dict(line.partition(" ")[::2] for line in lines)


def slurs() -> set[str]:
    _comment, _, hidden = SLURS_FILE.read_text("ascii").partition("\n")
    return set(codecs.decode(hidden, "rot13").split())
