"""Build the offline dictionary from Debian's `wordnet-base` package.

sudo apt install wordnet-base && python -m scripts.build_definitions
"""

import io
import json
import re
import textwrap
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spellhelper.storage import PACKAGE_DATA, write_atomically
from spellhelper.words.definitions import DEFINITIONS_FILE, page_name
from spellhelper.words.embedded import slurs

WORDNET = Path("/usr/share/wordnet")
COPYRIGHT = Path("/usr/share/doc/wordnet-base/copyright")
PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
SENSE_KEY_PARTS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
LONGEST_MEANING = 140
OFFENSIVE = re.compile(r"ethnic slur|offensive (term|name)|(derogatory|disparaging) (term|name)")
PLAIN_WORD = re.compile("[a-z]{2,}")


class Synset(NamedTuple):
    words: list[str]
    gloss: str


def fields_of(name: str) -> Iterator[list[str]]:
    """A WordNet file's lines, less the indented licence at its head."""
    lines = (WORDNET / name).read_text("utf-8").splitlines()
    return (line.split() for line in lines if not line.startswith(" "))


def synsets(part: str) -> dict[str, Synset]:
    found = {}
    for fields in fields_of(f"data.{part}"):
        words = [word.partition("(")[0] for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
        found[fields[0]] = Synset(words, " ".join(fields[fields.index("|") + 1 :]))
    return found


def shortened(gloss: str) -> str:
    """A gloss without its examples, and with as many of its clauses as fit."""
    clauses = re.split(r'[;:,]? *(?:e\.g\.,? )?"', gloss)[0].strip("; ").split("; ")
    while len(clauses) > 1 and len("; ".join(clauses)) > LONGEST_MEANING:
        clauses.pop()
    text = "; ".join(clauses).replace("`", "'")
    return textwrap.shorten(text, LONGEST_MEANING, placeholder="...")


def first_senses(part: str) -> Iterator[tuple[str, str]]:
    """Each word's commonest sense that is not a name, an abbreviation or a slur."""
    senses = synsets(part)
    for word, _, count, *rest in fields_of(f"index.{part}"):
        for offset in rest[-int(count) :]:
            words, gloss = senses[offset]
            if word in words and not OFFENSIVE.search(gloss) and (text := shortened(gloss)):
                yield word, text
                break


def wordnet_entries() -> dict[str, list[list[str]]]:
    uses: Counter[tuple[str, str]] = Counter()
    for key, _, count in fields_of("cntlist.rev"):
        word, _, place = key.partition("%")
        uses[word, PARTS[SENSE_KEY_PARTS[place[0]]]] += int(count)
    entries = defaultdict(list)
    for part, name in PARTS.items():
        for word, text in first_senses(part):
            entries[word].append([name, text])
        for form, *bases in fields_of(f"{part}.exc"):
            entries[form] += [[name, "", base] for base in bases if base != form]
    for word, own in entries.items():
        own.sort(key=lambda entry: -uses[entry[-1] if not entry[1] else word, entry[0]])
    return entries


def main() -> None:
    pages: dict[str, dict[str, list[list[str]]]] = defaultdict(dict)
    unwanted = slurs()
    for word, entries in sorted(wordnet_entries().items()):
        if entries and PLAIN_WORD.fullmatch(word) and word not in unwanted:
            pages[page_name(word)][word] = entries
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, page in pages.items():
            text = json.dumps(page, separators=(",", ":"))
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED, 9)
    write_atomically(DEFINITIONS_FILE, content.getvalue())
    write_atomically(PACKAGE_DATA / "WORDNET-LICENSE.txt", COPYRIGHT.read_bytes())
    print(f"{sum(map(len, pages.values())):,} words, {content.tell() / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
