"""Deals from whatever a user names: numbers, ranges, cards, files, folders, standard input."""

from array import array
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from os import PathLike, fspath
from os.path import exists
from pathlib import Path
from zlib import crc32

from elevens.cards import Card, decode, encode
from elevens.cards._shuffle import numbered_rows
from elevens.cards.chunks import CardChunk, Chunk, NumberChunk, NumberIds
from elevens.cards.numbers import numbered_cards
from elevens.errors import DealError
from elevens.formats.entry import Entry, PackedLines
from elevens.formats.named_game import NamedGame
from elevens.formats.ranges import DealRange, means_numbers
from elevens.inputs import values
from elevens.inputs.arguments import DealLike, Input, SourceLike, Text, input_of, inputs_of
from elevens.inputs.checking import deal_of, meaning, whole_deal
from elevens.inputs.nested import Fault, Numbers, Part, TypedDeal, TypedDeals, Unpacker
from elevens.inputs.options import GameChoice, ReadOptions
from elevens.inputs.setting import Setting
from elevens.position import Position
from elevens.rules.model import Rules
from elevens.wording import quoted

__all__ = ["GameChoice", "ReadOptions", "Source", "open_sources", "read_cards", "read_one"]

_DEFAULTS = ReadOptions()
_ENTRIES_FOR_COLUMNS = 200  # so many of each file are read before the columns are fixed
_MOST_ROWS = 4096  # in a chunk that is put together row by row
_VALUES_LOOKED_AT = 1000  # of a generator, before the rest is left to stream
_SHORT_RUN = 256  # packed lines so few join their neighbours' chunk


def read_cards(
    deal: DealLike, deck: Sequence[Card], options: ReadOptions = _DEFAULTS
) -> tuple[str, tuple[Card, ...]]:
    """The id and the cards of the one deal that a DEAL argument names, for any deck."""
    entry, meant = read_one(deal, Setting(GameChoice(), options, deck))
    return entry.id, whole_deal(meant, entry)


def read_one(deal: DealLike | Input, setting: Setting) -> tuple[Entry, tuple[Card, ...] | Position]:
    """The one entry that a DEAL argument names, with an id, and its cards or position."""
    if not isinstance(deal, str | PathLike | Text | Input):
        return _typed_one(deal, setting)
    given = deal if isinstance(deal, Input) else input_of(deal)
    with closing(entries_of(given, setting)) as entries:
        entry, *others = (each for each in islice(entries, 2) if isinstance(each, Entry))
    meant = _located_meaning(given, entry, setting)
    for other in others:
        _located_meaning(given, other, setting)
    if others or (isinstance(meant, DealRange) and meant.count > 1):
        raise DealError(given.located("there is more than one deal; `elevens batch` takes many"))
    name = "cards" if given.name in ("", "standard input") else given.name.rpartition("/")[2]
    if isinstance(meant, DealRange):
        name, codes = next(meant.deals(encode(setting.deck)))
        meant = decode(codes)
    entry.id = entry.id or name
    return entry, meant


def _typed_one(deal: object, setting: Setting) -> tuple[Entry, tuple[Card, ...] | Position]:
    if isinstance(deal, Position):
        setting.settle(_game_of(deal))
        return Entry(1, id=deal.deal), _in_force(deal, setting)
    setting.settle(None)
    if (number := values.integer(deal)) is not None:
        return Entry(1, id=str(number)), numbered_cards(setting.deck, number)
    if isinstance(deal, set | frozenset):
        raise DealError("a set of cards has no order; give a list")
    if not (values.is_collection(deal) or isinstance(deal, bytes)):
        raise DealError(values.why_not_a_deal(deal))
    cards = values.given_cards(deal)
    if isinstance(cards, str) and means_numbers(cards):
        return read_one(Text(cards), setting)
    return Entry(1, id="cards"), deal_of(cards, setting, setting.options.top == "last")


def _game_of(deal: object) -> NamedGame | None:
    return NamedGame(deal.rules.name, deal.rules) if isinstance(deal, Position) else None


