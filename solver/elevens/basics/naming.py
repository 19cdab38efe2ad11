"""How messages name what the user can change: as Python arguments, or in a front end's words.

>>> f"give {argument('decks', 2)}, or use {function('batch')}"
'give decks=2, or use `elevens.batch`'

The command line has its own `Naming`, which makes that "give --decks 2, or use `elevens batch`".
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_READ_OPTIONS = ("cards", "top", "column", "id_column")


class Naming:
    """The library's own words. A front end overrides them."""

    def argument(self, name: str, value: object) -> str:
        """An argument of a public function, with its value unless that is None."""
        is_an_option = name in _READ_OPTIONS
        if value is None:
            return f"`ReadOptions.{name}`" if is_an_option else f"`{name}`"
        return f"options=ReadOptions({name}={value!r})" if is_an_option else f"{name}={value!r}"

    def function(self, name: str) -> str:
        """A public function."""
        return f"`elevens.{name}`"


_LIBRARY = Naming()
_naming = ContextVar("naming", default=_LIBRARY)


@contextmanager
def in_words_of(naming: Naming) -> Iterator[None]:
    """Have the messages that are made in this block use a front end's words."""
    token = _naming.set(naming)
    try:
        yield
    finally:
        _naming.reset(token)


def argument(name: str, value: object = None) -> str:
    """The name by which the user knows an argument, with a value to give it, if any."""
    return _naming.get().argument(name, value)


def function(name: str) -> str:
    """The name by which the user knows a public function."""
    return _naming.get().function(name)


def as_typed(word: str) -> str:
    """The word, quoted if this system's shell needs that."""
    if sys.platform == "win32":
        is_plain = all(letter.isalnum() or letter in "\\/:._-" for letter in word)
        return word if is_plain else f'"{word}"'
    import shlex  # few commands need it

    return shlex.quote(word)
