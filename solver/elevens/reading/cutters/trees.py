"""The one walker for trees: from a JSON value, through its envelopes and lists, to each entry.

["TC", "4S", …]                        one deal
{"id": "a", "cards": "TC 4S …"}        one deal, a *record*; "cards" is its *own key*
[8, "TC 4S …", {"seed": 9}]            many deals
{"a": "TC 4S …", "b": "4C QD …"}       ids mapped to deals
{"id": ["a", "b"], "seed": [8, 9]}     a table, with a list for each column
{"version": 2, "deals": [8, 9]}        an *envelope*
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain, islice

from elevens.basics.english import quoted
from elevens.basics.errors import DealError
from elevens.basics.naming import argument
from elevens.reading.bulk.feed import Feed
from elevens.reading.bulk.notations import json_spans
from elevens.reading.containers.grids import Row
from elevens.reading.containers.json_values import (
    LongList,
    LongObject,
    Series,
    comments,
    parse_document,
    parse_json,
    values_as_lines,
)
from elevens.reading.context import Context
from elevens.reading.cutters.card_rows_finding import find_card_table
from elevens.reading.cutters.deal_rows import table_with_names
from elevens.reading.cutters.tree_cells import cell_text, keyed_cards, loose_text
from elevens.reading.cutters.tree_shapes import (
    Fields,
    Shapes,
    check_keys,
    is_a_list_of_numbers,
    is_number,
    two_keys,
)
from elevens.reading.entry import Entry, Field
from elevens.reading.labels import Role, plain_name, role_of
from elevens.reading.limits import HEAD_ROWS, MAX_COLUMNS
from elevens.reading.named_game import NamedGame, from_fields
from elevens.reading.roles import roles_of_record
from elevens.reading.saved_game import SavedGame, is_save
from elevens.writing.other_programs import PILES

_MOST_FIELDS_OF_A_CARD = 20
_NOTES = ("meta", "metadata", "config", "settings", "options", "info", "header")


class TreeCutter:
    """Turns JSON values into entries."""

    def __init__(self, context: Context, feed: Feed) -> None:
        """The feed takes in bulk those lines, or items of a list, that it can."""
        self._context, self._shapes, self._feed = context, Shapes(context), feed

    def cut_document(self, text: str) -> Iterator[Entry]:
        """The entries of a file that is one value, or several one after another."""
        for number, comment in comments(text):
            self._context.heed(f"line {number}", comment)
        return self._unfold(parse_document(text))

    def cut_lines(self, lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
        """The entries of JSON Lines."""
        lines = iter(lines)
        head = list(islice(lines, HEAD_ROWS))
        first = [(n, value) for n, line in head for value in _values(line)]
        return self._items(first, self._line_values(chain(head, lines)), "line")

    def _line_values(self, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, object]]:
        for number, line in lines:
            self._context.skip()
            for _, comment in comments(line):
                self._context.heed(f"line {number}", comment)
            for value in _values(line) if line else ():
                among = 'a number stands among objects; for a deal, write {"seed": N}'
                yield number, DealError(among) if is_number(value) else value

    def _unfold(self, value: object) -> Iterator[Entry]:
        """The entries of a whole document, or of what one of its keys holds."""
        if isinstance(value, Mapping) and not is_save(value) and not keyed_cards(value):
            yield from self._unfold_object(value)
        elif isinstance(value, Series | LongList) or self._shapes.is_many(value):
            assert isinstance(value, Iterable)
            items = self._drawn(value)
            head = list(islice(items, HEAD_ROWS))
            is_idle = not any(self._shapes.is_a_deal(each) or is_number(each) for _, each in head)
            yield from self._items(
                head, chain(head, items), "item", is_idle and isinstance(value, LongList)
            )
        else:
            yield self._entry(value, 1, "")

    def _drawn(self, items: Iterable[object]) -> Iterator[tuple[int, object]]:
        """A list's numbered items, less those that are taken in bulk."""
        if not isinstance(items, LongList):
            return self._feed.rows(enumerate(items, 1), values_as_lines)
        spans = self._feed.rows(enumerate(items.spans(), 1), items.as_lines)
        return ((number, items.item_at(span)) for number, span in spans)

    def _unfold_object(self, fields: Fields) -> Iterator[Entry]:
        context, shapes = self._context, self._shapes
        if game := _game_in(fields):
            context.say(replace(context.said, game=game))
        if table := shapes.as_table(fields):
            yield from table_with_names(*table, context).cut(table[1], context, "item")
        elif shapes.maps_ids_to_deals(fields):
            names = [name for name in fields if not (game and role_of(name) is Role.GAME)]
            for number, name in enumerate(names, 1):
                value, among = fields[name], 'a number among deals needs its key: {"seed": N}'
                entry = self._item(DealError(among) if is_number(value) else value, number, "item")
                yield replace(entry, id=name)
        elif (key := shapes.key_of_the_deals(fields)) is not None:
            self._heed_the_envelope(fields, key, may_name=not game)
            if shapes.is_asked_for(key):  # then the option says nothing of what is inside
                context.options = replace(context.options, column=None)
            yield from self._unfold(fields[key])
        else:
            yield self._entry(fields, 1, "")

    def _heed_the_envelope(self, fields: Fields, inside: str, may_name: bool) -> None:
        """Beside the deals, a note is harmless. A list of numbers may be more deals, so is not."""
        context = self._context
        context.heed(f"the key {quoted(inside)}", inside, may_name)  # as in {"tens": [8, 9]}
        for key in (key for key in fields if key != inside):
            value, place = fields[key], f"the key {quoted(key)}"
            is_long = isinstance(value, LongList | LongObject)
            may_be_deals = is_long or is_a_list_of_numbers(value) or self._shapes.is_a_deal(value)
            if may_be_deals and not self._shapes.is_asked_for(inside):
                context.pass_over(place, loose_text(value))
            else:
                context.heed(place, f"{plain_name(key)}: {loose_text(value)}", may_name=False)

    def _items(
        self,
        head: list[tuple[int, object]],
        items: Iterator[tuple[int, object]],
        unit: str,
        must_be_cards: bool = False,
    ) -> Iterator[Entry]:
        """An entry for each item; or if each is one card, for each deck of them."""
        self._feed.notation = partial(json_spans, self._context.size)
        names = _names_of(head[0][1]) if head else []
        rows = [(number, _as_row(item, names)) for number, item in head] if names else []
        if rows and (table := find_card_table(rows, self._context, names)):
            every = ((number, _as_row(item, names)) for number, item in items)
            return table.cut(every, self._context, unit)
        if must_be_cards:
            raise DealError(f"the first {len(head)} items of its list hold no deal")
        return (self._item(item, number, unit) for number, item in items)

    def _item(self, value: object, number: int, unit: str) -> Entry:
        """The entry for one value among many: a fault makes it an error, and spares the others."""
        try:
            return self._entry(value, number, unit)
        except DealError as error:
            return Entry(number, unit, error=str(error), said=self._context.said)

    def _entry(self, value: object, number: int, unit: str) -> Entry:
        """The entry for a value. `unit` is empty if it is the whole file."""
        context = self._context
        entry = Entry(number, unit, said=context.said)
        if not isinstance(value, dict | LongObject) or keyed_cards(value):
            entry.fields = [Field("", cell_text(value))]
            return entry
        if is_save(value):
            entry.saved = SavedGame.from_fields(value)
            return entry
        check_keys(value)
        if piles := _key_of_the_piles(tuple(value)):
            value, entry.ordered = _from_solvitaire(value, piles), True
        names, row = tuple(value), list(map(cell_text, value.values()))
        entry.fields = list(map(Field, names, row))
        entry.roles = roles_of_record(names, row, context)
        for at in () if context.options.column else entry.roles.extra:
            if not (
                unit or entry.roles.is_a_result or "move" in names[at] or row.count(row[at]) > 1
            ):
                context.hides_a_deal(f"the key {quoted(names[at])}", row[at])
            if isinstance(value[names[at]], list | dict):
                self._check_nested(value, names[at], entry)
        return entry

    def _check_nested(self, fields: Fields, key: str, entry: Entry) -> None:
        """A list or an object may pass through, but not one that holds more deals."""
        value, own = fields[key], self._shapes.own_key(fields)
        if self._shapes.lists_deals(key, value):
            raise two_keys(own or "the deal", key)
        if own and not entry.unit and is_number(fields[own]) and is_a_list_of_numbers(value):
            advice = f"if it is, name it with {argument('column')}"
            self._context.warn(f"the key {quoted(key)} is not read as deal numbers; {advice}")
        if game := _game_in({key: value}) or (isinstance(value, dict) and _game_in(value)):
            entry.said = replace(entry.said, game=game)


