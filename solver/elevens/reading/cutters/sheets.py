"""The sheets of a workbook, once their cells are text: each is a table, plain lines, or notes."""

from collections.abc import Iterable
from itertools import chain, islice

from elevens.basics.errors import DealError
from elevens.reading.bulk.feed import Feed
from elevens.reading.bulk.notations import cell_spans
from elevens.reading.containers.workbooks import NEVER_COMPUTED, NO_VALUE, Rows, Sheet, Workbook
from elevens.reading.context import Context
from elevens.reading.cutters.deal_rows import find_table
from elevens.reading.cutters.lines import parse_line
from elevens.reading.cutters.text import TextCutter
from elevens.reading.cutters.text_plan import plan_text
from elevens.reading.deal_numbers import means_numbers
from elevens.reading.entry import Entry, Items
from elevens.reading.limits import HEAD_ROWS


def cut_workbook(data: bytes, context: Context, feed: Feed) -> Items:
    """The entries of an XLSX file. One that rests on a formula with no value is an error."""
    book, found = Workbook(data), False
    try:
        for entry in cut_sheets(book.sheets, context, feed):
            found = True
            if isinstance(entry, Entry) and _lacks_a_value(entry):
                entry.error = f"it has {NEVER_COMPUTED}"
            yield entry
    except DealError:
        if found or not book.first_uncomputed:  # else the formula is the likelier cause
            raise
    if book.first_uncomputed:
        if not found:
            raise DealError(f"{book.first_uncomputed} has {NEVER_COMPUTED}")
        context.warn(f"{book.first_uncomputed} has {NEVER_COMPUTED}")


def _lacks_a_value(entry: Entry) -> bool:
    idle = entry.roles.extra if entry.roles else ()
    return any(NO_VALUE in each.text for at, each in enumerate(entry.fields) if at not in idle)


def cut_sheets(sheets: Iterable[Sheet], context: Context, feed: Feed) -> Items:
    """The entries of every visible sheet that has some. No sheet speaks for another."""
    found, refusals, said = False, [], context.said
    for title, is_visible, rows in sheets:
        context.say(said)
        context.heed(f"the name of sheet {title!r}", title)
        try:
            entries = _cut_sheet(rows, context, feed, f"sheet {title!r}, row" if found else "row")
            first = list(islice(entries, 1))
        except DealError as error:
            refusals += [(title, error)] if is_visible else []
            continue
        if first and not is_visible:
            context.warn(f"sheet {title!r} is hidden, so its deals are not read")
            continue
        yield from chain(first, entries)
        found = found or bool(first)
    for title, refusal in refusals:
        if not found:
            raise refusal
        context.warn(f"sheet {title!r} is passed over: {refusal}")


def _cut_sheet(rows: Rows, context: Context, feed: Feed, unit: str) -> Items:
    head = list(islice(rows, HEAD_ROWS))
    if table := find_table(head, context):
        feed.notation = cell_spans
        return table.cut(feed.rows(chain(head, rows)), context, unit)
    texts = [" ".join(row) for _, row in head]
    every_line = ((number, " ".join(row)) for number, row in chain(head, rows))
    for line in map(parse_line, texts):
        if line.heading_number or means_numbers(line.text) or context.options.count(line.text):
            drawn = feed.rows((number, [text]) for number, text in every_line)
            cutter = TextCutter(plan_text(texts, context), context, unit)
            return cutter.cut(((number, text) for number, (text,) in drawn), feed)
    for number, text in every_line:  # a sheet of notes
        context.hides_a_deal(f"{unit} {number}", text)
    return iter(())
