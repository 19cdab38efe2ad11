"""The engine for games with piles on one thread, against piles.c and pyramid_rules.c.

The times are processor time, so that a busy machine does not tilt a ratio. Ours leaves out Python's
start-up, except in the rows of whole commands and for the worst deal.
"""

import json
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import TypeVar

import elevens
from benchmarks.harness import ELEVENS, compiled, print_row, timed
from elevens.cards.chunks import NumberChunk
from elevens.search.engines import engine_for
from elevens.search.results import LOST, WON

FIRST = 10**9  # far from the deals that tests and tuning use
DEALS = {"pyramid": 1_000, "pyramid-strict": 1_000}
WHOLE_COMMANDS = {"giza": 500_000, "fourteen-out": 150_000}  # each about two seconds of ours
DEALS_BESIDE_THOSE = 10_000  # the first of them, for the baseline
RUNS = 3  # of each, for a median
DEALS_FOR_MOST = {"pyramid": 30, "giza": 500, "fourteen-out": 500}  # its plain mode is slow
DEALS_FOR_WORST = 100_000
DEALS_FOR_SCORE = 15  # from 1: for deal 16 the baseline takes minutes and gigabytes
DEALS_FOR_GOALS = 2_000
DEALS_FOR_REASONS = 10_000

Result = TypeVar("Result")


def run() -> None:
    """Print the ratios, and the worst deal."""
    print_row(["work", "deals", "ms a deal", "baseline", "speed ÷ baseline's"], header=True)
    baselines = {name: _verdicts(name, deals) for name, deals in DEALS.items()}
    for name, deals in WHOLE_COMMANDS.items():
        _whole_command(name, deals)
    _fewest_moves(DEALS["pyramid"], baselines["pyramid"])
    for name, deals in DEALS_FOR_MOST.items():
        _most_removed(name, deals)
    _best_score(DEALS_FOR_SCORE)
    print()
    _worst_verdict(DEALS_FOR_WORST)
    print()
    _other_goals(DEALS_FOR_GOALS)
    print()
    _reasons(DEALS_FOR_REASONS)


def _verdicts(name: str, deals: int) -> float:
    ours, theirs = _seconds_to_agree(name, deals)
    _print_times(f"verdicts, {name}", deals, ours, theirs)
    return theirs


def _seconds_to_agree(name: str, deals: int) -> tuple[float, float]:
    """Ours and the baseline's, for the same verdicts."""
    found, ours = _ours(partial(engine_for(elevens.game(name)).classify, NumberChunk(FIRST, deals)))
    rows, theirs = _baseline(name, deals)
    if [row[1] == "true" for row in rows] != [verdict == WON for verdict in found.verdicts]:
        raise SystemExit(f"{name}: the baseline has other verdicts")
    return ours, theirs


def _whole_command(name: str, deals: int) -> None:
    ours, theirs = [], []
    for _ in range(RUNS):
        source = f"{FIRST}..{FIRST + deals - 1}"
        done = timed(*ELEVENS, "batch", source, "-g", name, "--summary", "--json", "--jobs", 1)
        if json.loads(done.output)["undecided"]:
            raise SystemExit(f"{name}: a limit left deals undecided")
        ours.append(done.processor_seconds)
        theirs.append(_seconds_to_agree(name, DEALS_BESIDE_THOSE)[1] * deals / DEALS_BESIDE_THOSE)
    _print_times(f"verdicts, {name}, a whole command", deals, median(ours), median(theirs))


def _fewest_moves(deals: int, for_verdicts: float) -> None:
    solve = partial(elevens.solve, game=elevens.game("pyramid"), verdict_only=True, shortest=True)
    solutions, ours = _ours(lambda: list(map(solve, range(FIRST, FIRST + deals))))
    if not all(found.shortest or found.winnable is False for found in solutions):
        raise SystemExit("a limit left the fewest moves undecided")
    _print_times(
        "fewest moves, pyramid, against the baseline's verdicts", deals, ours, for_verdicts
    )