def _values(line: str) -> list[object]:
    try:
        return parse_json(line)
    except DealError as error:
        return [error]


@lru_cache(maxsize=1)  # an object's keys are mostly those of the one before
def _key_of_the_piles(keys: tuple[str, ...]) -> str | None:
    return next((key for key in keys if plain_name(key) == PILES), None)


def _from_solvitaire(fields: Fields, piles: str) -> Fields:
    """Its form has a pile for each slot, and a stock that is dealt from its end."""
    stock = next((key for key in fields if plain_name(key) == "stock"), "stock")
    cards, layout = fields.get(stock, []), fields[piles]
    if not (isinstance(cards, list) and isinstance(layout, list)):
        raise DealError(f"in Solvitaire's form, {piles!r} and 'stock' are lists")
    if any(isinstance(pile, list) and len(pile) > 1 for pile in layout):
        raise DealError("a tableau pile has several cards; we read that form for slots only")
    return {**fields, stock: cards[::-1]}


def _game_in(fields: Fields, depth: int = 1) -> NamedGame | None:
    """The game that an object names, itself or under a key such as "meta"."""
    keys = {plain_name(key): key for key in islice(fields, MAX_COLUMNS)}
    values = {name: fields[key] for name, key in keys.items() if role_of(name) is Role.GAME}
    plain = {name: str(value) for name, value in values.items() if isinstance(value, str | int)}
    if (game := from_fields(plain)) or not depth:
        return game
    if isinstance(inner := values.get("game"), dict) and "name" in inner:
        return _game_in({**inner, "game": inner["name"]}, 0)
    inside = (fields[keys[name]] for name in _NOTES if name in keys)
    games = (_game_in(each, 0) for each in inside if isinstance(each, dict))
    return next(filter(None, games), None)


def _names_of(item: object) -> Row:
    """The names of the columns, if the item may be a row about one card."""
    if not (isinstance(item, dict | list) and 0 < len(item) <= _MOST_FIELDS_OF_A_CARD):
        return []
    return list(item) if isinstance(item, dict) else [""] * len(item)


def _as_row(item: object, names: Row) -> Row:
    if isinstance(item, dict):
        return [loose_text(item.get(name)) for name in names] if item.keys() & names else ["{}"]
    return list(map(loose_text, item if isinstance(item, list) else [item]))
