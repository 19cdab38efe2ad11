"""Verdicts, the most removed, and solutions, against the baseline.

All are processor times on one thread. ELEVENS_VECTOR names the only form of the vector scan to
time. The floor is the time of the scan's random numbers alone, for the cards that a verdict needs:
all of them where choices matter, and otherwise those that turn up before the game ends.
"""

import io
import json
import os
import re
import time
from contextlib import redirect_stdout
from pathlib import Path
from statistics import fmean, geometric_mean, median
from unittest import mock

from benchmarks.harness import (
    ELEVENS,
    SCRATCH,
    baseline,
    compiled,
    print_row,
    timed,
)
from elevens import find
from elevens.analysis.find import Found, with_moves
from elevens.analysis.wanted import Wanted
from elevens.cards.chunks import NumberChunk
from elevens.rules.catalog import game
from elevens.search.engines import engine_for
from elevens.search.results import WON
from elevens.search.slots._scan import can_scan
from elevens.search.slots.ways import vector_form
from elevens_cli.terminal.found_deals import table_lines

FIRST = 10**12  # far from any deal that a test or a reference names
SECONDS = 2.5  # of our solver's work in one run
BASELINE_SECONDS = 0.2  # before and after each
RUNS = 3  # for a median; one in the narrower forms of the scan
WITHOUT_CHOICES = (
    *("elevens", "suit-elevens", "block-ten", "simple-pairs"),
    *("thirteens", "nines", "tens"),
)
WITH_CHOICES = ("fifteens", "straight-fifteens", "eighteens", "eighteens-distinct")
FORM_NAMES = {"avx512": "AVX-512", "avx2": "AVX2", "portable": "Portable"}


def run() -> None:
    """Print the tables."""
    _verdicts()
    print()
    print_row(["Work", "Ours", "The baseline's", "Ratio"], header=True)
    _most_removed()
    _solutions()
    print()
    for name in ("elevens", "fifteens"):
        deals = _deals_in(SECONDS, name)
        one, two = (timed(*_summary(name, deals, jobs)).seconds for jobs in (1, 2))
        print(f"Two threads are {one / two:.2f}× as fast as one in {game(name).title}.")


def _verdicts() -> None:
    widest = vector_form()
    others = [form for form in FORM_NAMES if can_scan(form) and form != widest]
    forms = [widest] if os.environ.get("ELEVENS_VECTOR") else [widest, *others]
    headers = Path(__file__).parent.parent / "solver"
    pick = float(timed(compiled("random_numbers", "-O3", f"-I{headers}"), widest).output)
    print(f"A random number takes {pick:.2f} ns.\n")
    names = [FORM_NAMES.get(form, form) for form in forms]
    names[0] = f"Speed ÷ baseline's, {names[0]}"
    print_row(["Game", "Million deals a second", *names, "Time ÷ random numbers' time"], True)
    rows = [_compare(name, forms, pick * _cards_seen(name)) for name in WITHOUT_CHOICES]
    means = [f"**{geometric_mean(column):.1f}×**" for column in zip(*rows, strict=True)]
    print_row(["Geometric mean of those", "", *means, ""])
    for name in WITH_CHOICES:
        _compare(name, forms, pick * len(game(name).deck))


def _compare(name: str, forms: list[str], floor_nanoseconds: float) -> list[float]:
    """Print a game's row, and return its ratio in each form."""
    sample = int(BASELINE_SECONDS / _baseline_seconds(name, 5000))
    ratios, rates = [], []
    for form in forms:
        deals = _deals_in(SECONDS, name, form)
        turns = []
        for _ in range(RUNS if form == forms[0] else 1):
            before = _baseline_seconds(name, sample)
            ours = timed(*_summary(name, deals, jobs=1), env={"ELEVENS_VECTOR": form})
            assert json.loads(ours.output)["deals"] == deals
            theirs = fmean([before, _baseline_seconds(name, sample)])
            rates.append(deals / ours.processor_seconds)
            turns.append(theirs * rates[-1])
        ratios.append(median(turns))
    rate = median(rates[:RUNS])
    over_floor = 1e9 / rate / floor_nanoseconds
    cells = [f"{ratio:.1f}×" for ratio in ratios]
    print_row([game(name).title, f"{rate / 1e6:.1f}", *cells, f"{over_floor:.1f}"])
    return ratios


def _baseline_seconds(name: str, deals: int) -> float:
    """For one deal, by its own clock. Its count of wins must be ours."""
    output = timed(baseline(), name, FIRST, FIRST + deals - 1).output
    wins = engine_for(game(name)).classify(NumberChunk(FIRST, deals)).verdicts.count(WON)
    if re.findall(r"wins=(\d+)", output) != [str(wins)]:
        raise SystemExit(f"{name}: we count {wins} wins, but the baseline says {output}")
    return 1 / float(re.findall(r"deals_per_second=(\d+)", output)[0])


def _most_removed() -> None:
    deals = 300_000
    words = ("batch", f"{FIRST}..{FIRST + deals - 1}", "-g", "eighteens", "-j", 1, "-o")
    ours = deals / timed(*ELEVENS, *words, SCRATCH / "rows.csv").processor_seconds
    sample = 5000
    each = timed(baseline(), "eighteens", FIRST, FIRST + sample - 1, "each")
    plain = sample / each.processor_seconds
    rates = [f"{rate:,.0f} a second" for rate in (ours, plain)]
    print_row(["Eighteens to CSV, with the most removed", *rates, f"{ours / plain:.1f}×"])


def _solutions() -> None:
    """Ours add too little to show in a whole process, so they are timed on deals found before."""
    count = 3000
    deals = list(find(count, "fifteens", first=FIRST, jobs=1))
    ours, theirs = [], []
    for _ in range(RUNS):
        ours.append((_showing(deals, solution=True) - _showing(deals, solution=False)) / count)
        theirs.append(_baseline_seconds("fifteens", count))
    added, verdict = median(ours), median(theirs)
    times = [f"{added * 1e6:,.0f} µs a deal", f"{verdict * 1e6:,.0f} µs a verdict"]
    work = "Time that `--solution` adds to `find` in Fifteens"
    print_row([work, *times, f"{added / verdict:.1f} verdicts"])


def _showing(deals: list[Found], solution: bool) -> float:
    start = time.process_time()
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding="utf-8")):
        shown = with_moves(deals, deals[0].rules, Wanted(len(deals), solution=solution))
        print(*table_lines(shown), sep="\n")
    return time.process_time() - start


def _cards_seen(name: str) -> float:
    rules = game(name)
    removed = (
        engine_for(rules).classify(NumberChunk(FIRST, 100_000), most_removed=True).most_removed
        or b""
    )
    return fmean(min(count + rules.slots, len(rules.deck)) for count in removed)


def _summary(name: str, deals: int, jobs: int) -> tuple[object, ...]:
    numbers = f"{FIRST}..{FIRST + deals - 1}"
    return (*ELEVENS, "batch", numbers, "-g", name, "--summary", "--json", "-j", jobs)


def _deals_in(seconds: float, name: str, form: str | None = None) -> int:
    sample = NumberChunk(FIRST, 200_000)
    with mock.patch.dict(os.environ, ELEVENS_VECTOR=form or vector_form()):
        engine_for(game(name)).classify(NumberChunk(1, 1))
        start = time.process_time()
        engine_for(game(name)).classify(sample)
    return int(sample.count * seconds / (time.process_time() - start))
