"""What the shape of some rows shows: a pyramid, piles, a stock set apart, or another game."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from elevens.basics.english import counted
from elevens.basics.errors import DealError
from elevens.basics.naming import argument
from elevens.cards.spelling import Gap, Token
from elevens.reading.interpreter.rows import Rows
from elevens.rules.model import Rules
from elevens.rules.piles import PileRules

_PYRAMID = [1, 2, 3, 4, 5, 6, 7]
_FIFTEENS = [4, 4, 4, 4, 36]
_FOURTEEN_OUT = [5] * 4 + [4] * 8
_Rows = Sequence[Sequence[Token]]


class Shape(NamedTuple):
    """The layout in dealing order, and whatever stood beside it, as it was written."""

    layout: Sequence[Token]
    beside: Sequence[Token]


def refuse_another_game(rows: Rows, rules: Rules) -> None:
    """In a game with slots, refuse rows that lie as those of another game."""
    if _start_of(_PYRAMID, rows.counts) >= 0 or _start_of(_PYRAMID[::-1], rows.counts) >= 0:
        shape, name = "a pyramid", "giza" if list(rows.counts[7:8]) in ([8], [3]) else "pyramid"
    elif list(rows.counts) == _FOURTEEN_OUT:
        shape, name = "twelve piles", "fourteen-out"
    elif list(rows.counts) == _FIFTEENS and rules.slots != sum(_FIFTEENS[:-1]):
        shape, name = "a square of sixteen and a stock", "fifteens"
    else:
        return
    advice = f"say which with {argument('game', name)}, or another"
    raise DealError(f"the cards lie in {shape}, but the game would be {rules.title}; {advice}")


def shape_in(rows: Rows, rules: PileRules, top: str) -> Shape | None:
    """The layout that the rows draw; None if they are just a list. `top` is what its label says.

    Raises DealError if they are rows or piles, but one lacks a place: every later card would shift.
    """
    counts, peak = list(rows.counts), list(range(1, rules.pyramid + 1))
    if len(counts) > 1 and counts.count(sum(peak)) == 1:  # the pyramid in one line
        counts = [size for count in counts for size in (peak if count == sum(peak) else [count])]
    lines = [rows.tokens[a:b] for a, b in pairwise([0, *accumulate(counts)])]
    if len(counts) < 2:
        return None
    at = _start_of(peak, counts) if peak else 0
    if at < 0 and (at := _start_of(peak[::-1], counts)) >= 0:
        if not (rows.is_drawn or top == "last"):
            raise DealError(
                f"rows of {peak[-1]} cards down to 1 may be the pyramid's rows or its diagonals; "
                "list the rows from the tip, or label them Layout (bottom to top):"
            )
        lines[at : at + len(peak)] = lines[at : at + len(peak)][::-1]
    elif top == "last" and peak:
        raise DealError("its label says from the bottom, but its rows do not run from the widest")
    if at < 0:
        return _without_a_whole_pyramid(rows, rules)
    above, below = lines[:at], lines[at + len(peak) :]
    if above and below:
        raise DealError("there are cards both above and below the pyramid; label each part")
    layout, rest = _joined(lines[at : at + len(peak)]), above or below
    if not rules.piles:
        return Shape(layout, _joined(rest))
    sizes = [len(line) for line in rest]
    across, count = list(rules.row_sizes[len(peak) :]), len(rules.piles)
    fit = len(rest) >= count and all(a <= b for a, b in zip(sizes, rules.piles, strict=False))
    if fit and sizes[: len(across)] != across and (rules.has_waste or len(rest) == count):
        piles = [pile[::-1] if top == "first" else pile for pile in rest[:count]]
        return Shape([*layout, *_across(piles, rules)], _joined(rest[count:]))
    if len(rest) == count != len(across):
        raise DealError(f"its {count} lines are not the piles of {rules.title}; check their sizes")
    if not peak and Gap.EMPTY not in rows.tokens and sizes[:1] != across[:1]:
        return None
    tokens = [*layout, *_joined(rest)]
    if above or (len(rest) > 1 and (Gap.EMPTY in tokens or len(tokens) != len(rules.deck))):
        _check_rows([*peak, *sizes], rules)
    return Shape(tokens[: rules.slots], tokens[rules.slots :])


def _without_a_whole_pyramid(rows: Rows, rules: PileRules) -> Shape | None:
    """Its first rows alone; or rows that break off into a longer line; or a mere list."""
    counts = rows.counts
    if counts[0] != 1 or counts[1] == 1:
        return None
    if Gap.EMPTY in rows.tokens or len(rows.tokens) != len(rules.deck):
        _check_rows(counts, rules)
    return Shape(rows.tokens[: rules.slots], rows.tokens[rules.slots :])


def _start_of(run: Sequence[int], counts: Sequence[int]) -> int:
    """Where these counts first occur among the others, or -1."""
    places = range(len(counts) - len(run) + 1)
    return next((at for at in places if list(counts[at : at + len(run)]) == run), -1)


def _joined(lines: _Rows) -> list[Token]:
    return [token for line in lines for token in line]


def _across(piles: _Rows, rules: PileRules) -> list[Token]:
    """The piles' cards row by row, with a gap for each that has gone from a pile's end."""
    by_slot: dict[int, Token] = {}
    for pile, slots in zip(piles, rules.pile_slots, strict=True):
        by_slot |= dict.fromkeys(slots, Gap.EMPTY) | dict(zip(slots, pile, strict=False))
    return [by_slot[slot] for slot in sorted(by_slot)]


def _check_rows(counts: Sequence[int], rules: PileRules) -> None:
    for row, (count, size) in enumerate(zip(counts, rules.row_sizes, strict=False), 1):
        if count != size:
            raise DealError(
                f"row {row} has {counted(count, 'place')}, where {rules.title} has {size}; "
                "write - for each card that has gone, and label a stock Stock:"
            )
