"""From a file's bytes to its lines: unpacking, encodings and line ends, in bounded memory."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO

from elevens.basics.errors import DealError
from elevens.reading import limits
from elevens.reading.bulk._packer import count_lines, with_line_feeds

DELIMITERS = "\t;,|"  # that may part a line into cells

_READ_BYTES = limits.MIB
_LOOK_BACK = 2048  # bytes from the end of a piece, for the end of a line
_GZIP = b"\x1f\x8b"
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
_WIDE = {  # UTF-32 first, since one of its marks begins with one of UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class ByteStream:
    """A file's content, unpacked, to be read once. `head` is its beginning."""

    def __init__(self, file: IO[bytes], on_disk: bool = False) -> None:
        """Only a file `on_disk` is sought in: on Windows, even a pipe says that it is seekable."""
        self.head = file.read(_READ_BYTES)
        read = partial(_read_to_a_line_end, file) if on_disk else partial(file.read, _READ_BYTES)
        self._rest: Iterator[bytes] = iter(read, b"")
        if self.head.startswith(_GZIP):
            self._rest = _gunzip(_Rejoined(self.head, file))
            self.head = next(self._rest, b"")

    def whole(self, what: str) -> bytes:
        """All the bytes, for a form that cannot be streamed."""
        return gather(chain([self.head], self._rest), what)

    def text(self) -> "TextStream":
        """The content as text, or DealError if it is plainly something else."""
        for mark, what in _NOT_READ.items():
            if self.head.startswith(mark):
                raise DealError(f"this is {what}")
        pieces: Iterator[bytes] = chain([self.head.removeprefix(codecs.BOM_UTF8)], self._rest)
        if wide := _wide_encoding(self.head):
            pieces = (piece.encode() for piece in codecs.iterdecode(pieces, wide, "replace"))
        text = TextStream(pieces)
        start = text.head[:4096]
        if len(_CONTROL_BYTES.findall(start)) > max(2, len(start) // 50):
            raise DealError("this is a binary file, in no form that we read")
        return text

    def short_text(self) -> str:
        """The whole of a small text: moves, or the cards of a stock."""
        return as_text(
            gather(self.text().pieces, "a list of moves or cards", limits.MAX_LIST_BYTES)
        )


class TextStream:
    """Text to be read once, as bytes whose lines end in LF. `head` is its beginning."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        rest = _plain_line_ends(pieces)
        self.head = next(rest, b"")
        self.pieces = chain([self.head], rest)

    def first_lines(self, count: int) -> list[str]:
        """Up to so many lines from the head; one that is longer than any deal is cut short."""
        lines = self.head.split(b"\n", count)[:count]
        return [as_text(line[: 2 * limits.MAX_DEAL_CHARACTERS]) for line in lines]

    def blocks(self) -> Iterator[tuple[int, bytes]]:
        """Runs of whole lines, each with the number of its first."""
        number, unfinished = 1, b""
        for piece in self.pieces:
            end = piece.rfind(b"\n") + 1
            _check_length(number, len(unfinished) + (piece.find(b"\n") if end else len(piece)))
            if end:
                is_whole = end == len(piece) and not unfinished
                block = piece if is_whole else b"".join((unfinished, memoryview(piece)[:end]))
                yield number, b"\n" if block.isspace() else block  # one blank does for a million
                number += count_lines(piece)
                unfinished = b""
            unfinished += piece[end:]
        if unfinished:
            _check_length(number, len(unfinished))
            yield number, unfinished + b"\n"

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number."""
        for first, block in self.blocks():
            yield from enumerate(map(as_text, block.split(b"\n")[:-1]), first)


def as_text(data: bytes) -> str:
    """UTF-8, or failing that Windows-1252."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def gather(pieces: Iterator[bytes], what: str, most: int = limits.MAX_WHOLE_BYTES) -> bytes:
    """The pieces joined, unless they pass the limit."""
    data = bytearray()
    for piece in pieces:
        data += piece
        if len(data) > most:
            raise DealError(f"{what} may have at most {most // limits.MIB} MiB")
    return bytes(data)


def check_packing(unpacked: int, packed: int) -> None:
    """Refuse an archive that grows as no file of deals does."""
    if unpacked > max(limits.RATIO_APPLIES_FROM, packed * limits.MAX_PACKING_RATIO):
        ratio = limits.MAX_PACKING_RATIO
        raise DealError(f"it unpacks to more than {ratio} times its size, which is the limit")


def _read_to_a_line_end(file: IO[bytes]) -> bytes:
    """The next piece. If it can be made to end with a line, `blocks` need not copy it."""
    start, nearly_all = file.tell(), _READ_BYTES - _LOOK_BACK
    file.seek(start + nearly_all)
    line_end = file.read(_LOOK_BACK).rfind(b"\n") + 1
    file.seek(start)
    return file.read(nearly_all + line_end)


def _check_length(number: int, length: int) -> None:
    if length > limits.MAX_LINE_BYTES:
        raise DealError(f"line {number} is longer than the limit, {limits.MAX_LINE_BYTES:,} bytes")


def _wide_encoding(head: bytes) -> str:
    for mark, encoding in _WIDE.items():
        if head.startswith(mark):
            return encoding
    start = head[:200]  # with no mark, UTF-16 shows in the zero beside each ASCII character
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(len(start) // 5, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def _plain_line_ends(pieces: Iterator[bytes]) -> Iterator[bytes]:
    after_return = False
    for piece in pieces:
        if after_return:
            piece = piece.removeprefix(b"\n")
        after_return = piece.endswith(b"\r")
        yield with_line_feeds(piece) if b"\r" in piece else piece


class _Rejoined(io.BytesIO):
    """A file whose head has been read, from its start again. It counts the bytes that it gives."""

    def __init__(self, head: bytes, file: IO[bytes]) -> None:
        super().__init__(head)
        self._file, self.given = file, 0

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        data += self._file.read(size - len(data)) if size and size > len(data) else b""
        self.given += len(data)
        return data


def _gunzip(packed: _Rejoined) -> Iterator[bytes]:
    import gzip
    import zlib

    piece = bytearray()
    try:
        with gzip.GzipFile(fileobj=packed) as file:
            while more := file.read1(_READ_BYTES - len(piece)):  # `read` would lose it at a break
                check_packing(file.tell(), packed.given)
                piece += more
                if len(piece) == _READ_BYTES:
                    yield bytes(piece)
                    piece.clear()
        yield bytes(piece)
    except EOFError:
        if piece:
            yield bytes(piece)
        raise DealError("the gzip data is cut off") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise DealError(f"the gzip data is damaged ({error})") from None
