"""What may change in a record's line, while it means the same. `bulk.shapes` has an example."""

import re
from collections.abc import Sequence
from itertools import pairwise

from elevens.basics.errors import DealError
from elevens.reading.bulk._packer import SEPARATORS, Packer
from elevens.reading.bulk._shapes import BETWEEN_CELLS, Cards, Fixed, Number, Part, Words
from elevens.reading.bulk.notations import Span
from elevens.reading.bulk.shapes import Shape
from elevens.reading.context import Reading
from elevens.reading.deal_numbers import DealRange
from elevens.reading.interpreter.meaning import meaning, packed_cell, plain_codes
from elevens.reading.interpreter.record import Record
from elevens.reading.labels import SOLUTION, Role, is_a_total, role_of
from elevens.reading.roles import Roles

_IDLE = (Role.OTHER, Role.ID, Role.DEAL)  # what passes through, and can mean nothing more
_CARD_WORD = re.compile(rb"[^\[\]\r" + re.escape(SEPARATORS + BETWEEN_CELLS) + rb"]+")


def shape_of(model: Record, reading: Reading, line: bytes, spans: Sequence[Span]) -> Shape | None:
    """The shape of an entry's line; None unless that is plainly a whole deal and its cells."""
    roles = model.roles
    is_one_row = model.deal is not None and "\n" not in model.deal.text
    if not (is_one_row and model.is_plain and _has_nothing_unread(roles, spans)):
        return None
    try:
        rules, what = meaning(model, reading)
    except DealError:
        return None
    header = " ".join(roles.names[at] for at in roles.deal)  # which, where repeated, is no row
    span = spans[roles.deal[0]]._replace(stop=spans[roles.deal[-1]].stop)
    deal: tuple[tuple[int, int], Cards | Number] | None = None
    if isinstance(what, DealRange):
        is_ours = not what.prefix and line[span.start : span.stop].isdigit() and span.closer
        if is_ours and (header == "0" or not header.isdecimal()):  # a `Number` is never 0
            deal = span[:2], Number(may_be_padded=not span.is_bare)
    elif plain_codes(model, reading) and not packed_cell(reading.packer(rules), header):
        deal = _cards_in(line, span, reading.packer(rules))
    cells = _cells(model, spans)
    if not deal or roles.id not in (None, *cells):
        return None

    changing = [deal, *((spans[at][:2], part) for at, part in cells.items())]
    parts: list[bytes | Part] = []
    done = 0
    for (start, stop), part in sorted(changing, key=lambda each: each[0]):
        parts += [line[done:start], part]
        done = stop
    parts.append(line[done:])
    if not all(p.replace(BETWEEN_CELLS, b"").isascii() for p in parts if isinstance(p, bytes)):
        return None  # its meaning would depend on whether the rest of the line is UTF-8
    compiled = tuple(Fixed(p) if isinstance(p, bytes) else p for p in parts if p != b"")
    return Shape(model.entry, roles, rules, compiled, deal[1], cells)


def _has_nothing_unread(roles: Roles, spans: Sequence[Span]) -> bool:
    """Whether the row's deal is in cells side by side, and each other cell is known or empty."""
    read = roles.of_a_plain_deal
    return (
        len(spans) >= len(roles.names)
        and all(span.start == span.stop for at, span in enumerate(spans) if at not in read)
        and all(after == before + 1 for before, after in pairwise(roles.deal))
        and roles.id not in roles.deal
    )


def _cards_in(line: bytes, span: Span, packer: Packer) -> tuple[tuple[int, int], Cards] | None:
    """Where the cards start and stop, and their part; None unless the gaps are all the same."""
    words = list(_CARD_WORD.finditer(line, span.start, span.stop))
    gaps = {line[one.end() : following.start()] for one, following in pairwise(words)}
    if len(words) != packer.size or len(gaps) != 1:
        return None
    return (words[0].start(), words[-1].end()), Cards(packer, gaps.pop())


def _cells(model: Record, spans: Sequence[Span]) -> dict[int, Words]:
    """The parts for the id, and for the other columns that cannot change what a row means."""
    roles = model.roles
    columns = {at for at in roles.extra if role_of(roles.names[at]) in _IDLE}
    if roles.is_a_result:  # whose moves are a solution
        columns |= {at for at, role in roles.others if role in SOLUTION}
    cells = {}
    for at in columns if roles.id is None else columns | {roles.id}:
        _, _, closer, longest, is_bare, allows = spans[at]
        if model.is_numbered and at == (roles.id or 0):
            allows = _is_no_total
        if closer:
            shortest = 1 if at == roles.id else 0  # a row with no id is named by its line
            cells[at] = Words(shortest, longest, closer, is_bare, allows)
    return cells


def _is_no_total(label: str) -> bool:
    return not is_a_total(label)
