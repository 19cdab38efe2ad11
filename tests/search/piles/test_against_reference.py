"""Every shortcut of the engine for piles, against the solver that has none."""

import random

import pytest

from elevens.pile_position import PilePosition
from elevens.position import DRAW, REDEAL
from elevens.replay import check
from elevens.search.engine import solve, winning_moves
from elevens.search.piles import reference
from pile_samples import PILE_GAMES, dealt, pile_game, played_on, random_position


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


@pytest.mark.parametrize("seed", range(4))
def test_random_rules_in_mid_game(seed):
    chance = random.Random(seed)
    for _ in range(60):
        assert_equals_reference(random_position(chance))


@pytest.mark.parametrize("name", PILE_GAMES)
def test_endings_of_the_built_in_games(name):
    """Most of a best line, so that few cards are left, and then a few moves at random."""
    chance = random.Random(name)
    for number in range(1, 9):
        position = dealt(pile_game(name), number)
        for move in solve(position).moves[:-10]:
            position = position.play(move)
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
