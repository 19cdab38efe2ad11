import csv
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from elevens import IllegalMoveError, eleven_game, eleven_hint, eleven_odds, solve_eleven
from elevens.cards.numbers import numbered_cards
from elevens.multiplayer.eleven.game import ElevenHand, deck_for
from elevens.multiplayer.eleven.search import best_line
from samples import spell

with (Path(__file__).parents[1] / "expected/eleven.csv").open() as file:
    ROWS = list(csv.DictReader(file))


def dealt(deal, players):
    return ElevenHand.dealt(eleven_game(deal, players, hands=1).deals[0], players)


@pytest.mark.parametrize("row", ROWS, ids=range(len(ROWS)))
def test_reference_scores(cli, row):
    answer = cli("eleven", "solve", row["deal"], "--players", row["players"], "--json").json
    assert answer["scores"] == [int(score) for score in row["scores"].split()]


@pytest.mark.parametrize("players", range(2, 9))
def test_any_play_keeps_the_cards_and_scores_44_a_deck(players):
    random, deck = Random(players), Counter(deck_for(players))
    for deal in range(15):
        hand, captured = dealt(deal, players), ()
        while actions := hand.legal_actions():
            hand = hand.play(random.choice(actions))
            captured += hand.last.captured
            assert Counter(hand.layout + hand.stock + captured) == deck
        assert sum(hand.scores) == (44 if players <= 5 else 88)


@pytest.mark.parametrize("players", range(2, 9))
def test_the_compiled_hands_and_the_hint_agree_with_the_search(players):
    solutions = [solve_eleven(deal, players) for deal in range(100, 120)]
    for seat, tally in enumerate(eleven_odds(players, deals=20, first=100).seats):
        scores = [solution.scores for solution in solutions]
        leads = [each for each in scores if each[seat] == max(each)]
        assert tally.total == sum(each[seat] for each in scores)
        assert tally.total_of_squares == sum(each[seat] ** 2 for each in scores)
        assert tally.wins == sum(each.count(max(each)) == 1 for each in leads)
        assert tally.wins + tally.ties == len(leads)
    for deal, solution in enumerate(solutions, 100):
        hand = dealt(deal, players)
        for turn in solution.turns:
            moves = eleven_hint(hand.layout).moves if hand.layout else []
            hand = hand.play(moves[0].captured if moves else None)
            assert hand.last == turn
        assert eleven_game(deal, players, hands=1).play_out().hands == [hand]


def plain(hand):
    """The final scores with perfect play, by a search that has no table."""
    lines = [plain(hand.play(action)) for action in hand.legal_actions()]
    return max(lines, key=lambda scores: scores[hand.turn], default=hand.scores)


@pytest.mark.parametrize("players", [2, 3, 5])
def test_the_search_agrees_with_one_that_has_no_table(players):
    # Three pairs to choose among at the start, and then low cards that end the choices.
    ranks = [1, 10, 1, 10, 2, 9, 3, 8, 4]
    rest = sorted((Counter(list(range(1, 11)) * 4) - Counter(ranks)).elements())
    deal = " ".join("A23456789T"[rank - 1] for rank in ranks + rest)
    start = dealt(deal, players)
    assert solve_eleven(deal, players).scores == plain(start)

    # The best line is tried first, so a false hit would spoil only the values of the others.
    # These hands have one seat in turn and one stock, and differ in their layouts alone.
    known, gains = {}, set()
    for hand in map(start.play, start.legal_actions()):
        to_come = tuple(end - now for end, now in zip(plain(hand), hand.scores, strict=True))
        assert best_line(hand, known)[0] == to_come
        gains.add(to_come)
    assert len(gains) > 1


def test_illegal_turns():
    hand = dealt(1, 2)  # 3H AS 9S TD 4C 2S 6S 5H 8D
    for action, reason in ((None, "must be made"), (hand.layout[:2], "is 4, not 11")):
        with pytest.raises(IllegalMoveError, match=reason):
            hand.play(action)


def test_hint(cli):
    moves = cli("eleven", "hint", "4S 7C 10D", "5H", "6H", "AS", "--json").json["moves"]
    assert [(move["cards"], move["points"]) for move in moves] == [
        (["AS", "TD"], 3),
        (["4S", "7C"], 2),
        (["5H", "6H"], 2),
    ]
    assert "draw a card" in cli("eleven", "hint", "2 3 4").out


def test_an_imported_deal(cli, tmp_path):
    path = tmp_path / "deal.txt"
    path.write_text(spell(numbered_cards(deck_for(6), 1)))
    assert cli("eleven", "solve", path, "-p", 6, "--json").json["scores"] == [
        16,
        15,
        11,
        14,
        18,
        14,
    ]
    assert "40" in cli("eleven", "solve", path, "-p", 2).refusal


def test_the_highest_card_deals_first_and_the_deal_passes():
    redraws = 0
    for deal in range(40):
        match = eleven_game(deal, 4, hands=5)
        drawing = [0, 1, 2, 3]
        for draw in match.draws:
            assert list(draw) == drawing
            high = max(card.rank for card in draw.values())
            drawing = [player for player, card in draw.items() if card.rank == high]
        (dealer,) = drawing
        redraws += len(match.draws) - 1
        assert match.seating(0) == [(dealer + step) % 4 for step in (1, 2, 3, 4)]
        assert [match.seating(n)[-1] for n in range(5)] == [(dealer + n) % 4 for n in range(5)]
    assert redraws


def test_a_match_gives_each_seat_s_score_to_its_player(cli):
    match = cli("eleven", "match", 2, "--players", 4, "--hands", 3, "--json").json
    first = match["hands"][0]
    assert [first["scores"][(first["dealer"] + seat) % 4] for seat in range(4)] == [8, 11, 11, 14]
    assert sum(match["scores"]) == 3 * 44


def test_odds_are_the_same_on_any_number_of_threads(cli):
    words = ("eleven", "odds", "-p", 3, "--deals", 250_000, "--json", "--jobs")
    odds = cli(*words, 1).json
    assert odds == cli(*words, 3).json
    assert sum(odds["mean_scores"]) == pytest.approx(44)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("solve", 1, "-p", 1), "Eleven is for 2 to 8 players, not 1"),
        (("solve", 1, "-p", 9), "not 9"),
        (("odds", "-p", 9), "not 9"),
        (("play", "-p", 1), "not 1"),
        (("hint", "4S KH"), "KH at position 2 is not in this game's deck"),
        (("hint", "4S 4S 4S"), "appears 3 times"),
        (("match", 1, "--hands", 0), "1 to 1,000 hands"),
    ],
)
def test_refusals(cli, words, message):
    assert message in cli("eleven", *words).refusal


def test_the_library_takes_a_deal_in_any_form(tmp_path):
    names, path = spell(numbered_cards(deck_for(3), 1)).split(), tmp_path / "deal.txt"
    path.write_text("\n".join(names))
    for deal in ("1", names, " ".join(names), path):
        assert replace(solve_eleven(deal, 3), deal="1") == solve_eleven(1, 3)


def test_a_match_states_the_ruling_on_the_cut_and_the_seats(cli):
    said = " ".join(cli("eleven", "match", 1).out.split())
    assert "The cut and the choice of seats change nothing." in said
