"""`batch 1..N --summary --jobs 1`, start-up included, against the baseline on the same deals.

ELEVENS_VECTOR chooses the form of the vector scan. The floor is the time of the scan's random
numbers alone, for the cards that a verdict needs: all of them where choices matter, and otherwise
those that turn up before the game ends.
"""

import json
import re
import time
from pathlib import Path
from statistics import fmean, geometric_mean, median

from benchmarks.harness import ELEVENS, baseline, compiled, print_row, timed
from elevens.cards.chunks import NumberChunk
from elevens.rules.catalog import game
from elevens.search.engine import classify, vector_form

SECONDS = 2.5  # of our solver's work in each game
RUNS = 3  # of ours, for a median; the baseline runs once, for far longer
WITHOUT_CHOICES = (
    *("elevens", "suit-elevens", "block-ten", "simple-pairs"),
    *("thirteens", "nines", "tens"),
)
WITH_CHOICES = ("fifteens", "straight-fifteens", "eighteens", "eighteens-distinct")


def run() -> None:
    """Print the ratios."""
    headers = Path(__file__).parent.parent / "solver/elevens/search"
    pick = float(timed(compiled("random_numbers", "-O3", f"-I{headers}"), vector_form()).output)
    print(f"Vector form: {vector_form()}, {pick:.2f} ns a random number\n")
    print_row(
        ["game", "deals", "seconds", "baseline", "ratio", "times the random numbers alone"],
        header=True,
    )
    ratios = [_compare(name, pick * _cards_seen(name)) for name in WITHOUT_CHOICES]
    print_row(["geometric mean of those", "", "", "", f"**{geometric_mean(ratios):.1f}×**", ""])
    for name in WITH_CHOICES:
        _compare(name, pick * len(game(name).deck))
    print()
    print_row(["game", "deals", "one thread", "two threads", "ratio"], header=True)
    for name in ("elevens", "fifteens"):
        deals = 4 * _deals_to_time(name)
        one, two = (_summary(name, deals, jobs)[0] for jobs in (1, 2))
        print_row([name, f"{deals:,}", f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f}×"])


def _compare(name: str, floor_nanoseconds: float) -> float:
    deals = _deals_to_time(name)
    ours, wins = _summary(name, deals, jobs=1)
    plain = timed(baseline(), name, 1, deals)
    if re.findall(r"wins=(\d+)", plain.output) != [str(wins)]:
        raise SystemExit(f"{name}: we count {wins} wins, but the baseline says {plain.output}")
    ratio = plain.seconds / ours
    over_floor = ours * 1e9 / deals / floor_nanoseconds
    times = [f"{ours:.2f}", f"{plain.seconds:.1f}", f"{ratio:.1f}×", f"{over_floor:.1f}"]
    print_row([name, f"{deals:,}", *times])
    return ratio


def _cards_seen(name: str) -> float:
    rules = game(name)
    removed = classify(rules, NumberChunk(1, 100_000), most_removed=True).most_removed or b""
    return fmean(min(count + rules.slots, len(rules.deck)) for count in removed)


def _summary(name: str, deals: int, jobs: int) -> tuple[float, int]:
    words = ("batch", f"1..{deals}", "-g", name, "--summary", "--json", "-j", jobs)
    runs = [timed(*ELEVENS, *words) for _ in range(RUNS)]
    return median(run.seconds for run in runs), json.loads(runs[0].output)["winnable"]


def _deals_to_time(name: str) -> int:
    sample = NumberChunk(1, 500_000)
    classify(game(name), NumberChunk(1, 1))
    start = time.process_time()
    classify(game(name), sample)
    return int(round(sample.count * SECONDS / (time.process_time() - start), -5))
