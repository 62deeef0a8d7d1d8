"""The kernels against the readable rules."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from spellhelper import Board
from spellhelper.solver.jit import entry_point
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import all_moves
from spellhelper.solver.planner.kernels.cells import CellGrid
from spellhelper.solver.planner.kernels.encoding import (
    MAX_WORD,
    encode_game,
    position_after,
    tile_at,
)
from spellhelper.solver.planner.kernels.moves import compiled_find_moves, found_move
from spellhelper.solver.planner.kernels.shortlist import (
    REFUSED,
    Shortlist,
    admit,
    empty_level,
    ranked,
)
from spellhelper.solver.planner.kernels.sifting import take_stock
from spellhelper.solver.planner.kernels.tilesets import NO_TILES, SIDE, members, tile_set
from spellhelper.solver.planner.strategy import weights
from spellhelper.solver.planner.strategy.words import encode_words
from spellhelper.solver.planner.strategy.worker import SearchWorker
from spellhelper.solver.rules import CLASSIC, PLUS, PUZZMO, landings
from tests.strategies import boards, tiles, word_lists

ODD_RULES = replace(
    PLUS,
    values=tuple(range(1000, 974, -1)),
    multipliers=(2, 7),
    min_length=2,
    long_word=3,
    row_clearers="T",
)
any_rules = st.sampled_from([PUZZMO, PLUS, CLASSIC, ODD_RULES])
floating_boards = st.lists(st.tuples(*[st.none() | tiles | tiles] * 3), min_size=2, max_size=4).map(
    lambda rows: Board(tuple(rows))
)
compiled_admit, compiled_empty_level = entry_point(admit), entry_point(empty_level)
GRID = CellGrid.new()


def check_game(board, lexicon, rules, spared=()):
    """Play to the end, comparing every move in every position. Returns how many there were."""
    game, trie = encode_game(board, rules), encode_words(lexicon).trie
    numbers = {cell: tile_at(board, cell) for cell, _ in board.items()}
    compared = 0
    while True:
        left = set(numbers.values())
        compiled_find_moves(game, trie, GRID, tile_set(left), tile_set(spared), MAX_WORD)
        steps = [found_move(GRID, move) for move in range(GRID.move_count)]
        found = Counter((s.path, s.score, frozenset(members(s.left))) for s in steps)
        moves = [
            move
            for move in all_moves(board, lexicon, rules)
            if not any(numbers[cell] in spared for cell in move.cleared)
        ]
        assert not GRID.truncated
        assert found == Counter(
            (
                tuple(numbers[cell] for cell in move.path),
                move.score,
                frozenset(left - {numbers[cell] for cell in move.cleared}),
            )
            for move in moves
        )
        if not moves:
            return compared
        compared += len(moves)
        falls = landings(board, moves[0].cleared)
        numbers = {now: numbers[before] for before, now in falls.items()}
        board = rules.play(board, moves[0])


@given(boards() | floating_boards, word_lists, any_rules, st.sets(st.sampled_from([0, 17, 32])))
@example(Board.from_text(".#. .AE"), {"aa", "ae"}, ODD_RULES, {17})
def test_moves_match_the_rules(board, words, rules, spared):
    spared &= {tile_at(board, cell) for cell, _ in board.items()}
    check_game(board, Lexicon.from_words(words).without(sorted(words)[::7]), rules, spared)


def test_a_whole_tower_matches_the_rules(tower, common_words):
    assert check_game(tower, common_words, PUZZMO) > 1000


def test_the_far_corners_of_the_largest_board_match_the_rules():
    rows = ["QAT" + "#" * 10 + "TEA*", "S" * 16, *["X" * 16] * 12, "E" * 16, "TAX" * 5 + "E5"]
    lexicon = Lexicon.from_words(["qat", "qats", "tea", "teas", "tax", "taxes", "axe", "asset"])
    assert check_game(Board.from_text(" ".join(rows)), lexicon, PUZZMO) > 50


def test_exploding_paths_are_cut_short_but_still_give_moves():
    game = encode_game(Board.from_text(" ".join(["A" * 16] * 16)), PUZZMO)
    trie = encode_words(Lexicon.from_words(["a" * 20])).trie
    compiled_find_moves(game, trie, GRID, position_after(game, ()), NO_TILES, MAX_WORD)
    assert GRID.truncated
    assert len(set(found_move(GRID, 0).path)) == 20


@given(st.lists(st.integers(0, 11), max_size=60), st.randoms(use_true_random=False))
def test_a_shortlist_keeps_the_best_of_the_best_kinds(kinds, random):
    shortlist, best, kept = Shortlist.new(width=4), {}, {}
    compiled_empty_level(shortlist, 1)
    for kind in kinds:
        rank = random.random()
        best[kind] = max(rank, best.get(kind, 0))
        own_entry = kind << 28
        if (
            rank > shortlist.bar[1]
            and (slot := compiled_admit(shortlist, 1, rank, own_entry)) != REFUSED
        ):
            kept[slot] = rank
    listed = ranked(shortlist, 1)
    assert [rank for rank, _ in listed] == sorted(best.values(), reverse=True)[:4]
    assert all(kept[slot] == rank for rank, slot in listed)


@pytest.mark.parametrize("word", ["abab", "aabb", "babab", "abba"])
def test_choosing_finds_exactly_the_tiles_that_removals_can_bring_together(word):
    board = Board.from_text("AXB XXA BAX XXX AXB")
    game = encode_game(board, PUZZMO)
    start, letters = position_after(game, ()), [ord(letter) - ord("a") for letter in word]

    def can_touch(chosen):
        others = [tile for tile in members(start) if tile not in chosen]
        for stays in product([False, True], repeat=len(others)):
            left = [*chosen, *(tile for tile, kept in zip(others, stays, strict=True) if kept)]
            levels = [sum(t - t % SIDE <= other < t for other in left) for t in chosen]
            if all(abs(a - b) <= 1 for a, b in pairwise(levels)):
                return True
        return False

    options = [np.flatnonzero(game.letter == letter).tolist() for letter in letters]
    expected = {
        chosen
        for chosen in product(*options)
        if len(set(chosen)) == len(word)
        and all(abs(a // SIDE - b // SIDE) <= 1 for a, b in pairwise(chosen))
        and can_touch(chosen)
    }
    worker = SearchWorker(
        game, encode_words(Lexicon.from_words([word])).trie, np.zeros(1, np.uint8)
    )
    stock = take_stock(game, start, pin_stars=False)
    fates = weights.fate_weights(game, weights.objective_for("score", game))
    chosen_tiles = worker.choose_tiles(
        stock, start, fates, np.array(letters, np.uint8), 0, 500, keep=500
    )
    assert chosen_tiles.is_complete
    assert {chosen for _, chosen in chosen_tiles.choices} == expected
