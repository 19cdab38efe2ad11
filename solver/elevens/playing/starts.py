"""Making a position, of the kind that its rules ask for."""

from collections.abc import Sequence
from functools import lru_cache

from elevens.basics.integers import as_int
from elevens.cards import Card, decode, encode
from elevens.cards._shuffle import numbered_rows
from elevens.cards.deck import check_part_of_deck, check_whole_deck, missing_cards
from elevens.cards.numbers import check_number
from elevens.playing.position import Parts, Position
from elevens.playing.slots import SlotPosition
from elevens.rules.model import Rules


def position_of(rules: Rules, parts: Parts, deal: str = "position") -> Position:
    """The position with these parts and this id, or DealError if play cannot have led to it."""
    position = _kind_for(rules)(
        rules,
        tuple(parts.layout),
        tuple(parts.stock),
        reserve=tuple(parts.reserve),
        waste=tuple(parts.waste),
        redeals=rules.redeals if parts.redeals is None else as_int(parts.redeals),
        unseen=parts.unseen,
        deal=deal,
    )
    return position.remembering(parts.memory) if parts.memory else position


def dealt(rules: Rules, cards: Sequence[Card], deal: str = "cards", unseen: int = 0) -> Position:
    """The start of a game: `cards` are the whole deck in dealing order."""
    fresh, codes = _unshuffled(rules)
    if not unseen and sorted(encode(cards)) == sorted(codes):
        return _shuffled(fresh, rules, tuple(cards), deal)
    check_whole_deck(cards, rules.deck)
    layout, stock = cards[: rules.slots], cards[rules.slots :]
    return position_of(rules, Parts(layout, stock, unseen=unseen), deal)


def partly_seen(rules: Rules, first: Sequence[Card]) -> Position:
    """The start of a game of which only the `first` cards are known: the layout, or more."""
    check_part_of_deck(first, rules.deck)
    rest = missing_cards(first, rules.deck)
    return dealt(rules, [*first, *rest], unseen=len(rest))


def numbered_position(rules: Rules, number: int) -> Position:
    """The start of a numbered deal."""
    check_number(number)
    fresh, codes = _unshuffled(rules)
    return _shuffled(fresh, rules, decode(numbered_rows(codes, number, 1)), str(number))


def _shuffled(fresh: Position, rules: Rules, cards: tuple[Card, ...], deal: str) -> Position:
    """The fresh deck in another order. That cannot break the checks, so they are made once."""
    layout, stock = cards[: rules.slots], cards[rules.slots :]
    return fresh._with(rules=rules, layout=layout, stock=stock, deal=deal)


@lru_cache(maxsize=64)
def _unshuffled(rules: Rules) -> tuple[Position, bytes]:
    parts = Parts(rules.deck[: rules.slots], rules.deck[rules.slots :])
    return position_of(rules, parts), encode(rules.deck)


def _kind_for(rules: Rules) -> type[Position]:
    if rules.has_piles:
        from elevens.playing.piles import PilePosition  # so that a game with slots starts sooner

        return PilePosition
    return SlotPosition
