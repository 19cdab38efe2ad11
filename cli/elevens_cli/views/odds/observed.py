"""A count of wins that someone observed, and whether luck can explain it."""

import re
from typing import NamedTuple

from elevens.analysis.odds import Estimate, Odds, check_observed, p_value
from elevens.errors import InputError
from elevens.rules.kinds import kinds_of
from elevens.wording import counted, quoted

_USUAL_FROM, _UNUSUAL_FROM = 0.05, 0.001
_COUNT = r"\s*(\d{1,3}(?:[,_ ]\d{3}){1,6}|\d{1,20})\s*"


class Observed(NamedTuple):
    """So many wins in so many games."""

    won: int
    games: int


def read_observed(text: str) -> Observed:
    """The count in WINS/GAMES."""
    parts = re.fullmatch(f"{_COUNT}(?:/|of|in){_COUNT}", text)
    if not parts:
        raise InputError(f"--observed: write WINS/GAMES, such as 107/1000, not {quoted(text)}")
    observed = Observed(*(int(re.sub(r"\D", "", part)) for part in parts.groups()))
    try:
        check_observed(*observed)
    except InputError as error:
        raise InputError(f"--observed: {error}") from None
    return observed


def observed_fields(observed: Observed, odds: Odds) -> dict[str, object]:
    """The test as JSON fields."""
    p = p_value(*observed, odds.asked_for)
    return {
        "observed_won": observed.won,
        "observed_games": observed.games,
        "p_value": p,
        "luck_can_explain": p >= _UNUSUAL_FROM,
    }


def observed_lines(observed: Observed, odds: Odds) -> list[str]:
    """The test in plain words."""
    won, games = observed
    chance = odds.asked_for
    expected, p = float(chance) * games, p_value(won, games, chance)
    lines = [
        "",
        f"Observed: {counted(won, 'win')} in {counted(games, 'game')} ({100 * won / games:.4g}%), "
        f"where about {expected:,.{0 if expected >= 100 else 1}f} are expected.",
    ]
    figure = f"p = {p:.2g}" if p >= 1e-300 else "p = 0" if chance in (0, 1) else "p < 1e-300"
    side = "few" if won < expected else "many"
    if p >= _USUAL_FROM:
        lines.append(f"Luck can explain this count ({figure}): it is no sign of a fault.")
    elif p >= _UNUSUAL_FROM:
        lines.append(
            f"Luck can explain this count, but only just ({figure}): a correct program is this far "
            f"off once in {1 / p:,.0f} runs. Play more games to be sure."
        )
    else:
        advice = "Check the rules, the shuffle and the test for a win."
        if isinstance(odds.random, Estimate) and p_value(won, games, odds.random) >= _UNUSUAL_FROM:
            advice = "The count does fit random play."
        lines.append(
            f"Luck cannot explain this count ({figure}): there are too {side} wins. {advice}"
        )
    if kinds_of(odds.rules).has_choices and not odds.never_won:
        player = "best blind play" if odds.best_blind is not None else "the quick blind player"
        if odds.blind is None:
            player = "perfect play with the stock known (see --blind)"
        lines.append(f"The comparison is with {player}; other play wins at another rate.")
    if isinstance(chance, Estimate):
        lines.append("The test allows for the error of our own sample.")
    return lines
