"""The application layer alone: no front end."""

import numpy as np
import pytest

from spellhelper import EDITIONS, Board, Reading, Tile
from spellhelper.errors import IllegalMoveError, InputError, Message
from spellhelper.play.guide import Guide
from spellhelper.play.planning import PlanRequest
from spellhelper.play.session import Session, UnlistedWordError
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.reading import Doubt
from spellhelper.settings import Settings
from spellhelper.sources import Source, load_content, read_source
from spellhelper.words import corrections
from tests.play.conftest import typed

QUICK = PlanRequest(work=30, threads=1)
TOP, SECOND, THIRD = ([(row, 0), (row, 1), (row, 2)] for row in range(3))


def pictured(board, **known):
    return Source("test", typed(board, **known).reading, np.zeros((9, 9, 3), np.uint8))


def planned(session, request=None):
    """The plan's view, once any search has ended."""
    if request:
        session.start_plan(request)
    if search := session.search:
        search.wait()
    return session.view().game.plan


def stored():
    return [(game.words, game.score) for game in GameStore().summaries() if game.words]


def played_greedily(session, count):
    """The boards of the game, from the first."""
    boards = [session.game.line.board]
    for _ in range(count):
        session.play_hint()
        boards.append(session.game.line.board)
    return boards


@pytest.fixture
def session(new_session, tower):
    session = new_session(rules="puzzmo")
    session.open(typed(tower))
    return session


# Plans


def test_a_whole_game(new_session, session):
    first = planned(session, QUICK)
    played_greedily(session, 3)
    assert (planned(session).done, planned(session).total) == (3, first.total)

    words = {step.word.lower() for step in first.steps}
    session.play(next(m for m in session.position.ranked().moves if m.word not in words).path)
    session.go_back()
    assert (planned(session).steps, planned(session).done) == (first.steps, 3)

    refused = first.steps[4].word
    session.ban(refused.lower())
    second = planned(session)
    assert refused not in [step.word for step in second.steps]
    assert refused.lower() in corrections.load().banned

    session.play_hint()
    session.close()
    again = new_session()
    again.resume()
    assert (planned(again).done, planned(again).total) == (1, second.total)
    played_greedily(again, second.count - 1)
    assert stored() == [(3 + second.count, second.total)]


def test_a_veto_holds_for_one_game_and_can_be_lifted(session, tower):
    first = planned(session, QUICK)
    session.veto(first.best_word)
    assert first.best_word.upper() not in [step.word for step in planned(session).steps]
    assert session.view().game.vetoed == (first.best_word,)
    session.lift_veto(first.best_word)
    assert planned(session) == first
    session.veto(first.best_word)
    session.open(typed(tower))
    assert first.best_word in session.position.lexicon
    assert session.view().settings.help == "best" and not session.search


def test_another_plan_can_be_chosen_and_the_first_taken_back(session):
    first = planned(session, PlanRequest(work=200, threads=1))
    session.choose_plan(0)
    assert planned(session).best_word.upper() in first.others[0]
    session.choose_plan(0)
    assert planned(session) == first
    with pytest.raises(InputError, match="no other plan 9"):
        session.choose_plan(8)


def test_a_word_shows_while_the_search_runs_and_a_cancel_keeps_the_old_plan(session):
    first = planned(session, QUICK)
    session.start_plan(PlanRequest("clear", seconds=60, threads=1))
    assert session.view().game.search and session.view().game.hint
    session.cancel_plan()
    assert (planned(session), session.view().settings.goal) == (first, "score")


def test_a_set_up_move_says_what_it_is_for(new_session):
    board, session = Board.from_text(".U.. .C.. .A.. .T.. Q#IZ"), new_session(rules="puzzmo")
    session.open(typed(board))
    paths = [[(1, 1), (2, 1), (3, 1)], [(4, 0), (4, 1), (4, 2), (4, 3)]]
    session.take_plan(Guide.along(paths, board, EDITIONS["puzzmo"]), QUICK)
    plan = planned(session)
    assert plan.purpose == "This word drops the U beside the Q, for QUIZ."
    assert plan.saved == ((4, 0), (0, 1), (4, 2), (4, 3))
    assert plan.at_stake == "Leaving the plan risks QUIZ for 100 and the bonus of 2,000."
    session.set_help("hint")
    game = session.view().game
    assert (game.hint.label, game.plan.steps, game.plan.saved) == ("C-- (3)", (), ())


# The history


def test_stepping_back_to_the_start_keeps_every_word(new_session, session):
    played_greedily(session, 8)
    kept = stored()
    for _ in range(9):
        session.go_back()
    session.open(typed("PIG HEN"))
    assert stored() == kept and kept[0][0] == 8


