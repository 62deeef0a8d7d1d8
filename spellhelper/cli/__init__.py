"""The command line. A command's module is imported only when it is run."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

import click

from spellhelper.cli.output import complain
from spellhelper.errors import Message, SetupError, SpellHelperError

COMMANDS = (
    "capture",
    "serve",
    "solve",
    "plan",
    "review",
    "practice",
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
_SHARED_MODULES = {"gui": "serve", "practice": "serve"}
INTERRUPTED = 130
_WRITE_FAILURES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"{__name__}.{_SHARED_MODULES.get(cmd_name, cmd_name)}")
        command: click.Command = getattr(module, cmd_name)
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
        code = _dispatch(arguments)
        sys.stdout.flush()
        return code
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "spellhelper"
        complain(f"{' '.join(error.format_message().split())} See `{command} --help`.")
        return error.exit_code
    except SpellHelperError as error:
        complain(error.message)
        return error.exit_code
    except (OSError, MemoryError) as error:
        complain(_machine_failure(error))
        return SetupError.exit_code
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED


def _dispatch(arguments: Sequence[str] | None) -> int:
    try:
        return int(app.main(arguments, "spellhelper", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0


def _machine_failure(error: OSError | MemoryError) -> Message:
    """Word what any line of a command can meet, such as a full disk under its output."""
    if isinstance(error, MemoryError):
        return Message("no-memory", "The memory ran out", "close other programs, and try again.")
    if error.filename:
        cause = f"Cannot use {error.filename} ({error.strerror})"
        return Message("file-failed", cause, "check its permissions, and the free space.")
    if error.errno in _WRITE_FAILURES:
        cause = f"Cannot write the output ({error.strerror})"
        return Message("output-failed", cause, "free some space, or send it elsewhere.")
    cause = f"The system refused a request ({error.strerror or error})"
    return Message("system-failed", cause, "run `spellhelper doctor`.")


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    # Our matrices are small, so more threads only spin. NumPy reads this when it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")  # Its failures reach us as errors.
    gc.set_threshold(20_000)  # Importing makes many objects and no garbage.
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere:
        # A windowed launcher has no streams.
        sys.stdout, sys.stderr = sys.stdout or nowhere, sys.stderr or nowhere
        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        code = run(arguments)
        for stream in sys.stdout, sys.stderr:
            try:
                stream.flush()
            except OSError:  # Python would try again as it exits, and change the exit code.
                os.dup2(nowhere.fileno(), stream.fileno())
    gc.freeze()  # Or Python would search every loaded module for garbage as it exits.
    sys.exit(code)


def main_window() -> NoReturn:
    """The windowed launcher."""
    main(["gui", *sys.argv[1:]])
