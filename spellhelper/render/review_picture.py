"""A review as one picture to share: its figures, each turn's points, and its key turns."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from spellhelper.errors import code_of
from spellhelper.geometry import Lattice
from spellhelper.play.review import Review, ReviewedTurn
from spellhelper.render.looks import CASING, DOUBT, GREY, LIGHT, LOOKS, Colour, mix
from spellhelper.render.marks import Marks
from spellhelper.render.panel import wrapped
from spellhelper.render.pen import draw_marks
from spellhelper.render.review import caveats, named, points, turn_headline
from spellhelper.render.tiles import draw_board, text_font
from spellhelper.solver.rules import Move

GRADE_COLOURS: dict[str, Colour] = {
    "best": (92, 208, 140),
    "good": (110, 178, 250),
    "slip": (250, 214, 90),
    "mistake": (252, 150, 72),
    "blunder": (250, 92, 104),
}
WIDTH, MARGIN = 1440, 56
FAINT = mix(CASING, LIGHT, 0.2)
_INNER = WIDTH - 2 * MARGIN
_CARDS, _CARD_GAP = 3, 40
_CARD_WIDTH = (_INNER - (_CARDS - 1) * _CARD_GAP) // _CARDS
_MOST_PITCH = 64
_BARS_HEIGHT = 220
_MOST_NAMED_BARS = 36
_LEADING = 1.4


def review_picture(review: Review) -> Image.Image:
    rules = f"{review.rules.name.capitalize()} rules, {len(review.turns)} turns"
    notes = [(line, 20, GREY) for line in caveats(review)]
    if "rough-review" in map(code_of, review.warnings):
        notes.append(("The search was short, so par and the losses are rough.", 20, GREY))
    figures = {
        "Score": points(review, review.score),
        "Par": points(review, review.par),
        "Accuracy": f"{review.accuracy:.0f}%",
        "Longest word": review.longest_word.word.upper(),
    }
    parts = [heading("SpellTower review", rules, figures), _bars(review), _cards(review)]
    return page([*parts, *([_paragraphs(notes, _INNER)] if notes else [])])


def page(parts: Sequence[Image.Image]) -> Image.Image:
    """Parts as wide as the page less its margins, one under another."""
    height = sum(part.height + _CARD_GAP for part in parts) - _CARD_GAP + 2 * MARGIN
    image, top = Image.new("RGB", (WIDTH, height), CASING), MARGIN
    for part in parts:
        image.paste(part, (MARGIN, top))
        top += part.height + _CARD_GAP
    return image


def heading(title: str, subtitle: str, figures: dict[str, str]) -> Image.Image:
    """A title over a row of large figures, each with its name."""
    image, draw = canvas(176)
    draw.text((0, 30), title, LIGHT, text_font(34, bold=True), "ls")
    draw.text((_INNER, 30), subtitle, GREY, text_font(24), "rs")
    draw.line((0, 52, _INNER, 52), FAINT, 2)
    left = 0
    for name, figure in figures.items():
        fitting = (_INNER - left) * 68 // max(text_font(68, bold=True).getlength(figure), 1)
        font = text_font(int(min(68, fitting)), bold=True)
        draw.text((left, 98), name, GREY, text_font(22), "ls")
        draw.text((left, 168), figure, LIGHT, font, "ls")
        left += int(max(font.getlength(figure), text_font(22).getlength(name))) + 72
    return image


def canvas(height: int, width: int = _INNER) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGB", (width, height), CASING)
    return image, ImageDraw.Draw(image)


def _bars(review: Review) -> Image.Image:
    """Each turn's points in the colour of its grade, before those of the best word there."""
    turns, font = review.turns, text_font(18)
    is_named = len(turns) <= _MOST_NAMED_BARS
    words = [f"{t.number}  {(t.word or '?').upper()}" for t in turns]
    floor, pitch = 70 + _BARS_HEIGHT, min(_INNER / len(turns), 150)
    is_level = max(map(font.getlength, words)) < pitch - 8
    below = 36 if is_level or not is_named else int(max(map(font.getlength, words))) + 12
    image, draw = canvas(floor + below)
    _key(draw, {**GRADE_COLOURS, "the best word there": FAINT})
    top = max(1, *(turn.best.score for turn in turns if turn.best))
    for index, (turn, word) in enumerate(zip(turns, words, strict=True)):
        middle = (index + 0.5) * pitch
        bars = [(turn.best, FAINT), (turn.move, GRADE_COLOURS.get(turn.grade))]
        for move, colour in bars:
            if move:
                rise = max(3, _BARS_HEIGHT * move.score / top)
                box = middle - 0.4 * pitch, floor - rise, middle + 0.4 * pitch, floor
                draw.rectangle(box, colour)
        if is_named and turn.move:
            peak = floor - _BARS_HEIGHT * turn.score / top - 8
            draw.text((middle, peak), f"{turn.score:,}", LIGHT, text_font(15), "ms")
        if is_named and is_level:
            draw.text((middle, floor + 10), word, LIGHT, font, "ma")
        elif is_named:
            label, pen = canvas(24, below - 10)
            pen.text((0, 12), word, LIGHT, font, "lm")
            image.paste(label.transpose(Image.Transpose.ROTATE_270), (int(middle) - 12, floor + 10))
    return image


