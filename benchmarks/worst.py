"""The deals that take most search, and what a whole `elevens solve` of each costs."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from operator import attrgetter

from benchmarks.harness import ELEVENS, print_row, timed
from elevens.cards.chunks import NumberChunk
from elevens.rules.catalog import game
from elevens.rules.model import Rules
from elevens.running.threads import ordered_map
from elevens.search.engines import engine_for

SURVEYS = (  # game, decks, slots, deals
    ("fifteens", 1, 16, 10_000_000),
    ("straight-fifteens", 1, 16, 10_000_000),
    ("eighteens", 1, 12, 10_000_000),
    ("eighteens-distinct", 1, 12, 10_000_000),
    ("eighteens-strict", 1, 12, 10_000_000),
    ("pysol-elevens", 1, 9, 10_000_000),
    ("pysol-suit-elevens", 1, 15, 10_000_000),
    ("fifteens", 2, 16, 100_000),
    ("straight-fifteens", 2, 16, 100_000),
    ("eighteens", 2, 12, 100_000),
    ("pysol-eighteens", 2, 12, 100_000),
    ("fifteens", 2, 24, 100_000),
    ("eighteens", 2, 20, 100_000),
    ("eighteens-strict", 2, 40, 4),
)
BLOCK = 50_000


def run() -> None:
    """Survey each game, most-removed search included. This takes a few minutes."""
    columns = ["game", "decks", "slots", "among", "worst deal", "positions", "seconds", "MB"]
    print_row(columns, header=True)
    for name, decks, slots, deals in SURVEYS:
        # Apart, since the peak memory of this process would count towards each command's.
        with ProcessPoolExecutor(1) as apart:
            nodes, number = apart.submit(_survey, name, decks, slots, deals).result()
        words = ("solve", number, "-g", name, "--decks", decks, "--slots", slots)
        _, done, _ = sorted((timed(*ELEVENS, *words) for _ in range(3)), key=attrgetter("seconds"))
        costs = [f"{nodes:,}", f"{done.seconds:.2f}", f"{done.megabytes:.0f}"]
        print_row([name, decks, slots, f"{deals:,}", number, *costs])


def _survey(name: str, decks: int, slots: int, deals: int) -> tuple[int, int]:
    """The most positions that any of the first deals takes, and that deal's number."""
    rules = game(name, decks=decks, slots=slots)
    blocks = (NumberChunk(n, min(BLOCK, deals + 1 - n)) for n in range(1, deals + 1, BLOCK))
    return max(ordered_map(partial(_hardest, rules), blocks))


def _hardest(rules: Rules, chunk: NumberChunk) -> tuple[int, int]:
    found = engine_for(rules).classify(chunk, most_removed=True, from_the_start=True)
    return found.most_nodes, chunk.first + found.hardest
