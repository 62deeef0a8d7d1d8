"""`spellhelper gui`"""

from pathlib import Path

import click

from spellhelper.cli import options
from spellhelper.cli.common import start_qt
from spellhelper.settings import load_settings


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
    """Open the window.

    SOURCE is a screenshot, a text board, or - for standard input.

    \b
    Example:
      spellhelper gui screenshot.png
    """
    settings = load_settings(rules=rules, mode=mode, vocabulary=vocabulary)
    application = start_qt()
    from spellhelper.overlay.application import run_application
    from spellhelper.overlay.window.main import MainWindow

    window = MainWindow(settings, words)
    window.show()
    if source:
        window.opener.open(source)
    run_application(application)
    window.close()
