"""Where a line has each of its entry's fields. That is all that differs between containers.

Plain text has its notation beside its parser, in `cutters/text.py`.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from elevens.reading.bulk._shapes import BETWEEN_CELLS
from elevens.reading.entry import Entry

_MOST_KEYS = 19  # an object with more may have a card under each
_STRING = rb'"[^"\\]*"'
_LIST = rb"\[\s*%b(?:\s*,\s*%b)*\s*\]" % (_STRING, _STRING)
_JSON_ITEM = re.compile(rb"%b|%b|\d+" % (_STRING, _LIST))
_JSON_PAIR = re.compile(
    rb'\s*"(?P<key>[^"\\]*)"\s*:\s*(?:"(?P<text>[^"\\]*)"|(?P<word>[\w.+-]+)|(?P<list>%b))\s*[,}]'
    % _LIST
)


class Span(NamedTuple):
    """Where a line has one field, without its quotes; and what else may stand there."""

    start: int
    stop: int
    closer: bytes | None = None  # ends any other plain text; None if the field must stay as it is
    longest: int = 1000  # bytes
    is_bare: bool = False  # only a whole number may, as JSON writes one
    allows: Callable[[str], object] | None = None  # a further test, to which all digits are alike


Notation = Callable[[bytes, Entry], Sequence[Span]]  # gives no spans if the line is no fit model


def cell_spans(line: bytes, model: Entry) -> list[Span]:
    """The cells of a row that `as_lines` has made a line of."""
    spans, at = [], 0
    for cell in line.split(BETWEEN_CELLS):
        spans.append(Span(at, at + len(cell), BETWEEN_CELLS))
        at += len(cell) + len(BETWEEN_CELLS)
    return spans


def csv_spans(delimiter: str, line: bytes, model: Entry) -> list[Span]:
    """The cells of a line of CSV; none if its quotes are unusual."""
    mark = re.escape(delimiter.encode())
    cell = re.compile(rb' *(?:"((?:[^"]|"")*+)"|([^"%b]*+))(%b|$)' % (mark, mark))
    spans, at = [], 0
    while match := cell.match(line, at):
        group, closer = (2, delimiter) if match[1] is None else (1, '"')
        spans.append(Span(*match.span(group), closer.encode()))
        if not match[3]:
            return spans
        at = match.end()
    return []


def json_spans(deck_size: int, line: bytes, model: Entry) -> list[Span]:
    """The one value of a line, or those of a flat object with the model's labels; else none."""
    if _JSON_ITEM.fullmatch(line):
        return [Span(0, len(line), b"," if line.isdigit() else None, is_bare=line.isdigit())]
    longest = deck_size - 1  # a longer value may be a deal, so the columns would be chosen anew
    keys, spans, at = [], [], 1
    while match := _JSON_PAIR.match(line, at):
        is_text = match.lastgroup == "text" and match["key"] != b"kind"  # may say "a saved game"
        is_bare = match.lastgroup == "word" and match["word"].isdigit()
        closer = b'"' if is_text or is_bare else None
        keys.append(match["key"])
        spans.append(Span(*match.span(match.lastgroup or 0), closer, longest, is_bare))
        at = match.end()
    is_one_object = line.startswith(b"{") and line[at:].strip(b" ,") == b""
    has_the_labels = keys == [each.label.encode(errors="replace") for each in model.fields]
    return spans if is_one_object and has_the_labels and len(keys) <= _MOST_KEYS else []
