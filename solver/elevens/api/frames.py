"""A batch as a pandas DataFrame. This needs the `pandas` extra, which only a call loads."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from elevens.analysis.batch import BatchRow
from elevens.basics.extras import require
from elevens.basics.naming import function

if TYPE_CHECKING:
    from pandas import DataFrame

# pandas' nullable types: in its plain ones, one missing value turns flags into objects.
_DTYPES = {bool: "boolean", int: "Int64", float: "Float64", str: "string"}
_ALWAYS = ("game", "deal", "winnable", "most_removed", "error")
# Those of our columns that are not text, and may have no value from which to tell that.
_TYPES: dict[str, type] = {
    **dict.fromkeys(("winnable", "blind_won"), bool),
    **dict.fromkeys(("most_removed", "only_moves", "fewest_moves"), int),
    "ease": float,
}


def data_frame(rows: Iterable[BatchRow]) -> "DataFrame":
    """The rows of a `batch`, with the columns of its CSV. What is not known is `pandas.NA`.

    >>> from elevens import batch
    >>> data_frame(batch([1, 12])).winnable.tolist()
    [False, True]
    """
    require("pandas", function("data_frame"))
    import pandas

    records = [row.to_dict() for row in rows]
    shapes = dict.fromkeys(map(tuple, records)) or [_ALWAYS]
    names = dict.fromkeys(name for shape in sorted(shapes, key=len, reverse=True) for name in shape)
    columns = {name: [record.get(name) for record in records] for name in names}
    return pandas.DataFrame(
        {name: pandas.array(values, _dtype(name, values)) for name, values in columns.items()}
    )


def _dtype(name: str, values: Sequence[object]) -> str:
    known = (type(value) for value in values if value is not None)
    return _DTYPES[next(known, _TYPES.get(name, str))]
