"""Tables whose deals run downwards: a card a row, a numbered list, or a deal in each column."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from elevens.cards import Card, names
from elevens.errors import DealError
from elevens.formats import named_game
from elevens.formats.card_columns import CardColumns, CardFinder, Clarity, Trial
from elevens.formats.card_order import (
    ORDER_NAMES,
    gives_another_deal,
    is_in_order,
    is_small,
    two_orders,
)
from elevens.formats.columns import KNOWN_NAMES, column_named, plain_name
from elevens.formats.context import ReadContext
from elevens.formats.deal_numbers import counts_up
from elevens.formats.line_kinds import DECK, LAYOUT, PARTS, RESERVE, STOCK, WHOLE, count_cards
from elevens.formats.raw_entry import Entry
from elevens.formats.rows import NumberedRow, Row, cell_at, is_data, trimmed, usual_width
from elevens.naming import argument
from elevens.wording import quoted

_CARD_NAMES = frozenset((*names.CARD_FIELDS, *names.RANK_FIELDS, *names.SUIT_FIELDS))
_DEAL_NAMES = ("deal", "deal id", "deal number", "deal no", "id", "seed", "game", "game id")
_OTHER_DEAL_NAMES = ("deck", "deck id", "shuffle", "level", "hand", "round", "trial")
_HEADING = re.compile(r"(?i)(?:deal|game|deck|shuffle) #?\d+:?")
_NEARLY_ALL = 0.85  # of a deck. Cards picked at random would give 63% of one
_MOST_LEFT_OVER = 4  # rows after the last whole deal, such as jokers, that count as its own
_LONGEST_ROW = 9  # cells beyond the usual; more are a stock or a deal on one line

_Rows = Sequence[tuple[int, Row]]


@dataclass
class _Run:
    """The rows of one deal, or of one deal in each column."""

    name: str
    game: named_game.NamedGame | None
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

    def read(self, rows: Iterable[NumberedRow], context: ReadContext, unit: str) -> Iterator[Entry]:
        """An entry for each deal."""
        size, last = len(context.deck), None
        for run in self._runs(context.accounts.lines(rows, unit), context):
            if last and len(run.rows) <= _MOST_LEFT_OVER < size and run.name == last.name:
                last.rows += run.rows
                last.parts += run.parts
                run = _Run("", None)
            if last:
                yield from (self._entry(last, way, unit) for way in self.ways)
            last = run if run.rows else None
        if last:
            yield from (self._entry(last, way, unit) for way in self.ways)

    def _runs(self, rows: Iterable[NumberedRow], context: ReadContext) -> Iterator[_Run]:
        finder, accounts, size = CardFinder(context), context.accounts, len(context.deck)
        run, game, name, part = None, None, "", WHOLE
        for number, cells in rows:
            row = trimmed(["?quote?"] if cells is None else cells)
            if number <= self.header or not is_data(row) or row == trimmed(self.names):
                game = named_game.from_comment(",".join(row)) or game
                accounts.harmless(number)
                continue
            if len(row) == 1 and _part_named(row[0]):
                part = _part_named(row[0])
                accounts.harmless(number)
                continue
            if _is_a_heading(row):
                name = row[1].strip("#:")
                accounts.harmless(number)
                continue
            name = self._cell(row, self.deal) or name
            if run and (run.name != name or len(run.rows) == size):
                yield run
                run = None
            if not (run or any(finder.has_card(way, row) for way in self.ways)):
                game = named_game.from_comment(" ".join(row)) or game
                accounts.report(number, f"names no card, and is not read: {quoted(' '.join(row))}")
                continue
            if run is None:
                fields = dict(zip(map(plain_name, self.names), row, strict=False))
                run = _Run(name, named_game.from_fields(fields) or game)
            run.rows.append((number, row))
            run.parts.append(_part_named(self._cell(row, self.part)) or part)
        if run:
            yield run

    def _entry(self, run: _Run, way: CardColumns, unit: str) -> Entry:
        numbers = [number for number, _ in run.rows]
        entry = Entry(numbers[0], unit, run.name, game=run.game, covers=numbers)
        entry.cells = range(len(self.names))
        if len(self.ways) > 1:
            title = self.names[way.columns[0]].strip() or str(way.columns[0] + 1)
            entry.id = f"{run.name}:{title}" if run.name else title
        parts: dict[str, list[Row]] = {}
        for part, (_, row) in zip(run.parts, run.rows, strict=True):
            parts.setdefault(part, []).append(row)
        if DECK in parts:  # beside a layout it is the stock, and else the whole deal
            parts.setdefault(STOCK if LAYOUT in parts else WHOLE, []).extend(parts.pop(DECK))
        texts = {part: ", ".join(map(way.text, rows)) for part, rows in parts.items()}
        if set(texts) == {WHOLE}:
            entry.deal, entry.card_lines = texts[WHOLE], numbers
            if len(numbers) == 1:
                entry.deal = f"[{entry.deal}]"  # or a lone integer would be a deal number
        elif WHOLE in texts and LAYOUT in texts:
            entry.error = "cannot tell the layout from the stock; label every card as one of them"
        else:
            entry.layout, entry.stock = texts.get(LAYOUT, texts.get(WHOLE, "")), texts.get(STOCK)
            entry.reserve = texts.get(RESERVE, "")
        faults = (self._fault(rows, way) for rows in parts.values())
        entry.error = entry.error or next(filter(None, faults), "")
        return entry

    def _fault(self, rows: Sequence[Row], way: CardColumns) -> str:
        ranks = {cell_at(row, way.columns[0]) for row in rows}
        if way.clarity is Clarity.NUMBERED_RANKS and {"0", "10"} <= ranks:
            return "its ranks count from 0, which may be the ace or the two; write A, J, Q and K"
        for column in self.order:
            if not is_in_order([cell_at(row, column) for row in rows]):
                return two_orders(_called(self.names, [column]))
        cards = list(map(way.text, rows))
        for column in range(len(self.names)):
            places = [cell_at(row, column) for row in rows]
            if column not in way.columns and gives_another_deal(places, cards):
                return two_orders(_called(self.names, [column]))
        return ""

    @staticmethod
    def _cell(row: Row, column: int | None) -> str:
        return "" if column is None else cell_at(row, column)


def find_card_table(
    head: Sequence[NumberedRow], context: ReadContext, header: Row | None = None
) -> CardTable | None:
    """The table that these first rows begin, if it has a card a row.

    `header` is given where the format keeps the names apart from the rows.
    """
    size = len(context.deck)
    rows = [(number, trimmed(row)) for number, row in head if row and is_data(row)]
    rows = [(number, row) for number, row in rows if header or not _is_a_heading(row)]
    width = len(header) if header else usual_width(row for _, row in rows)
    may_be_a_list = header is None and not context.options.column  # which is read as plain text
    if not rows or (width < 2 and may_be_a_list) or _has_deals_across(rows, width, context):
        return None
    finder = CardFinder(context)
    ways = list(finder.ways([row for _, row in rows], width))
    if not ways:
        return None
    above, body = ([], rows) if header else _split_at_first_card(rows, ways, finder, size)
    number, titles = (0, header) if header else _header_among(above, width)
    cells = [row for _, row in body]
    if context.options.column:
        wanted = column_named(titles, context.options.column, "column")
        ways = [way for way in ways if wanted in way.columns]
    trials = [finder.trial(way, cells) for way in ways]
    plain = list(map(plain_name, titles))
    if may_be_a_list and not _CARD_NAMES & set(plain) and _is_a_plain_list(cells, finder):
        return None
    if not (chosen := _choose(trials, titles, cells, context)):
        return None
    taken = {column for trial in trials for column in trial.way.columns if trial in chosen}
    others = [column for column in range(len(titles)) if column not in taken]
    return CardTable(
        titles,
        number,
        [trial.way for trial in chosen],
        _deal_column(titles, cells, context),
        next((at for at in others if all(_part_named(cell_at(r, at)) for r in cells[:9])), None),
        [
            at
            for at in others
            if _numbers_the_cards(plain[at], [cell_at(r, at) for r in cells[:size]])
        ],
    )


def _has_deals_across(rows: _Rows, width: int, context: ReadContext) -> bool:
    """Whether a row is a whole deal by itself, or a stock."""
    size = len(context.deck)
    for _, row in rows[:12]:
        if any(2 * count_cards(cell, context.options) > size for cell in row if len(cell) >= size):
            return True
        cards = [token for token in context.options.scan(" ".join(row)) if isinstance(token, Card)]
        ranks = [card.rank for card in cards[-size:]]
        if len(cards) < size + 4 and sorted(ranks) == sorted(card.rank for card in context.deck):
            return True
    return any(len(row) > width + _LONGEST_ROW for _, row in rows[1:])


def _split_at_first_card(
    rows: _Rows, ways: Sequence[CardColumns], finder: CardFinder, size: int
) -> tuple[_Rows, _Rows]:
    clearest = [way for way in ways if way.clarity == max(way.clarity for way in ways)]

    def has_card(row: Row) -> bool:
        return 2 * sum(finder.has_card(way, row) for way in clearest) >= len(clearest)

    first = sum(1 for _ in takewhile(lambda each: not has_card(each[1]), rows))
    body = [(number, row) for number, row in rows[first:] if has_card(row)]
    if not body:
        return rows, body
    cards = [finder.card(way.text(body[0][1])) for way in clearest]
    is_one_over = len(body) % size == 1 and len(cards) > 1 and not all(c and c.suit for c in cards)
    if is_one_over or (len(body) % size and _is_a_series(body[0][1])):  # a header: a,b or d1,d2
        return rows[: first + 1], body[1:]
    return rows[:first], body


def _is_a_series(row: Row) -> bool:
    """Whether the row is a header such as d1, d2, d3 or 1, 2, 3, which would pass for cards."""
    numbers = [match[1] for cell in row if (match := re.fullmatch(r"[A-Za-z]?(\d+)", cell.strip()))]
    return len(numbers) >= max(2, len(row) - 1) and numbers[0] in "01" and counts_up(numbers)


def _header_among(above: _Rows, width: int) -> tuple[int, Row]:
    """The header's number and names. R and pandas may print no name over the rows' numbers."""
    wide = [(number, row) for number, row in above if len(row) >= max(width - 1, min(width, 2))]
    if not wide:
        return 0, [""] * width
    known = _CARD_NAMES | KNOWN_NAMES
    number, row = max(reversed(wide), key=lambda each: len(known & set(map(plain_name, each[1]))))
    return number, ["", *row] if len(row) < width else row


def _is_a_plain_list(rows: Sequence[Row], finder: CardFinder) -> bool:
    """Whether the rows hold nothing but their card, as "ace of spades" does."""
    return 2 * sum(finder.card(" ".join(row)) is not None for row in rows) > len(rows)


def _choose(
    trials: Sequence[Trial], titles: Row, rows: Sequence[Row], context: ReadContext
) -> list[Trial]:
    """The way to read the card, or several if deals stand side by side; none if rows are deals."""
    size, plain = len(context.deck), list(map(plain_name, titles))
    count = min(len(rows), size)
    good = [trial for trial in trials if 2 * count > size and trial.fit >= _NEARLY_ALL * count]
    if _has_deal_numbers(plain, rows):
        clear = [trial for trial in good if trial.way.clarity is not Clarity.INTEGERS]
        good = clear if count >= size - _MOST_LEFT_OVER else []
    elif not good:  # too few or too faulty to be a deck, so the header must say that they are cards
        good = [trial for trial in trials if _is_headed_as_cards(trial.way, plain)]
    if context.options.column and not context.options.cards:
        good = [trial for trial in good if trial.way.clarity is not Clarity.INTEGERS]
    if not good:
        return []
    clarity = max(trial.way.clarity for trial in good)
    clearest = [trial for trial in trials if trial.way.clarity == clarity]
    best = max(clearest, key=lambda trial: trial.fit)
    if clarity is Clarity.INTEGERS and not context.options.cards:
        return [best]  # which will ask for the scheme
    others = [trial for trial in clearest if trial is not best]
    for other in others:
        is_beside = len(best.way.columns) == len(other.way.columns) == 1 and not other.restates(
            best
        )
        if other.fit == size and other.cards != best.cards and not is_beside:
            first, second = (_called(titles, trial.way.columns) for trial in (best, other))
            advice = f"choose with {argument('column')}"
            raise DealError(f"{first} gives one deal, and {second} another; {advice}")
    if len(best.way.columns) > 1:
        return [best]
    beside = [
        t for t in clearest if t is best or (len(t.way.columns) == 1 and not t.restates(best))
    ]
    # With no header and no column that is a whole deck, the cards may as well run across.
    return beside if len(beside) == 1 or best.fit == size or any(plain) else []


def _is_headed_as_cards(way: CardColumns, plain: Sequence[str]) -> bool:
    called = {plain[column] for column in way.columns}
    return bool(called & {"card", "carte", "karte", *names.SUIT_FIELDS}) or (
        way.clarity is Clarity.RANKS and "rank" in called
    )


def _has_deal_numbers(plain: Sequence[str], rows: Sequence[Row]) -> bool:
    """Whether a column of deal numbers has another in each row."""
    columns = [at for at, name in enumerate(plain) if name in ("seed", "deal", "deal number")]
    return any(2 * len({cell_at(row, at) for row in rows}) > len(rows) for at in columns)


def _deal_column(titles: Row, rows: Sequence[Row], context: ReadContext) -> int | None:
    if context.options.id_column:
        return column_named(titles, context.options.id_column, "id_column")
    plain = list(map(plain_name, titles))
    for name in (*_DEAL_NAMES, *_OTHER_DEAL_NAMES):
        if name in plain:
            first = [cell_at(row, plain.index(name)) for row in rows[: len(context.deck) // 2 + 1]]
            is_a_game = named_game.from_fields({name: first[0]}) if first else None
            if len(set(filter(None, first))) == 1 and not is_a_game:
                return plain.index(name)
    return None


def _numbers_the_cards(name: str, cells: Sequence[str]) -> bool:
    """Whether a column says where each card lies. An id, which moves with it, does not."""
    if name in ORDER_NAMES or all(re.fullmatch(r"#?\d+[.):]", cell) for cell in cells):
        return True
    numbers = [int(cell) for cell in cells if is_small(cell)]
    steps = sum(abs(after - before) == 1 for before, after in pairwise(numbers))
    return not name and 2 * steps > len(cells) and len(set(numbers)) == len(cells)


def _is_a_heading(row: Row) -> bool:
    return len(row) == 2 and bool(_HEADING.fullmatch(" ".join(row)))


def _part_named(text: str) -> str:
    part = PARTS.get(plain_name(text), "")
    return part if part in (LAYOUT, STOCK, RESERVE, DECK) else ""


def _called(titles: Row, columns: Sequence[int]) -> str:
    called = [quoted(titles[at]) if titles[at].strip() else f"column {at + 1}" for at in columns]
    return " with ".join(called)
