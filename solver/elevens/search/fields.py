"""How a layout's counts are packed into two words, and the tables that read moves off them.

The reserve's number comes first, then a bit field for each core kind, as wide as the deck needs.
No field crosses from the low word (bits 0 to 63) to the high one; 128 bits hold any game.
Neighbouring fields form a *piece*. A piece's table gives, a bit a move, the moves that its counts
allow; a move fits if every piece allows it. Fifteens:

    bit    26 24 23 21 20 18   17 15 14 12 11 9   8  6 5  3 2  0
          [  9  |  8  |  7  ] [  6  |  5  |  4 ] [  3 |  2 |  A ]
"""

from array import array
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from elevens.search.plan import ANY_RESERVE, Action, Plan

RESERVE = -1  # stands beside the kinds, as one more field
WORD = 64
PIECE_BITS = 9  # wider pieces need fewer look-ups, but their tables crowd the fastest cache


class Field(NamedTuple):
    """Some bits of the two words."""

    shift: int
    width: int


def kind_fields(plan: Plan) -> dict[int, Field]:
    """The field of each core kind and of the reserve, from the lowest bits up."""
    kinds = sorted({kind for action in plan.core for kind in plan.actions[action].cards})
    largest = {RESERVE: len(plan.reserves) - 1} | {kind: plan.copies[kind] for kind in kinds}
    fields = {}
    shift = 0
    for kind, value in largest.items():
        if shift < WORD < shift + value.bit_length():
            shift = WORD
        fields[kind] = Field(shift, value.bit_length())
        shift += value.bit_length()
    return fields


def fit_tables(plan: Plan, fields: Mapping[int, Field]) -> tuple[list[Field], bytes]:
    """The pieces, and their tables: for each 64 core moves, one table after another."""
    pieces: list[list[int]] = []
    for kind, (shift, width) in fields.items():
        if not pieces or shift == WORD or shift + width - fields[pieces[-1][0]].shift > PIECE_BITS:
            pieces.append([])
        pieces[-1].append(kind)
    tables = array("Q")
    for start in range(0, len(plan.core), 64):
        actions = [plan.actions[action] for action in plan.core[start : start + 64]]
        for kinds in pieces:
            allowed = [(1 << len(actions)) - 1]
            for kind in kinds:
                by_value = _allowed_by_value(actions, kind, fields[kind].width)
                allowed = [high & low for high in by_value for low in allowed]
            tables.extend(allowed)
    spans = [Field(fields[kinds[0]].shift, sum(fields[k].width for k in kinds)) for kinds in pieces]
    return spans, tables.tobytes()


def _allowed_by_value(actions: Sequence[Action], kind: int, width: int) -> list[int]:
    """For each value of one field, a bit for each action that it does not rule out."""
    allowed = [0] * (1 << width)
    for bit, action in enumerate(actions):
        values = range(action.cards.count(kind), 1 << width)
        if kind == RESERVE and action.before != ANY_RESERVE:
            values = range(action.before, action.before + 1)
        for value in values:
            allowed[value] |= 1 << bit
    return allowed
