"""One deal, numbered or given as cards, decides a whole game of several hands."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from os import PathLike

from elevens.cards import Card, encode
from elevens.cards.deck import check_whole_deck
from elevens.cards.numbers import check_number, numbered_cards
from elevens.cards.spelling import parse_cards
from elevens.errors import InputError
from elevens.inputs.sources import read_cards
from elevens.multiplayer._chance import Chance

CardsLike = str | Card | Sequence[Card | str]
DealLike = int | PathLike[str] | CardsLike


def as_cards(cards: CardsLike) -> tuple[Card, ...]:
    """The cards, read first if they are text."""
    if isinstance(cards, str):
        return parse_cards(cards)
    if isinstance(cards, Card):
        return (cards,)
    return tuple(card for each in cards for card in as_cards(each))


def dealt_cards(deal: DealLike, deck: Sequence[Card]) -> tuple[Card, ...]:
    """The whole deck in dealing order; DealError if the cards given are not that."""
    if isinstance(deal, int):
        return numbered_cards(deck, deal)
    if isinstance(deal, str | PathLike):
        return read_cards(deal, deck)[1]
    cards = as_cards(deal)
    check_whole_deck(cards, deck)
    return cards


def chance_after(cards: Sequence[Card]) -> Chance:
    """The chance for what follows a deal. It depends on the cards, not on how they were named."""
    return Chance(int.from_bytes(sha256(encode(cards)).digest()[:8], "big"))


def successive_deals(
    first: Sequence[Card], deck: Sequence[Card], chance: Chance
) -> Iterator[Sequence[Card]]:
    """The first deal, then fresh shuffles without end."""
    yield first
    while True:
        yield numbered_cards(deck, chance.number())


def number_spans(first: int, count: int, size: int) -> Iterator[range]:
    """`count` deal numbers from `first`, in pieces of `size` to share among threads."""
    if count < 1:
        raise InputError(f"the number of deals or games must be at least 1, not {count}")
    check_number(first)
    check_number(first + count - 1)
    end = first + count
    return (range(start, min(start + size, end)) for start in range(first, end, size))
