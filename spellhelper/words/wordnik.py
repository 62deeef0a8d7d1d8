"""Wordnik's open word list, which Puzzmo's is built on. It is fetched only when asked for."""

import hashlib
from pathlib import Path
from typing import BinaryIO

from spellhelper.errors import Message, SetupError
from spellhelper.storage import data_dir, write_atomically

FILE_NAME = "wordlist-20210729.txt"
COMMIT = "46e6215d0f90356afe9c8ba4be347e7e98cb425c"
URL = f"https://raw.githubusercontent.com/wordnik/wordlist/{COMMIT}/{FILE_NAME}"
SHA256 = "bfd1b4eb4ade1ba81e84c7e24248b9a1aecec9d9baa427453b367a83e30e0451"
MAX_BYTES = 8_000_000
TIMEOUT_SECONDS = 30


def path() -> Path:
    return data_dir() / FILE_NAME


def is_installed() -> bool:
    return path().is_file()


def install(origin: str = URL) -> None:
    """Fetch the list from a web address, or copy it from a file, and keep it if it is intact."""
    content = _fetch(origin)
    if not _is_intact(content):
        raise SetupError(
            f"What came from {origin} fails Wordnik's checksum and was not kept: try again."
        )
    write_atomically(path(), content)


def words() -> set[str]:
    """The installed list."""
    content = _fetch(str(path()))
    if not _is_intact(content):
        raise SetupError(f"{path()} is damaged: run `spellhelper words get wordnik` again.")
    return set(content.decode().replace('"', "").split())


def _is_intact(content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == SHA256


def _fetch(origin: str) -> bytes:
    from http.client import HTTPException

    remote = origin.startswith(("https://", "http://"))
    try:
        with _download(origin) if remote else Path(origin).open("rb") as file:
            return file.read(MAX_BYTES)
    except (OSError, HTTPException, ValueError) as error:
        cause = getattr(error, "reason", None) or getattr(error, "strerror", None) or error
        remedy = "check the connection, or use a saved copy." if remote else "check its name."
        code = "download-failed" if remote else "copy-failed"
        raise SetupError(Message(code, f"Cannot get {origin} ({cause})", remedy)) from error


def _download(address: str) -> BinaryIO:
    """Trust the system's certificates: python.org's Python for macOS comes with none."""
    import ssl
    from urllib.error import HTTPError
    from urllib.request import urlopen

    import truststore

    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        response: BinaryIO = urlopen(address, timeout=TIMEOUT_SECONDS, context=context)
    except HTTPError as refusal:
        refusal.close()  # It is a response too, and holds the connection.
        raise
    return response
