"""What we raise for bad input. Each message is one line that names the place and the cause."""

import sys
import warnings


class InputError(ValueError):
    """Input that cannot be used as given. The other errors are kinds of this one."""


class RulesError(InputError):
    """An unknown game, or a rule file that is malformed or too large."""


class DealError(InputError):
    """Cards that cannot be read, or that are not a possible deal or position."""


class TopCardError(DealError):
    """A position that lacks only the card that shows on its stock."""


class TooLargeError(InputError):
    """A table that its format cannot hold."""


class IllegalMoveError(InputError):
    """A move that the rules do not allow in the position."""


class InputWarning(UserWarning):
    """Input that was used, but perhaps not as its author meant."""


def warn(message: str) -> None:
    """Issue an InputWarning, which points at the line that called the library."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals["__name__"].startswith(("elevens.", "contextlib")):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, InputWarning, stacklevel=level)
