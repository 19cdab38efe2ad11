"""Tell the form of a file from its content, and hand it to that form's reader."""

import re
from collections.abc import Iterator, Sequence
from typing import IO

from elevens.errors import DealError
from elevens.formats import answer_form, ap_lab, tables
from elevens.formats.entry import Entry, PackedLines
from elevens.formats.json_form import JsonReader
from elevens.formats.limits import MAX_LIST_BYTES
from elevens.formats.streams import Stream, Text, decode, gather
from elevens.formats.text_form import TextReader
from elevens.inputs.setting import Setting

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


def read_document(file: IO[bytes], setting: Setting) -> Iterator[Entry | PackedLines]:
    """The entries of a file. One that cannot be read at all raises DealError."""
    stream = Stream(file)
    if stream.head.startswith(b"PK\x03\x04"):
        from elevens.formats.workbooks import read_workbook

        return read_workbook(stream.whole("a workbook"), setting)
    if stream.head.startswith(b"PAR1\x15"):
        from elevens.formats.workbooks import read_parquet

        return read_parquet(stream.whole("a Parquet file"), setting)
    if _PICKLE.match(stream.head):
        from elevens.formats.pysol_save import read_pysol_save

        return iter([read_pysol_save(stream.head)])
    return _read_text(_open_text(stream), setting)


def short_text(file: IO[bytes]) -> str:
    """The whole of a small text: moves, or the cards of a layout."""
    pieces = _open_text(Stream(file)).pieces
    return decode(gather(pieces, "a list of moves or cards", MAX_LIST_BYTES))


def _open_text(stream: Stream) -> Text:
    """The stream as text, or DealError if it is plainly something else."""
    for mark, what in _NOT_READ.items():
        if stream.head.startswith(mark):
            raise DealError(f"this is {what}")
    text = stream.text()
    start = text.head[:4096]
    if len(_CONTROL_BYTES.findall(start)) > max(2, len(start) // 50):
        raise DealError("this is a binary file, in no form that we read")
    return text


def _read_text(text: Text, setting: Setting) -> Iterator[Entry | PackedLines]:
    head = text.first_lines(_HEAD_LINES)
    filled = [line for line in head if line.strip() and not re.match(r"\s*(#|//|/\*|```)", line)]
    if any(line.startswith("[[groups]]") for line in filled):
        raise DealError("this is a rule file, which goes after -g")
    if _is_json_lines(filled):
        return JsonReader(setting).read_lines(text.lines())
    if _is_json(filled):
        return _read_json(decode(gather(text.pieces, "JSON, other than JSON Lines,")), setting)
    if answer_form.answer_game(head):
        return answer_form.read_answers(text.lines())
    if ap_lab.is_printout(head):
        return ap_lab.read_printouts(text.lines(), setting)
    if found := tables.find_delimited(head, setting):
        table, delimiter = found
        return table.read(tables.delimited_rows(text.lines(), delimiter), setting, "line")
    if setting.options.column and filled:
        raise DealError("--column was given, but this is not a table with such a column")
    return TextReader(head, setting).read(text)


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


def _read_json(content: str, setting: Setting) -> Iterator[Entry]:
    try:
        return JsonReader(setting).read_document(content)
    except DealError as error:
        if "{" in content or '"' in content or "nested" in str(error):
            raise
    lines = re.sub(r"\]\s*,\s*\[(?!\])", "]\n[", content).splitlines()  # [TC, 4S] or ['TC', '4S']
    return TextReader(lines[:_HEAD_LINES], setting).read_lines(enumerate(lines, 1))
