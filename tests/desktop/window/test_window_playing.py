"""Playing, planning and reviewing in the window."""

from functools import partial

import numpy as np
from PIL import Image

from spellhelper import Lexicon
from spellhelper.desktop.window import review_dialog, saving
from spellhelper.play.review import review_game
from spellhelper.render.pictures import plan_sheet
from spellhelper.settings import load_settings
from spellhelper.words import corrections, wordnik
from spellhelper.words.definitions import meaning

SMALL = "CATS\nDOGE\nRAIN"


def listed_moves(player):
    moves = player.tower.plan.moves
    return [moves.topLevelItem(row).text(1).lower() for row in range(moves.topLevelItemCount() - 1)]


def test_play_by_keyboard_then_undo_and_redo(opened, tower):
    page = opened.tower
    opened.press("Down")
    move = page.selected_move
    assert (move.word, page.board.marks.cleared) == (page.words.words[1], move.cleared)
    assert page.about.text() == f"{move.word.upper()}: {meaning(move.word)}"
    opened.press("Return")
    after = opened.state.record.rules.play(tower, move)
    assert (page.board.board, opened.state.record.score) == (after, move.score)
    opened.press("z", ctrl=True)
    assert (page.board.board, opened.state.record.score) == (tower, 0)
    assert listed_moves(opened) == [move.word]
    opened.press("y", ctrl=True)
    assert page.board.board == after


def test_sort_filter_paths_and_the_words_through_a_tile(opened):
    page, words = opened.tower, opened.tower.words
    everything = words.words
    opened.press("3", ctrl=True)
    assert words.words == sorted(everything)
    opened.press("2", ctrl=True)
    assert len(words.words[0]) == max(map(len, everything))
    words.filter.setText("^S..$")
    assert sorted(words.words) == sorted(w for w in everything if len(w) == 3 and w[0] == "s")
    words.filter.setText("s(")
    assert "unfinished" in words.summary.text()
    words.filter.setText("^less$")
    first = page.board.marks.path
    opened.push(words.next_path)
    assert page.board.marks.path != first
    assert page.selected_move.word == "less"
    words.filter.clear()
    opened.click((12, 0))
    assert 0 < len(words.words) < len(everything)
    assert all((12, 0) in move.path for move in page.listed)


def test_a_word_can_be_added_by_dragging_it_or_by_name(player):
    player.type_board(SMALL)
    player.command("Add a word…", lambda dialog: dialog.setTextValue(" Tesg "))
    assert "tesg" in player.tower.words.words
    player.drag([(0, 0), (1, 0), (2, 0)])
    assert "CDR is not in the word list" in player.banner.text
    assert not player.state.record.played
    player.push(player.banner.buttons["Add it and play it"])
    assert player.state.record.played == ("cdr",)
    assert corrections.load().added == {"tesg", "cdr"}


def test_a_refused_word_goes_and_can_come_back(opened):
    word = opened.tower.selected_move.word
    opened.push(opened.tower.ban_button)
    assert word not in opened.tower.words.words
    assert corrections.load().banned == {word}
    opened.command("Undo a ban…", lambda _: None)
    assert opened.tower.words.words[0] == word


def test_the_rules_are_changed_and_saved(opened):
    opened.command("classic")
    assert load_settings().rules == "classic"
    assert "Classic rules" in opened.tower.score.text()


def test_stopping_keeps_the_best_plan_and_any_step_can_be_chosen(opened):
    page, pane = opened.tower, opened.tower.plan
    pane.seconds.setValue(600)
    opened.press("p", ctrl=True)
    opened.until(lambda: "Best so far" in pane.summary.text())
    assert pane.progress.isVisible()
    opened.push(pane.button)
    guide = opened.planned()
    opened.press("Down")
    opened.press("Return")
    assert page.board.marks.path == guide.plan.moves[2].path
    opened.press("End")
    assert f"Total {opened.state.record.total:,}" in pane.summary.text()
    opened.press("Home")
    assert opened.state.record.score == 0


def test_undoing_a_stray_word_brings_the_plan_back(opened):
    guide, page = opened.plan(), opened.tower
    for step in guide.steps[:3]:
        assert step.purpose in page.about.text()
        opened.press("Return")
    assert any(step.purpose for step in guide.steps[:3])
    page.tabs.setCurrentWidget(page.words)
    page.words.filter.setText(f"^(?!{guide.plan.moves[3].word}$).....")
    assert page.about.text().startswith("Leaving the plan")
    opened.drag(page.selected_move.path)
    assert "off its plan" in page.plan.summary.text()
    opened.press("z", ctrl=True)
    assert listed_moves(opened) == [move.word for move in guide.plan.moves]
    assert page.plan.moves.next_move == guide.plan.moves[3]


