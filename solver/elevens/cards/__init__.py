"""Cards, and the forms in which we print them."""

from collections.abc import Iterable
from dataclasses import dataclass

from elevens.basics.errors import DealError

ACE, TEN, JACK, KING = 1, 10, 11, 13
RANKS = tuple(range(ACE, KING + 1))
RANK_LETTERS = "A23456789TJQK"
SUITS = ("C", "D", "H", "S")
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠", "": ""}
_SUIT_ROWS = {suit: row for row, suit in enumerate((*SUITS, ""))}


def rank_name(rank: int) -> str:
    """The rank as a card's corner shows it: A, 2 to 10, J, Q, K."""
    return "10" if rank == TEN else RANK_LETTERS[rank - 1]


@dataclass(frozen=True, slots=True, order=True)
class Card:
    """A rank from 1 (ace) to 13 (king) and a suit: C, D, H, S, or "" where it was not given.

    A joker has rank 0 and no suit.

    >>> card = Card(10, "C")
    >>> str(card), card.symbol
    ('TC', '10♣')
    """

    rank: int
    suit: str = ""

    def __post_init__(self) -> None:
        if not (
            self.suit in _SUIT_ROWS if self.rank in RANKS else self.rank == 0 == len(self.suit)
        ):
            raise DealError(f"no card has rank {self.rank!r} and suit {self.suit!r}")

    def __str__(self) -> str:
        return _NAMES[self.suit][self.rank]

    @property
    def symbol(self) -> str:
        """The card as people write it, with a suit symbol."""
        return rank_name(self.rank) + SUIT_SYMBOLS[self.suit] if self.rank else "JK"

    @property
    def is_red(self) -> bool:
        """Whether it is a diamond or a heart."""
        return self.suit in ("D", "H")


JOKER = Card(0)

# Compiled code sees a card as one byte, its *code*, which is its place here:
# 0-51 clubs, diamonds, hearts, spades, each ace to king; 52-64 ranks alone; 65 the joker.
CARDS_BY_CODE = (*(Card(rank, suit) for suit in _SUIT_ROWS for rank in RANKS), JOKER)
_BEFORE_ACE = {suit: row * len(RANKS) - 1 for suit, row in _SUIT_ROWS.items()}
_NAMES = {suit: ("JK", *(letter + suit for letter in RANK_LETTERS)) for suit in _SUIT_ROWS}
_JOKER_CODE = len(CARDS_BY_CODE) - 1


def card_code(card: Card) -> int:
    """The card's place in CARDS_BY_CODE."""
    return _BEFORE_ACE[card.suit] + card.rank if card.rank else _JOKER_CODE


def encode(cards: Iterable[Card]) -> bytes:
    """The cards' codes."""
    return bytes(
        [_BEFORE_ACE[card.suit] + card.rank if card.rank else _JOKER_CODE for card in cards]
    )


def decode(codes: Iterable[int]) -> tuple[Card, ...]:
    """The cards with these codes."""
    return tuple([CARDS_BY_CODE[code] for code in codes])


def card_names(cards: Iterable[Card]) -> list[str]:
    """Each card's `str`, in far less time."""
    return [_NAMES[card.suit][card.rank] for card in cards]


def spell(cards: Iterable[Card]) -> str:
    """Cards in the plain form that files and messages use: TC 4S AS."""
    return " ".join(map(str, cards))
