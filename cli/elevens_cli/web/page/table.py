"""A position as the data from which the card table (web/app/table/table.js) draws it."""

from typing import Any

from elevens import Move, Position, Rules
from elevens.basics.english import counted, one_line
from elevens.cards import Card
from elevens.playing.geometry import Spot
from elevens.playing.moves import DRAW, STOCK, WASTE
from elevens.playing.pictures import rules_lines
from elevens_cli.wording.moves import move_text, symbols, taken
from elevens_cli.wording.rules import PARKING

Data = dict[str, Any]

_UNKNOWN = "??"
_COVERING = (
    "To cover a group is to deal a card from the stock onto each of its cards. "
    "A number such as (+2) beside a slot counts the cards that lie under its top one."
)
_DRAWING = (
    "To draw is to turn cards from the top of the stock onto the waste, whose top card is open."
)
_REDEALING = "To redeal is to turn the waste over once the stock is empty, as a new stock."


def table_data(position: Position, start: Position, line: bool = False) -> Data:
    """The table. Cards are counted from `start`, as they are in every sentence about it."""
    rules, scene = position.rules, position.scene(line)
    heap_slots = {heap.slot for heap in scene.heaps}
    tops = [spot for spot in position.spots(line) if spot.slot in heap_slots]
    # The heaps from which no move takes a card have no spot, and show only their size.
    sizes = {heap.name: len(heap.cards) for heap in scene.heaps if heap.slot is None}
    return {
        "spots": [_spot_data(spot, position) for spot in scene.spots],
        "tops": [_spot_data(spot, position) for spot in tops],
        "overlapping": scene.overlapping,
        "stock": sizes.get("stock"),
        "reserve": _reserve_data(position.reserve, rules),
        "redeals": scene.redeals,
        "removed": removed_since(start, position),
        "goal": to_remove(start),
        "verb": taken(rules).title(),
    }


def empty_table(rules: Rules) -> Data:
    """A layout with no cards on it yet."""
    places = enumerate(rules.places())
    spots = [Spot(slot, x, y, None, True, f"slot {slot + 1}") for slot, (x, y) in places]
    return {
        "spots": [vars(spot) | {"name": spot.name.capitalize()} for spot in spots],
        "tops": [],
        "overlapping": rules.has_piles,
        "reserve": _reserve_data((), rules),
    }


def to_remove(start: Position) -> int:
    """How many more cards a win takes."""
    return max(0, start.rules.goal - start.removed_earlier)


def removed_since(start: Position, position: Position) -> int:
    """How many of those have gone."""
    return min(position.removed - start.removed_earlier, to_remove(start))


def title_text(rules: Rules) -> str:
    """The game's title, with the size of a built-in one if that has been changed."""
    slots, decks = rules.built_in or (rules.slots, rules.decks)
    changed = [counted(rules.slots, "slot")] * (rules.slots != slots)
    changed += [counted(rules.decks, "deck")] * (rules.decks != decks)
    return one_line(f"{rules.title} ({', '.join(changed)})" if changed else rules.title)


def rules_text(rules: Rules) -> list[str]:
    """The rules, a paragraph an item, with what the words for its moves mean."""
    first, *others = map(one_line, rules_lines(rules))
    meanings = {
        PARKING: rules.parked_groups,
        _COVERING: rules.cover,
        _DRAWING: rules.has_waste,
        _REDEALING: rules.redeals,
    }
    return [first, *(words for words, applies in meanings.items() if applies), *others]


def move_words(move: Move, times: int = 1) -> str:
    """A move as an order: "Remove 10♠ A♦", or "Draw 3 times"."""
    if move.is_turn:
        return move_text(move, symbols, times).capitalize()
    return f"{move.verb.title()} {symbols(move.cards)}"


def slots_to_mark(move: Move) -> tuple[int, ...]:
    """The slots that a picture marks for a move: its cards', or the pile that it turns."""
    if move.is_turn:
        return (STOCK,) if move == DRAW else (WASTE,)
    return move.slots


def _spot_data(spot: Spot, position: Position) -> Data:
    is_unknown = spot.card is None and (spot.slot in position.hidden or spot.under > 0)
    card = _UNKNOWN if is_unknown else str(spot.card) if spot.card else None
    is_open = spot.slot in position.choosable_cards
    return vars(spot) | {"card": card, "name": spot.name.capitalize(), "is_open": is_open}


def _reserve_data(parked: tuple[Card, ...], rules: Rules) -> list[str | None]:
    """A place for each card that can wait there."""
    places = max(map(len, rules.parked_groups), default=1) - 1
    return [*map(str, parked), *[None] * (places - len(parked))]
