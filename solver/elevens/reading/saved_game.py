"""The file in which `play` saves a game: one JSON object that needs no other file to open."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from elevens.basics.english import quoted
from elevens.basics.errors import DealError, InputError
from elevens.basics.naming import function
from elevens.cards import Card
from elevens.cards.spelling import parse_cards
from elevens.playing.moves import Move, turn_named
from elevens.playing.position import Memory, Parts, Position
from elevens.playing.starts import position_of
from elevens.rules.catalog import game, game_names
from elevens.rules.model import Rules
from elevens.rules.rule_file import parse_rules

KIND = "elevens saved game"
ONZE_KIND = "elevens saved game of Onze"  # another sort of file, which `multiplayer` reads
FORMAT = 1
# Format 2 adds `unseen`: the stock's cards whose order is not known. Only a game that has such
# cards is saved so, since an older release would take their order for true.
FORMAT_WITH_UNSEEN = 2
# Format 3 adds `memory`, for a game with a waste whose unknown cards do not just end the stock.
FORMAT_WITH_MEMORY = 3

_T = TypeVar("_T")


@dataclass(frozen=True)
class SavedGame:
    """A game's id, the position from which it began, and the moves played since."""

    id: str
    start: Position
    moves: tuple[Move, ...] = ()

    def text(self) -> str:
        """The file's content."""
        start, rules = self.start, self.start.rules
        fields = {
            "kind": KIND,
            "format": FORMAT,
            "game": rules.name,
            "slots": rules.slots,
            "decks": rules.decks,
            "rule_file": rules.source,
            "deal": self.id,
            "layout": [str(card) if card else None for card in start.layout],
            "stock": list(map(str, start.stock)),
            "reserve": list(map(str, start.reserve)),
            "moves": [move.to_dict() for move in self.moves],
        }
        if rules.has_waste:
            fields |= {"waste": list(map(str, start.waste)), "redeals_left": start.redeals}
        if memory := start.parts().memory:
            fields["format"] = FORMAT_WITH_MEMORY
            fields["memory"] = {
                "unknown": sorted(memory.unknown),
                "unmet": sorted(memory.unmet),
                "maybe_gone": list(map(str, memory.maybe_gone)),
            }
        elif start.unseen:
            fields["format"] = FORMAT_WITH_UNSEEN
            fields["stock"] = list(map(str, start.stock[: -start.unseen]))
            fields["unseen"] = list(map(str, start.stock[-start.unseen :]))
        return json.dumps(fields) + "\n"

    @classmethod
    def from_fields(cls, fields: Mapping[str, object]) -> "SavedGame":
        """The game in a file's JSON object, with every move checked."""
        if fields.get("kind") == ONZE_KIND:
            raise DealError(f"this is a saved game of Onze; {function('onze_session')} opens it")
        if fields.get("format") not in (FORMAT, FORMAT_WITH_UNSEEN, FORMAT_WITH_MEMORY):
            found = quoted(fields.get("format"))
            raise DealError(f"this release reads saved games of format 1 to 3, not {found}")
        try:
            has_unseen = fields["format"] == FORMAT_WITH_UNSEEN
            unseen = _list(fields, "unseen") if has_unseen else []
            rules = _rules(fields)
            start = position_of(
                rules,
                Parts(
                    tuple(
                        None if card is None else _card(card) for card in _list(fields, "layout")
                    ),
                    tuple(map(_card, _list(fields, "stock") + unseen)),
                    tuple(map(_card, _list(fields, "reserve"))),
                    waste=tuple(map(_card, _list(fields, "waste"))) if rules.has_waste else (),
                    redeals=field_of(fields, "redeals_left", int) if rules.has_waste else None,
                    unseen=len(unseen),
                    memory=_memory(fields) if fields["format"] == FORMAT_WITH_MEMORY else None,
                ),
            )
            return cls(field_of(fields, "deal", str), start, _moves(start, _list(fields, "moves")))
        except InputError as error:
            raise DealError(f"the saved game is damaged: {error}") from None


def is_save(fields: Mapping[str, object]) -> bool:
    """Whether a JSON object is a saved game, even one that has lost its `kind`."""
    if fields.get("kind") in (KIND, ONZE_KIND):
        return True
    has_marks = "rule_file" in fields or ("format" in fields and "winnable" not in fields)
    return has_marks and "layout" in fields and "moves" in fields


def _rules(fields: Mapping[str, object]) -> Rules:
    """The rules that the file carries; the built-in game itself if they are just that."""
    name = field_of(fields, "game", str)
    if not name.isprintable():
        raise DealError(f"game: {quoted(name)} is not a name")
    rules = parse_rules(field_of(fields, "rule_file", str), name)
    if name in game_names() and game(name).fingerprint == rules.fingerprint:
        rules = game(name)
    return game(rules, slots=field_of(fields, "slots", int), decks=field_of(fields, "decks", int))


def _memory(fields: Mapping[str, object]) -> Memory:
    memory = field_of(fields, "memory", dict)
    unknown, unmet = (
        frozenset(_checked(place, int, "a place") for place in _list(memory, name))
        for name in ("unknown", "unmet")
    )
    return Memory(unknown, unmet, tuple(map(_card, _list(memory, "maybe_gone"))))


def _moves(position: Position, entries: list[object]) -> tuple[Move, ...]:
    moves = []
    for number, entry in enumerate(entries, 1):
        try:
            fields = _checked(entry, dict, "it")
            slots = [_checked(slot, int, "a slot") - 1 for slot in _list(fields, "slots")]
            turn = turn_named(fields.get("cards"))
            move = position.move(turn) if turn else position.move_at(slots)
            if not turn and move.cards != tuple(map(_card, _list(fields, "cards"))):
                raise DealError(f"its slots hold other cards, {move}")
        except InputError as error:
            raise DealError(f"move {number}: {error}") from None
        moves.append(move)
        position = position.play(move)
    return tuple(moves)


def _card(value: object) -> Card:
    cards = parse_cards(_checked(value, str, "a card"))
    if len(cards) != 1:
        raise DealError(f"{quoted(value)} is not one card")
    return cards[0]


def _list(fields: Mapping[str, object], key: str) -> list[object]:
    return field_of(fields, key, list)


def field_of(fields: Mapping[str, object], key: str, kind: type[_T]) -> _T:
    if key not in fields:
        raise DealError(f"{key} is missing")
    return _checked(fields[key], kind, key)


def _checked(value: object, kind: type[_T], what: str) -> _T:
    if isinstance(value, kind) and isinstance(value, bool) == (kind is bool):
        return value
    raise DealError(f"{what} cannot be {quoted(value)}")
