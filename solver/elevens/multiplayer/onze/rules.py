"""The deck, the contracts and what each card counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from elevens.basics.english import counted
from elevens.basics.errors import DealError, InputError
from elevens.basics.record import Record
from elevens.cards import ACE, CARDS_BY_CODE, JOKER, TEN, Card
from elevens.cards.deck import check_part_of_deck, fresh_deck

PLAYERS = range(3, 9)  # eight hands of 13 take 104 of the 108 cards
DECK = fresh_deck(decks=2, jokers=4)
SET_SIZE, RUN_SIZE = 3, 4
NATURALS_IN_A_SET = 2
MOST_TURNS = 500
COUNT_RULING = (
    "a loser sheds what extends the melds as they were laid, "
    "and any one card more for each wild card in them"
)


@dataclass(frozen=True)
class Contract:
    """What a round deals, and the melds that win it."""

    round: int
    dealt: int
    sets: int
    runs: int
    any_suit: bool = False  # whether a run may mix suits

    @property
    def ruling(self) -> str:
        """The rulings on which its melds depend."""
        return rulings(self.any_suit)

    def __str__(self) -> str:
        parts = ((self.sets, "set"), (self.runs, "run"))
        return " and ".join(counted(count, noun) for count, noun in parts if count)


_ROUNDS = ((11, 2, 0), (11, 1, 1), (11, 0, 2), (11, 3, 0), (11, 2, 1), (12, 1, 2), (13, 0, 3))
ROUNDS = range(1, len(_ROUNDS) + 1)


def contract_of(round: int, any_suit: bool = False) -> Contract:
    """The contract of a round, from 1 to 7."""
    if round not in ROUNDS:
        raise InputError(f"Onze has rounds 1 to {ROUNDS[-1]}, not {round}")
    return Contract(round, *_ROUNDS[round - 1], any_suit)


def onze_contracts() -> list[Contract]:
    """Each round's contract.

    >>> str(onze_contracts()[1])
    '1 set and 1 run'
    """
    return [contract_of(round) for round in ROUNDS]


def rulings(any_suit: bool, *others: str) -> str:
    """The rulings on which melds depend, and then any others, as one sentence."""
    suits = "a run may mix suits" if any_suit else "a run is of one suit"
    return "; ".join([suits, "a red ace is always wild", "there are four jokers", *others]) + "."


def is_wild(card: Card) -> bool:
    """Whether it is a joker or a red ace. A red ace is always wild, even among aces."""
    return card.rank == JOKER.rank or (card.rank == ACE and card.is_red)


def points(card: Card) -> int:
    """What the card counts against a player who is left with it."""
    if card.rank == JOKER.rank:
        return 30
    return 20 if card.rank == ACE and not card.is_red else min(card.rank, TEN)


# The same by card code, for the loops that play whole games.
WILD = tuple(map(is_wild, CARDS_BY_CODE))
POINTS = tuple(map(points, CARDS_BY_CODE))


def check_cards(**groups: Sequence[Card]) -> None:
    """Raise DealError unless all these cards can be on one table. Keywords name the places."""
    cards = [card for group in groups.values() for card in group]
    places = [f"{name} card {n + 1}" for name, group in groups.items() for n in range(len(group))]
    for card, place in zip(cards, places, strict=True):
        if card.rank and not card.suit:
            raise DealError(f"{card} at {place} has no suit, and suits matter in Onze")
    check_part_of_deck(cards, DECK, places)


def onze_record(any_suit: bool, ruling: str, /, **fields: object) -> Record:
    """These fields, amid those that every result of Onze has."""
    return {"game": "onze", "any_suit": any_suit, **fields, "ruling": ruling}
