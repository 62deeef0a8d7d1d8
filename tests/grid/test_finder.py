import pickle
import random
import subprocess
import sys
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellhelper import find_paths, find_words
from spellhelper.board import Board
from spellhelper.errors import InputError, LimitError
from spellhelper.solver.grid import BACKENDS, WordFinder, backtracking, search

every_backend = pytest.mark.parametrize("backend", BACKENDS)
each_search = pytest.mark.parametrize("backend", ["compact-trie", "trie", "brute-force"])
ALL_AS = ["a" * 12] * 12


def naive_paths(rows, words, neighbours=8, min_length=1, straight=False):
    """The oracle: grow each word's paths by trying every cell."""
    cells = list(product(range(len(rows)), range(len(rows[0]))))

    def may_follow(path, cell):
        if not path:
            return True
        down, right = cell[0] - path[-1][0], cell[1] - path[-1][1]
        turns = path[1:] and (down, right) != (path[1][0] - path[0][0], path[1][1] - path[0][1])
        near = max(abs(down), abs(right)) == 1 and (neighbours == 8 or not (down and right))
        return near and cell not in path and not (straight and turns)

    def paths_of(rest, path=()):
        if not rest:
            yield path
        for row, column in cells:
            if rest.startswith(tile := rows[row][column]) and may_follow(path, (row, column)):
                yield from paths_of(rest[len(tile) :], (*path, (row, column)))

    found = {word: list(paths_of(bare(word))) for word in sorted(set(words))}
    return {word: paths for word, paths in found.items() if paths and len(bare(word)) >= min_length}


def bare(word):
    return word.replace("-", "").replace(" ", "")


@every_backend
def test_known_answers(backend):
    found = find_paths("adg/beh/cfi", ["zoo", "badge", "be", "beg"], backend=backend)
    assert list(found.items()) == [
        ("badge", [((1, 0), (0, 0), (0, 1), (0, 2), (1, 1))]),
        ("be", [((1, 0), (1, 1))]),
        ("beg", [((1, 0), (1, 1), (0, 2))]),
    ]
    assert find_words("AB/BA", ["ABA", "ABAB", "C"], neighbours=4, backend=backend) == [
        "aba",
        "abab",
    ]

    words = ["CAT", "CATS", "DOG", "BIRD", "FISH", "COW", "PIG", "GOAT"]
    found = find_paths("CATS/DOGE/BIRD/FISH", words, neighbours=4, backend=backend)
    assert list(found) == ["bird", "cat", "cats", "dog", "fish", "goat"]
    assert found.stats.visits == (24 if backend == "brute-force" else 20)


@st.composite
def puzzles(draw):
    """Half have tiles of several letters, and a third an alphabet that needs two trie levels."""
    width = draw(st.integers(1, 4))
    cells = st.sampled_from([*"aabé#", *draw(st.sampled_from([[], ["ab", "aa", "béa", "bz"]]))])
    rows = draw(st.lists(st.lists(cells, min_size=width, max_size=width), min_size=1, max_size=3))
    word = st.text("aabbéz", min_size=1, max_size=6)
    phrase = st.tuples(word, st.sampled_from("- "), word).map("".join)
    words = draw(st.lists(word, min_size=5, max_size=25)) + draw(st.lists(phrase, max_size=3))
    words += draw(st.sampled_from([[], [], [chr(0x4E00 + n) for n in range(40)]]))
    options = {
        "neighbours": draw(st.sampled_from([8, 4])),
        "min_length": draw(st.integers(0, 3)),
        "straight": draw(st.sampled_from([False, False, True])),
    }
    return rows, words, options


def check(backend, rows, words, options, expected):
    finder = WordFinder(words, backend=backend)
    found = finder.paths(rows, **options)
    assert list(found.items()) == list(found.to_dict().items()) == list(expected.items())
    assert (len(found), found.path_count) == (len(expected), sum(map(len, expected.values())))
    assert finder.words(rows, **options) == finder.survey(rows, **options)[0] == list(expected)


