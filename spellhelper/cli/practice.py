"""`spellhelper practice`"""

from pathlib import Path

import click

from spellhelper.cli import options
from spellhelper.cli.common import new_session
from spellhelper.cli.output import warn
from spellhelper.cli.serve import serve_page
from spellhelper.play.word_choice import WordChoice
from spellhelper.settings import load_settings


@click.command()
@options.word_list
def practice(vocabulary: str | None, words: Path | None) -> None:
    """Open the page on puzzles made from your own misses.

    With none due, they come from new towers. Ctrl+C stops it.

    \b
    Example:
      spellhelper practice
    """
    settings = load_settings(vocabulary=vocabulary)
    session = new_session(WordChoice(words, settings.vocabulary, warn), settings)
    session.resume()
    serve_page(session, screen="review/practice")
