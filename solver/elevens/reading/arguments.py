"""What an argument names: a file, a folder, standard input, or nothing but its own text."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import IO

from elevens.basics.english import quoted, suggestion
from elevens.basics.errors import DealError
from elevens.basics.naming import function
from elevens.cards.spelling import Stray, scan
from elevens.reading.deal_numbers import means_numbers
from elevens.reading.given import Argument, Text
from elevens.running.guard import note_input

_FILE_NAME = re.compile(r".*\.[A-Za-z]\w{0,7}|(?:[.~]{0,2}|[A-Za-z]:)[/\\].*")
# What else is kept in a folder of deals.
_NOT_DEALS = re.compile(
    r"(?i)[.~].*|(?:readme|licen[cs]e).*|thumbs\.db|.*\.(?:md|toml|ini|py|html|png|jpe?g|svg|pdf)"
    r"|_success|_(?:common_)?metadata|.*\.crc"  # beside a Parquet dataset
    r"|.*\.partial(?:\.checkpoint|\.packed)?"  # the drafts of `batch`
)


@dataclass(frozen=True)
class Input:
    """Something to read: a file, text, a file's content, or with none of those standard input."""

    name: str = ""  # what messages call it
    path: Path | None = None
    text: str | None = None
    content: bytes | None = None
    in_folder: bool = False
    item: int = 0  # its place among several sources, if it has no other name

    @classmethod
    def of_file(cls, path: Path, in_folder: bool = False) -> "Input":
        """The file at this path. Its name, which ids are made from, has slashes on any system."""
        return cls(os.fsencode(path.as_posix()).decode(errors="replace"), path, in_folder=in_folder)

    @property
    def is_one_line(self) -> bool:
        """Whether it is text of a single line."""
        return self.text is not None and "\n" not in self.text.strip()

    @property
    def is_on_disk(self) -> bool:
        """Whether it is an ordinary file, and not a pipe or a device."""
        return self.path is not None and self.path.is_file()

    @property
    def partition(self) -> dict[str, str]:
        """What the folders of a dataset say of its files, as in deals/game=fifteens/0.parquet."""
        pairs = (folder.partition("=") for folder in (self.path.parts[:-1] if self.path else ()))
        return {key.lower(): value for key, _, value in pairs if value}

    def kept(self) -> "Input":
        """The same input, fit to be read again even if it is a pipe."""
        from elevens.reading.containers.streams import ByteStream

        if self.text is not None or self.is_on_disk:
            return self
        with self.open() as file:
            return replace(self, path=None, content=ByteStream(file).whole("piped input"))

    def short_text(self) -> str:
        """The whole of a small text: moves, or the cards of a layout."""
        from elevens.reading.containers.streams import ByteStream

        try:
            with self.open() as file:
                return ByteStream(file).short_text()
        except DealError as error:
            raise DealError(self.located(error)) from None

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Its bytes. A failure of the system becomes a DealError."""
        try:
            if self.path:
                with self.path.open("rb") as file:
                    note_input(file)
                    yield file
            elif self.text is not None:
                yield io.BytesIO(_typed_bytes(self.text))
            elif self.content is not None:
                yield io.BytesIO(self.content)
            elif sys.stdin is None:
                raise DealError("it is closed")
            else:
                note_input(sys.stdin.buffer)  # which may be a redirected file
                yield sys.stdin.buffer
        except OSError as error:
            raise DealError(error.strerror or str(error)) from None

    def located(self, message: object, place: str = "") -> str:
        """A message, after the name and the place where those help."""
        if self.is_one_line and place.startswith("line"):
            place = ""
        where = ", ".join(filter(None, [self.name, place]))
        return f"{where}: {message}" if where else str(message)


def inputs_of(argument: Argument, passed_over: re.Pattern[str] = _NOT_DEALS) -> list[Input]:
    """The one input that an argument names, or the files of a folder, in natural order."""
    if isinstance(argument, Text):
        if isinstance(argument.content, str):
            return [Input(argument.name, text=argument.content)]
        return [Input(argument.name, content=argument.content)]
    text = os.fspath(argument)
    if isinstance(argument, str) and text == "-":
        return [Input("standard input")]
    # A number is a number even beside a file of that name, which is ./8.
    if isinstance(argument, str) and re.fullmatch(r"[\d.]*\d", text):
        return [Input(text=text)]
    if os.path.isdir(text):  # noqa: PTH112 (Path's own test raises for a name that is too long)
        return [Input.of_file(path, in_folder=True) for path in _files_in(Path(text), passed_over)]
    if os.path.exists(text):  # noqa: PTH110
        return [Input.of_file(Path(text))]
    if not isinstance(argument, str) or _is_file_name(text):
        raise DealError(_no_such_file(text))
    return [Input(text=text)]


def input_of(argument: Argument) -> Input:
    """The input that an argument names, which must not be a folder."""
    if not isinstance(argument, Text):
        text = os.fspath(argument)
        if os.path.isdir(text) and not means_numbers(text):  # noqa: PTH112
            raise DealError(f"{text} is a folder; {function('batch')} takes those")
    return inputs_of(argument)[0]


def _typed_bytes(text: str) -> bytes:
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return text.encode(errors="replace")


def _files_in(folder: Path, passed_over: re.Pattern[str]) -> list[Path]:
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        files += [Path(parent, name) for name in names if not passed_over.fullmatch(name)]
    if not (files := [path for path in files if path.is_file()]):
        raise DealError(f"{folder}: the folder has no files of deals")
    return sorted(files, key=_natural_order)


def _natural_order(path: Path) -> tuple[str, str]:
    """A key by which 2.txt comes before 10.txt."""
    name = path.as_posix()
    return re.sub(r"\d+", lambda number: number[0].zfill(24), name), name


def _is_file_name(text: str) -> bool:
    """Whether text that names no file was meant to, being nothing like cards or numbers."""
    if means_numbers(text) or "\n" in text or not re.search(r"[^\W\d]", text):
        return False
    is_like_a_path = _FILE_NAME.fullmatch(text)
    if not is_like_a_path and re.search(r"[\s\[{]", text):
        return False
    tokens = scan(_typed_bytes(text[:1000]).decode(errors="replace"))
    strays = [token.word for token in tokens if isinstance(token, Stray)]
    if is_like_a_path:
        return len(tokens) - len(strays) < 9
    wordy = any(re.search(r"[A-Za-z]{2}", word) and word.isascii() for word in strays)
    return wordy and len(tokens) - len(strays) < 2


def _no_such_file(text: str) -> str:
    path = Path(text)
    near: list[str] = []
    with suppress(OSError, ValueError):
        near = [str(each) for each in islice(path.parent.iterdir(), 2000)]
    if spaced := [name for name in near if name.startswith(f"{path} ")]:
        advice = f'; a name with spaces needs quotes: "{min(spaced)}"'
    else:
        advice = suggestion(str(path), near)
    if _FILE_NAME.fullmatch(text):
        return f"{quoted(text, 200)[1:-1]}: no such file{advice}"
    return f"{quoted(text)} is not a file, a deal number or cards{advice}"
