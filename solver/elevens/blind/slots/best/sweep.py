"""Solve the remainders of a plan level by level, and free each one once it has been offered."""

import threading
from array import array
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from operator import mul

from elevens.blind.slots.best._asked import Asked
from elevens.blind.slots.best._layouts import Half, Layouts, release_freed
from elevens.blind.slots.best._solver import LANES, Solver
from elevens.blind.slots.best.plan import Plan
from elevens.blind.slots.remainders import layer_sizes
from elevens.running.progress import Progress, no_progress
from elevens.running.threads import check_stop, ordered_map


def best_chance(plan: Plan, jobs: int | None = None, progress: Progress = no_progress) -> float:
    """The share of all deals that the best blind play wins."""
    nothing_dealt = bytes(len(plan.cases.copies)) + bytes(plan.cases.copies)
    return best_chances(plan, [nothing_dealt], jobs, progress)[0]


def best_chances(
    plan: Plan,
    views: Sequence[bytes | bytearray],
    jobs: int | None = None,
    progress: Progress = no_progress,
    lanes: int = LANES,
) -> "array[float]":
    """The chance with the best blind play from each view, to within 0.0001.

    `views` are packs of rows: the cards showing of each kind, and then those unseen. The plan's
    largest remainder must lead to them. Neither `jobs` nor `lanes` changes a bit of the result.
    """
    sweep = _Sweep(plan, Asked(plan, b"".join(views)), lanes)
    layouts = {left: sum(layer_sizes(bytes(sorted(left)), plan.slots)) for left in plan.remainders}
    with progress(sum(layouts.values()), "layouts") as advance:
        numbers = range(len(plan.remainders))
        for _, level in groupby(numbers, lambda number: plan.weight(plan.remainders[number])):
            for solved in ordered_map(sweep.solve, level, jobs):
                advance(layouts[solved])
            release_freed()
    return sweep.asked.chances


class _Sweep:
    """What the threads share. A remainder's key is its bytes as a number, so that keys add."""

    def __init__(self, plan: Plan, asked: Asked, lanes: int) -> None:
        self.plan, self.asked, self._lanes = plan, asked, lanes
        self._by_key = {int.from_bytes(left): left for left in plan.remainders}
        self._groups = [(int.from_bytes(group), self._coded(group)) for group in plan.groups]
        self._filling = plan.cases.filling()
        self._half = cache(Half)
        self._held: dict[int, Layouts] = {}
        self._idle: list[Solver] = []
        self._lock = threading.Lock()

    def solve(self, number: int) -> bytes:
        """Solve the remainder of that number, and return it."""
        check_stop()
        left = self.plan.remainders[number]
        key = int.from_bytes(left)
        with self._lock:
            layouts = self._layouts(key)
            del self._held[key]
            earlier = [
                (self._layouts(key + added), group)
                for added, group in self._groups
                if key + added in self._by_key
            ]
            solver = self._idle.pop() if self._idle else Solver(self.plan, self._lanes)
        solver.solve(layouts, earlier, self.asked, number)
        self._idle.append(solver)
        return left

    def _layouts(self, key: int) -> Layouts:
        if key not in self._held:
            left, cut, units = self._by_key[key], self.plan.cut, self.plan.units
            halves = self._half(left[:cut], units[:cut]), self._half(left[cut:], units[cut:])
            self._held[key] = Layouts(*halves, self._filling)
        return self._held[key]

    def _coded(self, group: bytes) -> tuple[int, int, int, int]:
        """The group's size, its cards in the first half, and the codes of its halves."""
        cut, codes = self.plan.cut, list(map(mul, group, self.plan.units))
        return sum(group), sum(group[:cut]), sum(codes[:cut]), sum(codes[cut:])
