"""Deals from whatever a user names: numbers, ranges, cards, files, folders, standard input."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice

from elevens.cards import Card, decode, encode
from elevens.cards.chunks import CardChunk, Chunk, NumberChunk, NumberIds
from elevens.errors import DealError
from elevens.formats.entry import Entry, PackedLines
from elevens.formats.ranges import DealRange, means_numbers
from elevens.inputs.arguments import Argument, Input, input_of, inputs_of
from elevens.inputs.checking import meaning, whole_deal
from elevens.inputs.options import GameChoice, ReadOptions
from elevens.inputs.setting import Setting
from elevens.position import Position
from elevens.rules.model import Rules
from elevens.wording import quoted

__all__ = ["GameChoice", "ReadOptions", "Source", "open_sources", "read_cards", "read_one"]

_DEFAULTS = ReadOptions()
_ENTRIES_FOR_COLUMNS = 200  # so many of each file are read before the columns are fixed
_MOST_ROWS = 4096  # in a chunk that is put together row by row
_SHORT_RUN = 256  # packed lines so few join their neighbours' chunk


def read_cards(
    text: Argument, deck: Sequence[Card], options: ReadOptions = _DEFAULTS
) -> tuple[str, tuple[Card, ...]]:
    """The id and the cards of the one deal that a DEAL argument names, for any deck."""
    entry, meant = read_one(text, Setting(GameChoice(), options, deck))
    return entry.id, whole_deal(entry, meant)


def read_one(argument: Argument, setting: Setting) -> tuple[Entry, tuple[Card, ...] | Position]:
    """The one entry that a DEAL argument names, with an id, and its cards or position."""
    given = input_of(argument)
    with closing(_entries(given, setting)) as entries:
        entry, *others = (each for each in islice(entries, 2) if isinstance(each, Entry))
    meant = _located_meaning(given, entry, setting)
    for other in others:
        _located_meaning(given, other, setting)
    if others or (isinstance(meant, DealRange) and meant.count > 1):
        raise DealError(given.located("there is more than one deal; `elevens batch` takes many"))
    name = given.name.rpartition("/")[2] if given.path else "cards"
    if isinstance(meant, DealRange):
        name, codes = next(meant.deals(encode(setting.deck)))
        meant = decode(codes)
    entry.id = entry.id or name
    return entry, meant


def open_sources(
    texts: Sequence[Argument], rules: Rules | GameChoice, options: ReadOptions = _DEFAULTS
) -> "Source":
    """The deals of SOURCE arguments. With a GameChoice, the input may name the game."""
    if sum(text == "-" for text in texts) > 1:
        raise DealError("standard input can be read only once")
    choice = GameChoice(rules) if isinstance(rules, Rules) else rules
    return Source([given for text in texts for given in inputs_of(text)], Setting(choice, options))


class Source:
    """Deals to be read once, in order. Making one looks at the start of every input.

    An input that cannot be read at all raises DealError; a faulty deal becomes an error row.
    """

    def __init__(self, inputs: Sequence[Input], setting: Setting) -> None:
        setting.takes_packed_lines = True
        self._inputs, self._setting = inputs, setting
        self._begun: dict[int, Iterator[Entry | PackedLines]] = {}
        self._columns: dict[str, None] = {}
        counts = [self._look_at(index, given) for index, given in enumerate(inputs)]
        self.rules = setting.rules
        self.total = None if None in counts else sum(filter(None, counts))
        self.columns = tuple(self._columns)  # the user's other columns
        self.paths = tuple(given.path for given in inputs if given.path)
        self.warnings = setting.warnings  # may grow while the chunks are read
        self._deck = encode(self.rules.deck)

    def chunks(self, numbers_per_chunk: int) -> Iterator[Chunk]:
        """The deals, in chunks whose boundaries depend on the input and the argument alone."""
        rows = _Rows(self.columns, min(numbers_per_chunk, _MOST_ROWS))
        for index, given in enumerate(self._inputs):
            prefix = f"{given.name or 'cards'}:" if len(self._inputs) > 1 else ""
            for item in self._begun.pop(index, None) or _entries(given, self._setting):
                if isinstance(item, PackedLines):
                    yield from self._take_lines(item, given, prefix, rows, numbers_per_chunk)
                else:
                    yield from self._take_entry(item, given, prefix, rows, numbers_per_chunk)
        yield from rows.flush()

    def _look_at(self, index: int, given: Input) -> int | None:
        """Learn the input's game and columns, and return how many deals it has if that is known."""
        entries = _entries(given, self._setting)
        head: list[Entry | PackedLines] = []
        for item in islice(entries, _ENTRIES_FOR_COLUMNS):
            head.append(item)
            if isinstance(item, PackedLines):
                break
            self._columns |= dict.fromkeys(item.extra)
        self._setting.settle(head[0].game)
        if index == 0 or not (given.path and given.path.is_file()):
            self._begun[index] = chain(head, entries)
        else:
            entries.close()  # a folder may have more files than can be open at once
        first = head[0]
        if given.text is not None and "\n" not in given.text.strip() and len(head) == 1:
            if isinstance(first, PackedLines):
                return len(first.numbers)
            meant = _located_meaning(given, first, self._setting)
            return meant.count if isinstance(meant, DealRange) else 1
        if not given.in_folder:
            numbered = isinstance(first, Entry) and means_numbers(first.deal or "")
            try:
                self._setting.admit(first.game, numbered)
            except DealError as error:
                raise DealError(given.located(error)) from None
        return None

    def _take_lines(
        self, lines: PackedLines, given: Input, prefix: str, rows: "_Rows", most: int
    ) -> Iterator[Chunk]:
        ids, size = NumberIds("" if lines.numbered else prefix, lines.numbers), len(self._deck)
        try:
            self._setting.admit(lines.game)
        except DealError as error:
            for number in lines.numbers:
                yield from self._take_entry(Entry(number, error=str(error)), given, prefix, rows, 1)
            return
        if len(ids) < _SHORT_RUN or self.columns:
            for at, name in enumerate(ids):
                yield from rows.add(name, lines.cards[at * size : (at + 1) * size])
            return
        yield from rows.flush()
        for at in range(0, len(ids), most):
            yield CardChunk(ids[at : at + most], lines.cards[at * size : (at + most) * size])

    def _take_entry(
        self, entry: Entry, given: Input, prefix: str, rows: "_Rows", most: int
    ) -> Iterator[Chunk]:
        name = entry.id or f"{prefix}{entry.number}"
        for column in entry.extra.keys() - self._columns.keys() if entry.extra else ():
            self._setting.warn(f"{quoted(column)} first appears too late to be passed through")
        try:
            meant = self._codes_or_numbers(entry)
        except DealError as error:
            message = given.located(error, entry.place)
            yield from rows.add(name, self._deck, entry, message)
            return
        if isinstance(meant, bytes):
            yield from rows.add(name, meant, entry)
        elif meant.prefix or self.columns or (meant.count == 1 and given.text is None):
            for number, codes in meant.deals(self._deck):
                yield from rows.add(
                    entry.id if entry.id and meant.count == 1 else number, codes, entry
                )
        else:
            yield from rows.flush()
            for first in range(meant.first, meant.last + 1, most):
                yield NumberChunk(first, min(most, meant.last + 1 - first))

    def _codes_or_numbers(self, entry: Entry) -> bytes | DealRange:
        if entry.deal and not entry.error and len(entry.deal) >= 2 * len(self._deck) - 1:
            listed = entry.deal.startswith('["') and entry.deal.endswith('"]')
            text = entry.deal[1:-1] if listed else entry.deal
            as_packer_reads = not entry.ordered or self._setting.options.top == "first"
            if as_packer_reads and (codes := self._setting.packer.pack(text.encode())):
                self._setting.admit(entry.game)
                return codes
        meant = meaning(entry, self._setting)
        return meant if isinstance(meant, DealRange) else encode(whole_deal(entry, meant))


