"""JSON and JSON Lines: lists of cards or deals, records, Solvitaire's form, and our saves."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice

from elevens.cards import Card
from elevens.cards.names import SUIT_FIELDS
from elevens.errors import DealError
from elevens.formats import saved_game
from elevens.formats.card_table import find_card_table
from elevens.formats.columns import MOVES, NUMBER_NAMES, Columns, choose_columns, plain_name
from elevens.formats.context import ReadContext
from elevens.formats.deal_numbers import may_be_cards, means_numbers
from elevens.formats.json_cells import card_in, cell_text, keyed_cards
from elevens.formats.json_values import LongList, LongObject, Series, parse_document, parse_json
from elevens.formats.limits import MAX_COLUMNS, MAX_DEAL_CHARACTERS
from elevens.formats.line_kinds import PARTS, count_cards
from elevens.formats.named_game import GAME_FIELDS, OTHER_GAME_FIELDS, NamedGame, from_fields
from elevens.formats.raw_entry import Entry
from elevens.formats.rows import Row
from elevens.formats.tables import HEAD_ROWS, table_with_names
from elevens.naming import argument
from elevens.position import Position
from elevens.wording import quoted

_PILES = "tableau piles"
_LISTS_OF_NUMBERS = (*NUMBER_NAMES, "deals", "seeds", "games", "deal numbers", "numbers")
_ENVELOPES = (*_LISTS_OF_NUMBERS, "data", "items", "results", "records", "rows")
_MOST_SHAPES = 256  # sets of keys whose columns are remembered
_SAMPLE = 9  # items that tell what a list holds

_Fields = Mapping[str, object]
_Game = NamedGame | None


def solvitaire_json(position: Position) -> str:
    """The position in Solvitaire's form, whose stock is dealt from its end."""
    piles = [[str(card).replace("T", "10")] if card else [] for card in position.layout]
    stock = [str(card).replace("T", "10") for card in reversed(position.stock)]
    return json.dumps({_PILES: piles, "stock": stock})


def is_save(fields: _Fields) -> bool:
    """Whether the object is a saved game, even one that has lost its `kind`."""
    has_marks = "rule_file" in fields or ("format" in fields and "winnable" not in fields)
    return fields.get("kind") == saved_game.KIND or (
        has_marks and {"layout", "moves"} <= set(fields)
    )


