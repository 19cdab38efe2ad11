"""Tables of deals, from CSV, TSV or a workbook: finding the header, and reading the rows."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from elevens.errors import DealError
from elevens.formats import named_game
from elevens.formats.columns import KNOWN_NAMES, Row, choose_columns, numbered_columns, plain_name
from elevens.formats.context import ReadContext
from elevens.formats.deal_numbers import means_numbers
from elevens.formats.limits import MAX_COLUMNS
from elevens.formats.line_kinds import count_cards
from elevens.formats.raw_entry import Entry

NumberedRow = tuple[int, Row | None]  # None for a line that is not valid CSV

HEAD_ROWS = 60
_SAMPLE_ROWS = 12
_DELIMITERS = "\t;,|"
_RULED = re.compile(r" *:?-[-+]{2,}:? *")  # under the header of a Markdown or SQL table
_EXCEL_HINT = re.compile(r"\"?sep=(.)\"?")


@dataclass(frozen=True)
class TableHead:
    """How a table begins."""

    names: Row  # empty strings where there is no header
    above: int  # the number of the header's row; the data is below it
    sample: Sequence[Row]
    game: named_game.NamedGame | None

    def read(self, rows: Iterable[NumberedRow], context: ReadContext, unit: str) -> Iterator[Entry]:
        """An entry for each row of data."""
        if len(self.names) > MAX_COLUMNS:
            raise DealError(f"a table may have at most {MAX_COLUMNS:,} columns")
        columns = choose_columns(self.names, self.sample, context)
        for number, row in rows:
            if number <= self.above:
                continue
            if row is None:
                yield Entry(number, unit, error="a quote is not closed, or a cell is far too long")
            elif _is_data(row) and row[: len(self.names)] != self.names:
                entry = columns.entry(number, unit, row)
                entry.game = entry.game or self.game
                yield entry


def find_delimited(head: Sequence[str], context: ReadContext) -> tuple[TableHead, str] | None:
    """The table that these first lines begin and its delimiter, or None if they are plain text."""
    if any(line.lower().startswith("layout:") for line in head):
        return None
    hint = _EXCEL_HINT.fullmatch(head[0].strip(" ")) if head else None
    delimiters = [d for d in _DELIMITERS if any(d in line for line in head)] or [","]
    found = []
    for delimiter in hint[1] if hint and hint[1] in _DELIMITERS else delimiters:
        rows = list(delimited_rows(enumerate(head[:HEAD_ROWS], 1), delimiter))
        if table := find_table(rows, context):
            found.append((table, delimiter))

    def known_then_all_names(each: tuple[TableHead, str]) -> tuple[int, int]:
        names = each[0].names
        return _known_names(names, context), sum(1 for name in names if name.strip())

    return max(found, key=known_then_all_names, default=None)


def find_table(head: Sequence[NumberedRow], context: ReadContext) -> TableHead | None:
    """The table that these first rows begin, or None if they have nothing but deals."""
    options, size = context.options, len(context.deck)
    rows = [(number, _trimmed(row)) for number, row in head if row and _trimmed(row)]
    above: list[tuple[int, Row]] = []
    first_deal: Row = ()
    for number, row in rows:
        if _is_data(row) and not _names_a_series(row, context) and _has_deal(row, context):
            first_deal = row
            break
        above.append((number, row))
    comments = (named_game.from_comment(",".join(row)) for _, row in above if not _is_data(row))
    game = next(filter(None, comments), None)

    if header := _best_header(above, first_deal, context):
        number, names = header
    elif first_deal:
        counts = [count_cards(cell, options) for cell in first_deal]
        alone = len(counts) == 1 or 2 * max(counts) <= size or (all(counts) and sum(counts) == size)
        cards_then_more = sum(counts) >= size and max(counts) == 1 and not counts[-1]
        if alone and not (cards_then_more or options.column or options.id_column):
            return None
        number, names = above[-1][0] if above else 0, [""] * len(first_deal)
    elif (
        len(rows) > 1 and _may_be_header(rows[0][1], context) and len(rows[0][1]) == len(rows[1][1])
    ):
        number, names = rows[0]
    else:
        return None
    sample = [row for at, row in rows if at > number and _is_data(row)][:_SAMPLE_ROWS]
    return TableHead(names, number, sample, game)


def _best_header(
    rows: Sequence[tuple[int, Row]], first_deal: Row, context: ReadContext
) -> tuple[int, Row] | None:
    """Which of the rows above the first deal names the columns; the others are titles."""
    known = {number: _known_names(row, context) for number, row in rows}
    wide = {number for number, row in rows if 2 <= len(first_deal) <= len(row)}
    headers = [
        (n, row) for n, row in rows if _may_be_header(row, context) and (known[n] or n in wide)
    ]
    # One known name may be a title's word, so it counts for less than being as wide as the data.
    headers = [(n, row) for n, row in headers if known[n] > 1] or headers
    headers = [(n, row) for n, row in headers if n in wide] or headers
    return max(reversed(headers), key=lambda header: known[header[0]], default=None)  # ties: lowest


def delimited_rows(lines: Iterable[tuple[int, str]], delimiter: str) -> Iterator[NumberedRow]:
    """Rows, each numbered by its first line. A quote left open spoils only its own line."""
    source = iter(lines)
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def take() -> Iterator[str]:
        while line := again.popleft() if again else next(source, None):
            taken.append(line)
            yield line[1].replace("\0", "") + "\n"

    reader = csv.reader(take(), delimiter=delimiter, skipinitialspace=True)
    while True:
        try:
            row = next(reader, None)
        except csv.Error:
            row = None
        if not taken:
            return
        if row is None or (len(taken) > 1 and not _closes_its_quotes(taken, delimiter)):
            row = None
            again.extendleft(reversed(taken[1:]))
            reader = csv.reader(take(), delimiter=delimiter, skipinitialspace=True)
        yield taken[0][0], row
        taken.clear()


def _closes_its_quotes(lines: Sequence[tuple[int, str]], delimiter: str) -> bool:
    texts = [text.rstrip() + "\n" for _, text in lines]
    try:
        next(csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _trimmed(row: Row) -> Row:
    """The row without the empty cells at its end."""
    return row[: max((at for at, cell in enumerate(row, 1) if cell.strip()), default=0)]


def _is_data(row: Row) -> bool:
    """Whether the row is not empty, a comment or a ruled line. An id may be #1."""
    if row and row[0][:1].isalnum():
        return True
    filled = [cell for cell in row if cell.strip()]
    if filled and row[0].startswith(("#", "//", "```")):
        return len(filled) > 1 and not row[0].startswith(("# ", "//"))
    return not all(map(_RULED.fullmatch, filled))


