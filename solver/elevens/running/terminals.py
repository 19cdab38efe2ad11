"""Keep a user's text from giving orders to a terminal. Files and pipes get it unchanged."""

import io
import re
from typing import TYPE_CHECKING, BinaryIO, cast

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

# The control characters but tab and newline, and the marks that turn the direction of a line.
_ORDERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    r"""The text with each control character spelled out.

    >>> print(harmless("\x1b[31mred\r"))
    \x1b[31mred\r
    """
    return _ORDERS.sub(lambda order: order[0].encode("unicode_escape").decode(), text)


def safe_for(stream: BinaryIO) -> BinaryIO:
    """The stream itself or, if it is a terminal, one that makes UTF-8 `harmless` on its way."""
    is_terminal = hasattr(stream, "isatty") and stream.isatty()
    return cast(BinaryIO, _Terminal(stream)) if is_terminal else stream


class _Terminal(io.RawIOBase):
    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def writable(self) -> bool:
        return True

    def write(self, data: "ReadableBuffer") -> int:
        lines = bytes(data)
        self._stream.write(harmless(lines.decode(errors="backslashreplace")).encode())
        self._stream.flush()
        return len(lines)
