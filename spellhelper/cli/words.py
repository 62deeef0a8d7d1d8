"""`spellhelper words`"""

from collections.abc import Callable, Iterable
from dataclasses import asdict

import click

from spellhelper.cli import options
from spellhelper.cli.common import WORDNIK_TIP, chosen_lexicon
from spellhelper.cli.output import note, printable, show, show_json
from spellhelper.words import corrections, definitions, wordnik
from spellhelper.words.corrections import Kind, forget, remember

_words_argument = click.argument("entries", nargs=-1, required=True, metavar="WORD...")


@click.group()
def words() -> None:
    """Look words up, get Wordnik's list, and ban or add words.

    \b
    Example:
      spellhelper words get wordnik
    """


@words.command()
@click.argument("name", type=click.Choice(["wordnik"], case_sensitive=False))
@click.option(
    "--from", "origin", metavar="FILE|URL", help="Take a saved copy or a mirror of the same file."
)
def get(name: str, origin: str | None) -> None:
    """Download the list that Puzzmo is built on (2.4 MB), and use it.

    \b
    Example:
      spellhelper words get wordnik
    """
    note(f"Getting {origin or wordnik.URL}")
    wordnik.install(origin or wordnik.URL)
    show([f"Wordnik's list is now the default. To go back, delete {wordnik.path()}"])


def _correction(
    example: str, summary: str, change: Callable[[Kind, Iterable[str]], None], kind: Kind, done: str
) -> None:
    """Add a command that changes the player's banned or added words."""
    text = f"{summary}\n\n\b\nExample:\n  spellhelper words {example}"

    @words.command(example.split()[0], help=text)
    @_words_argument
    def command(entries: tuple[str, ...]) -> None:
        change(kind, entries)
        show([f"{done}: {' '.join(entries).lower()}"])


_correction("ban noose dink", "Never suggest these words.", remember, "banned", "Banned")
_correction("unban noose", "Undo a ban.", forget, "banned", "No longer banned")
_correction("add yeet", "Add words that the game accepts.", remember, "added", "Added")
_correction("remove yeet", "Undo an addition.", forget, "added", "Removed")


@words.command()
@_words_argument
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a word.")
def define(entries: tuple[str, ...], as_json: bool) -> int:
    """Say what words mean, offline. The exit code is 1 if one has no definition.

    \b
    Example:
      spellhelper words define birl
    """
    found = {word: definitions.define(word) for word in entries}
    for word, senses in found.items():
        if as_json:
            show_json({"word": word.lower(), "senses": [asdict(sense) for sense in senses]})
        else:
            lines = senses or [definitions.NO_DEFINITION]
            show([printable(word.upper()), *(f"  {line}" for line in lines)])
    return 0 if all(found.values()) else 1


@words.command("list")
@options.vocabulary
@options.as_one_json
def list_words(vocabulary: str | None, as_json: bool) -> None:
    """Show the list in use, and your banned and added words.

    \b
    Example:
      spellhelper words list
    """
    lexicon = chosen_lexicon(None, vocabulary)
    banned, added = map(sorted, corrections.load())
    if as_json:
        show_json({"list": lexicon.name, "size": len(lexicon), "banned": banned, "added": added})
        return
    show(
        [
            f"List: {lexicon.name}, {len(lexicon):,} words",
            f"Banned: {printable(' '.join(banned)) or '(none)'}",
            f"Added: {printable(' '.join(added)) or '(none)'}",
        ]
    )
    if not wordnik.is_installed():
        note(WORDNIK_TIP)
