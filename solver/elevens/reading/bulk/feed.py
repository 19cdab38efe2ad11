"""Share the rows of any container between the plain reader and the compiled one.

A cutter draws its lines or rows from a `Feed`. Whenever it has made an entry of the last that it
drew, it holds nothing back, and that entry may serve as a model: the rows that follow in the same
shape are taken in bulk, and the cutter goes on at the first that departs.
An item of a JSON list counts as a row.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from elevens.reading.bulk._packer import Packer
from elevens.reading.bulk._shapes import as_lines
from elevens.reading.bulk.notations import Notation, Span, cell_spans
from elevens.reading.bulk.shapes import Shape
from elevens.reading.containers.streams import TextStream, as_text
from elevens.reading.entry import Entry, PackedLines
from elevens.rules.model import Rules

_ROWS_A_BLOCK = 1024
_WORTHWHILE_RUN = 8  # rows, which repay the making of a shape
_LONGEST_WAIT = 1000  # entries

_Row = TypeVar("_Row", bound=tuple[int, object])


class Feed:
    """The rows of one input, as blocks of lines. Whoever draws them sets the `notation`."""

    def __init__(self) -> None:
        self.notation: Notation = cell_spans
        self.is_idle: Callable[[bytes], bool] = _never  # whether a comment may be passed over
        self._wait = self._last_wait = 0  # entries, until the next try for a shape
        self._blocks: Iterator[tuple[int, bytes]] = iter(())  # each after its first line's number
        self._block, self._offset = b"", 0  # where the next line is
        self._number, self._line = 0, b""  # the last that was drawn

    def lines(self, text: TextStream) -> Iterator[tuple[int, str]]:
        """As `TextStream.lines`, less those that are taken in bulk."""
        self._blocks = text.blocks()
        return ((number, as_text(line)) for number, line in self._drawn())

    def rows(
        self, rows: Iterable[_Row], as_lines: Callable[[list[Any]], bytes] = as_lines
    ) -> Iterator[_Row]:
        """Numbered rows, less those that are taken in bulk. To be matched, each is made a line."""
        rest, self.is_idle = iter(rows), _never
        some: list[_Row] = []

        def blocks() -> Iterator[tuple[int, bytes]]:
            while True:
                some.clear()
                try:
                    some.extend(islice(rest, _ROWS_A_BLOCK))
                finally:  # even if the file breaks off after them
                    if some:
                        yield some[0][0], as_lines(some)
                if not some:
                    return

        self._blocks, self._offset = blocks(), len(self._block)  # an earlier sheet's are dropped
        return (some[number - some[0][0]] for number, _ in self._drawn())

    def whole_deals(self, packer: Packer, rules: Rules, unit: str) -> Iterator[PackedLines]:
        """The lines to come, for as long as each is just a deal, empty, or an idle comment."""

        def read(block: bytes, offset: int, line: int) -> tuple[PackedLines, int, int]:
            cards, numbers, offset, line = packer.pack_lines(block, offset, line, self.is_idle)
            return PackedLines(numbers, cards, rules, unit=unit), offset, line

        return self._taken(read)

    def may_follow(self, model: Entry) -> bool:
        """Whether to try `rows_like`. Where rows keep no shape, that is ever more seldom."""
        self._wait -= 1
        return self._wait <= 0 and model.number == self._number

    def rows_like(
        self, model: Entry, shape_of: Callable[[bytes, Sequence[Span]], Shape | None]
    ) -> Iterator[PackedLines]:
        """The rows that follow the cutter's latest entry in its shape, if there are any."""
        if shape := shape_of(self._line, self.notation(self._line, model)):
            yield from self._taken(partial(shape.read, self.is_idle))
        failed = self._number - model.number < _WORTHWHILE_RUN
        self._wait = self._last_wait = min(2 * self._last_wait + 1, _LONGEST_WAIT) if failed else 0

    def _taken(
        self, read: Callable[[bytes, int, int], tuple[PackedLines, int, int]]
    ) -> Iterator[PackedLines]:
        while self._has_a_line():
            rows, self._offset, self._number = read(self._block, self._offset, self._number)
            if rows.numbers:
                yield rows
            if self._offset < len(self._block):
                return

    def _drawn(self) -> Iterator[tuple[int, bytes]]:
        while self._has_a_line():
            end = self._block.index(b"\n", self._offset)
            self._line, self._offset = self._block[self._offset : end], end + 1
            self._number += 1
            yield self._number, self._line

    def _has_a_line(self) -> bool:
        """Go on to the next block if this one is used up. False at the end of the input."""
        if self._offset == len(self._block):
            first, self._block = next(self._blocks, (self._number + 1, b""))
            self._offset, self._number = 0, first - 1
        return bool(self._block)


def _never(_: bytes) -> bool:
    return False
