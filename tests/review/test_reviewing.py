"""Every search here is a fixed amount of work, so no result depends on the machine's load."""

import threading
from dataclasses import replace
from functools import cache

import pytest

from benchmarks.plan_boards import random_board
from benchmarks.review_games import game_of, greedy_moves, random_moves
from spellhelper import Board, InputError, Lexicon
from spellhelper.play.review import Retry, ReviewCancelledError, Transcript, rebuild, review_game
from spellhelper.play.review.transcript import Step
from spellhelper.solver import planner
from spellhelper.solver.moves import all_moves
from spellhelper.solver.rules import CLASSIC, PLUS, PUZZMO


def reviewed(board, played, words, rules=PLUS):
    game = rebuild(Board.from_text(board), played, rules)
    return review_game(game, Lexicon.from_words(words.split()), work=500)


@pytest.fixture(scope="module")
def lexicon(common_words):
    """Risky words must count in full on a small board."""
    return Lexicon.from_words(common_words, risky={word for word in common_words if "s" in word})


def codes(turn):
    return [reason.code for reason in turn.reasons]


@pytest.mark.parametrize("seed", range(12))
def test_every_loss_equals_brute_force(seed, lexicon):
    rules = (PUZZMO, PLUS, CLASSIC)[seed % 3]
    board = random_board(seed, *((4, 4), (3, 5))[seed % 2], stars=seed % 4)

    @cache
    def moves_on(board):
        return [(move, rules.play(board, move)) for move in all_moves(board, lexicon, rules)]

    @cache
    def value(board, played):
        totals = (
            move.score + value(after, played | {move.word})
            for move, after in moves_on(board)
            if move.word not in played
        )
        return max(totals, default=rules.bonus(board))

    moves = random_moves(board, lexicon, rules, seed)[: 1 if seed % 5 == 0 else None]
    review = review_game(game_of(board, rules, moves), lexicon, work=5000)
    played = frozenset()
    assert review.par == value(board, played)
    for turn, move in zip(review.turns, moves, strict=True):
        top = max(other.score for other, _ in moves_on(board) if other.word not in played)
        before = value(board, played)
        board, played = rules.play(board, move), played | {move.word}
        assert turn.loss == before - move.score - value(board, played)
        assert (turn.exact, turn.best.score) == (True, top)
        assert turn.reasons or not turn.loss


@pytest.mark.parametrize("seed", range(2))
def test_accuracy_ranks_planned_above_greedy_above_random(seed, common_words):
    board = random_board(seed, 6, 8, stars=2)
    planned, greedy, aimless = (
        review_game(game_of(board, PUZZMO, moves), common_words, work=60)
        for moves in (
            planner.plan(board, common_words, PUZZMO, work=1000).moves,
            greedy_moves(board, common_words, PUZZMO),
            random_moves(board, common_words, PUZZMO, seed),
        )
    )
    assert 100 >= planned.accuracy > greedy.accuracy > aimless.accuracy >= 0
    assert planned.loss < 0.03 * planned.par
    for review in planned, greedy, aimless:
        assert min(turn.loss for turn in review.turns) >= 0
        assert review.par == review.turns[0].reachable


def test_the_figures_of_a_small_game():
    review = reviewed("SPICES", "spice", "spice spices")
    (turn,) = review.turns
    assert (review.score, review.par, turn.loss, turn.missed, turn.grade) == (
        60,
        72,
        12,
        12,
        "mistake",
    )
    assert review.accuracy == pytest.approx(100 * 60 / 72)
    assert [reason.text for reason in turn.reasons] == [
        "The same word went further: SPICES for 72."
    ]
    assert review.key_turns == (turn,)


def test_a_word_passed_over_is_missed_only_if_that_did_not_pay_off():
    board, words = "CAT.SPICES", "cat spice spices"
    patient, careless = (reviewed(board, f"cat,{word}", words) for word in ("spices", "spice"))
    assert ([turn.missed for turn in patient.turns], patient.accuracy) == ([0, 0], 100)
    assert [turn.missed for turn in careless.turns] == [0, 12]


def test_a_rare_word_missed_costs_planning_but_not_finding():
    review = reviewed("BIRLED", "led", "led birled")
    assert (review.turns[0].best.word, review.turns[0].everyday.word) == ("birled", "led")
    assert (review.finding, round(review.planning)) == (100, 23)


@pytest.mark.parametrize(
    ("board", "played", "words", "rules", "code"),
    [
        ("CAT*OWERS", "cat", "cat towers", PLUS, "star-spent"),
        ("JAMEZ*OO", "jam", "jam zoo", PLUS, "star-swept"),
        ("CAT DOG", "cot", "cot cat dog", PUZZMO, "bonus-lost"),
        ("CATE EEEE", "tee", "tee cat", PLUS, "better-word"),
        ("CAT#CAT*", "cat:21", "cat", PLUS, "better-path"),
        ("BE BE BT BA", "eet", "eet tab bee", PLUS, "column-stranded"),
        ("..A.. ..O.. ..N.. SHELL", "she", "she one shall", PLUS, "word-broken"),
        ("CAT DOG", "cat", "cat dog", PLUS, None),
    ],
)
def test_reasons(board, played, words, rules, code):
    turn = reviewed(board, played, words, rules).turns[0]
    assert code in codes(turn) if code else not turn.reasons


