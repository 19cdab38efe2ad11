"""A game in progress: all that analysis and drawing may ask of one, whatever its kind.

`slots` and `piles` have the kinds, and `starts` makes the one that some rules ask for.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Self

from elevens.basics.english import counted, one_line
from elevens.basics.errors import DealError, IllegalMoveError
from elevens.basics.record import Record, names
from elevens.cards import Card, card_names, spell
from elevens.cards.deck import check_part_of_deck, missing_cards
from elevens.playing.geometry import Heap, Scene, Spot
from elevens.playing.moves import Move, MoveLike, turn_named
from elevens.rules.balance import splits_into_groups
from elevens.rules.model import Rules

UNKNOWN = "??"  # in a record, for a card that has not been seen


@dataclass(frozen=True)
class Memory:
    """What is not known of the *talon*: the waste from its bottom, then the stock from its top.

    Places are counted along the talon, from 0.
    """

    unknown: frozenset[int]  # the places whose cards are mere stand-ins
    unmet: frozenset[int]  # those, and any that are known to us but not yet to the player
    maybe_gone: tuple[Card, ...] = ()  # not in play here, but as likely to be as the stand-ins


@dataclass(frozen=True)
class Parts:
    """Where the cards of a game lie, before any rules have been asked whether they can."""

    layout: Sequence[Card | None]  # slot by slot; None where it is empty
    stock: Sequence[Card] = ()  # from the top
    reserve: Sequence[Card] = ()  # the parked cards
    waste: Sequence[Card] = ()  # from the top
    redeals: int | None = None  # that are left; None for as many as the rules give
    unseen: int = 0  # how many of the stock's last cards lie in no known order
    memory: Memory | None = None  # in place of that, where the cards not known may lie anywhere


@dataclass(frozen=True)
class Position(ABC):
    """A game at one moment. Its first fields are its `Parts`.

    With real cards, nobody knows the stock's order. Its last `unseen` cards are then those not yet
    seen, in an order that means nothing. A move that turns one up leaves its slot `hidden`, and
    play waits until `knowing` has been told what came.

    Making one checks that play could have led to it, and raises DealError if not.
    """

    rules: Rules
    layout: tuple[Card | None, ...]
    stock: tuple[Card, ...] = ()
    _: KW_ONLY
    reserve: tuple[Card, ...] = ()
    waste: tuple[Card, ...] = ()
    redeals: int = 0
    unseen: int = 0
    hidden: tuple[int, ...] = field(default=(), repr=False)
    deal: str = field(default="position", compare=False)  # its id, for results

    # What each kind of game says for itself.

    @property
    @abstractmethod
    def removed(self) -> int:
        """How many of the cards that the goal asks for have been removed."""

    @property
    @abstractmethod
    def won(self) -> bool:
        """Whether the goal is reached."""

    @property
    @abstractmethod
    def open_cards(self) -> dict[int, Card]:
        """The cards that lie open, by slot."""

    @abstractmethod
    def legal_moves(self) -> list[Move]:
        """The moves that are worth telling apart, in a fixed order; none once the game is won."""

    @abstractmethod
    def move_at(self, slots: Iterable[int]) -> Move:
        """The legal move that takes the cards in these slots (from 0), or IllegalMoveError."""

    @abstractmethod
    def places_turned_up(self, move: Move) -> tuple[int, ...]:
        """Where the cards lie that a move shows the player for the first time, in that order.

        A *place* is a number that stays with its card for the whole game.
        """

    @abstractmethod
    def known_ahead(self) -> dict[int, Card]:
        """The cards that the player has yet to see, as far as they are known, by place."""

    @abstractmethod
    def knowing(self, cards: Mapping[int, Card]) -> Self:
        """The same position, knowing just these of the cards that the player has yet to see.

        Raises DealError if one of them cannot be there.
        """

    @abstractmethod
    def _after(self, move: Move) -> Self:
        """The position after a legal move."""

    @abstractmethod
    def _why_not(self, turn: Move) -> str:
        """Why a draw or a redeal is illegal here, or "" if it is legal."""

    @abstractmethod
    def _slots_of(self, named: Sequence[Card]) -> list[int]:
        """Where the cards that a player names lie, or IllegalMoveError."""

    @abstractmethod
    def _cards_in(self, slots: Iterable[int]) -> tuple[Card, ...]:
        """The cards that show in these slots, in their order."""

    @abstractmethod
    def _heaps(self) -> tuple[Heap, ...]:
        """What lies beside the layout."""

    @abstractmethod
    def _check_nothing_is_hidden(self) -> None:
        """Raise DealError if play must wait to be told what came up."""

    # Where the cards are.

    def parts(self) -> Parts:
        """What `position_of` makes this position from."""
        return Parts(self.layout, self.stock, self.reserve, self.waste, self.redeals, self.unseen)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards still in play, part by part. At the start, the deal."""
        return (*filter(None, self.layout), *self.stock, *self.reserve, *self.waste)

    @property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        """Each slot's cards from the bottom up. Only a covering game has more than one."""
        return tuple((card,) if card else () for card in self.layout)

    @property
    def choosable_cards(self) -> dict[int, Card]:
        """The open cards, and any other that a move can take now, by slot."""
        return self.open_cards

    @property
    def unseen_cards(self) -> tuple[Card, ...]:
        """The cards of the stock whose places are not known."""
        return self.stock[len(self.stock) - self.unseen :]

    @property
    def is_known(self) -> bool:
        """Whether the place of every card is known."""
        return not (self.unseen or self.hidden)

    @property
    def is_fresh(self) -> bool:
        """Whether this is a whole deal, all known, with nothing played."""
        has_begun = self.reserve or self.waste or self.redeals != self.rules.redeals
        return self.is_known and not has_begun and len(self.cards) == len(self.rules.deck)

    @property
    def removed_earlier(self) -> int:
        """What the play so far accounts for: `removed`, but 0 for a game that is won as dealt."""
        return 0 if self.is_fresh else self.removed

    # Playing.

    def move(self, cards: MoveLike) -> Move:
        """The legal move that takes these cards, "draw" or "redeal"; else IllegalMoveError."""
        self._check_nothing_is_hidden()
        if turn := turn_named(cards):
            if reason := self._why_not(turn):
                raise IllegalMoveError(reason)
            return turn
        if isinstance(cards, Move):
            if self._cards_in(cards.slots) == cards.cards:
                return self.move_at(cards.slots)
            cards = cards.cards
        if isinstance(cards, str):
            from elevens.cards.spelling import parse_cards  # so that a number is solved sooner

            cards = parse_cards(cards)
        return self.move_at(self._slots_of(cards))

    def play(self, move: MoveLike) -> Self:
        """The position after a move; IllegalMoveError if it is illegal."""
        return self._after(self.move(move))

    def remembering(self, memory: Memory) -> Self:
        """The same cards, of which only so much is known."""
        raise DealError(
            f"{self.rules.title} has no waste, so only the end of its stock can be unknown"
        )

    def turns_up(self, move: Move) -> int:
        """How many cards a move shows the player for the first time."""
        return len(self.places_turned_up(move))

    def named(self, deal: str) -> Self:
        """The same position, as one of the deal with this id."""
        return self._with(deal=deal)

    def alternatives(self) -> tuple["Position", ...]:
        """The positions that this may be: just itself, unless the size of a part is a guess."""
        return (self,)

    # Showing.

    def spots(self, line: bool = False) -> tuple[Spot, ...]:
        """Where each slot lies, what it holds and whether that is open, beside the layout too.

        `line` lays them in one row, and raises InputError if cards cover cards.
        """
        spots = list(self._layout_spots(line))
        left = max(spot.x for spot in spots) + 1.5
        for x, heap in enumerate(heap for heap in self._heaps() if heap.slot is not None):
            spots.append(heap.spot_at(left + x))
        return tuple(spots)

    def scene(self, line: bool = False) -> Scene:
        """All that a picture of the table needs."""
        heading = f"Deal {one_line(self.deal)}"
        if self.removed_earlier or self.reserve:
            heading += f", with {counted(self.removed, 'card')} gone"
        return Scene(
            self.rules,
            heading,
            self._layout_spots(line),
            self.hidden,
            self._heaps(),
            self._redeals_shown,
            self.cards if self.is_fresh else (),
        )

    def __str__(self) -> str:
        from elevens.playing import pictures  # so that a number is solved sooner

        return "\n".join(pictures.position_lines(self.scene()))

    def _repr_html_(self) -> str:
        from elevens.playing import pictures  # likewise

        return pictures.position_html(self.scene())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))  # IPython's terminal

    def identity(self) -> Record:
        """The fields with which a result tells its game and its deal."""
        return {**self.rules.identity(), "deal": self.deal}

    def to_dict(self) -> Record:
        """A whole deal as `elevens deal --json` prints it, or else as `solve` does."""
        record = self.identity()
        if self.is_fresh:
            return record | {"cards": card_names(self.cards)}
        record["layout"] = [
            UNKNOWN if slot in self.hidden else str(card) if card else None
            for slot, card in enumerate(self.layout)
        ]
        heaps = {heap.name: names(card or UNKNOWN for card in heap.cards) for heap in self._heaps()}
        if "waste" in heaps:
            record |= {"waste": heaps["waste"], "redeals_left": self.redeals}
        record["stock"] = heaps.get("stock", [])
        if self.rules.parked_groups:
            record["reserve"] = names(self.reserve)
        return record | {"already_removed": self.removed}

    # For the kinds.

    @property
    def _redeals_shown(self) -> int | None:
        """How many are left, if that is worth showing."""
        return None

    def _with(self, **fields: object) -> Self:
        """A changed copy. It skips the checks, so the change must be one that cannot break them."""
        changed = object.__new__(type(self))
        object.__setattr__(changed, "__dict__", vars(self) | fields)
        return changed

    def _fill_out(self) -> None:
        """Give the layout all its slots."""
        missing = self.rules.slots - len(self.layout)
        if missing < 0:
            raise DealError(f"the layout has {len(self.layout)} slots, the game {self.rules.slots}")
        object.__setattr__(self, "layout", (*self.layout, *[None] * missing))

    def _check_cards(self) -> None:
        """Raise DealError unless the cards in play are part of the deck."""
        places = [f"slot {slot + 1}" for slot, card in enumerate(self.layout) if card]
        places += [f"stock card {n + 1}" for n in range(len(self.stock))]
        places += ["the reserve"] * len(self.reserve)
        places += [f"waste card {n + 1}" for n in range(len(self.waste))]
        check_part_of_deck(self.cards, self.rules.deck, places)
        check_suits_given(self.cards, self.rules)

    def _check_the_rest_could_have_left(self) -> None:
        """Raise DealError if legal moves cannot have removed just the cards that are not here."""
        rules = self.rules
        gone = missing_cards(self.cards, rules.deck) if len(self.cards) < len(rules.deck) else ()
        if gone and splits_into_groups(rules.kinds.count(gone), rules.kinds) is False:
            named = f" ({spell(gone)})" if len(gone) <= 12 else ""
            raise DealError(
                f"impossible position: the {counted(len(gone), 'card')} no longer in play{named} "
                f"cannot have left in legal groups of {rules.title}; "
                "is a card mistyped or left out?"
            )

    def _to_take(self, slots: Iterable[int]) -> tuple[int, ...]:
        """The slots of a move, in order; or an error if no move can, whatever they hold."""
        self._check_nothing_is_hidden()
        if self.won:
            raise IllegalMoveError("the game is already won")
        if not (ordered := tuple(sorted(set(slots)))):
            raise IllegalMoveError("a move takes at least one card")
        return ordered

    def _layout_spots(self, line: bool) -> tuple[Spot, ...]:
        open_cards, piles = self.choosable_cards, self.piles
        spots = []
        for slot, (x, y) in enumerate(self.rules.places(line)):
            card = None if slot in self.hidden else self.layout[slot]
            under = len(piles[slot][:-1])
            spots.append(Spot(slot, x, y, card, slot in open_cards, f"slot {slot + 1}", under))
        return tuple(spots)

    def _why_no_group(self, move: Move) -> str:
        one_suit = [Card(card.rank, "C") for card in move.cards]
        if any(form.accepts(one_suit) for form in self.rules.forms):
            return f"{move} are not of one suit"
        ranks = [card.rank for card in move.cards]
        for form in self.rules.forms:
            for part in form.parts:
                others = {rank for p in form.parts if p is not part for rank in p.ranks}
                summed = [rank for rank in ranks if rank not in others]
                if part.total and summed and set(summed) <= set(part.ranks):
                    if sum(summed) == part.total:
                        return f"{move} is not {form}"
                    adding = spell(card for card in move.cards if card.rank not in others)
                    return f"the sum of {adding} is {sum(summed)}, not {part.total}"
        return f"{move} is not a legal group"


def check_suits_given(cards: Iterable[Card], rules: Rules) -> None:
    """Raise DealError if a card lacks a suit that the rules need."""
    for card in cards:
        if not card.suit and card.rank in rules.suited_ranks:
            raise DealError(f"{card.symbol} has no suit, and suits matter in {rules.title}")
