"""One suite for every rule file in games/: a game joins it by existing."""

import random
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import combinations, islice

import pytest

from elevens.basics.errors import IllegalMoveError
from elevens.cards import JOKER, encode
from elevens.cards.chunks import CardChunk, NumberChunk
from elevens.cards.numbers import LAST_NUMBER, numbered_cards
from elevens.playing import starts
from elevens.playing.position import Parts
from elevens.playing.replay import check
from elevens.playing.starts import position_of
from elevens.rules.catalog import game, game_names
from elevens.search.piles import reference as pile_reference
from elevens.search.results import WON
from elevens.search.slots import reference
from elevens.search.slots._scan import can_scan
from elevens.search.slots.ways import VECTOR_FORMS
from engines import classify, solve, winning_lines
from pile_samples import PILE_GAMES, REFILLED_GAMES, played_on

GAMMA = 0x9E3779B97F4A7C15


@pytest.fixture(params=game_names())
def rules(request):
    return game(request.param)


@pytest.fixture(params=REFILLED_GAMES)
def refilled(request):
    return game(request.param)


@pytest.fixture(params=PILE_GAMES)
def piled(request):
    return game(request.param)


def dealt(rules, number):
    return starts.dealt(rules, numbered_cards(rules.deck, number))


def test_every_line_replays_to_what_is_claimed(rules):
    assert_lines_replay(rules)


def test_so_does_every_line_with_two_decks(refilled):
    assert_lines_replay(game(refilled, decks=2))


def assert_lines_replay(rules):
    batch = classify(rules, NumberChunk(1, 24 // rules.decks), most_removed=True)
    for index, (verdict, most) in enumerate(zip(batch.verdicts, batch.most_removed, strict=True)):
        position = dealt(rules, 1 + index)
        solution = solve(position)
        replay = check(position, solution.moves)
        assert replay.moves == solution.moves
        assert replay.won == solution.winnable == (verdict == WON)
        assert replay.removed == solution.most_removed == most


def some_cards_left(rules, chance):
    """The deck, shuffled, less random groups until 28 cards or fewer are left, if that can be."""
    cards = chance.sample(rules.deck, len(rules.deck))
    groups = sorted(rules.groups | rules.parked_groups)
    while len(cards) > 28:
        faces = Counter(map(rules.face, cards))
        if not (fitting := [group for group in groups if Counter(group) <= faces]):
            break
        for face in chance.choice(fitting):
            cards.remove(next(card for card in cards if rules.face(card) == face))
    return tuple(chance.sample(cards, len(cards)))


def mid_game_positions(rules):
    """Positions one random move on from such cards, where there is still a move to make."""
    chance = random.Random(rules.name)
    for _ in range(500):
        cards = some_cards_left(rules, chance)
        position = position_of(rules, Parts(cards[: rules.slots], cards[rules.slots :]))
        if len(cards) <= 28 and (moves := position.legal_moves()):
            position = position.play(chance.choice(moves))
            if position.legal_moves():
                yield position


def test_search_equals_the_reference_solver_in_mid_game(refilled):
    positions = list(islice(mid_game_positions(refilled), 15))
    assert len(positions) == 15
    for position in positions:
        assert position.removed and position.stock and position.legal_moves()
        assert solve(position).most_removed == reference.most_removed(position)


def test_search_equals_the_reference_solver_near_the_end_with_piles(piled):
    chance = random.Random(piled.name)
    for number in range(1, 7):
        start = dealt(piled, number)
        late = check(start, solve(start).moves).positions[-6:][0]
        position = played_on(late, chance, len(late.cards) - 1)  # and astray from the best line
        if len(position.stock) + len(position.waste) <= 14:
            assert solve(position).most_removed == pile_reference.most_removed(position)


def test_legal_moves_with_piles_are_what_the_rules_accept(piled):
    position = played_on(dealt(piled, 2), random.Random(1), cards=48)
    slots = [spot.slot for spot in position.spots()]
    accepted = []
    for some in [*combinations(slots, 1), *combinations(slots, 2)]:
        with suppress(IllegalMoveError):
            accepted.append(position.move_at(some))
    for word in ("draw", "redeal"):
        with suppress(IllegalMoveError):
            accepted.append(position.move(word))
    assert accepted
    assert Counter(position.legal_moves()) == Counter(accepted)


def test_legal_moves_are_the_groups_that_the_rules_accept(refilled):
    rules = refilled
    position = dealt(game(rules, slots=min(rules.slots, 11)), 5)

    def faces(move):
        return tuple(sorted(map(rules.face, move.cards)))

    accepted = set()
    for size in range(1, 12):
        for slots in combinations(range(position.rules.slots), size):
            try:
                accepted.add(faces(position.move_at(slots)))
            except IllegalMoveError:
                continue
    assert sorted(map(faces, position.legal_moves())) == sorted(accepted)


@cache
def solved_singly(rules, first, count):
    solutions = [solve(dealt(rules, number)) for number in range(first, first + count)]
    return bytes(s.winnable for s in solutions), bytes(s.most_removed for s in solutions)


@pytest.mark.parametrize("form", VECTOR_FORMS)
@pytest.mark.parametrize("decks", [1, 2])
def test_every_vector_form_equals_the_scalar_search(refilled, decks, form, monkeypatch):
    if not can_scan(form):
        pytest.skip(f"this processor lacks {form}; emulated512 tests the widest logic")
    monkeypatch.setenv("ELEVENS_VECTOR", form)
    rules = game(refilled, decks=decks)
    carries = (2**30 - 5 - 3 * GAMMA) % 2**64  # a state passes 2^30 in the middle of a vector
    ranges = [(0, 1), (7, 63), (100, 65), (carries, 33), (LAST_NUMBER - 16, 17), (2**63, 131)]
    for first, count in ranges if decks == 1 else ranges[3:5]:
        numbers = NumberChunk(first, count)
        for chunk in (numbers, CardChunk([""] * count, numbers.rows(rules.deck))):
            scanned = classify(rules, chunk, most_removed=True)
            assert (scanned.verdicts, scanned.most_removed) == solved_singly(rules, first, count)


@pytest.mark.parametrize("form", list(filter(can_scan, VECTOR_FORMS)))
def test_more_deals_than_the_scan_takes_at_once(form, monkeypatch):
    monkeypatch.setenv("ELEVENS_VECTOR", form)
    rules, numbers = game("tens"), NumberChunk(10**9, 1300)
    for chunk in (numbers, CardChunk([""] * 1300, numbers.rows(rules.deck))):
        scanned = classify(rules, chunk, most_removed=True)
        assert (scanned.verdicts, scanned.most_removed) == solved_singly(rules, 10**9, 1300)


@pytest.mark.parametrize("name", ["elevens", "fifteens"])
def test_a_chunk_that_is_not_of_the_deck_is_refused(name):
    cards = NumberChunk(1, 1).rows(game(name).deck)
    with pytest.raises(ValueError, match="not of the game's deck"):
        classify(game(name), CardChunk([""], encode([JOKER]) + cards[1:]))
    with pytest.raises(ValueError, match="whole decks"):
        classify(game(name), CardChunk([""], cards[1:]))


def test_winning_lines_are_those_of_solve(rules):
    solutions = [solve(dealt(rules, number)) for number in range(20, 26)]
    expected = [solution.moves if solution.winnable else () for solution in solutions]
    assert winning_lines(rules, NumberChunk(20, 6)) == expected
