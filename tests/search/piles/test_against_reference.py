"""Every shortcut of the engine for piles, against the solver that has none."""

import random
from dataclasses import replace

import pytest

from elevens.cards.chunks import NumberChunk
from elevens.cards.spelling import parse_cards
from elevens.playing.moves import DRAW, REDEAL
from elevens.playing.piles import PilePosition
from elevens.playing.position import Parts
from elevens.playing.replay import check
from elevens.playing.starts import position_of
from elevens.rules.rule_file import parse_rules
from elevens.search.piles import reference
from engines import only_moves, solve, winning_moves
from pile_samples import (
    PILE_GAMES,
    dealt,
    pile_game,
    played_on,
    random_pile_rules,
    random_position,
    random_rules_with_no_stock,
)


def assert_no_pointless_draw(position, moves):
    """Each run of draws leads to a removal that could not have been made any sooner in it."""
    passed = []
    for move in moves:
        if move in (DRAW, REDEAL):
            passed += [set(other.cards) for other in position.legal_moves()]
        else:
            assert set(move.cards) not in passed
            passed = []
        position = position.play(move)
    assert not passed


def assert_line_is_as_claimed(position, solution):
    replay = check(position, solution.moves)
    assert replay.moves == solution.moves
    assert replay.won == solution.winnable
    assert replay.positions[-1].removed - position.removed == solution.most_removed
    assert_no_pointless_draw(position, solution.moves)


def assert_equals_reference(position):
    solution, shortest = solve(position), solve(position, shortest=True)
    assert_line_is_as_claimed(position, solution)
    assert_line_is_as_claimed(position, shortest)
    if solution.winnable:
        assert shortest.shortest
        assert len(shortest.moves) == reference.fewest_moves(position), position
    else:
        assert solution.most_removed == reference.most_removed(position), position


def by_hand(keys, groups, layout, waste, stock):
    """A position with one pile, listed from its bottom. The others are from their tops."""
    lines = [f"piles = [{len(layout.split())}]", *keys.split(", ")]
    for group in groups.split(", "):
        lines += ["[[groups]]", f'exactly = "{group}"']
    rules = parse_rules("\n".join(lines))
    return position_of(
        rules, Parts(parse_cards(layout), parse_cards(stock), waste=parse_cards(waste))
    )


THIRTEEN = "A Q, 2 J, 3 T, 4 9, 5 8, 6 7, K"
LAYOUT, DECK = 'goal = "layout"', 'goal = "deck"'
# The rule file's keys and groups; the pile, the waste and the stock; the most removed.
CLOSE_CALLS = {
    "a dig": (LAYOUT, THIRTEEN, "Q", "4 A", "6 7 9", 1),
    "no hindsight before the start": (LAYOUT, THIRTEEN, "Q", "9 4 A", "", 0),
    "a redeal unsettles the waste": (f"{DECK}, redeals = 1", THIRTEEN, "K", "9 4", "", 3),
    "without one it stays settled": (DECK, THIRTEEN, "K", "9 4", "", 1),
    "a king buried in the waste": (DECK, THIRTEEN, "9 5", "4 K 8", "", 0),
    "a dig that fails": (f"{LAYOUT}, redeals = 1", THIRTEEN, "9 4 Q", "4 A", "9", 3),
    "only the longer run will do": (
        f'{DECK}, ranks = "A 2 3 4 5 Q"', "A Q, 2 3, 3 4, 2 5", "Q", "2 A", "3 4 5", 6,
    ),
    "a card that could leave alone is wanted": (
        f'{LAYOUT}, ranks = "A 2 3 4"', "A, A 2, 3 4", "2 3", "", "A 4", 2,
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", CLOSE_CALLS)
def test_close_calls(name):
    *described, most_removed = CLOSE_CALLS[name]
    position = by_hand(*described)
    assert solve(position).most_removed == most_removed
    assert_equals_reference(position)


def test_the_shortest_win_leaves_a_pair_of_the_reserve_alone():
    rules = parse_rules(
        'pyramid = 1\npiles = [1, 1]\ngoal = "pyramid"\n[[groups]]\nsum = 13\ncount = 2\n'
        '[[groups]]\nexactly = "K"'
    )
    position = position_of(rules, Parts(parse_cards("Q 4 9"), parse_cards("5 A 8")))
    assert len(solve(position, shortest=True).moves) == 2


@pytest.mark.parametrize("seed", range(4))
def test_random_rules_in_mid_game(seed):
    chance = random.Random(seed)
    for _ in range(50):
        assert_equals_reference(random_position(chance, cards=11))


@pytest.mark.parametrize("name", PILE_GAMES)
def test_endings_of_the_built_in_games(name):
    """Most of a best line, so that few cards are left, and then a few moves at random."""
    chance = random.Random(name)
    for number in range(1, 7):
        position = dealt(pile_game(name), number)
        for move in solve(position).moves[:-8]:
            position = position.play(move)
        if position.rules.redeals:  # each would multiply the reference solver's work
            position = replace(position, redeals=0)
        assert_equals_reference(played_on(position, chance, cards=52))


def test_winning_moves():
    chance = random.Random(1)
    verdicts = set()
    for _ in range(20):
        position = random_position(chance, cards=9)
        assert isinstance(position, PilePosition)
        for move, wins in winning_moves(position):
            assert wins == (reference.fewest_moves(position.play(move)) is not None)
            verdicts.add(wins)
    assert verdicts == {True, False}


def test_only_moves():
    chance, counts = random.Random(1), set()
    games = [random_pile_rules(chance, most_ranks=3) for _ in range(60)]
    games += [random_rules_with_no_stock(chance, 3, 3) for _ in range(10)]
    for number, rules in enumerate(games):
        position = dealt(rules, number)
        [counted], expected = only_moves(position.rules, NumberChunk(number, 1)), 0
        for played in solve(position, verdict_only=True).moves:
            others = [position.play(move) for move in position.legal_moves() if move != played]
            expected += bool(others) and all(reference.fewest_moves(o) is None for o in others)
            position = position.play(played)
        assert counted == expected
        counts.add(counted)
    assert len(counts) > 1
