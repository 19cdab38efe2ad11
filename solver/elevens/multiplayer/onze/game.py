"""A round of Onze as a state with legal actions, and the game of seven rounds.

Seats are numbered in the order of play, which is counterclockwise, so the player to the right
is the next seat. Piles and hands are card codes, with a pile's top card last.
"""

from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import islice
from typing import NamedTuple

from elevens.cards import CARDS_BY_CODE, Card, card_code, decode, encode
from elevens.cards._shuffle import numbered_rows
from elevens.errors import IllegalMoveError
from elevens.multiplayer._chance import Chance
from elevens.multiplayer.dealing import DealLike, chance_after, dealt_cards, successive_deals
from elevens.multiplayer.onze.count import OnzeCount, least_count
from elevens.multiplayer.onze.melds import Meld, nearest_melds, search_for
from elevens.multiplayer.onze.rules import DECK, MOST_TURNS, PLAYERS, ROUNDS, Contract, contract_of
from elevens.multiplayer.seats import check_players


class Phase(Enum):
    """What the player to act must decide."""

    DRAW = "draw"  # the draw pile or the top discard
    OFFER = "offer"  # whether to take the top discard out of turn
    THROW = "throw"  # which card to discard
    OVER = "over"


class Choice(Enum):
    """An action other than discarding, which is named by its card."""

    DRAW = "draw"
    TAKE = "take"
    PASS = "pass"


Action = Choice | Card


class View(NamedTuple):
    """All that the player to act can know. A computer player is given nothing else."""

    contract: Contract
    phase: Phase
    hand: bytes
    discards: bytes
    shown: bytes  # the discards that other players took and still hold

    @property
    def seen(self) -> bytes:
        """The cards known to be neither in the draw pile nor in this hand."""
        return self.discards + self.shown


class Round:
    """One round. A player who holds the contract after drawing lays it down at once."""

    def __init__(
        self, contract: Contract, players: int, cards: Sequence[Card], first: int, seed: int
    ) -> None:
        """Deal `cards` one at a time from seat `first`, who also starts. `seed` reshuffles."""
        codes, dealt = encode(cards), players * contract.dealt
        self.contract = contract
        self.hands = [
            bytearray(codes[(seat - first) % players : dealt : players]) for seat in range(players)
        ]
        self.discards = bytearray(codes[dealt : dealt + 1])
        self.draw_pile = bytearray(codes[:dealt:-1])
        self.phase = Phase.DRAW
        self.turn = first  # whose turn it is, even while the next player is offered the discard
        self.turns = 1  # those begun
        self.reshuffles = 0
        self.winner: int | None = None
        self.melds: tuple[Meld, ...] = ()
        self._shown = [b""] * players
        self._chance = Chance(seed)
        self._search = search_for(contract)

    @property
    def over(self) -> bool:
        """Whether the round has ended."""
        return self.phase is Phase.OVER

    @property
    def actor(self) -> int:
        """The seat that must act."""
        return (self.turn + (self.phase is Phase.OFFER)) % len(self.hands)

    def view(self) -> View:
        """What the actor can see."""
        seat = self.actor
        shown = b"".join(self._shown[seat + 1 :] + self._shown[:seat])
        return View(self.contract, self.phase, bytes(self.hands[seat]), bytes(self.discards), shown)

    def legal_actions(self) -> list[Action]:
        """What the actor may do."""
        if self.phase is Phase.THROW:
            return [CARDS_BY_CODE[code] for code in sorted(set(self.hands[self.turn]))]
        if self.phase is Phase.OVER:
            return []
        return [Choice.DRAW if self.phase is Phase.DRAW else Choice.PASS, Choice.TAKE]

    def play(self, action: Action) -> None:
        """Act for the actor, or raise IllegalMoveError and change nothing."""
        if isinstance(action, Card) and self.phase is Phase.THROW:
            self._throw(action)
        elif action not in self.legal_actions():
            raise IllegalMoveError(f"that cannot be done now; the phase is {self.phase.value}")
        elif action is Choice.DRAW:
            self.hands[self.turn].append(self.draw_pile.pop())
            self.phase = Phase.OFFER
        else:
            if action is Choice.TAKE:
                self._shown[self.actor] += self.discards[-1:]
                self.hands[self.actor].append(self.discards.pop())
            self._lay_down_if_able()

    def counts(self) -> list[OnzeCount]:
        """Each seat's least count once the round is over. The winner has nothing to count."""
        return [
            least_count(
                () if seat == self.winner else decode(hand), self.melds, self.contract.any_suit
            )
            for seat, hand in enumerate(self.hands)
        ]

    def _lay_down_if_able(self) -> None:
        hand = self.hands[self.turn]
        if self._search.cards_short(bytes(hand)):
            self.phase = Phase.THROW
            return
        self.melds = nearest_melds(decode(hand), self.contract)
        for meld in self.melds:
            for code in encode(meld.cards):
                hand.remove(code)
        self.winner, self.phase = self.turn, Phase.OVER

    def _throw(self, card: Card) -> None:
        code, seat = card_code(card), self.turn
        if code not in self.hands[seat]:
            raise IllegalMoveError(f"{card} is not in the hand")
        self.hands[seat].remove(code)
        self._shown[seat] = self._shown[seat].replace(bytes([code]), b"", 1)
        if self.turns == MOST_TURNS or not (self.draw_pile or self.discards):
            self.phase = Phase.OVER
        else:
            if not self.draw_pile:
                self.draw_pile += numbered_rows(bytes(self.discards), self._chance.number(), 1)
                self.discards.clear()
                self.reshuffles += 1
            self.turn, self.phase = (seat + 1) % len(self.hands), Phase.DRAW
            self.turns += 1
        self.discards.append(code)


def rounds_of_game(deal: DealLike, players: int, any_suit: bool = False) -> Iterator[Round]:
    """The seven rounds, each freshly dealt. `deal` is the first round's, and decides the others.

    The first seat starts round 1, the second round 2, and so on round the table.
    """
    check_players(players, PLAYERS, "Onze")
    first = dealt_cards(deal, DECK)
    chance = chance_after(first)
    deals = islice(successive_deals(first, DECK, chance), len(ROUNDS))
    return (
        Round(
            contract_of(number, any_suit), players, cards, (number - 1) % players, chance.number()
        )
        for number, cards in zip(ROUNDS, deals, strict=True)
    )
