"""Take a source apart: a list, an array or a generator, nested to any depth.

A list may be one deal or many. These are the rules:

    [8, 12, "deals.csv"]        numbers, strings and paths are sources, each by itself
    ["TC", "4S", ...]           a list of cards is one deal
    [17, 3, 40, ...]            so is a list of integers, if `ReadOptions.cards` numbers the cards;
                                without that, one that looks like a shuffled deck is refused
    an array or a column        its strings are cells, and never name files
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence, Set, Sized
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, groupby, islice
from os import PathLike
from os.path import exists
from typing import Any, NamedTuple

from elevens.basics.errors import DealError
from elevens.basics.naming import argument
from elevens.cards import CARDS_BY_CODE, Card, card_code, encode
from elevens.cards.numbers import check_number
from elevens.cards.spelling import SHORT_FORMS, Stray, scan
from elevens.playing.position import Position
from elevens.reading.containers import values
from elevens.reading.context import Reading
from elevens.reading.deal_numbers import are_treys_cards, may_be_cards
from elevens.reading.given import Argument, Text
from elevens.reading.labels import Role, role_of
from elevens.reading.options import ReadOptions
from elevens.reading.roles import numbered_columns

_LOOK_AHEAD = 400  # items; more than any one deal has
_RUN = 1024  # values in one part
_MOST_TYPOS = 2
_NO_CARD = 255


# Bytes are card codes, in the order given; text is cards, or a cell that may hold a number.
TypedDeal = bytes | str | Position | DealError


@dataclass(frozen=True)
class TypedDeals:
    """Deals that follow one another in a source, yet to be checked against the game."""

    first: int  # the place of the first among the source's values, from 1
    deals: list[TypedDeal]
    checked: bytes = b""  # their codes in dealing order, if they are strings that are plain deals

    @property
    def count(self) -> int:
        """How many there are."""
        return len(self.deals)


@dataclass(frozen=True)
class Numbers:
    """Deal numbers that follow one another in a source."""

    numbers: "range | array[int]"

    @property
    def count(self) -> int:
        """How many there are, which for a range may be too many for `len`."""
        numbers = self.numbers
        if isinstance(numbers, range):
            return (numbers[-1] - numbers[0]) // numbers.step + 1
        return len(numbers)


class Named(NamedTuple):
    """An argument, and its place among the source's values."""

    place: int
    argument: Argument


Part = Named | Numbers | TypedDeals
_Deal = tuple[TypedDeal]  # wrapped, to tell a deal that is text from an argument
_Leaf = Argument | range | int | _Deal


