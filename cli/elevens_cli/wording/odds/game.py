"""One game's odds in sentences."""

from fractions import Fraction

from elevens import Estimate, Odds
from elevens.basics.english import counted
from elevens.basics.naming import argument
from elevens_cli.wording.advice import has_a_stock
from elevens_cli.wording.columns import aligned
from elevens_cli.wording.odds.chances import exact_percent, in_full, one_in, players, who_plays
from elevens_cli.wording.playing import never_won_line


def chance_lines(odds: Odds) -> list[str]:
    """The chance to win, what it rests on, and what else was counted."""
    lines = []
    choices = odds.rules.has_choices
    if odds.never_won:
        lines += [f"Chance to win: {in_full(odds.win)}", never_won_line(odds.rules)]
    elif odds.blind is not None and choices:
        lines.append("Chance to win:")
        lines += aligned([[f"  {name}", in_full(c)] for name, c in players(odds).items()], "<<")
        lines += who_plays([odds]) if has_a_stock(odds.rules) else []
    else:
        how = " with perfect play" if choices else ""
        how += " (every card known)" if choices and has_a_stock(odds.rules) else ""
        about = "about " if isinstance(odds.win, Estimate) else ""
        rarity = (
            f", {about}1 in {one_in(odds.win)}"
            if 0 < float(odds.win) < 1 and one_in(odds.win)
            else ""
        )
        lines.append(f"Chance to win{how}: {in_full(odds.win)}{rarity}")
    if isinstance(odds.win, Fraction) and 0 < odds.win < 1:
        lines.append(f"As a fraction: {odds.win}")
    if isinstance(odds.win, Estimate):
        lines += _sample_lines(odds, odds.win)
    if odds.blind is not None and not choices:
        lines.append("Choices do not matter here, so blind and random play win just as often.")
    if not (choices or odds.never_won):
        lines.append("The order of moves cannot matter: every way of playing a deal ends alike.")
    if odds.counted:
        lines.append(f"Mean cards removed: {float(odds.counted.mean_removed):.4f}")
        lines.append(f"No first move: {exact_percent(odds.counted.no_first_move)}")
    return lines


def _sample_lines(odds: Odds, win: Estimate) -> list[str]:
    lines = [
        f"Sampled from {counted(win.deals, 'deal')} (1..{win.deals}): "
        f"{win.won:,} winnable, {win.lost:,} not, {win.undecided:,} undecided."
    ]
    if win.undecided:
        lines.append("The interval allows for the undecided deals going either way.")
    if odds.could_be_exact:
        too_many = "These rules have too many states to count quickly"
        lines.append(f"{too_many}; {argument('exact')} takes the time.")
    elif not odds.rules.has_choices:
        lines.append("These rules have too many states to count.")
    return lines
