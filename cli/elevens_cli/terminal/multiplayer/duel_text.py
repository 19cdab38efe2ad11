"""A duel's result and odds, in words."""

from fractions import Fraction
from typing import TYPE_CHECKING

from elevens import DuelResult, Rules
from elevens.basics.english import counted, percent
from elevens.playing.pictures import rules_lines
from elevens_cli.terminal.multiplayer.sheets import columns, numbered, percent_span, winners_line

if TYPE_CHECKING:
    from elevens import DuelOdds


def opening_lines(rules: Rules, ruling: str) -> list[str]:
    """The rules in force, and the ruling."""
    return [*rules_lines(rules), f"Ruling: {ruling}"]


def result_lines(result: DuelResult) -> list[str]:
    """What each deal removes at best, and who wins."""
    names = numbered("Player", len(result.positions))
    shown = ["".join(filter(str.isprintable, each.deal)) for each in result.positions]
    counts = ["undecided" if count is None else count for count in result.removed]
    lines = [*opening_lines(result.positions[0].rules, result.ruling), ""]
    lines += columns([("", "Deal", "Removes"), *zip(names, shown, counts, strict=True)], left=2)
    if result.winners is None:
        return [*lines, "A limit left the duel undecided; raise --max-nodes or --max-seconds."]
    most = result.removed[result.winners[0]] or 0
    return [*lines, winners_line(names, result.winners, counted(most, "card"))]


def odds_lines(odds: "DuelOdds") -> list[str]:
    """A player's chances, exact or sampled."""
    lines = [*opening_lines(odds.rules, odds.ruling), ""]
    if isinstance(odds.win, Fraction) or isinstance(odds.tie, Fraction):
        rows = {"Wins outright": odds.win, "Ties for first": odds.tie, "Loses": odds.loss}
        lines.append(f"Exact odds for each of {odds.players} players:")
        lines += columns((f"  {label}", f"{float(chance):.4%}") for label, chance in rows.items())
        return [*lines, f"The duel is tied {odds.no_winner:.4%} of the time."]
    duels, undecided = counted(odds.win.deals, "duel"), odds.win.undecided
    lines.append(f"No exact odds: {odds.why_sampled}.")
    lines.append(f"The first of {odds.players} players in {duels}, with perfect play:")
    for label, chance in (("Wins outright", odds.win), ("Ties for first", odds.tie)):
        span = percent_span(chance.interval)
        lines.append(f"  {label} {percent(float(chance))} (95% interval {span})")
    if undecided:
        lines.append(f"A limit left {undecided:,} undecided; the intervals count them both ways.")
    return lines
