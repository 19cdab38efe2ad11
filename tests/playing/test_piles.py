"""Rule files with piles, and play by their rules.

A model worked the expected positions out from those rules.
"""

import pickle
import random
from dataclasses import replace

import pytest

import elevens
from elevens import DealError, IllegalMoveError, RulesError
from pile_samples import dealt, random_pile_rules
from samples import spell

pytestmark = pytest.mark.filterwarnings("ignore:the layout stops after slot")

STOCK, WASTE = 52, 53  # the slots of their top cards, which docs/piles.md counts from 1
PAIRS = [{"of_a_kind": 2}]
# Deal 1 of Pyramid. Its last row is JD JH JC 7H 3D 4D 6S, and its stock starts AC KS TC 2D.
START = elevens.deal(1, "pyramid")


def ending(layout, stock="", waste="", redeals=0, game="pyramid"):
    return elevens.in_progress(layout, stock, game, waste=waste, redeals=redeals)


def test_which_cards_cover_which():
    rules = elevens.game({"pyramid": 3, "piles": [2, 2, 1], "groups": PAIRS})
    pyramid = ((1, 2), (3, 4), (4, 5), (), (), ())
    assert rules.covered_by == (*pyramid, (9,), (10,), (), (), ())
    assert (rules.slots, rules.stock_size, rules.row_sizes) == (11, 41, (1, 2, 3, 3, 2))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"pyramid": 10}, "pyramid: must be from 1 to 9"),
        ({"pyramid": 7, "slots": 28}, "slots: does not go with"),
        ({"pyramid": 7, "cover": True}, "cover: does not go with"),
        ({"pyramid": 7, "decks": 2}, "has one deck"),
        ({"pyramid": 7, "ranks": "A-6"}, "needs 28 cards, the deck has 24"),
        ({"pyramid": 7, "goal": "peak"}, 'goal: must be "deck", "layout" or "pyramid"'),
        ({"pyramid": 7, "redeals": -1}, "redeals: must be from 0 to 9"),
        ({"piles": 8}, "piles: must list the cards in each pile"),
        ({"piles": [4, 0]}, "piles: must list"),
        ({"piles": [1] * 14}, "the limit is 13"),
        ({"piles": [4] * 13, "redeals": 1}, "no stock to redeal"),
        ({"slots": 9, "redeals": 1}, "redeals: is only for"),
        ({"pyramid": 7, "groups": [{"of_a_kind": 3}]}, "one or two cards, not 3"),
        ({"pyramid": 7, "groups": [{"sum": 5, "count": 2, "same_suit": True}]}, "same_suit"),
    ],
)
def test_a_bad_rule_file_is_refused_by_its_key(keys, message):
    with pytest.raises(RulesError, match=message):
        elevens.game({"groups": PAIRS} | keys)


def test_whatever_can_change_a_verdict_changes_the_fingerprint():
    shapes = [
        {"slots": 6},
        {"pyramid": 3},
        {"piles": [3, 3]},
        {"piles": [2, 4]},
        {"pyramid": 3, "redeals": 1},
        {"pyramid": 3, "goal": "layout"},
        {"pyramid": 3, "ranks": "A-Q"},
    ]
    marks = [elevens.game({"groups": PAIRS} | keys).fingerprint for keys in shapes]
    assert len(set(marks)) == len(shapes)
    same = {"pyramid": 3, "redeals": 0, "goal": "deck", "title": "Mine", "groups": PAIRS}
    assert elevens.game(same).fingerprint == marks[1]


def test_a_card_opens_when_both_below_it_have_gone():
    after = START.play("7H 6S")
    assert 18 not in after.open_cards  # 3S still lies under 3D
    after = after.play("draw").play("KS").play("3D TC")
    assert spell(after.open_cards.values()) == "3S JD JH JC 4D 2D AC"
    assert after.removed == 3  # the stock's king and ten are no part of the goal


def test_the_tops_of_the_stock_and_the_waste_pair():
    position = ending("KC", "4C 5C", "9C 8C")
    assert position.move("9C 4C").slots == (STOCK, WASTE)
    assert [str(move) for move in position.play("9C 4C").legal_moves()] == ["KC", "5C 8C", "draw"]


def test_a_redeal_gives_the_stock_in_its_old_order():
    position = elevens.check(START, "draw 24 times, redeal").positions[-1]
    assert (position.stock, position.waste, position.redeals) == (START.stock, (), 1)
    assert not position.is_fresh


def test_only_the_strict_game_wants_the_stock_cleared_too():
    assert ending("KC", "KD").play("KC").won
    strict = ending("KC", "KD", game="pyramid-strict").play("KC")
    assert (strict.won, strict.removed, strict.play("KD").won) == (False, 51, True)


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (ending("4C 9C -"), "4C 9C", "4C is covered by 9C"),
        (START, "KS", "KS is in the stock, but not on top"),
        (START, "JD 7H", "the sum of JD 7H is 18, not 13"),
        (START, "redeal", "the stock still holds 24 cards"),
        (START.play("7H 6S"), "7H 6D", "7H is not in play"),
        (ending("4C", "", "9C"), "draw", "the stock is empty"),
        (ending("4C", "", "9C"), "redeal", "no redeal is left"),
        (ending("KC", redeals=1), "redeal", "the waste is empty"),
        (elevens.deal(1, "giza"), "draw", "Giza has no stock"),
        (elevens.deal(1), "draw", "Elevens has no draw"),
    ],
)
def test_an_illegal_move_is_told_why(position, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        position.move(move)


def test_a_rank_that_could_be_two_open_cards_is_not_guessed():
    position = elevens.check(START, "draw, KS, draw").positions[-1]  # 2D is on the stock
    with pytest.raises(DealError, match="3 open cards could be J"):
        position.move("J 2")
    assert position.move("JH 2").slots == (22, STOCK)


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        (("- 4C 9C",), "slot 1 is empty, but still covered by 4C and 9C"),
        (("4C",), "cannot have left in legal groups"),
        (("KC", "KD", "KD"), "KD appears twice, at stock card 1 and waste card 1"),
        (("KC", "", "", 3), "from 0 to 2 in Pyramid, not '3'"),
        (("KC", "KD", "", 0, "giza"), "Giza has no waste and no redeals"),
    ],
)
def test_an_impossible_position_is_refused(parts, reason):
    with pytest.raises(DealError, match=reason):
        ending(*parts)


def test_a_position_keeps_its_kind_through_pickle():
    position = START.play("draw")
    assert pickle.loads(pickle.dumps(position)).legal_moves() == position.legal_moves()


def test_in_any_game_a_card_is_open_just_if_no_later_one_is_drawn_over_it():
    chance = random.Random(1)
    for number in range(40):
        # House rules change which cards a move may take, and may let the game go on for ever.
        usual = {"overlap": False, "open_stock": True, "draw": 1, "endless": False}
        position = dealt(replace(random_pile_rules(chance), **usual), number)
        while moves := position.legal_moves():
            spots = [spot for spot in position.spots() if spot.card]
            for place, spot in enumerate(spots):
                later = spots[place + 1 :]
                over = [o for o in later if abs(o.x - spot.x) < 1 and abs(o.y - spot.y) < 1]
                assert spot.is_open == (not over)
            position = position.play(chance.choice(moves))


def test_a_refilled_layout_has_spots_too():
    spots = elevens.deal(1).spots()
    assert [(spot.x, spot.y, spot.is_open) for spot in spots[2:4]] == [(2, 0, True), (0, 1, True)]
