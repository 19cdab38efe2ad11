"""One deal at a time: a call in a loop, and the start of a process, beside the release."""

import sys
from collections.abc import Callable, Sequence

from benchmarks.harness import RELEASE, Run, compile_package, print_row, timed, timed_release

ROUNDS, LOOP_ROUNDS = 25, 5

_LOOP = """
import elevens, time, timeit
times = timeit.repeat(lambda: elevens.solve(12), timer=time.process_time, number=200, repeat=10)
print(min(times) / 200)
"""
_ONE_CALL = "import elevens; elevens.solve(12)"
_COMMAND = ("-m", "elevens_cli", "solve", 12)
_EMPTY_TYPER = "import typer; typer.run(lambda: None)"


def run() -> None:
    """Print the table. Each figure is the least processor time of several runs."""
    compile_package()
    print_row(("Work", "Ours", "The release's", "Ratio", "Target"), True)

    loop = _least(LOOP_ROUNDS, ("-c", _LOOP), lambda done: 1e6 * float(done.output))
    _row("`elevens.solve(12)` in a loop, µs", loop, "0.25")
    _row("`import elevens` and one `solve`, ms", _least(ROUNDS, ("-c", _ONE_CALL)), "0.5")
    command, empty = _least(ROUNDS, _COMMAND), _least(ROUNDS, ("-c", _EMPTY_TYPER))
    _row("`elevens solve 12`, ms", command, "1")
    print_row(("An empty Typer program, ms", *(f"{each:.0f}" for each in empty), "", ""))


def _milliseconds(done: Run) -> float:
    return 1000 * done.processor_seconds


def _least(
    rounds: int, arguments: Sequence[object], measure: Callable[[Run], float] = _milliseconds
) -> tuple[float, float]:
    """Ours and the release's, run in turns so that both meet the same load."""
    ours, theirs = [], []
    for _ in range(rounds):
        ours.append(measure(timed(sys.executable, *arguments)))
        theirs.append(measure(timed_release(*arguments)) if RELEASE else float("nan"))
    return min(ours), min(theirs)


def _row(work: str, times: tuple[float, float], target: str) -> None:
    ours, theirs = times
    print_row((work, f"{ours:.0f}", f"{theirs:.0f}", f"{ours / theirs:.2f}", target))
