"""Which of a record's fields hold the deal and its id: by their labels, and by what they hold.

A table settles this once, from its first rows. Any other entry is a table of one row.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import cast

from elevens.basics.english import joined, quoted
from elevens.basics.errors import DealError
from elevens.basics.naming import argument
from elevens.cards import TEN, Card
from elevens.cards.names import SUIT_FIELDS, SUIT_NAMES
from elevens.cards.spelling import PLAIN_CARDS, words
from elevens.reading.containers.grids import Row
from elevens.reading.context import Context
from elevens.reading.deal_numbers import counts_up, is_small, may_be_cards, means_numbers
from elevens.reading.labels import COUNTS, PARTS, WHOLES, Role, plain_name, role_of
from elevens.reading.named_game import GAME_FIELDS, from_fields

_ID_NAMES = ("id", "deal id", "deal", "name", "deal name", "label")  # the first counts most
_NUMBERED = re.compile(r"(\D*?) ?(\d{1,3})")
_OF_MOVES = re.compile(r"\bmoves?\b|solution")  # a win names every card too, but is not the deal
_FEWEST_CARD_COLUMNS = 9
_MOST_NAMED = 8
_MOST_KEPT = 256


@dataclass(frozen=True)
class Roles:
    """What each field is, by its index."""

    names: tuple[str, ...]  # no two are alike
    deal: tuple[int, ...]  # in dealing order; none for a position in parts
    id: int | None
    others: tuple[tuple[int, Role], ...]  # those that the interpreter reads besides
    game: tuple[tuple[str, int], ...]  # by their plain names
    extra: tuple[int, ...]  # those that pass through
    is_a_result: bool  # of ours, so that any moves are a solution

    @property
    def of_a_plain_deal(self) -> set[int | None]:
        """The fields that a whole deal with no other parts uses: all but `others`."""
        return {*self.deal, self.id, *self.extra, *dict(self.game).values()}


def roles_of(names: Row, sample: Sequence[Row], context: Context, is_a_table: bool = True) -> Roles:
    """Find the deal by the options, else by the labels and what the cells hold.

    The options that name columns must fit a table. Other entries need have no such field.
    """
    table, options = _Sample(names, sample, context), context.options
    plain, roles = table.plain, table.roles
    id_at = None
    if options.id_column and (is_a_table or plain_name(options.id_column) in plain):
        id_at = column_named(names, options.id_column, "id_column")
        roles[id_at] = Role.ID
    if is_asked := bool(options.column and is_a_table):
        deal: tuple[int, ...] = (column_named(names, options.column or "", "column"),)
    else:
        deal = table.find_deal(id_at)
    rest = [at for at in range(len(names)) if at not in deal]
    if id_at is None:
        known = [at for at in rest if roles[at] in (Role.ID, Role.DEAL)]
        known.sort(key=lambda at: (*_ID_NAMES, plain[at]).index(plain[at]))
        id_at = next(iter(known), 0 if 0 in rest and not plain[0] and table.cells(0) else None)
    rest = [at for at in rest if at != id_at]
    game = {plain[at]: at for at in reversed(rest) if roles[at] is Role.GAME}
    named = from_fields({name: "".join(table.cells(at)[:1]) for name, at in game.items()})
    names_it = bool(named and (named.rules or named.mark))  # and not a thing of the user's
    others = [
        (at, roles[at])
        for at in rest
        if roles[at] not in (Role.ID, Role.DEAL, Role.GAME, Role.OTHER)
        and not (roles[at] in PARTS | WHOLES and (is_asked or table.is_no_pile(at, deal)))
    ]
    taken = {at for at, role in others if role in PARTS | WHOLES}
    taken |= {game[name] for name in GAME_FIELDS if name in game and names_it}
    extra = [at for at in rest if at not in taken and (plain[at] or table.cells(at))]
    is_a_result = not {"winnable", "grade", "solution"}.isdisjoint(plain)
    return Roles(
        table.names, deal, id_at, tuple(others), tuple(game.items()), tuple(extra), is_a_result
    )


def roles_of_record(names: Row, row: Row, context: Context, is_a_table: bool = True) -> Roles:
    """As `roles_of`, for one row. It is slow, so the result is kept for records that are alike."""
    key: list[object] = [context.size, *names]
    for role, cell in zip(map(role_of, names), row, strict=True):
        if role in (Role.OTHER, Role.ID, Role.DEAL) or role in COUNTS:
            key.append((len(cell) >= context.size, not cell))
        elif len(cell) >= context.size:  # a long list of cards is told by its length
            key.append(len(cell) // 8)
        else:
            key.append(
                (len(cell.split()),) if role in PARTS and PLAIN_CARDS.fullmatch(cell) else cell
            )
    if len(context.known_roles) > _MOST_KEPT:
        context.known_roles.clear()
    if (alike := tuple(key)) not in context.known_roles:
        context.known_roles[alike] = roles_of(names, [row], context, is_a_table)
    return cast(Roles, context.known_roles[alike])


def is_known_name(name: str) -> bool:
    """Whether a cell is a name that a table of deals is likely to have."""
    return role_of(name) in (*WHOLES, Role.LAYOUT, Role.STOCK, Role.RESERVE, Role.ID)


def numbered_columns(names: Row) -> list[int]:
    """The columns named as a series, such as c1 to c52, in the order of the deal."""
    series: dict[str, list[tuple[int, int]]] = {}
    for index, name in enumerate(names):
        if match := _NUMBERED.fullmatch(plain_name(name)):
            series.setdefault(match[1], []).append((int(match[2]), index))
    long = {
        stem: sorted(members)
        for stem, members in series.items()
        if len(members) >= _FEWEST_CARD_COLUMNS and _counts_up([number for number, _ in members])
    }
    stems = sorted(long, key=lambda stem: role_of(stem) in (Role.STOCK, Role.DECK))
    columns = [index for stem in stems for _, index in long[stem]]
    paired = len(long) == 2 and len({len(members) for members in long.values()}) == 1
    return sorted(columns) if paired else columns  # a suit column and a rank column a card


def _counts_up(numbers: list[int]) -> bool:
    """Whether numbers label columns: in order, or else too many to be a suit's cards."""
    rising = list(range(min(numbers), min(numbers) + len(numbers)))
    return numbers == rising or (sorted(numbers) == rising and len(numbers) > 13)


