"""Notice deals that have come before."""

from elevens.cards.chunks import Chunk
from elevens.rules.model import Rules


class Repeats:
    """Remembers every deal that it is shown, at about 200 bytes each."""

    def __init__(self, rules: Rules) -> None:
        self._deck = rules.deck
        self._first_ids: dict[bytes, str] = {}

    def earlier(self, chunk: Chunk) -> list[str]:
        """For each row, the id of the first deal with the same cards in the same order, or ""."""
        size, cards = len(self._deck), chunk.rows(self._deck)
        found = [""] * chunk.count
        for row, name in enumerate(map(str, chunk.ids)):
            deal = cards[row * size : (row + 1) * size]
            if row not in chunk.errors:
                found[row] = self._first_ids.get(deal, "")
                self._first_ids.setdefault(deal, name)
        return found
