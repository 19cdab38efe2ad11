"""Odds as JSON fields."""

from fractions import Fraction

from elevens.analysis.odds import Chance, Estimate, Odds


def odds_fields(odds: Odds) -> dict[str, object]:
    """The fields of one game. The chance at the top is blind play's, if that was asked for."""
    fields: dict[str, object] = {**odds.rules.identity(), "slots": odds.rules.slots}
    fields |= _chance_fields(odds.asked_for)
    if isinstance(odds.win, Fraction):
        counted = odds.counted
        fields["mean_cards_removed"] = counted and float(counted.mean_removed)
        fields["no_first_move"] = counted and float(counted.no_first_move)
    if odds.distribution:
        shares = {str(n): share for n, share in odds.distribution.items()}
        fields["cards_removed_distribution"] = shares
    if odds.never_won:
        fields["never_won"] = odds.never_won
    if odds.blind is not None and odds.random is not None:
        fields["quick_blind"] = _chance_fields(odds.blind)
        fields["random"] = _chance_fields(odds.random)
        fields["all_seeing"] = _chance_fields(odds.win)
    return fields


def _chance_fields(chance: Chance) -> dict[str, object]:
    fields: dict[str, object] = {
        "exact": not isinstance(chance, Estimate),
        "win_probability": float(chance),
    }
    if isinstance(chance, Fraction):
        fields["win_fraction"] = f"{chance.numerator}/{chance.denominator}"
    elif isinstance(chance, Estimate):
        fields["interval"] = list(chance.interval)
        fields |= {"deals": chance.deals, "won": chance.won, "lost": chance.lost}
        fields["undecided"] = chance.undecided
    return fields
