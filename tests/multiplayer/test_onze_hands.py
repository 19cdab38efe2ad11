import csv
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

import onze_reference as plain
from elevens import Card, onze_hand, onze_odds, onze_score
from elevens.basics.statistics import binomial_p_value
from elevens.cards import encode
from elevens.cards.numbers import numbered_cards
from elevens.multiplayer.onze.melds import search_for
from elevens.multiplayer.onze.odds import exact_chance
from elevens.multiplayer.onze.rules import DECK, contract_of

with (Path(__file__).parents[1] / "expected/onze_hands.csv").open() as file:
    ROWS = list(csv.DictReader(file))
POOLS = (
    plain.DECK,
    [card for card in plain.DECK if card[0] in "A2345" or card == "JK"],
    [card for card in plain.DECK if card[0] in "AQK" or card == "JK"],
    [card for card in plain.DECK if card[1] in "SK"],
    [card for card in plain.DECK if card[0] in "5678" and card[1] != "C"],
)
HAND = "7C JK JK 9S 9H 9D 2C 4D JS KH 5S"


def seeded_hands(count):
    random = Random(count)
    for number in range(count):
        hand = random.sample(POOLS[number % len(POOLS)], random.randint(5, 15))
        yield hand, number % 7 + 1, number % 4 == 0


def names(cards):
    return [str(card) for card in cards]


def judged(hand, round, any_suit, **more):
    return onze_hand(" ".join(hand), round, any_suit=any_suit, **more)


@pytest.mark.parametrize("row", ROWS, ids=range(len(ROWS)))
def test_reference_hands(cli, row):
    answer = cli("onze", "hand", row["hand"], "--round", row["round"], "--json").json
    assert answer["cards_short"] == int(row["cards_short"])
    assert plain.is_contract(answer["melds"], int(row["round"])) == (row["cards_short"] == "0")
    assert Counter(card for meld in answer["melds"] for card in meld) <= Counter(answer["cards"])


def test_the_search_agrees_with_brute_force():
    for case in seeded_hands(280):
        assert judged(*case).cards_short == plain.cards_short(*case), case


def test_helpers_are_exactly_the_cards_left_that_bring_the_contract_nearer():
    for hand, round, any_suit in seeded_hands(70):
        now = judged(hand, round, any_suit)
        left = Counter(plain.DECK) - Counter(hand)
        nearer = {
            card: copies
            for card, copies in left.items()
            if judged([*hand, card], round, any_suit).cards_short < now.cards_short
        }
        assert {str(card): copies for card, copies in now.helpers.items()} == nearer, hand


def test_the_deck_can_supply_the_cards_short_and_the_melds_are_legal():
    for hand, round, any_suit in seeded_hands(700):
        now = judged(hand, round, any_suit)
        places = 3 * now.contract.sets + 4 * now.contract.runs
        assert sum(len(m.cards) for m in now.melds + now.partial_melds) == places - now.cards_short
        for _ in range(now.cards_short):
            hand.append(str(max(now.helpers)))
            now = judged(hand, round, any_suit)
        melds = [names(meld.cards) for meld in now.melds]
        assert plain.is_contract(melds, round, any_suit), hand
        assert Counter(card for meld in melds for card in meld) <= Counter(hand)


def test_the_throw_is_the_best_of_the_cards_that_cost_nothing():
    for hand, round, any_suit in seeded_hands(350):
        now = judged(hand, round, any_suit)
        worth = {}
        for card in hand if now.cards_short else ():
            rest = list(hand)
            rest.remove(card)
            after = judged(rest, round, any_suit, seen=card)
            if after.cards_short == now.cards_short:
                outs = sum(after.helpers.values())
                worth[card] = (card not in plain.WILD, 3 * outs + plain.points(card))
        assert worth.get(str(now.throw)) == max(worth.values(), default=None), hand


def test_the_winner_lays_as_few_wild_cards_as_possible():
    melds = onze_hand("JK JK AH 7C 7D 9S 9H 9D KC KH KS", 1).melds
    assert [str(meld) for meld in melds] == ["9S 9H 9D", "KC KH KS"]


def test_advice_on_the_discard(cli):
    def advice(*more):
        return cli("onze", "hand", *HAND.split(), "--round", 1, *more)

    assert "Take the 7♦: it completes the contract." in advice("--discard", "7d").out
    assert advice("--discard", "JK", "--json").json["take"] is False  # a set needs two naturals
    assert "7D" not in advice("--seen", "7D 7D", "--json").json["helpers"]
    assert "Ruling: a run is of one suit" in advice().out


