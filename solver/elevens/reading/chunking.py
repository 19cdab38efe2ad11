"""Gather deals into the chunks that are solved. Each chunk is of one game."""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby, islice

from elevens.basics.english import quoted
from elevens.basics.errors import DealError
from elevens.cards import decode, encode, spell
from elevens.cards._shuffle import listed_rows
from elevens.cards.chunks import CardChunk, Chunk, NumberChunk, NumberIds, row_at
from elevens.playing.position import Position
from elevens.reading.arguments import Input
from elevens.reading.bulk._packer import Packer
from elevens.reading.collections import TypedDeal, TypedDeals
from elevens.reading.context import NOTHING_SAID, Reading
from elevens.reading.deal_numbers import DealRange
from elevens.reading.entry import Entry, Field, PackedLines
from elevens.reading.interpreter.meaning import meaning, packed_cell, plain_codes, whole_deal
from elevens.reading.interpreter.positions import Placed
from elevens.reading.interpreter.record import Record
from elevens.reading.one import in_force
from elevens.rules.model import Rules

_ITEM = "item"
_MOST_ROWS = 4096  # in a chunk that is put together row by row
_SHORT_RUN = 256  # packed lines so few join their neighbours' chunk
_NO_CELLS: Mapping[str, str] = {}


@dataclass(frozen=True)
class GameChunk:
    """Deals that follow one another, and their game."""

    rules: Rules
    deals: Chunk

    @property
    def count(self) -> int:
        """How many there are."""
        return self.deals.count

    def part(self, start: int, stop: int) -> "GameChunk":
        """The deals from index `start` up to `stop`."""
        return GameChunk(self.rules, self.deals.part(start, stop))


def place_id(record: Record, prefix: str) -> str:
    """The id of a deal with none: "line 7", or "a.txt:7". A bare 7 would read back as deal 7."""
    return f"{_before_a_place(record.entry.unit, prefix)}{record.entry.number}"


def _before_a_place(unit: str, prefix: str) -> str:
    sheet, _, unit = unit.rpartition(", ")  # as in "sheet 'May', row"
    if sheet:
        prefix += sheet.removeprefix("sheet ")[1:-1] + ":"
    return prefix or f"{unit or _ITEM} "


def _packed(packer: Packer, deal: TypedDeal) -> bytes | None:
    """The codes of a Python value that is plainly a whole deal."""
    if isinstance(deal, bytes):
        return packer.pack_codes(deal)
    return packed_cell(packer, deal) if isinstance(deal, str) else None


def _typed_record(deal: str | bytes | DealError, place: int) -> Record:
    """A Python value as a record."""
    record = Record(Entry(place, _ITEM), NOTHING_SAID)
    if isinstance(deal, DealError):
        record.error = str(deal)
    else:
        record.deal = Field("", deal if isinstance(deal, str) else spell(decode(deal)))
    return record


@lru_cache(maxsize=64)
def _fresh_deck(rules: Rules) -> bytes:
    return encode(rules.deck)


