"""The records of one input: the only place where a cutter is run."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice

from elevens.basics.english import quoted
from elevens.basics.errors import DealError
from elevens.reading.arguments import Input
from elevens.reading.context import Context, Reading, Said
from elevens.reading.deal_numbers import means_numbers, rounded_numbers
from elevens.reading.entry import Entry, Field, PackedLines
from elevens.reading.file_names import doubt_from_path, from_path, name_of_its_series
from elevens.reading.interpreter.record import Record, record_of
from elevens.reading.labels import COUNTS, role_of
from elevens.reading.limits import FIRST_ENTRIES, UNUSED_LINES_AN_ENTRY
from elevens.reading.named_game import from_fields
from elevens.rules.model import Rules

_MOST_HEEDED = 20  # of the first record's other cells
Item = Record | PackedLines


def records_of(
    given: Input, reading: Reading, *, in_bulk: bool = False, is_a_layout: bool = False
) -> Generator[Item, None, None]:
    """At least one record. A file of a folder that cannot be read gives one that is an error.

    Only `in_bulk` gives any `PackedLines`.
    """
    context = Context(reading, given.located, _said_by_its_path(given, reading))
    context.in_bulk, context.is_a_layout = in_bulk, is_a_layout
    try:
        items = _items(given, context)
        head: list[Item] = []
        for item in islice(items, FIRST_ENTRIES):
            head.append(item)
            if isinstance(item, PackedLines):
                break
        if not head:
            is_file = given.text is None
            raise DealError("it is empty, or holds no deal" if is_file else "no cards were given")
        _mark_rounded_numbers([item for item in head if isinstance(item, Record)])
        yield from chain(head, items)
    except DealError as error:
        if not given.in_folder:
            raise DealError(given.located(error)) from None
        yield record_of(Entry(0, unit="", id=given.name, error=str(error)), context)


def _said_by_its_path(given: Input, reading: Reading) -> Said:
    """A name is weaker evidence than the content, and none at all beside a game that was chosen."""
    named = from_fields(given.partition)
    if named or reading.choice.game is not None or not given.name:
        return Said(named)
    return _said_by_the_name(name_of_its_series(given.name), reading.usual)


@lru_cache(maxsize=64)  # the names in a folder mostly differ only in their digits
def _said_by_the_name(path: str, usual: Rules) -> Said:
    filed_as = from_path(path)
    doubt = doubt_from_path(path, (filed_as and filed_as.rules) or usual)
    return Said(mention=doubt, filed_as=filed_as)


def _items(given: Input, context: Context) -> Iterator[Item]:
    if given.text and "\n" not in given.text and _needs_no_cutting(given.text, context):
        label = "layout" if context.is_a_layout else ""
        yield record_of(Entry(1, fields=[Field(label, given.text)], said=context.said), context)
        return
    from elevens.reading.bulk.feed import Feed  # slow to load, and a number needs none of them
    from elevens.reading.forms import cut_file
    from elevens.reading.models import shape_of

    with given.open() as file:
        feed = Feed()
        for count, entry in enumerate(cut_file(file, context, feed, given.is_on_disk), 1):
            if isinstance(entry, PackedLines):
                context.spare_lines += UNUSED_LINES_AN_ENTRY * len(entry.numbers)
                yield entry
                continue
            context.spare_lines += UNUSED_LINES_AN_ENTRY
            record = record_of(entry, context)
            if count == 1:
                _heed_its_cells(record, context)
                _check_ids_are_deal_numbers(record, context)
            yield record
            if context.in_bulk and count > FIRST_ENTRIES and feed.may_follow(entry):
                for rows in feed.rows_like(entry, partial(shape_of, record, context.reading)):
                    context.spare_lines += UNUSED_LINES_AN_ENTRY * len(rows.numbers)
                    yield rows


def _needs_no_cutting(line: str, context: Context) -> bool:
    """Whether the line is just a deal number, a range, or a whole deal in short spellings."""
    return means_numbers(line) or (not context.is_a_layout and context.is_just_a_deal(line))


def _check_ids_are_deal_numbers(first: Record, context: Context) -> None:
    """The rows of a batch have no cards. They say so if their ids are the user's own numbers."""
    if "winnable" not in first.extra or first.id:
        return
    if "deal_is" in first.extra:
        raise DealError("these results have your own ids and no cards; give the file of the deals")
    if first.is_numbered:
        context.warn("these results have no cards, so their ids are read as deal numbers")


def _heed_its_cells(first: Record, context: Context) -> None:
    """What passes through may yet speak of another game or order, as a comment does."""
    for name, cell in islice({"id": first.id, **first.extra}.items(), _MOST_HEEDED):
        if 0 < len(cell) < context.size and not first.said.game and role_of(name) not in COUNTS:
            context.heed(quoted(name), f"{name}: {cell}", may_name=False)
    own, heard = first.said, context.said
    first.said = replace(
        own, mention=own.mention or heard.mention, top_last=heard.top_last, pysol=heard.pysol
    )


def _mark_rounded_numbers(records: list[Record]) -> None:
    """Only together do a column's numbers show that their last digits are lost."""
    texts = [record.deal.text.strip() if record.deal else "" for record in records]
    if rounded := rounded_numbers(texts):
        for record, text in zip(records, texts, strict=True):
            if text in rounded:
                record.error = (
                    f"{text} looks rounded by a spreadsheet or a float, as every long number here "
                    f"does; keep them as text, or if it is meant, write {text}..{text}"
                )
        if len(records) == FIRST_ENTRIES:  # and those to come cannot be marked
            raise DealError(next(record.error for record in records if record.error))
