"""The odds of whole games."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from elevens.analysis.observed import read_observed
from elevens.analysis.odds import Odds, game_odds
from elevens.analysis.survey import Sample, Workplace
from elevens.blind.exact_odds import NotCountableError
from elevens.errors import InputError
from elevens.inputs.options import GameAsked, as_choice
from elevens.integers import as_int
from elevens.naming import argument
from elevens.running.checkpoint import running_total
from elevens.running.executors import check_scheduler
from elevens.running.progress import Progress, no_progress
from elevens.search.results import USUAL_LIMITS, Limits


def odds_table(
    games: Iterable[GameAsked],
    *,
    deals: int | None = None,
    precision: float | None = None,
    blind: bool = False,
    distribution: bool = False,
    exact: bool = False,
    observed: str | None = None,
    limits: Limits = USUAL_LIMITS,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Progress = no_progress,
) -> Iterator[Odds]:
    """The odds of each game in turn. Among several, `exact` applies to those that allow it."""
    every = [as_choice(game).rules() for game in games]
    count = None if observed is None else read_observed(observed)
    if count and len(every) > 1:
        raise InputError(f"{argument('observed')} takes one game and one number of slots")
    sample = Sample(as_int(deals), precision, limits)
    check_scheduler(scheduler)
    job = {
        "rules": [[rules.name, rules.fingerprint] for rules in every],
        "deals": ["odds", sample.deals, sample.precision],
        "limits": [limits.max_nodes, limits.max_seconds],
        "options": [blind, distribution],
    }
    with running_total(Path(checkpoint) if checkpoint else None, job) as totals:
        place = Workplace(jobs, scheduler, totals, progress)
        for rules in every:
            work_out = partial(
                game_odds, rules, sample, place, blind=blind, distribution=distribution
            )
            try:
                found = work_out(exact=exact)
            except NotCountableError as error:
                if len(every) == 1:
                    raise NotCountableError(f"{argument('exact')}: {error}") from None
                found = work_out()
            yield found.about(observed=count.judged_by(found) if count else None)


def odds(
    game: GameAsked = "elevens",
    *,
    deals: int | None = None,
    precision: float | None = None,
    blind: bool = False,
    distribution: bool = False,
    exact: bool = False,
    observed: str | None = None,
    limits: Limits = USUAL_LIMITS,
    jobs: int | None = None,
    scheduler: str | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Progress = no_progress,
) -> Odds:
    """A game's chances: Fractions where they can be counted, and else Estimates.

    `observed`, such as "107/1000", is a count of wins to compare with them.

    >>> round(float(odds("nines").win), 4)
    0.0555
    """
    (found,) = odds_table(
        [game],
        deals=deals,
        precision=precision,
        blind=blind,
        distribution=distribution,
        exact=exact,
        observed=observed,
        limits=limits,
        jobs=jobs,
        scheduler=scheduler,
        checkpoint=checkpoint,
        progress=progress,
    )
    return found
