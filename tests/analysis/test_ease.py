"""Ease belongs to the puzzle, is near its definition, and tells what simple rules will win."""

import random
from collections import Counter
from functools import cache
from statistics import fmean

import pytest
from benchmarks.rules_of_thumb import RULES, wins
from hypothesis import given, settings

import elevens
from elevens import Card, game, game_names
from elevens.analysis import ease
from elevens.analysis._casual_piles import CasualPilePlayer
from elevens.analysis.grades import grade_chunk, indexes_of, picked
from elevens.analysis.versions import GRADING_VERSION
from elevens.blind.players import player_for
from elevens.cards import encode
from elevens.cards.chunks import CardChunk, NumberChunk
from elevens.search.piles.engine import packed, rank_rows
from elevens.search.results import WON
from engines import classify
from pile_samples import random_pile_rules
from strategies import small_rules

GAMES = [
    name
    for name in game_names()
    if not game(name).has_piles and name not in ("eighteens-strict", "suit-elevens")
]


def graded(rules, hands):
    return grade_chunk(
        player_for(rules), CardChunk([""] * len(hands), b"".join(map(encode, hands)))
    )


def eases(rules, hands):
    return {at: grade.ease for at, grade in graded(rules, hands).items()}


def reordered(rules, cards, chance):
    return [*chance.sample(cards[: rules.slots], rules.slots), *cards[rules.slots :]]


def won_hands(rules, count):
    return [found.position.cards for found in elevens.find(count, rules, jobs=1)]


@pytest.mark.parametrize("name", GAMES)
def test_no_order_of_the_opening_layout_changes_a_grade(name):
    rules, chance = game(name), random.Random(1)
    hands = won_hands(rules, 4 if name == "pysol-eighteens" else 60)
    mirrored = [[*reversed(cards[: rules.slots]), *cards[rules.slots :]] for cards in hands]
    shuffled = [reordered(rules, cards, chance) for cards in hands]
    assert graded(rules, hands) == graded(rules, mirrored) == graded(rules, shuffled)


@settings(max_examples=25)
@given(small_rules())
def test_nor_under_any_rules(rules):
    chance = random.Random(1)
    hands = [elevens.deal(number, rules).cards for number in range(20)]
    assert eases(rules, hands) == eases(rules, [reordered(rules, each, chance) for each in hands])


@pytest.mark.parametrize("name", ["pysol-suit-elevens", "fifteens", "eighteens", "pysol-elevens"])
def test_renaming_the_suits_changes_no_ease(name):
    rules, suit = game(name), dict(zip("CDHS", "SCDH", strict=True))
    hands = won_hands(rules, 60)
    renamed = [[Card(card.rank, suit[card.suit]) for card in cards] for cards in hands]
    assert eases(rules, hands) == eases(rules, renamed)


@pytest.mark.parametrize(("name", "ranks"), [("fifteens", (10, 13)), ("eighteens", (11, 12))])
def test_nor_does_exchanging_any_cards_that_play_alike(name, ranks):
    rules, chance, other = game(name), random.Random(1), dict([ranks, ranks[::-1]])
    hands, changed = won_hands(rules, 40), []
    for cards in hands:
        suits = {rank: chance.sample("CDHS", 4) for rank in range(1, 14)}
        changed.append([Card(other.get(c.rank, c.rank), suits[c.rank].pop()) for c in cards])
    assert eases(rules, hands) == eases(rules, changed)


def casual_chance(cards):
    """The casual player's chance at Eighteens, from its description, with every branch followed."""
    stock = [min(card.rank, 11) for card in cards]
    ranks = range(10, 1, -1)
    threes = [(a, b, 18 - a - b) for a in ranks for b in ranks if a >= b >= 18 - a - b >= 2]

    def without(held, three):
        return tuple(sorted((Counter(held) - Counter(three)).elements()))

    def among(held):
        return [three for three in threes if not Counter(three) - Counter(held)]

    @cache
    def divides(held):
        highest = (three for three in among(held) if three[0] == held[-1])
        return not held or any(divides(without(held, three)) for three in highest)

    @cache
    def chance(layout, dealt):
        if dealt < 52 and len(layout) < 12:
            turned = () if stock[dealt] == 1 else (stock[dealt],)
            return chance(tuple(sorted(layout + turned)), dealt + 1)
        if not layout:
            return 1
        left = [rank for rank in (*layout, *stock[dealt:]) if 2 <= rank <= 10]
        moves = among(layout) if 11 in layout else []
        good = [three for three in moves if divides(without(left, three))]
        total, still_looking = 0, 0.88
        for three in good:
            takes = still_looking if three == good[-1] else still_looking * 0.65
            still_looking -= takes
            total += (takes + 0.12 / len(moves)) * chance(without(layout, (*three, 11)), dealt)
        return total

    return chance((), 0)


