"""What has been released must keep working: add to these pins, but never change or remove."""

import dataclasses
import inspect
import re

import click
import pytest

import spellhelper
from spellhelper import Board, Doubt, Lexicon, Reading
from spellhelper.cli import app
from spellhelper.geometry import Box
from spellhelper.play.guide import Guide
from spellhelper.play.planning import PlanRequest
from spellhelper.play.session import Session
from spellhelper.play.word_choice import WordChoice
from spellhelper.render.records import game_record, plan_record
from spellhelper.sources import Source
from tests.conftest import ROOT

GRID_OPTIONS = "neighbours=8 min_length=1 straight=False"
CALLS = {
    "read": "source region=None grid=1",
    "solve": "board rules='auto' lexicon=None top=None min_length=0 exclude=() sort='score'",
    "plan": "board rules='auto' lexicon=None goal='score' seconds=10.0 work=None seed=0 "
    "threads=None exclude=() on_progress=None stop=None",
    "load_lexicon": "file=None vocabulary='standard' warn=None",
    "find_words": f"grid words {GRID_OPTIONS} backend='compact-trie'",
    "find_paths": f"grid words {GRID_OPTIONS} backend='compact-trie'",
    "WordFinder": "words backend='compact-trie'",
}
MEMBERS = {
    "Board": "from_text tiles rows stars height width with_tile",
    "Tile": "letter star min_length",
    "Reading": "board doubts warnings edition cut_off grid_count corrected",
    "Doubt": "reason alternatives",
    "Move": "word score path cleared",
    "Plan": "moves bonus total proven risky tiles_left",
    "Rules": "name values multipliers min_length long_word row_clearers low_height low_bonus "
    "clear_bonus estimated move play bonus",
    "Lexicon": "from_words is_risky without",
    "WordFinder": "words paths survey",
    "SearchStats": "backend nodes bytes visits build_seconds search_seconds",
    "Matches": "to_dict path_count",
}
ERRORS = "SpellHelperError InputError LimitError IllegalMoveError NoBoardError SetupError"
READING, WORDS = "region grid fix json", "words vocabulary"
FLAGS = {
    "capture": "once monitor region grid adb watch no-overlay hint plan goal time top out "
    f"rules json {WORDS}",
    "solve": f"clipboard top min-length exclude sort word out rules {WORDS} {READING}",
    "plan": f"time goal seed work threads exclude out rules {WORDS} {READING}",
    "read": f"debug {READING}",
    "find": f"neighbours straight min-length words-only backend stats threads {WORDS} {READING}",
    "gui": f"rules {WORDS}",
    "defaults": "rules vocabulary",
}

# Added since the first release, one line for each addition.
ADDED_NAMES = set()
ADDED_ARGUMENTS = {
    "solve": "mode='auto'",
    "plan": "mode='auto'",
    "find_words": "ignore_accents=False square=False warn=None",
    "find_paths": "ignore_accents=False square=False warn=None",
    "WordFinder": "ignore_accents=False warn=None",
}
ADDED_FLAGS = {
    "capture": "quiet",
    "plan": "step",
    "serve": "phone address port no-browser new-key rules vocabulary words json",
    "find": "ignore-accents square word-search out",
}
ADDED_FIELDS = {
    *("edition", "purpose", "best_word", "refusal_odds", "if_refused", "other_plans"),
    "warning_codes",
    "code",
    "missing",
    *("mode", "ceiling", "well_height", "fatal", "estimate", "add_row"),
    *("score_sure", "score_note", "choices"),
}


def test_the_public_names_are_these_and_all_are_documented():
    assert set(spellhelper.__all__) >= ADDED_NAMES
    assert set(spellhelper.__all__) - ADDED_NAMES == {
        *CALLS,
        *MEMBERS,
        *ERRORS.split(),
        "BACKENDS",
        "EDITIONS",
    }
    table = (ROOT / "docs/api.md").read_text("utf-8").partition("## Every name")[2]
    assert set(spellhelper.__all__) <= set(re.findall(r"`(\w+)`", table))
    assert all(getattr(spellhelper, name) for name in spellhelper.__all__)


@pytest.mark.parametrize("name", CALLS)
def test_arguments_and_their_defaults(name):
    parameters = inspect.signature(getattr(spellhelper, name)).parameters.values()
    shown = [p.name if p.default is p.empty else f"{p.name}={p.default!r}" for p in parameters]
    added = [shown.pop() for _ in ADDED_ARGUMENTS.get(name, "").split()][::-1]
    assert " ".join(added) == ADDED_ARGUMENTS.get(name, "")
    assert " ".join(shown) == CALLS[name]


@pytest.mark.parametrize("name", MEMBERS)
def test_members(name):
    kind = getattr(spellhelper, name)
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    assert set(MEMBERS[name].split()) <= {*dir(kind), *(field.name for field in fields)}


@pytest.mark.parametrize("name", FLAGS)
def test_flags(name):
    command = app.get_command(click.Context(app), name)
    flags = {p.opts[0].removeprefix("--") for p in command.params if isinstance(p, click.Option)}
    pinned = set(FLAGS[name].split()) | set(ADDED_FLAGS.get(name, "").split())
    assert flags == pinned | ({"mode"} if "rules" in pinned else set())


def test_json_fields(run, tmp_path):
    def keys(record):
        return " ".join(key for key in record if key not in ADDED_FIELDS)

    (file := tmp_path / "board.txt").write_text("CAT\n")
    reading = "board doubts warnings"
    advice = f"{reading} rules estimated moves"
    solved = run("solve", file, "--words", file, "--json").json
    assert keys(run("read", file, "--json").json) == reading
    assert keys(solved) == f"{advice} source"
    assert keys(solved["board"]) == "rows stars min_lengths uncertain"
    assert keys(solved["moves"][0]) == "word score path cleared uncertain risky"
    found = run("find", file, "--words", file, "--backend", "set", "--stats", "--json").json
    assert keys(found) == "words uncertain uncertain_words warnings stats"
    assert keys(found["stats"]) == "backend nodes bytes visits build_seconds search_seconds"

    seen = Reading(board=Board.from_text("CAT"), doubts={(0, 0): Doubt("blur")})
    session = Session(WordChoice(Lexicon.from_words(["cat"])))
    session.open(Source("test", seen))
    guide = Guide.along([[(0, 0), (0, 1), (0, 2)]], seen.board, session.game.rules)
    planned = plan_record(session.position.advice(), guide)
    assert keys(planned) == f"{advice} bonus total goal proven tiles_left reason"
    session.take_plan(guide, PlanRequest())
    session.set_help("hint")
    live = game_record(session.view().game, Box(0, 0, 27, 9))
    assert keys(live) == f"{advice} score bonus played box plan nudge"
    assert keys(live["doubts"][0]) == "cell reason alternatives"
    assert keys(live["plan"]) == "step steps total"
    assert keys(live["nudge"]) == "letters path length uncertain"
