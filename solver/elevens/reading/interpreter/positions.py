"""The one way in for a position: from what was told to what it is, known whole or in part."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile

from elevens.basics.english import counted
from elevens.basics.errors import DealError
from elevens.basics.naming import argument, function
from elevens.cards import Card, spell
from elevens.cards.deck import check_part_of_deck, missing_cards
from elevens.cards.spelling import Gap, as_layout
from elevens.playing.position import Parts, Position, check_suits_given
from elevens.playing.starts import position_of
from elevens.reading.interpreter.told import Told
from elevens.rules.model import Rules
from elevens.rules.piles import PileRules

_MOST_NAMED = 8


@dataclass(frozen=True)
class Placed:
    """A position, and what was left open or taken for granted."""

    position: Position
    stock_given: bool = True  # if not, the order of its stock means nothing
    assumed: str = ""  # as a sentence for the player
    redeals_unknown: bool = False  # then it has them all, which may be too many


def position_told(told: Told, rules: Rules, in_sight: bool) -> Placed:
    """The position. If `in_sight`, a layout with no stock is what a player sees."""
    if Gap.UNKNOWN in told.layout[: rules.slots]:
        raise DealError(
            f"slot {told.layout.index(Gap.UNKNOWN) + 1} is unknown, but all {rules.slots} lie "
            "face up; write its card, or - if it is empty"
        )
    try:
        layout = list(as_layout(told.layout))
    except DealError as error:
        raise DealError(f"layout: {error}") from None
    if not (layout or told.stock):
        raise DealError("the layout has no cards")
    if isinstance(rules, PileRules):
        return _with_piles(told, layout, rules, in_sight)
    if len(layout) > rules.slots:
        have = counted(len(layout), "slot")
        advice = f"see {argument('game')} and {argument('slots')}"
        raise DealError(f"the layout has {have}, but {rules.title} has {rules.slots}; {advice}")
    if (
        told.redeals is not None
        or told.waste_size is not None
        or (told.has_sizes and not told.stock)
    ):
        follows = f"its stock's size follows from {argument('removed')}"
        raise DealError(f"{rules.title} has no waste, and {follows}")
    if in_sight and told.stock in (None, [None]):  # "Stock: ??" says nothing
        position = seen_position(rules, layout, told.removed, told.reserve)
        return Placed(position, False, _assumption(position, told.removed is not None))
    return Placed(_checked(_with_slots(told, layout, rules), told))


def use_hint() -> str:
    """The advice for one who does not know every card."""
    return f"{function('hint')} advises from the cards that you can see"


def _no_stock() -> DealError:
    if_gone = f"{argument('stock', 'none')} if it is gone, or in a file Stock: none"
    return DealError(f"no stock was given ({if_gone}); {use_hint()}")


def _checked(position: Position, told: Told) -> Position:
    """The position of a whole stock, unless what else was told disagrees with it."""
    gone = missing_cards(position.cards, position.rules.deck) if told.removed else []
    if told.removed and sorted(c.rank for c in told.removed) != sorted(c.rank for c in gone):
        raise DealError(
            f"{argument('removed')} is for a layout alone; "
            "the cards that are named are not those that the deal or the stock shows to have gone"
        )
    if told.stock_size not in (None, len(position.stock)):
        raise DealError(f"the stock has {len(position.stock)} cards, not {told.stock_size}")
    return position


def _with_slots(told: Told, layout: list[Card | None], rules: Rules) -> Position:
    """Any unknown cards of the stock must be all the cards that are not named."""
    layout += [None] * (rules.slots - len(layout))
    if told.stock is None and all(layout) and len(rules.deck) > rules.slots:
        raise _no_stock()
    given = list(told.stock or ())
    stock = list(filter(None, takewhile(bool, given)))
    unseen: Sequence[Card] = ()
    if len(stock) < len(given):
        named, later = [*filter(None, layout), *stock, *told.reserve], given[len(stock) :]
        check_part_of_deck([*named, *filter(None, later)], rules.deck)
        unseen = missing_cards([*named, *(told.removed or ())], rules.deck)
        if len(unseen) != len(later):
            raise DealError(
                f"the stock has {counted(given.count(None), 'unknown card')}, but "
                f"{len(unseen) - len(later) + given.count(None)} of the deck are not named; to say "
                f"which have gone, give the layout alone, with {argument('removed')}"
            )
    for slot, card in enumerate(layout):  # as the rules say
        layout[slot] = card or (stock.pop(0) if stock else None)
    return position_of(rules, Parts(layout, (*stock, *unseen), told.reserve, unseen=len(unseen)))


def _with_piles(told: Told, layout: list[Card | None], rules: PileRules, in_sight: bool) -> Placed:
    """Nothing refills a gap here, so a card in the wrong slot is another game."""
    if told.reserve:
        raise DealError(f"{spell(told.reserve)} cannot be parked in {rules.title}")
    stock, waste = told.stock or (), told.waste
    # Rows at the bottom may be left out, unless a card of the stock might then be taken for theirs.
    if len(layout) not in accumulate(rules.row_sizes) or (stock and not rules.has_waste):
        places = len(layout) + (0 if rules.has_waste else len(stock))
        advice = "; write - for each card that has gone" if places < rules.slots else ""
        have = counted(places, "slot")
        raise DealError(f"the layout has {have}, but {rules.title} has {rules.slots}{advice}")
    sizes = (told.stock_size in (None, len(stock)), told.waste_size in (None, len(waste)))
    is_whole = None not in (*stock, *waste) and all(sizes)
    if is_whole and (told.stock is not None or not (in_sight or told.stock_size)):
        if told.stock is None and rules.has_waste and told.stock_size is None:
            raise _no_stock()
        parts = Parts(
            layout, list(filter(None, stock)), (), list(filter(None, waste)), told.redeals
        )
        position, stock_given, assumed = _checked(position_of(rules, parts), told), True, ""
    else:
        from elevens.playing.sight import assumption, position_in_sight  # slow to load

        is_all_told = told.stock is not None and None not in stock and told.stock_size is None
        position = position_in_sight(
            rules,
            layout,
            stock,
            waste,
            removed=told.removed,
            stock_size=len(stock) if is_all_told else told.stock_size,
            waste_size=told.waste_size,
            redeals=told.redeals,
        )
        stock_given = False
        assumed = assumption(position, None not in (told.stock_size, told.waste_size))
    has_begun = position.waste or len(position.cards) < len(rules.deck)
    is_unknown = bool(has_begun and position.scene().redeals and told.redeals is None)
    return Placed(position, stock_given, assumed, is_unknown)


def seen_position(
    rules: Rules,
    layout: Sequence[Card | None],
    removed: Sequence[Card] | None = None,
    reserve: Sequence[Card] = (),
) -> Position:
    """The position that a player describes; the order of its stock means nothing.

    With an empty slot the stock is gone, and so is every card not given. With a full layout and
    `removed` not known, nothing is taken to have gone. Raises DealError if it is impossible.
    """
    showing = [card for card in layout if card]
    known = [*showing, *reserve, *(removed or ())]
    places = [f"slot {slot}" for slot, card in enumerate(layout, 1) if card]
    places += ["the reserve"] * len(reserve)
    places += [f"removed card {n}" for n in range(1, len(removed or ()) + 1)]
    check_part_of_deck(known, rules.deck, places)
    check_suits_given(known, rules)
    unseen = missing_cards(known, rules.deck)
    if len(showing) == rules.slots:
        return position_of(rules, Parts(layout, unseen, reserve, unseen=len(unseen)))
    short = f"{counted(len(showing), 'card')} in {counted(rules.slots, 'slot')}"
    if rules.cover:
        raise DealError(f"{short}, but no slot of {rules.title} is ever empty")
    if removed is not None and unseen:
        named = spell(unseen) if len(unseen) <= _MOST_NAMED else counted(len(unseen), "card")
        raise DealError(f"with {short} the stock is gone, but that leaves {named} unaccounted for")
    try:
        return position_of(rules, Parts(layout, (), reserve))
    except DealError as error:
        raise DealError(f"with {short} the stock must be gone; {error}") from None


def _assumption(position: Position, removed_given: bool) -> str:
    if None in position.layout:
        showing = counted(sum(card is not None for card in position.layout), "card")
        slots = counted(position.rules.slots, "slot")
        return f"With {showing} in {slots}, the stock is taken to be gone."
    if not removed_given and position.stock and position.legal_moves():
        return f"Assumed: no card has gone yet. If some have, name them with {argument('removed')}."
    return ""
