"""JSON and JSON Lines: lists of cards or deals, records, Solvitaire's form, and our saves."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, islice

from elevens.errors import DealError
from elevens.formats import saved_game
from elevens.formats.columns import KNOWN_NAMES, Columns, choose_columns, plain_name
from elevens.formats.context import ReadContext
from elevens.formats.deal_numbers import may_be_cards, means_numbers
from elevens.formats.limits import MAX_COLUMNS, MAX_JSON_DEPTH
from elevens.formats.line_kinds import count_cards
from elevens.formats.named_game import GAME_FIELDS, NamedGame, from_fields
from elevens.formats.raw_entry import Entry
from elevens.position import Position
from elevens.wording import quoted

_PILES = "tableau piles"
_ENVELOPES = ("deals", "seeds", "games", "data", "items", "results", "records", "rows")
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_NOT_BRACKETS = re.compile(rf'{_STRING}|[^"\[\]{{}}]+')
# What people leave in JSON: comments, a code fence, and a comma before a closing bracket.
_LENIENCE = re.compile(rf"({_STRING})|(?://|#|```)[^\n]*|/\*[^*]*+(?:\*(?!/)[^*]*+)*+(?:\*/)?")
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])")
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_MOST_SHAPES = 256  # sets of keys whose columns are remembered


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if fields.setdefault(key, value) is not value and fields[key] != value:
            raise DealError(f"a JSON object has two values for {quoted(key)}")
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_unique, strict=False)


def parse_json(text: str, first_line: int = 1) -> list[object]:
    """The one or more values in the text."""
    if text.count("[") + text.count("{") > MAX_JSON_DEPTH:
        steps = (1 if bracket in "[{" else -1 for bracket in _NOT_BRACKETS.sub("", text))
        if any(depth > MAX_JSON_DEPTH for depth in accumulate(steps)):
            raise DealError(f"JSON may be nested at most {MAX_JSON_DEPTH} deep")
    with suppress(ValueError, RecursionError):
        return [_DECODER.decode(text)]
    for pattern in (_LENIENCE, _LAST_COMMA):
        text = pattern.sub(lambda match: match[1] or re.sub(".", " ", match[0]), text)
    values, at = [], 0
    try:
        while (gap := _BETWEEN_VALUES.match(text, at)) and gap.end() < len(text):
            value, at = _DECODER.raw_decode(text, gap.end())
            values.append(value)
    except json.JSONDecodeError as error:
        place = f"column {error.colno}"
        if "\n" in text.strip():
            place = f"line {first_line + error.lineno - 1}, {place}"
        cause = (
            "it is cut off" if error.pos >= len(text.rstrip()) else error.msg.removesuffix(" at")
        )
        raise DealError(f"not valid JSON at {place}: {cause[0].lower()}{cause[1:]}") from None
    except DealError:
        raise
    except (ValueError, RecursionError):
        raise DealError("not valid JSON: a number is too long, or the nesting too deep") from None
    return values


def solvitaire_json(position: Position) -> str:
    """The position in Solvitaire's form, whose stock is dealt from its end."""
    piles = [[str(card).replace("T", "10")] if card else [] for card in position.layout]
    stock = [str(card).replace("T", "10") for card in reversed(position.stock)]
    return json.dumps({_PILES: piles, "stock": stock})


