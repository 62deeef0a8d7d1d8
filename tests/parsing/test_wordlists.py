import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellhelper.errors import InputError, LimitError
from spellhelper.parsing.files import given_words
from spellhelper.parsing.wordlists import MAX_WORD_LENGTH, MAX_WORDS, parse_entries, parse_words

WORDS = ["cat", "café", "жук", "dog"]
LINES = "\n".join(WORDS)


def parsed(text):
    notes = []
    return parse_words(text, notes.append), notes


@pytest.mark.parametrize(
    "text",
    [
        *(separator.join(WORDS) for separator in ["\n", "\r\n", "\r", "\n\n", *" ,;\t|", ", "]),
        *(" ".join(f"{a}{word}{b}" for word in WORDS) for a, b in ['""', "''", "“”", "«»"]),
        LINES.upper(),
        LINES.title(),
        LINES.replace("é", "e\u0301"),
        "\n".join(f'"{word}",,' for word in WORDS),
        "\n".join(f"- {word}" for word in WORDS),
        "cat\n\ncafé\nжук\ndog",
        "Cat\ncafé\nЖУК\ndog",
        "cat, café\nжук\ndog",
        "cat" + "," * 60 + 'café\x00, "\xa0жук"\ndog',
        "cat café\nжук dog",
        f"\ufeff{LINES}\x00\n\x1a",
        f"```\n{LINES}\n```",
        json.dumps(WORDS, ensure_ascii=False),
        json.dumps(WORDS, ensure_ascii=False, indent=1),
        json.dumps(WORDS),
    ],
)
def test_ways_to_write_one_list(text):
    assert parsed(text) == (WORDS, [])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"My word list\n{LINES}", "Line 1 ('My word list') was skipped"),
        (f"some animals\n\n{LINES}", "Line 1"),
        (f"Animals\n\n{LINES}", "Line 1"),
        (f"Word\n{LINES}", "Line 1"),
        (f"Animals:\n{LINES}", "Line 1"),
        (f"Export of 2025,,\n,,\n{','.join(WORDS)}", "Line 1"),
        (f"# my list\n{LINES}", "Comments"),
        ("\n".join(f"{n}. {word}" for n, word in enumerate(WORDS)), "'0' on line 1 and 3 more"),
        ("\n".join(f"{word} 12" for word in WORDS), "no letter"),
        ("\n".join(f"{word}\ta kind of thing" for word in WORDS), "first word"),
        ("Report\nkind;Word;count\n" + "\n".join(f"noun;{word};1" for word in WORDS), "line 2"),
        ("word,clue\n" + "\n".join(f'{word},"a, b"' for word in WORDS), "column under 'word'"),
        ("cat\ncafé жук\ndog", "Line 2 ('café жук') and any like it"),
    ],
)
def test_what_is_skipped_or_assumed_is_said(text, note):
    words, notes = parsed(text)
    assert words == WORDS
    assert note in notes[0]


def test_odd_entries_are_kept_and_named():
    words, notes = parsed('cat\ndon\'t\n"ice cream"\n')
    assert words == ["cat", "don't", "ice cream"]
    assert "on line 2 and 1 more" in notes[0]


@pytest.mark.parametrize(
    "text",
    ["word\ncat", "ant,cat,owl\ndog,word,hen", "noun,verb,adverb", "123 456", "हिन्दी\nभाषा", ""],
)
def test_nothing_is_lost_from_a_plain_list(text):
    assert parsed(text) == (text.replace(",", " ").split(), [])


def test_limits():
    with pytest.raises(LimitError, match="2,000,000 words"):
        parse_words("a " * (MAX_WORDS + 1))
    with pytest.raises(LimitError, match="line 2 has over 1,000"):
        parse_words("cat\n" + "a" * (MAX_WORD_LENGTH + 1))


def test_files(tmp_path):
    file = tmp_path / "liste é.txt"
    with pytest.raises(InputError, match="does not exist"):
        given_words(file)
    with pytest.raises(InputError, match="is a folder"):
        given_words(tmp_path)
    file.write_text(LINES, encoding="utf-16")
    assert given_words(file) == WORDS
    file.write_text('word,count\ncat,"1\ndog,2\n')
    with pytest.raises(InputError, match=r"liste é\.txt: .*unclosed quote"):
        given_words(file)


def test_wordnik_as_published(shared):
    file = shared / "words/wordlist-20210729.txt"
    assert given_words(file) == file.read_text().replace('"', "").split()


@given(
    st.lists(st.text("abcéжß猫", min_size=1)),
    st.sampled_from(["\n", "\r\n", " ", ",", ", ", ";", "\t"]),
    st.sampled_from(["", '"', "'"]),
)
def test_any_list_round_trips(words, separator, quote):
    assert parse_words(separator.join(quote + word + quote for word in words)) == words


@given(st.text() | st.text("aB1 ,;\t\n\"#:'"))
def test_any_text_gives_words_or_one_line(text):
    try:
        assert all(word and word == word.lower().strip() for word in parse_words(text))
    except InputError as error:
        assert len(str(error).splitlines()) == 1


@pytest.mark.parametrize(
    "text",
    [
        "cat - a small dog\nbird - it eats fish",
        "cat: not a dog\nbird: no fish",
        "cat – a small, furry pet\nbird — it flies, mostly",
        "cat = chat\nbird = oiseau",
        "cat (a pet)\nbird",
        "1. **Cat**: a pet\n2. **Bird**: it flies",
        "Word list: animals\ncat: not a dog\nbird: no fish",
        "cat\nbird {it flies, not a dog}",
        "CAT a pet that is no dog [n -S]\nBIRD it flies [n -S]",
        "cat small pet [n -S]\nbird",
        "CAT small pet\nBIRD flying animal",
        "2\ncat/SM\nbird",
        "2\ncat/SM\tpo:noun\nbird/S",
        "cat # no dog\nbird",
        "cat,noun\nbird,verb",
        "1,cat,noun\n2,bird,noun",
        "cat\tn.\nbird\tv.",
        "cat noun\nbird verb",
        "cat a small pet\nbird an animal",
        "cat,animal\nbird,animal",
        'cat,"small pet, furry"\nbird,flying animal',
        "word,french\ncat,chat\nbird,oiseau",
        '{"words": ["cat", "bird"]}',
        '// mine\n{"name": "pets", "tags": ["noun"], "words": ["cat", "bird"]}',
        '{"version": 1, "pets": ["cat", "bird"]}',
        '[{"word": "cat", "pos": "noun"}, {"word": "bird", "tags": ["verb"]}]',
    ],
)
def test_no_definition_tag_flag_or_key_is_a_word(text):
    words, notes = parsed(text)
    assert words == ["cat", "bird"] and notes


@pytest.mark.parametrize(
    ("text", "cause"), [('{"cat": "a pet", "dog": 1}', "keys"), ("noun,cat\nverb,run", "tags")]
)
def test_a_list_with_no_clear_place_for_its_words_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_words(text)


def test_two_columns_of_plain_words_are_read_and_named():
    words, notes = parsed("cat,dog\nhen,owl")
    assert (words, notes[0].code) == (["cat", "dog", "hen", "owl"], "two-columns")


def test_a_word_search_keeps_the_phrase_before_a_note():
    assert parse_entries("sea lion - a big seal\ncat (a pet)").listed == ["sea lion", "cat"]
