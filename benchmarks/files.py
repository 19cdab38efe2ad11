"""Deals in and out, on one thread, beside the baseline."""

import csv
import json
import random
import textwrap
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import elevens
from benchmarks.harness import (
    ELEVENS,
    SCRATCH,
    Run,
    baseline,
    compile_package,
    print_row,
    timed,
)

_ROUNDS = 3
_BASELINE_SECONDS = 0.2
_WORK_SECONDS = 6  # our range would take the baseline so long, and us two seconds at the target
_BASELINE_DEALS = 1_000_000
_BLOCK = 10_000  # different deals, which a longer file repeats
_MANY, _FEW = 100_000, 10_000  # deals, for the quick ways in and for the slow


class _Form(NamedTuple):
    """A kind of file, and the blocks of it that keep us busy for a second or more."""

    name: str
    ending: str
    blocks: int


_FORMS = (
    _Form("One deal a line", "txt", 400),
    _Form("CSV with an id column", "csv", 150),
    _Form("JSON Lines, as `deal` writes them", "jsonl", 100),
)


def run() -> None:
    """Print the tables."""
    compile_package()
    print_row(("File to CSV of verdicts", "Deals/s", "Baseline", "Ratio"), True)
    for form in _FORMS:
        _file_to_verdicts(form)
    print()
    _ranges_to_csv()
    print()
    _memory()  # before this process grows, since its children's peaks would count that
    print()
    _ways_in()
    print()
    _found_deals()


def _file_to_verdicts(form: _Form) -> None:
    """A rate leaves out start-up: it is that of the deals by which a file exceeds one block.

    The baseline reads and writes nothing: it shuffles its own deals, and counts the wins.
    """
    short, long = _deal_file(form.ending, 1), _deal_file(form.ending, 1 + form.blocks)
    turns = [  # so that all three meet the same load
        (
            _to_csv(long, "--verdict-only").processor_seconds,
            _to_csv(short, "--verdict-only").processor_seconds,
            timed(baseline(), "elevens", 1, _BASELINE_DEALS).processor_seconds,
        )
        for _ in range(_ROUNDS)
    ]
    long.unlink()
    for_long, for_short, for_baseline = map(median, zip(*turns, strict=True))
    ours, plain = form.blocks * _BLOCK / (for_long - for_short), _BASELINE_DEALS / for_baseline
    print_row((form.name, f"{ours:,.0f}", f"{plain:,.0f}", f"{ours / plain:.2f}×"))


def _ways_in() -> None:
    """`elevens.summary` of each source, in this process and so without its start."""
    print_row(("Way in, to totals", "Deals", "Deals/s", "Baseline", "Ratio"), True)
    for name, source in _sources():
        options = elevens.ReadOptions(cards="suits-cdhs" if "NumPy" in name else None)
        ours, plain = [], []
        for _ in range(_ROUNDS):
            start = time.process_time()
            totals = elevens.summary(source, jobs=1, options=options)
            ours.append(totals.deals / (time.process_time() - start))
            plain.append(_MANY / timed(baseline(), "elevens", 1, _MANY).processor_seconds)
            if totals.invalid:
                raise RuntimeError(totals.examples["invalid"])
        rates = (f"{median(ours):,.0f}", f"{median(plain):,.0f}")
        print_row((name, f"{totals.deals:,}", *rates, f"{median(ours) / median(plain):.3g}×"))


def _sources() -> Iterator[tuple[str, Any]]:
    """Shuffled decks in each form, with ids that follow no pattern unless it is said."""
    import numpy as np
    import pyarrow as pa
    from pyarrow.parquet import write_table

    rng, deck = random.Random(1), [str(card) for card in elevens.game().deck]
    shuffles = [rng.sample(range(len(deck)), len(deck)) for _ in range(_MANY)]
    lists = [[deck[card] for card in shuffle] for shuffle in shuffles]
    deals = [" ".join(cards) for cards in lists]
    names = ["".join(rng.choices("abdeiklmnorstu", k=8)).title() for _ in deals]

    def file(name: str, lines: list[str]) -> Path:
        (SCRATCH / name).write_text("\n".join(lines))
        return SCRATCH / name

    yield "A list of strings", deals
    yield "A list of lists of cards", lists
    yield "A NumPy array of shuffles", np.array(shuffles)
    for kind, ids in {
        "ids that count up": [f"level-{number}" for number in range(_MANY)],
        "names": names,
        "UUIDs": [str(uuid.UUID(int=rng.getrandbits(128))) for _ in deals],
    }.items():
        lines = [f"{name}: {deal}" for name, deal in zip(ids, deals, strict=True)]
        yield f"Text with {kind}", file("ids.txt", lines)
    commented = [f"# {name}\n{deal}" for name, deal in zip(names, deals, strict=True)]
    yield "Text with a comment before each deal", file("comments.txt", commented)
    wrapped = [textwrap.fill(deal, 39) for deal in deals[:_FEW]]
    yield "Text with four lines for each deal", file("wrapped.txt", wrapped)
    yield "A JSON list of strings", file("strings.json", [json.dumps(deals)])
    objects = [{"id": name, "cards": deal} for name, deal in zip(names, deals, strict=True)]
    yield "A JSON list of objects", file("objects.json", [json.dumps(objects, indent=2)])
    rows = [f"{name},{rng.getrandbits(32)}" for name in names]
    yield "A CSV column of deal numbers", file("numbers.csv", ["name,seed", *rows])
    write_table(pa.table({"id": names, "cards": deals}), SCRATCH / "deals.parquet")
    yield "Parquet", SCRATCH / "deals.parquet"
    elevens.write_deals(deals[:_FEW], SCRATCH / "deals.xlsx")
    yield "A workbook", SCRATCH / "deals.xlsx"
    (SCRATCH / "folder").mkdir()
    for number, deal in enumerate(deals[:_FEW]):
        file(f"folder/{number}.txt", [deal])
    yield "A folder with a file for each deal", SCRATCH / "folder"


