"""Moves as text."""

import pytest

from elevens import game, solve
from elevens_cli.views.picture import MoveLister, move_text


@pytest.mark.parametrize("name", ["fifteens", "thirteens", "pysol-elevens", "cover-up"])
def test_the_quick_list_words_moves_as_the_plain_one_does(name):
    rules = game(name)
    moves = solve(12, rules).moves
    expected = [f"{n:>3}. {move_text(move, rules)}" for n, move in enumerate(moves, 1)]
    assert len(expected) > 5
    assert MoveLister(rules, 3).lines(moves) == expected