def test_a_run_mixes_suits_only_when_allowed(cli):
    words = ("onze", "hand", "2C 3D 4H 5S 9C 9D 9H KC KD 7S JH", "-r", 2, "--json")
    assert (cli(*words).json["cards_short"], cli(*words, "--any-suit").json["cards_short"]) == (
        2,
        0,
    )


def test_a_short_hand_is_judged_with_a_warning(cli):
    outcome = cli("onze", "hand", "7C 7D 7H 9S 9H 9D", "-r", 1, "--json")
    assert outcome.json["cards_short"] == 0
    assert "deals 11 cards, and the hand has 6" in outcome.err


def seeded_counts(count):
    random = Random(count)
    while count:
        pool = random.choice([*POOLS, [c for c in plain.DECK if c[1] == "S" or c in plain.WILD]])
        cards, any_suit = random.sample(pool, 24), random.random() < 0.25
        melds = judged(cards[:17], random.choice([1, 2, 3, 3, 5, 6, 7]), any_suit).melds
        if melds:
            count -= 1
            yield cards[-random.randint(3, 7) :], [names(meld.cards) for meld in melds], any_suit


def test_the_least_count_agrees_with_brute_force():
    all_wild = (["5S", "6S", "TS", "KD", "AH", "QD", "JD"], [["JK", "AD", "JK", "JK"]], False)
    # Both runs want the 6S, and only the second gains by having it.
    rivals = (["6S", "5S", "KD"], [["2S", "3S", "4S", "5S"], ["7S", "8S", "9S", "TS"]], False)
    for hand, melds, any_suit in (all_wild, rivals, *seeded_counts(250)):
        found = onze_score(" ".join(hand), [" ".join(meld) for meld in melds], any_suit=any_suit)
        assert found.score == plain.least_count(hand, melds, any_suit), (hand, melds)
        assert found.score == sum(map(plain.points, names(found.left)))
        laid = [card for cards in found.laid_off for card in cards]
        assert sorted(names((*laid, *found.free, *found.left))) == sorted(hand)


def test_the_least_count_where_long_runs_leave_too_few_places():
    random = Random(1)
    for _ in range(150):
        lows = {suit: random.randint(0, 2) for suit in random.choice(["S", "SC"])}
        melds = [[r + suit for r in plain.RANKS[low : low + 11]] for suit, low in lows.items()]
        pool = ["JK", "JK", "JK", "AD", "AH", "AS", "2S", "QS", "KS", "2C", "KC", "9D"]
        hand = random.sample(pool, 6)
        found = onze_score(" ".join(hand), [" ".join(meld) for meld in melds])
        assert found.score == plain.least_count(hand, melds), (hand, melds)


@pytest.mark.parametrize(
    ("hand", "melds", "score"),
    [
        ("JK AC KH AD 9D", "7C 7D 7H / 4S 4S 4H", 39),  # a set takes the wild cards
        ("AC KH 9D", "7C 7D JK / 4S 4S AH", 9),  # two free cards
        ("7S 8S AD KD", "2S 3S 4S 5S", 10),  # a wild card bridges the gap
        ("AS 2H", "TS JS QS KS", 22),  # aces are low
        ("8S 3D", "JK 5S 6S 7S", 0),
        ("3S KD", "5S 6S 7S JK", 3),  # the joker is the eight, as it was laid
        ("3S KD", "7S 6S 5S JK", 0),  # written downwards, it is the four
        ("9S KD", "5S 8S JK 7S", 0),  # out of order, but it can only be the six
        ("JK KS", "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS", 10),  # the joker goes, not the king
    ],
)
def test_counts_worked_out_from_the_rules(cli, hand, melds, score):
    assert cli("onze", "score", *hand.split(), "--melds", melds, "--json").json["score"] == score


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("hand", HAND, "-r", 8), "Onze has rounds 1 to 7, not 8"),
        (("hand", HAND, "-r", 0), "not 0"),
        (("hand", "7C 7C 7C 2D", "-r", 1), "7C appears 3 times"),
        (("hand", "JK JK JK JK JK", "-r", 1), "JK appears 5 times"),
        (("hand", "7C 7C 2D", "-r", 1, "--discard", "7C"), "discard card 1"),
        (("hand", HAND, "-r", 1, "--discard", "7D 8D"), "the discard is one card"),
        (("hand", HAND, "-r", 1, "--discard", "7X"), "--discard: card 1"),
        (("hand", "7 7 7", "-r", 1), "has no suit"),
        (("hand", "", "-r", 1), "no cards were given"),
        (("score", "2C", "--melds", "7C JK JK"), "at least two not wild"),
        (("score", "2C", "--melds", "AC AD AH"), "at least two not wild"),
        (("score", "2C", "--melds", "JS QS KS AS"), "aces are low"),
        (("score", "2C", "--melds", "2S 3S 4H 5S"), "of one suit"),
        (("score", "2C", "--melds", "7C 7D 7H 9S 9H 9D"), "put / between melds"),
        (("score", "2C", "--melds", "7C 7D 7H / 9S 9H 9X"), "meld 2: card 3"),
        (("score", "2C", "--melds", "6S 5S 7S JK"), "in order"),
        (("score", "7C", "--melds", "7C 7C 7D"), "7C appears 3 times"),
        (("score", "2C", "--melds", "7C 7D 7H", "-r", 1), "round 1 asks for 2 sets"),
        (("score", "2C", "--melds", " / "), "no cards"),
        (("odds", "--deals", 0), "at least 1"),
    ],
)
def test_refusals(cli, words, message):
    assert message in cli("onze", *words).refusal