def _found_deals() -> None:
    """The baseline only decides the deals among which these were found, and grades none."""
    print_row(("`find --json`", "Found", "Found/s", "Baseline", "Ratio"), True)
    for name, count in (("elevens", 50_000), ("fifteens", 10_000)):
        find = (*ELEVENS, "find", "-g", name, "--count", count, "--jobs", 1, "--json")
        output = SCRATCH / f"{name}.jsonl"
        ours = count / timed(*find, "-o", output).processor_seconds
        last = json.loads(output.read_bytes().splitlines()[-1])["deal"]
        plain = count / timed(baseline(), name, 1, last).processor_seconds
        print_row((name, f"{count:,}", f"{ours:,.0f}", f"{plain:,.0f}", f"{ours / plain:.3g}×"))


def _ranges_to_csv() -> None:
    print_row(("Range to CSV, most removed", "Deals", "Deals/s", "Baseline", "Ratio"), True)
    wins = Path(__file__).parent.parent / "tests/expected/wins.csv"  # the baseline's games
    for name in dict.fromkeys(row["game"] for row in csv.DictReader(wins.read_text().splitlines())):
        trial = timed(baseline(), name, 1, _BLOCK, "each").processor_seconds
        count = int(_BLOCK * _BASELINE_SECONDS / trial)
        plain = count / timed(baseline(), name, 1, count, "each").processor_seconds
        count = int(plain * _WORK_SECONDS)
        ours = count / _to_csv(f"1..{count}", "-g", name).processor_seconds
        print_row((name, f"{count:,}", f"{ours:,.0f}", f"{plain:,.0f}", f"{ours / plain:.1f}×"))


def _memory() -> None:
    small, large = _deal_file("txt", 1), _deal_file("txt", 100)
    print_row(("Peak memory", "Small", "MB", "Large", "MB", "Ratio"), True)
    summary = (*ELEVENS, "batch", "--summary", "--jobs", 1)
    for work, sizes, runs in (
        ("range to totals", (10**6, 10**8), [timed(*summary, f"1..{n}") for n in (10**6, 10**8)]),
        ("range to CSV", (10**6, 10**7), [_to_csv(f"1..{n}") for n in (10**6, 10**7)]),
        ("file to CSV", (_BLOCK, 1000 * _BLOCK), [_to_csv(small), _to_csv(*[large] * 10)]),
    ):
        few, many = (each.megabytes for each in runs)
        cells = (f"{sizes[0]:,}", f"{few:.0f}", f"{sizes[1]:,}", f"{many:.0f}")
        print_row((work, *cells, f"{many / few:.2f}×"))


def _to_csv(*arguments: object) -> Run:
    output = SCRATCH / "rows.csv"
    result = timed(*ELEVENS, "batch", *arguments, "--jobs", 1, "-o", output)
    output.unlink()
    return result


def _deal_file(ending: str, blocks: int) -> Path:
    """Deals of Elevens as `deal` writes them; but a row of CSV is `deal-7,TC 4S ...`."""
    path = SCRATCH / f"deals-{blocks}.{ending}"
    elevens.write_deals(range(1, _BLOCK + 1), path, format="jsonl" if ending == "jsonl" else "text")
    header, block = b"", path.read_bytes()
    if ending == "csv":
        rows = (b"deal-%d,%b\n" % row for row in enumerate(block.splitlines(), 1))
        header, block = b"id,cards\n", b"".join(rows)
    with path.open("wb") as file:
        file.writelines([header, *[block] * blocks])
    return path
