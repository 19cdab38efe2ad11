"""Ease in the games with piles: whether it tells hard deals apart, as another player would."""

import subprocess
import time
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from statistics import correlation

import elevens
from benchmarks.harness import compiled, print_row
from elevens.analysis.ease import casual_pile_chances, measure_of
from elevens.analysis.grades import indexes_of, picked
from elevens.analysis.versions import GRADES
from elevens.cards.chunks import Chunk, NumberChunk
from elevens.rules.piles import PileRules
from elevens.search.engines import engine_for
from elevens.search.piles.engine import rank_rows
from elevens.search.results import WON

FIRST = 10**9  # the player's habits and the thresholds were chosen on deals from 1,000,000
DEALS = {"pyramid": 1_600, "pyramid-strict": 4_200, "giza": 800, "fourteen-out": 1_000}
HARD_DEALS = 200
HASTY_PLAYS = 20_000


def run() -> None:
    """Print a row for each game."""
    of_hard = ["commonest value", "Spearman, another seed", "Spearman, the hasty player"]
    print_row(["game", *GRADES, "ms a deal", "hard deals", *of_hard], header=True)
    for name, count in DEALS.items():
        rules, dealt = elevens.game(name), NumberChunk(FIRST, count)
        assert isinstance(rules, PileRules)
        won = picked(rules, dealt, indexes_of(WON, engine_for(rules).classify(dealt).verdicts))
        start = time.process_time()
        eases = casual_pile_chances(rules, won)
        each = (time.process_time() - start) / won.count
        grades = list(map(measure_of(rules).scale.grade, eases))
        at = [n for n, grade in enumerate(grades) if grade == "hard"][:HARD_DEALS]
        hard, ours = picked(rules, won, at), [eases[n] for n in at]
        others = casual_pile_chances(rules, hard, seed=1), _hasty_wins(rules, hard)
        cells = [f"{grades.count(grade) / won.count:.0%}" for grade in GRADES]
        cells += [f"{1000 * each:.1f}", f"{len(at)}", f"{max(Counter(ours).values())} deals"]
        cells += [f"{_spearman(ours, theirs):.2f}" for theirs in others]
        print_row([name, *cells])


def _spearman(ours: Sequence[float], theirs: Sequence[float]) -> float:
    def ranks(values: Sequence[float]) -> list[int]:
        ordered = sorted(values)
        return [bisect_left(ordered, each) + bisect_right(ordered, each) for each in values]

    return correlation(ranks(ours), ranks(theirs))


def _hasty_wins(rules: PileRules, deals: Chunk) -> Sequence[float]:
    covers = [sum(1 << slot for slot in above) for above in rules.covered_by]
    words = [HASTY_PLAYS, sum(min(rules.pairs)), rules.redeals, rules.goal, rules.slots, *covers]
    command = [compiled("hasty_player", "-O2"), *words]
    ranks = " ".join(map(str, rank_rows(rules, deals)))
    done = subprocess.run(list(map(str, command)), input=ranks, capture_output=True, text=True)
    done.check_returncode()
    return list(map(int, done.stdout.split()))
