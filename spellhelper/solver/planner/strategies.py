"""How each goal spends its budget on beams, built words and exact search."""

import math
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from itertools import count

from spellhelper.board import Board, Cell
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.planner import endgame, goals
from spellhelper.solver.planner.aims import Aim, Outlook
from spellhelper.solver.planner.builder import Builder
from spellhelper.solver.planner.game import Line, encode_game, encode_words, tile_at
from spellhelper.solver.planner.scouting import list_words
from spellhelper.solver.planner.search import Budget, OutOfBudgetError, Search
from spellhelper.solver.planner.worker import BY_MOVES, Worker
from spellhelper.solver.rules import PUZZMO, Rules


def pursue(goal, board, lexicon, rules, budget, seed, on_better) -> bool:
    game, trie = encode_game(board, rules), encode_words(lexicon)
    cells = {tile_at(board, cell): cell for cell, _ in board.items()}
    aim = goals.aim_for(goal, game)

    def report(line: Line) -> None:
        on_better([[cells[tile] for tile in step.path] for step in line])

    with (
        closing(Search(game, trie, aim, budget, seed, report)) as search,
        suppress(OutOfBudgetError),
    ):

        def beams(outlook, widths, stride, lines=((),), levels=256):
            for line in search.run(
                partial(
                    Worker.play_out,
                    line=l,
                    aim=aim,
                    outlook=outlook,
                    width=w,
                    stride=stride,
                    levels=levels,
                )
                for w in widths
                for l in lines
            ):
                search.offer(line)

        if goal == "survive":
            for width in 1, 16, 128:
                beams(goals.survival_outlook(game, board.height), [width], BY_MOVES, levels=4)
            return False
        outlook = goals.scoring_outlook(game)
        if not aim.last_word_only:
            beams(outlook, [1], BY_MOVES)
        if goal == "clear":
            for n in count(2):
                beams(goals.clearing_outlook(game, search.random), [2 ** min(n, 14)] * 2, BY_MOVES)
        builder = Builder(search, list_words(lexicon, trie), outlook, ())
        while builder.jobs or builder.choices:
            found = sorted(builder.advance(), reverse=True)
            for _, line in found:
                search.offer(line)
            if goal == "score":
                beams(outlook, [32], 1, [line for _, line in found[:8]])
    return False


def warm_up() -> None:
    board, lexicon = Board.from_text("CAT DOG"), Lexicon.from_words(["cat", "dog"])
    pursue("score", board, lexicon, PUZZMO, Budget(math.inf, 100, 1), 0, lambda _: None)
