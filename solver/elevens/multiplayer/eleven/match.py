"""A match of Eleven: the draw for dealer, and the deal passing clockwise."""

from collections.abc import Sequence
from typing import Self

from elevens.basics.errors import InputError
from elevens.basics.record import Record
from elevens.cards import Card
from elevens.cards.numbers import numbered_cards
from elevens.multiplayer.dealing import random_after, successive_deals
from elevens.multiplayer.eleven.game import RULING, ElevenHand, deck_for, places_after
from elevens.multiplayer.seats import leaders, totals
from elevens.multiplayer.tally import standing_record

MOST_HANDS = 1000


class ElevenMatch:
    """Players sit clockwise and keep their numbers; a hand's seats count from the dealer's left."""

    ruling = f"{RULING} The cut and the choice of seats change nothing."

    def __init__(self, deal: str, first: Sequence[Card], players: int, hands: int) -> None:
        """`first` is the first hand's cards, whose id is `deal`. They decide all that follows."""
        if not 1 <= hands <= MOST_HANDS:
            raise InputError(f"a match has 1 to {MOST_HANDS:,} hands, not {hands}")
        deck = deck_for(players)
        random = random_after(first)
        self.deal, self.players = deal, players
        self.draws: list[dict[int, Card]] = []  # each round of the draw, by player
        drawing = list(range(players))
        while len(drawing) > 1:
            cards = numbered_cards(deck, random.number())[: len(drawing)]
            self.draws.append(dict(zip(drawing, cards, strict=True)))
            drawing = [drawing[place] for place in leaders([card.rank for card in cards])]
        self._first_dealer = drawing[0]
        deals = successive_deals(first, deck, random)
        self.deals = [tuple(next(deals)) for _ in range(hands)]
        self.hands: list[ElevenHand] = []  # those dealt so far, each as it now stands
        self.places: list[Card | None] = []  # the last one's layout as it lies, with its gaps

    @property
    def turn(self) -> int:
        """The player in turn."""
        return self.seating(len(self.hands) - 1)[self.hands[-1].turn]

    @property
    def scores(self) -> list[int]:
        """Each player's total."""
        return totals(self.sheet(), self.players)

    @property
    def winners(self) -> tuple[int, ...]:
        """The players with the highest total."""
        return leaders(self.scores)

    def deal_next(self) -> bool:
        """Deal the next hand, unless the last has been dealt."""
        if len(self.hands) == len(self.deals):
            return False
        self.hands.append(ElevenHand.dealt(self.deals[len(self.hands)], self.players))
        self.places = list(self.hands[-1].layout)
        return True

    def legal_actions(self) -> Sequence[Sequence[Card] | None]:
        """Those of the hand last dealt. The first is the best: see `eleven_hint`."""
        return self.hands[-1].legal_actions()

    def play(self, action: Sequence[Card] | None) -> None:
        """Capture two cards or, with None, draw; or raise IllegalMoveError."""
        hand = self.hands[-1] = self.hands[-1].play(action)
        assert hand.last
        self.places = places_after(self.places, hand.last)

    def play_out(self) -> Self:
        """Play the hands not yet dealt, with perfect play by all."""
        while self.deal_next():
            while actions := self.legal_actions():
                self.play(actions[0])
        return self

    def seating(self, hand: int) -> list[int]:
        """The player in each seat of a hand (from 0). The last seat is the dealer's."""
        dealer = self._first_dealer + hand
        return [(dealer + 1 + seat) % self.players for seat in range(self.players)]

    def sheet(self) -> list[list[int]]:
        """For each hand dealt, its scores in the order of the players and not of the seats."""
        return [
            [score for _, score in sorted(zip(self.seating(number), hand.scores, strict=True))]
            for number, hand in enumerate(self.hands)
        ]

    def to_dict(self) -> Record:
        """What `elevens eleven match --json` prints."""
        sheet = enumerate(self.sheet())
        hands = [{"dealer": self.seating(hand)[-1] + 1, "scores": scores} for hand, scores in sheet]
        given = {"players": self.players, "deal": self.deal}
        return {
            "game": "eleven",
            **given,
            **standing_record(self.scores, self.winners),
            "hands": hands,
            "ruling": self.ruling,
        }
