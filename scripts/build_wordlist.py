"""Build the embedded word list from Debian's `scowl` package and npm's `word-list`.

sudo apt install scowl
npm pack word-list@4.1.0 && tar xf word-list-4.1.0.tgz
python -m scripts.build_wordlist package
"""

import argparse
import gzip
import unicodedata
from pathlib import Path

from spellhelper.storage import PACKAGE_DATA, write_atomically
from spellhelper.words.embedded import (
    SCOWL_FILE,
    SECOND_OPINION_FILE,
    slurs,
)

SCOWL = Path("/usr/share/dict/scowl")
COPYRIGHT = Path("/usr/share/doc/scowl/copyright")
SIZES = (10, 20, 35, 40, 50, 55, 60, 70, 80)
SPELLINGS = ("english", "american")
SHORT, LONG = 4, 16
"""Between these lengths the second list has many British words, so it confirms nothing."""
FILTERED_TO = 40
"""Up to this size, most words that the second list lacks were taken out as rude, as PAWN was."""


def words_of_size(size: int) -> set[str]:
    """Plain lower-case words, with accents taken off as the game's tiles have none."""
    text = "".join((SCOWL / f"{name}-words.{size}").read_text("utf-8") for name in SPELLINGS)
    plain = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return {
        word
        for word in plain.split()
        if word.isascii() and word.isalpha() and word.islower() and (word[1:] or word in "ai")
    }


def write_lines(file: Path, lines: dict[str, set[str]]) -> None:
    text = "\n".join(" ".join([heading, *sorted(words)]) for heading, words in lines.items())
    write_atomically(file, gzip.compress(text.encode(), mtime=0))
    for heading, words in lines.items():
        print(f"{heading}: {len(words):,} words")


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the embedded word list.")
    parser.add_argument("package", type=Path, help="the unpacked word-list package")
    package = parser.parse_args().package

    by_size: dict[str, set[str]] = {}
    for size in SIZES:
        by_size[str(size)] = words_of_size(size).difference(slurs(), *by_size.values())
    write_lines(SCOWL_FILE, by_size)
    write_atomically(PACKAGE_DATA / "SCOWL-LICENSE.txt", COPYRIGHT.read_bytes())

    second = set((package / "words.txt").read_text("utf-8").split())
    confirmed, missing = set(), set()
    for size in SIZES:
        for word in by_size[str(size)]:
            is_long, is_usual = len(word) >= LONG, size < SIZES[-1]
            if word in second and (is_long or (is_usual and len(word) <= SHORT)):
                confirmed.add(word)
            elif word not in second and is_usual and (is_long or size > FILTERED_TO):
                missing.add(word)
    write_lines(SECOND_OPINION_FILE, {"confirmed": confirmed, "missing": missing})
    write_atomically(PACKAGE_DATA / "WORD-LIST-LICENSE.txt", (package / "license").read_bytes())


if __name__ == "__main__":
    main()
