from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellhelper import EDITIONS, Board, IllegalMoveError, Lexicon, LimitError, solve
from spellhelper.solver.moves import all_moves, best_moves, has_move
from tests.strategies import boards, word_lists


def naive_moves(board, words, rules):
    """Try every choice of tiles that spells each word, and let the rules judge it."""
    moves = []
    for word in words:
        paths = [[]]
        for letter in word.upper():
            cells = [cell for cell, tile in board.items() if tile.letter == letter]
            paths = [
                [*path, cell]
                for path in paths
                for cell in cells
                if not path or max(abs(a - b) for a, b in zip(cell, path[-1], strict=True)) == 1
            ]
        for path in paths:
            with suppress(IllegalMoveError):
                moves.append(rules.move(board, path))
    return moves


@settings(max_examples=150)
@given(boards(), word_lists, st.sampled_from(list(EDITIONS.values())))
def test_search_agrees_with_a_naive_oracle(board, words, rules):
    expected, lexicon = naive_moves(board, words, rules), Lexicon.from_words(words)
    found = all_moves(board, lexicon, rules)
    assert len(found) == len(expected)
    assert set(found) == set(expected)
    assert has_move(board, lexicon, rules) == bool(expected)

    best = best_moves(board, lexicon, rules)
    top_scores = {m.word: m.score for m in sorted(expected, key=lambda move: move.score)}
    assert {move.word: move.score for move in best} == top_scores
    assert [move.score for move in best] == sorted(top_scores.values(), reverse=True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, ["zag", "tears", "tear", "sat"]),
        ({"top": 1}, ["zag"]),
        ({"sort": "length"}, ["tears", "tear", "zag", "sat"]),
        ({"sort": "alphabet"}, ["sat", "tear", "tears", "zag"]),
        ({"min_length": 4}, ["tears", "tear"]),
        ({"exclude": ["ZAG", "tear"]}, ["tears", "sat"]),
        ({"exclude": "zag"}, ["tears", "tear", "sat"]),
    ],
)
def test_filters(options, words):
    lexicon = Lexicon.from_words(["zag", "tears", "tear", "sat", "at", "dog"])
    board = Board.from_text("TES... .AR... ...... KZAGKK")
    assert [move.word for move in solve(board, lexicon=lexicon, **options)] == words


def test_a_board_whose_paths_explode_is_refused():
    with pytest.raises(LimitError, match="too many paths"):
        solve(Board.from_text("AAAAAA " * 6), lexicon=Lexicon.from_words(["a" * 12]))
