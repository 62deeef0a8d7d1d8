"""The key that every request must carry."""

import secrets
from pathlib import Path

from spellhelper.storage import damaged, data_dir, editing_record

VERSION = 1
KEY_BYTES = 18
OWNER_ONLY = 0o700


def key_file() -> Path:
    return data_dir() / "private" / "page.json"


def stored_key(*, renew: bool = False) -> str:
    """This user's key, made on first use. Renewing it locks out every browser that had it."""
    path = key_file()
    # Closing the folder, before the key is written, also hides the draft of an atomic write.
    with editing_record(path, VERSION) as record:
        path.parent.chmod(OWNER_ONLY)
        if renew or "key" not in record:
            record["key"] = secrets.token_urlsafe(KEY_BYTES)
        key = record["key"]
        if not isinstance(key, str) or not key:
            raise damaged(path)
    path.chmod(0o600)
    return key


class Keys:
    """The key, and a ticket that can be swapped for it once.

    The browser is opened with the ticket, because other users can read a command line.
    """

    def __init__(self, key: str) -> None:
        self.key = key
        self.ticket = secrets.token_urlsafe(KEY_BYTES)

    def accepts(self, offered: str) -> bool:
        return _same(offered, self.key)

    def redeem(self, offered: str) -> bool:
        if not _same(offered, self.ticket):
            return False
        self.ticket = secrets.token_urlsafe(KEY_BYTES)
        return True

    def renew(self) -> str:
        self.key = stored_key(renew=True)
        return self.key


def _same(offered: str, secret: str) -> bool:
    return secrets.compare_digest(offered.encode(), secret.encode())