class _Rows:
    """The chunk that is being put together."""

    def __init__(self, columns: Iterable[str], most: int) -> None:
        self._columns, self._most = tuple(columns), most
        self._clear()

    def add(
        self, name: str, codes: bytes, entry: Entry | None = None, error: str = ""
    ) -> list[CardChunk]:
        """Add a row, and return the chunk if that fills it."""
        if error:
            self._errors[len(self._ids)] = error
        self._ids.append(name)
        self._cards += codes
        for column, cells in self._extra.items():
            cells.append(entry.extra.get(column, "") if entry else "")
        return self.flush() if len(self._ids) >= self._most else []

    def flush(self) -> list[CardChunk]:
        """The chunk so far, if it has any rows."""
        chunk = CardChunk(self._ids, bytes(self._cards), self._errors, self._extra)
        self._clear()
        return [chunk] if chunk.count else []

    def _clear(self) -> None:
        self._ids: list[str] = []
        self._cards = bytearray()
        self._errors: dict[int, str] = {}
        self._extra: dict[str, list[str]] = {column: [] for column in self._columns}


def _entries(given: Input, setting: Setting) -> Generator[Entry | PackedLines, None, None]:
    """At least one entry. A file of a folder that cannot be read gives one that is an error."""
    if given.text and "\n" not in given.text and means_numbers(given.text):
        yield Entry(1, deal=given.text)
        return
    from elevens.formats.documents import (
        read_document,  # slow to load, and a number needs none of it
    )

    try:
        with given.open() as file:
            entries = read_document(file, setting)
            if (first := next(entries, None)) is None:
                raise DealError(
                    "no cards were given"
                    if given.text is not None
                    else "it is empty, or holds no deal"
                )
            yield first
            yield from entries
    except DealError as error:
        if not given.in_folder:
            raise DealError(given.located(error)) from None
        yield Entry(0, unit="", id=given.name, error=str(error))


def _located_meaning(
    given: Input, entry: Entry, setting: Setting
) -> DealRange | tuple[Card, ...] | Position:
    try:
        return meaning(entry, setting)
    except DealError as error:
        raise DealError(given.located(error, entry.place)) from None
