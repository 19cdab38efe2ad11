"""Ids that look like deal numbers, but are a user's own: level 7 is seldom deal 7."""

from elevens.basics.errors import DealError
from elevens.cards import encode
from elevens.reading.context import Reading
from elevens.reading.deal_numbers import DealRange, parse_range
from elevens.reading.entry import PackedLines
from elevens.reading.interpreter.meaning import meaning, whole_deal
from elevens.reading.limits import FIRST_ENTRIES
from elevens.reading.pysol_games import as_dealt
from elevens.reading.records import Item
from elevens.rules.model import Rules


def has_own_number(item: Item, reading: Reading) -> bool:
    """Whether an id here, read as a deal number, would give other cards than those beside it."""
    if isinstance(item, PackedLines):
        size = len(item.rules.deck)
        return any(
            _is_another_deal(name, item.rules, item.cards[at * size : (at + 1) * size])
            for at, name in enumerate((item.ids or ())[:FIRST_ENTRIES])
        )
    if not _numbers_in(item.id):
        return False
    try:
        rules, what = meaning(item, reading)
        cards = (
            _first_cards(what, rules) if isinstance(what, DealRange) else encode(whole_deal(what))
        )
    except DealError:
        return False  # its row will have the error, and no verdict
    return _is_another_deal(item.id, rules, cards)


def _is_another_deal(name: str, rules: Rules, cards: bytes) -> bool:
    numbers = _numbers_in(name)
    try:
        return numbers is not None and _first_cards(numbers, rules) != cards
    except DealError:
        return False  # no deal of this game has that number


def _numbers_in(name: str) -> DealRange | None:
    try:
        return parse_range(name)
    except DealError:
        return None


def _first_cards(numbers: DealRange, rules: Rules) -> bytes:
    return next(as_dealt(numbers, rules).deals(encode(rules.deck)))[1]
