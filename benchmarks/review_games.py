"""Games of known quality, on which the review is measured."""

import random
from collections.abc import Callable, Sequence

from spellhelper.board import Board
from spellhelper.play.review.transcript import Step, Transcript
from spellhelper.solver.lexicon import Lexicon
from spellhelper.solver.moves import best_moves
from spellhelper.solver.rules import Move, Rules


def game_of(board: Board, rules: Rules, moves: Sequence[Move]) -> Transcript:
    steps = []
    for move in moves:
        steps.append(Step(board, move))
        board = rules.play(board, move)
    return Transcript(rules, tuple(steps), board)


def play_out(
    board: Board, lexicon: Lexicon, rules: Rules, choose: Callable[[list[Move]], Move]
) -> list[Move]:
    """Play until no word is left. `choose` is given the words best first."""
    moves: list[Move] = []
    while ranking := best_moves(board, lexicon.without(move.word for move in moves), rules):
        moves.append(choose(ranking))
        board = rules.play(board, moves[-1])
    return moves


def greedy_moves(board: Board, lexicon: Lexicon, rules: Rules) -> list[Move]:
    return play_out(board, lexicon, rules, lambda ranking: ranking[0])


def random_moves(board: Board, lexicon: Lexicon, rules: Rules, seed: int) -> list[Move]:
    return play_out(board, lexicon, rules, random.Random(seed).choice)


def typed(moves: Sequence[Move]) -> str:
    return ",".join(f"{move.word}:{move.score}" for move in moves)
