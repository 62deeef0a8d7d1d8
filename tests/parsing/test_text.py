import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellhelper.errors import InputError, LimitError
from spellhelper.parsing.text import MAX_TEXT_BYTES, text_of, tidy


@pytest.mark.parametrize(
    "text",
    [
        "CAT\nDOG",
        "cat\r\ncafé\r\n",
        "кот\nдом\n",
        "猫\n犬\n鳥\n",
        "BMA\nCAT",
        "MZA\nCAT",
        "dex\ncat",
    ],
)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_is_read_without_a_word(text, encoding):
    notes = []
    assert text_of("list", text.encode(encoding), notes.append) == text
    assert notes == []


@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("café\nnaïve\n“cœur”\ngarçon\nchâteau\nforêt", "cp1252"),
        ("…T\nCATS", "cp1252"),
        ("C\xa0A\nD\xa0O", "cp1252"),
        ("bär\ngröße\n", "cp1252"),
        ("γάτα\nσκύλος", "cp1253"),
        ("żółw\nłąka\nkot", "cp1250"),
        ("кот\nёж", "cp1251"),
    ],
)
def test_a_code_page_is_guessed_and_named(text, page):
    notes = []
    assert text_of("list", text.encode(page), notes.append) == text
    assert page in notes[0]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        *((random.Random(size).randbytes(size), "neither plain text") for size in (64, 999, 10**5)),
        (b"PK\x03\x04\x14\0\xff", "application/zip.*text or CSV"),
        (b"%PDF-1.7\n%\xe2\xe3", "application/pdf.*text or CSV"),
        ("cat\ndog".encode("utf-16")[:-1], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_what_is_not_text_is_refused(data, message):
    with pytest.raises(InputError, match=f"^list .*{message}"):
        text_of("list", data)


@pytest.mark.parametrize("text", ["\x1b[1mCAT\x1b[0m", "cat\r\ndog\r\n\x1a", "cat\0,1\ncafé\0\0,2"])
def test_colours_padding_and_an_end_mark_do_not_make_a_file_binary(text):
    assert text_of("list", text.encode()) == text


def test_one_late_accent_counts():
    assert text_of("list", b"cat\n" * 100_000 + "café".encode()).endswith("café")


def test_the_size_limit():
    with pytest.raises(LimitError, match="32 MB"):
        text_of("list", b"a" * (MAX_TEXT_BYTES + 1))


@given(st.binary())
def test_any_bytes_give_text_or_one_line(data):
    try:
        assert len(text_of("list", data)) <= len(data)
    except InputError as error:
        assert len(str(error).splitlines()) == 1


def test_rich_text_is_refused():
    with pytest.raises(InputError, match="plain text or CSV"):
        tidy("{\\rtf1 CAT}")
