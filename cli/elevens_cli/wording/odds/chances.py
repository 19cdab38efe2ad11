"""Chances in words. An estimate never looks like an exact value."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, log10

from elevens import Estimate, Odds
from elevens.basics.english import counted

Chance = Fraction | float | Estimate


def exact_percent(chance: Fraction | float) -> str:
    """An exact chance, to four decimals, or more where that would hide it or round it to 100%.

    >>> tuple(map(exact_percent, (Fraction(1, 3), 0.0000123456, 1 - 3e-8, 1)))
    ('33.3333%', '0.001235%', '99.9999970%', '100%')
    """
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    if chance < 1e-9:
        return f"{float(chance) * 100:.3e}%"
    decimals = max(4, 1 - floor(log10(chance)), -floor(log10(1 - chance)) - 1)
    whole, part = divmod(round(100 * Fraction(chance) * 10**decimals), 10**decimals)
    return f"{whole}.{part:0{decimals}}%"


def one_in(chance: Chance) -> str:
    """The N of "1 in N", with fewer digits for an estimate; "" if it is not known."""
    if not float(chance) or (isinstance(chance, Estimate) and chance.undecided):
        return ""
    games, digits = 1 / float(chance), 3 if isinstance(chance, Estimate) else 4
    if games >= 1e12:
        return f"{games:.{digits - 1}e}"
    if isinstance(chance, Estimate):
        games = float(f"{games:.{digits}g}")
    return f"{games:,.{max(0, digits - 1 - floor(log10(games)))}f}"


def short(chance: Chance) -> str:
    """A chance for a table. An estimate starts with a tilde, and never reads as certain.

    >>> short(Estimate(977, 1000)), short(Estimate(1000, 1000)), short(Estimate(0, 1000))
    ('~97.7%', '>99.6%', '<0.4%')
    """
    if not isinstance(chance, Estimate):
        return exact_percent(chance)
    low, high = chance.interval
    if chance.won == chance.deals:
        places = -floor(log10(1 - low))
        return f">{floor(low * 10**places) / 10**places:.{max(0, places - 2)}%}"
    if chance.lost == chance.deals:
        places = -floor(log10(high))
        return f"<{ceil(high * 10**places) / 10**places:.{max(0, places - 2)}%}"
    return "~" + _estimated(chance, float(chance))


def interval(chance: Estimate) -> str:
    """The ends of an estimate's interval."""
    return " to ".join(_estimated(chance, end) for end in chance.interval)


def in_full(chance: Chance) -> str:
    """A chance, with "exact" or with its interval."""
    if isinstance(chance, Estimate):
        if (bound := short(chance))[0] != "~":
            side = "over" if bound[0] == ">" else "under"
            return f"{side} {bound[1:]} (95% interval {interval(chance)})"
        about = "at least about" if chance.undecided else "about"
        return f"{about} {_estimated(chance, float(chance))} (95% interval {interval(chance)})"
    return f"{exact_percent(chance)} (exact)"


def basis(chance: Chance) -> str:
    """For a table: "exact", or the interval and the deals behind it."""
    if not isinstance(chance, Estimate):
        return "exact"
    undecided = f", {chance.undecided:,} undecided" if chance.undecided else ""
    return f"{interval(chance)}, {counted(chance.deals, 'deal')}{undecided}"


def players(odds: Odds) -> dict[str, Chance]:
    """The chances that were asked for, by way of playing, from the weakest to the strongest."""
    chances = {
        "random play": odds.random,
        "blind player": odds.blind,
        "best blind play": odds.best_blind,
        "perfect play": odds.win,
    }
    return {name: chance for name, chance in chances.items() if chance is not None}


def who_plays(games: Sequence[Odds]) -> list[str]:
    """What the names of `players` mean, for those that these games have."""
    lines = ["The blind player cannot see the stock; perfect play knows every card."]
    if any(odds.best_blind is not None for odds in games):
        lines.append("Best blind play is the most that anyone can win without seeing the stock.")
    return lines


def _estimated(chance: Estimate, value: float) -> str:
    """A value with just the decimals that the sample's size can bear."""
    low, high = Estimate(chance.won, chance.deals).interval
    return f"{value:.{max(0, -floor(log10((high - low) * 100 / 4)))}%}"
