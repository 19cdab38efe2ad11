"""Exact blind chances for games shaped like Eighteens, worked out from the smallest remainder up.

The shape: every core group has the same number of cards, and every other card leaves alone. Such a
card is replaced by the next as soon as it shows, so it might as well not be in the deck.

Here a remainder, a group or a layout is one byte for each core kind: its number of cards.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import prod
from operator import add, ge, sub

from elevens.blind._sweep import Sweep
from elevens.blind.compiled import View, compiled
from elevens.rules.kinds import kinds_of
from elevens.rules.model import Rules
from elevens.running.progress import Progress, no_progress
from elevens.running.threads import check_stop


@dataclass(frozen=True)
class Shape:
    """What the chances depend on."""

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

    def remainder(self, view: View) -> bytes:
        """The core cards in play."""
        return self.core(tuple(map(add, view.showing, view.unseen)))


@dataclass(frozen=True)
class Budget:
    """The largest sweep to try."""

    places: int  # layouts of the largest remainder, whatever their size
    remainders: int
    states: int


@dataclass(frozen=True)
class Table:
    """For each remainder that play can reach and still win, the chances just after a move."""

    shape: Shape
    starts: dict[bytes, int]  # in `chances`; the smallest remainder first, the largest last
    chances: "memoryview[float]"

    def chances_from(self, views: Iterable[View]) -> list[float]:
        """The chance with best play from views that the largest remainder can lead to."""
        sweep, found = self._sweep(), []
        for view in views:
            left, showing = self.shape.remainder(view), self.shape.core(view.showing)
            if left in self.starts:
                self._solve(sweep, left, sum(showing))
            found.append(sweep.chance(showing) if left in self.starts else 0.0)
        return found

    def _sweep(self) -> Sweep:
        return Sweep(next(reversed(self.starts)), self.shape.slots, self.shape.size)

    def _solve(self, sweep: Sweep, left: bytes, fewest: int) -> None:
        fitting = (group for group in self.shape.groups if all(map(ge, left, group)))
        moves = [(group, self.starts.get(bytes(map(sub, left, group)), -1)) for group in fitting]
        sweep.solve(left, [move for move in moves if move[1] >= 0], self.chances, fewest)


@lru_cache(maxsize=64)
def shape_of(rules: Rules) -> Shape | None:
    """The game's shape, or None if it is not shaped so."""
    game, copies = compiled(rules), kinds_of(rules).copies
    kinds = sorted({kind for group in game.core for kind in group}, key=lambda k: (copies[k], k))
    alone = [group for group in game.free if len(group) == 1]
    if rules.cover or rules.parked_groups or not game.can_be_won:
        return None
    if len(set(map(len, game.core))) != 1 or len(kinds) + len(alone) != len(copies):
        return None
    groups = tuple(bytes(map(group.count, kinds)) for group in game.core)
    return Shape(tuple(kinds), bytes(copies[kind] for kind in kinds), groups, rules.slots)


def remainders_within(shape: Shape, top: bytes, budget: Budget) -> list[bytes] | None:
    """The remainders between `top` and a win, smallest first; None if over budget or none."""
    if prod(count + 1 for count in top[:-1]) > budget.places:
        return None
    # As integers with a guard bit in each byte, which a subtraction clears if it does not fit.
    guard = int.from_bytes(b"\x80" * len(top))
    groups = [int.from_bytes(group) for group in shape.groups]
    levels = [{int.from_bytes(top) | guard}]
    for _ in range(sum(top) // shape.size):
        rests = {left - group for left in levels[-1] for group in groups}
        levels.append({rest for rest in rests if rest & guard == guard})
        if sum(map(len, levels)) > budget.remainders:
            return None
    found: list[bytes] = []
    divisible = {guard}
    for level in reversed(levels):
        divisible &= level
        found += ((left ^ guard).to_bytes(len(top)) for left in sorted(divisible))
        divisible = {left + group for left in divisible for group in groups}
    return found if found and sum(_states(shape, left) for left in found) <= budget.states else None


def swept(shape: Shape, remainders: Sequence[bytes], progress: Progress = no_progress) -> Table:
    """Work out the table of these remainders."""
    starts, total = {}, 0
    for left in remainders:
        starts[left] = total
        total += _layers(shape, left)[0]
    table = Table(shape, starts, memoryview(bytearray(4 * total + 4)).cast("f"))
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
    return _layouts(bytes(sorted(left)), shape.slots)[shape.slots - shape.size :]


@lru_cache(maxsize=8192)
def _layouts(counts: bytes, most: int) -> tuple[int, ...]:
    if not counts:
        return (1, *[0] * most)
    fewer = _layouts(counts[1:], most)
    return tuple(sum(fewer[max(0, size - counts[0]) : size + 1]) for size in range(most + 1))
