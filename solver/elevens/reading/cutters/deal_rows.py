"""Tables of deals, from CSV, TSV or a workbook: finding the header, and reading the rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from elevens.basics.errors import DealError
from elevens.basics.naming import argument
from elevens.cards import Card
from elevens.reading.containers.grids import (
    SPACES,
    NumberedRow,
    Row,
    cell_at,
    delimited_rows,
    is_data,
    trimmed,
    usual_width,
)
from elevens.reading.containers.streams import DELIMITERS
from elevens.reading.context import Context
from elevens.reading.cutters import headers
from elevens.reading.cutters.card_rows import CardTable
from elevens.reading.cutters.card_rows_finding import find_card_table
from elevens.reading.cutters.lines import ROW_LABEL, parse_line
from elevens.reading.deal_numbers import means_numbers
from elevens.reading.entry import Entry, Field
from elevens.reading.labels import COUNTS, PARTS, is_a_total, role_of
from elevens.reading.limits import MAX_COLUMNS
from elevens.reading.roles import Roles, roles_of, unnamed_number_column

_HEADER_ROWS = 60
_SAMPLE_ROWS = 12
_EXCEL_HINT = re.compile(r"\"?sep=(.)\"?")
_MOST_SPACED_COLUMNS = 8
_MOST_SPACED_CARDS = 30
_LONGEST_TITLE = 80

_Rows = Sequence[tuple[int, Row]]


@dataclass(frozen=True)
class DealTable:
    """How a table with a deal in each row begins."""

    names: Row  # empty strings where there is no header
    above: int  # the number of the header's row, or of the last title; the data is below it
    sample: Sequence[Row]
    is_doubtful: bool = False  # the header may be a row of data

    def cut(self, rows: Iterable[NumberedRow], context: Context, unit: str) -> Iterator[Entry]:
        """An entry for each row of data."""
        names = self.names
        if not names:
            raise DealError("the table has no columns")
        if len(names) > MAX_COLUMNS:
            raise DealError(f"a table may have at most {MAX_COLUMNS:,} columns")
        roles = roles_of(names, self.sample, context)
        read = {*roles.of_a_plain_deal, *dict(roles.others)}
        unread = [at for at in range(len(names)) if at not in read]
        for number, row in rows:
            if row is None:
                yield Entry(number, unit, error="a quote is not closed, or a cell is far too long")
            elif number > self.above and is_data(row) and row[: len(names)] != names:
                for at in (at for at in unread if cell_at(row, at)):
                    context.pass_over(f"{unit} {number}, column {at + 1}", row[at])
                yield self._entry(Entry(number, unit, said=context.said, roles=roles), row, roles)
            elif row := trimmed(row):
                self._heed(number, f"{unit} {number}", row, roles.deal, context)
            else:
                context.skip()

    def _entry(self, entry: Entry, row: Row, roles: Roles) -> Entry:
        width = len(self.names)
        cells = [*row[:width], *[""] * (width - len(row))]
        if beyond := " ".join(row[width:]).strip():
            cells[-1] += f" {beyond}"  # a deal with commas and no quotes
            if width - 1 not in roles.deal:
                entry.error = "it has more cells than the header; put a cell with commas in quotes"
        if is_a_total(cells[roles.id or 0]) and any(means_numbers(cells[at]) for at in roles.deal):
            entry.error = "this looks like a row of totals, not a deal; remove or rename it"
        entry.fields = list(map(Field, roles.names, cells))
        return entry

    def _heed(
        self, number: int, place: str, row: Row, deal: Sequence[int], context: Context
    ) -> None:
        """Comments and the header are harmless, and so is a title unless it may be data."""
        is_header = row == trimmed(self.names)
        is_title = number <= self.above and is_data(row) and not is_header
        has_number = len(row) in (1, len(self.names)) and any(
            means_numbers(row[min(at, len(row) - 1)]) for at in deal[:1]
        )
        if number == self.above and self.is_doubtful:
            context.pass_over(place, " ".join(row), "is taken for a header")
        elif is_title and (has_number or not any(self.names)):
            context.pass_over(place, " ".join(row), "is taken for a title")
        elif not is_header:
            context.heed(place, ",".join(row))
        elif not headers.only_numbers_its_columns(row):
            context.hides_a_deal(place, ",".join(row))


Table = DealTable | CardTable


def table_with_names(names: Row, head: Sequence[tuple[int, Row]], context: Context) -> Table:
    """The table of a format that keeps the names apart from the rows."""
    sample = [row for _, row in head[:_HEADER_ROWS]]
    return find_card_table(head, context, names) or DealTable(names, 0, sample)


def find_table(head: Sequence[NumberedRow], context: Context) -> Table | None:
    """The table that these first rows begin, or None if they have nothing but deals."""
    return find_card_table(head, context) or find_deal_table(head, context)


def find_delimited(head: Sequence[str], context: Context) -> tuple[Table, str] | None:
    """The table that these first lines begin and its delimiter, or None if they are plain text."""
    if any(map(_is_labelled, head[:_HEADER_ROWS])):
        return None
    hint = _EXCEL_HINT.fullmatch(head[0].strip(" ")) if head else None
    delimiters = [d for d in DELIMITERS if any(d in line for line in head)] or [","]
    is_one_column = delimiters == [","] and not any("," in line for line in head)
    lines = head[:_HEADER_ROWS] if is_one_column and not context.options.column else head
    found = []
    for delimiter in hint[1] if hint and hint[1] in DELIMITERS else delimiters:
        if table := find_table(list(delimited_rows(enumerate(lines, 1), delimiter)), context):
            found.append((table, delimiter))

    def known_then_all_names(each: tuple[Table, str]) -> tuple[bool, int, int]:
        names = each[0].names
        filled = sum(1 for name in names if name.strip())
        return isinstance(each[0], CardTable), headers.known_names(names, context), filled

    best = max(found, key=known_then_all_names, default=None)
    if best and any(known_then_all_names(best)[:2]):
        return best
    spaced = _find_spaced(head, context)
    return spaced if spaced and (not best or isinstance(spaced[0], CardTable)) else best


def _find_spaced(head: Sequence[str], context: Context) -> tuple[Table, str] | None:
    """A table with only spaces between its cells: a numbered list, or levels and their seeds."""
    start = [line for line in head[:_HEADER_ROWS] if line.strip()]
    if 2 * sum(map(str.isdecimal, start)) > len(start):
        return None  # a list of numbers, spared the work below
    first = [row for _, row in delimited_rows(enumerate(start[:_SAMPLE_ROWS]), SPACES) if row]
    if usual_width(first) > _MOST_SPACED_CARDS:
        return None  # a deal a line, likewise
    rows = list(delimited_rows(enumerate(head, 1), SPACES))
    if table := find_card_table(rows, context):
        return table, SPACES
    cells = [row for _, row in rows if row and is_data(row)]
    if not 2 <= usual_width(cells) <= max(map(len, cells), default=0) <= _MOST_SPACED_COLUMNS:
        return None
    if 2 * sum(map(_reads_as_text, start)) >= len(start):
        return None
    deals = find_deal_table(rows, context)
    if deals and unnamed_number_column(deals.sample, context) is not None:
        return deals, SPACES
    return (deals, SPACES) if deals and headers.known_names(deals.names, context) > 1 else None


def _reads_as_text(text: str) -> bool:
    """Whether a line of several words has a meaning in plain text, as "Seed: 12" has."""
    line = parse_line(text)
    is_labelled = line.role or ROW_LABEL.match(line.text)
    return bool(line.notes or is_labelled or (not line.label and means_numbers(line.text)))


def _is_labelled(text: str) -> bool:
    """Whether a line is such as "Stock: 3S, TS", which no table has."""
    label, _, rest = text.partition(":")
    is_a_cell = any(mark in label for mark in DELIMITERS)
    return bool(rest.strip(" ,;\t")) and not is_a_cell and role_of(label) in PARTS | COUNTS


def find_deal_table(head: Sequence[NumberedRow], context: Context) -> DealTable | None:
    """The table that these first rows begin, if it has a deal in each row."""
    options = context.options
    rows = [(number, trimmed(row)) for number, row in head[:_HEADER_ROWS] if row and trimmed(row)]
    first = next((at for at, (_, row) in enumerate(rows) if _has_deal(row, context)), len(rows))
    first_deal = rows[first][1] if first < len(rows) else ()
    data = [(number, row) for number, row in rows if is_data(row)]
    if header := headers.best_header(rows[:first], first_deal, context):
        return _under_header(header, data, context)
    if len(data) > 1 and list(data[0][1]) == ["0", "1"] and data[1][1][0] in ("0", "1"):
        raise DealError("its first row may only number the columns, as pandas does; name them")
    if first_deal:
        is_asked_for = options.column or options.id_column
        if _is_just_a_deal(first_deal, context) and not is_asked_for:
            return None
        return _without_header(data, first_deal)
    width = usual_width(row for _, row in data)
    wide = [row for _, row in data if len(row) == width]
    if not wide or (width < 2 and not options.column):
        return None
    _refuse_thousands(wide, context)
    column = unnamed_number_column(wide, context)
    if column is not None and means_numbers(wide[0][column]):
        return _without_header(data, wide[0])
    if len(data) > 1 and headers.may_be_header(data[0][1], context) and len(data[0][1]) == width:
        return _under_header(data[0], data, context)
    has_numbers = column is not None or (options.column or "").isdecimal()
    return _without_header(data, wide[-1]) if has_numbers and width > 1 else None


def _under_header(header: tuple[int, Row], data: _Rows, context: Context) -> DealTable:
    """The table below a header; or if that is more like a faulty row, the table that has it."""
    number, names = header
    sample = [row for at, row in data if at > number][:_SAMPLE_ROWS]
    if headers.known_names(names, context) or not sample:
        return DealTable(names, number, sample)
    if headers.is_like_data(names, sample, context):
        return _without_header(data, sample[-1])
    return DealTable(names, number, sample, is_doubtful=not headers.is_unlike_data(names, sample))


def _without_header(data: _Rows, model: Row) -> DealTable:
    """Above the data, only a lone cell that is unlike the data's first is a title."""
    above = 0
    for number, row in data:
        is_lone = len(row) == 1 and len(row[0]) < _LONGEST_TITLE and not means_numbers(row[0])
        if not is_lone or headers.is_same_id(row[0], model[0]):
            break
        above = number
    sample = [row for number, row in data if number > above][:_SAMPLE_ROWS]
    return DealTable([""] * max(len(model), usual_width(sample)), above, sample)


