"""Instant chances from a network that was taught exact ones, with a shallow look ahead.

Every move is rated at a glance. Then, the likeliest first, a move gets the mean over every refill
of the best move that follows, which more than halves the error. An interval is the error that 97%
of such chances stayed within, on held-out positions with as many cards in the stock.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from elevens.blind.chance import EstimatedChance
from elevens.blind.slots._ahead import at_a_glance, one_move_ahead
from elevens.blind.slots._policy import Policy
from elevens.blind.slots.networks import Network
from elevens.blind.slots.remainders import layer_sizes
from elevens.blind.slots.views import View
from elevens.rules.model import Rules

_WORK = 20_000  # moves to score while looking ahead: some milliseconds' worth
_MOVES_A_REFILL = 6  # about
_LEAST_ERROR = 0.0001  # that of the exact chances which the network was measured against


class Guess(NamedTuple):
    """A network's chance, and how many moves it looked ahead for it: 0 or 1."""

    chance: float
    depth: int

    @property
    def error_scale(self) -> float:
        """How the error varies with the chance: it is least where little is in doubt."""
        return sqrt(self.chance * (1 - self.chance)) + 0.01


def instant_chances(
    rules: Rules, network: Network, views: Sequence[View], first_is_best: bool
) -> dict[View, EstimatedChance]:
    """An estimate for each view, the best first, with the network's measured error around it."""
    found = {}
    for view, guess in guesses(rules, network.policy, views).items():
        margins = network.margins[guess.depth]
        margin = margins[min(sum(view.unseen), len(margins) - 1)]
        error = max(margin * guess.error_scale, _LEAST_ERROR)
        low, high = max(guess.chance - error, 0.0), min(guess.chance + error, 1.0)
        found[view] = EstimatedChance(guess.chance, (low, high))
    if first_is_best:  # so no other is worth more, whatever the network makes of it
        best = found[views[0]]
        found = {view: best if it.chance > best.chance else it for view, it in found.items()}
    return dict(sorted(found.items(), key=lambda pair: -pair[1].chance))


def guesses(rules: Rules, policy: Policy, views: Sequence[View]) -> dict[View, Guess]:
    """Glance at each view. Then look ahead from each, the likeliest first, if the work allows."""
    found = {view: Guess(at_a_glance(policy, view), 0) for view in views}
    work = _WORK
    for view in sorted(views, key=lambda view: (-found[view].chance, view)):
        drawn = min(rules.slots - sum(view.showing), sum(view.unseen))
        refills = layer_sizes(bytes(sorted(view.unseen)), rules.slots)[drawn]
        if refills * _MOVES_A_REFILL <= work:
            chance, scored = one_move_ahead(policy, view)
            found[view] = Guess(chance, 1)
            work -= scored
    return found
