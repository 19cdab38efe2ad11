"""Python values as deal numbers and cards: integers, `Card`s, lists, arrays and columns.

NumPy's and pandas' types are known by what they can do, so that neither is ever imported.
"""

from collections.abc import Iterable, Mapping
from operator import index
from typing import Any

from elevens.basics.english import quoted
from elevens.basics.errors import DealError
from elevens.basics.integers import is_boolean

NO_ORDER = "a set of cards has no order; give a list"

_FIRST_ROUNDED = 2**53  # from here on, a float stands for several whole numbers


def is_collection(value: object) -> bool:
    """Whether the value holds other values. Text does not, nor does an array of no dimensions."""
    if isinstance(value, str | bytes | bytearray):
        return False
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0


def is_frame(value: object) -> bool:
    """Whether the value is a DataFrame."""
    return hasattr(value, "columns") and hasattr(value, "to_numpy")


def has_ids(value: Any) -> bool:
    """Whether the value is of pandas, and has an index that is more than the places of its rows."""
    if not hasattr(type(value), "to_csv"):
        return False
    return any(value.index.names) or list(value.index) != list(range(len(value)))


def as_array(value: Any) -> Any:
    """A DataFrame or a matrix as a plain array, whose rows have fewer dimensions than itself."""
    if is_frame(value):
        return value.to_numpy()
    return value.A if hasattr(type(value), "A") else value


def items_of(collection: Any) -> Iterable[object]:
    """A collection's items. An array's are Python's own values, and a DataFrame's are its rows."""
    if isinstance(collection, Mapping):
        raise DealError("a dict may mean its keys or its values; give one or the other")
    if str(getattr(collection, "dtype", "")).lower() in ("float16", "float32"):
        raise DealError(f"{collection.dtype} loses the digits of long numbers; give integers")
    collection = as_array(collection)
    is_flat_array = hasattr(collection, "tolist") and getattr(collection, "ndim", 1) == 1
    items: Iterable[object] = collection.tolist() if is_flat_array else collection
    return items


def integer(value: Any) -> int | None:
    """The whole number that the value is, or None.

    pandas keeps a column of integers as floats once a cell is empty, so those count too.

    >>> integer(12), integer(12.0), integer(12.5), integer(1e18), integer(True)
    (12, 12, None, None, None)
    """
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < _FIRST_ROUNDED else None
    try:
        return None if is_boolean(value) else index(value)
    except TypeError:
        return None


def is_missing(value: object) -> bool:
    """Whether the value marks an empty cell: None, NaN, or pandas' NA."""
    return value is None or (not isinstance(value, str) and str(value) in ("nan", "<NA>"))


def why_not_a_deal(value: object) -> str:
    """The cause, for a message about one value that is not a whole number."""
    if is_missing(value):
        return "the deal is missing"
    if isinstance(value, float) and value.is_integer():
        return f"{value} is a float, whose last digits may be lost; keep deal numbers as integers"
    return f"{quoted(value)} is not a deal number or a list of cards"


def cards_text(value: object) -> str:
    """The cards of a value, with - for each that is missing and a line for each list within it.

    >>> cards_text(["AC", None, 7]), cards_text([["AC"], ["2C", "3C"]])
    ('AC - 7', 'AC\\n2C 3C')
    """
    if isinstance(value, bytes | bytearray):
        raise TypeError("bytes must be wrapped in `Text`, which reads them as a file's content")
    if not is_collection(value):
        return _spelling(value)
    items = list(items_of(value))
    if any(map(is_collection, items)):
        return "\n".join(cards_text(item) or "-" for item in items)
    return " ".join(map(cards_text, items))


def _spelling(item: object) -> str:
    if is_missing(item):
        return "-"
    number = integer(item)
    return str(item if number is None else number)