def test_earlier_boards_in_any_order_change_nothing(new_session, session):
    boards, store = played_greedily(session, 5), GameStore()
    session.reviews.judge(session.game, PlanRequest(work=1))
    before = store.summaries()
    for index in 4, 3, 2, 1, 0, 3, 5, 1:
        restarted = new_session()
        restarted.show(typed(boards[index]))
        assert len(restarted.game.line.played) == index
    assert store.summaries() == before


def test_another_move_starts_a_variation_which_may_outgrow_the_main_line(new_session):
    session = new_session(["cat", "dog", "emu", "hen"], rules="plus")
    session.open(typed("CAT DOG EMU HEN"))
    session.play(TOP), session.play(SECOND)
    session.go_to(0, 1)
    session.play(THIRD), session.play(SECOND)
    assert [line.played for line in session.game.lines] == [("cat", "dog"), ("emu", "cat")]
    session.play(THIRD)
    again = new_session()
    again.resume()
    assert [line.played for line in again.game.lines] == [("emu", "cat", "dog"), ("cat", "dog")]
    assert [line.label[:9] for line in again.view().game.lines] == ["Main line", "Variation"]


def test_a_shorter_variation_that_ends_higher_is_the_main_line(new_session):
    session = new_session(["cat", "dog", "catgod"], rules="plus")
    session.open(typed("CAT DOG"))
    session.play(TOP), session.play(SECOND)
    session.go_to(0, 1)
    session.play([*TOP, *SECOND[::-1]])
    assert stored() == [(1, 84)]


def test_next_pressed_too_often_and_then_the_true_board_is_one_game(session):
    boards = played_greedily(session, 5)
    session.show(typed(boards[2]))
    assert len(GameStore().summaries()) == 1 and len(session.game.line.played) == 2


def test_other_rules_apply_to_the_next_game(session, tower):
    played_greedily(session, 2)
    kept = stored()
    session.set_defaults(rules="classic")
    assert stored() == kept
    session.show(typed(tower))
    assert session.game.rules.name == "classic" and stored() == kept
    session.set_defaults(rules="plus")
    assert session.game.rules.name == "plus"


def test_the_player_can_correct_a_games_rules(new_session):
    session = new_session(rules="plus")
    session.open(typed("CAT DOG"))
    session.play(TOP)
    session.rescore("classic")
    assert stored() == [(1, (3 + 1 + 1) * 3)]


def test_opening_anything_else_leaves_a_way_back(session):
    played_greedily(session, 2)
    for other in typed("PIG HEN"), pictured("ABCD EFGH IJKL"):
        session.show(other)
        back = session.view().way_back
        assert back.label.startswith("Back to your game: 2 words")
        session.resume(back.id)
        assert len(session.view().game.played) == 2


def test_every_game_with_a_move_is_kept_and_a_mere_look_is_not(new_session):
    session = new_session()
    for _ in range(6):
        session.open(typed("PIG HEN"))
        session.open(typed("CAT DOG"))
        session.play(TOP)
    assert [line.best_word for line in GameStore().summaries()] == ["cat"] * 6


def test_a_stale_command_does_nothing(session):
    stamp = session.view().stamp
    with session.acting_on(stamp):
        session.play_hint()
    with pytest.raises(InputError, match="just changed"), session.acting_on(stamp):
        session.play_hint()
    assert len(session.game.main.played) == 1


def test_moves_made_with_the_answer_on_show_are_marked(session):
    session.set_help("quiet")
    assert session.view().game.hint is None
    session.play_hint()
    session.set_help("best")
    session.view()
    session.play_hint()
    assert [turn.aided for turn in session.game.main.turns] == [False, False, True]


# Boards and corrections


def test_a_plain_picture_carries_a_game_on_but_starts_a_word_search(new_session):
    session = new_session(["cat", "dog"])
    session.show(pictured("CAT DOG EMU", edition="plus"))
    session.show(pictured("DOG EMU"))
    assert session.view().game.played == ("cat",)
    session.show(pictured(" ".join(["ABCDEFGHI"] * 12)))
    assert session.view().grid and not session.view().game


def test_a_first_board_taken_for_a_grid_is_carried_on_too(new_session):
    session = new_session(["cat"])
    for board in "CAT DOG EMU", "CAT DOG EMU":
        session.show(pictured(board))
        assert session.grid
    session.show(pictured("DOG EMU"))
    assert session.view().game.played == ("cat",)


def test_a_misread_later_board_once_corrected_is_as_if_read_right(session):
    plan = planned(session, QUICK)
    board = session.game.guides[0].boards[3]
    cell, tile = next((at, tile) for at, tile in board.items() if tile.letter == "E")
    session.show(typed(board.with_tile(cell, Tile("F"))))
    session.correct(cell, tile)
    game = session.view().game
    assert game.played == tuple(step.word.lower() for step in plan.steps[:3])
    assert (game.reading.warnings, game.plan.done, len(stored())) == ((), 3, 1)


