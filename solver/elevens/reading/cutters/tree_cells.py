"""A JSON value as the cell of a table, with any cards in it spelt out."""

import json
from collections.abc import Mapping, Sequence

from elevens.basics.english import quoted
from elevens.basics.errors import DealError
from elevens.cards import Card
from elevens.cards.printouts import card_of_fields
from elevens.cards.spelling import scan
from elevens.reading.card_order import (
    ORDER_NAMES,
    check_none_has_gone,
    gives_another_deal,
    is_in_order,
    two_orders,
)
from elevens.reading.containers.json_values import LongList, LongObject, as_json
from elevens.reading.labels import plain_name
from elevens.reading.limits import DEAL_TOO_LONG

_KEYED_CARDS = range(20, 400)  # the sizes of an object that may have a card under each key
_NOT_OF_A_CARD = frozenset(("deal", "seed", "cards", "layout", "stock"))
_CONTAINERS = frozenset((dict, list))


def cell_text(value: object) -> str:
    """A value as a cell. JSON's own notation will do: brackets and quotes only part cards."""
    if isinstance(value, str) and value.isascii():
        return value
    if isinstance(value, DealError):
        raise value
    if isinstance(value, LongList | LongObject):
        raise DealError(DEAL_TOO_LONG)
    if isinstance(value, list):
        value = _cards_of_objects(value)
    elif isinstance(value, dict):
        value = keyed_cards(value) or card_in(value) or value
    if value is None:
        return ""
    text = value if isinstance(value, str) else as_json(value)
    return text if text.isascii() else text.encode(errors="replace").decode()  # no lone surrogate


def loose_text(value: object) -> str:
    """As `cell_text`, for a value that may turn out to be no concern of ours."""
    try:
        return cell_text(value)
    except DealError:
        return "…" if isinstance(value, LongList | LongObject | DealError) else json.dumps(value)


def card_in(value: object) -> str | None:
    """The card of an object such as the Deck of Cards API's; None if it is not one."""
    if not isinstance(value, dict) or not _NOT_OF_A_CARD.isdisjoint(map(str.lower, value)):
        return None
    return card_of_fields(value)


def keyed_cards(fields: Mapping[str, object]) -> list[str] | None:
    """The cards of an object that has one in each key, or under each; else None."""
    if len(fields) not in _KEYED_CARDS or not isinstance(fields, dict):
        return None
    keys, values = list(fields), [card_in(each) or _flat(each) for each in fields.values()]
    in_keys, in_values = _cards(keys), _cards(values)
    if in_keys and in_values and in_keys != in_values and set(in_keys) == set(in_values):
        raise DealError("its keys are one deal, and its values another; keep one of them")
    if in_keys and gives_another_deal(values, keys):
        raise DealError(two_orders("their values"))
    if in_keys:
        return keys
    if in_values and all(map(str.isdecimal, keys)) and not is_in_order(keys):
        raise DealError(two_orders("their keys"))
    return values if in_values else None


def _cards_of_objects(items: Sequence[object]) -> list[object]:
    """The list with each card's object, however deep, replaced by its name."""
    if _CONTAINERS.isdisjoint(map(type, items)):
        return list(items)
    cards = [_cards_of_objects(i) if isinstance(i, list) else card_in(i) or i for i in items]
    objects = [
        i for i, card in zip(items, cards, strict=True) if isinstance(i, dict) and card is not i
    ]
    if objects:
        for key in dict.fromkeys(key for each in objects for key in each):
            places = [str(item.get(key)) if isinstance(item, dict) else "" for item in items]
            check_none_has_gone(key, places)
            if plain_name(key) == "row":
                rows = [int(place) for place in places if place.isdecimal()]
                disagree = rows != sorted(rows)
            elif plain_name(key) in ORDER_NAMES:
                disagree = not is_in_order(places)
            else:
                disagree = gives_another_deal(places, list(map(str, cards)))
            if disagree:
                raise DealError(two_orders(quoted(key)))
    return cards


def _flat(value: object) -> str:
    return " ".join(map(str, value[:4])) if isinstance(value, list) else str(value)[:100]


def _cards(texts: Sequence[str]) -> list[Card]:
    """The cards, if nearly every text is one with a suit."""
    found = [tokens[0] for tokens in map(scan, texts) if len(tokens) == 1]
    cards = [token for token in found if isinstance(token, Card) and token.suit]
    return cards if 4 * len(cards) > 3 * len(texts) else []
