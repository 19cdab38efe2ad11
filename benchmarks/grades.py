"""Graded deals, what the grades separate, and exact odds."""

import json
import random
from collections import Counter
from collections.abc import Sequence

from benchmarks.harness import ELEVENS, baseline, print_row, timed
from elevens.analysis.find import Found, find
from elevens.analysis.grades import GRADES
from elevens.analysis.wanted import Wanted
from elevens.cards import encode
from elevens.cards.chunks import CardChunk
from elevens.cards.numbers import numbered_cards
from elevens.position import Position
from elevens.replay import check
from elevens.rules.catalog import game, game_names
from elevens.rules.compiled import compiled
from elevens.rules.kinds import kinds_of
from elevens.rules.model import Rules
from elevens.search.engine import classify, solve
from elevens.search.results import WON

DEALS = 10_000
JUDGED = 2_000  # of those, played by the independent player
RARELY_WON = ("eighteens-strict", "pysol-eighteens", "suit-elevens")


def run() -> None:
    games = [game(name) for name in game_names() if name not in RARELY_WON]
    yardstick = timed(baseline(), "elevens", 0, 1_000_000).seconds
    print(f"The yardstick is the baseline on a million deals of Elevens: {yardstick:.2f} s.\n")
    print_row(["game", f"`find --count {DEALS}`", "yardsticks", "replayed", *GRADES], header=True)
    found = {}
    for rules in games:
        seconds = timed(*ELEVENS, "find", "-g", rules.name, "--count", DEALS, "--json").seconds
        deals = found[rules] = list(find(rules, Wanted(DEALS)))
        shares = Counter(deal.grade.grade for deal in deals)
        wins = sum(_replays(rules, deal.deal) for deal in deals)
        cells = [f"{seconds:.2f} s", f"{seconds / yardstick:.1f}", f"{wins:,} won"]
        print_row([rules.name, *cells, *(f"{shares[grade] / DEALS:.0%}" for grade in GRADES)])

    print("\nHow often a test that played no part in the grade wins the deals of each grade.\n")
    print_row(["game", "test", *GRADES], header=True)
    for rules, deals in found.items():
        judged = deals[:JUDGED]
        if compiled(rules).takes_skill:
            oldest = [_oldest_first_wins(rules, deal.deal) for deal in judged]
            _print_rates(rules, "plays its oldest cards first", judged, oldest)
            blind = [bool(deal.grade.blind_won) for deal in judged]
            _print_rates(rules, "the quick blind player", judged, blind)
        else:
            _print_rates(rules, "two cards swapped at random", judged, _swapped_wins(rules, judged))

    print("\nExact odds, as whole commands.\n")
    print_row(["game", "time", "yardsticks"], header=True)
    plain = [[name] for name in game_names() if not kinds_of(game(name)).has_choices]
    for words in [*plain, ["suit-elevens", "--slots", "15"], ["elevens", "--decks", "2"]]:
        odds = timed(*ELEVENS, "odds", "--json", "-g", *words)
        assert json.loads(odds.output)["exact"]
        times = [f"{odds.seconds:.2f} s", f"{odds.seconds / yardstick:.1f}"]
        print_row([" ".join(words), *times])


def _print_rates(rules: Rules, test: str, deals: Sequence[Found], wins: Sequence[bool]) -> None:
    played = Counter(deal.grade.grade for deal in deals)
    won = Counter(deal.grade.grade for deal, win in zip(deals, wins, strict=True) if win)
    print_row([rules.name, test, *(f"{won[grade] / played[grade]:.0%}" for grade in GRADES)])


def _replays(rules: Rules, number: int) -> bool:
    start = Position.dealt(rules, numbered_cards(rules.deck, number))
    return check(start, solve(start).moves).won


def _oldest_first_wins(rules: Rules, number: int) -> bool:
    """A player who shares no code and no habit with the casual one.

    It takes single cards that can leave, and otherwise the move whose newest card has lain longest.
    """
    kinds = kinds_of(rules)
    stock = [kinds.of(card) for card in reversed(numbered_cards(rules.deck, number))]
    layout: list[int] = []
    reserve = 0  # its number; 0 is the empty one
    while True:
        while stock and len(layout) < rules.slots:
            layout.append(stock.pop())
        places: dict[int, list[int]] = {}
        for place, kind in enumerate(layout):
            places.setdefault(kind, []).append(place)
        legal = [(group, reserve) for group in kinds.groups]
        legal += [(move.cards, move.after) for move in kinds.parkings if move.before == reserve]
        moves = [
            (
                len(group) > 1,
                max(places[kind][group.count(kind) - 1] for kind in group),
                group,
                after,
            )
            for group, after in legal
            if all(len(places.get(kind, ())) >= group.count(kind) for kind in group)
        ]
        if not moves:
            return not layout and not reserve
        *_, group, reserve = min(moves)
        for kind in group:
            layout.remove(kind)


def _swapped_wins(rules: Rules, deals: Sequence[Found]) -> list[bool]:
    """Without choices every player wins, so see instead how well a win survives a small change."""
    chance = random.Random(1)
    rows = []
    for deal in deals:
        cards = list(numbered_cards(rules.deck, deal.deal))
        a, b = chance.sample(range(len(cards)), 2)
        cards[a], cards[b] = cards[b], cards[a]
        rows.append(encode(cards))
    verdicts = classify(rules, CardChunk([""] * len(rows), b"".join(rows))).verdicts
    return [verdict == WON for verdict in verdicts]