def _most_removed(name: str, deals: int) -> None:
    chunk = NumberChunk(FIRST, deals)
    found, ours = _ours(partial(engine_for(elevens.game(name)).classify, chunk, most_removed=True))
    rows, theirs = _baseline(name, deals, "plain")
    if bytes(int(row[2]) for row in rows) != found.most_removed:
        raise SystemExit("the baseline removes other numbers of cards")
    _print_times(f"most removed, {name}, against its plain mode", deals, ours, theirs)


def _best_score(deals: int) -> None:
    solve = partial(elevens.solve, game=elevens.game("pyramid"), verdict_only=True, goal="score")
    scores, ours = _ours(lambda: [solve(number).score for number in range(1, deals + 1)])
    done = timed(compiled("pyramid_rules", "-O2"), "goals", 1, deals)
    if [int(line.split(",")[1]) for line in done.output.split()] != scores:
        raise SystemExit("the baseline has other scores")
    _print_times("best score, against pyramid_rules.c", deals, ours, done.processor_seconds)


def _other_goals(deals: int) -> None:
    """Each deal's score, and the most of one rank, which goes round the thirteen."""
    solve = partial(elevens.solve, game=elevens.game("pyramid"), verdict_only=True)
    print_row(["goal", "deals", "ms a deal", "worst deal", "its seconds", "undecided"], header=True)
    for name in ("score", "rank"):
        seconds, undecided = {}, 0
        for number in range(1, deals + 1):
            goal = "score" if name == "score" else number % 13 + 1
            found, seconds[number] = _ours(partial(solve, number, goal=goal))
            undecided += found.score is None and found.most_of_rank is None
        worst, mean = max(seconds, key=seconds.__getitem__), 1000 * sum(seconds.values()) / deals
        print_row([name, f"{deals:,}", f"{mean:.1f}", worst, f"{seconds[worst]:.2f}", undecided])


def _reasons(deals: int) -> None:
    rules = elevens.game("pyramid")
    verdicts = enumerate(engine_for(rules).classify(NumberChunk(1, deals)).verdicts, 1)
    lost = [elevens.solve(number, rules) for number, verdict in verdicts if verdict == LOST]
    blocked = sum(bool(solution.blocking) for solution in lost)
    redeal = sum("redeal" in str(solution.why) for solution in lost)
    print_row(["among", "lost", "with blocking cards", "won by one more redeal"], header=True)
    print_row([f"{deals:,}", len(lost), f"{blocked} ({blocked / len(lost):.1%})", redeal])


def _worst_verdict(deals: int) -> None:
    found = engine_for(elevens.game("pyramid")).classify(NumberChunk(1, deals))
    number = 1 + found.hardest
    done = timed(*ELEVENS, "batch", f"{number}..{number}", "-g", "pyramid", "--summary", "--json")
    if json.loads(done.output)["undecided"]:
        raise SystemExit(f"deal {number} is undecided")
    print_row(["among", "worst pyramid deal", "positions", "seconds", "MB"], header=True)
    costs = [f"{found.most_nodes:,}", f"{done.processor_seconds:.2f}", f"{done.megabytes:.0f}"]
    print_row([f"{deals:,}", number, *costs])


def _ours(work: Callable[[], Result]) -> tuple[Result, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def _baseline(name: str, deals: int, *mode: str) -> tuple[list[list[str]], float]:
    done = timed(compiled("piles", "-O2"), name, FIRST, FIRST + deals - 1, *mode)
    return [line.split(",") for line in done.output.split()], done.processor_seconds


def _print_times(work: str, deals: int, ours: float, theirs: float) -> None:
    each = [f"{1000 * seconds / deals:,.4f}" for seconds in (ours, theirs)]
    print_row([work, f"{deals:,}", *each, f"{theirs / ours:,.1f}×"])
