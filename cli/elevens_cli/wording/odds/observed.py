"""Counts of wins that were observed, and whether luck can explain them."""

from collections.abc import Sequence
from pathlib import PurePath

from elevens import Estimate, Observation, Odds
from elevens.basics.english import counted, one_line
from elevens_cli.wording.advice import has_a_stock

CLASS_HEADER = ("STUDENT", "WON", "GAMES", "RATE", "P")

_MOST_SLIPS = 3


def comparison_notes(odds: Odds) -> list[str]:
    """What the counts were compared with, where that needs saying."""
    lines = []
    if odds.rules.has_choices and not odds.never_won:
        player = "best blind play" if odds.best_blind is not None else "the blind player"
        if odds.blind is None:
            known = ", which knows every card (see --blind)" if has_a_stock(odds.rules) else ""
            player = f"perfect play{known}"
        lines.append(f"The comparison is with {player}; other play wins at another rate.")
    if isinstance(odds.asked_for, Estimate):
        lines.append("The test allows for the error of our own sample.")
    return lines


def whose(count: Observation) -> str:
    """Where a count comes from, for a message."""
    return ", ".join(filter(None, [count.source, count.place, count.name])) or "a count"


def one_count_lines(odds: Odds) -> list[str]:
    """The test of the only count, in plain words."""
    (count,) = odds.observed
    won, games, p = count.won, count.games, count.p_value
    assert won is not None and games and p is not None
    expected = float(odds.asked_for) * games
    lines = [
        f"Observed: {counted(won, 'win')} in {counted(games, 'game')} ({100 * won / games:.4g}%), "
        f"where about {expected:,.{0 if expected >= 100 else 1}f} are expected.",
    ]
    figure = (
        f"p = {p:.2g}" if p >= 1e-300 else "p = 0" if odds.asked_for in (0, 1) else "p < 1e-300"
    )
    if not count.doubted:
        lines.append(f"Luck can explain this count ({figure}): it is no sign of a fault.")
    elif count.luck_can_explain:
        lines.append(
            f"Luck can explain this count, but only just ({figure}): a correct program is this far "
            f"off once in {1 / p:,.0f} runs. Play more games to be sure."
        )
    else:
        advice = "Check the rules, the shuffle and the test for a win."
        if count.fits_random_play:
            advice = "The count does fit random play."
        lines.append(
            f"Luck cannot explain this count ({figure}): there are {_side(count)} wins. {advice}"
        )
    if count.slips:
        lines.append(f"It fits {slips(count)}.")
    return lines


def class_rows(counts: Sequence[Observation]) -> list[list[str]]:
    """A row for each count, to go under CLASS_HEADER."""
    return [[label, *cells(count)] for label, count in zip(_labels(counts), counts, strict=True)]


def verdict(count: Observation) -> str:
    """What the test makes of a count, in a few words."""
    if count.p_value is None:
        return "not read"
    if not count.doubted:
        return "luck can explain it"
    if count.luck_can_explain:
        return "doubtful: play more games"
    return f"{_side(count)} wins" + (", as in random play" if count.fits_random_play else "")


def class_notes(counts: Sequence[Observation]) -> list[str]:
    """The slips that fit the doubted counts, and how many those are."""
    labels = _labels(counts)
    lines = [
        f"{label} fits {slips(count)}."
        for label, count in zip(labels, counts, strict=True)
        if count.slips
    ]
    tested = [count for count in counts if not count.error]
    doubted = sum(bool(count.doubted) for count in tested)
    if tested:
        lines.append(
            f"Doubted: {doubted or 'none'} of {counted(len(tested), 'count')}. The verdicts allow "
            "for that number; each P is the count's own."
        )
    return lines


def _labels(counts: Sequence[Observation]) -> list[str]:
    """Each count's student, or else its file or place: as much as tells it from the others."""
    files = {count.source for count in counts}
    short_names_differ = len({PurePath(file).name for file in files}) == len(files)
    labels = []
    for number, count in enumerate(counts, 1):
        file = PurePath(count.source).name if short_names_differ else count.source
        parts = [file if len(files) > 1 else "", count.name or count.place]
        labels.append(one_line(", ".join(filter(None, parts)) or file or f"count {number}")[:60])
    return labels


def cells(count: Observation) -> list[str]:
    """A count's wins, games, rate and p-value."""
    won, games, p = count.won, count.games, count.p_value
    if won is None or not games or p is None:
        return ["-", "-", "-", "-"]
    figure = f"{p:.2g}" if p >= 1e-300 else "<1e-300"
    return [f"{won:,}", f"{games:,}", f"{won / games:.1%}", figure]


def _side(count: Observation) -> str:
    expected = float(count.odds.asked_for) * (count.games or 0)
    return "too few" if (count.won or 0) < expected else "too many"


def slips(count: Observation) -> str:
    """The programs that a doubted count fits."""
    return f"a program that {', or one that '.join(count.slips[:_MOST_SLIPS])}"
