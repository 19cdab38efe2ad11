"""Deals from whatever a user names: numbers, ranges, cards, files, folders, standard input."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from os import PathLike, fspath
from os.path import exists
from pathlib import Path
from zlib import crc32

from elevens.basics.errors import DealError
from elevens.playing.moves import MoveLike
from elevens.playing.position import Position
from elevens.reading.arguments import Input, inputs_of
from elevens.reading.chunking import Chunker, GameChunk, place_id
from elevens.reading.collections import Named, Numbers, Part, TypedDeals, Unpacker
from elevens.reading.context import Reading
from elevens.reading.deal_numbers import DealRange
from elevens.reading.entry import PackedLines
from elevens.reading.given import SourceLike, Text
from elevens.reading.interpreter.meaning import Given, meaning
from elevens.reading.interpreter.record import Record
from elevens.reading.limits import FIRST_ENTRIES
from elevens.reading.one import Start, one_of, start_of, with_own_moves
from elevens.reading.options import USUAL_READING, GameChoice, ReadOptions
from elevens.reading.own_numbers import has_own_number
from elevens.reading.records import Item, records_of
from elevens.rules.model import Rules
from elevens.running.files import file_crc32

_VALUES_LOOKED_AT = 1000  # of a generator, before the rest is left to stream
_MOST_KEPT = 50_000  # entries of small inputs, which then need not be read again

Played = tuple[Start, tuple[MoveLike, ...]]  # a game, and moves from its `position`


def read_all_played(
    sources: SourceLike, choice: GameChoice, options: ReadOptions = USUAL_READING
) -> Iterator[tuple[str, Played | str]]:
    """For each entry of the sources, its id, and its game with its own moves or else a message."""
    reading = Reading(choice, options)
    parts = list(Unpacker(reading).parts(sources))
    pieces = list(_pieces(parts, len(parts) > 1))
    for piece in pieces:
        if not isinstance(piece, Input):
            raise DealError("deal numbers and lists of cards have no moves; give a file of both")
        prefix = f"{piece.name}:" if len(pieces) > 1 else ""
        for record in records_of(piece, reading):
            assert isinstance(record, Record)
            try:
                meant = meaning(record, reading, Given.START, takes_moves=True)
                if isinstance(meant.what, DealRange):
                    if meant.what.count > 1:
                        raise DealError("a range of deals cannot have one list of moves")
                    meant = one_of(meant.what, record, meant, reading)
                record.id = record.id or place_id(record, prefix)
                found: Played | str = with_own_moves(record, start_of(record, meant, options))
            except DealError as error:
                found = piece.located(error, record.entry.place)
            yield record.id or place_id(record, prefix), found


def open_sources(
    sources: SourceLike, rules: Rules | GameChoice, options: ReadOptions = USUAL_READING
) -> "Source":
    """The deals of one source, or of many. With a GameChoice, each may name its game."""
    choice = GameChoice(rules) if isinstance(rules, Rules) else rules
    return Source(sources, Reading(choice, options))


_Piece = Input | Numbers | TypedDeals


class Source:
    """Deals to be read once, in order. Making one looks at the start of every input.

    An input that cannot be read at all raises DealError; a faulty deal becomes an error row.
    """

    def __init__(self, sources: SourceLike, reading: Reading) -> None:
        self._reading = reading
        self._unpacker = Unpacker(reading)
        self._later = self._unpacker.parts(sources)
        self._parts = self._first_parts()
        self._pipes = sum(isinstance(part, Named) and part.argument == "-" for part in self._parts)
        if self._pipes > 1:
            raise DealError("standard input can be read only once")
        self._pieces = list(_pieces(self._parts, len(self._parts) > 1))
        self._begun: dict[int, Iterator[Item]] = {}
        self._kept = 0
        self._games: dict[Rules, None] = {}
        self._columns: dict[str, None] = {}
        self.has_own_numbers = False  # whether an id at an input's start only looks like a deal's
        counts = [self._count(index, piece) for index, piece in enumerate(self._pieces)]
        self.games = list(self._games) or [reading.usual]  # reading on may add to them
        self.rules = self.games[0]
        self.total = None if None in counts or self._unpacker.streams else sum(filter(None, counts))
        self.columns = tuple(self._columns)  # the user's other columns
        self.paths = tuple(p.path for p in self._pieces if isinstance(p, Input) and p.path)

    def identity(self) -> object | None:
        """A JSON value that changes if the input does; None if it cannot be read a second time."""
        if self._unpacker.streams or self._pipes or not all(map(Path.is_file, self.paths)):
            return None
        parts = [each for part in self._parts for each in _identities(part)]
        return [parts, list(map(_checksum, self.paths))]

    def chunks(self, numbers_per_chunk: int) -> Iterator[GameChunk]:
        """The deals, in chunks whose boundaries depend on the input and the argument alone."""
        chunker = Chunker(self._reading, self.games, self.columns, numbers_per_chunk)
        # Where there are several inputs, an id that is a mere place says of which it is.
        is_a_list = all(isinstance(p, TypedDeals) or _is_an_item(p) for p in self._pieces)
        several = len(self._pieces) > 1
        of_items = "cards:" if several and not is_a_list else ""
        later = _pieces(self._later, are_several=True)
        try:
            for index, piece in enumerate(chain(self._pieces, later)):
                if isinstance(piece, Numbers):
                    yield from chunker.take_numbers(piece.numbers, self._reading.usual)
                elif isinstance(piece, TypedDeals):
                    yield from chunker.take_typed(piece, of_items)
                else:
                    prefix = f"{piece.name}:" if several or piece.item else ""
                    for item in self._items(index, piece, of_items):
                        if isinstance(item, PackedLines):
                            yield from chunker.take_lines(item, prefix)
                        else:
                            yield from chunker.take_record(item, piece, prefix)
        except DealError:
            yield from chunker.flush()  # the deals before an input broke off are sound
            raise
        yield from chunker.flush()

    def _items(self, index: int, given: Input, of_items: str) -> Iterator[Item]:
        """An input's records. One deal's cards in a list of sources go by their place there."""
        items = self._begun.pop(index, None) or records_of(given, self._reading, in_bulk=True)
        if not _is_an_item(given):
            return items
        return (_named(item, f"{of_items or 'item '}{given.item}") for item in items)

    def _first_parts(self) -> list[Part]:
        """All the parts; of a generator, those before its many values. Files are never too many."""
        parts, seen = [], 0
        for part in self._later:
            parts.append(part)
            if not self._unpacker.streams:
                continue
            if isinstance(part, Numbers | TypedDeals):
                seen += part.count
            elif isinstance(part.argument, Text) or not exists(part.argument):  # noqa: PTH110
                seen += 1
            if seen >= _VALUES_LOOKED_AT:
                break
        return parts

    def _count(self, index: int, piece: _Piece) -> int | None:
        if isinstance(piece, Input):
            return self._look_at(index, piece)
        is_chosen = self._reading.choice != GameChoice()
        deals = piece.deals if isinstance(piece, TypedDeals) and not is_chosen else []
        has_positions = any(issubclass(kind, Position) for kind in set(map(type, deals)))
        for deal in deals if has_positions else [None]:
            self._games[deal.rules if isinstance(deal, Position) else self._reading.usual] = None
        return piece.count

    def _look_at(self, index: int, given: Input) -> int | None:
        """Learn the input's games and columns. Returns how many deals it has, if that is known."""
        items, head, doubts = records_of(given, self._reading, in_bulk=True), [], []
        for item in islice(items, FIRST_ENTRIES):
            head.append(item)
            self.has_own_numbers = self.has_own_numbers or has_own_number(item, self._reading)
            if isinstance(item, PackedLines):
                self._games[item.rules] = None
                if len(item.numbers) > FIRST_ENTRIES:
                    break
                continue
            self._columns |= dict.fromkeys(item.extra)
            try:
                if item.entry.fields or item.entry.saved:
                    self._games[self._reading.rules_for(item.said, item.is_numbered)] = None
            except DealError as error:
                doubts.append(error)
        size = sum(len(item.numbers) if isinstance(item, PackedLines) else 1 for item in head)
        self._kept += size
        is_kept_whole = size < FIRST_ENTRIES and self._kept <= _MOST_KEPT
        if is_kept_whole or index == 0 or not given.is_on_disk:
            self._begun[index] = chain(head, items)
        else:
            items.close()  # a folder may have more files than can be open at once
        if len(doubts) == len(head) and not given.in_folder:
            raise DealError(given.located(doubts[0]))
        if not (given.is_one_line and len(head) == 1):
            return None
        if isinstance(first := head[0], PackedLines):
            return len(first.numbers)
        try:
            meant = meaning(first, self._reading).what
        except DealError as error:
            raise DealError(given.located(error, first.entry.place)) from None
        return meant.count if isinstance(meant, DealRange) else 1


