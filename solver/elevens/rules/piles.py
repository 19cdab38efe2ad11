"""The rules of a solitaire with piles: cards cover cards, and nothing is refilled.

Slots are numbered from 0 in dealing order: the pyramid row by row, then the piles row by row.
With `pyramid = 3` and `piles = [2, 2, 1]`, where each card is covered by those just below it:

        0          6  7  8
      1   2        9 10
    3   4   5
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import ClassVar, Literal

from elevens.basics.english import counted, joined
from elevens.basics.errors import InputError, RulesError
from elevens.basics.naming import argument
from elevens.cards import Card
from elevens.rules.forms import number_word
from elevens.rules.groups import Group
from elevens.rules.model import Rules

MAX_PYRAMID_ROWS = 9  # a tenth row would need 55 cards
MAX_PILES = 13  # as many as a picture 80 columns wide can hold
MAX_REDEALS = 9
MAX_DRAW = 3

# In the picture, in heights of a card.
_ROW_STEP = 0.5
_GAP_ABOVE_PILES = 0.5


def cards_laid(pyramid: int, piles: tuple[int, ...]) -> int:
    """How many cards a pyramid of so many rows and piles of these sizes hold."""
    return pyramid * (pyramid + 1) // 2 + sum(piles)


@dataclass(frozen=True, repr=False, kw_only=True)
class PileRules(Rules):
    """A pyramid, piles, or both. The rest of the deck is a stock, drawn to a waste."""

    has_piles: ClassVar[bool] = True

    pyramid: int = 0  # its rows
    piles: tuple[int, ...] = ()  # the cards in each
    redeals: int = 0
    endless: bool = False  # a redeal is never used up; `redeals` is then 1
    to_clear: Literal["deck", "layout", "pyramid"] = "deck"  # the rest may stay in a win
    overlap: bool = False  # an open card may pair with a card that it alone covers
    open_stock: bool = True  # if not, a card must be drawn before it is played
    draw: int = 1  # the cards that a draw turns

    def __post_init__(self) -> None:
        laid = cards_laid(self.pyramid, self.piles)
        if self.decks != 1:
            raise RulesError("decks: a game with piles has one deck")
        if self.slots != laid:
            raise RulesError(
                f"slots: {self.title} lays {laid} cards in a fixed shape; "
                "for another, change pyramid or piles in a copy of its rule file"
            )
        if laid > len(self.deck):
            key = "piles" if self.piles else "pyramid"
            raise RulesError(f"{key}: the layout needs {laid} cards, the deck has {len(self.deck)}")
        if self.redeals and not self.stock_size:
            raise RulesError("redeals: every card is laid, so there is no stock to redeal")
        if not (self.open_stock or self.stock_size):
            raise RulesError("open_stock: every card is laid, so there is no stock")
        if self.draw > 1 and self.open_stock:
            raise RulesError("draw: turning several cards at once needs open_stock = false")
        if self.to_clear == "pyramid" and not self.pyramid:
            raise RulesError('goal: "pyramid" needs a pyramid')
        for number, form in enumerate(self.forms, 1):
            if form.same_suit or form.park:
                key = "park" if form.park else "same_suit"
                raise RulesError(f"groups[{number}].{key}: cannot be used in a game with piles")
        if (most := max(map(len, self.groups))) > 2:
            raise RulesError(f"groups: with piles, a group has one or two cards, not {most}")

    __hash__ = Rules.__hash__

    @property
    def play_in_words(self) -> str:
        """The groups, any house rules, and the goal."""
        groups = "; ".join(map(str, self.forms))
        sentences = [f"remove {groups}"]
        if self.overlap:
            sentences.append("An open card may pair with one that it alone covers")
        if not self.open_stock:
            turned = "one card" if self.draw == 1 else f"{number_word(self.draw)} cards"
            sentences.append(f"The stock lies face down, and a draw turns {turned}")
        return ". ".join([*sentences, f"Clear {self._goal_in_words} to win."])

    @property
    def size_in_words(self) -> str:
        """The layout and the stock: "7 rows, a stock of 24, 2 redeals"."""
        shape = [counted(self.pyramid, "row")] if self.pyramid else []
        if self.piles:
            fewest, most = min(self.piles), max(self.piles)
            sizes = str(most) if fewest == most else f"{fewest} to {most}"
            shape.append(f"{counted(len(self.piles), 'pile')} of {sizes}")
        if self.stock_size:
            shape.append(f"a stock of {self.stock_size}")
            redeals = counted(self.redeals, "redeal") if self.redeals else "no redeal"
            shape.append("redeals without end" if self.endless else redeals)
        return ", ".join(shape)

    @property
    def _goal_in_words(self) -> str:
        if self.goal == len(self.deck):
            return f"all {self.goal} cards"
        parts = {
            "the pyramid": self.pyramid,
            "the piles": self.piles and self.to_clear != "pyramid",
        }
        return joined([name for name, is_there in parts.items() if is_there])

    @property
    def stock_size(self) -> int:
        """How many cards the stock starts with."""
        return len(self.deck) - self.slots

    @property
    def has_waste(self) -> bool:
        """Whether any cards are left over for a stock, and so for a waste."""
        return self.stock_size > 0

    @cached_property
    def goal(self) -> int:
        """How many cards must be removed to win. No others count."""
        return len(self.deck) if self.to_clear == "deck" else len(self.goal_slots)

    @cached_property
    def goal_slots(self) -> range:
        """The slots of the layout that a win must empty."""
        return range(cards_laid(self.pyramid, ()) if self.to_clear == "pyramid" else self.slots)

    @cached_property
    def groups(self) -> frozenset[Group]:
        """Every card or pair, by rank, that may leave when it is open."""
        return frozenset(self._listed[0])

    @property
    def has_choices(self) -> bool:
        """Always: two cards of a rank free different cards."""
        return True

    def likeness(self, cards: Sequence[Card], slots: Sequence[int]) -> Hashable:
        """For that reason, only the slots count."""
        return tuple(slots)

    @cached_property
    def alone(self) -> frozenset[int]:
        """The ranks that leave alone."""
        return frozenset(group[0].rank for group in self.groups if len(group) == 1)

    @cached_property
    def pairs(self) -> frozenset[tuple[int, int]]:
        """The ranks that leave together, the lower first."""
        return frozenset((group[0].rank, group[1].rank) for group in self.groups if len(group) == 2)

    @cached_property
    def pyramid_rows(self) -> tuple[range, ...]:
        """The slots of each row of the pyramid, from its peak."""
        starts = [cards_laid(rows, ()) for rows in range(self.pyramid + 1)]
        return tuple(range(starts[row], starts[row + 1]) for row in range(self.pyramid))

    @cached_property
    def pile_slots(self) -> tuple[tuple[int, ...], ...]:
        """The slots of each pile, from the first card laid to the one that starts open."""
        slots: list[list[int]] = [[] for _ in self.piles]
        slot = cards_laid(self.pyramid, ())
        for row in range(max(self.piles, default=0)):
            for pile, size in enumerate(self.piles):
                if row < size:
                    slots[pile].append(slot)
                    slot += 1
        return tuple(map(tuple, slots))

    @cached_property
    def covered_by(self) -> tuple[tuple[int, ...], ...]:
        """For each slot, those that lie directly on it. They are always dealt later."""
        covers: list[tuple[int, ...]] = [()] * self.slots
        for row, below in pairwise(self.pyramid_rows):
            for place, slot in enumerate(row):
                covers[slot] = (below[place], below[place + 1])
        for pile in self.pile_slots:
            for slot, on_top in pairwise(pile):
                covers[slot] = (on_top,)
        return tuple(covers)

    def places(self, line: bool = False) -> tuple[tuple[float, float], ...]:
        """Each slot's x and y. The piles stand below the pyramid, and both are centred."""
        if line:
            raise InputError(
                f"{argument('line')}: in {self.title} cards cover cards, so they lie in no one row"
            )
        width = max(self.pyramid, len(self.piles))
        places = {}
        for row, slots in enumerate(self.pyramid_rows):
            for column, slot in enumerate(slots):
                places[slot] = ((width - len(slots)) / 2 + column, row * _ROW_STEP)
        top = (self.pyramid - 1) * _ROW_STEP + 1 + _GAP_ABOVE_PILES if self.pyramid else 0
        for column, pile in enumerate(self.pile_slots):
            for row, slot in enumerate(pile):
                places[slot] = ((width - len(self.piles)) / 2 + column, top + row * _ROW_STEP)
        return tuple(places[slot] for slot in range(self.slots))

    @cached_property
    def row_sizes(self) -> tuple[int, ...]:
        """How many cards each row holds, as they are dealt."""
        deepest = max(self.piles, default=0)
        across_piles = (sum(size > row for size in self.piles) for row in range(deepest))
        return (*range(1, self.pyramid + 1), *across_piles)

    def _layout_facts(self) -> tuple[object, ...]:
        facts = (self.ranks, self.pyramid, self.piles, self.redeals, self.goal)
        house_rules = (self.endless, self.overlap, not self.open_stock, self.draw - 1)
        return (*facts, house_rules) if any(house_rules) else facts
