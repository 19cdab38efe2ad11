"""Computer players. Each is a function of a View, so it cannot depend on a hidden card."""

from collections.abc import Callable
from zlib import crc32

from elevens.cards import CARDS_BY_CODE
from elevens.multiplayer._chance import Chance
from elevens.multiplayer.onze.game import Action, Choice, Phase, View
from elevens.multiplayer.onze.melds import search_for
from elevens.multiplayer.onze.rules import POINTS, WILD, Contract

Player = Callable[[View], Action]

# In choosing a discard, one more unseen card that helps is worth this many points held. Play
# against both of the plain players below changes little between 2 and 8.
_POINTS_AN_OUT = 3


def brings_nearer(hand: bytes, code: int, contract: Contract) -> bool:
    """Whether the hand would be fewer cards short with this card."""
    search = search_for(contract)
    return search.cards_short(hand + bytes([code])) < search.cards_short(hand)


def best_throw(hand: bytes, seen: bytes, contract: Contract) -> int | None:
    """The card to discard, of those whose loss leaves the hand as near; a wild card comes last."""
    outs = search_for(contract).spare_cards(hand, seen)
    return max(
        outs,
        key=lambda code: (not WILD[code], _POINTS_AN_OUT * outs[code] + POINTS[code]),
        default=None,
    )


def searcher(view: View) -> Action:
    """Take what brings the contract nearer, and throw what leaves most cards that would."""
    if view.phase is Phase.THROW:
        code = best_throw(view.hand, view.seen, view.contract)
        assert code is not None  # every round deals more cards than its contract takes
        return CARDS_BY_CODE[code]
    wanted = brings_nearer(view.hand, view.discards[-1], view.contract)
    return Choice.TAKE if wanted else _decline(view)


def pairer(view: View) -> Action:
    """Keep and take whatever is wild, paired or in sequence; throw the dearest other card."""
    hand = view.hand

    def links(code: int) -> int:
        if WILD[code]:
            return len(hand) + 1
        card = CARDS_BY_CODE[code]
        return sum(
            other.rank == card.rank
            or (other.suit == card.suit and abs(other.rank - card.rank) == 1)
            for other in (CARDS_BY_CODE[held] for held in hand if not WILD[held])
        )

    if view.phase is Phase.THROW:
        return CARDS_BY_CODE[min(hand, key=lambda code: (links(code), -POINTS[code]))]
    return Choice.TAKE if links(view.discards[-1]) else _decline(view)


def at_random(view: View) -> Action:
    """Draw and discard at random. The view is the seed, so that a game can be repeated."""
    chance = Chance(crc32(view.hand + view.discards + view.phase.value.encode()))
    if view.phase is Phase.THROW:
        return CARDS_BY_CODE[view.hand[chance.below(len(view.hand))]]
    return Choice.TAKE if chance.below(2) else _decline(view)


def _decline(view: View) -> Choice:
    return Choice.DRAW if view.phase is Phase.DRAW else Choice.PASS


STRATEGIES: dict[str, Player] = {"search": searcher, "pairs": pairer, "random": at_random}
