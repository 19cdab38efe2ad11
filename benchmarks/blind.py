"""Play without seeing the stock: what skill is worth, and the table of Eighteens."""

import os
import time

from benchmarks.harness import ELEVENS, SCRATCH, print_row, timed
from elevens.blind.players import player_for
from elevens.blind.slots.table import best_blind_chance
from elevens.cards.chunks import NumberChunk
from elevens.rules.catalog import game
from elevens.rules.model import Rules
from elevens.search.engines import engine_for
from elevens.search.results import WON

GAMES = ("fifteens", "straight-fifteens", "eighteens")
FRESH = NumberChunk(7 * 10**15, 20_000)  # used neither to learn nor to tune
OPENING = "3H TS 6H 9S 9D JD KH 6S QS 6D 7D 2C"


def run() -> None:
    """Print the two tables."""
    os.environ["XDG_CACHE_HOME"] = str(SCRATCH)  # start with no table, and leave none
    print_row(["Game", "Random", "Blind player", "Perfect play", "µs a deal", "× solver"], True)
    for name in (*GAMES, "eighteens-distinct"):
        _blind_player(game(name))
    print()
    print_row(["Eighteens table", "Seconds", "MB", "Best blind play"], True)
    for stage in ("built", "read"):
        done = timed(*ELEVENS, "hint", "-g", "eighteens", OPENING, "--exact")
        best = best_blind_chance(game("eighteens"))
        print_row([stage, f"{done.seconds:.1f}", f"{done.megabytes:.0f}", f"{best:.7f}"])


def _blind_player(rules: Rules) -> None:
    player = player_for(rules)
    player.wins(NumberChunk(0, 1))  # to warm up
    engine_for(rules).classify(NumberChunk(0, 1))
    start = time.process_time()
    won = sum(player.wins(FRESH))
    played = time.process_time()
    winnable = engine_for(rules).classify(FRESH).verdicts.count(WON)
    ratio = (played - start) / (time.process_time() - played)
    shares = (
        f"{n / FRESH.count:.2%}" for n in (sum(player.random_wins(FRESH) or b""), won, winnable)
    )
    print_row([rules.name, *shares, f"{(played - start) / FRESH.count * 1e6:.0f}", f"{ratio:.0f}"])
