import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellhelper.errors import InputError, LimitError
from spellhelper.parsing import MAX_TEXT_BYTES, decode_text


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
    assert decode_text(text.encode(encoding), "list", notes.append) == text
    assert notes == []


@pytest.mark.parametrize(
    ("text", "page"),
    [
        ("café\nnaïve\n“cœur”\ngarçon\nchâteau\nforêt", "cp1252"),
        ("bär\ngröße\n", "cp1252"),
        ("γάτα\nσκύλος", "cp1253"),
        ("żółw\nłąka\nkot", "cp1250"),
        ("кот\nёж", "cp1251"),
    ],
)
def test_a_code_page_is_guessed_and_named(text, page):
    notes = []
    assert decode_text(text.encode(page), "list", notes.append) == text
    assert page in notes[0]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        *((random.Random(size).randbytes(size), "neither a picture") for size in (64, 999, 10**5)),
        (bytes(100), "neither a picture"),
        (b"\x7fELF\x02\x01\x01" + bytes(40), "neither a picture"),
        (b"PK\x03\x04", "plain text or CSV"),
        (b"{\\rtf1 CAT}", "plain text or CSV"),
        ("cat\ndog".encode("utf-16")[:-1], "cut short"),
        ("été\n".encode() + "café".encode("cp1252"), "mixes encodings at line 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_what_is_not_text_is_refused(data, message):
    with pytest.raises(InputError, match=f"^list .*{message}"):
        decode_text(data, "list")


@pytest.mark.parametrize("text", ["\x1b[1mCAT\x1b[0m", "cat\r\ndog\r\n\x1a", "cat\0,1\ncafé\0\0,2"])
def test_colours_padding_and_an_end_mark_do_not_make_a_file_binary(text):
    assert decode_text(text.encode(), "list") == text


def test_one_late_accent_counts():
    assert decode_text(b"cat\n" * 100_000 + "café".encode(), "list").endswith("café")


def test_the_size_limit():
    with pytest.raises(LimitError, match="32 MB"):
        decode_text(b"a" * (MAX_TEXT_BYTES + 1), "list")


@given(st.binary())
def test_any_bytes_give_text_or_one_line(data):
    try:
        assert len(decode_text(data, "list")) <= len(data)
    except InputError as error:
        assert len(str(error).splitlines()) == 1
