"""The blind player and the hints against the exact chances, on positions not used for fitting.

ELEVENS_BLIND_DEALS sets how many deals the blind player plays.
"""

import csv
import os
import time
from math import sqrt
from pathlib import Path
from statistics import fmean

import elevens
from benchmarks.harness import SCRATCH, baseline, print_row, timed

EXPECTED = Path(__file__).parents[1] / "tests" / "expected"
BEST_BLIND = {"fifteens": 0.917067, "straight-fifteens": 0.997891, "eighteens": 0.670855}
POSITIONS = {
    "fifteens_held_out": "fifteens",
    "fifteens_blind": "fifteens",
    "eighteens_blind": "eighteens",
}
BASELINE_DEALS = 50_000


def run() -> None:
    """Print the tables."""
    os.environ["XDG_CACHE_HOME"] = str(SCRATCH)  # so that Eighteens has no table
    deals = int(os.environ.get("ELEVENS_BLIND_DEALS", 1_000_000))
    heads = ["Wins", "Points a game given up", "µs a deal", "Time ÷ the baseline's verdict"]
    print_row(["Blind player", *heads], True)
    for name, best in BEST_BLIND.items():
        share, seconds = blind_player(name, deals)
        given_up = f"{100 * (best - share):.3f} ± {196 * sqrt(share * (1 - share) / deals):.3f}"
        times = [f"{seconds * 1e6:.0f}", f"{seconds / _baseline_seconds(name):.1f}"]
        print_row([name, f"{share:.3%}", given_up, *times])
    print()
    heads = ["Points given up", "Mean error, points", "Intervals that hold", "Mean ms", "Most ms"]
    print_row(["Hints", *heads, "Mean, in the baseline's verdicts"], True)
    for file in POSITIONS:
        given, error, held, mean, most = hints(file)
        cells = [f"{100 * given:.4f}", f"{100 * error:.3f}", f"{held:.1%}"]
        verdicts = f"{mean / _baseline_seconds(POSITIONS[file]):,.0f}"
        print_row([file, *cells, f"{mean * 1000:.1f}", f"{most * 1000:.0f}", verdicts])


def blind_player(name: str, deals: int) -> tuple[float, float]:
    """The share of the first deals that it wins, and the seconds for one.

    The time includes the solver's and a random player's, which add a few microseconds.
    """
    elevens.odds(name, deals=1, blind=True, jobs=1)  # start up
    start = time.process_time()
    share = elevens.odds(name, deals=deals, blind=True, jobs=1).blind
    assert share is not None
    return float(share), (time.process_time() - start) / deals


def hints(file: str, most: int | None = None) -> tuple[float, float, float, float, float]:
    """The chance given up a position; an estimate's mean error; the share of intervals that hold
    the exact chance; and the mean and the longest seconds for a hint.
    """
    with (EXPECTED / f"{file}.csv").open() as lines:
        rows = list(csv.reader(lines))[1:]
    rows = rows[:: len(rows) // most] if most else rows
    given_up, errors, held, times = [], [], [], []
    elevens.hint(_spaced(rows[0][0]), POSITIONS[file], removed=_spaced(rows[0][1]))  # start up
    for layout, removed, listed in rows:
        start = time.process_time()
        advice = elevens.hint(_spaced(layout), POSITIONS[file], removed=_spaced(removed))
        times.append(time.process_time() - start)
        entries = (entry.split("=") for entry in listed.split())
        exact = {_ranks(move): float(chance) for move, chance in entries}
        rated = {_ranks_taken(each.move, exact): each for each in reversed(advice.moves)}
        advised = _ranks_taken(advice.moves[0].move, exact)
        given_up.append(max(exact.values()) - exact.get(advised, 0.0))  # unlisted moves lose
        for ranks, chance in exact.items():
            each = rated[ranks]
            if each.interval and each.win_chance is not None:
                errors.append(abs(each.win_chance - chance))
                held.append(each.interval[0] <= chance <= each.interval[1])
    return fmean(given_up), fmean(errors), fmean(held), fmean(times), max(times)


def _baseline_seconds(name: str) -> float:
    """For its verdict on one deal of that game."""
    return timed(baseline(), name, 1, BASELINE_DEALS).processor_seconds / BASELINE_DEALS


def _spaced(cards: str) -> str:
    return cards if " " in cards or cards[-1:] in ("C", "D", "H", "S") else " ".join(cards)


def _ranks(move: str) -> tuple[int, ...]:
    """Of a move as the files write it: A347 in Fifteens, and 2+6+10 in Eighteens."""
    if "+" in move:
        return tuple(map(int, move.split("+")))
    return tuple(sorted("A23456789TJQK".index(rank) + 1 for rank in move))


def _ranks_taken(move: elevens.Move, listed: dict[tuple[int, ...], float]) -> tuple[int, ...]:
    """Eighteens' moves are listed without their court card."""
    ranks = tuple(sorted(int(card.rank) for card in move.cards))
    return ranks if ranks in listed else ranks[:-1]
