"""The player's files: where they live, and how they are changed without ever being damaged."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import platformdirs

from spellhelper.errors import SetupError

HOME_VARIABLE = "SPELLHELPER_HOME"
LOCK_SECONDS = 20
PACKAGE_DATA = Path(__file__).parent / "data"
"""What ships with spellhelper, as against the player's own files."""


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
    if path.is_symlink():
        path = path.resolve()
    draft = path.with_name(f".spellhelper-{os.urandom(6).hex()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise _unwritable(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def read_record(path: Path, version: int) -> dict[str, Any]:
    """Read a versioned JSON object. A file that is not there gives an empty one."""
    try:
        record = json.loads(path.read_bytes())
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
        write_atomically(path, text.encode() + b"\n")


def damaged(path: Path) -> SetupError:
    """The error for a player's file that cannot be understood. The file is left as it is."""
    return SetupError(f"{path} is damaged: mend it, or move it away to start afresh.")


def _unwritable(path: Path, error: OSError) -> SetupError:
    return SetupError(f"Cannot write {path} ({error.strerror}): check the folder and free space.")
