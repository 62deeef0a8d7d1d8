from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from spellhelper.parsing.files import given_words
from spellhelper.parsing.grids import parse_grid
from spellhelper.solver.grid import BACKENDS, WordFinder


@pytest.fixture(scope="module")
def finder_for(shared):
    words = given_words(shared / "wordsearch/dictionary.txt")
    return cache(lambda backend: WordFinder(words, backend=backend))


@pytest.fixture(scope="module")
def massive(shared):
    return parse_grid((shared / "wordsearch/massive_wordsearch.txt").read_text())


@pytest.mark.parametrize(
    ("case", "complete"),
    [("tiny_test", False), ("tiny_test_2", True), ("smaller_test", True), ("long_words", False)],
)
def test_published_cases(shared, finder_for, case, complete):
    grid = parse_grid((shared / "wordsearch" / case / "wordsearch.txt").read_text())
    answers = given_words(shared / "wordsearch" / case / "answers.txt")
    found = finder_for("compact-trie").paths(grid)
    assert set(found) == set(answers) if complete else set(found) > set(answers)
    if case == "smaller_test":
        assert found.path_count == len(answers)


def test_the_massive_grid(finder_for, massive):
    finder = finder_for("compact-trie")
    found = finder.paths(massive, threads=1)
    assert (len(found), found.path_count) == (12_832, 110_704)
    assert finder.paths(massive, threads=3).to_dict() == found.to_dict()
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(finder.words, [massive] * 3)) == [list(found)] * 3


def test_back_ends_agree_and_the_packed_trie_is_smallest(shared, massive):
    words = given_words(shared / "wordsearch/dictionary.txt")[::30]
    found = {name: WordFinder(words, backend=name).paths(massive[:8]) for name in BACKENDS}
    stats = {name: matches.stats for name, matches in found.items()}
    assert all(matches.to_dict() == found["trie"].to_dict() for matches in found.values())
    assert min(stats, key=lambda name: stats[name].bytes) == "packed-trie"
    assert stats["trie"].nodes == stats["compact-trie"].nodes == stats["packed-trie"].nodes
    assert stats.pop("brute-force").visits > 5 * stats["trie"].visits
    assert len({cost.visits for cost in stats.values()}) == 1
