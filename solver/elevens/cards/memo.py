"""A memory for what short texts mean. A file repeats its words, and its form is tried many ways."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

_T = TypeVar("_T")

_LONGEST = 200  # characters. With the next, this bounds each memory to a few megabytes
_MOST_TEXTS = 2048


def remembered(function: Callable[[str], _T]) -> Callable[[str], _T]:
    """The function, keeping its latest results for short texts. Those must never be changed."""
    recall = lru_cache(maxsize=_MOST_TEXTS)(function)

    @wraps(function)
    def call(text: str) -> _T:
        return recall(text) if len(text) <= _LONGEST else function(text)

    return call
