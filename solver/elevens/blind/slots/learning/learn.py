"""Learn a network for some rules, by the better way that they allow, and keep it."""

from dataclasses import dataclass
from pathlib import Path

from elevens.basics.errors import InputError
from elevens.basics.naming import argument
from elevens.basics.record import Record
from elevens.blind.slots._players import blind_wins
from elevens.blind.slots._policy import Policy
from elevens.blind.slots.best.needs import is_small, room_for
from elevens.blind.slots.best.plan import plan_for
from elevens.blind.slots.learning.lessons import bytes_for_lessons, course_for
from elevens.blind.slots.learning.self_play import self_taught
from elevens.blind.slots.learning.teaching import taught
from elevens.blind.slots.networks import Network, as_stored, network_text
from elevens.blind.slots.player import SlotPlayer
from elevens.blind.slots.policies import (
    general_policy,
    learned_file,
    learned_folder,
    learned_path,
    shipped_path,
)
from elevens.cards.chunks import NumberChunk
from elevens.rules.balance import why_never_won
from elevens.rules.compiled import compiled
from elevens.rules.model import Rules
from elevens.running.files import replacing
from elevens.running.progress import Progress
from elevens.search.slots.engine import kind_rows

FEWEST_DEALS, MOST_DEALS = 1000, 100_000_000
_DEALS_TO_TEACH, _DEALS_OF_SELF_PLAY = 100_000, 1_000_000
_PASSES = 8
_TRIAL = NumberChunk(2**63 - 20_000, 20_000)  # no learning has met these


@dataclass(frozen=True)
class Learned:
    """What came of learning. Both players played the same `trial_deals`."""

    rules: Rules
    exact: bool  # taught from exact chances, not by self-play
    deals: int
    seed: int
    trial_deals: int
    won_before: int  # by the player that these rules had
    won: int
    path: Path | None  # None if it was not kept, since it won fewer

    def to_dict(self) -> Record:
        """The outcome as `elevens learn --json` prints it."""
        return {
            **self.rules.identity(),
            "exact": self.exact,
            "deals": self.deals,
            "seed": self.seed,
            "trial_deals": self.trial_deals,
            "won_before": self.won_before,
            "won": self.won,
            "path": self.path and str(self.path),
        }


def learn_network(
    rules: Rules, deals: int | None, seed: int, exact: bool, jobs: int | None, progress: Progress
) -> Learned:
    """Teach a network exact chances if they are quick to find, or if `exact`; else let it play."""
    _check_worth_learning(rules)
    learned_folder().mkdir(parents=True, exist_ok=True)  # so as to fail now, if at all
    plan = plan_for(rules)
    if exact and not plan:
        raise InputError(
            f"{argument('exact')}: the best blind play of {rules.title} is out of reach"
        )
    if plan and (exact or is_small(plan)):
        deals = deals or _DEALS_TO_TEACH
        with room_for(rules, plan, jobs, bytes_for_lessons(rules, deals)):
            course = course_for(rules, plan, deals, seed, jobs, progress)
            if not (course.fit.counts and course.calibrate.counts):
                raise InputError(f"{rules.title} leaves nothing to chance, and so nothing to learn")
            network = taught(rules, course, _PASSES, seed, progress)
    else:
        deals = deals or _DEALS_OF_SELF_PLAY
        network = Network(as_stored(self_taught(rules, deals, seed, progress)))
    rows, is_exact = kind_rows(rules, _TRIAL), bool(network.margins)
    before, after = (sum(blind_wins(each, rows)) for each in (_player_now(rules), network.policy))
    path = learned_path(rules) if after >= before else None
    if path:
        how = "exact chances in" if is_exact else "self-play of"
        with replacing(path) as file:
            heading = f"{rules.title}: learned from {how} {deals} deals, with seed {seed}"
            file.write(network_text(network, heading).encode())
    return Learned(rules, is_exact, deals, seed, _TRIAL.count, before, after, path)


def _check_worth_learning(rules: Rules) -> None:
    if rules.has_piles:
        raise InputError(f"{rules.title} has piles, and networks are for games with slots")
    if reason := why_never_won(rules):
        raise InputError(f"{rules.title} can never be won, so there is nothing to learn: {reason}")
    if not compiled(rules).takes_skill:
        raise InputError(f"choices do not matter in {rules.title}, so there is nothing to learn")
    if shipped_path(rules):
        raise InputError(
            f"{rules.title} comes with a network; learning is for other rules or slots"
        )


def _player_now(rules: Rules) -> Policy:
    try:
        return SlotPlayer(rules, learned_file(rules)).policy
    except InputError:  # its network is damaged, and learning is the way to mend it
        return general_policy(rules)
