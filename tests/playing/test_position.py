"""Play by the rules. A model worked the expected positions out from those rules."""

import pytest

from elevens import DealError, IllegalMoveError, check, deal, game, in_progress
from elevens.playing.position import Parts
from elevens.playing.starts import position_of
from samples import DEAL_D, cards_of, spell


def start(name="elevens", **changes):
    return deal(DEAL_D, game(name, **changes))


def test_the_lowest_slot_is_refilled_first():
    after = start().play("AS TC")
    assert spell(after.layout) == "3S 4S TS QH JH AD 5H 9D JC"
    assert (after.removed, len(after.stock)) == (2, 41)


def test_cover_up_covers():
    after = start("cover-up").play("TC AS").play("TS AD")
    assert [spell(pile) for pile in after.piles[:6:2]] == ["TC 3S", "AS TS 7C", "JH"]


def test_covering_with_what_is_left_wins():
    layout = "AC TC 2C 9C 3C 8C JC QC KC"
    end = in_progress(layout, "4C 7C", "cover-up").play("J Q K")
    assert (end.won, end.removed, spell(end.layout[6:])) == (True, 52, "4C 7C KC")


def test_block_ten_is_won_with_the_tens_left():
    position = in_progress("TC TD TH TS 5C 5D", "", "block-ten")
    assert not position.won
    assert position.play("5 5").won


def test_parked_cards_leave_together_and_count_only_then():
    position = start("pysol-elevens").play("QH").play("JH")
    assert (spell(position.reserve), position.removed, len(position.stock)) == ("QH JH", 0, 41)
    with pytest.raises(IllegalMoveError, match="JC cannot be parked beside QH JH"):
        position.play("JC")
    end = in_progress("KC", "", "pysol-elevens", reserve="JD QD").play("KC")
    assert (end.reserve, end.won) == ((), True)


@pytest.mark.parametrize(
    ("name", "move", "reason"),
    [
        ("elevens", "TC 4S", "the sum of TC 4S is 14, not 11"),
        ("elevens", "AS AD 9D", "AS AD 9D is not two of A–10 that sum to 11"),
        ("elevens", "QH JH", "QH JH is not a legal group"),
        ("elevens", "TC AH", "AH is not in the layout"),
        ("elevens", "TC TC", "TC is not in the layout that often"),
        ("suit-elevens", "TC AS", "TC AS are not of one suit"),
        ("eighteens", "QH 4S 5H 3S", "the sum of 4S 5H 3S is 12, not 18"),
    ],
)
def test_an_illegal_move_says_why(name, move, reason):
    replay = check(start(name), [move])
    assert (replay.legal, replay.first_illegal, replay.reason) == (False, 1, reason)


@pytest.mark.parametrize(
    ("name", "layout", "stock", "message"),
    [
        ("elevens", "AC TC AC TD", "", "AC appears twice, at slot 1 and slot 3"),
        ("elevens", "A A A A A", "", "the rank A appears 5 times"),
        ("elevens", "AC 2C", "", "50 cards no longer in play cannot have left in legal groups"),
        ("fifteens", "9 7", "", "impossible position"),
        ("suit-elevens", "A T", "", "A has no suit, and suits matter"),
        ("simple-tens", "KC", "", "KC at slot 1 is not in this game's deck"),
    ],
)
def test_impossible_positions_are_refused(name, layout, stock, message):
    with pytest.raises(DealError, match=message):
        in_progress(layout, stock, name)


def test_no_slot_is_empty_while_there_is_a_stock():
    """The readers refill such slots with a warning, so no public call meets this guard."""
    with pytest.raises(DealError, match="slot 3 is empty, but the stock is not"):
        position_of(game(), Parts(cards_of("AC TC"), cards_of("2C 9C")))


def test_no_game_that_lays_out_every_card_has_a_stock():
    """The readers refuse it first, in words of their own."""
    with pytest.raises(DealError, match="Giza has neither"):
        position_of(game("giza"), Parts(cards_of("KC"), cards_of("KD")))
