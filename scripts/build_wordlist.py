"""Build the embedded word list from Debian's `scowl` package.

sudo apt install scowl && python -m scripts.build_wordlist
"""

import gzip
import unicodedata
from pathlib import Path

from spellhelper.storage import PACKAGE_DATA, write_atomically
from spellhelper.words.embedded import SCOWL_FILE, slurs

SCOWL = Path("/usr/share/dict/scowl")
COPYRIGHT = Path("/usr/share/doc/scowl/copyright")
SIZES = (10, 20, 35, 40, 50, 55, 60, 70, 80)
SPELLINGS = ("english", "american")


def words_of_size(size: int) -> set[str]:
    """Plain lower-case words, with accents taken off as the game's tiles have none."""
    text = "".join((SCOWL / f"{name}-words.{size}").read_text("utf-8") for name in SPELLINGS)
    plain = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return {
        word
        for word in plain.split()
        if word.isascii() and word.isalpha() and word.islower() and (word[1:] or word in "ai")
    }


def main() -> None:
    seen = set(slurs())
    lines = []
    for size in SIZES:
        words = words_of_size(size) - seen
        seen |= words
        lines.append(" ".join([str(size), *sorted(words)]))
        print(f"size {size}: {len(words):,} words")
    write_atomically(SCOWL_FILE, gzip.compress("\n".join(lines).encode(), mtime=0))
    write_atomically(PACKAGE_DATA / "SCOWL-LICENSE.txt", COPYRIGHT.read_bytes())


if __name__ == "__main__":
    main()
