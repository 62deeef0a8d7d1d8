import subprocess
import sys
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellhelper import find_paths, find_words
from spellhelper.board import Board
from spellhelper.errors import InputError, LimitError
from spellhelper.solver.grid import BACKENDS, WordFinder, search, trace

every_backend = pytest.mark.parametrize("backend", BACKENDS)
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

    found = {}
    for word in sorted(set(words)):
        paths = [()]
        for letter in word:
            fitting = [cell for cell in cells if rows[cell[0]][cell[1]] == letter]
            paths = [(*path, cell) for path in paths for cell in fitting if may_follow(path, cell)]
        if paths and len(word) >= min_length:
            found[word] = paths
    return found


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
    width = draw(st.integers(1, 4))
    rows = draw(st.lists(st.text("aabé#", min_size=width, max_size=width), min_size=1, max_size=3))
    words = draw(st.lists(st.text("abéz", min_size=1, max_size=6), max_size=25))
    options = {
        "neighbours": draw(st.sampled_from([4, 8])),
        "min_length": draw(st.integers(0, 3)),
        "straight": draw(st.booleans()),
    }
    return rows, words, options


def check(backend, rows, words, options):
    expected = naive_paths(rows, words, **options)
    finder = WordFinder(words, backend=backend)
    found = finder.paths(rows, **options)
    assert list(found.items()) == list(found.to_dict().items()) == list(expected.items())
    assert found.path_count == sum(map(len, expected.values()))
    assert finder.words(rows, **options) == finder.survey(rows, **options)[0] == list(expected)


@every_backend
@given(puzzles())
def test_agrees_with_the_oracle(backend, puzzle):
    check(backend, *puzzle)


@pytest.mark.parametrize("backend", ["compact-trie", "trie", "brute-force"])
@pytest.mark.parametrize(
    "limits", [["_VISITS_PER_TASK", "_VISITS_PER_WORD"], ["_CELLS_KEPT_ON_TRUST"]]
)
@given(puzzles())
def test_the_searches_for_hard_cases_agree_too(backend, limits, puzzle):
    with pytest.MonkeyPatch.context() as patch:
        for limit in limits:
            patch.setattr(search, limit, 0)
        check(backend, *puzzle)


@every_backend
@pytest.mark.parametrize("size", [31, 32, 300, 1000])
def test_large_alphabets(backend, size):
    letters = "".join(chr(0x4E00 + n) for n in range(size))
    rows = [letters[:8], letters[-8:], letters[3:10] + "x"]
    words = [*letters, *map("".join, product(letters[:5] + letters[-5:], repeat=3))]
    assert find_paths(rows, words, backend=backend) == naive_paths(rows, words)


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
        (lambda: find_words(["ab", "c"], []), "Row 2 has 1 cells"),
        (lambda: find_words("ab", "ab"), "give a list"),
        (lambda: find_words("ab", [], neighbours=6), "use 4 or 8"),
        (lambda: WordFinder([]).words("ab", threads=0), "1 or more"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(InputError, match=message):
        call()


@every_backend
def test_words_only_where_paths_explode(backend):
    runs = ["a" * length for length in range(1, 11)]
    finder = WordFinder([*runs, *(run + "b" for run in runs), runs[-1] + "bcb"], backend=backend)
    assert finder.words(ALL_AS) == runs
    far_corner = [*ALL_AS[:-2], "b" + "a" * 11, "a" * 10 + "bc"]
    words, stats = finder.survey(far_corner)
    assert words == sorted([*runs, *(run + "b" for run in runs)])
    assert stats.visits < 10**7


@every_backend
def test_paths_where_only_dead_ends_explode(backend):
    assert find_paths(ALL_AS, ["a", "a" * 10 + "b"], backend=backend).path_count == 144


@every_backend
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
    monkeypatch.setattr(search, "_CELLS_KEPT_ON_TRUST", trusted)
    with pytest.raises(LimitError, match="cells in all paths"):
        find_paths("aa/aa", ["aa"])


def test_a_hopeless_word_is_refused(monkeypatch):
    monkeypatch.setattr(trace, "MAX_FRUITLESS_VISITS", 1000)
    two_rooms = ["aaaa#aaaa"] * 4
    with pytest.raises(LimitError, match="dead ends"):
        find_words(two_rooms, ["a" * 17])


def test_plain_back_ends_need_no_numba():
    code = (
        "import sys; from spellhelper import WordFinder, find_words; WordFinder(['a']);"
        "print(find_words('ab', ['ab'], backend='packed-trie'), 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "['ab'] False\n"
