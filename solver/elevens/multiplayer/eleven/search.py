"""Best play in Eleven, where every player makes their own score as high as possible."""

from dataclasses import dataclass

from elevens.cards.deck import check_part_of_deck
from elevens.errors import DealError
from elevens.multiplayer.dealing import CardsLike, DealLike, as_cards
from elevens.multiplayer.eleven.game import PLAYERS, ElevenHand, Pair, Turn, captures, deck_for

_Gains = tuple[int, ...]  # what each seat will still score


@dataclass(frozen=True)
class ElevenSolution:
    """The turns of best play, and the scores by seat to which they lead."""

    scores: tuple[int, ...]
    turns: tuple[Turn, ...]


def solve_eleven(deal: DealLike, players: int) -> ElevenSolution:
    """Search every line of a deal. Among equally good captures, the lowest card is taken.

    >>> solve_eleven(1, players=3).scores
    (17, 14, 13)
    """
    table: dict[object, tuple[_Gains, int]] = {}

    def best(hand: ElevenHand) -> tuple[_Gains, int]:
        """The gains with best play, and which of the legal actions starts it."""
        # Suits, slots and past scores cannot change what is still to be gained.
        key = (hand.turn, len(hand.stock), *sorted(card.rank for card in hand.layout))
        if key not in table:
            lines = []
            for index, action in enumerate(hand.legal_actions()):
                after = hand.play(action)
                parts = zip(after.scores, hand.scores, best(after)[0], strict=True)
                lines.append((tuple(now - was + later for now, was, later in parts), index))
            ended = ((0,) * players, 0)
            table[key] = max(lines, key=lambda line: line[0][hand.turn], default=ended)
        return table[key]

    hand = ElevenHand.dealt(deal, players)
    turns = []
    while actions := hand.legal_actions():
        hand = hand.play(actions[best(hand)[1]])
        turns.append(hand.last)
    return ElevenSolution(hand.scores, tuple(filter(None, turns)))


def best_captures(layout: CardsLike) -> list[Pair]:
    """The captures in a layout, best first whatever the stock holds. None means: draw.

    Any capture leaves the same number of pairs to come, so who captures on which turn is fixed by
    the deal. All pairs score 2 but an ace and ten, which score 3. Taking one now costs a player
    at most one that would have reached them later, so it is never worse than leaving it.
    """
    cards = as_cards(layout)
    if not cards:
        raise DealError("no cards were given for the layout")
    check_part_of_deck(cards, deck_for(PLAYERS[-1]))
    return captures(cards)
