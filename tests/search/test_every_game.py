"""One suite for every rule file in games/: a game joins it by existing."""

import random
from collections import Counter
from itertools import combinations, islice

import pytest

from elevens.cards.chunks import CardChunk, NumberChunk
from elevens.cards.numbers import LAST_NUMBER, numbered_cards
from elevens.errors import IllegalMoveError
from elevens.position import Position
from elevens.replay import check
from elevens.rules.catalog import game, game_names
from elevens.search import reference
from elevens.search._scan import can_scan
from elevens.search.engine import VECTOR_FORMS, classify, solve
from elevens.search.results import WON

GAMMA = 0x9E3779B97F4A7C15


@pytest.fixture(params=game_names())
def rules(request):
    return game(request.param)


def dealt(rules, number):
    return Position.dealt(rules, numbered_cards(rules.deck, number))


@pytest.mark.parametrize("decks", [1, 2])
def test_every_line_replays_to_what_is_claimed(rules, decks):
    rules = game(rules, decks=decks)
    batch = classify(rules, NumberChunk(1, 24 // decks), most_removed=True)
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
        position = Position(rules, cards[: rules.slots], cards[rules.slots :])
        if len(cards) <= 28 and (moves := position.legal_moves()):
            position = position.play(chance.choice(moves))
            if position.legal_moves():
                yield position


def test_search_equals_the_reference_solver_in_mid_game(rules):
    positions = list(islice(mid_game_positions(rules), 15))
    assert len(positions) == 15
    for position in positions:
        assert position.removed and position.stock and position.legal_moves()
        assert solve(position).most_removed == reference.most_removed(position)


def test_legal_moves_are_the_groups_that_the_rules_accept(rules):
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


@pytest.mark.parametrize("form", VECTOR_FORMS)
@pytest.mark.parametrize("decks", [1, 2])
def test_every_vector_form_equals_the_scalar_search(rules, decks, form, monkeypatch):
    if not can_scan(form):
        pytest.skip(f"this processor lacks {form}; emulated512 tests the widest logic")
    monkeypatch.setenv("ELEVENS_VECTOR", form)
    rules = game(rules, decks=decks)
    carries = (2**30 - 5 - 3 * GAMMA) % 2**64  # a state passes 2^30 in the middle of a vector
    ranges = [(0, 1), (7, 63), (100, 65), (carries, 33), (LAST_NUMBER - 16, 17), (2**63, 131)]
    for first, count in ranges if decks == 1 else ranges[3:5]:
        numbers = NumberChunk(first, count)
        cards = CardChunk([""] * count, numbers.rows(rules.deck))
        scanned, plain = (classify(rules, c, most_removed=True) for c in (numbers, cards))
        assert (scanned.verdicts, scanned.most_removed) == (plain.verdicts, plain.most_removed)
