"""Feed the text parsers damaged boards and word lists, and stop at the first broken promise.

python -m benchmarks.fuzz_parsers [--seconds 600] [--seed 0]
"""

import argparse
import faulthandler
import random
import time
from collections import Counter
from collections.abc import Callable

from spellhelper.board import Board, Tile
from spellhelper.editions import TOWER_BAG
from spellhelper.errors import InputError
from spellhelper.parsing import decode_text, parse_board, parse_grid, parse_words
from spellhelper.parsing.wordlists import parse_entries

SLOW_SECONDS = 1.0
HUNG_SECONDS = 30
SEPARATORS = ["", " ", ",", ", ", ";", "\t", "|", '","']
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
SCRAPS = [
    *"\n\r\t ,;|\"'`[]/\\#._*:-0159xAZaz\x00\x1a\x85\xa0\u0301\u200b\ufeff",
    *"éßİ\u017f\u03a3ж猫\U0001f600…“│",
    *[
        "\n\n",
        "9x13\n",
        "sep=;\n",
        "```\n",
        "\x1b[1m",
        "word,count\n",
        "My board\n",
        "1. ",
        "Qu",
        " - ",
        "A B C\n1 ",
        '{"board": ',
        '[["CH", ',
        "\\ud800",
    ],
]


class BrokenPromiseError(Exception):
    pass


def require(holds: bool, promise: str) -> None:
    if not holds:
        raise BrokenPromiseError(promise)


def random_board(chance: random.Random) -> Board:
    def tile() -> Tile | None:
        letter = chance.choice([*TOWER_BAG, None])
        if letter in (None, "#"):
            return Tile(letter) if letter else None
        return Tile(letter, chance.random() < 0.05, chance.choice([0] * 20 + [5, 12]))

    width, height = chance.randint(1, 10), chance.randint(1, 14)
    return Board(tuple(tuple(tile() for _ in range(width)) for _ in range(height)))


def sound_text(chance: random.Random) -> str:
    """A board or a word list as it might be saved, checked to read back exactly."""
    separator, ending = chance.choice(SEPARATORS), chance.choice(["\n", "\r\n", "\r"])
    if chance.random() < 0.5:
        board = random_board(chance)
        text = ending.join(separator.join(str(tile or ".") for tile in row) for row in board.tiles)
        require(parse_board(text).board == board, f"{text!r} reads back")
        require(tuple(parse_grid(text)) == board.rows, f"{text!r} reads back as a grid")
    else:
        letters = chance.choice(["abcxyz", "aéßñz", "жщюя"])
        words = ["".join(chance.choices(letters, k=chance.randint(1, 9))) for _ in range(12)]
        text = (separator or ending).join(words)
        require(parse_words(text) == words, f"{text!r} reads back")
    return text + ending


def damaged(text: str, chance: random.Random) -> bytes:
    for _ in range(chance.choice([0, 1, 1, 2, 4, 16])):
        at = chance.randint(0, len(text))
        scrap = chance.choice(["", text[at : at + 12], *chance.choices(SCRAPS, k=6)])
        repeats = chance.choice([1] * 60 + [3, 40, 3000])
        text = text[:at] + scrap * repeats + text[at + chance.randint(0, 2) :]
    data = bytearray(text.encode(chance.choice([*ENCODINGS, "cp1252", "cp1251"]), "replace"))
    if data and chance.random() < 0.2:
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data[: chance.randint(0, len(data))] if chance.random() < 0.1 else data)


def check_board(text: str) -> None:
    board = parse_board(text).board
    require(parse_board(str(board)).board == board, "a board's own text reads back")


def check_grid(text: str) -> None:
    rows = parse_grid(text)
    require(len(set(map(len, rows))) == 1 and all(rows), "a grid is a rectangle")
    require(all(all(row) for row in rows), "no cell is an empty string")


def check_words(text: str) -> None:
    words = parse_words(text)
    require(set(words) <= set(parse_entries(text).sought), "a word search seeks every word")
    require(all(word and word == word.lower().strip() for word in words), "words are tidy")
    "".join(words).encode()


def attempt(check: Callable[[str], None], data: bytes) -> bool:
    """Whether the input was accepted."""
    started = time.process_time()
    try:
        check(decode_text(data, "input"))
    except InputError as error:
        require(len(str(error).splitlines()) == 1, "an error is one line")
        return False
    finally:
        require(time.process_time() - started < SLOW_SECONDS, "a small input is quick")
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance, accepted, count = random.Random(options.seed), Counter[str](), 0
    deadline = time.monotonic() + options.seconds
    while time.monotonic() < deadline:
        data = damaged(sound_text(chance), chance)
        count += 1
        if count % 100 == 1:
            faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)
        for check in check_board, check_grid, check_words:
            try:
                accepted[check.__name__.removeprefix("check_")] += attempt(check, data)
            except Exception as error:
                error.add_note(f"Input {count} of seed {options.seed}: {data[:2000]!r}")
                raise
    faulthandler.cancel_dump_traceback_later()
    shares = ", ".join(f"{name} {number / count:.0%}" for name, number in accepted.items())
    print(f"{count:,} inputs in {options.seconds:.0f} s and no fault. Accepted as: {shares}.")


if __name__ == "__main__":
    main()
