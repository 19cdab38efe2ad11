"""Whether a table's first rows have a card each, and what its header and other columns are.

`card_columns` lists the ways in which a row may name a card; here one is chosen.
"""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from elevens.basics.errors import DealError
from elevens.basics.naming import argument
from elevens.cards import Card, names
from elevens.reading import named_game
from elevens.reading.card_order import ORDER_NAMES
from elevens.reading.containers.grids import (
    NumberedRow,
    Row,
    cell_at,
    is_data,
    trimmed,
    usual_width,
)
from elevens.reading.context import Context
from elevens.reading.cutters.card_columns import CardColumns, CardFinder, Clarity, Trial
from elevens.reading.cutters.card_rows import (
    MOST_LEFT_OVER,
    CardTable,
    called_by_name,
    is_a_heading,
    part_named,
)
from elevens.reading.deal_numbers import counts_up, is_small
from elevens.reading.labels import plain_name
from elevens.reading.roles import column_named, is_known_name

_A_CARD = ("card", "carte", "karte")
_CARD_NAMES = frozenset((*names.CARD_FIELDS, *names.RANK_FIELDS, *names.SUIT_FIELDS))
_DEAL_NAMES = ("deal", "deal id", "deal number", "deal no", "id", "seed", "game", "game id")
_OTHER_DEAL_NAMES = ("deck", "deck id", "shuffle", "level", "hand", "round", "trial")
_NEARLY_ALL = 0.85  # of a deck. Cards picked at random would give 63% of one
_MOST_TITLES = 5  # rows, down to the header
_LONGEST_ROW = 9  # cells beyond the usual; more are a stock or a deal on one line

_Rows = Sequence[tuple[int, Row]]


def find_card_table(
    head: Sequence[NumberedRow], context: Context, header: Row | None = None
) -> CardTable | None:
    """The table that these first rows begin, if it has a card a row.

    `header` is given where the format keeps the names apart from the rows.
    """
    size = context.size
    rows = [(number, trimmed(row)) for number, row in head if row and is_data(row)]
    rows = [(number, row) for number, row in rows if header or not is_a_heading(row)]
    width = len(header) if header else usual_width(row for _, row in rows)
    if not header and width == 1:  # a header may name other columns, which are mostly empty
        width = max(len(row) if _names_a_card(row) else 1 for _, row in rows[:_MOST_TITLES])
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
        next((at for at in others if all(part_named(cell_at(r, at)) for r in cells[:9])), None),
        [
            at
            for at in others
            if _numbers_the_cards(plain[at], [cell_at(r, at) for r in cells[:size]])
        ],
    )


def _names_a_card(row: Row) -> bool:
    return any(plain_name(cell) in _A_CARD for cell in row)


def _has_deals_across(rows: _Rows, width: int, context: Context) -> bool:
    """Whether a row is a whole deal by itself, or a stock."""
    size = context.size
    for _, row in rows[:12]:
        if any(2 * context.options.count(cell) > size for cell in row if len(cell) >= size):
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

    def known(each: tuple[int, Row]) -> int:
        return sum(is_known_name(name) or plain_name(name) in _CARD_NAMES for name in each[1])

    number, row = max(reversed(wide), key=known)
    return number, ["", *row] if len(row) < width else row


def _is_a_plain_list(rows: Sequence[Row], finder: CardFinder) -> bool:
    """Whether the rows hold nothing but their card, as "ace of spades" does."""
    return 2 * sum(finder.card(" ".join(row)) is not None for row in rows) > len(rows)


def _choose(
    trials: Sequence[Trial], titles: Row, rows: Sequence[Row], context: Context
) -> list[Trial]:
    """The way to read the card, or several if deals stand side by side; none if rows are deals."""
    size, plain = context.size, list(map(plain_name, titles))
    count = min(len(rows), size)
    good = [trial for trial in trials if 2 * count > size and trial.fit >= _NEARLY_ALL * count]
    if _has_deal_numbers(plain, rows):
        clear = [trial for trial in good if trial.way.clarity is not Clarity.INTEGERS]
        good = clear if count >= size - MOST_LEFT_OVER else []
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
            first, second = (called_by_name(titles, trial.way.columns) for trial in (best, other))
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
    return bool(called & {*_A_CARD, *names.SUIT_FIELDS}) or (
        way.clarity is Clarity.RANKS and "rank" in called
    )


def _has_deal_numbers(plain: Sequence[str], rows: Sequence[Row]) -> bool:
    """Whether a column of deal numbers has another in each row."""
    columns = [at for at, name in enumerate(plain) if name in ("seed", "deal", "deal number")]
    return any(2 * len({cell_at(row, at) for row in rows}) > len(rows) for at in columns)


def _deal_column(titles: Row, rows: Sequence[Row], context: Context) -> int | None:
    if context.options.id_column:
        return column_named(titles, context.options.id_column, "id_column")
    plain = list(map(plain_name, titles))
    for name in (*_DEAL_NAMES, *_OTHER_DEAL_NAMES):
        if name in plain:
            first = [cell_at(row, plain.index(name)) for row in rows[: context.size // 2 + 1]]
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