def test_ease_is_the_casual_players_chance():
    deals = list(elevens.find(6, "eighteens", jobs=1))
    errors = [abs(each.grade.ease - casual_chance(each.position.cards)) for each in deals]
    assert max(errors) < 0.015 and fmean(errors) < 0.005
    assert len({each.grade.grade for each in deals}) > 1


@pytest.mark.parametrize("name", ["fifteens", "eighteens"])
def test_simple_rules_win_easy_deals_and_lose_hard_ones(name):
    rules = game(name)
    deals = list(elevens.find(1200, rules, first=10**9, jobs=1))
    easy = [each for each in deals if each.grade.grade == "easy"][:120]
    hard = [each for each in deals if each.grade.grade == "hard"]
    fair = [each for each in hard if each.grade.blind_won]
    for rule in RULES.values():
        won = {each.deal: wins(rules, each.position.cards, rule) for each in easy + hard}
        rates = [fmean(won[each.deal] for each in some) for some in (easy, hard, fair)]
        assert rates[0] > 0.7 and max(rates[1:]) < 0.35


def test_ease_owes_nothing_to_a_network(monkeypatch):
    def refuse(*_):
        raise AssertionError("a policy was asked for")

    monkeypatch.setattr("elevens.blind.slots.player.SlotPlayer.policy", property(refuse))
    assert len(set(ease.casual_shares(game("fifteens"), NumberChunk(1, 20)))) > 10
    with pytest.raises(AssertionError, match="a policy"):  # so the trap is where policies are got
        elevens.solve(1, "fifteens", blind=True)


def test_a_change_to_ease_needs_a_new_version():
    """These sums prove nothing right. They only pin what grading 3 is."""
    sums = {
        name: round(
            sum(
                grade.ease
                for grade in grade_chunk(player_for(game(name)), NumberChunk(1, 99)).values()
            ),
            4,
        )
        for name in ("elevens", "fifteens", "eighteens", "pysol-suit-elevens")
    }
    assert (GRADING_VERSION, sums) == (
        3,
        {"elevens": 5.6231, "fifteens": 79.267, "eighteens": 52.464, "pysol-suit-elevens": 16.972},
    )


def test_guided_games_estimate_the_chance_that_plain_games_count():
    rules = game("pyramid")
    player, rows = CasualPilePlayer(packed(rules)), rank_rows(rules, NumberChunk(1, 12))
    deals = [rows[at : at + 52] for at in range(0, len(rows), 52)]
    counted = {deal: player.wins(deal, 4000, 0) / 4000 for deal in deals}
    in_doubt = [deal for deal in deals if 0.05 < counted[deal] < 0.9]
    assert len(in_doubt) > 2
    for deal in in_doubt:
        assert player.guided_chance(deal, 400, 1) == pytest.approx(counted[deal], abs=0.06)


@pytest.mark.parametrize("name", ["pyramid-strict", "giza"])
def test_hard_deals_with_piles_do_not_tie(name):
    rules, deals = game(name), NumberChunk(1, 200)
    won = indexes_of(WON, classify(rules, deals).verdicts)[:12]
    hard = [
        each for each in ease.casual_pile_chances(rules, picked(rules, deals, won)) if each < 0.02
    ]
    assert len(set(hard)) == len(hard) > 4 and min(hard) > 0


def test_under_any_house_rules_a_deal_has_some_ease_just_if_it_can_be_won():
    chance, deals = random.Random(0), NumberChunk(1, 4)
    for _ in range(40):
        rules = random_pile_rules(chance)
        verdicts = classify(rules, deals).verdicts
        eases = ease.casual_pile_chances(rules, deals)
        assert [0 < each <= 1 for each in eases] == [verdict == WON for verdict in verdicts]
