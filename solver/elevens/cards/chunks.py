"""Many deals at a time, in the packed form that compiled code takes and workers are sent."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar, overload

from elevens.cards import Card, encode
from elevens.cards._shuffle import numbered_rows

_T = TypeVar("_T")


@dataclass(frozen=True)
class NumberChunk:
    """`count` consecutive deal numbers."""

    first: int
    count: int

    @property
    def ids(self) -> range:
        """The numbers."""
        return range(self.first, self.first + self.count)

    @property
    def errors(self) -> Mapping[int, str]:
        """Empty, since every number is a deal."""
        return {}

    @property
    def extra(self) -> Mapping[str, Sequence[str]]:
        """Empty, since a range has no other columns."""
        return {}

    def rows(self, deck: Sequence[Card]) -> bytes:
        """The deals' card codes, one whole deck after another."""
        return numbered_rows(encode(deck), self.first, self.count)

    def part(self, start: int, stop: int) -> "NumberChunk":
        """The deals from index `start` up to `stop`."""
        return NumberChunk(self.first + start, stop - start)


@dataclass(frozen=True)
class NumberIds(Sequence[str]):
    """Ids that are a prefix and a number, such as a line's, with no string made for each."""

    prefix: str
    numbers: "array[int] | range"  # an array is of type Q

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[str]:
        return (f"{self.prefix}{number}" for number in self.numbers)

    @overload
    def __getitem__(self, index: int) -> str: ...

    @overload
    def __getitem__(self, index: slice) -> "NumberIds": ...

    def __getitem__(self, index: int | slice) -> "str | NumberIds":
        if isinstance(index, slice):
            return NumberIds(self.prefix, self.numbers[index])
        return f"{self.prefix}{self.numbers[index]}"


@dataclass(frozen=True)
class CardChunk:
    """Deals that were read, one for each id.

    An entry that could not be read has its message in `errors`, by index, and the fresh deck as
    its cards, so compiled code can treat every row alike; its results must be thrown away.
    """

    ids: Sequence[str]
    cards: bytes
    errors: Mapping[int, str] = field(default_factory=dict)
    extra: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the user's other columns

    @property
    def count(self) -> int:
        """How many entries there are."""
        return len(self.ids)

    def rows(self, deck: Sequence[Card]) -> bytes:
        """The deals' card codes, one whole deck after another."""
        return self.cards

    def part(self, start: int, stop: int) -> "CardChunk":
        """The entries from index `start` up to `stop`."""
        if stop - start == self.count:
            return self
        width = len(self.cards) // self.count
        return CardChunk(
            self.ids[start:stop],
            self.cards[start * width : stop * width],
            {row - start: error for row, error in self.errors.items() if start <= row < stop},
            {name: cells[start:stop] for name, cells in self.extra.items()},
        )


Chunk = NumberChunk | CardChunk


def row_at(columns: Mapping[str, Sequence[_T]], at: int) -> dict[str, _T]:
    """One deal's cell of each column."""
    return {name: cells[at] for name, cells in columns.items()} if columns else {}
