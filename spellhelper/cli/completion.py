"""`spellhelper completion`"""

import click
from click.shell_completion import BashComplete, FishComplete, ZshComplete

from spellhelper.cli.output import show

_SHELLS = {"bash": BashComplete, "zsh": ZshComplete, "fish": FishComplete}


@click.command()
@click.argument("shell", type=click.Choice(list(_SHELLS)))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that gives a shell Tab completion.

    \b
    Example, for ~/.bashrc:
      eval "$(spellhelper completion bash)"
    """
    app = context.find_root().command
    show([_SHELLS[shell](app, {}, "spellhelper", "_SPELLHELPER_COMPLETE").source()])
