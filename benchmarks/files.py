"""Files in and out: whole processes on one thread, beside the baseline."""

import csv
from pathlib import Path

from benchmarks.harness import ELEVENS, SCRATCH, Run, baseline, print_row, timed
from elevens.cards import decode
from elevens.cards.chunks import NumberChunk
from elevens.rules.catalog import game

LINES = 1_000_000
_BASELINE_SECONDS = 0.6
_WORK_SECONDS = 6  # our range would take the baseline so long, and us two seconds at the target
_BLOCK = 10_000


def run() -> None:
    """Print the three tables."""
    small, large = _deal_file(_BLOCK), _deal_file(LINES)
    _file_to_verdicts(large)
    print()
    _ranges_to_csv()
    print()
    _memory(small, large)
    large.unlink()


def _file_to_verdicts(deals: Path) -> None:
    plain = min(timed(baseline(), "elevens", 1, LINES).seconds for _ in range(3))
    ours = min(_to_csv(deals, "--verdict-only").seconds for _ in range(3))
    print_row(("File to CSV of verdicts", "Deals/s", "Baseline, numbered", "Ratio", "Target"), True)
    rates = (f"{LINES / ours:,.0f}", f"{LINES / plain:,.0f}")
    print_row((f"{LINES:,} lines of Elevens", *rates, f"{plain / ours:.2f}×", "0.33×"))


def _ranges_to_csv() -> None:
    print_row(
        ("Range to CSV, most removed", "Deals", "Deals/s", "Baseline", "Ratio", "Target"), True
    )
    wins = Path(__file__).parent.parent / "tests/expected/wins.csv"  # the baseline's games
    for name in dict.fromkeys(row["game"] for row in csv.DictReader(wins.read_text().splitlines())):
        trial = timed(baseline(), name, 1, _BLOCK, "each").seconds
        count = int(_BLOCK * _BASELINE_SECONDS / trial)
        plain = count / timed(baseline(), name, 1, count, "each").seconds
        count = int(plain * _WORK_SECONDS)
        ours = count / _to_csv(f"1..{count}", "-g", name).seconds
        print_row(
            (name, f"{count:,}", f"{ours:,.0f}", f"{plain:,.0f}", f"{ours / plain:.1f}×", "3×")
        )


def _memory(small: Path, large: Path) -> None:
    print_row(("Peak memory", "Small", "MB", "Large", "MB", "Ratio"), True)
    summary = (*ELEVENS, "batch", "--summary", "--jobs", 1)
    for work, sizes, runs in (
        ("range to totals", (10**6, 10**8), [timed(*summary, f"1..{n}") for n in (10**6, 10**8)]),
        ("range to CSV", (10**6, 10**7), [_to_csv(f"1..{n}") for n in (10**6, 10**7)]),
        ("file to CSV", (_BLOCK, 10 * LINES), [_to_csv(small), _to_csv(*[large] * 10)]),
    ):
        few, many = (each.megabytes for each in runs)
        cells = (f"{sizes[0]:,}", f"{few:.0f}", f"{sizes[1]:,}", f"{many:.0f}")
        print_row((work, *cells, f"{many / few:.2f}×"))


def _to_csv(*arguments: object) -> Run:
    output = SCRATCH / "rows.csv"
    result = timed(*ELEVENS, "batch", *arguments, "--jobs", 1, "-o", output)
    output.unlink()
    return result


def _deal_file(count: int) -> Path:
    """Deals 1 to `count`, one a line, as `TC 4S AS ...`."""
    deck = game("elevens").deck
    codes = NumberChunk(1, 1).rows(deck)
    names = "".join(map(str, decode(codes))).encode()
    ranks, suits = bytes.maketrans(codes, names[::2]), bytes.maketrans(codes, names[1::2])
    path = SCRATCH / f"deals-{count}.txt"
    with path.open("wb") as file:
        for first in range(1, count + 1, _BLOCK):
            rows = NumberChunk(first, _BLOCK).rows(deck)
            text = bytearray((b" " * (3 * len(deck) - 1) + b"\n") * _BLOCK)
            text[0::3], text[1::3] = rows.translate(ranks), rows.translate(suits)
            file.write(text)
    return path