@pytest.mark.parametrize("round", [1, 3, 4, 7])
def test_sampled_odds_agree_with_the_exact(round):
    contract, hands = contract_of(round), 400_000
    dealt = onze_odds(contract.round, deals=hands, jobs=1)[0].hands[0]
    assert binomial_p_value(dealt, hands, float(exact_chance(contract))) > 0.001


def test_sampled_hands_are_the_tops_of_the_numbered_deals(cli):
    words = ("onze", "odds", "-r", 6, "--deals", 200, "--from", 50, "--json")
    expected = Counter(
        onze_hand(numbered_cards(DECK, n)[:12], 6).cards_short for n in range(50, 250)
    )
    assert +Counter(dict(enumerate(cli(*words).json["hands_by_cards_short"]))) == expected


def test_odds_are_the_same_on_any_number_of_threads(cli):
    words = ("onze", "odds", "-r", 2, "--deals", 120_000, "--jobs")
    assert cli(*words, 1) == cli(*words, 3)


@pytest.mark.parametrize(
    "melds",
    [
        "7C 7D AH / 2S 3S 4S 5S",
        "7C 7D AH, 2S 3S 4S 5S",
        "7C, 7D, AH; 2S,3S,4S,5S",
        [["7C", "7D", Card(1, "H")], "2S 3S 4S 5S"],
    ],
)
def test_melds_as_people_write_them(melds):
    # The seven, six and joker are laid off, the king goes for the wild ace, and the nine is left.
    assert onze_score(["7S", "9D", "KH", "JK", "6S"], melds).score == 9


@pytest.mark.parametrize(("discard", "take"), [(Card(7, "S"), True), ("2S", False), (None, None)])
def test_a_discard_is_a_card_or_its_name_or_nothing(discard, take):
    assert onze_hand(["7C", "7D", "9S", "9H", "9D"], 1, discard=discard).take is take


def test_of_equally_near_ways_the_finished_set_is_shown():
    hand = onze_hand("2C 3D 4H 5S 7C 7D JK KH QS 9D 9C", 2)
    assert (hand.cards_short, str(hand.partial_melds[0])) == (3, "7C 7D JK")


@pytest.mark.parametrize("round", range(1, 8))
def test_the_way_shown_is_as_near_as_any_and_hides_no_finished_meld(round):
    """Where none is shown, no meld of the hand may leave the rest of the contract as near."""
    contract, hidden = contract_of(round), 0
    for number in range(60):
        cards = numbered_cards(DECK, number)[: contract.dealt]
        hand = onze_hand(cards, round)
        shown = [card for meld in hand.partial_melds for card in meld.cards]
        if not hand.cards_short:
            continue
        assert not Counter(shown) - Counter(cards)
        assert len(shown) + hand.cards_short == 3 * contract.sets + 4 * contract.runs
        assert onze_hand(shown, round).cards_short == hand.cards_short
        if any(len(meld.cards) == 3 + meld.is_run for meld in hand.partial_melds):
            first = list(map(str, hand.partial_melds[0].cards))
            assert plain.is_set(first) or plain.is_run(first)
            continue
        for is_run, wanted in ((False, contract.sets), (True, contract.runs)):
            others = replace(
                contract, sets=contract.sets - (not is_run), runs=contract.runs - is_run
            )
            for meld in combinations(cards, 3 + is_run) if wanted else ():
                if (plain.is_run if is_run else plain.is_set)(list(map(str, meld))):
                    rest = encode((Counter(cards) - Counter(meld)).elements())
                    hidden += search_for(others).cards_short(rest) == hand.cards_short
    assert not hidden
