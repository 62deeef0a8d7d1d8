"""The colours of our own marks, and the colours and proportions of each game's boards."""

from dataclasses import dataclass, replace
from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int]

MARK_COLOUR: Colour = (255, 122, 0)
"""The start of a path. No theme has this hue, so a screen grab shows whether marks are in it."""
CASING: Colour = (18, 18, 24)
LIGHT: Colour = (255, 255, 255)
GREY: Colour = (176, 178, 190)
DOUBT: Colour = (255, 226, 0)
COVERED: Colour = (255, 96, 96)
FATAL: Colour = (240, 40, 60)
SAVED: Colour = (175, 248, 255)


def mix(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue


@dataclass(frozen=True, slots=True, kw_only=True)
class Look:
    """One theme of one edition."""

    name: str
    page: Colour
    tile: Colour
    letter: Colour
    rare: Colour
    """The tile of a J, Q, X or Z."""
    blank: Colour
    selected: Colour = (93, 186, 252)
    star: Colour = (248, 224, 112)
    star_shape: bool = False
    """Whether a star is drawn behind the letter, rather than as the colour of the whole tile."""
    line: Colour | None = None
    """The thin line round each tile, if there is one."""
    capital_height: float = 0.52
    """As a share of the pitch."""
    digit_height: float = 0.2
    thin: bool = False
    top_shades: tuple[float, ...] = ()
    """How much each of a tower's top rows is darkened."""


def _hex(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    return red, green, blue


def _puzzmo(name: str, colours: str) -> Look:
    tile, letter, page, rare, blank, star = map(_hex, colours.split())
    return Look(
        name=name,
        page=page,
        tile=tile,
        letter=letter,
        rare=rare,
        blank=blank,
        star=star,
        star_shape=True,
        thin=True,
        top_shades=(0.145, 0.095, 0.047),
    )


_CLASSIC = Look(
    name="classic",
    page=(252, 192, 62),
    tile=(255, 255, 255),
    letter=(12, 12, 12),
    rare=(0, 174, 240),
    blank=(51, 51, 51),
    selected=(150, 222, 130),
    line=(176, 176, 176),
)
_PLUS = replace(
    _CLASSIC,
    name="plus",
    page=(232, 192, 88),
    rare=(140, 200, 236),
    blank=(14, 14, 14),
    line=(226, 226, 226),
    capital_height=0.48,
    thin=True,
)

LOOKS: dict[str, Look] = {
    look.name: look
    for look in (
        _CLASSIC,
        replace(
            _CLASSIC,
            name="classic-dark",
            page=(204, 200, 204),
            tile=(32, 39, 46),
            letter=(250, 250, 250),
            rare=(16, 140, 232),
            blank=(92, 108, 120),
            selected=(46, 134, 84),
            star=(195, 163, 74),
            line=(96, 104, 110),
        ),
        _PLUS,
        replace(
            _PLUS,
            name="plus-dark",
            page=(92, 84, 44),
            tile=(35, 35, 35),
            letter=(224, 224, 224),
            rare=(76, 127, 162),
            blank=(21, 21, 21),
            selected=(46, 134, 84),
            star=(195, 163, 74),
            line=(58, 58, 58),
        ),
        _puzzmo("puzzmo", "FFFFFF 000000 F2F2F2 FFAAAC BFBFBF CCCCCD"),
        _puzzmo("puzzmo-dark", "374351 ECECEC 141620 FFAAAC 29323D 5B6570"),
        _puzzmo("puzzmo-slate", "949EBA 292B35 828CA3 98B389 6F778C 7F879F"),
        _puzzmo("puzzmo-console", "101428 00E200 000000 FFFF00 0C4A1E 0D3D20"),
        _puzzmo("puzzmo-blue", "043BED FFEBFF 043BED CD6DC6 032CB2 365EF1"),
    )
}
