"""One deal at a time: a call in a loop, and the start of a process, beside the release."""

import sys
from collections.abc import Callable, Sequence
from math import nan
from statistics import median

from benchmarks.harness import RELEASE, Run, compile_package, print_row, timed, timed_release

_ROUNDS, _LOOP_ROUNDS = 21, 5

_LOOP = """
import elevens, time, timeit
times = timeit.repeat(lambda: elevens.solve(12), timer=time.process_time, number=100, repeat=10)
print(min(times) / 100)
"""
_ONE_CALL = ("-c", "import elevens; elevens.solve(12)")
_COMMAND = ("-m", "elevens_cli", "solve", 12)
_EMPTY_TYPER = ("-c", "import typer; typer.run(lambda: None)")

_Start = Callable[[Sequence[object]], Run]  # runs one version's Python with these arguments


def run() -> None:
    """Print the table."""
    compile_package()
    print_row(("Work", "Ours", "The release's", "Ratio", "Target"), True)
    _row("`elevens.solve(12)` in a loop, µs", _microseconds_a_call, _LOOP_ROUNDS, ".0f", 0.25)
    _row("`import elevens` and one `solve`, ms", _milliseconds_in_all, _ROUNDS, ".0f", 0.5)
    _row("`elevens solve 12` ÷ an empty Typer program", _times_typer, _ROUNDS, ".2f", 1)


def _microseconds_a_call(start: _Start) -> float:
    return 1e6 * float(start(("-c", _LOOP)).output)


def _milliseconds_in_all(start: _Start) -> float:
    return 1000 * start(_ONE_CALL).processor_seconds


def _times_typer(start: _Start) -> float:
    """Each version has its own divisor, as Typer's start depends on what else is installed."""
    return start(_COMMAND).processor_seconds / start(_EMPTY_TYPER).processor_seconds


def _row(work: str, measure: Callable[[_Start], float], rounds: int, form: str, aim: float) -> None:
    """The versions take turns, so that both meet the same load. Each figure is a median."""
    ours, theirs = [], []
    for _ in range(rounds):
        ours.append(measure(lambda arguments: timed(sys.executable, *arguments)))
        theirs.append(measure(lambda arguments: timed_release(*arguments)) if RELEASE else nan)
    mine, other = median(ours), median(theirs)
    compared = (format(other, form), f"{mine / other:.2f}") if RELEASE else ("", "")
    print_row((work, format(mine, form), *compared, f"at most {aim}"))