def column_named(names: Row, name: str, option: str) -> int:
    """The column that the user's option names, or numbers from 1."""
    unique, plain = _unique(names), list(map(plain_name, names))
    if name in unique:
        return unique.index(name)
    if plain_name(name) in plain:
        return plain.index(plain_name(name))
    if re.fullmatch(r"\d{1,4}", name) and 1 <= int(name) <= len(names):
        return int(name) - 1
    raise DealError(f"{argument(option)} {quoted(name)} is not among {_listed(unique)}")


def unnamed_number_column(rows: Sequence[Row], context: Context) -> int | None:
    """With no header, the one column of deal numbers. A first that counts the rows is the level."""
    found = []
    for column in range(max(map(len, rows), default=0)):
        cells = [
            "".join(row[column : column + 1]).strip().rstrip(".):").removesuffix(".0")
            for row in rows
        ]
        numbers = list(filter(means_numbers, cells))
        if 2 * len(numbers) >= len(cells) and not (column == 0 and _counts_levels(numbers)):
            found.append((column, numbers))
    if len(found) != 1 or len(rows) < 2 or context.options.cards:
        return None
    column, numbers = found[0]
    is_small = all(len(text) < 3 and text.isdecimal() and int(text) <= TEN for text in numbers)
    with_suits = sum(
        any(word.upper() in SUIT_NAMES for word in words(" ".join(row))) for row in rows
    )
    is_beside_suits = 2 * with_suits > len(rows)
    may_be_ranks = is_small or is_beside_suits or may_be_cards(numbers, context.size)
    is_one_label = column > 0 and len({row[0] for row in rows}) == 1  # such as "ms 617"
    are_counts = all(len(text) < 3 for text in numbers) and 2 * len(set(numbers)) < len(numbers)
    return None if may_be_ranks or is_one_label or are_counts else column


def _counts_levels(texts: Sequence[str]) -> bool:
    """Whether numbers count up, or start from 1 and skip only a few."""
    levels = [int(text) for text in texts if is_small(text)]
    is_rising = len(levels) == len(texts) and levels == sorted(set(levels))
    return counts_up(texts) or (is_rising and levels[0] <= 1 and levels[-1] <= 3 * len(levels))


def _unique(names: Row) -> tuple[str, ...]:
    unique: dict[str, None] = {}
    for number, given in enumerate(names, 1):
        name = given.strip() or f"column {number}"
        while name in unique:
            name += f" ({number})"
        unique[name] = None
    return tuple(unique)


def _has_several_words(text: str) -> bool:
    return len(words(text[:1000])) > 1


def _listed(names: Row) -> str:
    shown = list(map(quoted, names[:_MOST_NAMED]))
    return joined([*shown, "others"] if len(names) > _MOST_NAMED else shown)


