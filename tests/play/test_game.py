"""The application layer alone: no front end, no picture."""

import pytest

from spellhelper import Board, Reading, Tile
from spellhelper.errors import IllegalMoveError, InputError
from spellhelper.play.documents import plan_along
from spellhelper.play.game import Game
from spellhelper.play.guidance import Guide
from spellhelper.play.planning import PlanRequest
from spellhelper.play.record import TurnKind
from spellhelper.play.state import UnlistedWordError
from spellhelper.play.store import GameStore
from spellhelper.play.word_choice import WordChoice
from spellhelper.reading import Doubt
from spellhelper.sources import Source, load_content, read_source
from spellhelper.words import corrections

QUICK = PlanRequest(work=30, threads=1)


@pytest.fixture
def new_game(common_words):
    games = []

    def make(rules="puzzmo", **options):
        games.append(Game(WordChoice(common_words), rules, GameStore(), **options))
        return games[-1]

    yield make
    for game in games:
        game.close()


def typed(board, **known):
    board = Board.from_text(board) if isinstance(board, str) else board
    return Source("test", Reading(board=board, **known))


def planned(game):
    """The guide, once any search has ended."""
    assert game.wait_for_plan(300)
    return game.now.guide


def stray_move(game):
    guide = game.now.guide
    words = {move.word for move in guide.plan.moves}
    return next(move for move in game.now.ranked().moves if move.word not in words)


def test_a_whole_game(new_game, tower):
    game = new_game()
    game.open(typed(tower.with_tile((4, 4), Tile("Q")), doubts={(4, 4): Doubt("smudged")}))
    game.correct((4, 4), tower[4, 4])
    assert game.now.record.board == tower and not game.now.position.reading.doubts

    game.start_plan(QUICK)
    first = planned(game)
    for _ in range(3):
        game.step()
    assert (game.now.guide.done, game.now.guide.total) == (3, first.total)

    game.play(stray_move(game).path)
    assert game.now.guide is None
    game.undo()
    assert (game.now.guide.plan, game.now.guide.done) == (first.plan, 3)

    refused = first.plan.moves[4].word
    game.ban(refused)
    second = planned(game)
    assert refused not in [move.word for move in second.plan.moves]
    assert second.total == game.now.record.score + second.plan.total > second.plan.total
    assert refused in corrections.load().banned

    game.step()
    before = game.now.record
    game.close()
    again = new_game()
    assert again.resume()
    assert again.now.record == before
    assert (again.now.guide.done, again.now.guide.total) == (1, second.total)
    again.go_to_step(len(second.plan.moves))
    assert again.now.record.total == second.total == GameStore().summaries()[0].score
    assert [turn.kind for turn in again.now.record.turns[:3]] == ["start", "correction", "word"]


def test_a_veto_holds_for_one_game_and_plans_again(new_game, tower):
    game = new_game()
    game.open(typed(tower))
    game.start_plan(QUICK)
    word = planned(game).best_word
    game.veto(word)
    assert word not in [move.word for move in planned(game).plan.moves]
    assert word not in corrections.load().banned
    assert word in game.open(typed(tower)).position.lexicon


def test_a_search_reports_its_progress_without_remaking_the_position(new_game, tower):
    states = []
    game = new_game(on_change=lambda: states.append(game.now))
    position = game.open(typed(tower)).position
    game.start_plan(QUICK)
    planned(game)
    searching = [state for state in states if state.planning]
    assert searching[0].planning.total == 0 < searching[-1].planning.total
    assert all(state.position is position for state in searching)


def test_another_plan_can_be_chosen_and_the_first_taken_back(new_game, tower):
    game = new_game()
    game.open(typed(tower))
    game.start_plan(PlanRequest(work=200, threads=1))
    first = planned(game)
    game.choose_plan(0)
    assert game.now.guide.best_word == first.alternatives[0].best_word != first.best_word
    game.choose_plan(0)
    assert game.now.guide.plan == first.plan
    with pytest.raises(InputError, match="no other plan 9"):
        game.choose_plan(8)