def test_a_plans_total_counts_the_points_already_scored(opened):
    scored = opened.tower.selected_move.score
    opened.press("Return")
    total, moves = f"{scored + opened.plan().plan.total:,}", opened.tower.plan.moves
    assert f"Total {total}" in opened.tower.plan.summary.text()
    assert moves.topLevelItem(moves.topLevelItemCount() - 1).text(3) == total


def test_banning_a_planned_word_plans_again(opened):
    opened.plan()
    opened.press("Return")
    refused = opened.tower.selected_move.word
    opened.push(opened.tower.ban_button)
    opened.planned()
    assert refused not in listed_moves(opened)
    promise = opened.tower.plan.summary.text()
    opened.press("End")
    assert len(opened.state.record.played) > 2
    assert f"Total {opened.state.record.total:,}" in promise


def test_the_plan_tab_saves_the_plan(opened, tmp_path):
    guide = opened.plan()
    saving.save_shown_picture(opened.pages, tmp_path / "plan.png")
    opened.settle()
    with Image.open(tmp_path / "plan.png") as saved:
        assert np.array_equal(saved, plan_sheet(guide))


def test_before_step_one_the_best_word_can_be_swapped_or_vetoed(opened):
    pane, guide = opened.tower.plan, opened.plan()
    assert guide.headline in pane.summary.text()
    rival, (label, button) = guide.alternatives[0], pane.alternatives[0]
    assert rival.best_word.upper() in label.text()
    opened.push(button)
    assert rival.headline in pane.summary.text()
    opened.push(pane.veto_button)
    opened.planned()
    assert listed_moves(opened) and rival.best_word not in listed_moves(opened)
    assert not corrections.load().banned
    opened.press("Return")
    assert not pane.choices.isVisible()


def test_the_risk_of_the_best_word_shows_until_it_is_played(player, monkeypatch):
    monkeypatch.setattr(Lexicon, "refusal_odds", lambda *_: 0.25)
    player.type_board(SMALL)
    risk, word = player.tower.plan.risk, player.plan().best_word.upper()
    assert risk.isVisible() and "1 in 4" in risk.text() and word in risk.text()
    player.press("End")
    assert not risk.isVisible()


def test_wordnik_is_offered_before_the_first_plan(start, shared, tmp_path, monkeypatch):
    player = start(rules="puzzmo")
    player.type_board(SMALL)
    pane = player.tower.plan
    assert player.plan() is None
    assert pane.offer.isVisible() and not wordnik.is_installed()

    monkeypatch.setattr(wordnik, "URL", str(tmp_path / "unreachable.txt"))
    player.push(pane.accept_button)
    assert "unreachable" in player.banner.text

    monkeypatch.setattr(wordnik, "URL", str(shared / "words/wordlist-20210729.txt"))
    player.push(pane.accept_button)
    assert player.planned() and wordnik.is_installed()
    assert not pane.offer.isVisible() and not player.actions["Get Wordnik"].isVisible()


def test_a_no_to_wordnik_is_remembered(start):
    player = start(rules="puzzmo")
    player.type_board(SMALL)
    player.plan()
    player.push(player.tower.plan.decline_button)
    assert player.planned() and not wordnik.is_installed()
    later = start(rules="puzzmo")
    later.type_board(SMALL)
    assert later.plan()


def test_the_game_is_reviewed(opened, tmp_path, monkeypatch):
    monkeypatch.setattr(review_dialog, "review_game", partial(review_game, work=2))
    best = opened.tower.selected_move
    assert not opened.actions["Review"].isEnabled()
    opened.press("End", ctrl=True)
    poor = opened.tower.selected_move
    opened.press("Return")
    opened.command("Review")
    dialog = opened.window.findChild(review_dialog.ReviewDialog)
    opened.until(lambda: not dialog.jobs.busy)
    assert dialog.board.marks.path == poor.path
    assert best.word.upper() in dialog.about.text()
    opened.push(dialog.better_button)
    assert dialog.board.marks.path == dialog.review.turns[0].better.path
    assert opened.pages.link.store.summaries()[0].accuracy == dialog.review.accuracy
    dialog.save(tmp_path / "review.png")
    opened.until(lambda: not dialog.jobs.busy)
    assert (tmp_path / "review.png").exists()
    dialog.close()
