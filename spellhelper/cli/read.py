"""`spellhelper read`"""

from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

import click

from spellhelper.board import Cell, Tile
from spellhelper.cli import options
from spellhelper.cli.output import show, show_json, warn_about
from spellhelper.geometry import Box, Pixels
from spellhelper.render.records import reading_record
from spellhelper.sources import load_content, read_source


@click.command()
@click.argument("source", type=options.SOURCE)
@options.reading
@click.option(
    "--debug", type=options.FILE, metavar="DIR", help="Save a picture of each stage in this folder."
)
@options.as_one_json
def read(
    source: str,
    region: Box | None,
    grid: int,
    fixes: Sequence[tuple[Cell, Tile | None]],
    debug: Path | None,
    as_json: bool,
) -> None:
    """Print a board as text, which any command can take back.

    SOURCE is a screenshot, a text board, or - for standard input.

    \b
    Example:
      spellhelper read screenshot.png --fix 3,0=Q > board.txt
    """
    stages = _stage_saver(debug) if debug else None
    found = read_source(*load_content(source), region=region, grid=grid, fixes=fixes, debug=stages)
    warn_about(found.reading)
    if as_json:
        show_json(reading_record(found.reading))
    else:
        show([str(found.reading.board)])


def _stage_saver(folder: Path) -> Callable[[str, Pixels], None]:
    from PIL import Image

    from spellhelper.render.pictures import save_picture

    numbers = count(1)
    return lambda stage, picture: save_picture(
        Image.fromarray(picture), folder / f"{next(numbers):02}-{stage}.png"
    )