def test_undo_and_redo_go_over_words_and_corrections(new_game):
    game = new_game()
    game.open(typed("CAT DOG"))
    game.play([(0, 0), (0, 1), (0, 2)])
    game.correct((1, 0), Tile("L"))
    game.go_to(0)
    assert str(game.now.record.board) == "CAT\nDOG" and game.now.record.score == 0
    game.redo()
    game.redo()
    game.redo()
    assert str(game.now.record.board) == "...\nLOG" and game.now.record.score == 21
    assert game.now.record.turns[-1].kind is TurnKind.CORRECTION


def test_a_word_that_the_list_lacks_can_be_added_but_not_played_twice(new_game):
    game = new_game()
    game.open(typed("KEF KEF"))
    with pytest.raises(UnlistedWordError) as caught:
        game.play([(0, 0), (0, 1), (0, 2)])
    game.add(caught.value.word)
    assert game.play([(0, 0), (0, 1), (0, 2)]).word == "kef"
    with pytest.raises(IllegalMoveError, match="has been played"):
        game.play([(1, 0), (1, 1), (1, 2)])


def test_other_rules_score_the_game_anew(new_game):
    game = new_game()
    game.open(typed("CAT DOG"))
    game.play([(0, 0), (0, 1), (0, 2)])
    game.set_rules("classic")
    assert game.now.record.score == (3 + 1 + 1) * 3
    assert GameStore().summaries()[0].rules == "classic"


def test_every_game_with_a_move_is_kept_and_a_mere_look_is_not(new_game):
    game = new_game()
    for _ in range(6):
        game.open(typed("PIG HEN"))
        game.open(typed("CAT DOG"))
        game.play([(0, 0), (0, 1), (0, 2)])
    assert [line.best_word for line in GameStore().summaries()] == ["cat"] * 6


def test_doubts_and_warnings_outlast_a_restart(new_game):
    game = new_game()
    doubt = Doubt("hidden", ("B",), "covered")
    game.open(typed("DOG CAT", doubts={(0, 0): doubt}, cut_off=True, warnings=("Cut off.",)))
    game.play([(1, 0), (1, 1), (1, 2)])
    again = new_game()
    again.resume()
    reading = again.now.position.reading
    assert (reading.doubts, reading.cut_off) == ({(1, 0): doubt}, True)
    assert reading.warnings == ("Cut off.",)


def test_wordnik_is_offered_under_puzzmos_rules_until_the_player_says_no(tower):
    game = Game(WordChoice(), "plus")
    assert not game.open(typed(tower)).offers_wordnik
    game.set_rules("puzzmo")
    assert game.now.offers_wordnik
    game.decline_wordnik()
    assert not game.now.offers_wordnik
    assert not Game(WordChoice(), "puzzmo").open(typed(tower)).offers_wordnik


def test_wordnik_is_used_as_soon_as_it_is_got(tower, shared):
    game = Game(WordChoice(), "puzzmo")
    game.open(typed(tower))
    game.get_wordnik(str(shared / "words/wordlist-20210729.txt"))
    assert "Wordnik" in game.now.lexicon.name and not game.now.offers_wordnik


def test_a_set_up_move_says_what_it_is_for(new_game):
    board = Board.from_text(".U.. .C.. .A.. .T.. Q#IZ")
    start = new_game().open(typed(board)).position
    paths = [[(1, 1), (2, 1), (3, 1)], [(4, 0), (4, 1), (4, 2), (4, 3)]]
    guide = Guide(start, plan_along(paths, board, start.rules))
    assert [step.purpose for step in guide.steps] == ["drops the U beside the Q", ""]
    assert guide.step.saved == ((4, 0), (0, 1), (4, 2), (4, 3))
    assert guide.at_stake == "Leaving the plan risks QUIZ for 100 and the bonus of 2,000."


def test_a_correction_teaches_the_reader_and_an_undo_takes_that_back(new_game, samples, tower):
    def read():
        return read_source(*load_content(samples / "puzzmo.png"))

    game = new_game()
    game.open(read())
    game.correct((0, 1), Tile("G"))
    assert "C" not in str(game.now.record.board) + str(read().reading.board)
    game.undo()
    assert game.now.record.board == read().reading.board == tower
