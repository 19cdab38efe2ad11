"""Read cards from text, however they are spelt. docs/input.md lists the forms."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum

from elevens.cards import JACK, JOKER, RANK_LETTERS, RANKS, SUITS, Card
from elevens.errors import DealError
from elevens.wording import quoted


class Gap(Enum):
    """A place in a list of cards that names none."""

    EMPTY = "an empty slot"
    UNKNOWN = "an unknown card"


@dataclass(frozen=True)
class Stray:
    """A word that is not a card."""

    word: str


Token = Card | Gap | Stray

RANK_WORDS = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
SUIT_WORDS = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))

_SUIT_SIGNS = {
    sign: suit for suit, signs in zip(SUITS, ("C♣♧", "D♦♢", "H♥♡❤", "S♠♤"), strict=True)
    for sign in signs
}  # fmt: skip
_RANK_SIGNS = dict(zip(RANK_LETTERS, RANKS, strict=True)) | {"10": 10}
# These are ranks only beside a suit: alone they may be any numbering's.
_RANKS_WITH_SUIT = _RANK_SIGNS | {"0": 10, "1": 1, "11": 11, "12": 12, "13": 13}
_SUIT_NAMES = _SUIT_SIGNS | {
    name.upper(): suit for suit, word in SUIT_WORDS.items() for name in (word, word[:-1])
}
_RANK_NAMES = dict(zip(map(str.upper, RANK_WORDS), RANKS, strict=True)) | {"DEUCE": 2, "1": 1}

# Every short form of one card, in capitals. The compiled reader is given this table too.
SHORT_FORMS = {sign: Card(rank) for sign, rank in _RANK_SIGNS.items()} | {
    form: Card(rank, suit)
    for sign, rank in _RANKS_WITH_SUIT.items()
    for mark, suit in _SUIT_SIGNS.items()
    for form in (sign + mark, mark + sign)
}
# Unicode gives each suit a row of sixteen, with a knight between the jack and the queen.
_CODE_POINTS = {
    chr(0x1F0A0 + 16 * row + (rank + 1 if rank > JACK else rank)): Card(rank, suit)
    for row, suit in enumerate("SHDC")
    for rank in RANKS
}
_KNIGHTS = [chr(0x1F0AC + 16 * row) for row in range(4)]
_WORDS: dict[str, Token] = {
    **SHORT_FORMS,
    **_CODE_POINTS,
    **{name: Card(rank) for name, rank in _RANK_NAMES.items()},
    **dict.fromkeys(("JK", "JOKER", "\U0001f0bf", "\U0001f0cf", "\U0001f0df"), JOKER),
    **dict.fromkeys(("?", "??", "???", "\U0001f0a0"), Gap.UNKNOWN),
    **dict.fromkeys(("-", "--", "–", "—", "_", "__", "NULL", "NONE"), Gap.EMPTY),
}

_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00\x1a\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_POINT_VALUE = re.compile(r"\(\s{0,9}point\s{1,9}value\s{0,9}=\s{0,9}\d{1,3}\s{0,9}\)", re.I)
_WORD = re.compile(
    r"""\[ ?\]|[\U0001f0a0-\U0001f0ff]|[^\s,;+|/&()\[\]{}"'`“”‘’«»\U0001f0a0-\U0001f0ff]+"""
)
_RANK, _SUIT = f"(?:10|[0{RANK_LETTERS}])", f"[{''.join(_SUIT_SIGNS)}]"
_RUNS = [re.compile(card) for card in (_RANK + _SUIT, _SUIT + _RANK, f"10|[{RANK_LETTERS}]")]
_GARBLED = re.compile(rf"(?i)\ufffd|â[™„]|ðŸ|ΓÖ|‚ô|^{_RANK}\?{{1,3}}$")


def parse_cards(text: str) -> tuple[Card, ...]:
    """The cards in the text, in order.

    >>> [str(card) for card in parse_cards("10c, 4♠; ace of spades [HQ] 7")]
    ['TC', '4S', 'AS', 'QH', '7']
    """
    return only_cards(scan(text))