class _Sample:
    """A table's names and first rows."""

    def __init__(self, names: Row, rows: Sequence[Row], context: Context) -> None:
        self.names, self.plain = _unique(names), list(map(plain_name, names))
        self.roles = list(map(role_of, names))
        self._rows, self._context, self._size = rows, context, context.size
        self._count, self._scan = context.options.count, context.options.scan

    def cells(self, column: int) -> list[str]:
        return [row[column] for row in self._rows if column < len(row) and row[column].strip()]

    def is_no_pile(self, column: int, deal: Sequence[int]) -> bool:
        """Whether a column with a pile's name only counts or names one: `remaining` is 43."""
        if self.plain[column] == "draw":  # whose number is a rule
            return False
        if len(deal) > 1 or (deal and self._mostly(deal[0], self._is_a_whole_deal)):
            return self._mostly(column, lambda cell: not self._is_a_pile(cell))
        may_be_a_count = self.roles[column] in (Role.REMOVED, Role.FOREIGN, Role.CARDS)
        return may_be_a_count and self._mostly(column, str.isdecimal)

    def _is_a_whole_deal(self, text: str) -> bool:
        cards = sum(isinstance(token, Card) for token in self._scan(text))
        return cards >= self._size or means_numbers(text)

    def find_deal(self, id_at: int | None) -> tuple[int, ...]:
        roles = self.roles
        every = [at for at in range(len(roles)) if at != id_at and roles[at] is not Role.MOVES]
        every = [at for at in every if not _OF_MOVES.search(self.plain[at])]
        whole = [at for at in every if self._mostly(at, lambda c: 2 * self._count(c) > self._size)]
        parts = {roles[at] for at in every if self._mostly(at, self._count)}
        has_a_stock = Role.STOCK in roles or Role.DECK in parts
        if Role.LAYOUT in parts or (Role.LAYOUT in roles and has_a_stock):
            whole = [at for at in whole if roles[at] not in PARTS | {Role.DECK}]
            if not whole and (has_a_stock or Role.DEAL not in parts):
                return ()
        elif any(roles[at] is Role.CARDS and self._mostly(at, _has_several_words) for at in every):
            whole = [at for at in whole if roles[at] not in PARTS | {Role.DECK}]
        series = numbered_columns(self.plain)
        if series and (not self._rows or self._mostly(series[0], self._count)):
            if not whole:
                return tuple(series)
            self._check_against(series, whole[0])
        singles = [at for at in every if self._mostly(at, lambda cell: self._count(cell) == 1)]
        singles = [at for at in singles if roles[at] not in (Role.ID, Role.DEAL)]
        if len(singles) == self._size + 1 and singles[0] == 0 and not self.plain[0]:
            singles = singles[1:]  # an id such as d1 or 7 reads as a card too
        if not whole and 2 * len(singles) > self._size:
            suited = [at for at in singles if self._mostly(at, self._is_suited)]
            return tuple(suited if 2 * len(suited) > self._size else singles)
        if not whole and self._describes_a_card(singles):
            raise DealError(
                "each row has one card, but together they are no deck; if a column holds deal "
                f"numbers, name it with {argument('column')}"
            )
        return (self._the_deal_column(every, whole),)

    def _check_against(self, series: Sequence[int], deal: int) -> None:
        for row in self._rows[:1]:
            text = " ".join(row[at] for at in series if at < len(row))
            is_a_deal = self._count(text) == self._size and self._is_suited(text)
            if is_a_deal and self._scan(text) != self._scan("".join(row[deal : deal + 1])):
                one, other = quoted(self.names[deal]), quoted(self.names[series[0]])
                advice = f"remove one, or choose with {argument('column')}"
                raise DealError(f"{one} is one deal, and {other} and the next another; {advice}")

    def _describes_a_card(self, singles: list[int]) -> bool:
        """Whether a row is about one card, so that its `deal` may only say whose card that is."""
        if any(len(row) > len(self.plain) + self._size // 2 for row in self._rows):
            return False  # a deal with commas and no quotes, of which a column has the first card
        has_suit = any(name in SUIT_FIELDS[:2] for name in self.plain) and "seed" not in self.plain
        return has_suit or any(self.plain[at] == "card" for at in singles)

    def _the_deal_column(self, every: list[int], whole: list[int]) -> int:
        def named(*roles: Role) -> list[int]:
            return [at for at in every if self.roles[at] in roles]

        for_cards = named(Role.CARDS) or named(Role.DECK)
        for_cards = [at for at in for_cards if not any(map(means_numbers, self.cells(at)))]
        if len(whole) > 1:
            whole = [at for at in whole if self.roles[at] in WHOLES] or whole
        found = whole or for_cards or named(Role.DEAL) or named(Role.LAYOUT)
        if not found and all(name in ("", "0", "1") for name in self.plain):
            column = unnamed_number_column(self._rows, self._context)
            found = [1] if self.plain == ["", "0"] else [] if column is None else [column]
        if len(found) == 1:
            return found[0]
        among = _listed([self.names[at] for at in found] or self.names)
        advice = f"name it with {argument('column')}"
        if found or any(self._mostly(at, self._is_a_pile) for at in every):
            raise DealError(f"cannot tell which of {among} holds the deals; {advice}")
        raise DealError(f"it holds no cards; if one of {among} holds deal numbers, {advice}")

    def _mostly(self, column: int, test: Callable[[str], object]) -> bool:
        cells = self.cells(column)
        return bool(cells) and 2 * sum(bool(test(cell)) for cell in cells) >= len(cells)

    def _is_suited(self, text: str) -> bool:
        return all(isinstance(token, Card) and token.suit for token in self._scan(text))

    def _is_a_pile(self, text: str) -> bool:
        count = self._count(text)
        return (count > 1 and not text.isdecimal()) or (count == 1 and self._is_suited(text))
