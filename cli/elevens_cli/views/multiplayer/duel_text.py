"""A duel's result and odds, in words and as JSON fields."""

from collections.abc import Sequence
from fractions import Fraction

from elevens.blind.exact_odds import NotCountableError
from elevens.multiplayer.duel import DuelResult, duel_odds, sample_duels
from elevens.rules.model import Rules
from elevens.search.results import Limits
from elevens.statistics import wilson_interval
from elevens.wording import counted, percent
from elevens_cli.views.multiplayer.sheets import columns, numbered, percent_span, winners_line
from elevens_cli.views.picture import rules_lines
from elevens_cli.views.terminal import progress

RULING = "whoever removes most cards wins, and equal counts tie."

Report = tuple[list[str], dict[str, object]]


def opening_lines(rules: Rules) -> list[str]:
    """The rules in force, and the rulings."""
    return [*rules_lines(rules), f"Ruling: {RULING}"]


def result_lines(ids: Sequence[str], result: DuelResult) -> list[str]:
    """What each deal removes at best, and who wins."""
    names = numbered("Player", len(ids))
    shown = ["".join(filter(str.isprintable, name)) for name in ids]
    counts = ["undecided" if count is None else count for count in result.removed]
    lines = columns([("", "Deal", "Removes"), *zip(names, shown, counts, strict=True)], left=2)
    if result.winners is None:
        return [*lines, "A limit left the duel undecided; raise --max-nodes or --max-seconds."]
    most = result.removed[result.winners[0]] or 0
    return [*lines, winners_line(names, result.winners, counted(most, "card"))]


def odds_report(rules: Rules, players: int, duels: int, limits: Limits, jobs: int | None) -> Report:
    """A player's chances: exact where they can be counted, and sampled where not."""
    try:
        odds = duel_odds(rules, players)
    except NotCountableError as reason:
        return _sampled(rules, players, duels, limits, jobs, str(reason))
    lines = [
        f"Exact odds for each of {players} players:",
        *columns(
            (label, f"{float(chance):.4%}")
            for label, chance in (
                ("  Wins outright", odds.win),
                ("  Ties for first", odds.tie),
                ("  Loses", 1 - odds.win - odds.tie),
            )
        ),
        f"The duel is tied {float(1 - players * odds.win):.4%} of the time.",
    ]
    return lines, {"exact": True, **_exactly("win", odds.win), **_exactly("tie", odds.tie)}


def _exactly(name: str, chance: Fraction) -> dict[str, object]:
    # Python will not print an integer of over 4,300 digits, which very many players would need.
    printable = chance.denominator.bit_length() < 14_000
    return {
        f"{name}_probability": float(chance),
        f"{name}_fraction": f"{chance.numerator}/{chance.denominator}" if printable else None,
    }


def _sampled(
    rules: Rules, players: int, duels: int, limits: Limits, jobs: int | None, reason: str
) -> Report:
    with progress(duels, "duels") as advance:
        tally, undecided = sample_duels(rules, players, duels, limits, jobs=jobs, advance=advance)
    lines = [
        f"No exact odds: {reason}.",
        f"The first of {players} players in {counted(duels, 'duel')}, with the stock known:",
    ]
    fields: dict[str, object] = {"exact": False, "duels": duels, "undecided": undecided}
    outcomes = (("win", "Wins outright", tally.wins), ("tie", "Ties for first", tally.ties))
    for name, label, count in outcomes:
        interval = wilson_interval(count, duels, undecided)
        fields |= {f"{name}_probability": count / duels, f"{name}_interval": interval}
        lines.append(f"  {label} {percent(count / duels)} (95% interval {percent_span(interval)})")
    if undecided:
        lines.append(f"A limit left {undecided:,} undecided; the intervals count them both ways.")
    return lines, fields