def check_totals(backend, rows, words, options, expected):
    finder = WordFinder(words, backend=backend)
    values = [0 if length < options["min_length"] else 7**length for length in range(6)]
    total = sum(values[min(len(bare(word)), 5)] for word in expected)
    steps = {"neighbours": options["neighbours"], "straight": options["straight"]}
    assert finder.totals([rows, rows[::-1], ["#"]], values, **steps) == [total, total, 0]
    shorthand = {"p": "ab", "q": "aa", "r": "béa", "s": "bz"}
    short = {letters: letter for letter, letters in shorthand.items()}
    text = "/".join("".join(short.get(cell, cell) for cell in row) for row in rows)
    assert finder.totals([text, text.upper()], values, tiles=shorthand, **steps) == [total] * 2
    assert finder.totals([text], values, tiles=shorthand, **steps) == [total]


@given(puzzles())
def test_every_search_agrees_with_the_oracle(puzzle):
    rows, words, options = puzzle
    expected = naive_paths(rows, words, **options)
    for backend in BACKENDS:
        check(backend, *puzzle, expected)
    for backend in "compact-trie", "trie":
        check_totals(backend, *puzzle, expected)
    # Without these allowances, the searches for hard cases take over.
    for limits in ["_VISITS_PER_TASK", "_VISITS_PER_WORD"], ["_CELLS_BEFORE_COUNTING"]:
        with pytest.MonkeyPatch.context() as patch:
            for limit in limits:
                patch.setattr(search, limit, 0)
            for backend in "compact-trie", "trie", "brute-force":
                check(backend, *puzzle, expected)


@pytest.mark.parametrize("size", [31, 32, 300, 1000])
def test_large_alphabets(size):
    letters = "".join(chr(0x4E00 + n) for n in range(size))
    rows = [letters[:8], letters[-8:], letters[3:10] + "x"]
    words = [*letters, *map("".join, product(letters[:5] + letters[-5:], repeat=3))]
    expected = naive_paths(rows, words)
    for backend in BACKENDS:
        assert find_paths(rows, words, backend=backend) == expected


@every_backend
def test_case_and_accents(backend):
    rows = ["ΟΔΟΣ", "КоТ.", "e\u0301TÉİ"]
    words = ["οδος", "кОт", "Été", "ete", "e\u0301İ", "т.", " кот\n", ""]
    assert find_words(rows, words, backend=backend) == ["éi̇", "été", "οδος", "кот"]


@every_backend
def test_nothing_to_find(backend):
    assert find_paths("ab/cd", [], backend=backend).to_dict() == {}
    assert find_words([], ["a"], backend=backend) == find_words("", ["a"], backend=backend) == []
    assert find_words("ab", ["ab"], min_length=10**30, backend=backend) == []


@every_backend
def test_a_word_longer_than_the_call_stack(backend):
    word = "a" + "bc" * 600
    found = find_paths([word], [word], backend=backend)
    assert found[word] == [tuple((0, column) for column in range(len(word)))]


