"""`spellhelper defaults`"""

import click

from spellhelper.cli import options
from spellhelper.cli.output import show
from spellhelper.settings import load_settings, save_settings


@click.command()
@options.rules
@options.vocabulary
def defaults(rules: str | None, mode: str | None, vocabulary: str | None) -> None:
    """Save defaults for --rules, --mode and --vocabulary, or show them.

    \b
    Example:
      spellhelper defaults --rules plus --vocabulary everyday
    """
    if rules or mode or vocabulary:
        save_settings(rules=rules, mode=mode, vocabulary=vocabulary)
    saved = load_settings()
    show([f"rules: {saved.rules}", f"vocabulary: {saved.vocabulary}", f"mode: {saved.mode}"])
