"""Compare verdict and most removed with the baseline, deal by deal: python -m tools.agree

Ten million deals of each game that the baseline knows, or a million where choices matter. It takes
about a quarter of an hour, nearly all of it the baseline's. `python -m tools.agree 50` takes a
fiftieth of those deals. The games with piles have their own baseline and counts, in `agree_piles`.
"""

import subprocess
import sys

from benchmarks.harness import baseline

from elevens.cards.chunks import NumberChunk
from elevens.rules.catalog import game, game_names
from elevens.search.engines import engine_for
from tools import agree_piles

BLOCK = 20_000
SAME_RESULTS_AS = {"cover-up": "elevens"}


def first_difference(name: str, deals: int) -> str | None:
    """The first deal on which we and the baseline differ, in words."""
    for first in range(1, deals + 1, BLOCK):
        command = [str(baseline()), SAME_RESULTS_AS.get(name, name), str(first)]
        theirs = subprocess.check_output([*command, str(first + BLOCK - 1), "each"], text=True)
        found = engine_for(game(name)).classify(NumberChunk(first, BLOCK), most_removed=True)
        results = zip(found.verdicts, found.most_removed or b"", theirs.split(), strict=True)
        for number, (verdict, most, line) in enumerate(results, first):
            if line != f"{number},{verdict},{most}":
                return f"we say {number},{verdict},{most} and the baseline {line}"
    return None


def main() -> int:
    """Print a line a game, and return 1 if any differs."""
    differs = False
    fraction = int(sys.argv[1]) if sys.argv[1:] else 1
    for name in game_names():
        if name in agree_piles.DEALS:
            agrees, words = agree_piles.compare_piles(name, fraction)
            differs |= not agrees
            print(f"{name}: {words}", flush=True)
            continue
        trial = [str(baseline()), SAME_RESULTS_AS.get(name, name), "1", "1"]
        if subprocess.run(trial, capture_output=True).returncode:
            print(f"{name}: the baseline does not know it", flush=True)
            continue
        deals = 1_000_000 if game(name).has_choices else 10_000_000
        deals = max(deals // fraction // BLOCK, 1) * BLOCK
        difference = first_difference(name, deals)
        differs |= difference is not None
        print(f"{name}: {difference or f'{deals:,} deals agree'}", flush=True)
    return int(differs)


if __name__ == "__main__":
    sys.exit(main())
