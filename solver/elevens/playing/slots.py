"""A game with slots in progress, played by the rules as written."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from elevens.basics.english import counted
from elevens.basics.errors import DealError, IllegalMoveError
from elevens.cards import Card, spell
from elevens.cards.deck import check_part_of_deck, without_card
from elevens.playing.geometry import Heap
from elevens.playing.moves import Move
from elevens.playing.position import Position, check_suits_given
from elevens.rules.groups import Group


@dataclass(frozen=True, kw_only=True)
class SlotPosition(Position):
    """Every card of the layout is open, and the stock refills the slots that a move empties."""

    # In a covering game, the cards known to lie under each slot's top card, from the bottom.
    covered: tuple[tuple[Card, ...], ...] = field(default=(), repr=False, compare=False)

    def __post_init__(self) -> None:
        rules = self.rules
        self._fill_out()
        object.__setattr__(self, "covered", self.covered or ((),) * rules.slots)
        if self.waste or self.redeals:
            raise DealError(f"{rules.title} has no waste and no redeals")
        if self.stock and None in self.layout:
            raise DealError(f"slot {self.layout.index(None) + 1} is empty, but the stock is not")
        self._check_cards()
        if self._faces(self.reserve) not in rules.reserves:
            raise DealError(f"{spell(self.reserve)} cannot be parked in {rules.title}")
        if self.stock or not rules.cover:  # the last move of a covering game may cover only some
            self._check_the_rest_could_have_left()

    @property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(
            (*under, top) if top else under
            for under, top in zip(self.covered, self.layout, strict=True)
        )

    @property
    def open_cards(self) -> dict[int, Card]:
        return {s: card for s, card in enumerate(self.layout) if card and s not in self.hidden}

    @property
    def won(self) -> bool:
        rules = self.rules
        most_left = len(rules.deck) - rules.goal
        return len(self.stock) <= most_left and len(self.cards) <= most_left

    @property
    def removed(self) -> int:
        """Parked cards have not been removed."""
        return self.rules.removed_in_a_win if self.won else len(self.rules.deck) - len(self.cards)

    def legal_moves(self) -> list[Move]:
        """The moves, in the order of their slots.

        Of moves that differ only in suits that do not matter, the one with the lowest slots.
        """
        if self.won:
            return []
        self._check_nothing_is_hidden()
        slots_of: dict[Card, list[int]] = {}
        for slot, card in enumerate(self.layout):
            if card:
                slots_of.setdefault(self.rules.face(card), []).append(slot)
        moves = [self._move([at[0]], parks=True) for f, at in slots_of.items() if self._parks(f)]
        for group in self.rules.groups:
            if all(group.count(face) <= len(slots_of.get(face, ())) for face in group):
                needs = Counter(group).items()
                moves.append(self._move(s for face, n in needs for s in slots_of[face][:n]))
        return sorted(moves, key=lambda move: move.slots)

    def move_at(self, slots: Iterable[int]) -> Move:
        slots = self._to_take(slots)
        move = self._move(slots)
        if len(move.cards) < len(slots):
            empty = next(slot for slot in slots if not self._cards_in([slot]))
            raise IllegalMoveError(f"there is no card in slot {empty + 1}")
        for form in self.rules.forms:
            if not form.park and form.accepts(move.cards):
                return move
        if len(slots) == 1 and self._parks(move.cards[0]):
            return self._move(slots, parks=True)
        raise IllegalMoveError(self._why_illegal(move))

    def places_turned_up(self, move: Move) -> tuple[int, ...]:
        """Those of the cards that refill its slots. Places count up from the stock's bottom."""
        return tuple(range(len(self.stock), 0, -1)[: len(move.cards)])

    def known_ahead(self) -> dict[int, Card]:
        return dict(zip(range(len(self.stock), self.unseen, -1), self.stock, strict=False))

    def knowing(self, cards: Mapping[int, Card]) -> Self:
        """They are always the stock's first."""
        first = [cards[place] for place in sorted(cards, reverse=True)]
        check_suits_given(first, self.rules)
        rest = sorted(self.stock)
        for card in first:
            rest = without_card(rest, card)
        known = self._with(stock=(*first, *rest), unseen=len(rest))
        check_part_of_deck(known.cards, self.rules.deck)
        return known

    def _after(self, move: Move) -> Self:
        layout, covered, reserve = list(self.layout), self.covered, self.reserve
        refilled, left = move.slots[: len(self.stock)], self.stock[len(move.slots) :]
        if self.rules.cover:  # where the stock runs out, a card stays uncovered
            covered = tuple(
                self.piles[slot] if slot in refilled else under
                for slot, under in enumerate(covered)
            )
        else:
            for slot in move.slots[len(refilled) :]:
                layout[slot] = None
        for place, slot in enumerate(refilled):
            layout[slot] = self.stock[place]
        if move.parks:
            reserve += move.cards
            if self._faces(reserve) in self.rules.parked_groups:
                reserve = ()
        return self._with(
            layout=tuple(layout),
            stock=left,
            reserve=reserve,
            covered=covered,
            unseen=min(self.unseen, len(left)),
            hidden=refilled[len(self.stock) - self.unseen :],
        )

    def _why_not(self, turn: Move) -> str:
        return f"{self.rules.title} has no {turn}: the stock refills the slots"

    def _slots_of(self, named: Sequence[Card]) -> list[int]:
        """A rank alone stands for the first card of that rank in the layout."""
        slots: list[int] = []
        for wanted in named:  # as a rule, each lies there just as it is named
            rank, suit = wanted.rank, wanted.suit
            for slot, card in enumerate(self.layout):
                if card and card.rank == rank and card.suit == suit and slot not in slots:
                    slots.append(slot)
                    break
        if len(slots) == len(named):
            return slots
        check_suits_given(named, self.rules)
        slots.clear()
        for wanted in sorted(named, key=lambda card: not card.suit):
            showing = [
                (card != wanted, slot)
                for slot, card in enumerate(self.layout)
                if card and card.rank == wanted.rank
                if card.suit == wanted.suit or "" in (card.suit, wanted.suit)
            ]
            unused = [slot for _, slot in sorted(showing) if slot not in slots]
            if not unused:
                how = "that often" if showing else ""
                raise IllegalMoveError(f"{wanted} is not in the layout {how}".strip())
            slots.append(unused[0])
        return slots

    def _cards_in(self, slots: Iterable[int]) -> tuple[Card, ...]:
        layout = self.layout
        return tuple([card for s in sorted(slots) if 0 <= s < len(layout) and (card := layout[s])])

    def _heaps(self) -> tuple[Heap, ...]:
        stock = Heap("stock", (*self.known_ahead().values(), *[None] * self.unseen))
        return (Heap("reserve", self.reserve), stock) if self.reserve else (stock,)

    def _check_nothing_is_hidden(self) -> None:
        if self.hidden and not self.won:
            raise DealError(
                f"the last move turned up {counted(len(self.hidden), 'unknown card')}; "
                "add what came up to the cards seen"
            )

    def _move(self, slots: Iterable[int], parks: bool = False) -> Move:
        ordered = tuple(sorted(slots))
        verb = "park" if parks else "cover" if self.rules.cover else "remove"
        return Move(self._cards_in(ordered), ordered, verb)

    def _faces(self, cards: Iterable[Card]) -> Group:
        return tuple(sorted(map(self.rules.face, cards)))

    def _parks(self, card: Card) -> bool:
        grown = self._faces((*self.reserve, card))
        return grown in self.rules.reserves or grown in self.rules.parked_groups

    def _why_illegal(self, move: Move) -> str:
        faces = self._faces(move.cards)
        if len(faces) == 1 and faces in self.rules.reserves:
            return f"{move} cannot be parked beside {spell(self.reserve)}"
        if faces in self.rules.parked_groups:
            return f"{move} leave by way of the reserve: park them one at a time"
        return self._why_no_group(move)