class JsonReader:
    """Turns JSON values into entries."""

    def __init__(self, context: ReadContext) -> None:
        self._context = context
        self._columns: dict[tuple[str, ...], Columns] = {}

    def read_document(self, text: str) -> Iterator[Entry]:
        """The entries of a file that is one value, or several one after another."""
        values = parse_json(text)
        if len(values) != 1:
            return (self._item(value, number, "item") for number, value in enumerate(values, 1))
        return self._unfold(values[0], None)

    def read_lines(self, lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
        """The entries of JSON Lines."""
        for number, line in lines:
            try:
                for value in parse_json(line):
                    yield self._entry(value, number, "line")
            except DealError as error:
                yield Entry(number, error=str(error))

    def _unfold(self, value: object, outer: Mapping[str, object] | None) -> Iterator[Entry]:
        """The entries of a whole document, or of the list of deals in its `outer` object."""
        if isinstance(value, list) and not self._is_one_deal(value):
            about = {key: outer[key] for key in GAME_FIELDS if key in outer} if outer else {}
            game = from_fields({key: _text(each) for key, each in about.items()})
            for number, item in enumerate(value, 1):
                entry = self._item(item, number, "item")
                entry.game = entry.game or game
                yield entry
        elif isinstance(value, dict) and self._maps_ids_to_deals(value):
            for number, (name, item) in enumerate(value.items(), 1):
                yield replace(self._item(item, number, "item"), id=name)
        elif isinstance(value, dict) and (inner := self._wrapped(value)) is not None:
            yield from self._unfold(inner, value)
        else:
            yield self._entry(value, 1, "")

    def _is_one_deal(self, items: list[object]) -> bool:
        size = len(self._context.deck)
        if not 0 < len(items) <= 3 * size or any(map(_is_record, items)):
            return False
        texts = [_text(item) for item in items]
        if all(map(means_numbers, texts)):
            return bool(self._context.options.cards) or may_be_cards(texts, size)
        counts = [len(self._context.options.scan(text)) for text in texts]
        return (max(counts) <= 1 and not any(":" in t for t in texts)) or sum(counts) == size

    def _names_a_deal(self, fields: Mapping[str, object]) -> bool:
        names = set(map(plain_name, fields))
        if column := self._context.options.column:
            return plain_name(column) in names
        return bool(names & (KNOWN_NAMES | {_PILES}) - {"id", "name", "label"})

    def _maps_ids_to_deals(self, fields: Mapping[str, object]) -> bool:
        if len(fields) < 2 or self._names_a_deal(fields):
            return False
        size, options = len(self._context.deck), self._context.options
        first = list(islice(fields.values(), 9))
        deals = sum(
            self._names_a_deal(value)
            if isinstance(value, dict)
            else size < 2 * count_cards(_text(value), options) < 3 * size
            for value in first
        )
        return 2 * deals > len(first)

    def _wrapped(self, fields: Mapping[str, object]) -> object | None:
        """What an envelope such as {"deals": [...]} holds."""
        if self._names_a_deal(fields):
            return None
        inside = {key: each for key, each in fields.items() if isinstance(each, list | dict)}
        inside = {key: each for key, each in inside.items() if key.lower() in _ENVELOPES} or inside
        if len(inside) != 1:
            return None
        (inner,) = inside.values()
        return None if isinstance(inner, list) and self._is_one_deal(inner) else inner

    def _item(self, value: object, number: int, unit: str) -> Entry:
        try:
            return self._entry(value, number, unit)
        except DealError as error:
            return Entry(number, unit, error=str(error))

    def _entry(self, value: object, number: int, unit: str) -> Entry:
        if not isinstance(value, dict):
            return Entry(number, unit, deal=_text(value))
        if value.get("kind") == saved_game.KIND:
            saved = saved_game.SavedGame.from_fields(value)
            game = NamedGame(saved.start.rules.name, saved.start.rules, binding=True)
            return Entry(number, unit, saved.id, saved=saved, game=game)
        if not 0 < len(value) <= MAX_COLUMNS:
            raise DealError(f"an object must have from 1 to {MAX_COLUMNS:,} keys")
        piles = next((key for key in value if plain_name(key) == _PILES), None)
        fields = _from_solvitaire(value, piles) if piles else value
        names, row = tuple(fields), [_text(each) for each in fields.values()]
        entry = self._columns_for(names, row).entry(number, unit, row)
        entry.ordered = piles is not None
        return entry

    def _columns_for(self, names: tuple[str, ...], row: Sequence[str]) -> Columns:
        if names not in self._columns:
            if len(self._columns) == _MOST_SHAPES:
                self._columns.clear()
            self._columns[names] = choose_columns(names, [row], self._context)
        return self._columns[names]


def _from_solvitaire(fields: Mapping[str, object], piles: str) -> dict[str, object]:
    """The record with its layout and stock as we have them."""
    ours = {"layout" if key == piles else key: value for key, value in fields.items()}
    stock = next((key for key in ours if plain_name(key) == "stock"), "stock")
    cards, layout = ours.get(stock, []), ours["layout"]
    if not (isinstance(cards, list) and isinstance(layout, list)):
        raise DealError(f"in Solvitaire's form, {piles!r} and 'stock' are lists")
    if any(isinstance(pile, list) and len(pile) > 1 for pile in layout):
        raise DealError("a tableau pile has several cards, so this is not a game of our family")
    return ours | {stock: cards[::-1]}


def _is_record(value: object) -> bool:
    return isinstance(value, dict) and _card_text(value) is None


def _card_text(fields: Mapping[str, object]) -> str | None:
    """The card of an object such as the Deck of Cards API's; None if it is not one."""
    named = {key.lower(): value for key, value in fields.items()}
    if isinstance(code := named.get("code"), str) and len(code) <= 3:
        return code
    rank, suit = named.get("rank", named.get("value")), named.get("suit")
    return f"{rank} of {suit}" if isinstance(rank, str | int) and suit is not None else None


def _text(value: object) -> str:
    """A value as a cell. JSON's own notation will do: brackets and quotes only part cards."""
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        value = [_card_text(item) or item if isinstance(item, dict) else item for item in value]
    if isinstance(value, dict):
        value = _card_text(value) or value
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text if text.isascii() else text.encode(errors="replace").decode()  # no lone surrogate