class Unpacker:
    """Yields the parts of a source, in order. `streams` is set once it meets a generator."""

    def __init__(self, reading: Reading) -> None:
        self.streams = False
        self._reading, self._options, self._size = reading, reading.options, len(reading.usual.deck)

    @cached_property
    def _codes(self) -> dict[object, int]:
        return _codes_of_values(self._options)

    def parts(self, source: object) -> Iterator[Part]:
        """The arguments as they are, and the typed values gathered into runs."""
        place = 1
        every: Iterator[Any] = self._leaves(source, depth=0)
        for kind, leaves in groupby(every, type):
            while run := list(islice(leaves, _RUN)):
                if kind is int:
                    check_number(min(run))
                    check_number(max(run))
                    yield Numbers(array("Q", run))
                elif kind is tuple:
                    yield TypedDeals(place, [deal for (deal,) in run])
                elif kind is str and len(run) > 1:
                    yield from self._strings(run, place)
                else:
                    yield from map(Numbers, run) if kind is range else map(Named, count(place), run)
                place += len(run)

    def _strings(self, run: list[str], place: int) -> Iterator[Part]:
        """Those that are plainly whole deals go together. Any other is an argument."""
        pack = self._reading.packer(self._reading.usual).pack
        codes = [pack(text.encode(errors="replace")) for text in run]
        for are_deals, some in groupby(range(len(run)), lambda at: codes[at] is not None):
            places = list(some)
            start, stop = places[0], places[-1] + 1
            if are_deals:
                checked = b"".join(filter(None, codes[start:stop]))
                yield TypedDeals(place + start, list(run[start:stop]), checked)
            else:
                yield from map(Named, count(place + start), run[start:stop])

    def _leaves(self, value: object, depth: int, in_cell: bool = False) -> Iterator[_Leaf]:
        if isinstance(value, str) and in_cell:
            yield (value,)
        elif isinstance(value, str | PathLike | Text):
            yield value
        elif isinstance(value, Position):
            yield (value,)
        elif isinstance(value, range):
            if value:
                check_number(value[0])
                check_number(value[-1])
                yield value
        elif values.is_collection(value):
            yield from self._collection(value, depth)
        elif (number := values.integer(value)) is not None:
            yield number
        elif isinstance(value, bytes | bytearray):
            raise TypeError("a source is not bytes; wrap a file's content in `Text`")
        elif depth == 0:
            raise DealError(values.why_not_a_deal(value))
        else:
            yield (DealError(values.why_not_a_deal(value)),)

    def _collection(self, collection: Any, depth: int) -> Iterator[_Leaf]:
        if values.is_frame(collection) or getattr(collection, "ndim", 1) == 2:
            yield from self._table(collection, depth)
            return
        items = values.items_of(collection)
        if depth > 0 and isinstance(items, list | tuple) and (codes := self._deck_codes(items)):
            yield (codes,)  # the common case, spared the questions below
            return
        rest = iter(items)
        head = _first_scalars(rest)
        if self._is_one_deal(head, depth):
            if isinstance(collection, Set):
                raise DealError(values.NO_ORDER)
            yield self._deal([*head, *islice(rest, _LOOK_AHEAD)])
            return
        if values.has_ids(collection):
            yield Text(collection.to_csv(header=["deal"], index_label="id").encode(), "Series")
            return
        self.streams = self.streams or not isinstance(collection, Sized)
        in_cell = hasattr(collection, "dtype")
        for item in chain(head, rest):
            if type(item) is str and not in_cell:
                yield item  # as `_leaves` would, without the cost of a generator
            elif type(item) is list and (codes := self._deck_codes(item)):
                yield (codes,)  # likewise
            elif isinstance(item, int | float) and (number := values.integer(item)) is not None:
                yield number
            else:
                yield from self._leaves(item, depth + 1, in_cell)

    def _table(self, table: Any, depth: int) -> Iterator[_Leaf]:
        """Each row is one deal. A DataFrame with other columns is read as its CSV file would be."""
        options, width = self._options, table.shape[1]
        if file := as_file(table, options, self._size):
            yield file
            return
        rows = values.as_array(table)
        if width == 1:
            yield from self._collection(rows[:, 0], depth)
            return
        for start in range(0, len(rows), _RUN):
            some = rows[start : start + _RUN]
            if codes := self._codes_of_integers(some):
                yield from [(codes[at : at + width],) for at in range(0, len(codes), width)]
                continue
            for cells in some.tolist():
                if not options.cards and all(map(_is_integer, cells)):
                    raise _two_readings("each row", "flatten the table")
                yield self._deal(cells)

    def _codes_of_integers(self, rows: Any) -> bytes:
        """As `_deck_codes` of every row, if they are a NumPy array of small integers."""
        if getattr(rows.dtype, "kind", "") not in ("i", "u") or hasattr(rows, "mask"):
            return b""
        if rows.shape[1] != self._size or not 0 <= rows.min() <= rows.max() < 256:
            return b""
        code_of = bytes(self._codes.get(number, _NO_CARD) for number in range(256))
        codes: bytes = rows.astype("uint8").tobytes().translate(code_of)
        return b"" if _NO_CARD in codes else codes

    def _is_one_deal(self, head: Sequence[object], depth: int) -> bool:
        """Whether the first items of a collection are cards, and not sources."""
        if any(isinstance(item, Card) for item in head):
            return self._ends(head)
        words = [item for item in head if isinstance(item, str) and _is_one_card(item)]
        if 2 * len(words) > len(head) and any(not (w.isdecimal() or exists(w)) for w in words):  # noqa: PTH110
            return self._ends(head)
        if not all(_is_integer(item) or values.is_missing(item) for item in head):
            return False
        numbers = [values.cards_text(item) for item in head if _is_integer(item)]
        if self._options.cards:
            return depth > 0 or (self._fits_the_scheme(numbers) and self._ends(head))
        if may_be_cards(numbers, self._size) and (depth > 0 or self._is_a_shuffle(numbers)):
            raise _two_readings(f"a list of {len(head)} integers", "put each in a list of its own")
        return False

    def _ends(self, head: Sequence[object]) -> bool:
        if len(head) == _LOOK_AHEAD:
            raise DealError("these are the cards of many deals; put each deal in a list of its own")
        return True

    def _fits_the_scheme(self, numbers: Sequence[str]) -> bool:
        tokens = self._options.scan(" ".join(numbers))
        typos = sum(isinstance(token, Stray) for token in tokens)
        return len(tokens) == self._size or (2 * len(tokens) > self._size and typos <= _MOST_TYPOS)

    def _is_a_shuffle(self, numbers: Sequence[str]) -> bool:
        """Whether numbers in no order are just a deck's worth, in some scheme."""
        counted = max(map(int, numbers)) <= max(self._size, 52)
        three_digit = all(number[-1] in "1234" for number in numbers)
        is_a_deck = counted or three_digit or are_treys_cards(numbers)
        return len(numbers) in (self._size, 2 * self._size) and is_a_deck

    def _deal(self, items: Sequence[object]) -> _Deal:
        return (self._deck_codes(items) or f"[{values.cards_text(items)}]",)

    def _deck_codes(self, items: Sequence[Any]) -> bytes | None:
        """The codes of a deck's worth of items, if each is plainly one card."""
        if len(items) != self._size:
            return None
        with suppress(KeyError, TypeError, AttributeError):
            if isinstance(items[0], Card):
                return encode(items)
            return bytes(map(self._codes.__getitem__, items))
        return None


