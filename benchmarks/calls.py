"""One deal at a time: a call in a loop, and the start of a process, each beside its floor."""

import sys
from collections.abc import Callable
from functools import partial
from statistics import median

from benchmarks.harness import compile_package, print_row, timed

_ROUNDS, _LOOP_ROUNDS = 21, 5

# Each call has a winnable deal of its own: its `number`, its `cards` and its `moves`.
_LOOP = """
import elevens, time
game = "{game}"
wins = [
    (each.deal, " ".join(map(str, each.position.cards)), ", ".join(map(str, each.moves)))
    for each in elevens.find(1000, game, solution=True, jobs=1)
]
times = []
for first in range(0, 1000, 100):
    start = time.process_time()
    for number, cards, moves in wins[first : first + 100]:
        elevens.{call}
    times.append(time.process_time() - start)
print(min(times) / 100)
"""


def run() -> None:
    """Print the table."""
    compile_package()
    print_row(("Work", "Ours", "Beside", "Its time", "Ratio"), True)
    _row(
        ("`elevens.solve(12)` in a loop, µs", partial(_microseconds_a_call, "solve(12)")),
        ("dealing the cards, `elevens.deal(12)`", partial(_microseconds_a_call, "deal(12)")),
        _LOOP_ROUNDS,
    )
    _row(
        ("`solve` of a deal in cards, µs", partial(_microseconds_a_call, "solve(cards)")),
        ("the same deal by number", partial(_microseconds_a_call, "solve(number)")),
        _LOOP_ROUNDS,
    )
    in_fifteens = partial(_microseconds_a_call, game="fifteens")
    _row(
        ("`check` of a win in Fifteens, µs", partial(in_fifteens, "check(number, moves, game)")),
        ("solving that deal by number", partial(in_fifteens, "solve(number, game)")),
        _LOOP_ROUNDS,
    )
    one_call = "import elevens; elevens.solve(12)"
    _row(
        ("`import elevens` and one `solve`, ms", partial(_milliseconds, "-c", one_call)),
        ("an empty Python program", partial(_milliseconds, "-c", "pass")),
        _ROUNDS,
    )
    empty_typer = "import typer; typer.run(lambda: None)"
    _row(
        ("`elevens solve 12`, ms", partial(_milliseconds, "-m", "elevens_cli", "solve", 12)),
        ("an empty Typer program", partial(_milliseconds, "-c", empty_typer)),
        _ROUNDS,
    )


def _microseconds_a_call(call: str, game: str = "elevens") -> float:
    return 1e6 * float(timed(sys.executable, "-c", _LOOP.format(call=call, game=game)).output)


def _milliseconds(*arguments: object) -> float:
    return 1000 * timed(sys.executable, *arguments).processor_seconds


_Work = tuple[str, Callable[[], float]]  # what it is called, and how to time it once


def _row(work: _Work, floor: _Work, rounds: int) -> None:
    """The two take turns, so that both meet the same load. Each figure is a median."""
    (name, measure), (floor_name, measure_floor) = work, floor
    turns = [(measure(), measure_floor()) for _ in range(rounds)]
    ours, least = map(median, zip(*turns, strict=True))
    print_row((name, f"{ours:.0f}", floor_name, f"{least:.0f}", f"{ours / least:.2f}"))