def _in_force(position: Position, setting: Setting) -> Position:
    """The position, unless it is one of another game."""
    if not setting.is_solitaire:
        deal_of(whole_deal(position), setting, backwards=False)
    elif position.rules.fingerprint != setting.rules.fingerprint:
        raise DealError(f"the position is one of {position.rules.title}, not of that game")
    return position


def open_sources(
    sources: SourceLike, rules: Rules | GameChoice, options: ReadOptions = _DEFAULTS
) -> "Source":
    """The deals of one source, or of many. With a GameChoice, the input may name the game."""
    choice = GameChoice(rules) if isinstance(rules, Rules) else rules
    return Source(sources, Setting(choice, options))


_Piece = Input | Numbers | TypedDeals


class Source:
    """Deals to be read once, in order. Making one looks at the start of every input.

    An input that cannot be read at all raises DealError; a faulty deal becomes an error row.
    """

    warnings: tuple[str, ...] = ()

    def __init__(self, sources: SourceLike, setting: Setting) -> None:
        setting.takes_packed_lines = True
        self._setting = setting
        self._unpacker = Unpacker(setting.options, len(setting.deck))
        self._later = self._unpacker.parts(sources)
        self._parts = self._first_parts()
        if self._parts.count("-") > 1:
            raise DealError("standard input can be read only once")
        self._pieces = list(_pieces(self._parts))
        self._begun: dict[int, Iterator[Entry | PackedLines]] = {}
        self._columns: dict[str, None] = {}
        counts = [self._count(index, piece) for index, piece in enumerate(self._pieces)]
        self.rules = setting.rules
        self.total = None if None in counts or self._unpacker.streams else sum(filter(None, counts))
        self.columns = tuple(self._columns)  # the user's other columns
        self.paths = tuple(p.path for p in self._pieces if isinstance(p, Input) and p.path)
        self._deck = encode(self.rules.deck)
        self._sorted_deck = sorted(self._deck)

    def identity(self) -> object | None:
        """A JSON value that changes if the input does; None if it cannot be read a second time."""
        if self._unpacker.streams or "-" in self._parts or not all(map(Path.is_file, self.paths)):
            return None
        return [list(map(_part_identity, self._parts)), list(map(_checksum, self.paths))]

    def chunks(self, numbers_per_chunk: int) -> Iterator[Chunk]:
        """The deals, in chunks whose boundaries depend on the input and the argument alone."""
        most = numbers_per_chunk
        rows = _Rows(self.columns, min(most, _MOST_ROWS))
        # Where there are several inputs, an id that is a mere place says of which it is.
        typed_only = all(isinstance(piece, TypedDeals) for piece in self._pieces)
        several = len(self._pieces) > 1 and not typed_only
        for index, piece in enumerate(chain(self._pieces, _pieces(self._later))):
            name = piece.name if isinstance(piece, Input) else ""
            prefix = f"{name or 'cards'}:" if several else ""
            if isinstance(piece, Numbers):
                yield from self._take_numbers(piece.numbers, rows, most)
            elif isinstance(piece, TypedDeals):
                yield from self._take_typed(piece, prefix, rows, most)
            else:
                for item in self._begun.pop(index, None) or entries_of(piece, self._setting):
                    if isinstance(item, PackedLines):
                        yield from self._take_lines(item, piece, prefix, rows, most)
                    else:
                        yield from self._take_entry(item, piece, prefix, rows, most)
        yield from rows.flush()

    def _first_parts(self) -> list[Part]:
        """All the parts; of a generator, those before its many values. Files are never too many."""
        parts, seen = [], 0
        for part in self._later:
            parts.append(part)
            if isinstance(part, Numbers | TypedDeals):
                seen += part.count
            elif not (isinstance(part, PathLike) or (isinstance(part, str) and exists(part))):  # noqa: PTH110
                seen += 1
            if self._unpacker.streams and seen >= _VALUES_LOOKED_AT:
                break
        return parts

    def _count(self, index: int, piece: _Piece) -> int | None:
        if isinstance(piece, Input):
            return self._look_at(index, piece)
        self._setting.settle(_game_of(piece.deals[0]) if isinstance(piece, TypedDeals) else None)
        return piece.count

    def _take_numbers(
        self, numbers: "range | array[int]", rows: "_Rows", most: int
    ) -> Iterator[Chunk]:
        if isinstance(numbers, range) and numbers.step == 1 and not self.columns:
            yield from rows.flush()
            for first in range(numbers.start, numbers.stop, most):
                yield NumberChunk(first, min(most, numbers.stop - first))
            return
        rest = iter(numbers)
        while run := array("Q", islice(rest, _MOST_ROWS)):
            cards = b"".join([numbered_rows(self._deck, number, 1) for number in run])
            yield from self._take_lines(
                PackedLines(run, cards, numbered=True), Input(), "", rows, most
            )

    def _take_typed(
        self, typed: TypedDeals, prefix: str, rows: "_Rows", most: int
    ) -> Iterator[Chunk]:
        for place, deal in enumerate(typed.deals, typed.first):
            name = f"{prefix}{place}"
            if isinstance(deal, str):  # a cell, which may hold a number too
                entry = Entry(place, "item", deal=deal)
                yield from self._take_entry(entry, Input(), prefix, rows, most)
                continue
            if isinstance(deal, Position) and deal.deal not in ("cards", "position"):
                name = deal.deal
            try:
                codes, message = self._typed_codes(deal), ""
            except DealError as error:
                codes, message = self._deck, f"item {place}: {error}"
            yield from rows.add(name, codes, error=message)

    def _typed_codes(self, deal: TypedDeal) -> bytes:
        backwards = self._setting.options.top == "last"
        if isinstance(deal, Fault):
            raise DealError(deal.cause)
        if isinstance(deal, Position):
            return encode(whole_deal(_in_force(deal, self._setting)))
        if isinstance(deal, bytes):
            if sorted(deal) == self._sorted_deck:
                return deal[::-1] if backwards else deal
            deal = decode(deal)
        return encode(deal_of(deal, self._setting, backwards))

    def _look_at(self, index: int, given: Input) -> int | None:
        """Learn the input's game and columns, and return how many deals it has if that is known."""
        entries = entries_of(given, self._setting)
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
        if given.is_one_line and len(head) == 1:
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
            yield from self._take_numbers(range(meant.first, meant.last + 1), rows, most)

    def _codes_or_numbers(self, entry: Entry) -> bytes | DealRange:
        if entry.deal and not entry.error and len(entry.deal) >= 2 * len(self._deck) - 1:
            listed = entry.deal.startswith('["') and entry.deal.endswith('"]')
            text = entry.deal[1:-1] if listed else entry.deal
            as_packer_reads = not entry.ordered or self._setting.options.top == "first"
            if as_packer_reads and (codes := self._setting.packer.pack(text.encode())):
                self._setting.admit(entry.game)
                return codes
        meant = meaning(entry, self._setting)
        return meant if isinstance(meant, DealRange) else encode(whole_deal(meant, entry))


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


def _pieces(parts: Iterable[Part]) -> Iterator[_Piece]:
    """The parts, with each argument replaced by the inputs that it names."""
    for part in parts:
        yield from [part] if isinstance(part, Numbers | TypedDeals) else inputs_of(part)


def _part_identity(part: Part) -> object:
    if isinstance(part, str | PathLike):
        return fspath(part)
    if isinstance(part, TypedDeals):  # a position's repr would hold its rules, which have sets
        deals = [(d.deal, d.cards) if isinstance(d, Position) else d for d in part.deals]
        return {"checksum": crc32(ascii(deals).encode())}
    return {"checksum": crc32(ascii(part).encode())}


def _checksum(path: Path) -> list[int]:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(2**18):
            checksum = crc32(block, checksum)
        return [file.tell(), checksum]


def entries_of(given: Input, setting: Setting) -> Generator[Entry | PackedLines, None, None]:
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
