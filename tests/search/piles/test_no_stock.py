"""The searches that make no moves, against the plain solver and against the search that does."""

import random

import pytest

import elevens
from elevens.cards.chunks import NumberChunk
from elevens.rules.compiled_piles import CompiledPiles
from elevens.search.engine import TABLE_BYTES
from elevens.search.piles import reference
from elevens.search.piles._searcher import PackedPiles, PileSearcher
from elevens.search.piles.engine import rank_rows
from elevens.search.piles.lines import packed_start
from elevens.search.results import LOST, NOT_KNOWN, UNDECIDED, USUAL_LIMITS, WON, Limits
from engines import classify, solve
from pile_samples import dealt, pile_game, played_on, random_rules_with_no_stock, with_groups


def eager_searcher(rules):
    """One that chooses what stays even in a small game, which moves would settle at once."""
    compiled = CompiledPiles(rules, least_width=0, first_look=0)
    return PileSearcher(PackedPiles(compiled), USUAL_LIMITS, TABLE_BYTES)


def verdict_without_a_line(rules, ranks):
    return eager_searcher(rules).decide_rows(ranks, wants_most=False, by_moves=False)[0][0]


@pytest.mark.parametrize("seed", range(3))
def test_small_games_against_the_plain_solver(seed):
    chance, seen = random.Random(seed), set()
    for _ in range(40):
        rules, deals = random_rules_with_no_stock(chance, 2, 4), NumberChunk(seed, 2)
        rows = rank_rows(rules, deals)
        verdicts, most, *_ = eager_searcher(rules).decide_rows(
            rows, wants_most=True, by_moves=False
        )
        expected = [reference.most_removed(dealt(rules, number)) for number in deals.ids]
        assert list(most) == expected, rules
        assert list(verdicts) == [WON if found == rules.goal else LOST for found in expected]
        seen.update(verdicts)
    assert seen == {WON, LOST}


@pytest.mark.parametrize("seed", range(3))
def test_mid_game_against_the_plain_solver(seed):
    chance, seen = random.Random(seed), set()
    for number in range(40):
        rules = random_rules_with_no_stock(chance, 4, 7)
        position = played_on(dealt(rules, number), chance, cards=14)
        verdict = verdict_without_a_line(rules, packed_start(position)[0])
        assert verdict == (LOST if reference.fewest_moves(position) is None else WON), position
        assert solve(position, verdict_only=True).winnable == (verdict == WON)
        seen.add(verdict)
    assert seen == {WON, LOST}


@pytest.mark.parametrize("seed", range(4))
def test_large_games_against_the_search_by_moves(seed):
    """The plain solver cannot reach the sizes at which guesses fail deep down."""
    chance = random.Random(seed)
    for _ in range(40):
        rules = random_rules_with_no_stock(chance, 5, 10)
        rows = rank_rows(rules, NumberChunk(chance.getrandbits(40), 60))
        by_partners, by_moves = (
            eager_searcher(rules).decide_rows(rows, wants_most=True, by_moves=by_moves)[:2]
            for by_moves in (False, True)
        )
        assert by_partners == by_moves, rules


def test_an_uneven_family_is_left_to_the_search_by_moves():
    """No play leaves a four too many. Here it is outside the goal."""
    lines = ['ranks = "4 9"', "pyramid = 1", f"piles = {[1] * 7}", 'goal = "pyramid"']
    rules = with_groups(lines, [(4, 9)])
    assert verdict_without_a_line(rules, bytes([4, 9, 4, 0, 0, 0, 0, 0])) == WON


@pytest.mark.parametrize("name", ["giza", "fourteen-out"])
@pytest.mark.parametrize("nodes", [1, 15, 120, 1000])
def test_the_searches_of_one_question_share_its_limit(name, nodes):
    rules, deals = pile_game(name), NumberChunk(1, 200)
    assert classify(rules, deals, Limits(nodes)).most_nodes <= nodes
    whole = classify(rules, deals, most_removed=True, from_the_start=True)
    cut = classify(rules, deals, Limits(nodes), most_removed=True)
    assert cut.most_nodes <= 2 * nodes  # a verdict, and then the most removed
    assert NOT_KNOWN in cut.most_removed
    assert all(a in (b, UNDECIDED) for a, b in zip(cut.verdicts, whole.verdicts, strict=True))
    pairs = zip(cut.most_removed, whole.most_removed, strict=True)
    assert all(a in (b, NOT_KNOWN) for a, b in pairs)


def test_a_win_keeps_the_nodes_by_which_the_hardest_deals_are_found():
    for found in elevens.find(2, "giza", hardest=True, max_deals=60):
        assert elevens.solve(found.deal, "giza").nodes == found.nodes
