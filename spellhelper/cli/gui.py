"""`spellhelper gui`"""

from pathlib import Path

import click

from spellhelper.cli import options
from spellhelper.cli.common import new_session
from spellhelper.cli.output import warn
from spellhelper.cli.serve import serve_page
from spellhelper.play.word_choice import WordChoice
from spellhelper.settings import load_settings
from spellhelper.sources import load_content, read_source


@click.command()
@click.argument("source", type=options.SOURCE, required=False)
@options.rules
@options.word_list
def gui(
    source: str | None,
    rules: str | None,
    mode: str | None,
    vocabulary: str | None,
    words: Path | None,
) -> None:
    """Open the page in your browser, on a board if you name one.

    SOURCE is a screenshot, a text board, or - for standard input. Ctrl+C stops it.

    \b
    Example:
      spellhelper gui screenshot.png
    """
    settings = load_settings(rules=rules, mode=mode, vocabulary=vocabulary)
    board = read_source(*load_content(source)) if source else None
    session = new_session(WordChoice(words, settings.vocabulary, warn), settings)
    session.resume()
    if board:
        session.show(board)
    serve_page(session, screen="opened" * bool(board))
