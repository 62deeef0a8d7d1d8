"""Draws a panel of ranked words: beside the game, or beside a saved picture."""

from __future__ import annotations

from collections.abc import Sequence

from PIL import Image, ImageDraw

from spellhelper.advice import Entry
from spellhelper.render.looks import Colour
from spellhelper.render.pen import CASING, DOUBT, LIGHT, PATH
from spellhelper.render.tiles import text_font

GREY: Colour = (176, 178, 190)


def draw_panel(headlines: Sequence[str], entries: Sequence[Entry], size: int) -> Image.Image:
    """Lay out headlines above a ranking, with text `size` pixels high."""
    bold, plain, small = text_font(size, bold=True), text_font(size), text_font(round(size * 0.75))
    pad, line, indent = round(size * 0.7), round(size * 1.45), round(size * 1.7)
    widths = [plain.getlength(headline) for headline in headlines]
    for entry in entries:
        widths.append(indent + bold.getlength(entry.word) + size + plain.getlength(entry.points))
        widths.append(indent + small.getlength(entry.notes))
    width = round(max([size * 10, *widths])) + 2 * pad
    height = (
        line * (len(headlines) + len(entries)) + sum(size for e in entries if e.notes) + 2 * pad
    )

    image = Image.new("RGB", (width, height), CASING)
    draw = ImageDraw.Draw(image)
    y = pad + line // 2
    for headline in headlines:
        draw.text((pad, y), headline, GREY, plain, "lm")
        y += line
    for entry in entries:
        ink = CASING if entry.chosen else LIGHT
        if entry.chosen:
            draw.rounded_rectangle((pad / 2, y - line / 2, width - pad / 2, y + line / 2), 5, PATH)
        draw.text((pad, y), str(entry.rank), ink, plain, "lm")
        draw.text((pad + indent, y), entry.word, ink, bold, "lm")
        draw.text((width - pad, y), entry.points, ink, plain, "rm")
        if entry.notes:
            draw.text((pad + indent, y + size * 1.25), entry.notes, DOUBT, small, "lm")
            y += size
        y += line
    return image
