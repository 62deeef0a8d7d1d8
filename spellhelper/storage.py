"""The player's files: where they live, and how they are changed without ever being damaged."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from spellhelper import system
from spellhelper.errors import SetupError

Result = TypeVar("Result")

HOME_VARIABLE = "SPELLHELPER_HOME"
LOCK_SECONDS = 20
PACKAGE_DATA = Path(__file__).parent / "data"
"""What ships with spellhelper, as against the player's own files."""
_BUSY_PAUSES = (0.01, 0.03, 0.1, 0.3, 1.0)


def data_dir() -> Path:
    """The folder for what the player would miss: corrections, settings, the game in hand."""
    home = os.environ.get(HOME_VARIABLE)
    return Path(home, "data") if home else platformdirs.user_data_path("spellhelper", False)


def cache_dir() -> Path:
    """The folder for what can be rebuilt."""
    home = os.environ.get(HOME_VARIABLE)
    return Path(home, "cache") if home else platformdirs.user_cache_path("spellhelper", False)


def write_atomically(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a reader or a crash never meets half of it."""
    target = Path(os.path.realpath(path))  # A link stays a link.
    draft = target.parent / f".spellhelper-{os.urandom(6).hex()}.part"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _when_free(lambda: draft.replace(target))
    except OSError as error:
        raise _unwritable(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def read_record(path: Path, version: int) -> dict[str, Any]:
    """Read a versioned JSON object. A file that is not there gives an empty one."""
    try:
        record = json.loads(_when_free(path.read_bytes))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise SetupError(f"Cannot read {path} ({error.strerror}): check its permissions.") from None
    except (ValueError, RecursionError):
        raise damaged(path) from None
    if not isinstance(record, dict) or not isinstance(record.get("version"), int):
        raise damaged(path)
    if record.pop("version") > version:
        raise SetupError(f"{path} was written by a newer spellhelper: upgrade this one.")
    return record


@contextmanager
def editing_record(path: Path, version: int) -> Iterator[dict[str, Any]]:
    """Read a record, let the caller change it, and save it, while other processes wait."""
    import filelock

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        held = filelock.FileLock(f"{path}.lock", timeout=LOCK_SECONDS).acquire()
    except filelock.Timeout:
        raise SetupError(f"Another spellhelper is holding {path}: close it and retry.") from None
    except OSError as error:
        raise _unwritable(path, error) from error
    with held:
        record = read_record(path, version)
        yield record
        text = json.dumps({"version": version, **record}, indent=1, ensure_ascii=False)
        write_atomically(path, text.encode(errors="backslashreplace") + b"\n")


def damaged(path: Path) -> SetupError:
    """The error for a player's file that cannot be understood. The file is left as it is."""
    return SetupError(f"{path} is damaged: mend it, or move it away to start afresh.")


def _when_free(action: Callable[[], Result]) -> Result:
    """On Windows a reader or a virus scanner holds a file for a moment, against all others."""
    for pause in _BUSY_PAUSES if system.current().locks_open_files else ():
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def _unwritable(path: Path, error: OSError) -> SetupError:
    return SetupError(f"Cannot write {path} ({error.strerror}): check the folder and free space.")
