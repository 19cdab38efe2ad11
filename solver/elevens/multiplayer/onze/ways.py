"""Of the ways in which a hand comes equally near its contract, the one that a player would see.

The search counts only the cards that are lacking, so to it 7 7 JK beside a lone card is no better
than two scraps. A player sees the finished meld. So each meld or pair that the hand holds is set
aside in turn, and kept if the other cards are then still as near to the rest of the contract.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from elevens.cards import ACE, KING, SUITS, Card, encode
from elevens.multiplayer.onze.melds import Meld, nearest_melds, search_for
from elevens.multiplayer.onze.rules import NATURALS_IN_A_SET, RUN_SIZE, SET_SIZE, Contract, is_wild

Way = tuple[Meld, ...]


def plainest_way(hand: Sequence[Card], contract: Contract, throw: Card | None) -> Way:
    """The best start on a contract that is not there. It does without the `throw` if it can."""
    hands = [hand]
    if throw and throw in hand:
        rest = _without(hand, [throw])
        if _short(rest, contract) == _short(hand, contract):
            hands.insert(0, rest)
    way = max((_plainest(each, contract) for each in hands), key=_finished)
    return tuple(sorted((meld for meld in way if meld.cards), key=_order_shown))


def _plainest(hand: Sequence[Card], contract: Contract) -> Way:
    short, ways = _short(hand, contract), [nearest_melds(hand, contract)]
    for meld in _melds_and_pairs(hand, contract):
        rest = _without(hand, meld.cards)
        sets, runs = contract.sets - (not meld.is_run), contract.runs - meld.is_run
        others = replace(contract, sets=sets, runs=runs)
        if _short(rest, others) + _lacks(meld) == short:
            ways.append((meld, *_plainest(rest, others)))
    return max(ways, key=_plainness)


def _melds_and_pairs(hand: Sequence[Card], contract: Contract) -> Iterator[Meld]:
    """The finished melds of the kinds that are wanted, and the pairs that start a set."""
    naturals = sorted(card for card in hand if not is_wild(card))
    wilds = sorted(filter(is_wild, hand))
    for size in (SET_SIZE, NATURALS_IN_A_SET) if contract.sets else ():
        for cards in dict.fromkeys(combinations(naturals, size)):
            if cards[0].rank == cards[-1].rank:
                yield Meld((*cards, *wilds[: SET_SIZE - size]), False)
    for suit in ([""] if contract.any_suit else SUITS) if contract.runs else ():
        by_rank = {card.rank: card for card in naturals if suit in ("", card.suit)}
        for low in range(ACE, KING - RUN_SIZE + 2):
            ranks = range(low, low + RUN_SIZE)
            if RUN_SIZE - sum(rank in by_rank for rank in ranks) <= len(wilds):
                spare = iter(wilds)
                yield Meld(tuple(by_rank.get(rank) or next(spare) for rank in ranks), True)


def _plainness(way: Way) -> tuple[int, int, int]:
    """Most finished melds, then fewest wild cards in those, then most pairs."""
    wilds = sum(is_wild(card) for meld in way if not _lacks(meld) for card in meld.cards)
    pairs = sum(not meld.is_run and sum(not is_wild(c) for c in meld.cards) > 1 for meld in way)
    return _finished(way), -wilds, pairs


def _finished(way: Way) -> int:
    return sum(not _lacks(meld) for meld in way)


def _order_shown(meld: Meld) -> tuple[int, bool]:
    return _lacks(meld), meld.is_run


def _lacks(meld: Meld) -> int:
    return (RUN_SIZE if meld.is_run else SET_SIZE) - len(meld.cards)


def _short(hand: Sequence[Card], contract: Contract) -> int:
    return search_for(contract).cards_short(encode(hand))


def _without(hand: Sequence[Card], cards: Sequence[Card]) -> list[Card]:
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return rest
