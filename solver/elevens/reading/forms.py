"""Tell an input's form from its content, and run its container and its cutter.

Each is imported only once an input has the marks of its form: loading all takes longer than
reading a small file.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice, takewhile
from typing import IO

from elevens.basics.errors import DealError
from elevens.basics.naming import argument
from elevens.cards.printouts import has_printed_cards, plain_cards
from elevens.cards.spelling import Stray
from elevens.reading.bulk.feed import Feed
from elevens.reading.bulk.notations import csv_spans
from elevens.reading.card_order import numbered_cards
from elevens.reading.containers.grids import SPACES, delimited_rows
from elevens.reading.containers.streams import DELIMITERS, ByteStream, TextStream, as_text, gather
from elevens.reading.context import COMMENT, Context
from elevens.reading.cutters.text import TextCutter
from elevens.reading.cutters.text_plan import A_DEAL_A_LINE, plan_text
from elevens.reading.entry import Entry, Items
from elevens.reading.limits import HEAD_ROWS, MAX_LIST_BYTES
from elevens.reading.named_game import from_comment

_PICKLE = re.compile(rb"\x80[\x02-\x05]|(?:[XU]\x07\0*|V|S')PySolFC|c[a-z_.]+\n\w+\n[(pq]")
_JSON_START = re.compile(r"""[\s\[]*\{\s*["']?[\w ]+["']?\s*:""")
_OUR_ROW = re.compile(r'\{"game": .*?"deal": .*\},?')
_BETWEEN_LISTS = re.compile(r"(?<=\])\s*+,\s*+(?=\[(?!\]))|\n")
_MARK_OF_THE_LAB = re.compile(r"(?i)0\W{0,9}:|dealt\s+cards|games\s+(?:won|played)")
_FEWEST_WORDS_OF_A_DEAL = 40  # more than any table has that spaces alone divide


def cut_file(file: IO[bytes], context: Context, feed: Feed, on_disk: bool = False) -> Items:
    """Begin to cut a file into entries. DealError if it is in no form that we read."""
    stream = ByteStream(file, on_disk)
    if stream.head.startswith(b"PK\x03\x04"):
        from elevens.reading.cutters.sheets import cut_workbook

        return cut_workbook(stream.whole("a workbook"), context, feed)
    if stream.head.startswith(b"PAR1\x15"):
        from elevens.reading.containers.parquet import parquet_rows
        from elevens.reading.cutters.deal_rows import table_with_names

        names, cells = parquet_rows(stream.whole("a Parquet file"))
        head = list(islice(rows := enumerate(cells, 1), HEAD_ROWS))
        table = table_with_names(names, head, context)
        return table.cut(feed.rows(chain(head, rows)), context, "row")
    if _PICKLE.match(stream.head):
        from elevens.reading.cutters.pysol_save import cut_pysol_save

        return iter([cut_pysol_save(stream.head, context.warn)])
    return _cut_text(stream.text(), context, feed)


def _cut_text(text: TextStream, context: Context, feed: Feed) -> Items:
    head = text.first_lines(HEAD_ROWS)
    if _are_just_deals(head, context):  # the commonest form, spared the questions below
        return TextCutter(A_DEAL_A_LINE, context).cut(feed.lines(text), feed)
    if any(line.startswith("[[groups]]") for line in head):
        raise DealError(f"this is a rule file, which goes after {argument('game')}")
    if _is_a_printout(_filled(head)):
        text = TextStream(_plain_blocks(text))
        head = text.first_lines(HEAD_ROWS)
    _heed_the_ends(head, context)
    if (is_an_array := _is_our_array(head)) or _is_json_lines(_filled(head)):
        from elevens.reading.cutters.trees import TreeCutter

        lines = feed.lines(text)
        return TreeCutter(context, feed).cut_lines(
            _between_brackets(lines) if is_an_array else lines
        )
    if _is_json(_filled(head)):
        return _cut_json(
            as_text(gather(text.pieces, "JSON, other than JSON Lines,")), context, feed
        )
    return _cut_lines(text, head, context, feed)


def _are_just_deals(head: Sequence[str], context: Context) -> bool:
    """Whether each line is plainly a deal or empty, and nothing could make a table of them."""
    lines = list(filter(None, head))
    if not (lines and all(map(context.is_just_a_deal, lines))):
        return False
    return len(lines) == 1 or not any(mark in line for line in lines for mark in DELIMITERS)


def _heed_the_ends(head: Sequence[str], context: Context) -> None:
    """The comments above the first cards, and below the last, speak of the whole of a text."""
    numbered = [(number, line) for number, line in enumerate(head, 1) if line.strip()]
    below = takewhile(lambda each: COMMENT.match(each[1]), reversed(numbered))
    above = takewhile(lambda each: COMMENT.match(each[1]) or _names_a_game(each[1]), numbered)
    for number, line in chain(below if len(head) < HEAD_ROWS else (), above):
        if len(line) < context.size or from_comment(line[:500]):  # a long one may hide a deal
            context.heed(f"line {number}", line)


def _names_a_game(line: str) -> bool:
    """Whether a line is a title that is one of our games, and no row of a table."""
    named = not any(mark in line for mark in DELIMITERS) and from_comment(line[:500])
    return bool(named and named.rules)


def _cut_lines(text: TextStream, head: Sequence[str], context: Context, feed: Feed) -> Items:
    options = context.options
    if any("):" in line for line in head):  # as the line of the rules has
        from elevens.reading.cutters.answers import answer_game, cut_answers

        if answer_game(head):
            return cut_answers(text.lines(), context)
    numbers_a_deck = any(re.match(r" *3\d ?:", line) for line in head)  # no board is so large
    if any(map(_MARK_OF_THE_LAB.search, head)) and not (numbers_a_deck or context.rules.has_piles):
        from elevens.reading.cutters.lab import cut_printouts, is_printout

        if is_printout(head):
            return cut_printouts(text.lines(), context)
    if options.column or options.id_column or not _is_plainly_no_table(head, context):
        from elevens.reading.cutters.deal_rows import find_delimited

        if found := find_delimited(head, context):
            table, delimiter = found
            if delimiter == SPACES:  # whose cells are known only once they are parted
                return table.cut(feed.rows(delimited_rows(text.lines(), SPACES)), context, "line")
            feed.notation = partial(csv_spans, delimiter)
            return table.cut(delimited_rows(feed.lines(text), delimiter), context, "line")
    if options.column and any(map(str.strip, head)):
        option = argument("column")
        raise DealError(f"{option} was given, but this is not a table with such a column")
    return TextCutter(plan_text(head, context), context).cut(feed.lines(text), feed)


def _is_plainly_no_table(head: Sequence[str], context: Context) -> bool:
    """Whether there are just numbers, a deal a line, one deal's cards, or a list in columns."""
    lines, options = [line for line in head if line and not line.startswith("# ")], context.options
    are_long = all(
        line.isdecimal() or len(line.split()) >= _FEWEST_WORDS_OF_A_DEAL for line in lines
    )
    if are_long and not any(mark in line for line in lines for mark in DELIMITERS):
        return True
    if sum(map(len, lines)) < 20 * context.size:
        tokens = options.scan("\n".join(lines))
        is_few = len(tokens) <= context.size and not all(
            map(str.isdecimal, re.findall(r"\w+", " ".join(lines)))
        )
        if is_few and not any(isinstance(token, Stray) for token in tokens):
            return True
    in_columns = [cards for line in lines if len(cards := numbered_cards(line, options)) > 1]
    return 4 * len({number for row in in_columns for number, _ in row}) >= 3 * context.size


def _filled(lines: Sequence[str]) -> list[str]:
    return [line for line in lines if line.strip() and not COMMENT.match(line)]


def _plain_blocks(text: TextStream) -> Iterator[bytes]:
    """The text with its printed cards in words."""
    blocks = (block for _, block in text.blocks())
    start = b"".join(islice(blocks, 2))  # a last line with no line end is a block of its own
    return (plain_cards(as_text(block)).encode() for block in chain([start], blocks))


def _is_a_printout(lines: Sequence[str]) -> bool:
    """Whether the lines are cards as a program prints its objects, and neither JSON nor a table."""
    start = "\n".join(lines[:HEAD_ROWS])[:4096]
    has_header = bool(re.fullmatch(r'[\w "]*(?:[,;\t][\w "]*)+', lines[0])) if lines else False
    return not (has_header or _JSON_START.match(start)) and has_printed_cards(start)


def _is_json_lines(lines: Sequence[str]) -> bool:
    """Whether there are several lines, and most are objects by themselves."""
    objects = sum(line.startswith("{") and line.rstrip(" \t,").endswith("}") for line in lines)
    return len(lines) > 1 and 2 * objects >= len(lines) and not lines[0].startswith("[")


def _is_our_array(lines: Sequence[str]) -> bool:
    """Whether this is a JSON array as we write one, which can be read a line at a time."""
    rows = [line for line in lines[1:-1] if line != "]"]  # the head may end within its last line
    return lines[:1] == ["["] and bool(rows) and all(map(_OUR_ROW.fullmatch, rows))


def _between_brackets(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The lines of such an array as JSON Lines."""
    is_open = False
    for number, line in lines:
        if line.strip() in ("[", "]"):
            is_open = line.strip() == "["
        else:
            yield number, line.removesuffix(",")
    if is_open:
        raise DealError("not valid JSON: it is cut off before its closing bracket")


def _is_json(lines: Sequence[str]) -> bool:
    """Whether the lines begin one value. A list of cards on each line is read as plain text."""
    first = lines[0].strip() if lines else ""
    if re.match(r"\{\s*(?:[\"'}]|$)", first):
        return True
    closed = first.count("[") == first.count("]")
    return first.startswith("[") and ("{" in first or not closed or len(lines) == 1)


def _cut_json(content: str, context: Context, feed: Feed) -> Iterator[Entry]:
    """JSON; or lists that only look like it, such as [TC, 4S]."""
    from elevens.reading.cutters.trees import TreeCutter

    is_bare = "{" not in content and '"' not in content
    is_short = len(content) <= MAX_LIST_BYTES
    if is_short or not (is_bare and re.search(r"[A-Z♣♦♥♠]", content)):
        try:
            return TreeCutter(context, feed).cut_document(content)
        except DealError as error:
            content = plain_cards(content) if is_short and "<" in content else content
            if "{" in content or '"' in content or "nested" in str(error):
                raise
    lines = _split_lazily(content)
    head = list(islice(lines, HEAD_ROWS))
    return TextCutter(plan_text(head, context), context).cut_lines(enumerate(chain(head, lines), 1))


def _split_lazily(content: str) -> Iterator[str]:
    start = 0
    for between in _BETWEEN_LISTS.finditer(content):
        yield content[start : between.start()]
        start = between.end()
    yield content[start:]
