"""Whether a row of a table names its columns, or is a title, or a row of data gone wrong."""

import re
from collections.abc import Sequence

from elevens.cards import Card
from elevens.reading.containers.grids import Row, cell_at
from elevens.reading.context import Context
from elevens.reading.deal_numbers import counts_up, means_numbers
from elevens.reading.labels import plain_name
from elevens.reading.roles import is_known_name, numbered_columns

# What stands in a cell whose deal is yet to come, or was lost.
_PLACEHOLDER = re.compile(
    r"(?i)\W*(?:tb[acd]|to ?do|n/?a|nan|none|null|nil|missing|pending|unknown|error|lost|x+)?\W*"
)


def best_header(
    rows: Sequence[tuple[int, Row]], first_deal: Row, context: Context
) -> tuple[int, Row] | None:
    """Which of the rows above the first deal names the columns; the others are titles."""
    known = {number: known_names(row, context) for number, row in rows}
    wide = {number for number, row in rows if 2 <= len(first_deal) <= len(row)}
    headers = [
        (n, row) for n, row in rows if may_be_header(row, context) and (known[n] or n in wide)
    ]
    # One known name may be a title's word, so it counts for less than being as wide as the data.
    headers = [(n, row) for n, row in headers if known[n] > 1] or headers
    headers = [(n, row) for n, row in headers if n in wide] or headers
    # Of equals, the lowest is nearest to the deals. With no deal below, lower rows are the data.
    in_order = reversed(headers) if first_deal else headers
    return max(in_order, key=lambda header: known[header[0]], default=None)


def names_a_series(row: Row, context: Context) -> bool:
    """Whether the row is a header such as c1, c2, c3, and not cards or integers that look alike."""
    if len(row) == 2 and [cell.strip() for cell in row] == ["", "0"]:
        return True  # as pandas heads a Series
    series = [row[index].strip() for index in numbered_columns(row)]
    if series and all(name.isdecimal() for name in series):
        in_order = series == [name.strip() for name in row if name.strip() in series]
        return in_order and (len(series) < len(row) or not _fit_the_scheme(series, context))
    return bool(series) and any(context.options.count(name) == 0 for name in series)


def _fit_the_scheme(numbers: Sequence[str], context: Context) -> bool:
    """Whether numbers that count up may be cards, in the scheme that the user named.

    0 to 51 is a deck in its new order in `suits-cdhs`, but can only be a header in
    `suits-cdhs-from-1`, which has no 0. A row of another length is not judged here.
    """
    if not context.options.cards:
        return False
    tokens = context.options.scan(" ".join(numbers))
    return len(numbers) != context.size or all(isinstance(token, Card) for token in tokens)


def only_numbers_its_columns(header: Row) -> bool:
    """Whether it is the header that pandas writes for columns with no names.

    >>> only_numbers_its_columns(["", "0", "1", "2"]), only_numbers_its_columns(["d1", "0", "1"])
    (True, False)
    """
    return counts_up([name.strip() for name in header if name.strip()]) or list(header) == ["", "0"]


def known_names(names: Row, context: Context) -> int:
    """How much a row sounds like a header. A name that the user gave, or a series, counts twice."""
    options = context.options
    plain = [plain_name(name) for name in names if name.strip()]
    asked = {plain_name(name) for name in (options.column, options.id_column) if name}
    ours, theirs = sum(map(is_known_name, plain)), sum(name in asked for name in plain)
    return ours + 2 * theirs + (2 if names_a_series(names, context) else 0)


def may_be_header(row: Row, context: Context) -> bool:
    """Whether most of the row is names, and not cards or numbers."""
    if names_a_series(row, context):
        return True
    names = [name for name in row if name.strip()]
    if len(row) < 2 and not context.options.column:
        return False
    if row[0].startswith(("# ", "//")) and not is_known_name(row[0]):
        return False
    data = sum(means_numbers(name) or context.options.count(name) > 0 for name in names)
    return 2 * data < len(names)


def is_like_data(row: Row, below: Sequence[Row], context: Context) -> bool:
    """Whether a row with no name that we know is a faulty deal: `a,TBD` above `b,TC 4S …`."""
    for column, cell in enumerate(row):
        under = cell_at(below[-1], column)
        is_the_deal = means_numbers(under) or context.options.count(under) > 1
        if is_same_id(cell.strip(), under):
            return True
        if is_the_deal and cell.strip() and _PLACEHOLDER.fullmatch(cell):
            return True
    return False


def is_unlike_data(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row's first cell is a name where the others have numbers, or no such name."""
    shapes = {_shape(cell_at(each, 0)) for each in below}
    return _shape(row[0]) not in shapes and not re.search(r"\d", row[0])


def is_same_id(cell: str, other: str) -> bool:
    """Whether two cells are ids of one series: a and b, d1 and d12, or two dates.

    >>> is_same_id("d1", "d12"), is_same_id("a", "b"), is_same_id("key", "bob")
    (True, True, False)
    """
    if len(cell) == len(other) == 1:
        return _shape(cell) == _shape(other)
    stem, other_stem = (re.sub(r"\d+", "0", text) for text in (cell, other))
    return "0" in stem and stem == other_stem


def _shape(cell: str) -> str:
    """Anna is Aa, and d12 is a0."""
    kinds = (
        "0" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else c for c in cell
    )
    return re.sub(r"(.)\1+", r"\1", "".join(kinds).strip())
