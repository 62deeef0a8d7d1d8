"""Slow work on other threads, so that the window never freezes."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from spellhelper.errors import SpellHelperError

Result = TypeVar("Result")


class Jobs(QObject):
    """Each job has a name, and only the latest job of a name is heard from."""

    failed = Signal(str)
    busy_changed = Signal(bool)
    _called = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._latest: dict[str, object] = {}
        self._called.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._latest)

    def start(
        self,
        name: str,
        work: Callable[[], Result],
        then: Callable[[Result], object],
        finally_: Callable[[], object] = lambda: None,
    ) -> None:
        """Do `work` in the background. The other two are called on the window's thread."""
        ticket = self._latest[name] = object()
        self.busy_changed.emit(True)

        def finish(outcome: Callable[[], object]) -> None:
            if self._latest.get(name) is ticket:
                self.drop(name)
                finally_()
                outcome()

        def run() -> None:
            outcome: Callable[[], object]
            try:
                outcome = partial(then, work())
            except Exception as error:
                outcome = partial(self.failed.emit, describe(error))
            self.post(partial(finish, outcome))

        threading.Thread(target=run, name=name, daemon=True).start()

    def drop(self, name: str) -> None:
        self._latest.pop(name, None)
        self.busy_changed.emit(self.busy)

    def post(self, action: Callable[[], object]) -> None:
        """From any thread, have the window's thread do something."""
        self._called.emit(action)

    def _call(self, action: Callable[[], object]) -> None:
        action()


def describe(error: Exception) -> str:
    """A window has no terminal, so even a fault of our own is shown in it."""
    if isinstance(error, SpellHelperError):
        return str(error)
    return f"Something went wrong ({type(error).__name__}: {error}): please report this."
