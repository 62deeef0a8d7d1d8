from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spellhelper import EDITIONS, Board, IllegalMoveError, Lexicon, LimitError, Tile, solve
from spellhelper.solver.moves import ORDERS, all_moves, best_moves, has_move
from spellhelper.solver.rules import MODES
from tests.strategies import boards, word_lists


def merit(move):
    return not move.fatal, move.score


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


@settings(max_examples=80)
@given(boards(), word_lists, st.sampled_from(list(EDITIONS.values())), st.sampled_from(MODES))
def test_search_agrees_with_a_naive_oracle(board, words, rules, mode):
    rules = rules.in_mode(mode, board.height + 1)
    expected, lexicon = naive_moves(board, words, rules), Lexicon.from_words(words)
    found = all_moves(board, lexicon, rules)
    assert len(found) == len(expected)
    assert set(found) == set(expected)
    assert has_move(board, lexicon, rules) == bool(expected)

    best = best_moves(board, lexicon, rules)
    tops = {m.word: merit(m) for m in sorted(expected, key=merit)}
    assert set(best) <= set(expected)
    assert {move.word: merit(move) for move in best} == tops
    assert list(map(merit, best)) == sorted(tops.values(), reverse=True)


@given(boards(), word_lists, st.integers(0, 1), st.sampled_from(list(ORDERS)))
def test_a_fatal_word_is_never_first_while_another_survives(board, words, spare, sort):
    rules, lexicon = (
        EDITIONS["plus"].in_mode("puzzle", board.height + spare),
        Lexicon.from_words(words),
    )
    moves = all_moves(board, lexicon, rules)
    for move in moves:
        risen = rules.raised(rules.play(board, move), [Tile("A")] * board.width)
        assert move.fatal == (risen.tallest >= rules.ceiling) == rules.is_lost(risen)
    for first in best_moves(board, lexicon, rules, top=1, sort=sort):
        assert first.fatal == all(move.fatal for move in moves)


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
