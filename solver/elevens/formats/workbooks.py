"""Tables in binary files: XLSX workbooks, and the Parquet that `batch` writes."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time
from itertools import chain, islice

from elevens.errors import DealError, InputError, InputWarning
from elevens.formats import limits
from elevens.formats.context import ReadContext
from elevens.formats.deal_numbers import means_numbers
from elevens.formats.decoding import check_packing
from elevens.formats.line_kinds import count_cards
from elevens.formats.raw_entry import Entry
from elevens.formats.tables import HEAD_ROWS, TableHead, find_table
from elevens.formats.text_form import TextReader

_Rows = Iterator[tuple[int, Sequence[str]]]

_LAST_ROW = 2**20  # of any spreadsheet
_FIRST_ROUNDED = 10**15  # a spreadsheet keeps 15 digits of a number


def visible_sheets(data: bytes) -> Iterator[tuple[str, _Rows]]:
    """The title and the numbered rows of each sheet that is not hidden."""
    from openpyxl import load_workbook

    with _refusing_damage("an XLSX workbook"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_unpacked(sum(member.file_size for member in archive.infolist()), len(data))
        with warnings.catch_warnings(action="ignore"):  # about styles and other things not read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()  # many programs state them wrongly
        yield sheet.title, _text_rows(islice(sheet.iter_rows(values_only=True), _LAST_ROW))


def read_workbook(data: bytes, context: ReadContext) -> Iterator[Entry]:
    """The deals of every visible sheet that has some."""
    found = False
    refusals = []
    for title, rows in visible_sheets(data):
        entries = _read_sheet(rows, context, f"sheet {title!r}, row" if found else "row")
        try:
            first = list(islice(entries, 1))
        except DealError as error:
            refusals.append((title, error))
            continue
        for entry in chain(first, entries):
            if found and not entry.id and not means_numbers(entry.deal or ""):
                entry.id = f"{title}:{entry.number}"
            yield entry
        found = found or bool(first)
    for title, refusal in refusals:
        if not found:
            raise refusal
        context.warn(f"sheet {title!r} is passed over: {refusal}")


def read_parquet(data: bytes, context: ReadContext) -> Iterator[Entry]:
    """The deals of a Parquet file."""
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        advice = 'run `pip install ".[parquet]"` in the project\'s folder'
        raise DealError(f"reading Parquet needs pyarrow; {advice}") from None
    with _refusing_damage("a Parquet file"):
        file = ParquetFile(io.BytesIO(data))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        _check_unpacked(sum(group.total_byte_size for group in groups), len(data))
        names = file.schema_arrow.names
        batches = (batch.to_pylist() for batch in file.iter_batches(batch_size=4096))
        rows = (
            (number, ["" if value is None else str(value) for value in record.values()])
            for number, record in enumerate(chain.from_iterable(batches), 1)
        )
        head = list(islice(rows, HEAD_ROWS))
        table = TableHead(names, 0, [row for _, row in head], None)
        yield from table.read(chain(head, rows), context, "row")


def _read_sheet(rows: _Rows, context: ReadContext, unit: str) -> Iterator[Entry]:
    head = list(islice(rows, 2 * HEAD_ROWS))
    if table := find_table(head, context):
        yield from table.read(chain(head, rows), context, unit)
        return
    lines = [" ".join(row) for _, row in head]
    if any(count_cards(line, context.options) or means_numbers(line) for line in lines):
        every_line = ((number, " ".join(row)) for number, row in chain(head, rows))
        yield from TextReader(lines, context, unit).read_lines(every_line)


def _text_rows(rows: Iterable[Sequence[object]]) -> _Rows:
    with _refusing_damage("an XLSX workbook"):
        for number, row in enumerate(rows, 1):
            yield number, [_cell_text(value) for value in row]


def _cell_text(value: object) -> str:
    """A cell as a CSV file would have it, with a number too long to trust in exponent form."""
    if value is None or isinstance(value, bool):
        return {None: "", True: "true", False: "false"}[value]
    if isinstance(value, int | float) and abs(value) >= _FIRST_ROUNDED:
        return f"{value:.14E}"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _check_unpacked(unpacked: int, packed: int) -> None:
    check_packing(unpacked, packed)
    if unpacked > limits.MAX_WORKBOOK_BYTES:
        most = limits.MAX_WORKBOOK_BYTES // limits.MIB
        raise DealError(f"it unpacks to more than {most:,} MiB, which is the limit; use CSV")


@contextmanager
def _refusing_damage(what: str) -> Iterator[None]:
    """The libraries meet a damaged file with errors of every kind."""
    try:
        yield
    except (InputError, InputWarning):  # the user's filter may make an error of a warning
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:80]
        raise DealError(f"it is not {what}, or it is damaged ({cause})") from None
