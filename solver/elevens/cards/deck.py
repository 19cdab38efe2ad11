"""Decks, and the check that given cards can come from one."""

from collections import Counter
from collections.abc import Iterable, Sequence

from elevens.basics.english import counted, joined
from elevens.basics.errors import DealError
from elevens.cards import JOKER, RANKS, SUITS, Card, encode, spell

_Name = tuple[int, str]  # a rank and a suit, which are far quicker to count than a Card

_MOST_NAMED = 8


def fresh_deck(ranks: Iterable[int] = RANKS, decks: int = 1, jokers: int = 0) -> tuple[Card, ...]:
    """The order from which deal numbers shuffle: clubs, diamonds, hearts, spades; jokers last."""
    ordered = sorted(ranks)
    return tuple(Card(rank, suit) for suit in SUITS for rank in ordered) * decks + (JOKER,) * jokers


def missing_cards(cards: Sequence[Card], deck: Sequence[Card]) -> list[Card]:
    """What the deck holds beyond `cards`. A rank given without suits is missed without suits."""
    bare = {card.rank for card in cards if not card.suit}

    def count(some: Sequence[Card]) -> Counter[_Name]:
        return Counter((card.rank, "" if card.rank in bare else card.suit) for card in some)

    return [Card(*name) for name in (count(deck) - count(cards)).elements()]


def without_card(cards: Sequence[Card], card: Card) -> list[Card]:
    """The cards less this one; DealError if it is not among them.

    A rank alone stands for any card of that rank, so the suits of those left are then not known.
    """
    left = list(cards)
    if card not in left:
        if not card.suit:
            left = [Card(each.rank) if each.rank == card.rank else each for each in left]
        if Card(card.rank) not in left:
            raise DealError(f"{card.symbol} cannot come up: the stock has no more of those")
        card = Card(card.rank)
    left.remove(card)
    return left


def check_part_of_deck(
    cards: Sequence[Card], deck: Sequence[Card], places: Sequence[str] | None = None
) -> None:
    """Raise DealError if a card is there more often than in the deck.

    `places` names where each card was given, for the message; by default, its position.
    """
    if fault := _surplus(cards, deck, places):
        raise DealError(fault)


def check_whole_deck(cards: Sequence[Card], deck: Sequence[Card]) -> None:
    """Raise DealError unless the cards are the deck in some order."""
    if not cards:
        raise DealError(f"no cards were given; a deal has {len(deck)}")
    faults = []
    if len(cards) != len(deck):
        faults.append(f"{counted(len(cards), 'card')} where a deal has {len(deck)}")
    if surplus := _surplus(cards, deck, None):
        faults.append(surplus)
    if not faults:
        return
    missing = missing_cards(cards, deck)
    if 0 < len(missing) <= _MOST_NAMED:
        faults.append(f"{spell(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    raise DealError("; ".join(faults))


def _surplus(cards: Sequence[Card], deck: Sequence[Card], places: Sequence[str] | None) -> str:
    """Describe the first card that is there too often, or return ""."""
    codes = set(encode(cards))
    if len(codes) == len(cards) and codes.issubset(encode(deck)):
        return ""  # the common case, spared the counting
    allowed = Counter([(card.rank, card.suit) for card in deck])
    allowed.update([(card.rank, "") for card in deck if card.suit])
    seen: dict[_Name, list[int]] = {}
    for index, card in enumerate(cards):
        for suit in (card.suit, "") if card.suit else ("",):
            at = seen.setdefault((card.rank, suit), [])
            at.append(index)
            if len(at) <= (most := allowed[card.rank, suit]):
                continue
            named = Card(card.rank, suit)
            if places:
                where = "at " + joined([places[i] for i in at])
            else:
                noun = "positions" if len(at) > 1 else "position"
                where = f"at {noun} {joined([str(i + 1) for i in at])}"
            if not most:
                return f"{card} {where} is not in this game's deck"
            name = str(named) if named.suit or named == JOKER else f"the rank {named}"
            if len(at) == 2:
                return f"{name} appears twice, {where}"
            return f"{name} appears {len(at)} times, {where}, but the deck has {most}"
    return ""
