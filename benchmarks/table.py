"""The table games: whole commands on one core, beside the baseline's time for a deal of Elevens."""

import json

from benchmarks.harness import ELEVENS, baseline, print_row, timed

_BASELINE_DEALS = 3_000_000
_JOBS = (
    ("Eleven hands, 4 players", 1_000_000, "eleven odds --players 4 --deals"),
    ("Eleven hands, 8 players", 1_000_000, "eleven odds --players 8 --deals"),
    ("Onze hands judged, round 2", 1_000_000, "onze odds --round 2 --deals"),
    ("Onze hands judged, round 5", 1_000_000, "onze odds --round 5 --deals"),
    ("Onze hands judged, round 6", 1_000_000, "onze odds --round 6 --deals"),
    ("Onze hands judged, round 7", 1_000_000, "onze odds --round 7 --deals"),
    ("Onze games, 4 players", 1_000, "onze simulate --players 4 --games"),
)
_MATCH_GAMES = 500


def run() -> None:
    """Print the speeds, then how the Onze player fares against plain ones."""
    a_deal = timed(baseline(), "elevens", 1, _BASELINE_DEALS).seconds / _BASELINE_DEALS
    print_row(("Work", "Count", "Seconds", "A second", "Baseline deals each", "MB"), header=True)
    for name, count, words in _JOBS:
        done = timed(*ELEVENS, *words.split(), count, "--jobs", 1)
        speed = f"{count / done.seconds:,.0f}", f"{done.seconds / count / a_deal:,.1f}"
        print_row((name, f"{count:,}", f"{done.seconds:.2f}", *speed, f"{done.megabytes:.0f}"))
    print()
    print_row(("Onze, against two of", "Wins", "95% interval", "Mean total", "Theirs"), header=True)
    for rival in ("random", "pairs"):
        words = f"onze simulate --strategies {rival},search,{rival} --games {_MATCH_GAMES} --json"
        found = json.loads(timed(*ELEVENS, *words.split()).output)
        (low, high), (first, ours, last) = found["win_intervals"][1], found["mean_scores"]
        wins = f"{found['win_probabilities'][1]:.1%}", f"{low:.1%} to {high:.1%}"
        print_row((rival, *wins, f"{ours:.0f}", f"{(first + last) / 2:.0f}"))
