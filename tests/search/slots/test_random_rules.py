"""Every shortcut against the reference solver, on rule files that nobody designed."""

from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elevens.cards.chunks import NumberChunk
from elevens.cards.numbers import numbered_cards
from elevens.playing import starts
from elevens.playing.replay import check
from elevens.playing.starts import position_of
from elevens.rules.balance import why_never_won
from elevens.rules.catalog import game
from elevens.rules.compiled import compiled_for_most
from elevens.rules.rule_file import parse_rules
from elevens.search.engines import engine_for
from elevens.search.results import WON
from elevens.search.slots import engine, reference
from elevens.search.slots.fields import kind_fields
from engines import classify, only_moves, searching_every_deal, solve, winning_moves
from strategies import small_rules

numbers = st.integers(0, 2**40)


def dealt(rules, number):
    return starts.dealt(rules, numbered_cards(rules.deck, number))


@settings(max_examples=300)
@given(small_rules(), numbers)
def test_whole_deals(rules, first):
    batch = classify(rules, NumberChunk(first, 3), most_removed=True)
    for index in range(3):
        position = dealt(rules, first + index)
        most = reference.most_removed(position)
        won = most == rules.removed_in_a_win
        solution = solve(position)
        replay = check(position, solution.moves)
        assert (solution.winnable, solution.most_removed) == (won, most)
        assert (replay.legal, replay.won, replay.removed) == (True, won, most)
        assert (batch.verdicts[index], batch.most_removed[index]) == (won, most)
        assert not (won and why_never_won(rules))


@settings(max_examples=150)
@given(small_rules(), numbers)
def test_verdicts_from_the_narrowest_gate(rules, first):
    with mock.patch.object(engine, "PATIENCE", 0), searching_every_deal():
        verdicts = classify(rules, NumberChunk(first, 3)).verdicts
    assert list(verdicts) == [reference.winnable(dealt(rules, first + n)) for n in range(3)]


@settings(max_examples=200)
@given(small_rules(), numbers, st.randoms(use_true_random=False))
def test_positions_along_a_random_game(rules, number, chance):
    position = dealt(rules, number)
    while moves := position.legal_moves():
        position = position.play(chance.choice(moves))
        assert position_of(rules, position.parts()) == position
        solution = solve(position)
        assert solution.most_removed == reference.most_removed(position)
        assert check(position, solution.moves).won == solution.winnable


@settings(max_examples=150)
@given(small_rules(), numbers)
def test_only_moves(rules, first):
    chunk = NumberChunk(first, 4)
    kinds = rules.kinds
    verdicts = classify(rules, chunk).verdicts
    for index, counted in enumerate(only_moves(rules, chunk)):
        position = dealt(rules, first + index)
        expected = 0
        for move in solve(position).moves if verdicts[index] == WON else ():
            wins = {kinds.count(m.cards): wins for m, wins in winning_moves(position)}
            expected += len(wins) > 1 and sum(wins.values()) == 1
            position = position.play(move)
        assert counted == expected


SUITED_SUMS = """
slots = 9
decks = 2
[[groups]]
sum = 14
count = "2-3"
same_suit = true
[[groups]]
exactly = "Q K"
same_suit = true
park = {park}
"""


@pytest.mark.parametrize("park", ["true", "false"])
def test_counts_that_need_the_high_word(park):
    rules = parse_rules(SUITED_SUMS.format(park=park))
    assert max(field.shift for field in kind_fields(compiled_for_most(rules)).values()) > 100
    batch = classify(rules, NumberChunk(1, 150), most_removed=True)
    expected = [reference.most_removed(dealt(rules, number)) for number in range(1, 151)]
    assert list(batch.most_removed) == expected
    assert max(expected) > 15


def assert_is_shortest(position):
    solution = solve(position, shortest=True)
    assert solution.fewest_moves == reference.fewest_moves(position)
    assert check(position, solution.moves).won == solution.winnable
    return solution.fewest_moves


@settings(max_examples=80)
@given(small_rules(), numbers, st.randoms(use_true_random=False))
def test_the_fewest_moves(rules, number, chance):
    position = dealt(rules, number)
    if (fewest := assert_is_shortest(position)) is not None:
        assert engine_for(rules).fewest_moves(NumberChunk(number, 1)) == [fewest]
    if moves := position.legal_moves():
        assert_is_shortest(position.play(chance.choice(moves)))


UNEVEN = """
slots = 6
ranks = "A 2 3 4 5"
[[groups]]
sum = 6
count = "2-4"
[[groups]]
sum = 12
count = "3-5"
"""


@pytest.mark.parametrize("rules", [parse_rules(UNEVEN), game("cover-up")], ids=["sums", "cover"])
def test_the_fewest_moves_where_the_first_win_is_often_longer(rules):
    wins = [each for each in (solve(dealt(rules, n)) for n in range(50, 61)) if each.winnable]
    saved = [len(win.moves) - assert_is_shortest(win.position) for win in wins]
    assert min(saved) >= 0 and max(saved) > 0