class JsonReader:
    """Turns JSON values into entries."""

    def __init__(self, context: ReadContext) -> None:
        self._context, self._accounts, self._size = context, context.accounts, len(context.deck)
        self._columns: dict[tuple[object, ...], Columns] = {}

    def read_document(self, text: str) -> Iterator[Entry]:
        """The entries of a file that is one value, or several one after another."""
        return self._unfold(parse_document(text), None)

    def read_lines(self, lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
        """The entries of JSON Lines."""
        return self._items(self._line_values(lines), "line", None)

    def _line_values(self, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, object]]:
        for number, line in self._accounts.lines(lines):
            try:
                values = parse_json(line)
            except DealError as error:
                values = [error]
            if any(map(_is_number, values)):
                self._context.warn(f"line {number} is read as a deal number, among objects")
            if not values:
                self._accounts.harmless(number)  # a comment
            yield from ((number, value) for value in values)

    def _unfold(self, value: object, game: _Game) -> Iterator[Entry]:
        """The entries of a whole document, or of what one of its keys holds."""
        if isinstance(value, Mapping) and not is_save(value) and not keyed_cards(value):
            yield from self._unfold_object(value, _game_in(value) or game)
        elif isinstance(value, Series | LongList) or self._is_many(value):
            assert isinstance(value, Iterable)
            yield from self._items(enumerate(value, 1), "item", game, isinstance(value, LongList))
        else:
            yield self._entry(value, 1, "", game)

    def _unfold_object(self, fields: _Fields, game: _Game) -> Iterator[Entry]:
        if table := self._as_table(fields):
            names, rows = table
            for entry in table_with_names(names, rows, self._context).read(
                rows, self._context, "item"
            ):
                yield replace(entry, game=entry.game or game)
        elif self._maps_ids_to_deals(fields):
            names = [name for name in fields if not (game and plain_name(name) in GAME_FIELDS)]
            for number, name in enumerate(names, 1):
                if _is_number(fields[name]):
                    self._context.warn(f"the key {quoted(name)} is read as a deal's id and number")
                yield replace(self._item(fields[name], number, "item", game), id=name)
        elif (key := self._key_of_the_deals(fields)) is not None:
            self._account_for_envelope(fields, key)
            reader = self
            if self._is_asked_for(key):  # then the option says nothing of what is inside
                options = replace(self._context.options, column=None)
                reader = JsonReader(replace(self._context, options=options))
            yield from reader._unfold(fields[key], game)
        else:
            yield self._entry(fields, 1, "", game)

    def _items(
        self, items: Iterator[tuple[int, object]], unit: str, game: _Game, is_long: bool = False
    ) -> Iterator[Entry]:
        """An entry for each item; or if each is one card, for each deck of them."""
        head = list(islice(items, HEAD_ROWS))
        names = _names_of(head[0][1]) if head else []
        rows = [(number, _as_row(item, names)) for number, item in head] if names else []
        if rows and (table := find_card_table(rows, self._context, names)):
            rest = ((number, _as_row(item, names)) for number, item in items)
            for entry in table.read(chain(rows, rest), self._context, unit):
                yield replace(entry, game=entry.game or game)
            return
        if is_long and not any(self._is_a_deal(item) or _is_number(item) for _, item in head):
            raise DealError(f"the first {len(head)} items of its list hold no deal")
        for number, item in chain(head, items):
            yield self._item(item, number, unit, game)

    def _is_many(self, value: object) -> bool:
        """Whether the value is a list of deals or of rows, and not the cards of one deal."""
        if not isinstance(value, list):
            return False
        if not 0 < len(value) <= 3 * self._size:
            return True
        if all(map(card_in, value)):
            return len(value) >= 2 * self._size
        if any(isinstance(item, dict) and not card_in(item) for item in value):
            return True
        texts = list(map(cell_text, value))
        if all(map(means_numbers, texts)):
            return not (self._context.options.cards or may_be_cards(texts, self._size))
        counts = [len(self._context.options.scan(text)) for text in texts]
        is_a_card_each = max(counts) <= 1 and not any(":" in t and means_numbers(t) for t in texts)
        return not (is_a_card_each or sum(counts) == self._size)

    def _as_table(self, fields: _Fields) -> tuple[Row, list[tuple[int, Row]]] | None:
        """The names and rows of an object with a list for each column, as pandas and R write."""
        if not (isinstance(fields, dict) and 2 <= len(fields) <= MAX_COLUMNS):
            return None
        names, data = fields.get("columns"), fields.get("data")
        if isinstance(names, list) and isinstance(data, list) and len(fields) <= 3:
            rows = [row if isinstance(row, list) else [row] for row in data]
        else:
            columns = [list(v.values()) if isinstance(v, dict) else v for v in fields.values()]
            lists = [column for column in columns if isinstance(column, list) and column]
            indexes = {tuple(each) for each in fields.values() if isinstance(each, dict)}
            if len(lists) < len(fields) or len(set(map(len, lists))) > 1 or len(indexes) > 1:
                return None
            names, rows = list(fields), list(map(list, zip(*lists, strict=True)))
            if not any(map(self._is_a_column, names, rows[0])):
                return None
        numbered = [(number, list(map(cell_text, row))) for number, row in enumerate(rows, 1)]
        return list(map(cell_text, names)), list(numbered)

    def _is_a_column(self, name: str, first: object) -> bool:
        """Whether a key and its first item show that an object's lists are columns."""
        plain = plain_name(name)
        if plain in NUMBER_NAMES and _is_number(first):
            return True
        return plain in (*SUIT_FIELDS[:2], "card") or (plain in PARTS and self._has_cards(first))

    def _maps_ids_to_deals(self, fields: _Fields) -> bool:
        if len(fields) > MAX_COLUMNS:
            return any(self._is_a_deal(fields[key]) for key in islice(fields, _SAMPLE))
        if len(fields) < 2 or self._own_key(fields) or any(map(self._is_asked_for, fields)):
            return False
        keys = [key for key in islice(fields, _SAMPLE) if plain_name(key) not in GAME_FIELDS]
        deals = sum(self._is_a_deal(fields[key]) for key in keys)
        return 2 * deals > len(keys) > 1

    def _key_of_the_deals(self, fields: _Fields) -> str | None:
        """The key of an envelope such as {"deals": [...]}; None if the object is itself a deal."""
        _check_keys(fields)
        if asked := next(filter(self._is_asked_for, fields), None):
            value = fields[asked]
            return asked if isinstance(value, LongList) or self._is_many(value) else None
        lists = [key for key in fields if self._lists_deals(key, fields[key])]
        own = self._own_key(fields)
        if len(lists) > 1 or (lists and own):
            raise _two_keys(*filter(None, [own, *lists]))
        if lists or own:
            return next(iter(lists), None)
        inside = [key for key in fields if isinstance(fields[key], list | LongList | Mapping)]
        inside = [key for key in inside if plain_name(key) in _ENVELOPES] or inside
        if len(inside) != 1:
            return None
        inner = fields[inside[0]]
        return None if isinstance(inner, list) and not self._is_many(inner) else inside[0]

    def _account_for_envelope(self, fields: _Fields, inside: str) -> None:
        """Beside the deals, a note is harmless. A list of numbers may be more deals, so is not."""
        for key in (key for key in fields if key != inside):
            value, place = fields[key], f"the key {quoted(key)}"
            is_long = isinstance(value, LongList | LongObject)
            self._accounts.open(place, "…" if is_long else f"{key}: {_loose_text(value)}")
            may_be_deals = is_long or _is_a_list_of_numbers(value) or self._is_a_deal(value)
            if not may_be_deals or self._is_asked_for(inside):
                self._accounts.harmless(place)

    def _is_asked_for(self, key: str) -> bool:
        column = self._context.options.column
        return column is not None and plain_name(key) == plain_name(column)

    def _own_key(self, fields: _Fields) -> str | None:
        """The key by which an object is one deal: its seed, its cards, or its layout."""
        for key in islice(fields, MAX_COLUMNS):
            name = plain_name(key)
            if name in (*PARTS, *NUMBER_NAMES, _PILES, "deal cards") or self._is_asked_for(key):
                value = fields[key]
                if _is_number(value) and (name in NUMBER_NAMES or self._is_asked_for(key)):
                    return key
                is_cards = self._count(value) > 1 and not isinstance(value, LongList)
                if is_cards and not self._lists_deals(key, value):
                    return key
        return None

    def _lists_deals(self, key: str, value: object) -> bool:
        """Whether a key's value is a list of deals, or an envelope around one."""
        is_plural = plain_name(key) in _LISTS_OF_NUMBERS and plain_name(key) not in NUMBER_NAMES
        if isinstance(value, str):
            return is_plural and ".." in value and _is_number(value)
        if not isinstance(value, list | LongList | Mapping) or MOVES.search(plain_name(key)):
            return False
        if isinstance(value, Mapping):
            inner = [(name, value[name]) for name in islice(value, _SAMPLE)]
            is_named = plain_name(key) in _ENVELOPES and not self._own_key(value)
            return any(
                self._lists_deals(name, each)
                or (is_named and self._is_a_deal(each))
                or (is_named and plain_name(key) in ("deals", "seeds") and _is_number(each))
                for name, each in inner
            )
        first = list(islice(value, _SAMPLE))
        is_named = plain_name(key) in _LISTS_OF_NUMBERS and any(map(_is_number, first))
        if not (is_named or any(map(self._is_a_deal, first))):
            return False
        return isinstance(value, LongList) or len(value) == 1 or self._is_many(value)

    def _is_a_deal(self, value: object) -> bool:
        """Whether the value is about a deck of cards, or a record that has its own deal."""
        if isinstance(value, dict) and not card_in(value):
            return bool(self._own_key(value)) or any(map(self._has_cards, value.values()))
        return self._has_cards(value)

    def _has_cards(self, value: object) -> bool:
        return self._size < 2 * self._count(value) < 3 * self._size

    def _count(self, value: object) -> int:
        if isinstance(value, LongList | LongObject | DealError):
            return 0
        return count_cards(_loose_text(value), self._context.options)

    def _item(self, value: object, number: int, unit: str, game: _Game) -> Entry:
        try:
            return self._entry(value, number, unit, game)
        except DealError as error:
            own_game = _game_in(value) if isinstance(value, dict) else None
            return Entry(number, unit, error=str(error), game=own_game or game)

    def _entry(self, value: object, number: int, unit: str, game: _Game) -> Entry:
        if not isinstance(value, Mapping) or keyed_cards(value):
            return Entry(number, unit, deal=cell_text(value), game=game)
        if is_save(value):
            saved = saved_game.SavedGame.from_fields(value)
            game = NamedGame(saved.start.rules.name, saved.start.rules, binding=True)
            return Entry(number, unit, saved.id, saved=saved, game=game)
        _check_keys(value)
        piles = next((key for key in value if plain_name(key) == _PILES), None)
        fields = _from_solvitaire(value, piles) if piles else value
        names, row = tuple(fields), [cell_text(each) for each in fields.values()]
        entry = self._columns_for(names, row).entry(number, unit, row)
        if not self._context.options.column:
            self._check_other_keys(fields, entry)
        self._accounts.open(number, row)
        entry.ordered, entry.game = piles is not None, entry.game or game
        return entry

    def _check_other_keys(self, fields: _Fields, entry: Entry) -> None:
        """A key may pass through, but not one that holds more deals."""
        for key in entry.extra:
            value = fields.get(key)
            if not entry.unit and self._is_another_deal(key, entry):
                self._accounts.report(f"the key {quoted(key)}", "holds a deal that is not read")
            if not isinstance(value, list | dict):
                continue
            if self._lists_deals(key, value):
                raise _two_keys(self._own_key(fields) or "the deal", key)
            if not entry.unit and means_numbers(entry.deal or "") and _is_a_list_of_numbers(value):
                message = (
                    f"is not read as deal numbers; if it is, name it with {argument('column')}"
                )
                self._accounts.report(f"the key {quoted(key)}", message)
            if isinstance(value, dict):
                entry.game = entry.game or _game_in(value)

    def _is_another_deal(self, key: str, entry: Entry) -> bool:
        if plain_name(key) in PARTS or MOVES.search(plain_name(key)):
            return False
        cards = self._context.options.scan(entry.extra[key][:MAX_DEAL_CHARACTERS])
        is_a_deck = len(cards) == self._size and all(isinstance(card, Card) for card in cards)
        return is_a_deck and cards != self._context.options.scan(entry.deal or "")

    def _columns_for(self, names: tuple[str, ...], row: Sequence[str]) -> Columns:
        shape = (*names, *[len(cell) >= self._size for cell in row])  # which may hold a deal
        if shape not in self._columns:
            if len(self._columns) == _MOST_SHAPES:
                self._columns.clear()
            self._columns[shape] = choose_columns(names, [row], self._context)
        return self._columns[shape]


