"""Estimate chances by playouts: the blind player goes on in many orders of the unseen cards.

Every move meets the same orders, in rounds, and the better half goes on. The player's own move
stays first unless another beats it by some standard errors, so that luck seldom overrules it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from elevens.basics.statistics import wilson_interval
from elevens.blind.chance import EstimatedChance
from elevens.blind.slots._players import playouts
from elevens.blind.slots._policy import Policy
from elevens.blind.slots.views import View
from elevens.running.deadline import time_is_up

_ROUNDS = 4  # each gets the same work, and the better half of the moves goes on
_FIRST_PLAYOUTS = 8  # of each move, to learn what one costs
_MOST_PLAYOUTS = 25_000  # of one move in one round


@dataclass
class _Trial:
    view: View
    results: bytes = b""  # 1 for a win; every move meets the same orders, so they pair up

    @property
    def share(self) -> float:
        return self.results.count(1) / len(self.results)

    def run(self, policy: Policy, count: int) -> int:
        more, work = playouts(policy, self.view, len(self.results), count)
        self.results += more
        return work

    def lead(self, other: "_Trial", errors: float) -> float:
        """Its lead over the other in the orders that both met, less so many standard errors."""
        count = min(len(self.results), len(other.results))
        mine, theirs = (int.from_bytes(trial.results[:count]) for trial in (self, other))
        gained, lost = (mine & ~theirs).bit_count(), (theirs & ~mine).bit_count()
        return (gained - lost - errors * sqrt(gained + lost)) / count


def estimates(
    policy: Policy, views: Sequence[View], work: int, proof: float
) -> dict[View, EstimatedChance]:
    """An estimate for each view, the best first.

    The first view given is the favourite, and stays first unless another leads it by `proof`
    standard errors; else the luck of the playouts would overrule a good policy.
    """
    trials = [_Trial(view) for view in views]
    favourite, racing, count = trials[0], trials, _FIRST_PLAYOUTS
    cost = _run_all(racing, policy, count)
    for _ in range(_ROUNDS):
        if time_is_up():
            break
        count = min(work // (_ROUNDS * len(racing) * cost), _MOST_PLAYOUTS)
        if count:
            cost = _run_all(racing, policy, count)
        rivals = sorted(racing[1:], key=lambda trial: -trial.share)
        racing = [favourite, *rivals[: max(len(rivals) // 2, 2)]]
    best = max(trials, key=lambda trial: trial.lead(favourite, proof))
    return _ranked(best, [trial for trial in trials if trial is not best])


def _run_all(racing: list[_Trial], policy: Policy, count: int) -> int:
    """Give each `count` more playouts, and return the mean work of one.

    Once the time is up, only a move that has had none gets a single one.
    """
    work = 0
    for trial in racing:
        if not time_is_up():
            work += trial.run(policy, count)
        elif not trial.results:
            work += trial.run(policy, 1)
    return work // (count * len(racing))


def _ranked(best: _Trial, others: list[_Trial]) -> dict[View, EstimatedChance]:
    """Moves that did better than `best` without proof cannot be told from it: all are pooled."""
    ranked = [best, *sorted(others, key=lambda trial: -trial.share)]
    tied, pool = 1, _Trial(best.view, best.results)
    while tied < len(ranked) and ranked[tied].share > pool.share:
        pool.results += ranked[tied].results
        tied += 1
    found = {}
    for place, trial in enumerate(ranked):
        chance = pool.share if place < tied else trial.share
        low, high = wilson_interval(trial.results.count(1), len(trial.results))
        found[trial.view] = EstimatedChance(chance, (min(low, chance), max(high, chance)))
    return found