def test_looking_at_a_tower_as_a_grid_changes_nothing(new_session):
    session, covered = new_session(), Doubt("hidden", code="covered")
    warning = Message("covered", "Something covers it.")
    session.show(pictured("C*AT DO?", doubts={(1, 2): covered}, warnings=(warning,)))
    session.correct((1, 0), Tile("L"))
    before = session.view().game
    session.as_grid()
    session.as_tower()
    assert session.view().game.reading == before.reading and before.reading.warnings


def test_a_word_that_the_list_lacks_can_be_added_but_not_played_twice(new_session):
    session = new_session(["cat"])
    session.open(typed("KEF KEF"))
    with pytest.raises(UnlistedWordError) as caught:
        session.play(TOP)
    session.add_word(caught.value.word)
    assert session.play(TOP) == "KEF +36"
    with pytest.raises(IllegalMoveError, match="has been played"):
        session.play(SECOND)


def test_a_score_that_clears_a_hidden_tile_is_an_estimate(new_session):
    session = new_session(["horse"], rules="plus")
    session.open(typed("HORSE ?TTTT"))
    assert session.view().game.hint.points.startswith("~")
    session.play_hint()
    assert session.view().game.score_line.startswith("Score ~")


def test_doubts_and_warnings_outlast_a_restart(new_session):
    session, doubt = new_session(), Doubt("hidden", ("B",), "covered")
    session.open(typed("DOG CAT", doubts={(0, 0): doubt}, cut_off=True, warnings=("Cut off.",)))
    session.play(SECOND)
    again = new_session()
    again.resume()
    board = Board.from_text("... DOG")
    known = Reading(board=board, doubts={(1, 0): doubt}, cut_off=True, warnings=("Cut off.",))
    assert again.position.reading == known


def test_a_correction_changes_one_tile_and_teaching_can_be_undone(new_session, samples, tower):
    def read():
        return read_source(*load_content(samples / "puzzmo.png"))

    session = new_session()
    session.open(read())
    session.correct((0, 1), Tile("G"))
    corrected = tower.with_tile((0, 1), Tile("G"))
    assert (session.position.board, read().reading.board) == (corrected, tower)
    assert session.view().game.teaching_offer
    session.teach()
    assert "C" not in str(session.position.board) + str(read().reading.board)
    session.unteach()
    assert (session.position.board, read().reading.board) == (corrected, tower)


@pytest.mark.parametrize(("pattern", "words"), [("^c.t$", ["cat"]), ("O", ["cog", "dog"])])
def test_words_are_filtered_by_a_pattern(new_session, pattern, words):
    session = new_session(["cat", "dog", "cog"])
    session.open(typed("CAT DOG"))
    assert [
        move.letters for move in session.word_list(pattern=pattern, sort="alphabet")[0]
    ] == words


@pytest.mark.parametrize("pattern", ["(", "(.*)*x", ".*" * 9 + "x"])
def test_a_broken_or_explosive_pattern_is_refused(session, pattern):
    with pytest.raises(InputError, match="filter"):
        session.word_list(pattern=pattern)


# Rising games


def test_a_rising_game_passes_and_waits_for_its_rows(new_session):
    session = new_session(["cat"], rules="plus", mode="puzzle")
    session.open(typed("... ... ... CAT XXX"))
    session.play_hint()
    assert session.position.board == Board.from_text("... ... ... XXX ???")
    assert session.view().game.status == "Add a row"
    session.show(typed("... ... ... XXX QQQ"))
    session.play_hint()
    session.play_hint()
    game = session.view().game
    assert game.danger.startswith("One move from losing") and not game.is_over
    labels = ["Start", "CAT 21", "(a row added)", "(a row added)"]
    assert [turn.label for turn in game.history] == labels


def test_a_row_that_rises_shows_the_mode(new_session):
    session = new_session(["cat"])
    for board in "CATEEEEEE OOOOOOOOO", "...EEEEEE OOOOOOOOO IIIIIIIII":
        session.show(typed(board))
    rules = session.game.rules
    assert (rules.name, rules.mode, rules.ceiling, stored()) == ("plus", "puzzle", 13, [(1, 21)])


# Word lists


def test_wordnik_is_offered_under_puzzmos_rules_until_the_player_says_no(tower):
    def offer(rules):
        session = Session(WordChoice(), Settings(rules=rules))
        session.open(typed("CAT"))
        return session, session.view().game.wordnik_offer

    assert not offer("plus")[1]
    session, text = offer("puzzmo")
    session.decline_wordnik()
    assert text and not session.view().game.wordnik_offer and not offer("puzzmo")[1]


def test_a_ban_or_a_delete_by_another_program_holds(session):
    word = session.view().game.hint.letters
    corrections.remember("banned", [word])
    assert session.view().game.hint.letters != word
    corrections.forget("banned", [word])
    assert session.view().game.hint.letters == word
    session.play_hint()
    GameStore().delete(session.game.id)
    with pytest.raises(InputError, match="No board is open"):
        session.play(TOP)
    assert GameStore().summaries() == []
