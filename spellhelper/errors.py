"""Every failure that a user can cause or mend.

Each message is one line that names the cause and the way out.
"""


class SpellHelperError(Exception):
    """The base of every error that spellhelper raises on purpose."""

    exit_code = 1


class InputError(SpellHelperError, ValueError):
    """A file, board, word list or option cannot be used as given."""

    exit_code = 2


class LimitError(InputError):
    """The input is past a stated limit."""


class IllegalMoveError(InputError):
    """A path is not a legal move on its board."""


class NoBoardError(SpellHelperError):
    """The picture holds no letter grid."""

    exit_code = 3


class SetupError(SpellHelperError):
    """Something on this machine is missing or failing: a program, a display, a permission."""

    exit_code = 4
