"""Where the terminal and the shell of Windows differ from the others."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress


def prepare_streams() -> None:
    """Give files and pipes the same bytes on every system, and let no character crash a stream."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        # Windows would use a local code page, and end lines with CR LF. A console needs no help.
        if sys.platform == "win32" and not stream.isatty():
            if not os.environ.get("PYTHONIOENCODING"):
                stream.reconfigure(encoding="utf-8")
            stream.reconfigure(newline="\n")
        if stream is not sys.stdin:
            stream.reconfigure(errors="backslashreplace")


def obeys_escape_codes() -> bool:
    """Whether standard output is a terminal that knows the codes for colour and for clearing."""
    if os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return False
    if sys.platform == "win32":
        from elevens.running.windows import enable_escape_codes  # which loads only there

        try:
            return enable_escape_codes(sys.stdout.fileno())
        except OSError:  # such as IDLE's window, which only says that it is a terminal
            return False
    return True


def width_of_errors() -> int:
    """The columns of standard error. Windows calls NUL a terminal too, but it has no size."""
    with suppress(OSError):
        return os.get_terminal_size(sys.stderr.fileno()).columns or 80
    return 80


def is_closed_pipe(error: BaseException | None) -> bool:
    """Whether this is the error of writing to a reader that has left, as `head` does."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def with_wildcards_expanded(words: Sequence[str]) -> list[str]:
    """The words with the files that `*.txt` means. Other shells have done so, but not Windows'.

    A question mark is left alone, since `??` is an unseen card.
    """
    if sys.platform != "win32":
        return list(words)
    from glob import escape, glob  # which no other system need wait for

    expanded = []
    for word in words:
        pattern = "*".join(escape(piece) for piece in word.split("*"))
        files = sorted(glob(pattern)) if "*" in word else []  # noqa: PTH207 (it may be absolute)
        expanded += files or [word]
    return expanded
