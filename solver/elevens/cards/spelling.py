"""Read cards from text, however they are spelt. docs/input.md lists the forms."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum

from elevens.basics.english import quoted
from elevens.basics.errors import DealError
from elevens.cards import ACE, JACK, JOKER, RANK_LETTERS, RANKS, Card
from elevens.cards.memo import remembered
from elevens.cards.names import (
    EVERY_RANK,
    FOREIGN_SUITS,
    HIGH_ACE,
    RANK_NAMES,
    RANK_NUMBERS,
    RANK_SIGNS,
    SUIT_NAMES,
    SUIT_SIGNS,
)


class Gap(Enum):
    """A place in a list of cards that names none."""

    EMPTY = "an empty slot"
    UNKNOWN = "an unknown card"


@dataclass(frozen=True)
class Stray:
    """A word that is not a card."""

    word: str


Token = Card | Gap | Stray

# Every short form of one card, in capitals. The compiled reader is given this table too.
SHORT_FORMS = {sign: Card(rank) for sign, rank in RANK_SIGNS.items()} | {
    form: Card(rank, suit)
    for sign, rank in (RANK_SIGNS | RANK_NUMBERS).items()
    for mark, suit in SUIT_SIGNS.items()
    for form in (sign + mark, mark + sign)
}
_SUITED_FORMS = frozenset(form for form, card in SHORT_FORMS.items() if card.suit)
_CARD = "(?:10|[2-9ATJQK])[CDHS♣♦♥♠]"
PLAIN_CARDS = re.compile(rf"(?ai) *{_CARD}(?:,? {_CARD})*+")  # which can be nothing else
# Unicode gives each suit a row of sixteen, with a knight between the jack and the queen.
_CODE_POINTS = {
    chr(0x1F0A0 + 16 * row + (rank + 1 if rank > JACK else rank)): Card(rank, suit)
    for row, suit in enumerate("SHDC")
    for rank in RANKS
}
_KNIGHTS = [chr(0x1F0AC + 16 * row) for row in range(4)]
_WORDS: dict[str, Token] = {
    **{name: Card(rank) for name, rank in RANK_NAMES.items()},
    **SHORT_FORMS,  # so AS is the ace of spades, unless a suit stands beside it
    **_CODE_POINTS,
    "1": Card(ACE),
    **dict.fromkeys(("JK", "JOKER", "\U0001f0bf", "\U0001f0cf", "\U0001f0df"), JOKER),
    **dict.fromkeys(("?", "??", "???", "\U0001f0a0"), Gap.UNKNOWN),
    **dict.fromkeys(("-", "--", "–", "—", "_", "__", "NULL", "NONE"), Gap.EMPTY),
}

_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00\x1a\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_WORTH = r"(?:point\s{1,9}value|value|worth|points?|pts?)"
_POINT_VALUE = re.compile(
    rf"(?i)\(\s{{0,9}}(?:{_WORTH}[\s=:]{{0,19}}\d{{1,3}}|\d{{1,3}} ?{_WORTH})\s{{0,9}}\)"
)
_WORD = re.compile(
    r"""\[ ?\]|[\U0001f0a0-\U0001f0ff]|[^\s,;+|/&()\[\]{}"'`“”‘’«»\U0001f0a0-\U0001f0ff]+"""
)
_RANK, _SUIT = f"(?:10|[0{RANK_LETTERS}])", f"[{''.join(SUIT_SIGNS)}]"
_RUNS = [re.compile(card) for card in (_RANK + _SUIT, _SUIT + _RANK, f"10|[{RANK_LETTERS}]")]
_LINKS = ("OF", "DE", "VON")
_PICTURE = re.compile(
    r"""(?i)(?<![^\s,;|"'(\[])(?:[^\s,;|"'()\[\]]{0,200}[/\\])?([\w-]{1,60}?)(?:@\dx)?"""
    r"\.(?:png|svg|jpe?g|gif|bmp|webp)\b"
)
_FOREIGN_INITIALS = re.compile(
    r"(?i)[VDRB][CDHSPKT♣♦♥♠♧♢♡♤]?|[CHPKT♣♦♥♠♧♢♡♤][VDRB]|(?:10|[1-9AK])[PKT]|[PKT](?:10|[1-9AK])"
)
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
    if token.word.startswith("suit="):
        return f"{word} names no suit, and programs number the suits differently; write C D H S"
    if _FOREIGN_INITIALS.fullmatch(token.word):
        return (
            f"{word} is not a card; French and German initials clash with the English ones, so "
            "write their names in words, or use A J Q K and C D H S"
        )
    if token.word == HIGH_ACE:
        return f"{word} is not a card; it is the ace only beside a suit, and where 1 does not occur"
    return f"{word} is not a card"


def cleaned(text: str) -> str:
    """The text without colour codes, invisible marks and point values, in plain characters."""
    if text.isascii() and text.isprintable() and "(" not in text:
        return text  # as most is
    text = _POINT_VALUE.sub(" ", _INVISIBLE.sub("", text))
    return text if text.isascii() or _GARBLED.search(text) else unicodedata.normalize("NFKC", text)


