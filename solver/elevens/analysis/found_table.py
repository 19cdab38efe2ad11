"""The deals that were found, written as a table."""

import json
from collections.abc import Generator, Iterable
from contextlib import closing

from elevens.analysis.find import Found, SearchEndedError
from elevens.analysis.outputs import Output, open_table
from elevens.formats.writing.rows import Same, csv_rows, json_rows
from elevens.records import Record
from elevens.rules.model import Rules


def found_columns(rules: Rules, *, nodes: bool, solution: bool) -> dict[str, type]:
    """The name and type of each column: the fields of a found deal's record."""
    return {
        **{name: type(value) for name, value in rules.identity().items()},
        **{"deal": str, "cards": str, "grade": str, "ease": float},
        **{"only_moves": int, "blind_won": bool, "player": int, "grading": int},
        **({"nodes": int} if nodes else {}),
        **({"moves": str, "move_slots": str} if solution else {}),
    }


def write_found(
    deals: Generator[Found, None, None], output: Output, form: str, columns: dict[str, type]
) -> list[Found]:
    """Write the deals and return them. If the search ends with too few, those are still written."""
    written: list[Found] = []
    ended = None
    with closing(deals), open_table(output, form, columns) as table:
        try:
            for found in deals:
                table.write(_row(found.to_dict(), form), {"deals": 1})
                written.append(found)
        except SearchEndedError as error:
            if not written:
                raise  # which leaves an older file as it was
            ended = error
    if ended:
        raise ended
    return written


def _row(record: Record, form: str) -> bytes | bytearray:
    if form == "jsonl":  # in which alone cards and moves are lists
        return f"{json.dumps(record)}\n".encode()
    record["cards"] = _words(record["cards"])
    for name in record.keys() & {"moves", "move_slots"}:
        record[name] = ", ".join(map(_words, record[name]))
    cells = {name: Same(value) for name, value in record.items()}
    return csv_rows(cells, 1) if form == "csv" else json_rows(cells, 1)


def _words(items: Iterable[object]) -> str:
    return " ".join(map(str, items))
