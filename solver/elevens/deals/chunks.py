"""Many deals at a time, in the packed form that compiled code takes and workers are sent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from elevens.cards import Card, encode
from elevens.deals._shuffle import numbered_rows


@dataclass(frozen=True)
class NumberChunk:
    """`count` consecutive deal numbers."""

    first: int
    count: int

    def rows(self, deck: Sequence[Card]) -> bytes:
        """The deals' card codes, one whole deck after another."""
        return numbered_rows(encode(deck), self.first, self.count)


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


Chunk = NumberChunk | CardChunk
