"""Ease: how easy a winnable deal is, from 0 to 1. No order of the opening layout changes it.

Where choices matter, it is the chance that the *casual player* wins the deal. That player does not
see the stock, and takes at once any group whose cards have no other use. Otherwise:

- In CARELESS of 100 choices, it makes any move at random, bar those that no win ever uses.
- In the others it counts the cards, and ignores moves after which the rest cannot all be cleared.
  It goes through the good ones from the highest cards down, and takes each with a chance of KEEN in
  100; the last, if it gets that far.

So it wins more often than a rule of thumb, but strays enough to meet the traps that such rules fall
into. Where no move can lose, ease is the chance of surviving the close calls: see _close_calls.pyx.

With piles, where slots matter, the casual player has other habits: see _casual_piles.pyx.

A change to any result here needs a new GRADING_VERSION.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from elevens.analysis._casual_piles import CasualPilePlayer
from elevens.analysis._casual_slots import CasualSlotPlayer
from elevens.analysis._close_calls import escape_chances
from elevens.blind.slots.views import blind_game
from elevens.cards import Card
from elevens.cards.chunks import Chunk
from elevens.rules.compiled import compiled
from elevens.rules.kinds import KindGroup
from elevens.rules.model import Rules
from elevens.running.threads import check_stop
from elevens.search.piles.engine import packed, rank_rows
from elevens.search.slots.engine import kind_rows

PLAYS = 1000
CARELESS = 12
KEEN = 65
PILE_PLAYS = 400
ENOUGH_WINS = 20  # of those, for a share that tells deals apart


class Scale(NamedTuple):
    """What ease means in one game, and the least ease of an easy deal and of a medium one."""

    plays: int | None  # of the player whose wins are counted; None where no move can lose
    easy: float
    medium: float

    def grade(self, ease: float) -> str:
        """The grade of a deal of this ease."""
        if ease >= self.easy:
            return "easy"
        return "medium" if ease >= self.medium else "hard"


class Measure(NamedTuple):
    """One way to grade: a function that gives the ease of each of some won deals, and its scale."""

    eases: Callable[[Rules, Chunk], list[float]]
    scale: Scale


def measure_of(rules: Rules) -> Measure:
    """How the game's deals are graded. Each sort of game has its line here."""
    if rules.has_piles:
        return Measure(casual_pile_chances, Scale(PILE_PLAYS, easy=0.2, medium=0.05))
    if compiled(rules).takes_skill:
        return Measure(casual_shares, Scale(PLAYS, easy=0.95, medium=0.5))
    return Measure(_escape_chances, Scale(None, easy=0.9, medium=0.5))


def casual_shares(rules: Rules, deals: Chunk, seed: int = 0) -> list[float]:
    """The share of its games that the casual player wins. Another `seed` shows the error."""
    player = CasualSlotPlayer(blind_game(rules), PLAYS, CARELESS, KEEN)
    rows = _with_suits_in_order(rules, kind_rows(rules, deals))
    return [won / PLAYS for won in player.winners(rows, seed)]


def casual_pile_chances(rules: Rules, deals: Chunk, seed: int = 0) -> list[float]:
    """The casual player's chance to win each deal. Another `seed` shows the error."""
    player, rows, size = CasualPilePlayer(packed(rules)), rank_rows(rules, deals), len(rules.deck)

    def chance(deal: bytes) -> float:
        check_stop()
        if (won := player.wins(deal, PILE_PLAYS, seed)) >= ENOUGH_WINS:
            return won / PILE_PLAYS
        return float(f"{player.guided_chance(deal, PILE_PLAYS, seed):.3g}")

    return [chance(rows[at : at + size]) for at in range(0, len(rows), size)]


def _escape_chances(rules: Rules, deals: Chunk) -> list[float]:
    kinds = rules.kinds
    chances = escape_chances(
        kind_rows(rules, deals),
        bytes(kinds.copies),
        [bytes(group) for group in kinds.groups],
        b"".join(map(bytes, kinds.parked_groups)),
        rules.slots,
        rules.goal,
    )
    return [round(chance, 4) for chance in chances]


def _with_suits_in_order(rules: Rules, rows: bytes) -> bytes:
    """Each deal with its suits renamed in one standard way.

    Where a group must be of one suit, exchanging all clubs for hearts gives the same puzzle, but
    the player would come to the moves in another order. So take the least of all such renamings.
    """
    renamings = _suit_renamings(rules)
    if len(renamings) == 1:
        return rows

    def least(deal: bytes) -> bytes:
        renamed = (deal.translate(table) for table in renamings)
        return min(bytes(sorted(each[: rules.slots])) + each[rules.slots :] for each in renamed)

    size = len(rules.deck)
    return b"".join(least(rows[at : at + size]) for at in range(0, len(rows), size))


@lru_cache(maxsize=8)
def _suit_renamings(rules: Rules) -> set[bytes]:
    """What becomes of each kind, for each exchange of suits that leaves the game as it was."""
    kinds, deck = rules.kinds, rules.deck

    def keeps(table: bytes, groups: tuple[KindGroup, ...]) -> bool:
        return {tuple(sorted(bytes(group).translate(table))) for group in groups} == set(groups)

    suits = sorted({card.suit for card in deck})
    tables = set()
    for order in permutations(suits):
        new_suit = dict(zip(suits, order, strict=True))
        before = kinds.of_cards(deck)
        after = kinds.of_cards(Card(card.rank, new_suit[card.suit]) for card in deck)
        table = bytes.maketrans(before, after)
        kinds_stay_whole = before.translate(table) == after
        if kinds_stay_whole and keeps(table, kinds.groups) and keeps(table, kinds.parked_groups):
            tables.add(table)
    return tables
