"""The share of each word list that has a definition: python -m benchmarks.definitions"""

from benchmarks.plan_boards import puzzmo_words
from spellhelper.words.definitions import DEFINITIONS_FILE, GUESSED, define
from spellhelper.words.embedded import scowl_words, slurs
from spellhelper.words.loading import SCOWL_SIZES


def main() -> None:
    lists = {name: scowl_words(size) - slurs() for name, size in SCOWL_SIZES.items()}
    for name, words in (lists | {"Wordnik": set(puzzmo_words())}).items():
        senses = [define(word) for word in sorted(words) if len(word) >= 3]
        relations = [found[0].relation for found in senses if found]
        guessed = relations.count(GUESSED)
        print(
            f"{name:9} {len(senses):8,} words: {(len(relations) - guessed) / len(senses):.1%} "
            f"defined, and {guessed / len(senses):.1%} more traced to a likely base"
        )
    print(f"The dictionary takes {DEFINITIONS_FILE.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
