"""What a hand of Onze holds, and what to do with it."""

from collections.abc import Mapping
from dataclasses import dataclass

from elevens.basics.errors import DealError
from elevens.basics.naming import argument
from elevens.basics.record import Record, names
from elevens.cards import CARDS_BY_CODE, Card, card_code, encode
from elevens.multiplayer.dealing import as_cards
from elevens.multiplayer.onze.melds import Meld, nearest_melds, search_for
from elevens.multiplayer.onze.players import best_throw, brings_nearer
from elevens.multiplayer.onze.rules import Contract, check_cards, contract_of, onze_record
from elevens.multiplayer.onze.ways import plainest_way
from elevens.reading.given import CardsLike


@dataclass(frozen=True)
class OnzeHand:
    """A hand judged against a contract. All is exact but `throw`, a choice among safe cards."""

    contract: Contract
    cards: tuple[Card, ...]
    cards_short: int
    melds: tuple[Meld, ...]  # the contract; empty unless it is there
    partial_melds: tuple[Meld, ...]  # if it is not, the best start on it
    helping: tuple[tuple[Card, int], ...]  # the items of `helpers`
    take: bool | None  # whether the discard brings it nearer; None if none was given
    throw: Card | None  # after taking the discard, if that is advised; None with the contract
    discard: tuple[Card, ...]  # the top discard, if it was given

    @property
    def helpers(self) -> Mapping[Card, int]:
        """Each card that brings it nearer, and its copies not seen."""
        return dict(self.helping)

    @property
    def must_draw(self) -> bool:
        """Whether a card has yet to come from the pile before the throw."""
        if self.take is None:
            return len(self.cards) <= self.contract.dealt
        return not self.take

    def to_dict(self) -> Record:
        """What `elevens onze hand --json` prints."""
        fields = {
            "round": self.contract.round,
            "cards": names(self.cards),
            "cards_short": self.cards_short,
            "melds": [names(meld.cards) for meld in self.melds],
            "partial_melds": [names(meld.cards) for meld in self.partial_melds],
            "helpers": names(self.helpers),
            "take": self.take,
            "throw": self.throw and str(self.throw),
        }
        return onze_record(self.contract.any_suit, self.contract.ruling, **fields)


def onze_hand(
    cards: CardsLike,
    round: int,
    *,
    discard: CardsLike | None = None,
    seen: CardsLike = (),
    any_suit: bool = False,
) -> OnzeHand:
    """Judge a hand. `discard` is the top discard, and `seen` other cards that cannot be drawn.

    >>> hand = onze_hand("7C JK JK 9S 9H 9D 2C 4D JS KH 5S", round=1, discard="7D")
    >>> hand.cards_short, hand.take
    (1, True)
    """
    top = as_cards(() if discard is None else discard, argument("discard"))
    gone, hand = as_cards(seen, argument("seen")), as_cards(cards, "hand")
    contract = contract_of(round, any_suit)
    if not hand:
        raise DealError(f"no cards were given; round {round} deals {contract.dealt}")
    if len(top) > 1:
        raise DealError(f"the discard is one card, not {len(top)}")
    check_cards(hand=hand, discard=top, seen=gone)
    search, held, visible = search_for(contract), encode(hand), encode(gone + top)
    short = search.cards_short(held)
    helpers = {CARDS_BY_CODE[code]: left for code, left in search.helpers(held, visible).items()}
    take = brings_nearer(held, card_code(top[0]), contract) if top else None
    if take:
        held, visible = encode(hand + top), encode(gone)
    code = best_throw(held, visible, contract) if search.cards_short(held) else None
    throw = None if code is None else CARDS_BY_CODE[code]
    return OnzeHand(
        contract,
        hand,
        short,
        melds=() if short else nearest_melds(hand, contract),
        partial_melds=plainest_way(hand, contract, throw) if short else (),
        helping=tuple(sorted(helpers.items())),
        take=take,
        throw=throw,
        discard=top,
    )
