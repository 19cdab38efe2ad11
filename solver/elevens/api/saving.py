"""Telling a saved solitaire from other input."""

from elevens.reading.given import Text
from elevens.reading.saved_game import KIND
from elevens.running.saves import fields_of


def is_save(source: Text) -> bool:
    """Whether this is a saved game. One brings its own rules, so give no `game` with it.

    >>> is_save(Text("12"))
    False
    """
    return fields_of(source.content).get("kind") == KIND
