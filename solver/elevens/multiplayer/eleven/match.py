"""A match of Eleven: the draw for dealer, and the deal passing clockwise."""

from collections.abc import Sequence

from elevens.cards import Card
from elevens.cards.numbers import numbered_cards
from elevens.errors import InputError
from elevens.multiplayer.dealing import DealLike, chance_after, dealt_cards, successive_deals
from elevens.multiplayer.eleven.game import deck_for
from elevens.multiplayer.seats import leaders

MOST_HANDS = 1000


class Match:
    """Players sit clockwise and keep their numbers; a hand's seats count from the dealer's left."""

    def __init__(self, deal: DealLike, players: int, hands: int) -> None:
        """`deal` is the first hand's, and decides the draw and the other hands."""
        if not 1 <= hands <= MOST_HANDS:
            raise InputError(f"a match has 1 to {MOST_HANDS:,} hands, not {hands}")
        deck = deck_for(players)
        first = dealt_cards(deal, deck)
        chance = chance_after(first)
        self.players = players
        self.draws: list[dict[int, Card]] = []  # each round of the draw, by player
        drawing = list(range(players))
        while len(drawing) > 1:
            cards = numbered_cards(deck, chance.number())[: len(drawing)]
            self.draws.append(dict(zip(drawing, cards, strict=True)))
            drawing = [drawing[place] for place in leaders([card.rank for card in cards])]
        self._first_dealer = drawing[0]
        deals = successive_deals(first, deck, chance)
        self.deals = [next(deals) for _ in range(hands)]

    def seating(self, hand: int) -> list[int]:
        """The player in each seat of a hand (from 0). The last seat is the dealer's."""
        dealer = self._first_dealer + hand
        return [(dealer + 1 + seat) % self.players for seat in range(self.players)]

    def by_player(self, hand: int, scores: Sequence[int]) -> list[int]:
        """A hand's scores by seat, put in the order of the players."""
        return [score for _, score in sorted(zip(self.seating(hand), scores, strict=True))]
