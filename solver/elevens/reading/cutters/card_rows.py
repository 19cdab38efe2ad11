"""Tables whose deals run downwards: a card a row, a numbered list, or a deal in each column."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from elevens.basics.english import quoted
from elevens.basics.errors import DealError
from elevens.reading.card_order import (
    Numbered,
    by_their_numbers,
    check_none_has_gone,
    gives_another_deal,
    is_in_order,
    two_orders,
)
from elevens.reading.containers.grids import NumberedRow, Row, cell_at, is_data, trimmed
from elevens.reading.context import Context, Said
from elevens.reading.cutters.card_columns import CardColumns, CardFinder, Clarity
from elevens.reading.deal_numbers import is_small
from elevens.reading.entry import Entry, Field
from elevens.reading.labels import COUNTS, PARTS, Role, plain_name, role_of

_HEADING = re.compile(r"(?i)(?:deal|game|deck|shuffle) #?\d+:?")
_ROWS = ("row", "pile", "stack")
MOST_LEFT_OVER = 4  # rows after the last whole deal, such as jokers, that count as its own


@dataclass
class _Run:
    """The rows of one deal, or of one deal in each column."""

    name: str
    said: Said
    rows: list[tuple[int, Row]] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)  # of the position, for each row


@dataclass(frozen=True)
class CardTable:
    """Where such a table has each thing. Its other columns describe the card, and are harmless."""

    names: Row  # empty strings where there is no header
    header: int  # the number of that row, or 0
    ways: Sequence[CardColumns]  # one for each deal of those side by side
    deal: int | None  # the column that says whose card a row is
    part: int | None  # the column that says layout or stock
    order: Sequence[int]  # the columns that number the cards

    def cut(self, rows: Iterable[NumberedRow], context: Context, unit: str) -> Iterator[Entry]:
        """An entry for each deal."""
        size, last = context.size, None
        for run in self._runs(rows, context, unit):
            if last and len(run.rows) <= MOST_LEFT_OVER < size and run.name == last.name:
                last.rows += run.rows
                last.parts += run.parts
                run = _Run("", run.said)
            if last:
                yield from self._entries(last, unit, size)
            last = run if run.rows else None
        if last:
            yield from self._entries(last, unit, size)

    def _runs(self, rows: Iterable[NumberedRow], context: Context, unit: str) -> Iterator[_Run]:
        finder, run, name, part = CardFinder(context), None, "", ""
        for number, cells in rows:
            row, place = trimmed(["?quote?"] if cells is None else cells), f"{unit} {number}"
            if number <= self.header or not is_data(row) or row == trimmed(self.names):
                context.heed(place, ",".join(row), may_name=row != trimmed(self.names))
                continue
            if len(row) == 1 and part_named(row[0]):
                part = row[0]
                continue
            if is_a_heading(row):
                name = row[1].strip("#:")
                continue
            name = self._cell(row, self.deal) or name
            if run and (run.name != name or len(run.rows) == context.size):
                yield run
                run = None
            if not (run or any(finder.has_card(way, row) for way in self.ways)):
                context.pass_over(place, " ".join(row), "names no card")
                continue
            context.hides_a_deal(place, max(row, key=len))
            if len(row) > len(self.names):
                context.pass_over(f"the end of {place}", " ".join(row[len(self.names) :]))
            run = run or _Run(name, context.said)
            run.rows.append((number, row))
            run.parts.append(self._cell(row, self.part) or part)
        if run:
            yield run

    def _entries(self, run: _Run, unit: str, size: int) -> list[Entry]:
        """A deal for each column of cards; or one, if the columns are a single numbered list."""
        entries = []
        listed = self._as_one_list(run, size)
        for way in self.ways[:1] if listed else self.ways:
            entry = Entry(run.rows[0][0], unit, id=run.name, said=run.said)
            if len(self.ways) > 1 and not listed:
                title = self.names[way.columns[0]].strip() or f"column {way.columns[0] + 1}"
                entry.id = f"{run.name}:{title}" if run.name else title
            try:
                whole = [Field("cards", ", ".join(by_their_numbers(listed)))] if listed else []
                entry.fields = [*(whole or self._parts(run, way)), *self._of_the_deal(run)]
            except DealError as error:
                entry.error = str(error)
            entries.append(entry)
        return entries

    def _as_one_list(self, run: _Run, size: int) -> list[Numbered]:
        """Each row's cards with their numbers, if several columns of cards number one deck."""
        if len(self.ways) < 2 or any(run.parts):
            return []
        columns = [way.columns[0] for way in self.ways]
        for side in (-1, 1):  # a card's number is to its left, or else to its right
            rows = [_numbered_cards(row, columns, side) for _, row in run.rows]
            numbers = [number for row in rows for number, _ in row]
            cards = [at for _, row in run.rows for at in columns if cell_at(row, at)]
            if len(set(numbers)) == len(numbers) == len(cards) == size:
                return rows
        return []

    def _of_the_deal(self, run: _Run) -> list[Field]:
        """The columns that speak of the whole deal: its game, and its redeals."""
        named = zip(self.names, run.rows[0][1], strict=False)
        fields = [
            Field(name, cell) for name, cell in named if role_of(name) in {Role.GAME, *COUNTS}
        ]
        return [
            each for each in fields if plain_name(each.label) != "game" or each.text != run.name
        ]

    def _parts(self, run: _Run, way: CardColumns) -> Iterator[Field]:
        parts: dict[str, list[tuple[int, Row]]] = {}
        for part, each in zip(run.parts, run.rows, strict=True):
            parts.setdefault(part, []).append(each)
        for part, numbered in parts.items():
            rows = [row for _, row in numbered]
            if part and not part_named(part):
                raise DealError(f"{quoted(part)} is no part of a position that we know")
            self._check(rows, way)
            # The cards of a row or a pile stay together. In brackets, 8 is no deal number.
            runs = groupby(numbered, self._row_or_pile)
            text = "\n".join(", ".join(way.text(row) for _, row in run) for _, run in runs)
            yield Field(part or "cards", f"[{text}]", [number for number, _ in numbered])

    def _row_or_pile(self, numbered: tuple[int, Row]) -> object:
        number, row = numbered
        named = zip(map(plain_name, self.names), row, strict=False)
        return next((cell for name, cell in named if name in _ROWS and cell.isdecimal()), number)

    def _check(self, rows: Sequence[Row], way: CardColumns) -> None:
        """Refuse cards whose other columns tell of another deal."""
        ranks = {cell_at(row, way.columns[0]) for row in rows}
        if way.clarity is Clarity.NUMBERED_RANKS and {"0", "10"} <= ranks:
            raise DealError(
                "its ranks count from 0, which may be the ace or the two; write A J Q K"
            )
        cards = list(map(way.text, rows))
        for column, name in enumerate(self.names):
            places = [cell_at(row, column) for row in rows]
            if column in way.columns or column == self.part:
                continue
            check_none_has_gone(name, places)
            is_astray = column in self.order and not is_in_order(places)
            if is_astray or gives_another_deal(places, cards):
                raise DealError(two_orders(called_by_name(self.names, [column])))

    @staticmethod
    def _cell(row: Row, column: int | None) -> str:
        return "" if column is None else cell_at(row, column)


def _numbered_cards(row: Row, columns: Sequence[int], side: int) -> Numbered:
    """The cards in these columns that have a number on that side, the lowest number first."""
    pairs = [(cell_at(row, at + side), cell_at(row, at)) for at in columns if at + side >= 0]
    pairs = [(place.strip("#.):"), card) for place, card in pairs if card]
    return sorted((int(place), card) for place, card in pairs if is_small(place))


def is_a_heading(row: Row) -> bool:
    """Whether the row is such as "Deal 7", which names the cards below it."""
    return len(row) == 2 and bool(_HEADING.fullmatch(" ".join(row)))


def part_named(text: str) -> str:
    """The cell, if it names a part of a position; or else ""."""
    return text if role_of(text) in PARTS | {Role.DECK} else ""


def called_by_name(titles: Row, columns: Sequence[int]) -> str:
    """Columns as a message calls them: 'rank' with column 3."""
    called = [quoted(titles[at]) if titles[at].strip() else f"column {at + 1}" for at in columns]
    return " with ".join(called)
