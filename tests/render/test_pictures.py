from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from spellhelper import Board, Lexicon
from spellhelper.advice import Advice
from spellhelper.play.guide import Guide
from spellhelper.play.wording import plan_view
from spellhelper.reading import Reading
from spellhelper.render.looks import DOUBT, MARK_COLOUR
from spellhelper.render.panel import Column
from spellhelper.render.pictures import plan_sheet
from spellhelper.solver.planner.plans import replay
from spellhelper.solver.rules import PUZZMO


def test_saved_marks_land_on_a_turned_picture(run, samples, word_file, tmp_path):
    """The first ring is found in the saved picture, once that is turned back upright."""

    def first_ring(turn):
        with Image.open(samples / "puzzmo.png") as sample:
            page = Image.new("RGB", (sum(sample.size),) * 2, sample.convert("RGB").getpixel((0, 0)))
            page.paste(sample, (sample.height // 2, sample.width // 2))
        fill = page.getpixel((0, 0))
        page.rotate(turn, Image.Resampling.BICUBIC, fillcolor=fill).save(tmp_path / "in.png")
        outcome = run(
            "solve", tmp_path / "in.png", "--words", word_file, "--out", tmp_path / "o.png"
        )
        assert outcome.code == 0
        with Image.open(tmp_path / "o.png") as saved:
            upright = np.asarray(saved.crop((0, 0, *page.size)).rotate(-turn))
        return np.argwhere((upright == MARK_COLOUR).all(axis=2)).mean(axis=0)

    assert first_ring(-17) == pytest.approx(first_ring(0), abs=4)


def test_a_plan_sheet_gives_each_purpose_and_the_risk(monkeypatch):
    board, lexicon = (
        Board.from_text("P... O... A... TEA. #ILE"),
        Lexicon.from_words(["oat", "pile"]),
    )
    plan = replay(
        board, lexicon, PUZZMO, [[(1, 0), (2, 0), (3, 0)], [(0, 0), (4, 1), (4, 2), (4, 3)]]
    )
    start = Advice(Reading(board=board), PUZZMO, lexicon)
    guide = Guide(board, PUZZMO, replace(plan, if_refused=10))
    written, write = [], Column.write
    monkeypatch.setattr(Column, "write", lambda *a, **k: written.append(a[1]) or write(*a, **k))
    assert not (np.asarray(plan_sheet(start, guide)) == DOUBT).all(axis=2).any()
    monkeypatch.setattr(Lexicon, "refusal_odds", lambda *_: 0.25)
    assert (np.asarray(plan_sheet(start, guide)) == DOUBT).all(axis=2).mean(axis=1).max() > 0.5
    assert plan_view(guide, start).risk in written
    assert any("drops the P beside the I" in line for line in written)
