"""PySolFC's games of our family, and the shuffles behind its game numbers."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from elevens.cards import JOKER, Card, decode, encode
from elevens.errors import DealError
from elevens.rules.model import Rules

LAST_PYSOL_NUMBER = 10**20
LAST_MS_NUMBER = 2**33 - 1
_FIRST_PYTHON_SEED = 32_000  # the numbers below are Microsoft's


@dataclass(frozen=True)
class PysolGame:
    """One of its games: the name there, the name here, and how a save orders the piles."""

    title: str
    ours: str
    layout_first: bool = False


GAMES = {
    91: PysolGame("Simple Pairs", "simple-pairs", layout_first=True),
    593: PysolGame("Thirteens", "thirteens", layout_first=True),
    594: PysolGame("Elevens", "pysol-elevens"),
    595: PysolGame("Elevens Too", "elevens"),
    596: PysolGame("Suit Elevens", "pysol-suit-elevens"),
    597: PysolGame("Fifteens", "straight-fifteens"),
    829: PysolGame("Block Ten", "block-ten", layout_first=True),
    862: PysolGame("Simple Tens", "simple-tens", layout_first=True),
    916: PysolGame("Tens", "tens"),
    950: PysolGame("Eighteens", "pysol-eighteens"),
    961: PysolGame("Nines", "nines"),
}


def name_clash(rules: Rules) -> str:
    """A warning if PySolFC has other rules under this game's name, or ""."""
    titles = {game.ours: game.title for game in GAMES.values()}
    for game in GAMES.values():
        if rules.built_in and game.title == rules.title and game.ours != rules.name:
            these = f"; these are its {titles[rules.name]}" if rules.name in titles else ""
            return f"PySolFC's {game.title} has other rules{these}. You may want -g {game.ours}"
    return ""


def cards_by_id(deck: Sequence[Card]) -> list[Card]:
    """The deck in PySolFC's fresh order: clubs, spades, hearts, diamonds, deck after deck."""
    if JOKER in deck:
        raise DealError("PySolFC's and Microsoft's numbers deal no jokers, which this game needs")
    one_deck = sorted(set(deck), key=lambda card: ("CSHD".index(card.suit), card.rank))
    return one_deck * (len(deck) // len(one_deck))


def deal(deck: bytes, number: int, microsoft: bool) -> bytes:
    """The card codes of a game number in dealing order, from those of our fresh deck."""
    microsoft = microsoft or number < _FIRST_PYTHON_SEED
    cards = bytearray(_before_the_shuffle(deck, microsoft))
    pick = _microsoft_picker(number) if microsoft else _python_picker(number)
    for place in range(len(cards) - 1, 0, -1):
        other = pick(place + 1)
        cards[place], cards[other] = cards[other], cards[place]
    return bytes(reversed(cards))


@lru_cache(maxsize=8)
def _before_the_shuffle(deck: bytes, microsoft: bool) -> bytes:
    cards = cards_by_id(decode(deck))
    return encode(sorted(cards) if microsoft and len(cards) == 52 else cards)


def _python_picker(number: int) -> Callable[[int], int]:
    draw = random.Random(number).random
    return lambda size: int(draw() * size)


def _microsoft_picker(number: int) -> Callable[[int], int]:
    state = number % 2**32
    span, offset = (2**16, 1) if number >= 2**32 else (2**15, 2**15 * (number >= 2**31))

    def pick(size: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) % 2**33
        return ((state >> 16) % span + offset) % size

    return pick