class Chunker:
    """Takes deals in order, and yields each chunk that they fill. A faulty deal is an error row."""

    def __init__(
        self, reading: Reading, games: list[Rules], columns: Iterable[str], most: int
    ) -> None:
        """`games` are those known so far. Any other is added, if their columns can tell it."""
        self._reading, self._columns, self._most = reading, tuple(columns), most
        self._most_rows = min(most, _MOST_ROWS)
        self._games, self._rules = games, games[0]
        self._told_by = {name for rules in games for name in rules.identity()}
        self._clear()

    def take_numbers(self, numbers: "range | array[int]", rules: Rules) -> Iterator[GameChunk]:
        """Deal numbers."""
        if isinstance(numbers, range) and numbers.step == 1 and not self._columns:
            yield from self.flush()
            self._admit(rules)
            for first in range(numbers.start, numbers.stop, self._most):
                yield GameChunk(rules, NumberChunk(first, min(self._most, numbers.stop - first)))
            return
        rest, deck = iter(numbers), _fresh_deck(rules)
        while run := array("Q", islice(rest, _MOST_ROWS)):
            lines = PackedLines(run, listed_rows(deck, run), rules, numbered=True)
            yield from self.take_lines(lines, "")

    def take_typed(self, typed: TypedDeals, prefix: str) -> Iterator[GameChunk]:
        """Python values. The `prefix` goes before an id that is a mere place."""
        rules, place = self._reading.usual, typed.first
        if typed.checked:
            lines = PackedLines(range(place, place + typed.count), typed.checked, rules, unit=_ITEM)
            yield from self.take_lines(lines, prefix)
            return
        codes = map(partial(_packed, self._reading.packer(rules)), typed.deals)
        for are_plain, group in groupby(codes, bool):
            places = range(place, place + len(some := list(group)))
            if are_plain:
                cards = b"".join(filter(None, some))
                yield from self.take_lines(PackedLines(places, cards, rules, unit=_ITEM), prefix)
            else:
                for each in places:
                    yield from self._take_value(typed.deals[each - typed.first], each, prefix)
            place = places.stop

    def _take_value(self, deal: TypedDeal, place: int, prefix: str) -> Iterable[GameChunk]:
        name, reading = f"{prefix or f'{_ITEM} '}{place}", self._reading
        if not isinstance(deal, Position):
            return self.take_record(_typed_record(deal, place), Input(), prefix)
        name = name if deal.deal in ("cards", "position") else deal.deal
        try:
            codes = encode(whole_deal(Placed(in_force(deal, reading))))
            self._admit(deal.rules)
        except DealError as error:
            return self._add_error(self._rules, name, f"{_ITEM} {place}: {error}")
        return self._add(deal.rules, name, codes)

    def take_lines(self, lines: PackedLines, prefix: str) -> Iterator[GameChunk]:
        """Deals that were found in bulk."""
        before = "" if lines.numbered else _before_a_place(lines.unit, prefix)
        ids = lines.ids or NumberIds(before, lines.numbers)
        size = len(lines.rules.deck)
        self._admit(lines.rules)
        if len(ids) < _SHORT_RUN:
            for at, name in enumerate(ids):
                codes = lines.cards[at * size : (at + 1) * size]
                yield from self._add(lines.rules, name, codes, row_at(lines.extra, at))
            return
        yield from self.flush()
        extra = {column: lines.extra.get(column) or [""] * len(ids) for column in self._columns}
        whole = GameChunk(lines.rules, CardChunk(ids, lines.cards, extra=extra))
        for at in range(0, len(ids), self._most):
            yield whole.part(at, min(at + self._most, len(ids)))

    def take_record(self, record: Record, given: Input, prefix: str) -> Iterator[GameChunk]:
        """One record, which may be a range."""
        name, extra = record.id or place_id(record, prefix), record.extra
        for column in extra.keys() - self._extra.keys() if extra else ():
            self._reading.warn(f"{quoted(column)} first appears too late to be passed through")
        try:
            rules, meant = self._codes_or_numbers(record)
            self._admit(rules)
        except DealError as error:
            likely = self._reading.likely_rules(record.said)
            rules = likely if likely in self._games else self._rules
            yield from self._add_error(rules, name, given.located(error, record.entry.place), extra)
            return
        is_one_of_many = given.item or not given.is_one_line
        if isinstance(meant, bytes):
            yield from self._add(rules, name, meant, extra)
        elif meant.prefix or self._columns or record.id or (meant.count == 1 and is_one_of_many):
            for number, codes in meant.deals(_fresh_deck(rules)):
                name = record.id if record.id and meant.count == 1 else number
                yield from self._add(rules, name, codes, extra)
        else:
            yield from self.take_numbers(range(meant.first, meant.last + 1), rules)

    def _codes_or_numbers(self, record: Record) -> tuple[Rules, bytes | DealRange]:
        if codes := plain_codes(record, self._reading):  # spared the making of its cards
            return self._reading.rules_for(record.said), codes
        rules, what = meaning(record, self._reading)
        return rules, what if isinstance(what, DealRange) else encode(whole_deal(what, record))

    def _admit(self, rules: Rules) -> None:
        if rules is self._rules or rules in self._games:
            return
        if not self._told_by.issuperset(rules.identity()):
            raise DealError(
                f"{rules.title} of this size first appears too late to have its columns"
            )
        self._games.append(rules)

    def _add_error(
        self, rules: Rules, name: str, error: str, extra: Mapping[str, str] = _NO_CELLS
    ) -> list[GameChunk]:
        return self._add(rules, name, _fresh_deck(rules), extra, error)

    def _add(
        self,
        rules: Rules,
        name: str,
        codes: bytes,
        extra: Mapping[str, str] = _NO_CELLS,
        error: str = "",
    ) -> list[GameChunk]:
        """Add a row, and return any chunk that it ends or fills."""
        ended = [] if rules is self._rules or rules == self._rules else self.flush()
        self._rules = rules
        if error:
            self._errors[len(self._ids)] = error
        self._ids.append(name)
        self._cards += codes
        for column, cells in self._extra.items():
            cells.append(extra.get(column, ""))
        return ended + self.flush() if len(self._ids) >= self._most_rows else ended

    def flush(self) -> list[GameChunk]:
        """The chunk so far, if it has any rows."""
        chunk = CardChunk(self._ids, bytes(self._cards), self._errors, self._extra)
        self._clear()
        return [GameChunk(self._rules, chunk)] if chunk.count else []

    def _clear(self) -> None:
        self._ids: list[str] = []
        self._cards = bytearray()
        self._errors: dict[int, str] = {}
        self._extra: dict[str, list[str]] = {column: [] for column in self._columns}
