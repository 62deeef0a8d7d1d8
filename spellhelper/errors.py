"""Every failure that a user can cause or mend, and the warnings that stop short of failing.

Each message is one line that names the cause and the remedy. The core names no flag and no
button: it gives a code, and a front end words its own remedy for that code.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping

Warn = Callable[[str], object]


class Message(str):
    """The text of a warning or an error, with a code that stays the same if the words change."""

    code: str
    cause: str
    remedy: str

    def __new__(cls, code: str, cause: str, remedy: str = "") -> Message:
        """With a `remedy`, the text is "cause: remedy". Without one, it is the cause alone."""
        message = super().__new__(cls, f"{cause}: {remedy}" if remedy else cause)
        message.code, message.cause, message.remedy = code, cause, remedy
        return message

    def __getnewargs__(self) -> tuple[str, str, str]:  # type: ignore[override]
        return self.code, self.cause, self.remedy

    def about(self, subject: str) -> Message:
        """The same message, led by the name of the file that it is about."""
        return Message(self.code, f"{subject}: {self.cause}", self.remedy)


def ignore(_: str) -> None:
    """The `warn` callback of a caller who does not want to know."""


def code_of(warning: str) -> str:
    """A warning's code. A caller's own `Reading` may hold plain text."""
    return warning.code if isinstance(warning, Message) else "warning"


def reworded(text: str, remedies: Mapping[str, str]) -> str:
    """A message with a front end's own remedy, where that has one for its code."""
    if isinstance(text, Message) and text.code in remedies:
        return Message(text.code, text.cause, remedies[text.code])
    return text


class SpellHelperError(Exception):
    """The base of every error that spellhelper raises on purpose.

    Raise one with a `Message` to give it a code more exact than its class's.
    """

    exit_code = 1
    _class_code = "error"

    @property
    def message(self) -> Message:
        given = self.args[0] if self.args else ""
        return given if isinstance(given, Message) else Message(self._class_code, str(self))

    @property
    def code(self) -> str:
        return self.message.code


class InputError(SpellHelperError, ValueError):
    """A file, board, word list or option cannot be used as given."""

    exit_code = 2
    _class_code = "bad-input"


class LimitError(InputError):
    """The input is past a stated limit."""

    _class_code = "over-limit"


class IllegalMoveError(InputError):
    """A path is not a legal move on its board."""

    _class_code = "illegal-move"


class NoBoardError(SpellHelperError):
    """The picture holds no letter grid."""

    exit_code = 3
    _class_code = "no-board"


class SetupError(SpellHelperError):
    """Something on this machine is missing or failing: a program, a display, a permission."""

    exit_code = 4
    _class_code = "setup"
