"""A review, and progress over games, each as one picture to share."""

import math
from collections.abc import Callable, Sequence

from PIL import Image, ImageDraw

from spellhelper.advice import points, rules_line
from spellhelper.geometry import Lattice
from spellhelper.play.review import wording
from spellhelper.play.review.archive import Progress
from spellhelper.play.review.verdict import Judgement, Review, Step
from spellhelper.play.review.view import lesson_frames, played_frame
from spellhelper.play.store import GameSummary
from spellhelper.render.looks import CASING, GREY, LIGHT, LOOKS, Colour, mix
from spellhelper.render.marks import Marks
from spellhelper.render.panel import wrapped
from spellhelper.render.pen import draw_marks
from spellhelper.render.tiles import draw_board, text_font
from spellhelper.solver.rules import EDITIONS, Rules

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
_GAP, _TEXT_WIDTH, _MOST_BOARD_HEIGHT = 32, 330, 420
_LESSONS = 3
_BARS_HEIGHT = 180
_MOST_NAMED_BARS = 36
_LEADING = 1.4
_EDITION_COLOURS = dict(zip(reversed(EDITIONS), GRADE_COLOURS.values(), strict=False))
_PLOT_HEIGHT, _PLOT_TOP, _PLOT_LEFT = 190, 62, 84
_GRID_LINES, _MOST_DATES = 4, 8


def review_picture(review: Review) -> Image.Image:
    line = review.line
    figures = {"Score": points(line.total, estimated=line.is_estimate)}
    if review.own_turns:
        figures["Accuracy"] = f"{review.accuracy:.0f}%"
    if not line.rules.rises:
        figures["The planner's total"] = points(review.par, estimated=line.is_estimate)
    elif rate := review.points_a_row:
        figures["Points a row"] = f"{rate:.0f}"
    figures["Longest word"] = max(line.played, key=len).upper()
    parts = [_heading("SpellTower review", rules_line(line.rules), figures), _bars(review)]
    costliest = sorted(review.key_turns, key=lambda turn: -turn[1].loss)[:_LESSONS]
    parts += [_lesson(line.rules, *turn) for turn in review.key_turns if turn in costliest]
    notes = [(text, 20, GREY) for text in wording.caveats(review)]
    return _page([*parts, *([_paragraphs(notes, _INNER)] if notes else [])])


def _page(parts: Sequence[Image.Image]) -> Image.Image:
    """Parts as wide as the page less its margins, one under another."""
    height = sum(part.height + _GAP for part in parts) - _GAP + 2 * MARGIN
    image, top = Image.new("RGB", (WIDTH, height), CASING), MARGIN
    for part in parts:
        image.paste(part, (MARGIN, top))
        top += part.height + _GAP
    return image


def _heading(title: str, subtitle: str, figures: dict[str, str]) -> Image.Image:
    """A title over a row of large figures, each with its name."""
    image, draw = _canvas(176)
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


def _canvas(height: int, width: int = _INNER) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGB", (width, height), CASING)
    return image, ImageDraw.Draw(image)


def _bars(review: Review) -> Image.Image:
    """Each turn's points in the colour of its grade, before those of its lesson."""
    turns, font = review.turns, text_font(18)
    is_named = len(turns) <= _MOST_NAMED_BARS
    words = [f"{step.number}  {''.join(step.turn.words[:1]).upper()}" for step, _ in turns]
    floor, pitch = 70 + _BARS_HEIGHT, min(_INNER / len(turns), 150)
    is_level = max(map(font.getlength, words)) < pitch - 8
    below = 36 if is_level or not is_named else int(max(map(font.getlength, words))) + 12
    image, draw = _canvas(floor + below)
    _key(draw, {**GRADE_COLOURS, "missed": FAINT})
    top = max(1, *(step.turn.score + judged.loss for step, judged in turns))
    for index, ((step, judged), word) in enumerate(zip(turns, words, strict=True)):
        middle, score = (index + 0.5) * pitch, step.turn.score
        bars = (score + judged.loss, FAINT), (score, GRADE_COLOURS.get(judged.grade, GREY))
        for height, colour in bars:
            peak = floor - max(3, _BARS_HEIGHT * height / top)
            draw.rectangle((middle - 0.4 * pitch, peak, middle + 0.4 * pitch, floor), colour)
        if is_named:
            draw.text((middle, peak - 8), f"{score:,}", LIGHT, text_font(15), "ms")
        if is_named and is_level:
            draw.text((middle, floor + 10), word, LIGHT, font, "ma")
        elif is_named:
            label, pen = _canvas(24, below - 10)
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


