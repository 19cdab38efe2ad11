"""What every cutter yields: one deal or position as it was written, with its shape."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from elevens.reading.context import NOTHING_SAID, Said
from elevens.reading.roles import Roles
from elevens.rules.model import Rules

if TYPE_CHECKING:  # a deal number starts sooner without it
    from elevens.reading.saved_game import SavedGame


class Field(NamedTuple):
    """A label as it was written, or "", and what stands under it. Each line of `text` is a row."""

    label: str
    text: str
    lines: Sequence[int] = ()  # for messages: the line of each row, if it has its own


@dataclass(slots=True)
class Entry:
    """Fields, or else a saved game or an error."""

    number: int  # of its line, row or item, from 1
    unit: str = "line"  # "" if it is the whole file
    fields: Sequence[Field] = ()
    id: str = ""  # unless a field has one
    saved: "SavedGame | None" = None
    error: str = ""
    ordered: bool = False  # the form itself says which card is on top
    said: Said = NOTHING_SAID  # by the comments and titles around it
    roles: Roles | None = None  # of its fields, if a table has settled them for all its rows

    @property
    def place(self) -> str:
        """Where it is in its file, or "" if it is the whole file."""
        return f"{self.unit} {self.number}" if self.unit else ""


@dataclass(frozen=True)
class PackedLines:
    """Lines that were found in bulk to be whole deals: their numbers and card codes."""

    numbers: "array[int] | range"
    cards: bytes
    rules: Rules
    numbered: bool = False  # the lines held deal numbers, and `numbers` are those
    ids: Sequence[str] | None = None  # if the lines have their own
    extra: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the user's other columns
    unit: str = "line"  # what `numbers` count, unless `numbered`


Items = Iterator[Entry | PackedLines]  # what a cutter yields
