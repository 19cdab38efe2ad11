"""Read cards from text."""

import re

from elevens.cards import CARDS_BY_CODE, Card
from elevens.errors import DealError

_CARDS = {form: card for card in CARDS_BY_CODE for form in (str(card), card.symbol)}


def parse_cards(text: str) -> tuple[Card, ...]:
    """The cards in the text, in order."""
    cards = []
    for place, word in enumerate(re.findall(r"[^\s,;+]+", text), 1):
        card = _CARDS.get(word.upper().replace("10", "T")) or _CARDS.get(word.upper())
        if card is None:
            raise DealError(f"card {place}: {word!r} is not a card")
        cards.append(card)
    return tuple(cards)
