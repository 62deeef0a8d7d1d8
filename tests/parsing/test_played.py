import pytest

from spellhelper.errors import InputError
from spellhelper.parsing.played import Played, parse_played


@pytest.mark.parametrize(
    "text",
    [
        "spice:165,edelweiss:1404,cat",
        " SPICE: 165, Edelweiss: 1,404, cat,",
        "spice=165.0;edelweiss=1.404;cat",
        "\ufeff1. spice 165\r\n2. edelweiss 1404\r\n3. cat\r\n",
        '"spice","165"\n"edelweiss","1,404"\n"cat",""',
        "- spice (165)\n- edelweiss (1,404)\n- cat",
        "Spice - 165, edelweiss – 1404, cat.",
        "spice +165\nEDELWEISS ~1,404\ncat!",
        "Spice 165. Edelweiss 1,404 pts. Cat.",
        "spice\t165\nedelweiss\t1\xa0404\n\ncat",
    ],
)
def test_lists_as_people_type_them(text):
    assert parse_played(text) == [Played("spice", 165), Played("edelweiss", 1404), Played("cat")]


@pytest.mark.parametrize(
    "text", ["", " , ", "165", "cat:", "cat:-5", "cat:1.5", "café", "c4t", "cat:1:2", "a," * 101]
)
def test_unreadable_lists_are_refused(text):
    with pytest.raises(InputError):
        parse_played(text)
