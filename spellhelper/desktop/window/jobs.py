"""Slow work on other threads, so that the window never freezes."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from spellhelper.errors import Message, SpellHelperError

Result = TypeVar("Result")


class Jobs(QObject):
    """`work` is done in the background. Everything else is called on the window's thread."""

    busy_changed = Signal(bool)
    _called = Signal(object)

    def __init__(self, on_failure: Callable[[Exception], object]) -> None:
        super().__init__()
        self._on_failure = on_failure
        self._awaited: dict[object, object] = {}
        self._line = ThreadPoolExecutor(1, "window")
        self._is_closed = False
        self._closing = threading.Lock()
        """A signal sent while Qt shuts down crashes the program."""
        self._called.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._awaited)

    def start(
        self,
        name: str,
        work: Callable[[], Result],
        then: Callable[[Result], object],
        finally_: Callable[[], object] = lambda: None,
    ) -> None:
        """Start at once. Only the latest job of a name is heard from."""
        job = self._job(name, work, then, finally_)
        threading.Thread(target=job, name=name, daemon=True).start()

    def queue(self, work: Callable[[], Result], then: Callable[[Result], object]) -> None:
        """Start when the work queued before is done."""
        if not self._is_closed:
            self._line.submit(self._job(object(), work, then, lambda: None))

    def drop(self, name: object) -> None:
        self._awaited.pop(name, None)
        self.busy_changed.emit(self.busy)

    def post(self, action: Callable[[], object]) -> None:
        """From any thread, have the window's thread do something."""
        with self._closing:
            if not self._is_closed:
                self._called.emit(action)

    def close(self) -> None:
        """Hear no more. What is queued is still done, so that no move is lost."""
        with self._closing:
            self._is_closed = True
        self._awaited.clear()
        self._line.shutdown(wait=False)

    def _job(
        self,
        name: object,
        work: Callable[[], Result],
        then: Callable[[Result], object],
        finally_: Callable[[], object],
    ) -> Callable[[], None]:
        ticket = self._awaited[name] = object()
        self.busy_changed.emit(True)

        def finish(outcome: Callable[[], object]) -> None:
            if self._awaited.get(name) is ticket:
                self.drop(name)
                finally_()
                outcome()

        def run() -> None:
            outcome: Callable[[], object]
            try:
                outcome = partial(then, work())
            except Exception as error:
                outcome = partial(self._on_failure, error)
            self.post(partial(finish, outcome))

        return run

    def _call(self, action: Callable[[], object]) -> None:
        if not self._is_closed:
            action()


def describe(error: Exception) -> Message:
    """A window has no terminal, so even a fault of our own is shown in it."""
    if isinstance(error, SpellHelperError):
        return error.message
    cause = f"Something went wrong ({type(error).__name__}: {error})"
    return Message("fault", cause, "please report this.")
