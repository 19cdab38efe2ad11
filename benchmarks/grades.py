"""Graded deals, what the grades separate, and exact odds."""

import json
import random
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from benchmarks.harness import ELEVENS, baseline, print_row, timed
from benchmarks.rules_of_thumb import RULES, wins
from elevens import solve
from elevens.analysis.ease import casual_shares, measure_of
from elevens.analysis.find import Found, find
from elevens.analysis.versions import GRADES
from elevens.analysis.wanted import Wanted
from elevens.blind.players import player_for
from elevens.cards import Card, encode
from elevens.cards.chunks import CardChunk
from elevens.playing.replay import check
from elevens.rules.catalog import game, game_names
from elevens.rules.model import Rules
from elevens.search.engines import engine_for
from elevens.search.results import WON

DEALS = 10_000
JUDGED = 5_000  # of those, put to the independent tests
FIRST = 10**9  # the casual player's habits and the thresholds were chosen on deals from 5,000,000
RARELY_WON = ("eighteens-strict", "pysol-eighteens", "suit-elevens")


def run() -> None:
    games = [game(name) for name in game_names() if name not in RARELY_WON]
    games = [rules for rules in games if not rules.has_piles]
    yardstick = timed(baseline(), "elevens", 0, 1_000_000).seconds
    print(f"The yardstick is the baseline on a million deals of Elevens: {yardstick:.2f} s.\n")
    heading = ["game", f"`find --count {DEALS}`", "yardsticks", "replayed", "same mirrored"]
    print_row([*heading, *GRADES], header=True)
    found = {}
    for rules in games:
        finding = ["find", "-g", rules.name, "--count", DEALS, "--from", FIRST, "--json"]
        seconds = timed(*ELEVENS, *finding).seconds
        deals = list(find(player_for(rules), Wanted(DEALS, first=FIRST)))
        found[rules] = deals[:JUDGED]
        shares = Counter(deal.grade.grade for deal in deals)
        won = sum(check(deal.position, solve(deal.position).moves).won for deal in deals)
        cells = [f"{seconds:.2f} s", f"{seconds / yardstick:.1f}", f"{won:,} won"]
        cells += [f"{same_when_mirrored(rules, deals):,}"]
        print_row([rules.name, *cells, *(f"{shares[grade] / DEALS:.1%}" for grade in GRADES)])

    played = {rules: deals for rules, deals in found.items() if _is_sampled(rules)}
    print("\nHow often a test that played no part in the grade wins the deals of each grade.\n")
    print_row(["game", "test", "all", *GRADES, "easy and fair", "hard and fair"], header=True)
    for rules, deals in found.items():
        if rules in played:
            print_players(rules, deals)
        else:
            _print_rates(rules, "two cards swapped at random", deals, _swapped_wins(rules, deals))

    print("\nHow far ease moves with other random numbers.\n")
    print_row(["game", "standard error", "largest change", "grades changed"], header=True)
    for rules, deals in played.items():
        print_stability(rules, deals)

    print("\nExact odds, as whole commands.\n")
    print_row(["game", "time", "yardsticks"], header=True)
    plain = [[name] for name in game_names() if _has_exact_odds(game(name))]
    for words in [*plain, ["suit-elevens", "--slots", "15"], ["elevens", "--decks", "2"]]:
        odds = timed(*ELEVENS, "odds", "--json", "-g", *words)
        assert json.loads(odds.output)["exact"]
        times = [f"{odds.seconds:.2f} s", f"{odds.seconds / yardstick:.1f}"]
        print_row([" ".join(words), *times])


def same_when_mirrored(rules: Rules, deals: Sequence[Found]) -> int:
    """How many of the deals keep their ease when the opening layout is laid backwards."""
    starts = (deal.position for deal in deals)
    mirrored = [(*reversed(start.cards[: rules.slots]), *start.stock) for start in starts]
    eases = measure_of(rules).eases(rules, _chunk(mirrored))
    return sum(ease == deal.grade.ease for ease, deal in zip(eases, deals, strict=True))


def print_players(rules: Rules, deals: Sequence[Found]) -> None:
    """A row for the casual player, for each rule of thumb, and for the blind player."""
    _print_rates(rules, "the casual player itself", deals, [deal.grade.ease for deal in deals])
    hands = [deal.position.cards for deal in deals]
    for name, rule in RULES.items():
        _print_rates(rules, name, deals, [wins(rules, cards, rule) for cards in hands])
    blind = [bool(deal.grade.blind_won) for deal in deals]
    _print_rates(rules, "the blind player", deals, blind)


def print_stability(rules: Rules, deals: Sequence[Found]) -> None:
    """Compare each deal's ease with a second sample of it."""
    again = casual_shares(rules, _chunk([deal.position.cards for deal in deals]), seed=1)
    pairs = [(deal.grade, ease) for deal, ease in zip(deals, again, strict=True)]
    changes = [abs(grade.ease - ease) for grade, ease in pairs]
    error = (fmean(change**2 for change in changes) / 2) ** 0.5  # both samples err
    regraded = fmean(grade.grade != deals[0].scale.grade(ease) for grade, ease in pairs)
    print_row([rules.name, f"{error:.4f}", f"{max(changes):.3f}", f"{regraded:.1%}"])


def _has_exact_odds(rules: Rules) -> bool:
    return not rules.has_piles and not rules.has_choices


def _is_sampled(rules: Rules) -> bool:
    return measure_of(rules).eases is casual_shares


def _chunk(hands: Sequence[Sequence[Card]]) -> CardChunk:
    return CardChunk([""] * len(hands), b"".join(map(encode, hands)))


def _print_rates(rules: Rules, test: str, deals: Sequence[Found], won: Sequence[float]) -> None:
    def rate(names: Sequence[str], fair: bool = False) -> str:
        chosen = [
            win
            for deal, win in zip(deals, won, strict=True)
            if deal.grade.grade in names and (deal.grade.blind_won or not fair)
        ]
        return f"{fmean(chosen):.1%}" if chosen else ""

    by_grade = [rate([grade]) for grade in GRADES]
    fair = [rate([grade], fair=True) for grade in ("easy", "hard")]
    print_row([rules.name, test, rate(GRADES), *by_grade, *fair])


def _swapped_wins(rules: Rules, deals: Sequence[Found]) -> list[bool]:
    """Without choices every player wins, so see instead how well a win survives a small change."""
    chance = random.Random(1)
    rows = []
    for deal in deals:
        cards = list(deal.position.cards)
        a, b = chance.sample(range(len(cards)), 2)
        cards[a], cards[b] = cards[b], cards[a]
        rows.append(cards)
    verdicts = engine_for(rules).classify(_chunk(rows)).verdicts
    return [verdict == WON for verdict in verdicts]