def as_layout(tokens: Sequence[Token]) -> tuple[Card | None, ...]:
    """The tokens as slots, with None for an empty one; DealError for any other that is no card."""
    cards = only_cards(JOKER if token is Gap.EMPTY else token for token in tokens)
    return tuple(None if t is Gap.EMPTY else card for t, card in zip(tokens, cards, strict=True))


def only_cards(tokens: Iterable[Token]) -> tuple[Card, ...]:
    """The tokens, if all are cards; else DealError for the first that is not."""
    cards = []
    for place, token in enumerate(tokens, 1):
        if not isinstance(token, Card):
            raise DealError(f"card {place}: {why_not_a_card(token)}")
        cards.append(token)
    return tuple(cards)


def why_not_a_card(token: Gap | Stray) -> str:
    """The cause, for a message."""
    if isinstance(token, Gap):
        return f"{token.value} cannot stand here"
    word = quoted(token.word)
    if token.word in _KNIGHTS:
        return f"{word} is Unicode's knight, which no deck here has; the queen is one further on"
    if _GARBLED.search(token.word):
        return f"{word} has a suit garbled by a wrong encoding; save as UTF-8, or write C D H S"
    return f"{word} is not a card"


def cleaned(text: str) -> str:
    """The text without colour codes, invisible marks and point values, in plain characters."""
    text = _POINT_VALUE.sub(" ", _INVISIBLE.sub("", text))
    return text if text.isascii() or _GARBLED.search(text) else unicodedata.normalize("NFKC", text)


def words(text: str) -> list[str]:
    """The text split at everything that may stand between cards."""
    return _WORD.findall(cleaned(text))


def scan(text: str) -> list[Token]:
    """What each place in the text holds. It never fails: a word that is no card is a Stray."""
    try:
        return [_WORDS[word] for word in text.upper().split()]
    except KeyError:
        return _join_suits([part for word in words(text) for part in _split(word)])


def _split(word: str) -> Sequence[Token | str]:
    """One word's tokens. A string is a suit alone, "OF", or a rank that needs a suit."""
    key = word.upper().removesuffix(".")
    if key in _WORDS:
        return [_WORDS[key]]
    if key in _SUIT_NAMES or key in _RANKS_WITH_SUIT or key == "OF":
        return [key]
    if key in ("[]", "[ ]"):
        return [Gap.EMPTY]
    if key == "AND":
        return []
    for run in _RUNS if not key.isdecimal() else ():  # cards with nothing between them
        if (found := run.findall(key)) and "".join(found) == key:
            return [SHORT_FORMS[form] for form in found]
    if len(pieces := re.split("[-_]", key)) > 1 and all(pieces):  # J-Q-K, ten_of_clubs
        parts = [part for piece in pieces for part in _split(piece)]
        if not any(isinstance(part, Stray) for part in parts):
            return parts
    return [Stray(word)]


def _join_suits(parts: Sequence[Token | str]) -> list[Token]:
    """Make cards of ranks and suits that stand apart: 10 clubs, ten of clubs, clubs 10."""
    tokens: list[Token] = []
    at = 0
    while at < len(parts):
        first, *ahead = parts[at : at + 3]
        at += 1
        gap = 1 if ahead[:1] == ["OF"] else 0  # the words between a rank and its suit
        second = ahead[gap] if len(ahead) > gap else ""
        for rank, suit in ((_bare_rank(first), second), (_bare_rank(second), first)):
            if rank and isinstance(suit, str) and suit in _SUIT_NAMES:
                tokens.append(Card(rank, _SUIT_NAMES[suit]))
                at += 1 + gap
                break
        else:
            tokens.append(Stray(first.lower()) if isinstance(first, str) else first)
    return tokens


def _bare_rank(part: Token | str) -> int:
    if isinstance(part, str):
        return _RANKS_WITH_SUIT.get(part, 0)
    return part.rank if isinstance(part, Card) and not part.suit else 0
