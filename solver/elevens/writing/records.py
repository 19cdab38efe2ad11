"""A result's record as a row of a table. Batches, which need more speed, use `rows` directly."""

import json
from collections.abc import Collection, Mapping, Sequence

from elevens.basics.record import Record
from elevens.running.outputs import Output
from elevens.writing.rows import Same, Value, csv_rows, json_rows
from elevens.writing.tables import JSON, check_size, table_in


def record_row(record: Record, columns: Collection[str], form: str) -> bytes | bytearray:
    """One line for `table_in`. Outside JSON, cards and moves are written as they are typed."""
    if form in JSON:
        return f"{json.dumps(record)}\n".encode()
    cells = {name: Same(_cell(record.get(name))) for name in columns}
    return csv_rows(cells, 1) if form == "csv" else json_rows(cells, 1)


def _cell(value: Value | list[Value] | list[list[Value]]) -> Value:
    if not isinstance(value, list):
        return value
    between = ", " if value and isinstance(value[0], list) else " "
    return between.join(str(_cell(each)) for each in value)


def write_records(
    records: Sequence[Record], columns: Mapping[str, type], form: str, place: Output
) -> None:
    """Write a whole table, a row for each record."""
    check_size(form, len(records), len(columns))
    with place.writing() as file, table_in(file, form, columns) as add_rows:
        for record in records:
            add_rows(record_row(record, columns, form))
