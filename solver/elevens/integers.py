"""NumPy's integers as Python's, which never overflow and which JSON can write."""

from typing import SupportsIndex, TypeVar, cast

_T = TypeVar("_T")


def as_int(value: _T) -> _T:
    """An integer of any kind as an `int`. Any other value is left for its user to refuse."""
    if isinstance(value, SupportsIndex) and not isinstance(value, bool):
        return cast(_T, value.__index__())
    return value