def test_a_poor_search_does_not_blame_a_move_of_the_best_line(monkeypatch):
    board, lexicon = Board.from_text("HAY.DOG.CAT"), Lexicon.from_words(["hay", "dog", "cat"])
    plan, nothing = planner.plan, lexicon.without(lexicon)
    monkeypatch.setattr(
        planner,
        "plan",
        lambda at, _, rules, **how: plan(at, lexicon if at == board else nothing, rules, **how),
    )
    review = review_game(rebuild(board, "dog", PLUS), lexicon, work=100)
    assert (review.loss, review.still_reachable) == (0, 54)


def test_a_played_word_need_not_be_in_the_list():
    review = reviewed("ZZZ", "zzz", "cat", PUZZMO)
    assert (review.score, review.par, review.turns[0].best.word) == (2099, 2099, "zzz")


def test_the_best_word_is_one_not_yet_played():
    review = reviewed("HAY.HAY.TEA", "hay,tea", "hay tea")
    assert review.turns[1].best.word == "tea"


def test_what_an_unfinished_game_leaves_is_not_lost():
    review = reviewed("CAT DOG", "cat", "cat dog", PUZZMO)
    assert (review.finished, review.loss, review.score, review.par) == (False, 0, 1021, 2042)


def test_new_rows_and_unidentified_moves_are_not_blamed():
    boards = [Board.from_text(text) for text in ("... CAT", "... ZAP", "... DOG", "... EEE")]
    path = [(1, 0), (1, 1), (1, 2)]
    moves = PUZZMO.move(boards[0], path), None, PUZZMO.move(boards[2], path)
    game = Transcript(PUZZMO, tuple(map(Step, boards, moves)), boards[3], has_new_rows=True)
    review = review_game(game, Lexicon.from_words(["cat", "zap", "dog"]), work=100)
    assert [turn.grade for turn in review.turns] == ["best", "unknown", "best"]
    assert (review.score, review.par, review.turns[1].best.word) == (42, 42, "zap")
    with pytest.raises(InputError, match="no word to review"):
        review_game(replace(game, steps=game.steps[1:2]), review.lexicon)


def test_a_starved_search_is_owned_up_to(tower, common_words, monkeypatch):
    monkeypatch.setattr("spellhelper.play.review.valuing.time.process_time", lambda: 0.0)
    game = game_of(tower, PUZZMO, greedy_moves(tower, common_words, PUZZMO)[:1])
    assert review_game(game, common_words, seconds=0.01).warnings[0].code == "rough-review"
    assert review_game(game, common_words, work=1).warnings == ()


def test_progress_rises_to_one_and_a_review_can_be_stopped(tower, common_words):
    game = game_of(tower, PUZZMO, greedy_moves(tower, common_words, PUZZMO)[:3])
    shares, stop = [], threading.Event()
    review_game(game, common_words, work=2, on_progress=shares.append)
    assert (shares == sorted(shares), shares[0], shares[-1]) == (True, 0, 1)
    with pytest.raises(ReviewCancelledError):
        review_game(game, common_words, work=2, on_progress=lambda s: s and stop.set(), stop=stop)


def test_trying_again_for_a_better_word():
    retry = Retry(reviewed("SPICES", "ice", "ice ices spice spices pic"), 1)
    tried = ["ice", "ices", "spi", "dog", "", [(0, 0), (0, 2), (0, 3)], [(9, 9)] * 3, "SPICE"]
    attempts = [retry.attempt(one) for one in tried]
    assert [one.verdict for one in attempts] == ["same", "better", *["refused"] * 5, "better"]
    said = [retry.prompt, retry.clue(99).text, *(one.text for one in attempts)]
    assert not any("SPICES" in text for text in said)
    assert retry.clue(2) == ("6 letters, starting SP.", ((0, 0), (0, 1)))
    assert retry.attempt([(0, column) for column in range(6)]).solved


def test_trying_again_where_the_top_word_was_the_mistake():
    review = reviewed("CAT DOG", "cog", "cog cat dog dot", PUZZMO)
    retry = Retry(review, 1)
    assert retry.goal == "plan"
    verdicts = [retry.attempt(word, work=100).verdict for word in ("cat", "dog", "dot")]
    assert verdicts == ["solved", "solved", "worse"]


def test_only_a_turn_with_something_better_can_be_tried_again():
    review = reviewed("CAT", "cat", "cat")
    for number in 0, 1, 2:
        with pytest.raises(InputError):
            Retry(review, number)
