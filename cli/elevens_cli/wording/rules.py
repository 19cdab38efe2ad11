"""How a solitaire is played, for someone who has never seen it. It all follows from its Rules."""

from elevens import Rules
from elevens.basics.english import counted, joined
from elevens.cards import rank_name
from elevens.rules.forms import number_word
from elevens.rules.piles import PileRules
from elevens_cli.wording.playing import never_won_line

PARKING = (
    "To park a card is to move it to the reserve, and its slot is refilled. "
    "Parked cards wait there until they make a whole group, and then leave together."
)
_NAMED_RANKS = (1, 11, 12, 13)


def how_to_play(rules: Rules) -> list[str]:
    """What the rules' one line takes for granted, in paragraphs."""
    play = _with_piles(rules) if isinstance(rules, PileRules) else _with_slots(rules)
    return [*play, *_values(rules)]


def what_follows(rules: Rules) -> list[str]:
    """Whether it can be won, and whether skill counts."""
    lines = [never] if (never := never_won_line(rules)) else []
    if rules.has_choices:
        return [*lines, "Choices can matter: the order of moves may change the result."]
    return [*lines, "Choices do not matter: every order of moves ends alike."]


def _with_slots(rules: Rules) -> list[str]:
    deal = f"Deal {counted(rules.slots, 'card')} face up, one to a slot; the rest are the stock."
    if rules.cover:
        return [deal, "A move deals a card from the stock onto each card of one such group."]
    move = (
        "A move removes one such group, and the stock refills its slots, the lowest first. Once "
        "the stock is gone, play on with what is left."
    )
    goal = f"You win by removing all {'the other ' if rules.leave else ''}{rules.goal} cards."
    return [deal, f"{move} {goal}", *([PARKING] if rules.parked_groups else [])]


def _with_piles(rules: PileRules) -> list[str]:
    laid = []
    if rules.pyramid:
        rows = counted(rules.pyramid, "row")
        laid.append(f"a pyramid of {rows}, in which the two cards below a card cover it")
    if rules.piles:
        laid.append(f"{counted(len(rules.piles), 'pile')}, in which each card covers the last")
    lines = [
        f"Deal {counted(rules.slots, 'card')} face up: {'; then '.join(laid)}. A card is open "
        "when nothing covers it. A move removes open cards, and nothing is refilled."
    ]
    return [*lines, _stock(rules)] if rules.has_waste else lines


def _stock(rules: PileRules) -> str:
    turned = "its top card" if rules.draw == 1 else f"{number_word(rules.draw)} of its cards"
    if rules.open_stock:
        is_open = "The tops of the stock and of the waste are both open."
    else:
        is_open = "The top of the waste is open, but the stock's is not."
    if rules.redeals:
        times = "at will" if rules.endless else f"up to {counted(rules.redeals, 'time')}"
        end = f"Once the stock is empty, a redeal turns the waste over, {times}."
    else:
        end = "The waste is never turned over."
    return f"The rest are the stock, and a draw turns {turned} onto the waste. {is_open} {end}"


def _values(rules: Rules) -> list[str]:
    """What the cards without a number count, of those that are in a sum."""
    values = [f"{rank_name(rank)} is {rank}" for rank in _NAMED_RANKS if rank in rules.summed_ranks]
    return [f"In a sum, {joined(values)}."] if values else []