def _game_in(fields: _Fields, depth: int = 1) -> _Game:
    """The game that an object names, itself or under a key such as "meta"."""
    keys = {plain_name(key): key for key in islice(fields, MAX_COLUMNS)}
    wanted = [name for name in (*GAME_FIELDS, *OTHER_GAME_FIELDS) if name in keys]
    values = {name: fields[keys[name]] for name in wanted}
    plain = {name: str(value) for name, value in values.items() if isinstance(value, str | int)}
    if (game := from_fields(plain)) or not depth:
        return game
    if isinstance(inner := values.get("game"), dict) and "name" in inner:
        return _game_in({**inner, "game": inner["name"]}, 0)
    notes = ("meta", "metadata", "config", "settings", "options", "info", "header")
    inside = (fields[keys[name]] for name in notes if name in keys)
    return next(
        filter(None, (_game_in(each, 0) for each in inside if isinstance(each, dict))), None
    )


def _names_of(item: object) -> Row:
    """The names of the columns, if the item may be a row about one card."""
    if not (isinstance(item, dict | list) and 0 < len(item) <= 20):
        return []
    return list(item) if isinstance(item, dict) else [""] * len(item)


def _as_row(item: object, names: Row) -> Row:
    if isinstance(item, dict):
        return [_loose_text(item.get(name)) for name in names] if item.keys() & names else ["{}"]
    return list(map(_loose_text, item if isinstance(item, list) else [item]))


def _loose_text(value: object) -> str:
    """As `cell_text`, for a value that may turn out to be no concern of ours."""
    try:
        return cell_text(value)
    except DealError:
        return "…" if isinstance(value, LongList | LongObject | DealError) else json.dumps(value)


def _is_number(value: object) -> bool:
    return isinstance(value, str | int | float) and means_numbers(str(value))


def _is_a_list_of_numbers(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(map(_is_number, value[:_SAMPLE]))


def _check_keys(fields: _Fields) -> None:
    if not 0 < len(fields) <= MAX_COLUMNS:
        raise DealError(f"an object must have from 1 to {MAX_COLUMNS:,} keys")


def _two_keys(first: str, second: str, *_: str) -> DealError:
    both = f"{quoted(first)} and {quoted(second)}"
    return DealError(f"{both} both hold deals; choose one with {argument('column')}")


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
