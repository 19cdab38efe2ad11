"""The positions searched over fixed deals. A pure speed-up leaves these counts as they are.

They record behaviour rather than truth: after a deliberate change to the search, put in the new
counts and say in the commit why they moved.
"""

import pytest

from elevens.cards.chunks import NumberChunk
from elevens.rules.catalog import game
from engines import classify, searching_every_deal
from pile_samples import pile_game


@pytest.mark.parametrize(
    ("name", "decks", "from_the_start", "for_verdicts", "with_most_removed", "after_the_crowd"),
    [
        ("fifteens", 1, 15_967, 10_883, 15_093, 3_524),
        ("fifteens", 2, 345_268, 345_268, 573_783, 345_268),
        ("straight-fifteens", 1, 9_176, 9_191, 9_191, 304),
        ("eighteens", 1, 9_530, 9_530, 20_374, 0),
        ("eighteens-strict", 1, 0, 0, 163_964, 0),
        ("pysol-eighteens", 2, 7_579, 7_579, 290_035, 0),
        ("pysol-suit-elevens", 1, 8_605, 8_605, 12_604, 8_605),
    ],
)
def test_node_counts(name, decks, from_the_start, for_verdicts, with_most_removed, after_the_crowd):
    rules, deals = game(name, decks=decks), NumberChunk(1, 1000)
    assert classify(rules, deals, from_the_start=True).nodes == from_the_start  # `find --hardest`'s
    assert classify(rules, deals).nodes == after_the_crowd
    with searching_every_deal():
        assert classify(rules, deals).nodes == for_verdicts
        assert classify(rules, deals, most_removed=True).nodes == with_most_removed


@pytest.mark.parametrize(
    ("name", "by_moves", "for_verdicts", "with_most_removed"),
    [
        ("pyramid", 19_911, 19_911, 146_133),
        ("pyramid-strict", 96_259, 96_259, 798_418),
        ("giza", 66_564, 670, 70_762),
        ("fourteen-out", 33_484, 4_266, 18_942),
    ],
)
def test_node_counts_with_piles(name, by_moves, for_verdicts, with_most_removed):
    rules, deals = pile_game(name), NumberChunk(1, 100)
    assert classify(rules, deals, from_the_start=True).nodes == by_moves
    assert classify(rules, deals).nodes == for_verdicts
    assert classify(rules, deals, most_removed=True).nodes == with_most_removed
