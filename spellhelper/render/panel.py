"""Draws a panel of ranked words: beside the game, or beside a saved picture."""

from collections.abc import Sequence

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from spellhelper.advice import Entry
from spellhelper.render.looks import CASING, DOUBT, GREY, LIGHT, MARK_COLOUR, Colour
from spellhelper.render.tiles import text_font

_LEAST_EMS = 10
_LEADING = 1.4
_CORNER = 5


def wrapped(text: str, font: FreeTypeFont, width: float) -> list[str]:
    """Text as lines no wider than `width`. A word that is wider by itself is broken."""
    lines: list[str] = []
    for word in text.split():
        if lines and font.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        elif font.getlength(word) <= width:
            lines.append(word)
        else:
            lines.append("")
            for letter in word:
                if font.getlength(lines[-1] + letter) > width:
                    lines.append("")
                lines[-1] += letter
    return lines


class Column:
    """Blocks of text one under another, on a dark ground that is as high as they come to."""

    def __init__(self, width: int, size: int) -> None:
        """`width` is that of the text, and `size` sets the margins."""
        self._width, self._pad = width, round(size * 0.7)
        self._y = self._pad
        self._bars: list[tuple[int, int, Colour]] = []
        self._texts: list[tuple[tuple[int, int], str, Colour, FreeTypeFont, str]] = []

    def write(
        self, text: str, font: FreeTypeFont, ink: Colour, indent: int = 0, bar: Colour | None = None
    ) -> None:
        """Wrap some text, on a `bar` of colour if it is to stand out."""
        top = self._y
        for line in wrapped(text, font, self._width - indent):
            self.row([(indent, line, font)], ink)
        if bar:
            self._bars.append((top, self._y, bar))
            self.skip(self._pad // 3)

    def row(
        self, parts: Sequence[tuple[int, str, FreeTypeFont]], ink: Colour, bar: Colour | None = None
    ) -> None:
        """One line, of parts at their indents. An indent of -1 is the right edge."""
        height = round(max(font.size for _, _, font in parts) * _LEADING)
        for indent, text, font in parts:
            x, anchor = (self._width, "rm") if indent < 0 else (indent, "lm")
            self._texts.append(((self._pad + x, self._y + height // 2), text, ink, font, anchor))
        if bar:
            self._bars.append((self._y, self._y + height, bar))
        self._y += height

    def skip(self, height: int) -> None:
        self._y += height

    def finish(self) -> Image.Image:
        image = Image.new("RGB", (self._width + 2 * self._pad, self._y + self._pad), CASING)
        draw, left = ImageDraw.Draw(image), self._pad // 2
        for top, bottom, colour in self._bars:
            draw.rounded_rectangle((left, top, image.width - left, bottom), _CORNER, colour)
        for text in self._texts:
            draw.text(*text)
        return image


def draw_panel(
    headlines: Sequence[str],
    entries: Sequence[Entry],
    size: int,
    *,
    warnings: Sequence[str] = (),
    notes: Sequence[str] = (),
    ems: int = 20,
) -> Image.Image:
    """Lay out headlines, warnings, a ranking and notes, with text `size` pixels high.

    Text wraps at `ems` times its size, unless an entry is wider than that.
    """
    bold, plain = text_font(size, bold=True), text_font(size)
    small, small_bold = (text_font(round(size * 0.82), bold=heavy) for heavy in (False, True))
    indent = round(size * 1.7)
    wanted = [
        _LEAST_EMS * size,
        *map(plain.getlength, headlines),
        *map(small_bold.getlength, warnings),
        *map(small.getlength, notes),
        *(indent + small.getlength(entry.notes) for entry in entries),
    ]
    needed = (indent + bold.getlength(e.word) + size + plain.getlength(e.points) for e in entries)
    column = Column(int(max([min(max(wanted), ems * size), *needed])) + 1, size)

    for headline in headlines:
        column.write(headline, plain, GREY)
    for warning in warnings:
        column.write(warning, small_bold, CASING, bar=DOUBT)
    for entry in entries:
        parts = (0, str(entry.rank), plain), (indent, entry.word, bold), (-1, entry.points, plain)
        column.row(parts, *((CASING, MARK_COLOUR) if entry.rank == 1 else (LIGHT, None)))
        column.write(entry.notes, small, DOUBT, indent)
    for note in notes:
        column.skip(size // 3)
        column.write(note, small, LIGHT)
    return column.finish()
