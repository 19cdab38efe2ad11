"""Where a position's cards lie, as plain data from which any front end can draw them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from elevens.cards import Card
from elevens.rules.model import Rules


@dataclass(frozen=True)
class Spot:
    """One slot on the table. Draw the spots in their order, so that later ones lie on top.

    `x` and `y` are its top left corner, in widths and heights of a card. Rows that are less than
    1 apart overlap: the peak of a pyramid is at (3, 0), and is covered from (2.5, 0.5).
    """

    slot: int  # as `Position.move_at` takes it
    x: float
    y: float
    card: Card | None  # None if it is empty, or its card is not known
    is_open: bool  # whether a move may take its card
    name: str  # "slot 3", "stock" or "waste"
    under: int = 0  # cards that lie squarely under it, out of sight


class Heap(NamedTuple):
    """Cards beside the layout."""

    name: str  # "stock", "waste" or "reserve"
    cards: tuple[Card | None, ...]  # from the top; None for one that is not known
    slot: int | None = None  # of its top card, if a move may take that
    face_down: bool = False

    @property
    def top(self) -> Card | None:
        """Its top card, unless it is empty or that cannot be seen."""
        return self.cards[0] if self.cards and not self.face_down else None

    def spot_at(self, x: float) -> Spot:
        """The spot of a heap that has a slot."""
        assert self.slot is not None
        out_of_sight = self.cards if self.face_down else self.cards[1:]
        return Spot(self.slot, x, 0, self.top, bool(self.top), self.name, len(out_of_sight))


class Scene(NamedTuple):
    """A position as it is seen: all that a picture needs, of any kind of game."""

    rules: Rules
    heading: str  # "Deal 12, with 2 cards gone"
    spots: tuple[Spot, ...]  # of the layout
    hidden: tuple[int, ...]  # the slots that hold a card which is not known
    heaps: tuple[Heap, ...]
    redeals: int | None  # that are left; None if the game has none, or no end of them
    whole_deal: tuple[Card, ...]  # in dealing order, if nothing has been played

    @property
    def overlapping(self) -> bool:
        """Whether cards lie partly on others, and so not in a grid."""
        return self.rules.has_piles


def rows_of(spots: Iterable[Spot]) -> list[list[Spot]]:
    """The spots row by row from the top, each row from the left."""
    rows: dict[float, list[Spot]] = {}
    for spot in sorted(spots, key=lambda spot: (spot.y, spot.x)):
        rows.setdefault(spot.y, []).append(spot)
    return list(rows.values())
