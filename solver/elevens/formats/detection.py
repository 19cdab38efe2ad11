"""Tell the form of a file from its content, and hand it to that form's reader."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import IO

from elevens.errors import DealError
from elevens.formats import answer_form, ap_lab, tables
from elevens.formats.context import ReadContext
from elevens.formats.decoding import ByteStream, TextStream, as_text, gather
from elevens.formats.json_form import JsonReader
from elevens.formats.limits import MAX_LIST_BYTES
from elevens.formats.line_kinds import parse_line
from elevens.formats.named_game import NamedGame
from elevens.formats.raw_entry import Entry, PackedLines
from elevens.formats.text_form import TextReader, heading_game
from elevens.naming import argument

_HEAD_LINES = 300
_PICKLE = re.compile(rb"\x80[\x02-\x05]|(?:[XU]\x07\0*|V|S')PySolFC|c[a-z_.]+\n\w+\n[(pq]")
_NOT_READ = {
    b"\xd0\xcf\x11\xe0": "an old or locked Excel file; save it as XLSX or CSV, with no password",
    b"%PDF": "a PDF; save the deals as text",
    b"{\\rtf": "rich text; save it as plain text",
    b"\x89PNG": "a picture; type its cards",
    b"\xff\xd8\xff": "a picture; type its cards",
    b"BZh9": "packed with bzip2; unpack it, or use gzip",
    b"\xfd7zXZ": "packed with xz; unpack it, or use gzip",
    b"\x28\xb5\x2f\xfd": "packed with zstd; unpack it, or use gzip",
}
_CONTROL_BYTES = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")


@dataclass(frozen=True)
class Document:
    """A file whose format is known, and whose entries are yet to be read."""

    read: Callable[[ReadContext], Iterator[Entry | PackedLines]]
    # The first lines, if it is plain text. That is cut into deals by the game's size, so its
    # heading must name the game. Other formats mark deals off themselves, and the first names it.
    plain_head: Sequence[str] | None = None

    def heading_game(self) -> NamedGame | None:
        """The game that plain text names above its first cards."""
        return heading_game(map(parse_line, self.plain_head or ()))


def open_document(file: IO[bytes], context: ReadContext) -> Document:
    """Tell the format from the first bytes. DealError if it is none that we read."""
    stream = ByteStream(file)
    if stream.head.startswith(b"PK\x03\x04"):
        from elevens.formats.workbooks import read_workbook

        return Document(partial(read_workbook, stream.whole("a workbook")))
    if stream.head.startswith(b"PAR1\x15"):
        from elevens.formats.workbooks import read_parquet

        return Document(partial(read_parquet, stream.whole("a Parquet file")))
    if _PICKLE.match(stream.head):
        from elevens.formats.pysol_save import read_pysol_save

        return Document(lambda _: iter([read_pysol_save(stream.head)]))
    return _text_document(open_text(stream), context)


def short_text(file: IO[bytes]) -> str:
    """The whole of a small text: moves, or the cards of a layout."""
    pieces = open_text(ByteStream(file)).pieces
    return as_text(gather(pieces, "a list of moves or cards", MAX_LIST_BYTES))


def open_text(stream: ByteStream) -> TextStream:
    """The stream as text, or DealError if it is plainly something else."""
    for mark, what in _NOT_READ.items():
        if stream.head.startswith(mark):
            raise DealError(f"this is {what}")
    text = stream.text()
    start = text.head[:4096]
    if len(_CONTROL_BYTES.findall(start)) > max(2, len(start) // 50):
        raise DealError("this is a binary file, in no form that we read")
    return text


def _text_document(text: TextStream, context: ReadContext) -> Document:
    head = text.first_lines(_HEAD_LINES)
    filled = [line for line in head if line.strip() and not re.match(r"\s*(#|//|/\*|```)", line)]
    if any(line.startswith("[[groups]]") for line in filled):
        raise DealError(f"this is a rule file, which goes after {argument('game')}")
    if _is_json_lines(filled):
        return Document(lambda settled: JsonReader(settled).read_lines(text.lines()))
    if _is_json(filled):
        content = as_text(gather(text.pieces, "JSON, other than JSON Lines,"))
        return Document(partial(_read_json, content))
    lines = context.accounts.lines(text.lines())
    if answer_form.answer_game(head):
        return Document(lambda _: answer_form.read_answers(lines, context.accounts))
    if ap_lab.is_printout(head):
        return Document(partial(ap_lab.read_printouts, lines))
    context.accounts.lines([])
    if found := tables.find_delimited(head, context):
        table, delimiter = found
        return Document(
            partial(table.read, tables.delimited_rows(text.lines(), delimiter), unit="line")
        )
    if context.options.column and filled:
        option = argument("column")
        raise DealError(f"{option} was given, but this is not a table with such a column")
    return Document(lambda settled: TextReader(head, settled).read(text), plain_head=head)


def _is_json_lines(lines: Sequence[str]) -> bool:
    """Whether there are several lines, and most are objects by themselves."""
    objects = sum(line.startswith("{") and line.rstrip(" \t,").endswith("}") for line in lines)
    return len(lines) > 1 and 2 * objects >= len(lines) and not lines[0].startswith("[")


def _is_json(lines: Sequence[str]) -> bool:
    """Whether the lines begin one value. A list of cards on each line is read as plain text."""
    first = lines[0].strip() if lines else ""
    if re.match(r"\{\s*(?:[\"'}]|$)", first):
        return True
    closed = first.count("[") == first.count("]")
    return first.startswith("[") and ("{" in first or not closed or len(lines) == 1)


def _read_json(content: str, context: ReadContext) -> Iterator[Entry]:
    try:
        return JsonReader(context).read_document(content)
    except DealError as error:
        if "{" in content or '"' in content or "nested" in str(error):
            raise
    lines = re.sub(r"\]\s*,\s*\[(?!\])", "]\n[", content).splitlines()  # [TC, 4S] or ['TC', '4S']
    return TextReader(lines[:_HEAD_LINES], context).read_lines(enumerate(lines, 1))
