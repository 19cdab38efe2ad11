"""Why a position is lost, in a sentence that a player can check by looking.

The best reason is the matching test: some cards must go, and fewer partners than that lie clear of
them. It is worked out afresh here, for one position, so that batches pay nothing for it.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from elevens.basics.english import counted, joined
from elevens.cards import Card
from elevens.cards.names import card_name
from elevens.playing.moves import Move
from elevens.playing.piles import PilePosition
from elevens.rules.compiled_piles import compiled_piles
from elevens.search.piles.lines import cards_by_place


class Why(NamedTuple):
    """A reason, and the cards that it blames, if it is the matching test's."""

    sentence: str
    blocking: tuple[Card, ...] = ()
    slots: tuple[int, ...] = ()  # of those that lie in the layout, which come first


def too_few_partners(position: PilePosition) -> Why | None:
    """A few cards that must go and have fewer possible partners than their number, if any do."""
    table = _Table(position)
    if not (places := _short_of_partners(table.partners_of_the_goal())):
        return None
    slots = tuple(place for place in places if place < position.rules.slots)
    return Why(table.shortage(places), tuple(table.cards[place] for place in places), slots)


def for_want_of_a_redeal(position: PilePosition) -> Why:
    """For a position that one more redeal would win."""
    redeal = "one more redeal" if position.rules.redeals else "one redeal"
    return Why(f"The stock runs out too soon: {redeal} would win.")


def where_it_sticks(position: PilePosition, best_line: Sequence[Move] | None) -> Why:
    """What the line that removes most leaves on the table. None if that line is not known."""
    if best_line is None:
        return Why("Every order of moves fails; a limit left undecided where the best one sticks.")
    for move in best_line:
        position = position.play(move)
    table, rules = _Table(position), position.rules
    left = counted(rules.goal - position.removed, "card")
    slots = [slot for slot in rules.goal_slots if slot in position.open_cards]
    if slots:
        are, them = ("is", "it") if len(slots) == 1 else ("are", "them")
        where = f"{table.names(slots)} {are} open, but no partner can then reach {them}"
    else:
        talon = table.names(sorted(table.cards))
        where = f"the layout is gone, but not {talon}, in the stock and the waste"
    return Why(f"The best line sticks with {left} to go: {where}.")


def _short_of_partners(partners: dict[int, set[int]]) -> list[int]:
    """Give each card a partner of its own, moving others on to make room (Kuhn's method).

    Where that fails, the cards that were asked to move have, with it, one partner too few. Of
    several such sets, the smallest is the easiest to check.
    """
    taken_by: dict[int, int] = {}

    def place(card: int, tried: set[int]) -> bool:
        for partner in sorted(partners[card]):
            if partner not in tried:
                tried.add(partner)
                if partner not in taken_by or place(taken_by[partner], tried):
                    taken_by[partner] = card
                    return True
        return False

    shortages = []
    for card in sorted(partners, key=lambda card: len(partners[card])):
        tried: set[int] = set()
        if not place(card, tried):
            shortages.append(sorted([card, *(taken_by[partner] for partner in tried)]))
    return min(shortages, key=len, default=[])


class _Table:
    """A position's cards by place, and what keeps two of them apart."""

    def __init__(self, position: PilePosition) -> None:
        self.rules = position.rules
        self.cards = {place: card for place, card in enumerate(cards_by_place(position)) if card}
        self.cursor = self.rules.slots + len(position.waste)
        self.partner_ranks = compiled_piles(self.rules).partners
        self.buried_by = compiled_piles(self.rules).buried_by

    def partners_of_the_goal(self) -> dict[int, set[int]]:
        """For each card that must go and cannot go alone, those with which it ever could."""
        rules = self.rules
        return {
            place: {other for other in self._matching(place) if not self._apart(place, other)}
            for place, card in self.cards.items()
            if card.rank not in rules.alone
            and (rules.to_clear == "deck" or place in rules.goal_slots)
        }

    def shortage(self, places: Sequence[int]) -> str:
        """The sentence for cards that have too few partners."""
        ranks = {rank for place in places for rank in self.partner_ranks[self.cards[place].rank]}
        if not ranks:
            return f"{self.names(places)} must go, but no move of this game removes it."
        wanted = joined([card_name(Card(rank)) for rank in sorted(ranks)], "or")
        wanted_once = f"{'an' if wanted[0] in 'a8' else 'a'} {wanted}"
        pairs = [(place, other) for place in places for other in self._matching(place)]
        usable = {other for place, other in pairs if not self._apart(place, other)}
        if len(places) == 1:
            them, need = "it", f"{self.names(places)} needs {wanted_once}, but none can reach it"
        else:
            them, need = "them", f"{self.names(places)} each need {wanted_once}"
            need += f", but only {self.names(sorted(usable))} can reach them"

        kept_away: dict[str, list[int]] = {}
        for other in sorted({other for _, other in pairs} - usable):
            ways = {self._apart(place, other) for place, partner in pairs if partner == other}
            way = ways.pop() if len(ways) == 1 else "apart" if "talon" in ways else "between"
            kept_away.setdefault(way, []).append(other)
        reasons = [self._kept_away(others, way, them) for way, others in kept_away.items()]
        if not reasons:
            return f"{need}: no {'other ' * (len(places) > 1)}{wanted} is left."
        return f"{need}: {'; '.join(reasons)}."

    def names(self, places: Iterable[int]) -> str:
        """Cards in a list. One without a suit is told by where it lies."""
        return joined([self._name(place) for place in places])

    def _name(self, place: int) -> str:
        card = self.cards[place]
        if card.suit:
            return str(card)
        heap = "stock" if place >= self.cursor else "waste"
        return f"{card} ({f'slot {place + 1}' if place < self.rules.slots else heap})"

    def _kept_away(self, others: Sequence[int], way: str, them: str) -> str:
        lie, are = ("lies", "is") if len(others) == 1 else ("lie", "are")
        deep = ", too far off to overlap" if self.rules.overlap else ""
        words = {
            "over": f"{lie} over {them}{deep}",
            "under": f"{are} buried under {them}{deep}",
            "between": f"{lie} between {them}{deep}",
            "talon": f"{are} in the stock or waste too, where only one card is open at a time",
            "apart": f"can never be open together with any of {them}",
        }
        return f"{self.names(others)} {words[way]}"

    def _matching(self, place: int) -> list[int]:
        """The other cards whose ranks pair with this one's."""
        ranks = self.partner_ranks[self.cards[place].rank]
        return [at for at, card in self.cards.items() if card.rank in ranks and at != place]

    def _apart(self, place: int, other: int) -> str:
        """Where the other card lies, if that keeps the two from ever pairing; else nothing."""
        rules, (low, high) = self.rules, sorted((place, other))
        if low >= rules.slots:
            return "" if rules.open_stock else "talon"
        if high not in self.buried_by[low] or (rules.overlap and high in rules.covered_by[low]):
            return ""
        return "over" if other == high else "under"
