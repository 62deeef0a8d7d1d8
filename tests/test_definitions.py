import pytest

from spellhelper.words.definitions import GUESSED, NO_DEFINITION, define, meaning
from spellhelper.words.embedded import slurs


def test_a_rare_word_has_its_meaning():
    assert meaning(" Birl ") == "(verb) cause a floating log to rotate by treading"


@pytest.mark.parametrize(
    ("word", "base", "relation"),
    [
        ("jealousies", "jealousy", "plural of"),
        ("geese", "goose", "plural of"),
        ("invoiced", "invoice", "form of"),
        ("hoping", "hope", "form of"),
        ("hopping", "hop", "form of"),
        ("ran", "run", "form of"),
        ("happiest", "happy", "form of"),
        ("redraws", "draw", GUESSED),
        ("dustless", "dust", GUESSED),
    ],
)
def test_forms_lead_to_their_base(word, base, relation):
    assert (base, relation) in [(sense.base, sense.relation) for sense in define(word)]


@pytest.mark.parametrize("word", ["", "s", "ed", "zzzq", "../ab", "naïve", "two words", "\0"])
def test_it_says_where_there_is_none(word):
    assert (define(word), meaning(word)) == ((), NO_DEFINITION)


def test_slurs_have_no_entry():
    assert [w for w in slurs() if any(not sense.relation for sense in define(w))] == []


def test_the_command(run):
    code, out, _ = run("words", "define", "geese", "zzzq")
    assert code == 1
    assert "GEESE\n  plural of GOOSE: (noun) web-footed" in out
    assert out.endswith(f"ZZZQ\n  {NO_DEFINITION}\n")
    outcome = run("words", "define", "BIRLS", "--json")
    assert (outcome.code, outcome.json["senses"][0]["base"]) == (0, "birl")
