"""The shortcuts of a batch against the reference solver: going outwards, and the bounds on a loss.

Each needs a certain sort of game, which wholly random rules seldom are.
"""

import random

import pytest

import elevens
from elevens.cards.chunks import NumberChunk
from elevens.cards.numbers import numbered_cards
from elevens.playing import starts
from elevens.rules.catalog import game
from elevens.rules.compiled import compiled, compiled_for_most
from elevens.rules.rule_file import parse_rules
from elevens.search.results import LOST, WON
from elevens.search.slots import engine, reference
from engines import classify, searching_every_deal
from strategies import like_eighteens, like_fifteens

DEALS = NumberChunk(10**9, 25)


def by_the_reference(rules):
    deals = (starts.dealt(rules, numbered_cards(rules.deck, number)) for number in DEALS.ids)
    return [reference.most_removed(deal) for deal in deals]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("make_rules", [like_fifteens, like_eighteens])
def test_small_games(make_rules, seed, monkeypatch):
    rules = make_rules(random.Random(seed))
    expected = by_the_reference(rules)
    for patience in (0, 3):
        monkeypatch.setattr(engine, "PATIENCE", patience)
        with searching_every_deal():
            found = classify(rules, DEALS, most_removed=True)
        assert list(found.most_removed) == expected
        assert list(found.verdicts) == [most == len(rules.deck) for most in expected]


@pytest.mark.parametrize("slots", [13, 15, 16])
def test_going_outwards_changes_no_verdict_of_fifteens(slots):
    rules, deals = game("fifteens", slots=slots), NumberChunk(10**9, 4000)
    outwards, from_the_start = (classify(rules, deals, from_the_start=way) for way in (False, True))
    assert outwards.verdicts == from_the_start.verdicts
    assert {LOST, WON} == set(outwards.verdicts)
    assert outwards.nodes != from_the_start.nodes


def test_a_game_whose_index_leaves_out_a_kind_does_not_go_outwards():
    rules, deals = game("eighteens", slots=6), NumberChunk(10**9, 4000)
    assert not compiled(rules).any_cards_have_an_index
    with searching_every_deal():
        assert classify(rules, deals) == classify(rules, deals, from_the_start=True)


@pytest.mark.parametrize(
    ("name", "left"),
    [
        ("eighteens", 5),  # a court card and 2 2 5 10, once an ace has left in a three
        ("eighteens-distinct", 4),  # a court card and 6 6 6
        ("eighteens-strict", 4),  # the aces
        ("fifteens", 4),  # 3 9 9 9; three cards cannot make 30
    ],
)
def test_the_fewest_cards_that_a_loss_leaves(name, left):
    assert compiled_for_most(game(name)).fewest_left == left


def test_the_most_removed_counts_the_cards_that_are_already_parked():
    """One three must stay. The other 11 cards can go, but not after three aces leave together."""
    rules = parse_rules("""
        slots = 9
        ranks = "A 2 3"
        groups = [
            { exactly = "2 2 2 2", park = true },
            { exactly = "A A A" }, { exactly = "A A" }, { exactly = "3 3 3" },
        ]
    """)
    position = elevens.in_progress("A A A A 2 3 3 3 3", "", rules, reserve="2 2 2")
    assert elevens.solve(position).most_removed == 11