def _refuse_thousands(rows: Sequence[Row], context: Context) -> None:
    is_grouped = all(re.fullmatch(r"\d{1,3}(?:,\d{3})+", ",".join(row)) for row in rows)
    is_pairs = len(rows[0]) == 2 and unnamed_number_column(rows, context) is not None
    if is_grouped and is_pairs and not context.options.column:
        level, seed = rows[0]
        raise DealError(
            f"its first row may be deal {level}{seed}, or level {level} and deal {seed}; write "
            f"numbers with nothing between their digits, or give {argument('column', 2)}"
        )


def _is_just_a_deal(row: Row, context: Context) -> bool:
    """Whether the row has only cards, perhaps after an id, so that it reads as a line of text."""
    size = context.size
    counts = [context.options.count(cell) for cell in row]
    alone = len(counts) == 1 or 2 * max(counts) <= size or (all(counts) and sum(counts) == size)
    cards_then_more = sum(counts) >= size and max(counts) == 1 and not counts[-1]
    tokens = context.options.scan(" ".join(row))  # a rank and its suit may have a cell each
    is_exact = len(tokens) == size and all(isinstance(token, Card) for token in tokens)
    return is_exact or (alone and not cards_then_more)


def _has_deal(row: Row, context: Context) -> bool:
    if not is_data(row) or headers.names_a_series(row, context):
        return False
    return 2 * sum(context.options.count(cell) for cell in row) > context.size
