"""The formats of a table, and which of them a command line asks for."""

from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO

from elevens.errors import InputError, TooLargeError
from elevens.running.files import is_stream
from elevens.wording import joined, quoted
from elevens_cli.extras import require

FORMATS = ("csv", "jsonl", "xlsx", "parquet")
PACKED = ("xlsx", "parquet")  # these cannot be added to, so they are packed from JSON Lines

XLSX_ROWS = 2**20 - 1  # below the header
XLSX_COLUMNS = 2**14

_BY_NAME = {**{name: name for name in FORMATS}, "json": "jsonl", "ndjson": "jsonl"}


def chosen_format(path: Path | None, name: str | None, as_json: bool) -> str | None:
    """The format by --format or --json, or else by the file's extension; None if none is named."""
    if name is not None:
        form = _BY_NAME.get(name.lower())
        if form is None:
            raise InputError(f"--format is {joined(FORMATS, 'or')}, not {quoted(name)}")
        if as_json and form != "jsonl":
            raise InputError(f"give either --json or --format {form}, not both")
    else:
        suffix = path.suffix.lower()[1:] if path and not is_stream(path) else ""
        form = _BY_NAME.get(suffix)
        if as_json:
            if form not in (None, "jsonl"):
                raise InputError(f"{path}: --json would write JSON Lines to a .{suffix} file")
            form = "jsonl"
        elif form is None and suffix not in ("", "txt"):
            endings = joined([f".{each}" for each in FORMATS], "or")
            raise InputError(f"{path}: end the name with {endings}, or give --format")
    if form in PACKED and (path is None or is_stream(path)):
        raise InputError(f"--format {form} needs a file to write: add -o FILE")
    if form == "parquet":
        require("parquet", "Parquet output")
    return form


def check_size(form: str, rows: int, columns: int) -> None:
    """Raise TooLargeError unless the format holds a table of this size."""
    if form == "xlsx" and (rows > XLSX_ROWS or columns > XLSX_COLUMNS):
        most = f"{XLSX_ROWS:,} deals" if rows > XLSX_ROWS else f"{XLSX_COLUMNS:,} columns"
        raise TooLargeError(f"an XLSX sheet holds at most {most}; write CSV or Parquet")


def pack(form: str, lines: BinaryIO, columns: Mapping[str, type], file: BinaryIO) -> None:
    """Write JSON Lines as XLSX or Parquet."""
    if form == "xlsx":
        from elevens.formats.writing.xlsx import write_xlsx

        write_xlsx(lines, columns, file)
    else:
        from elevens.formats.writing.parquet import write_parquet

        write_parquet(lines, columns, file)
