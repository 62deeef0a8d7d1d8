"""Getting the kernels ready, with a stand-in for the slow part."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from spellhelper import Board, Lexicon
from spellhelper.solver import planner
from spellhelper.solver.jit import NotCachedError
from spellhelper.solver.planner import preparing, warm_up
from spellhelper.solver.rules import PUZZMO


@pytest.fixture(autouse=True)
def new_process(monkeypatch):
    monkeypatch.setattr(preparing, "_loading", {})


def test_callers_share_one_start_and_none_waits_for_it(monkeypatch):
    gate, calls = threading.Event(), []
    monkeypatch.setattr(warm_up, "warm_up", lambda _: calls.append(gate.wait()))
    with ThreadPoolExecutor(4) as pool:
        (loading,) = set(pool.map(lambda _: planner.prepare(), range(8)))
    assert not planner.is_ready()
    assert not loading.cancel()

    stop = threading.Event()
    stop.set()
    seen, board = [], Board.from_text("CAT")
    found = planner.plan(
        board, Lexicon.from_words("cat"), PUZZMO, stop=stop, on_progress=seen.append
    )
    assert seen == [found]
    assert found.total == 2021

    gate.set()
    loading.result()
    assert planner.is_ready()
    assert not planner.is_ready(rising=True)
    assert calls == [True]


def test_a_failure_is_reported_and_then_tried_again(monkeypatch):
    outcomes = [lambda: None, lambda: 1 / 0]
    monkeypatch.setattr(warm_up, "warm_up", lambda _: outcomes.pop()())
    assert isinstance(planner.prepare().exception(), ZeroDivisionError)
    assert not planner.is_ready()
    planner.prepare().result()
    assert planner.is_ready()


@pytest.mark.parametrize(
    ("cores", "shares"), [(1, {"0 1 2 3"}), (2, {"0 2", "1 3"}), (8, set("0123")), (0, set())]
)
def test_children_share_the_compiling_or_else_it_is_done_here(cores, shares, monkeypatch, tmp_path):
    """No cores stands for a Python that cannot be started."""
    (tmp_path / "stand_in.py").write_text(
        "import pathlib, sys\n"
        "pathlib.Path(__file__).with_name(' '.join(sys.argv[1:]) + '.part').touch()"
    )
    seen = []

    def load(_):
        seen.append({file.stem for file in tmp_path.glob("*.part")})
        if len(seen) == 1:
            raise NotCachedError

    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(warm_up, "warm_up", load)
    monkeypatch.setattr(preparing, "_WARM_UP", "stand_in")
    monkeypatch.setattr(preparing, "usable_cores", lambda: cores or 1)
    if not cores:
        monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    planner.prepare().result()
    assert seen == [set(), shares]