def _lesson(rules: Rules, step: Step, judged: Judgement) -> Image.Image:
    """What was played, and beside it the lesson move by move."""
    assert judged.lesson
    frames = [played_frame(rules, step), *lesson_frames(rules, step.board, judged.lesson)]
    title = f"Turn {step.number}: {wording.KINDS[judged.lesson.kind][0].lower()}"
    text = [
        (title, 26, GRADE_COLOURS[judged.grade]),
        (wording.explanation(rules, step, judged), 20, LIGHT),
    ]
    text += [(f"{f.caption.split()[0]}: {f.meaning}", 17, GREY) for f in frames[-1:] if f.meaning]
    words, board, caption = _paragraphs(text, _TEXT_WIDTH), step.board, 34
    across = (_INNER - _TEXT_WIDTH) // max(len(frames), 3)
    pitch = min((across - _GAP) // board.width, _MOST_BOARD_HEIGHT // board.height)
    empty = next(row for row, tiles in enumerate(board.tiles) if any(tiles))
    image, draw = _canvas(max(words.height, caption + pitch * (board.height - empty)))
    image.paste(words)
    for index, frame in enumerate(frames):
        drawn = draw_board(frame.board, LOOKS[rules.name], pitch)
        lattice = Lattice(0, 0, pitch, pitch, board.height, board.width)
        draw_marks(
            drawn, lattice, Marks(frame.path, frame.cleared, (*frame.doubtful,), frame.saved)
        )
        left = _TEXT_WIDTH + _GAP + index * across
        image.paste(drawn.crop((0, empty * pitch, *drawn.size)), (left, caption))
        lead = ("You:", "Try", "then")[min(index, 2)]
        draw.text(
            (left, 22), f"{lead} {frame.caption}", LIGHT if index else GREY, text_font(19), "ls"
        )
    return image


def _paragraphs(paragraphs: Sequence[tuple[str, int, Colour]], width: int) -> Image.Image:
    lines, top = [], 0
    for text, size, colour in paragraphs:
        for line in wrapped(text, text_font(size), width):
            lines.append(((0, top), line, colour, text_font(size)))
            top += round(size * _LEADING)
        top += size // 3
    image, draw = _canvas(top, width)
    for placed in lines:
        draw.text(*placed)
    return image


def progress_picture(progress: Progress) -> Image.Image:
    """There must be at least one game."""
    games, unaided = progress.games, progress.unaided
    figures = {"Games": f"{len(games):,}"}
    if unaided:
        wordiest = max(unaided, key=lambda game: game.best_score)
        figures["Best score"] = f"{max(game.score for game in unaided):,}"
        figures[f"Best word, for {wordiest.best_score:,}"] = str(wordiest.best_word).upper()
    dates = dict.fromkeys(f"{game.started.astimezone():%d %b %Y}" for game in (games[0], games[-1]))
    return _page(
        [
            _heading("SpellTower progress", " to ".join(dates), figures),
            _plot("Score of unaided games", games, lambda g: None if g.aided else g.score),
            _plot("Accuracy of reviewed games, %", games, lambda game: game.accuracy, top=100),
            _plot("Best word's score", games, lambda g: None if g.aided else g.best_score),
        ]
    )


def _plot(
    title: str,
    games: Sequence[GameSummary],
    value_of: Callable[[GameSummary], float | None],
    top: float | None = None,
) -> Image.Image:
    """One line for each edition, with the games evenly spaced in the order played."""
    floor = _PLOT_TOP + _PLOT_HEIGHT
    values = {i: value for i, game in enumerate(games) if (value := value_of(game)) is not None}
    top = top or _round_top(max(values.values(), default=0))
    image, draw = _canvas(floor + 40)
    width = image.width
    across = [_PLOT_LEFT + (width - _PLOT_LEFT) * (i + 0.5) / len(games) for i in range(len(games))]
    series: dict[str, list[tuple[float, float]]] = {}
    for index, value in values.items():
        point = across[index], floor - _PLOT_HEIGHT * value / top
        series.setdefault(games[index].rules, []).append(point)
    draw.text((0, 14), title, LIGHT, text_font(24, bold=True), "lm")
    font = text_font(18)
    for line in range(_GRID_LINES + 1):
        level = floor - _PLOT_HEIGHT * line / _GRID_LINES
        draw.line((_PLOT_LEFT, level, width, level), FAINT)
        draw.text((_PLOT_LEFT - 14, level), f"{top * line / _GRID_LINES:,.0f}", GREY, font, "rm")
    for index in range(0, len(games), math.ceil(len(games) / _MOST_DATES)):
        date = f"{games[index].started.astimezone():%d %b}"
        draw.text((across[index], floor + 12), date, GREY, font, "ma")
    for place, (rules, spots) in enumerate(series.items()):
        colour = _EDITION_COLOURS[rules]
        draw.text((width - 110 * place, 14), rules, colour, font, "rm")
        draw.line(spots, colour, 3)
        for point in spots:
            draw.circle(point, min(6, max(2, 300 // len(games))), colour)
    return image


def _round_top(highest: float) -> float:
    """The least top for a scale that has a round number at each grid line."""
    step = max(highest / _GRID_LINES, 1)
    unit = max(10.0 ** math.floor(math.log10(step)) / 2, 1)
    return math.ceil(step / unit) * unit * _GRID_LINES