def _key(draw: ImageDraw.ImageDraw, colours: dict[str, Colour]) -> None:
    draw.text((0, 14), "Points by turn", LIGHT, text_font(24, bold=True), "lm")
    right, font = float(_INNER), text_font(18)
    for name, colour in reversed(colours.items()):
        draw.text((right, 14), name, GREY, font, "rm")
        right -= font.getlength(name) + 8
        draw.rectangle((right - 16, 6, right, 22), colour)
        right -= 40


def _cards(review: Review) -> Image.Image:
    """The player's best word, and then what was to be had at the turns that mattered most."""
    proudest = next(turn for turn in review.turns if turn.move == review.best_word)
    text = [(f"Played at turn {proudest.number}.", 20, GREY)]
    cards = [_card(review, proudest, review.best_word, "Best word", GRADE_COLOURS["best"], text)]
    costliest = sorted(review.key_turns, key=lambda turn: -turn.loss)[: _CARDS - 1]
    for turn in sorted(costliest, key=lambda turn: turn.number):
        if turn.better:
            text = [(f"{turn_headline(review, turn)}.", 20, LIGHT)]
            text += [(reason.text, 20, GREY) for reason in turn.reasons]
            label, colour = f"Missed at turn {turn.number}", GRADE_COLOURS[turn.grade]
            cards.append(_card(review, turn, turn.better, label, colour, text))
    image, _ = canvas(max(card.height for card in cards))
    for index, card in enumerate(cards):
        image.paste(card, (index * (_CARD_WIDTH + _CARD_GAP), 0))
    return image


def _card(
    review: Review,
    turn: ReviewedTurn,
    move: Move,
    label: str,
    colour: Colour,
    text: list[tuple[str, int, Colour]],
) -> Image.Image:
    board, caption = turn.board, 84
    pitch = min(_CARD_WIDTH // board.width, _MOST_PITCH)
    drawn = draw_board(board, LOOKS[review.rules.name], pitch)
    if turn.is_uncertain(move):
        text = [*text, ("It uses a doubtful tile.", 20, DOUBT)]
    words = _paragraphs(text, _CARD_WIDTH)
    image, draw = canvas(caption + drawn.height + 18 + words.height, _CARD_WIDTH)
    draw.text((0, 22), label, colour, text_font(22, bold=True), "ls")
    title = named(review, turn, move)
    size = min(30, int(30 * _CARD_WIDTH / text_font(30, bold=True).getlength(title)))
    draw.text((0, 62), title, LIGHT, text_font(size, bold=True), "ls")
    image.paste(drawn, (0, caption))
    lattice = Lattice(0, caption, pitch, pitch, board.height, board.width)
    draw_marks(image, lattice, Marks(move.path, move.cleared, tuple(turn.doubtful)))
    image.paste(words, (0, caption + drawn.height + 18))
    return image


def _paragraphs(paragraphs: Sequence[tuple[str, int, Colour]], width: int) -> Image.Image:
    lines, top = [], 0
    for text, size, colour in paragraphs:
        for line in wrapped(text, text_font(size), width):
            lines.append(((0, top), line, colour, text_font(size)))
            top += round(size * _LEADING)
        top += size // 3
    image, draw = canvas(top, width)
    for placed in lines:
        draw.text(*placed)
    return image
