"""`spellhelper glyphs`"""

import click

from spellhelper.cli import options
from spellhelper.cli.output import show, show_json


@click.command()
@click.option(
    "--forget",
    metavar="ID",
    multiple=True,
    help="Forget one correction, or all those from or to a letter. May be repeated.",
)
@click.option("--forget-all", is_flag=True, help="Forget every correction.")
@options.as_one_json
def glyphs(forget: tuple[str, ...], forget_all: bool, as_json: bool) -> None:
    """List or forget the letters that you corrected in pictures.

    \b
    Example:
      spellhelper glyphs --forget V
    """
    from spellhelper.vision.corrections import forget_corrections, stored_corrections

    if forget and forget_all:
        raise click.UsageError("Give --forget or --forget-all, not both.")
    gone = forget_corrections(forget or None) if forget or forget_all else []
    kept = stored_corrections()
    if as_json:
        show_json(
            {
                name: [{"id": one.id, "seen": one.seen, "letter": one.letter} for one in group]
                for name, group in (("corrections", kept), ("forgotten", gone))
            }
        )
        return
    lines = [f"Forgot {one.id}, which read {one.seen} as {one.letter}." for one in gone]
    lines += [f"{one.id}  what looks like {one.seen} is read as {one.letter}" for one in kept]
    show(lines if kept else [*lines, "No glyph corrections are stored."])
