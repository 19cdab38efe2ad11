"""What a sweep will visit and need, worked out from the compiled rules before it starts.

Here a remainder or a group is one byte for each core kind: its number of cards.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from math import prod
from operator import mul

from elevens.blind.slots.best.cases import Cases, TooManyCasesError
from elevens.blind.slots.remainders import layer_sizes, remainders_reached
from elevens.rules.compiled import compiled
from elevens.rules.kinds import Counts
from elevens.rules.model import Rules

_MOST_CODES = 10_000  # of a half, which so has at most 13 kinds; each half has a table of them
_BYTES_A_CHANCE = 2.1  # with the gaps that freed blocks leave
_BYTES_A_LANE = 10  # in a solver: two layers of floats, and one of chances
_BYTES_BESIDE = 300_000_000  # Python, the plan and the halves


@dataclass(frozen=True, eq=False)
class Plan:
    """The remainders that play can reach and still win, the lightest first."""

    slots: int
    kinds: tuple[int, ...]  # the core kinds
    weights: tuple[int, ...]  # of a card of each
    groups: tuple[bytes, ...]
    remainders: tuple[bytes, ...]
    cases: Cases

    def weight(self, cards: bytes) -> int:
        """The sum of their ranks. Any move lowers it, so remainders that weigh the same, a *level*,
        do not depend on each other. Where every group has one sum, a level needs just the last.
        """
        return sum(map(mul, cards, self.weights))

    @property
    def cut(self) -> int:
        """How many kinds the first half of a layout has."""
        return (len(self.kinds) + 1) // 2

    @cached_property
    def units(self) -> tuple[int, ...]:
        """What a card of each kind adds to the code of its half."""
        top, units = self.remainders[-1], []
        for half in (top[: self.cut], top[self.cut :]):
            units += [_codes(half[place + 1 :]) for place in range(len(half))]
        return tuple(units)

    @cached_property
    def full_layouts(self) -> dict[bytes, int]:
        """How many chances each remainder stores."""
        filling = self.cases.filling()
        alike = {left: bytes(sorted(left)) for left in self.remainders}
        counts = {
            shape: sum(map(mul, layer_sizes(shape, self.slots), filling))
            for shape in set(alike.values())
        }
        return {left: counts[shape] for left, shape in alike.items()}

    @property
    def widest_layer(self) -> int:
        """The most layouts in any layer."""
        return max(layer_sizes(self.remainders[-1], self.slots))

    def bytes_needed(self, threads: int) -> int:
        """The memory at the peak, at most: a level, and those that are one move from it."""
        by_weight: Counter[int] = Counter()
        for left, chances in self.full_layouts.items():
            by_weight[self.weight(left)] += chances
        reach = max(map(self.weight, self.groups))
        held = max(sum(by_weight[low + more] for more in range(reach + 1)) for low in by_weight)
        lanes = threads * self.widest_layer * (self.cases.fitting(0) + 16)
        return int(held * _BYTES_A_CHANCE) + lanes * _BYTES_A_LANE + _BYTES_BESIDE


def plan_for(rules: Rules, in_play: Counts | None = None) -> Plan | None:
    """The plan from the start of a game, or from these cards; None if the rules allow no sweep.

    They must have choices and no reserve, every card must have to leave, and the remainders
    that divide must be few enough to list.
    """
    game = compiled(rules)
    # Break (best blind: every card must leave): ` or rules.goal != len(rules.deck)` -> ``
    if not game.must_divide or len(game.core_kinds) < 2 or rules.goal != len(rules.deck):
        return None
    kinds, copies = tuple(game.core_kinds), in_play or game.copies
    top = bytes(copies[kind] for kind in kinds)
    cut = (len(kinds) + 1) // 2
    if max(_codes(top[:cut]), _codes(top[cut:])) > _MOST_CODES:
        return None
    if not (reached := remainders_reached(game, copies, kinds)):
        return None
    try:
        cases = Cases(game)
    except TooManyCasesError:
        return None
    weights = tuple(int(game.kinds.faces[kind][0].rank) for kind in kinds)
    reached.sort(key=lambda left: (sum(map(mul, left, weights)), left))
    groups = tuple(bytes(map(move.cards.count, kinds)) for move in game.core)
    return Plan(rules.slots, kinds, weights, groups, tuple(reached), cases)


def _codes(counts: bytes) -> int:
    return prod(count + 1 for count in counts)
