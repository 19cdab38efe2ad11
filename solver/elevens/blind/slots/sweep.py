"""Exact blind chances for games shaped like Eighteens, worked out from the smallest remainder up.

The shape: every core group has the same number of cards, and every other card leaves alone. Such a
card is replaced by the next as soon as it shows, so it might as well not be in the deck.

Here a remainder, a group or a layout is one byte for each core kind: its number of cards.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import prod
from operator import ge, sub

from elevens.blind.slots._sweep import Sweep
from elevens.blind.slots.remainders import layer_sizes, remainders_reached
from elevens.blind.slots.views import View
from elevens.rules.compiled import compiled
from elevens.rules.model import Rules
from elevens.running.progress import Progress, no_progress
from elevens.running.threads import check_stop


@dataclass(frozen=True)
class Shape:
    """What the chances depend on. A stored table is named after the repr of this."""

    kinds: tuple[int, ...]  # the core kinds, the most plentiful last
    deck: bytes
    groups: tuple[bytes, ...]
    slots: int

    @property
    def size(self) -> int:
        """The cards in a group."""
        return sum(self.groups[0])

    def core(self, counts: Sequence[int]) -> bytes:
        """The core cards among counts by kind."""
        return bytes(counts[kind] for kind in self.kinds)


@dataclass(frozen=True)
class Budget:
    """The largest sweep to try."""

    places: int  # layouts of the largest remainder, whatever their size
    remainders: int
    states: int


@dataclass(frozen=True)
class ChanceTable:
    """For each remainder that play can reach and still win, the chances just after a move."""

    shape: Shape
    starts: dict[bytes, int]  # in `chances`; the smallest remainder first, the largest last
    chances: "memoryview[float]"

    def chances_from(self, views: Iterable[View]) -> list[float]:
        """The chance with best blind play from views that the largest remainder can lead to."""
        sweep, found = self._sweep(), []
        for view in views:
            left, showing = self.shape.core(view.in_play), self.shape.core(view.showing)
            if left in self.starts:
                self._solve(sweep, left, sum(showing))
            found.append(sweep.chance(showing) if left in self.starts else 0.0)
        return found

    def _sweep(self) -> Sweep:
        return Sweep(next(reversed(self.starts)), self.shape.slots, self.shape.size)

    def _solve(self, sweep: Sweep, left: bytes, fewest: int) -> None:
        moves = []
        for group in self.shape.groups:
            if all(map(ge, left, group)) and (rest := bytes(map(sub, left, group))) in self.starts:
                moves.append((group, self.starts[rest]))
        sweep.solve(left, moves, self.chances, fewest)


@lru_cache(maxsize=64)
def shape_of(rules: Rules) -> Shape | None:
    """The game's shape, or None if it is not shaped so."""
    game = compiled(rules)
    copies, sizes = game.copies, {len(move.cards) for move in game.core}
    kinds = sorted(game.core_kinds, key=lambda kind: copies[kind])
    alone = [move for move in game.free if len(move.cards) == 1]
    # Break (blind: the sweep's shape): ` or len(kinds) + len(alone) != len(copies)` -> ``
    if not game.must_divide or len(sizes) != 1 or len(kinds) + len(alone) != len(copies):
        return None
    groups = tuple(bytes(map(move.cards.count, kinds)) for move in game.core)
    return Shape(tuple(kinds), bytes(copies[kind] for kind in kinds), groups, rules.slots)


def remainders_within(rules: Rules, shape: Shape, top: bytes, budget: Budget) -> list[bytes] | None:
    """The remainders between `top` and a win, smallest first; None if over budget or none."""
    if prod(count + 1 for count in top[:-1]) > budget.places:
        return None
    of_kind = dict(zip(shape.kinds, top, strict=True))
    copies = tuple(of_kind.get(kind, 0) for kind in range(len(compiled(rules).copies)))
    found = remainders_reached(compiled(rules), copies, shape.kinds, budget.remainders)
    found.sort(key=lambda left: (sum(left), left))
    return found if found and sum(_states(shape, left) for left in found) <= budget.states else None


def swept(
    shape: Shape, remainders: Sequence[bytes], progress: Progress = no_progress
) -> ChanceTable:
    """Work out the table of these remainders."""
    starts, total = {}, 0
    for left in remainders:
        starts[left] = total
        total += _layers(shape, left)[0]
    table = ChanceTable(shape, starts, memoryview(bytearray(4 * total + 4)).cast("f"))
    sweep = table._sweep()
    with progress(sum(_states(shape, left) for left in remainders), "positions") as advance:
        for left in remainders:
            check_stop()
            table._solve(sweep, left, shape.slots - shape.size)
            sweep.store(left, table.chances, starts[left])
            advance(_states(shape, left))
    return table


def _states(shape: Shape, left: bytes) -> int:
    return sum(_layers(shape, left))


def _layers(shape: Shape, left: bytes) -> tuple[int, ...]:
    """How many layouts the remainder has of each size, from just after a move up to full."""
    return layer_sizes(bytes(sorted(left)), shape.slots)[shape.slots - shape.size :]