def _codes_of_values(options: ReadOptions) -> dict[object, int]:
    """Short spellings with a suit, and the integers of the user's scheme."""
    cards: dict[object, Card] = {card: card for card in CARDS_BY_CODE}
    cards |= {form: card for form, card in SHORT_FORMS.items() if card.suit}
    if options.scheme:
        for (number, *more), card in options.scheme.cards.items():
            if not more:  # a scheme of pairs is left to the parser
                cards[number] = cards[str(number)] = card
    return {value: card_code(card) for value, card in cards.items()}


def _first_scalars(items: Iterable[object]) -> list[object]:
    """The first items, up to a collection: a generator may yield one list, shuffled anew."""
    head = []
    for item in islice(items, _LOOK_AHEAD):
        head.append(item)
        if values.is_collection(item):
            break
    return head


def _is_integer(item: object) -> bool:
    return item.isdecimal() if isinstance(item, str) else values.integer(item) is not None


def _is_one_card(text: str) -> bool:
    return len(text) < 50 and [type(token) for token in scan(text)] == [Card]


def _two_readings(what: str, for_numbers: str) -> DealError:
    return DealError(
        f"{what} may be the cards of one deal, or deal numbers; for cards, name their scheme with "
        f"{argument('cards')}, and for numbers, {for_numbers}"
    )


def as_file(table: Any, options: ReadOptions, deck_size: int) -> Text | None:
    """A DataFrame as CSV; or None if its cells are just cards or numbers, in the order of the deal.

    Such cells are far quicker to read as they are. An array has no names, so it gives None.
    """
    names = list(map(str, getattr(table, "columns", ())))
    series = numbered_columns(names)
    is_out_of_order = series != sorted(series)  # as c1, c10, c11 … c2 are
    has_names, has_ids = not all(map(str.isdecimal, names)), values.has_ids(table)
    if is_out_of_order and not has_names:
        raise DealError(
            "the cards may be dealt as the columns stand, or in the order of their numbers; "
            "sort the columns, or give `.to_numpy()`"
        )
    are_idle = all(role_of(name) in (Role.OTHER, Role.CARDS) or name == "seed" for name in names)
    only_cards = len(names) in (1, deck_size, 2 * deck_size) and not is_out_of_order and are_idle
    is_by_name = (
        options.column or options.id_column or not only_cards or "pysol" in str(names).lower()
    )
    if not ((has_names and is_by_name) or has_ids):
        return None
    if any(str(kind).lower() in ("float16", "float32") for kind in table.dtypes if len(names) == 1):
        raise DealError("such floats lose the digits of long numbers; give integers")
    return Text(table.to_csv(index=has_ids).encode(), "DataFrame")
