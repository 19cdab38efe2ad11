"""Numbers and marks beside a list of cards, which may say that they lie otherwise."""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from elevens.basics.english import quoted
from elevens.basics.errors import DealError
from elevens.cards import Card
from elevens.cards.spelling import Stray, cleaned, scan
from elevens.reading.deal_numbers import is_small
from elevens.reading.options import ReadOptions

ORDER_NAMES = ("position", "pos", "order", "place", "slot", "sequence", "seq", "deal order")
_HAS_GONE = re.compile(r"(?i)remov|gone|clear|taken|match|discard|delet|played|empty")
_IS_THERE = re.compile(r"(?i)present|active|alive|exists|in.?play|on.?(?:the.?)?(?:board|table)")
_NUMBERED_WORD = re.compile(r"""#?\d{1,3}[.):](?!png|svg|jpg|gif|0\b)|[^\s,;|"']+""")
_LIST_NUMBER = re.compile(r"#?(\d{1,3})(?:\.0|([.):]?))")
# "[1] 5H", "Card 1: 5H" and "1 - 5H", where the card has a suit
_OTHER_NUMBER = re.compile(
    r"(?i)^ *(?:[\[(](\d\d?)[\])]|card (\d\d?):|(\d\d?) -) (?=(?:\w\w?|\w+ of )[cdhs♣♦♥♠]\w*\s*$)"
)
_MAY_BE_NUMBERED = re.compile(r"(?i)\W*(?:card )?\d+\b")  # in any of those ways
_MOST_WORDS = 3  # of one card: ace of spades
_FEWEST_CARDS = 20
_ALIKE_IN_A_NEW_DECK = 0.75  # of neighbours. In a shuffled deck about 40% are

Numbered = Sequence[tuple[int, str]]  # cards as they are written, each with its number


def numbered_cards(line: str, options: ReadOptions) -> Numbered:
    """A line's cards with their numbers; none unless it has nothing else.

    >>> numbered_cards("1. 10 of clubs (10)   27 5C", ReadOptions())
    [(1, '10 of clubs'), (27, '5C')]
    """
    if options.cards or not _MAY_BE_NUMBERED.match(line):
        return []
    line = _OTHER_NUMBER.sub(lambda number: f"{number[1] or number[2] or number[3]}. ", line)
    if not re.match(r"\W{0,30}\d{1,3}\b", line):
        return []
    words = _NUMBERED_WORD.findall(re.sub(r" \(\d\d?\)", "", cleaned(line)))
    found, at = [], 0
    while at < len(words):
        if not (number := _LIST_NUMBER.fullmatch(words[at])):
            return []
        for length in range(_MOST_WORDS, 0, -1):
            card = " ".join(words[at + 1 : at + 1 + length])
            tokens = options.scan(card)
            if len(tokens) == 1 and not isinstance(tokens[0], Stray):
                break
        else:
            return []
        if not (number[2] or getattr(tokens[0], "suit", "")):
            return []  # in "3 7", either may be the card
        found.append((int(number[1]), card))
        at += 1 + length
    return [] if len({number for number, _ in found}) < len(found) else found


def check_none_has_gone(name: str, marks: Sequence[object]) -> None:
    """Refuse a list of cards if its field of this name says that some are no longer in play."""
    said = {str(mark).lower() for mark in marks}
    gone = _HAS_GONE.search(name) and not said.isdisjoint(("true", "1", "yes", "y", "x"))
    absent = _IS_THERE.search(name) and not said.isdisjoint(("false", "0", "no", "n"))
    if gone or absent or not said.isdisjoint(("removed", "gone", "cleared")):
        raise DealError(f"{quoted(name)} marks cards as gone; write - or null in place of each")


def is_in_order(places: Sequence[str]) -> bool:
    """Whether the cards' numbers rise, though they may start again, as for each hand."""
    numbers = [int(text) for text in (place.strip("#.):") for place in places) if is_small(text)]
    starts = (0, 1) if len(set(numbers)) < len(numbers) else ()
    return all(before < after or after in starts for before, after in pairwise(numbers))


def down_the_columns(rows: Sequence[Numbered]) -> Numbered | None:
    """The cards column by column, if their numbers rise that way.

    >>> down_the_columns([[(1, "TC"), (3, "AS")], [(2, "4S")]])
    [(1, 'TC'), (2, '4S'), (3, 'AS')]
    """
    down = [card for column in zip_longest(*rows) for card in column if card]
    return down if all(one[0] < other[0] for one, other in pairwise(down)) else None


def by_their_numbers(rows: Sequence[Numbered]) -> list[str]:
    """The cards of a list in several columns. DealError unless it counts down them, or across."""
    across = [card for row in rows for card in row]
    cards = down_the_columns([across]) or down_the_columns(rows)
    if cards is None:
        raise DealError(two_orders("their numbers"))
    for expected, (number, _) in enumerate(cards, min(cards[0][0], 1)):
        if number != expected:
            raise DealError(f"the list has no card number {expected}, or its line is faulty")
    return [card for _, card in cards]


def gives_another_deal(places: Sequence[str], cards: Sequence[str]) -> bool:
    """Whether these numbers, whatever they are called, put the cards into another shuffled order.

    Ids do not: sorted by its ids a deck is as new, AC 2C 3C or AC AD AH.
    """
    if len(places) < _FEWEST_CARDS or not all(map(is_small, places)):
        return False
    numbers = list(map(int, places))
    one_each = list(range(min(numbers), min(numbers) + len(numbers)))
    if sorted(numbers) != one_each or numbers in (one_each, one_each[::-1]):
        return False
    tokens = [token for _, card in sorted(zip(numbers, cards, strict=True)) for token in scan(card)]
    deck = [token for token in tokens if isinstance(token, Card)]
    alike = sum(_are_alike(*neighbours) for neighbours in pairwise(deck))
    return len(deck) == len(cards) and alike < _ALIKE_IN_A_NEW_DECK * len(deck)


def two_orders(numbering: str) -> str:
    """The message for cards whose numbers are not in order."""
    return (
        f"the cards may be dealt as they are listed, or in the order of {numbering}; "
        "sort them by it, or remove it"
    )


def _are_alike(one: Card, other: Card) -> bool:
    return abs(one.rank - other.rank) <= 1 or one.suit == other.suit != ""
