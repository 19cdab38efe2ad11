"""The shape of a row: what in its line may change, and what may not.

The plain reader has read a *model* row. Another line means the same, but for its own deal and
cells, if it differs from the model only where marked:

    {"game": "elevens", "deal": "12", "cards": ["TC", "4S", ..., "9H"], "level": 3}
                                 ^^              ^^    ^^         ^^             ^

All else is fixed, byte for byte: the keys and their order, the quotes and spaces, the gap between
two cards, and any cell that names the game. So a shape needs to know nothing of escapes, comments
or other faults. A line that has one departs from the shape, and is left to the plain reader.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from elevens.cards import encode
from elevens.cards._shuffle import listed_rows
from elevens.reading.bulk._shapes import Cards, Number, Part, Words, match_lines
from elevens.reading.entry import Entry, PackedLines
from elevens.reading.roles import Roles
from elevens.rules.model import Rules


@dataclass(frozen=True)
class Shape:
    """The parts of a model's line."""

    model: Entry
    roles: Roles
    rules: Rules
    parts: tuple[Part, ...]
    deal: Cards | Number
    cells: Mapping[int, Words]  # by column, those that may change; the others are as in the model

    def read(
        self, is_idle: Callable[[bytes], bool], block: bytes, offset: int, line: int
    ) -> tuple[PackedLines, int, int]:
        """The rows in this shape after a line that ends at the offset; and the same two after."""
        lines, offset, line = match_lines(self.parts, block, offset, line, is_idle)
        roles, entry = self.roles, self.model
        cells = {at: part.take() for at, part in self.cells.items()}
        rows = PackedLines(
            lines,
            self.deal.take() if isinstance(self.deal, Cards) else b"",
            self.rules,
            ids=None if roles.id is None else cells[roles.id],
            extra={
                roles.names[at]: cells.get(at) or [entry.fields[at].text] * len(lines)
                for at in roles.extra
            },
            unit=entry.unit,
        )
        if isinstance(self.deal, Number):
            numbers = self.deal.take()
            cards = listed_rows(encode(self.rules.deck), numbers)
            rows = replace(rows, numbers=numbers, cards=cards, numbered=True)
        return rows, offset, line
