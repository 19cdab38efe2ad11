"""Greedy play and the sweep, against the reference solver and against the search alone."""

import random
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elevens.analysis.grades import picked
from elevens.cards.chunks import NumberChunk
from elevens.cards.numbers import numbered_cards
from elevens.playing import starts
from elevens.rules.catalog import game
from elevens.rules.rule_file import parse_rules
from elevens.search.results import LOST, USUAL_LIMITS, WON, Limits
from elevens.search.slots import reference, ways
from elevens.search.slots._scan import can_scan
from engines import classify
from strategies import like_eighteens, like_fifteens, small_rules

NEVER = 10**9
WAYS = {
    "greed": {"FEWEST_DEALS_TO_SWEEP": NEVER},
    "sweep": {"FEWEST_DEALS_TO_SWEEP": 0, "FEWEST_MOVES_FOR_GREED": NEVER},
    "both": {"FEWEST_DEALS_TO_SWEEP": 0, "FEWEST_MOVES_FOR_GREED": 0},
}
DEALS = NumberChunk(10**9, 700)  # two crowds, and part of a third


def answers(rules, deals, **named):
    found = classify(rules, deals, most_removed=True, **named)
    return list(zip(found.verdicts, found.most_removed, strict=True))


def assert_every_way_gives(expected, rules, deals):
    for name, constants in WAYS.items():
        with mock.patch.multiple(ways, **constants):
            assert answers(rules, deals) == expected, name


def by_the_reference(rules, number):
    position = starts.dealt(rules, numbered_cards(rules.deck, number))
    most = reference.most_removed(position)
    return most == rules.removed_in_a_win, most


@settings(max_examples=120)
@given(small_rules(), st.integers(0, 2**40))
def test_random_rules_against_the_reference(rules, first):
    deals = NumberChunk(first, 3)
    assert_every_way_gives([by_the_reference(rules, n) for n in deals.ids], rules, deals)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("make_rules", [like_fifteens, like_eighteens])
def test_whole_crowds_of_small_games(make_rules, seed):
    rules = make_rules(random.Random(seed))
    expected = answers(rules, DEALS, from_the_start=True)
    assert expected[-5:] == [by_the_reference(rules, n) for n in DEALS.ids[-5:]]
    assert_every_way_gives(expected, rules, DEALS)


def test_a_win_that_leaves_the_stock_blocked():
    rules = parse_rules("""
        slots = 7
        ranks = "A-3 Q K"
        leave = "Q K"
        groups = [{ exactly = "A 2 2" }, { exactly = "A 3 3" }]
    """)
    expected = answers(rules, DEALS, from_the_start=True)
    assert (WON, 12) in expected  # with one of the eight cards that stay still in the stock
    assert_every_way_gives(expected, rules, DEALS)


@pytest.mark.parametrize("form", list(filter(can_scan, ways.VECTOR_FORMS)))
@pytest.mark.parametrize("name", ["fifteens", "eighteens", "eighteens-distinct"])
def test_every_width_of_vector_and_deals_given_as_cards(name, form, monkeypatch):
    rules = game(name)
    expected = answers(rules, DEALS, from_the_start=True)
    assert {verdict for verdict, _ in expected} == {LOST, WON}
    monkeypatch.setenv("ELEVENS_VECTOR", form)
    assert answers(rules, DEALS) == expected
    assert answers(rules, picked(rules, DEALS, range(1, 700))) == expected[1:]


@pytest.mark.parametrize(
    ("name", "slots", "used"),
    [
        ("fifteens", 16, (True, False, False)),
        ("eighteens", 12, (True, True, False)),
        ("eighteens", 9, (True, True, False)),
        ("eighteens-distinct", 12, (False, True, True)),
        ("eighteens-strict", 12, (True, False, True)),
    ],
)
def test_the_ways_come_from_the_rules(name, slots, used):
    chosen = ways.quickest_ways(game(name, slots=slots), DEALS.count, USUAL_LIMITS, True)
    assert (chosen.is_greedy, bool(chosen.win_circuit), bool(chosen.most_circuit)) == used


@pytest.mark.parametrize("nodes", [20, 120])
def test_under_a_low_limit_the_size_of_a_chunk_changes_nothing(nodes):
    rules, limits = game("eighteens"), Limits(nodes)
    parts = (classify(rules, DEALS.part(at, at + 50), limits) for at in range(0, 700, 50))
    assert classify(rules, DEALS, limits).verdicts == b"".join(part.verdicts for part in parts)
