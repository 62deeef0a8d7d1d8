"""The defaults that a player has saved."""

from dataclasses import asdict, dataclass
from pathlib import Path

from spellhelper.storage import data_dir, editing_record, read_record

VERSION = 1


@dataclass(frozen=True, slots=True)
class Settings:
    rules: str = "auto"
    mode: str = "auto"
    vocabulary: str = "standard"
    wordnik: str = "ask"
    """`no` once the player has turned down the offer of Wordnik's list."""


def load_settings(**overrides: str | None) -> Settings:
    """The saved defaults, each replaced by an override that is not None."""
    saved = read_record(_path(), VERSION) | _given(overrides)
    return Settings(
        **{key: str(saved.get(key, value)) for key, value in asdict(Settings()).items()}
    )


def save_settings(**changes: str | None) -> None:
    with editing_record(_path(), VERSION) as record:
        record.update(_given(changes))


def _given(values: dict[str, str | None]) -> dict[str, str]:
    return {key: value for key, value in values.items() if value is not None}


def _path() -> Path:
    return data_dir() / "settings.json"
