"""The players who do not see the stock."""

import pytest
from hypothesis import given, settings

from elevens.blind.players import player_for
from elevens.blind.slots.views import blind_game
from elevens.cards.chunks import CardChunk, NumberChunk
from elevens.cards.numbers import numbered_cards
from elevens.playing import starts
from elevens.playing.replay import check
from elevens.rules.balance import splits_into_groups
from elevens.rules.catalog import game, game_names
from elevens.rules.rule_file import parse_rules
from engines import classify
from strategies import small_rules


def assert_sound(rules, count):
    chunk = NumberChunk(1, count)
    winnable, won = classify(rules, chunk).verdicts, player_for(rules).wins(chunk)
    for at in range(count):
        start = starts.dealt(rules, numbered_cards(rules.deck, 1 + at))
        replay = check(start, player_for(start.rules).moves(start))
        assert replay.legal
        assert not replay.positions[-1].legal_moves()
        assert replay.won == won[at]
    for wins in filter(None, (won, player_for(rules).random_wins(chunk))):
        assert all(mine <= most for mine, most in zip(wins, winnable, strict=True))
        assert rules.has_choices or list(wins) == list(winnable)


@pytest.mark.parametrize("name", game_names())
def test_every_game_is_played_legally_and_to_its_end(name):
    assert_sound(game(name), 10)


@settings(max_examples=40)
@given(small_rules())
def test_so_are_any_rules(rules):
    assert_sound(rules, 5)


@pytest.mark.parametrize(
    ("name", "least"), [("fifteens", 0.91), ("straight-fifteens", 0.996), ("eighteens", 0.66)]
)
def test_the_blind_player_is_strong(name, least):
    assert sum(player_for(game(name)).wins(NumberChunk(10**12, 20_000))) >= least * 20_000


@pytest.mark.parametrize(("name", "share"), [("fifteens", 0.34), ("eighteens", 0.23)])
def test_random_play_wins_its_known_share(name, share):
    wins = player_for(game(name)).random_wins(NumberChunk(1, 40_000))
    assert sum(wins) / len(wins) == pytest.approx(share, abs=0.012)


def test_rules_without_learned_weights_are_played_far_better_than_at_random():
    rules, chunk = game("fifteens", slots=15, decks=2), NumberChunk(1, 1000)
    assert not player_for(rules).is_trained
    assert sum(player_for(rules).wins(chunk)) > 3 * sum(player_for(rules).random_wins(chunk))


def test_weights_go_by_the_structure_of_the_rules_and_not_their_name():
    fifteens, chunk = game("fifteens"), NumberChunk(1, 300)
    renamed = parse_rules(fifteens.source.replace("Fifteens", "Mine"), "mine")
    assert player_for(renamed).wins(chunk) == player_for(fifteens).wins(chunk)
    assert not player_for(game("fifteens", slots=15)).is_trained


def test_random_play_is_seeded_by_the_cards():
    rules = game("fifteens")
    wins = player_for(rules).random_wins(NumberChunk(1, 80))
    as_cards = CardChunk(["x"] * 50, NumberChunk(31, 50).rows(rules.deck))
    assert player_for(rules).random_wins(as_cards) == wins[30:]
    assert set(wins[30:]) == {0, 1}


@pytest.mark.parametrize("decks", [1, 2])
def test_the_count_of_remainders_agrees_with_a_plain_division(decks):
    rules = game("fifteens", decks=decks)
    kinds, answers = rules.kinds, set()
    for number in range(400):
        cards = [card for card in numbered_cards(rules.deck, number) if card.rank < 10]
        counts = kinds.count(cards[: 2 + number % 9])
        if sum(card.rank for card in cards[: 2 + number % 9]) % 15 == 0 or number < 20:
            divides = blind_game(rules).divides(counts)
            assert divides == splits_into_groups(counts, kinds)
            answers.add(divides)
    assert answers == {True, False}
