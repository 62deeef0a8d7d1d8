"""The command line. Each command is a module, imported only when it is run."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import NoReturn

import click

from spellhelper.cli.output import complain
from spellhelper.errors import SpellHelperError

_IN_ORDER = (
    "capture",
    "serve",
    "solve",
    "plan",
    "review",
    "games",
    "gui",
    "read",
    "find",
    "words",
    "glyphs",
    "defaults",
    "doctor",
    "completion",
)
COMMANDS = tuple(name for name in _IN_ORDER if find_spec(f"{__name__}.{name}"))
INTERRUPTED = 130


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="spellhelper")
def app() -> None:
    """Find the best words in SpellTower, from the screen, a screenshot or a typed board.

    \b
    Example:
      spellhelper solve screenshot.png
    """


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command and give its exit code. Any error that a user can cause is one line."""
    try:
        return int(app.main(arguments, "spellhelper", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "spellhelper"
        complain(f"{' '.join(error.format_message().split())} See `{command} --help`.")
        return error.exit_code
    except SpellHelperError as error:
        complain(error.message)
        return error.exit_code
    except click.Abort:
        return INTERRUPTED


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    # Our matrices are small, so more threads only spin. NumPy reads this when it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    sys.exit(run(arguments))


def main_window() -> NoReturn:
    """The windowed launcher."""
    main(["gui", *sys.argv[1:]])