def words(text: str) -> list[str]:
    """The text split at everything that may stand between cards."""
    text = cleaned(text)
    return _WORD.findall(_PICTURE.sub(_pictured, text) if "." in text else text)


def _pictured(file_name: re.Match[str]) -> str:
    """The card in a picture's name: cards/king_of_spades2.png, Playing_card_club_A.svg."""
    pieces = re.split("[-_]", re.sub(r"(?i)(?<=[a-z]{4}s)2$", "", file_name[1], count=1))
    for start in range(len(pieces)):
        for name in (file_name[1], "_".join(pieces[start:])):
            if _run_together(name.upper()):
                return name
    return file_name[0]


def scan(text: str) -> list[Token]:
    """What each place in the text holds. It never fails: a word that is no card is a Stray."""
    try:
        return list(map(_WORDS.__getitem__, text.upper().split()))
    except KeyError:
        bare = text
        for mark in "[],\"'":  # as JSON has them
            bare = bare.replace(mark, " ")
        listed = bare.upper().split()
        if _SUITED_FORMS.issuperset(listed) and "[]" not in text and "[ ]" not in text:
            return [SHORT_FORMS[word] for word in listed]
        return list(_scan_any_spelling(text))


@remembered
def _scan_any_spelling(text: str) -> Sequence[Token]:
    found = words(text)
    parts = [part for word in found for part in _split(word)]
    if HIGH_ACE in parts and _has_low_ace(found):
        parts = [Stray(part) if part == HIGH_ACE else part for part in parts]
    return _join_suits(parts)


@remembered
def _split(word: str) -> Sequence[Token | str]:
    """One word's tokens. A string is a suit, a link such as OF, or a rank that may need a suit."""
    key = word.upper().removesuffix(".")
    if key in _WORDS and key != "AS":
        return [_WORDS[key]]
    if key in SUIT_NAMES or key in EVERY_RANK or key in _LINKS:
        return [key]
    if key in ("[]", "[ ]"):
        return [Gap.EMPTY]
    if key == "AND":
        return []
    for run in _RUNS if not key.isdecimal() else ():  # cards with nothing between them
        if (found := run.findall(key)) and "".join(found) == key:
            return [SHORT_FORMS[form] for form in found]
    if names := _run_together(key):
        rank, suit = names
        return [rank, suit] if rank == HIGH_ACE else [Card(EVERY_RANK[rank], SUIT_NAMES[suit])]
    if len(pieces := re.split("[-_]", key)) > 1 and all(pieces):  # J-Q-K
        parts = [part for piece in pieces for part in _split(piece)]
        if not any(isinstance(part, Stray) for part in parts):
            return parts
    return [Stray(word)]


def _run_together(word: str) -> tuple[str, str] | None:
    """The rank and the suit in one word, in capitals.

    >>> [_run_together(word) for word in ("4DIAMONDS", "ACEOFSPADES", "CARDCLUBS10", "PIK-AS")]
    [('4', 'DIAMONDS'), ('ACE', 'SPADES'), ('10', 'CLUBS'), ('AS', 'PIK')]
    """
    if word.startswith("CARD"):
        word = word.removeprefix("CARDS_").removeprefix("CARD").lstrip("-_")
    for suit in [suit for suit in SUIT_NAMES if suit in word]:
        if word.endswith(suit):
            rank = re.sub(r"[-_.:]?(?:OF|DE)?[-_]?$", "", word.removesuffix(suit), count=1)
            if rank in EVERY_RANK:
                return rank, suit
        if word.startswith(suit) and (rank := word[len(suit) :].lstrip("-_.:")) in EVERY_RANK:
            return rank, suit
    return None


def _has_low_ace(found: Sequence[str]) -> bool:
    return any(re.fullmatch(r"\D*0?1\D*", word) for word in found)


def _join_suits(parts: Sequence[Token | str]) -> list[Token]:
    """Make cards of ranks and suits that stand apart: 10 clubs, ten of clubs, clubs 10."""
    tokens: list[Token] = []
    at = 0
    while at < len(parts):
        first = parts[at]
        at += 1
        if isinstance(first, Stray) or (isinstance(first, Card) and first.suit):
            tokens.append(first)
            continue
        gap = 1 if at < len(parts) and parts[at] in _LINKS else 0
        second = parts[at + gap] if at + gap < len(parts) else ""
        if card := _card_of(first, second) or _card_of(second, first):
            tokens.append(card)
            at += 1 + gap
        elif isinstance(first, str):
            tokens.append(_WORDS.get(first) or Stray(first.lower()))
        else:
            tokens.append(first)
    return tokens


def _card_of(rank: Token | str, suit: Token | str) -> Card | None:
    if not (isinstance(suit, str) and suit in SUIT_NAMES):
        return None
    if rank == "AS" and suit.isascii() and suit not in FOREIGN_SUITS:
        return None  # among English names it is the ace of spades
    if isinstance(rank, str):
        return Card(EVERY_RANK[rank], SUIT_NAMES[suit]) if rank in EVERY_RANK else None
    return Card(rank.rank, SUIT_NAMES[suit]) if isinstance(rank, Card) and _is_bare(rank) else None


def _is_bare(card: Card) -> bool:
    return not card.suit and card != JOKER
