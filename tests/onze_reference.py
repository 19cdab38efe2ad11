"""Onze by brute force, straight from the rules. Cards are plain text: TC, AH, JK."""

from functools import cache
from itertools import combinations_with_replacement, product

RANKS = "A23456789TJQK"
WILD = ("JK", "AD", "AH")
DECK = [rank + suit for rank in RANKS for suit in "CDHS"] * 2 + ["JK"] * 4
CONTRACTS = {1: (2, 0), 2: (1, 1), 3: (0, 2), 4: (3, 0), 5: (2, 1), 6: (1, 2), 7: (0, 3)}


def is_set(cards):
    naturals = [card for card in cards if card not in WILD]
    return len(cards) >= 3 and len(naturals) >= 2 and len({card[0] for card in naturals}) == 1


def is_run(cards, any_suit=False):
    """Whether the cards, in this order, are a run."""
    suits = {card[1] for card in cards if card not in WILD}
    return (
        len(cards) >= 4
        and (any_suit or len(suits) <= 1)
        and any(
            all(card in WILD or card[0] == RANKS[low + n] for n, card in enumerate(cards))
            for low in range(14 - len(cards))
        )
    )


def is_contract(melds, round, any_suit=False):
    sets, runs = sum(map(is_set, melds)), sum(is_run(meld, any_suit) for meld in melds)
    return (sets, runs) == CONTRACTS[round] and sets + runs == len(melds)


def cards_short(hand, round, any_suit=False):
    """Match the hand's cards to the places of every possible contract."""

    def fitting(start, wild):
        return [n for n, c in enumerate(hand) if (wild if c in WILD else c.startswith(start))]

    sets = [[fitting(rank, wild) for wild in (False, False, True)] for rank in RANKS]
    runs = [
        [fitting(rank + suit, True) for rank in RANKS[low : low + 4]]
        for low in range(10)
        for suit in ([""] if any_suit else "CDHS")
    ]
    wanted = CONTRACTS[round]
    choices = map(combinations_with_replacement, (sets, runs), wanted)
    most = 0
    for some_sets, some_runs in product(*choices):
        places = [place for meld in some_sets + some_runs for place in meld]
        if len(set().union(*places)) > most:
            most = max(most, _matched(places))
    return 3 * wanted[0] + 4 * wanted[1] - most


def _matched(places):
    place_of = {}

    def fill(place, tried):
        for card in places[place]:
            if card not in tried:
                tried.add(card)
                if card not in place_of or fill(place_of[card], tried):
                    place_of[card] = place
                    return True
        return False

    return sum(fill(place, set()) for place in range(len(places)))


def points(card):
    return {"JK": 30, "AC": 20, "AS": 20}.get(card) or min(RANKS.index(card[0]) + 1, 10)


def least_count(hand, melds, any_suit=False):
    """Lay the cards one at a time, in every order, on either end of every meld."""
    free = sum(card in WILD for meld in melds for card in meld)

    @cache
    def least(hand, melds):
        counts = [sum(sorted(map(points, hand), reverse=True)[free:])]
        for (n, card), (m, meld) in product(enumerate(hand), enumerate(melds)):
            if is_set(meld):
                longer = [meld] * is_set((*meld, card))
            else:
                longer = [r for r in ((card, *meld), (*meld, card)) if is_run(r, any_suit)]
            for each in longer:
                counts.append(least(hand[:n] + hand[n + 1 :], (*melds[:m], each, *melds[m + 1 :])))
        return min(counts)

    return least(tuple(sorted(hand)), tuple(map(tuple, melds)))
