"""Work out the chance to win a game: exactly where it can be counted, and else by a sample."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from elevens.analysis.odds import Odds
from elevens.analysis.survey import Sample, Workplace, survey
from elevens.basics.statistics import Estimate
from elevens.blind.player import Player
from elevens.blind.slots.exact_odds import (
    MOST_STATES,
    NotCountableError,
    can_be_counted,
    exact_odds,
)
from elevens.rules.balance import why_never_won
from elevens.rules.model import Rules
from elevens.search.results import NOT_KNOWN

_MOST_STATES_ON_REQUEST = 60_000_000  # about a minute, and under 1 GB
_DEFAULT_SAMPLE, _HERE = Sample(), Workplace()


def game_odds(
    rules: Rules,
    sample: Sample = _DEFAULT_SAMPLE,
    place: Workplace = _HERE,
    *,
    blind: Player | None = None,
    distribution: bool = False,
    exact: bool = False,
    patient: bool = True,
) -> Odds:
    """The odds of a game, with those of random play and of a `blind` player if one is given.

    `distribution` asks for that of the cards removed even where it takes a slower search. `exact`
    allows a longer count, or with `blind` the search for the best blind play, and raises
    NotCountableError if neither is within reach: within a minute, unless `patient`.
    """
    choices = rules.has_choices
    found = _counted(rules, exact, place)
    best = None
    if exact and found is None:
        best = _best_blind(rules, blind, place, patient)
    if found is None or (distribution and not found.distribution):
        sampled = _sampled(
            rules, sample, place, blind if choices else None, distribution or not choices
        )
        found = replace(found, distribution=sampled.distribution) if found else sampled
    if isinstance(found.win, Estimate) and not choices:
        found = replace(found, could_be_exact=can_be_counted(rules, _MOST_STATES_ON_REQUEST))
    if blind:
        found = replace(found, versions=blind.versions)
    if blind and (found.never_won or not choices):  # then no player does better than another
        return replace(found, blind=found.win, random=found.win)
    return replace(found, best_blind=best, player_is_trained=blind.is_trained if blind else None)


def _counted(rules: Rules, insist: bool, place: Workplace) -> Odds | None:
    reason = why_never_won(rules)
    with suppress(NotCountableError):
        most_states = _MOST_STATES_ON_REQUEST if insist else MOST_STATES
        counted = exact_odds(rules, most_states=most_states, progress=place.progress)
        chances = {cards: float(chance) for cards, chance in counted.distribution.items()}
        return Odds(rules, counted.win, counted, chances, reason)
    return Odds(rules, Fraction(0), never_won=reason) if reason else None


def _best_blind(rules: Rules, blind: Player | None, place: Workplace, patient: bool) -> float:
    """The one exact value that may be left for a game whose orders could not be counted."""
    if not rules.has_choices:
        raise NotCountableError(f"{rules.title} has too many states to count with these rules")
    if not blind:
        raise NotCountableError(
            f"choices matter in {rules.title}, so the share of winnable deals can only be sampled"
        )
    best = blind.best_chance(place.jobs, place.progress, patient)
    if best is None:
        raise NotCountableError(f"the best blind play of {rules.title} is out of reach")
    return best


def _sampled(
    rules: Rules, sample: Sample, place: Workplace, blind: Player | None, most_removed: bool
) -> Odds:
    counts = survey(rules, sample, place, blind=blind, most_removed=most_removed)
    deals = counts["deals"]
    removed = {n: counts[f"removed {n}"] / deals for n in range(NOT_KNOWN)}
    return Odds(
        rules,
        Estimate(counts["won"], deals, counts["undecided"]),
        distribution={cards: share for cards, share in removed.items() if share} or None,
        blind=Estimate(counts["blind"], deals) if blind else None,
        random=Estimate(counts["random"], deals) if "random" in counts else None,
    )
