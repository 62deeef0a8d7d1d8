"""Random boards and word lists over few letters, so that words are often found."""

from hypothesis import strategies as st

from spellhelper import Board, Tile

LETTERS = "AETQ"
tiles = st.one_of(
    st.builds(Tile, st.sampled_from(LETTERS)),
    st.builds(Tile, st.sampled_from(LETTERS), st.booleans(), st.sampled_from([0, 0, 4, 5])),
    st.sampled_from([Tile("#"), Tile("?"), Tile("A"), Tile("E")]),
)
word_lists = st.sets(st.text(LETTERS.lower(), min_size=2, max_size=6), min_size=20, max_size=60)


@st.composite
def boards(draw):
    height = draw(st.integers(2, 4))
    column = st.lists(tiles, min_size=height - 2, max_size=height)
    return Board.from_columns(draw(st.lists(column, min_size=2, max_size=4)), height)
