"""Compare the games with piles with benchmarks/piles.c, deal by deal. `tools.agree` runs this."""

import subprocess

from benchmarks.harness import compiled

from elevens.cards.chunks import NumberChunk
from elevens.rules.catalog import game
from elevens.search.engines import engine_for
from elevens.search.results import LOST, WON

# For verdicts, and for the most removed. Each takes the baseline half a minute or so.
DEALS = {
    "pyramid": (10_000, 100),
    "pyramid-strict": (5_000, 100),
    "giza": (100_000, 10_000),
    "fourteen-out": (200_000, 50_000),
}
_WORDS = {WON: "true", LOST: "false"}


def compare_piles(name: str, fraction: int) -> tuple[bool, str]:
    """Whether so small a part of a game's deals agree, and that in words."""
    for_verdicts, for_most = (max(deals // fraction, 1) for deals in DEALS[name])
    difference = _first_difference(name, for_verdicts, most_removed=False)
    difference = difference or _first_difference(name, for_most, most_removed=True)
    agreement = f"{for_verdicts:,} deals agree, and {for_most:,} in the most removed"
    return difference is None, difference or agreement


def _first_difference(name: str, deals: int, most_removed: bool) -> str | None:
    command = [str(compiled("piles", "-O2")), name, "1", str(deals)]
    theirs = subprocess.check_output([*command, "plain"] if most_removed else command, text=True)
    found = engine_for(game(name)).classify(NumberChunk(1, deals), most_removed=most_removed)
    for at, (verdict, line) in enumerate(zip(found.verdicts, theirs.split(), strict=True)):
        ours = f"{at + 1},{_WORDS.get(verdict, 'undecided')}"
        if found.most_removed:
            ours += f",{found.most_removed[at]}"
        if line != ours:
            return f"we say {ours} and the baseline {line}"
    return None