def _has_deal(row: Row, context: ReadContext) -> bool:
    return 2 * sum(count_cards(cell, context.options) for cell in row) > len(context.deck)


def _names_a_series(row: Row, context: ReadContext) -> bool:
    """Whether the row is a header such as c1, c2, c3, and not cards or integers that look alike."""
    series = [row[index].strip() for index in numbered_columns(row)]
    if series and all(name.isdecimal() for name in series):
        in_order = series == [name.strip() for name in row if name.strip() in series]
        return in_order and (not context.options.cards or len(series) < len(row))
    return bool(series) and any(count_cards(name, context.options) == 0 for name in series)


def _known_names(names: Row, context: ReadContext) -> int:
    """How much a row sounds like a header. A name that the user gave, or a series, counts twice."""
    options = context.options
    plain = [plain_name(name) for name in names if name.strip()]
    asked = {plain_name(name) for name in (options.column, options.id_column) if name}
    ours, theirs = sum(name in KNOWN_NAMES for name in plain), sum(name in asked for name in plain)
    return ours + 2 * theirs + (2 if _names_a_series(names, context) else 0)


def _may_be_header(row: Row, context: ReadContext) -> bool:
    if _names_a_series(row, context):
        return True
    names = [name for name in row if name.strip()]
    if len(row) < 2 and not context.options.column:
        return False
    if row[0].startswith(("# ", "//")) and plain_name(row[0]) not in KNOWN_NAMES:
        return False
    data = sum(means_numbers(name) or count_cards(name, context.options) > 0 for name in names)
    return 2 * data < len(names)
