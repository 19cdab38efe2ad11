"""A count of wins that someone observed, and whether luck can explain it."""

from elevens import Estimate, Odds
from elevens.rules.kinds import kinds_of
from elevens.wording import counted

_USUAL_FROM = 0.05  # the least p-value that needs no second look


def observed_lines(odds: Odds) -> list[str]:
    """The test in plain words; nothing if no count was given."""
    if not (observed := odds.observed):
        return []
    won, games, p = observed.won, observed.games, observed.p_value
    chance = odds.asked_for
    expected = float(chance) * games
    lines = [
        "",
        f"Observed: {counted(won, 'win')} in {counted(games, 'game')} ({100 * won / games:.4g}%), "
        f"where about {expected:,.{0 if expected >= 100 else 1}f} are expected.",
    ]
    figure = f"p = {p:.2g}" if p >= 1e-300 else "p = 0" if chance in (0, 1) else "p < 1e-300"
    side = "few" if won < expected else "many"
    if p >= _USUAL_FROM:
        lines.append(f"Luck can explain this count ({figure}): it is no sign of a fault.")
    elif observed.luck_can_explain:
        lines.append(
            f"Luck can explain this count, but only just ({figure}): a correct program is this far "
            f"off once in {1 / p:,.0f} runs. Play more games to be sure."
        )
    else:
        advice = "Check the rules, the shuffle and the test for a win."
        if observed.fits_random_play:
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
