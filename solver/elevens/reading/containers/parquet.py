"""Parquet files, such as `batch` and pandas write."""

import re
from collections.abc import Iterator
from itertools import chain, count, islice
from typing import Any

from elevens.basics.errors import DealError
from elevens.basics.extras import lack_of
from elevens.reading.containers.binary_files import check_unpacked, refusing_damage
from elevens.reading.containers.grids import Row
from elevens.reading.containers.streams import as_text

_LONGEST_REPEATED = 1000  # bytes


def parquet_rows(data: bytes) -> tuple[Row, Iterator[Row]]:
    """The names of the columns, and the rows. A named index that pandas left out comes first."""
    try:
        from pyarrow import BufferReader
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise DealError(lack_of("parquet", "reading Parquet")) from None
    with refusing_damage("a Parquet file"):
        file = ParquetFile(BufferReader(data))
        groups = list(map(file.metadata.row_group, range(file.num_row_groups)))
        # On such a file pyarrow would not raise an error, but end the process.
        if not file.metadata.num_columns or any(group.num_rows < 0 for group in groups):
            raise DealError("this Parquet file has no columns, or it is damaged")
        check_unpacked(sum(group.total_byte_size for group in groups), len(data))
        names = tuple(file.schema_arrow.names)
        indexes = (file.schema_arrow.pandas_metadata or {}).get("index_columns", ())
        ranges = [each for each in indexes if isinstance(each, dict)]
        ranges = [
            each for each in ranges if each["name"] or (each["start"], each["step"]) != (0, 1)
        ]
        leaves = [file.schema.column(at).path for at in range(file.metadata.num_columns)]
        # Texts that repeat stay packed, so that their size is known before it is needed.
        file = ParquetFile(BufferReader(data), read_dictionary=leaves)
        short = [name for name in leaves if names.count(name) == 1 and _repeats_little(file, name)]
        file = ParquetFile(BufferReader(data), read_dictionary=set(leaves).difference(short))
        rows: Iterator[Row] = chain.from_iterable(_batches(file, len(data)))
        for index in ranges[:1]:
            ids = count(int(index["start"]), int(index["step"]))
            names = (str(index["name"] or ""), *names)
            rows = ((str(number), *row) for number, row in zip(ids, rows, strict=False))
    return names, rows


def _repeats_little(file: Any, name: str) -> bool:
    """Whether only short texts can repeat in a column, so that it may be read in the quicker way.

    Those that can are in each group's dictionary, which comes whole with its first row.
    """
    import pyarrow.compute as pc

    if "string" not in str(getattr(file.schema_arrow.field(name).type, "value_type", "")):
        return False
    for group in range(file.num_row_groups):
        for batch in islice(file.iter_batches(1, [group], [name], use_threads=False), 1):
            texts = getattr(batch.column(0), "dictionary", None)
            if not texts or pc.max(pc.binary_length(texts)).as_py() > _LONGEST_REPEATED:
                return False
    return True


def _batches(file: Any, packed: int) -> Iterator[Iterator[Row]]:
    unpacked = 0
    with refusing_damage("a Parquet file"):
        for batch in file.iter_batches(batch_size=2048, use_threads=False):
            unpacked += sum(map(_size, batch.columns))
            check_unpacked(unpacked, packed)
            yield zip(*map(_texts, batch.columns), strict=True)


def _size(column: Any) -> int:
    """How many bytes a column's values take once each is written out."""
    import pyarrow as pa
    import pyarrow.compute as pc

    kind = column.type
    if pa.types.is_struct(kind):
        return sum(map(_size, column.flatten()))
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        return _size(column.flatten())
    if not (pa.types.is_dictionary(kind) and re.search("string|binary", str(kind.value_type))):
        return int(column.nbytes)
    return int(pc.sum(pc.binary_length(column.dictionary).take(column.indices)).as_py() or 0)


def _texts(column: Any) -> list[str]:
    """A column's cells."""
    import pyarrow as pa

    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if pa.types.is_integer(column.type) or column.type in (pa.string(), pa.large_string()):
        return [text or "" for text in column.cast(pa.large_string()).to_pylist()]  # far quicker
    return list(map(_cell_text, _values(column)))


def _values(column: Any) -> list[object]:
    """A column as Python's own values, which are the same whether or not pandas is installed."""
    import pyarrow as pa

    if pa.types.is_floating(column.type) and column.type.bit_width < 64:
        exact = 2**24 if column.type.bit_width == 32 else 2**11  # the whole numbers told apart
        numbers = column.to_pylist()
        return [f"{each:.6E}" if each and abs(each) >= exact else each for each in numbers]
    try:
        values: list[object] = column.cast(_without_nanoseconds(column.type, False)).to_pylist()
    except (pa.ArrowException, OverflowError, ValueError):  # too fine, or too far off, for Python
        values = column.cast(_without_nanoseconds(column.type, True)).to_pylist()
    return values


def _without_nanoseconds(kind: Any, as_strings: bool) -> Any:
    """The type with its times, however deep they lie, in microseconds or else as strings."""
    import pyarrow as pa

    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        return pa.large_list(_without_nanoseconds(kind.value_type, as_strings))
    if pa.types.is_dictionary(kind):  # whose values Python takes ten times as long to get
        return _without_nanoseconds(kind.value_type, as_strings)
    if pa.types.is_struct(kind):
        return pa.struct([f.with_type(_without_nanoseconds(f.type, as_strings)) for f in kind])
    if as_strings and pa.types.is_temporal(kind):
        return pa.string()
    if getattr(kind, "unit", "") != "ns":
        return kind
    if pa.types.is_timestamp(kind):
        return pa.timestamp("us", kind.tz)
    return pa.duration("us") if pa.types.is_duration(kind) else pa.time64("us")


def _cell_text(value: object) -> str:
    if isinstance(value, bytes):  # older programs store text so
        return as_text(value)
    if isinstance(value, list):
        return str([as_text(item) if isinstance(item, bytes) else item for item in value])
    return "" if value is None else str(value)
