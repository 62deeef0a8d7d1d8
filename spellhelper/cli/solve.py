"""`spellhelper solve`"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spellhelper.advice import Advice
from spellhelper.board import Cell, Tile
from spellhelper.cli import options
from spellhelper.cli.common import check_picture_target, mention_wordnik, opened, present
from spellhelper.cli.output import complain, note, printable, show, warn
from spellhelper.errors import SpellHelperError
from spellhelper.parsing.files import STANDARD_INPUT
from spellhelper.play.position import ORDERS, Position
from spellhelper.play.word_choice import WordChoice
from spellhelper.settings import load_settings
from spellhelper.sources import load_content, read_source

if TYPE_CHECKING:
    from spellhelper.geometry import Box, Pixels

CLIPBOARD = "The clipboard"
NOT_PLAYABLE = 1


@click.command()
@click.argument("sources", nargs=-1, type=options.SOURCE, metavar="SOURCE...")
@click.option("--clipboard", is_flag=True, help="Take the copied picture.")
@options.top(10)
@options.min_length(0)
@options.exclude
@click.option("--sort", type=click.Choice(list(ORDERS)), default="score", help="Order of the list.")
@click.option("--word", metavar="WORD", help="Can I make this word? Exits with 1 if not.")
@click.option(
    "--out", type=options.FILE, metavar="PNG", help="Draw the words. A folder, for several sources."
)
@options.rules
@options.word_list
@options.reading
@options.as_json
def solve(
    sources: tuple[str, ...],
    clipboard: bool,
    top: int,
    min_length: int,
    exclude: list[str],
    sort: str,
    word: str | None,
    out: Path | None,
    rules: str | None,
    mode: str | None,
    vocabulary: str | None,
    words: Path | None,
    region: Box | None,
    grid: int,
    fixes: Sequence[tuple[Cell, Tile | None]],
    as_json: bool,
) -> int:
    """List the best words on a board.

    A SOURCE is a screenshot, a text board, or - for standard input.

    \b
    Example:
      spellhelper solve screenshot.png --top 5 --out best.png
    """
    inputs: list[str | None] = [*sources, *[None] * clipboard]
    if not inputs:
        raise click.UsageError("Name a screenshot or a text board, or use --clipboard.")
    targets = _targets(out, inputs)
    settings, choice = load_settings(rules=rules, mode=mode), WordChoice(words, vocabulary, warn)
    choice.exclude(exclude)
    status, solved = 0, None
    for name, target in zip(inputs, targets, strict=True):
        try:
            source = read_source(*_content(name), region=region, grid=grid, fixes=fixes)
            if len(inputs) > 1 and not as_json:
                show([*[""] * bool(solved), click.style(printable(source.name), bold=True)])
            position = opened(source.reading, choice, settings)
            if word is None:
                advice = position.ranked(top or None, min_length=min_length, sort=sort)
            else:
                advice = _try_word(position, word)
                status = status or NOT_PLAYABLE * (not advice.moves)
            present(source, advice, as_json, target)
            solved = position
        except SpellHelperError as error:
            complain(error.message)
            status = max(status, error.exit_code)
    if solved and not status:
        mention_wordnik(choice, solved.rules)
    return status


def _content(name: str | None) -> tuple[str, Pixels | bytes]:
    if name is not None:
        return load_content(name)
    from spellhelper.capture.clipboard import paste

    copied = paste()
    return load_content(copied) if isinstance(copied, Path) else (CLIPBOARD, copied)


def _try_word(position: Position, word: str) -> Advice:
    advice = position.advice(position.spelling(word).moves[:1])
    if not advice.moves:
        note(f"No: {word.upper()} has no legal path on this board.")
    elif word.strip() in advice.lexicon:
        note(f"Yes: {word.upper()} can be made.")
    else:
        note(f"{word.upper()} can be spelt, but is not in the word list: the game may refuse it.")
    return advice


def _targets(out: Path | None, inputs: Sequence[str | None]) -> list[Path | None]:
    """Where each source's picture goes. In a folder, no two share a name."""
    if out is None:
        return [None] * len(inputs)
    targets = [out]
    if len(inputs) > 1 or out.is_dir():
        targets, taken = [], set()
        for name in inputs:
            stem = "board" if name is None or name == STANDARD_INPUT else Path(name).stem
            names = (f"{stem}{f'-{n + 1}' * bool(n)}-words.png" for n in range(len(inputs)))
            free = next(candidate for candidate in names if candidate.lower() not in taken)
            taken.add(free.lower())
            targets.append(out / free)
    for target in targets:
        check_picture_target(target, *inputs)
    return list(targets)
