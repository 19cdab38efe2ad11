"""Play without seeing the stock: the quick player, following the hints, and the exact table.

ELEVENS_HINT_DEALS sets how many deals of each game are played by following the hints.
"""

import os
import time

from benchmarks.harness import ELEVENS, SCRATCH, print_row, timed
from elevens.analysis.hints import hint
from elevens.blind import blind_wins, random_wins
from elevens.blind._players import playouts
from elevens.blind.players import blind_move
from elevens.blind.policies import policy_for
from elevens.blind.table import best_blind_chance
from elevens.blind.views import view_after
from elevens.cards.chunks import NumberChunk
from elevens.cards.numbers import numbered_cards
from elevens.position import Move, Position
from elevens.rules.catalog import game
from elevens.rules.model import Rules
from elevens.search.engine import classify
from elevens.search.results import WON
from elevens.statistics import mean_interval

GAMES = ("fifteens", "straight-fifteens", "eighteens")
FRESH = NumberChunk(7 * 10**15, 20_000)  # used neither to learn nor to tune
CHECKS = 4000  # playouts that judge a move, in orders that no hint uses
OPENING = "3H TS 6H 9S 9D JD KH 6S QS 6D 7D 2C"


def run() -> None:
    """Print the three tables."""
    os.environ["XDG_CACHE_HOME"] = str(SCRATCH)  # start with no table, and leave none
    print_row(["Game", "Random", "Quick player", "Stock known", "µs a deal", "× solver"], True)
    for name in (*GAMES, "eighteens-distinct"):
        _quick_player(game(name))
    print()
    heads = ["Deals", "Quick player won", "Hints won", "Expected gain", "Slowest hint, s"]
    print_row(["Game", *heads], True)
    for name in GAMES:
        _following_hints(game(name), int(os.environ.get("ELEVENS_HINT_DEALS", 4)))
    print()
    print_row(["Eighteens table", "Seconds", "MB", "Best blind play"], True)
    for stage in ("built", "read"):
        done = timed(*ELEVENS, "hint", "-g", "eighteens", OPENING, "--exact")
        best = best_blind_chance(game("eighteens"))
        print_row([stage, f"{done.seconds:.1f}", f"{done.megabytes:.0f}", f"{best:.7f}"])


def _quick_player(rules: Rules) -> None:
    for warm_up in (blind_wins, classify):
        warm_up(rules, NumberChunk(0, 1))
    start = time.process_time()
    won = sum(blind_wins(rules, FRESH))
    played = time.process_time()
    winnable = classify(rules, FRESH).verdicts.count(WON)
    ratio = (played - start) / (time.process_time() - played)
    shares = (f"{n / FRESH.count:.2%}" for n in (sum(random_wins(rules, FRESH)), won, winnable))
    print_row([rules.name, *shares, f"{(played - start) / FRESH.count * 1e6:.0f}", f"{ratio:.0f}"])


def _following_hints(rules: Rules, deals: int) -> None:
    """Wins on a few deals are mostly luck, so also add up what each departure from the quick
    player's move is worth. The mean of that sum is the difference between the two win rates.
    """
    won, gains, slowest = 0, [], 0.0
    for number in range(FRESH.first, FRESH.first + deals):
        position = Position.dealt(rules, numbered_cards(rules.deck, number))
        gains.append(0.0)
        while quick := blind_move(position):
            start = time.process_time()
            advised = hint(position).best or quick
            slowest = max(slowest, time.process_time() - start)
            if advised != quick:
                gains[-1] += _chance(position, advised) - _chance(position, quick)
            position = position.play(advised)
        won += position.won
    quick_won = sum(blind_wins(rules, NumberChunk(FRESH.first, deals)))
    low, high = mean_interval(sum(gains), sum(gain**2 for gain in gains), deals)
    expected = f"{sum(gains) / deals:+.2%} ({low:+.2%} to {high:+.2%})"
    print_row([rules.name, deals, quick_won, won, expected, f"{slowest:.2f}"])


def _chance(position: Position, move: Move) -> float:
    view = view_after(position, move)
    return sum(playouts(policy_for(position.rules), view, 2**40, CHECKS)[0]) / CHECKS
