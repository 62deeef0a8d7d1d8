"""Progress over games, as a plot."""

import math
from collections.abc import Callable, Sequence

from PIL import Image

from spellhelper.play.review.progress import Progress
from spellhelper.play.store import GameSummary
from spellhelper.render.looks import GREY, LIGHT
from spellhelper.render.review_picture import FAINT, GRADE_COLOURS, canvas, heading, page
from spellhelper.render.tiles import text_font
from spellhelper.solver.rules import EDITIONS

_EDITION_COLOURS = dict(zip(reversed(EDITIONS), GRADE_COLOURS.values(), strict=False))
_PLOT_HEIGHT, _PLOT_TOP, _PLOT_LEFT = 190, 62, 84
_GRID_LINES, _MOST_DATES = 4, 8


def progress_picture(progress: Progress) -> Image.Image:
    """There must be at least one game."""
    games, unaided = progress.games, progress.unaided
    figures = {"Games": f"{len(games):,}"}
    if unaided:
        wordiest = max(unaided, key=lambda game: game.best_score)
        figures["Best score"] = f"{max(game.score for game in unaided):,}"
        figures[f"Best word, for {wordiest.best_score:,}"] = str(wordiest.best_word).upper()
    dates = dict.fromkeys(f"{game.started.astimezone():%d %b %Y}" for game in (games[0], games[-1]))
    return page(
        [
            heading("SpellTower progress", " to ".join(dates), figures),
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
    image, draw = canvas(floor + 40)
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
    for place, (rules, points) in enumerate(series.items()):
        colour = _EDITION_COLOURS[rules]
        draw.text((width - 110 * place, 14), rules, colour, font, "rm")
        draw.line(points, colour, 3)
        for point in points:
            draw.circle(point, min(6, max(2, 300 // len(games))), colour)
    return image


def _round_top(highest: float) -> float:
    """The least top for a scale that has a round number at each grid line."""
    step = max(highest / _GRID_LINES, 1)
    unit = max(10.0 ** math.floor(math.log10(step)) / 2, 1)
    return math.ceil(step / unit) * unit * _GRID_LINES