def _pieces(parts: Iterable[Part], are_several: bool) -> Iterator[_Piece]:
    """The parts, with each argument replaced by the inputs that it names."""
    for part in parts:
        if not isinstance(part, Named):
            yield part
            continue
        for given in inputs_of(part.argument):
            if are_several and not given.name:
                given = replace(given, name=f"item {part.place}", item=part.place)
            yield given


def _is_an_item(piece: _Piece) -> bool:
    return isinstance(piece, Input) and bool(piece.item) and piece.is_one_line


def _named(item: Item, name: str) -> Item:
    """The deal with this id, unless it has one or a number, or is one of many in its line."""
    if isinstance(item, PackedLines):
        return item if item.unit == "item" else replace(item, ids=[name])
    is_named = item.id or item.is_numbered or item.entry.unit == "item"
    return item if is_named else replace(item, id=name)


def _identities(given: Part) -> Sequence[object]:
    """What a checkpoint keeps of a part. An argument counts as itself, however it is read."""
    part = given.argument if isinstance(given, Named) else given
    if isinstance(part, str | PathLike):
        return [fspath(part)]
    if isinstance(part, TypedDeals) and part.checked:
        return part.deals
    if isinstance(part, TypedDeals):  # a position's repr would hold its rules, which have sets
        deals = [(d.deal, d.cards) if isinstance(d, Position) else d for d in part.deals]
        return [{"checksum": crc32(ascii(deals).encode())}]
    return [{"checksum": crc32(ascii(part).encode())}]


def _checksum(path: Path) -> list[int]:
    with path.open("rb") as file:
        checksum = file_crc32(file)
        return [file.tell(), checksum]