def test_forms_of_a_grid():
    for grid in "CA\nT.", ["ca", "t#"], [["c", "a"], ["t", ""]], Board.from_text("CA* T5."):
        assert find_paths(grid, ["cat"]) == {"cat": [((0, 0), (0, 1), (1, 0))]}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: WordFinder([], backend="tree"), "'tree': use compact-trie, packed-trie, trie, "),
        (lambda: find_words(["ab", "c"], []), "line 2 .* has 1"),
        (lambda: find_words("ab", "ab"), "give a list"),
        (lambda: find_words("ab", [], neighbours=6), "use 4 or 8"),
        (lambda: WordFinder([]).words("ab", threads=0), "1 or more"),
        (lambda: WordFinder([]).words("ab", min_length="3"), "whole number"),
        (lambda: WordFinder([b"cat"]), "list of strings"),
        (lambda: WordFinder([]).words(None), "not a grid"),
        (lambda: WordFinder([]).words([[1, 2]]), "not a grid"),
        (lambda: WordFinder([]).words("abcde", square=True), "5 cells cannot be a square"),
        (lambda: WordFinder([]).totals("ab/cd", [1]), "in a list"),
        (lambda: WordFinder([]).totals(["ab/cd"], [0.5]), "whole numbers"),
        (lambda: WordFinder([]).totals(["ab/cd"], {3: 1}), "whole numbers"),
        (lambda: WordFinder([]).totals(["ab/cd"], [1], tiles={"q": ""}), "one letter to letters"),
        (
            lambda: WordFinder([]).totals(["ab/cd", "ab/c"], [1]),
            "Grid 1: .* has 2 cells but .*c.* has 1",
        ),
        (lambda: WordFinder([]).totals(["abcd" * 4], [1]), "Grid 0: .*may be 4x4"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(InputError, match=message):
        call()


@each_search
def test_words_only_where_paths_explode(backend):
    runs = ["a" * length for length in range(1, 11)]
    finder = WordFinder([*runs, *(run + "b" for run in runs), runs[-1] + "bcb"], backend=backend)
    assert finder.words(ALL_AS) == runs
    far_corner = [*ALL_AS[:-2], "b" + "a" * 11, "a" * 10 + "bc"]
    words, stats = finder.survey(far_corner)
    assert words == sorted([*runs, *(run + "b" for run in runs)])
    assert stats.visits < 10**7


@each_search
def test_paths_where_only_dead_ends_explode(backend):
    assert find_paths(ALL_AS, ["a", "a" * 10 + "b"], backend=backend).path_count == 144


@each_search
def test_the_path_limit(backend):
    finder = WordFinder(["a", "aa"], backend=backend)
    assert finder.paths("aa/aa", max_paths=16).path_count == 16
    with pytest.raises(LimitError, match="limit of 15 paths"):
        finder.paths("aa/aa", max_paths=15)
    with pytest.raises(LimitError, match="limit of 1,000 paths: ask for the words only"):
        WordFinder(["a" * 10], backend=backend).paths(ALL_AS, max_paths=1000)


@pytest.mark.parametrize("trusted", [0, 1000])
def test_the_limit_on_cells(monkeypatch, trusted):
    monkeypatch.setattr(search, "MAX_PATH_CELLS", 23)
    monkeypatch.setattr(search, "_CELLS_BEFORE_COUNTING", trusted)
    with pytest.raises(LimitError, match="cells in all paths"):
        find_paths("aa/aa", ["aa"])


def test_a_hopeless_word_is_refused(monkeypatch):
    monkeypatch.setattr(backtracking, "MAX_DEAD_ENDS", 1000)
    two_rooms = ["aaaa#aaaa"] * 4
    with pytest.raises(LimitError, match="dead ends"):
        find_words(two_rooms, ["a" * 17])


@every_backend
def test_a_tile_is_one_cell_and_several_letters(backend):
    words = ["quit", "quite", "qi", "q", "uit"]
    assert find_paths("Qu I T E\nA L S R", words, backend=backend, min_length=4) == {
        "quit": [((0, 0), (0, 1), (0, 2))],
        "quite": [((0, 0), (0, 1), (0, 2), (0, 3))],
    }
    spanish = find_words("CH,O,Z/A,LL,E/C,A,R", ["choza", "calle", "cal"], backend=backend)
    assert spanish == ["calle"]
    assert find_words("CH,O,Z/LL,A,E", ["choza", "llaco"], backend=backend) == ["choza"]


@every_backend
def test_phrases_are_spelt_as_listed(backend):
    words = ["Sea lion", "yo-yo", "yoyo", "St. Kl'mp", "lion's"]
    found = find_words("SEALIONS/YOYOKLMP/...ST...", words, backend=backend)
    assert found == ["sea lion", "st. kl'mp", "yo-yo", "yoyo"]
    both = find_paths(["YO-YO", ".....", "YOYO."], ["yo-yo"], backend=backend)
    assert [len(path) for path in both["yo-yo"]] == [5, 4]


@every_backend
def test_ignoring_accents(backend):
    words, grid = ["mère", "été", "côte", "côté", "cœl"], "MER/TEE/COL"
    assert find_words(grid, words, backend=backend) == []
    finder = WordFinder(words, backend=backend, ignore_accents=True)
    assert finder.words(grid) == list(finder.paths(grid)) == sorted(words)
    assert finder.words("CŒ/LÉ") == ["cœl"]
    assert finder.totals([grid, "CŒ/LÉ"], [1]) == [5, 1]


@every_backend
def test_turkish_has_two_letters_i(backend):
    finder = WordFinder(["kız", "ipek", "ıpek", "İla"], backend=backend)
    grid = "KIZ/İLA/PEK"
    assert finder.words(grid) == list(finder.paths(grid)) == sorted(["kız", "ipek", "İla".lower()])
    assert finder.words("KİZ/...") == []
    assert finder.words("kız/...") == ["kız"]
    assert finder.totals([grid], [1]) + finder.totals(["KIZ/...", "KIZ/AAA"], [1]) == [3, 1, 1]


def test_a_line_that_may_be_a_square():
    notes = []
    assert find_words("tarsenilodpemcgu", ["ten"], warn=notes.append) == []
    assert [(note.code, "4x4" in note) for note in notes] == [("maybe-square", True)]
    assert find_words("tarsenilodpemcgu", ["ten"], square=True, warn=notes.append) == ["ten"]
    assert len(notes) == 1
    assert find_words("quarsenilodpemcgu", ["queen", "quen"], square=True) == ["quen"]


@pytest.mark.parametrize("shape", [(8, 8), (2, 32), (32, 2), (64, 1), (5, 13)])
def test_the_small_search_at_the_edge_of_its_mask(shape):
    chance = random.Random(0)
    finder = WordFinder(map("".join, product("abcdef", repeat=4)))
    grids = [
        ["".join(chance.choices("abcdefgh", k=shape[1])) for _ in range(shape[0])] for _ in range(9)
    ]
    grids.append([["ab", *row[1:]] for row in grids[0]])
    expected = [finder.survey(grid)[0] for grid in grids]
    assert [finder.words(grid) for grid in grids] == expected
    assert finder.totals(grids, [1], threads=3) == list(map(len, expected))


def test_the_small_search_hands_over_where_paths_explode():
    finder = WordFinder(["a" * length for length in range(1, 18)])
    assert len(finder.words(["aaaa"] * 4)) == 16
    assert finder.totals(["aa/bb", "aaaa/aaaa/aaaa/aaaa", "ab/bb"], [1]) == [2, 16, 1]


def test_a_batch_reads_each_grid_as_a_single_call_does():
    finder = WordFinder(["ac", "ad", "abc", "ca"])
    for grid in "a b/c d", "ab cd", "ab\ncd\n", "a\nb\nc", "AB/cd", "a,b\nc,d", "a*b/cd", "":
        assert finder.totals([grid], [1]) == [len(finder.words(grid))]


def test_a_finder_can_be_sent_to_another_process():
    finder = WordFinder(["cat"])
    assert finder.totals(["ca/t."], [5]) == [5]
    assert pickle.loads(pickle.dumps(finder)).words("ca/t.") == ["cat"]


def test_plain_back_ends_need_no_numba():
    code = (
        "import sys; from spellhelper import WordFinder, find_words; WordFinder(['a']);"
        "print(find_words('ab', ['ab'], backend='packed-trie'), 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "['ab'] False\n"
