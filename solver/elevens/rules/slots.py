"""The rules of a solitaire with slots: each that a move empties is refilled from the stock."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

from elevens.basics.english import counted, joined, quoted
from elevens.basics.errors import RulesError
from elevens.cards import Card, rank_name
from elevens.rules.groups import Group
from elevens.rules.model import MAX_SLOTS, Rules


@dataclass(frozen=True, repr=False, kw_only=True)
class SlotRules(Rules):
    """Every card of the layout is open, and it never matters in which slot it lies."""

    columns: int | None = None  # cards in a row of the picture; None for a line

    def __post_init__(self) -> None:
        if self.decks not in (1, 2):
            raise RulesError(f"decks: must be 1 or 2, not {quoted(self.decks)}")
        most = min(MAX_SLOTS, len(self.deck))
        if type(self.slots) is not int or not 1 <= self.slots <= most:
            raise RulesError(f"slots: must be from 1 to {most}, not {quoted(self.slots)}")
        if self.cover and (self.leave or self.parked_groups):
            raise RulesError("cover: cannot be combined with leave or park")
        for group in sorted(self.groups | self.parked_groups):
            if stays := [face for face in group if face.rank in self.leave]:
                raise RulesError(f"leave: {rank_name(stays[0].rank)} is also in a legal group")
        for face in sorted({face for held in self.reserves | self.parked_groups for face in held}):
            if (face,) in self.groups:
                raise RulesError(f"groups: {face} cannot both leave alone and be parked")

    __hash__ = Rules.__hash__

    @property
    def play_in_words(self) -> str:
        """The groups, and what else wins if not removing every card."""
        verb = "cover" if self.cover else "remove"
        line = f"{verb} {'; '.join(map(str, self.forms))}"
        if self.cover:
            return f"{line}. Using up the stock wins."
        if self.leave:
            return f"{line}. Each {joined([rank_name(rank) for rank in self.leave])} stays."
        return f"{line}."

    @property
    def size_in_words(self) -> str:
        """The layout and the deck: "9 slots, 52 cards"."""
        return f"{counted(self.slots, 'slot')}, {counted(len(self.deck), 'card')}"

    @cached_property
    def goal(self) -> int:
        """How many cards must be removed (or covered) to win."""
        if self.cover:
            return len(self.deck) - self.slots
        return sum(card.rank not in self.leave for card in self.deck)

    @cached_property
    def groups(self) -> frozenset[Group]:
        """Every group of faces that can be taken straight from the layout."""
        return frozenset(group for group in self._listed[0] if len(group) <= self.slots)

    @property
    def has_choices(self) -> bool:
        """Whether the order of play can matter."""
        return self.kinds.compete

    def likeness(self, cards: Sequence[Card], slots: Sequence[int]) -> Hashable:
        """Only the kinds of the cards count."""
        return self.kinds.count(cards)

    def places(self, line: bool = False) -> tuple[tuple[float, float], ...]:
        """Each slot's x and y, in widths and heights of a card: in rows, or all in one `line`."""
        columns = self.slots if line else self.columns or self.slots
        return tuple((slot % columns, slot // columns) for slot in range(self.slots))

    def _layout_facts(self) -> tuple[object, ...]:
        return (self.slots, self.decks, self.ranks, self.leave, self.cover)
