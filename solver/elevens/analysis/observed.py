"""A count of wins that someone observed, and whether luck can explain it."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from elevens.analysis.odds import Chance, Estimate, Odds
from elevens.errors import InputError
from elevens.naming import argument
from elevens.statistics import MOST_TRIALS, binomial_p_value, fisher_p_value
from elevens.wording import quoted

_UNUSUAL_FROM = 0.001  # the least p-value that luck can explain
_NUMBER = r"\s*(\d{1,3}(?:[,_ ]\d{3}){1,6}|\d{1,20})\s*"


@dataclass(frozen=True)
class Observation:
    """A count beside a game's odds."""

    won: int
    games: int
    p_value: float
    luck_can_explain: bool
    fits_random_play: bool


class Count(NamedTuple):
    """So many wins in so many games."""

    won: int
    games: int

    def judged_by(self, odds: Odds) -> Observation:
        """What the odds say of this count."""
        p = p_value(*self, odds.asked_for)
        at_random = (
            isinstance(odds.random, Estimate) and p_value(*self, odds.random) >= _UNUSUAL_FROM
        )
        return Observation(*self, p, p >= _UNUSUAL_FROM, at_random)


def read_observed(text: str) -> Count:
    """The count in WINS/GAMES."""
    parts = re.fullmatch(f"{_NUMBER}(?:/|of|in){_NUMBER}", text)
    name = argument("observed")
    if not parts:
        raise InputError(f"{name}: write WINS/GAMES, such as 107/1000, not {quoted(text)}")
    won, games = (int(re.sub(r"\D", "", part)) for part in parts.groups())
    if not 1 <= games <= MOST_TRIALS:
        raise InputError(f"{name}: the number of games played must be from 1 to {MOST_TRIALS:,}")
    if won > games:
        raise InputError(f"{name}: {won:,} wins in {games:,} games is impossible; write WINS/GAMES")
    return Count(won, games)


def p_value(won: int, games: int, chance: Chance) -> float:
    """How often luck alone puts the wins in so many games this far from the chance, either way."""
    if not isinstance(chance, Estimate):
        return binomial_p_value(won, games, float(chance))
    # The undecided deals go whichever way suits the count best, so a doubt never convicts.
    nearest = min(max(round(won / games * chance.deals), chance.won), chance.deals - chance.lost)
    return fisher_p_value(won, games, nearest, chance.deals)
