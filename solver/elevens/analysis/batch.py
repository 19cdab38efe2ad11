"""What a batch gives back: a row for each deal, and the totals."""

from collections.abc import Mapping
from dataclasses import dataclass

from elevens.records import Answer, Record, solitaire
from elevens.rules.model import Rules


class _RowQuestion(Answer):
    """What a row may hold besides its fields. Each is None unless the batch was asked for it."""

    rules: Rules
    asked: tuple[str, ...] = ()  # the names of those below that were
    blind_won: bool | None = None
    grade: str | None = None
    ease: float | None = None
    only_moves: int | None = None
    duplicate_of: str | None = None


@dataclass(frozen=True)
class BatchRow(_RowQuestion):
    """One deal's result."""

    deal: str  # its number, the user's id, or its line
    winnable: bool | None  # None if a limit left it undecided, or if it could not be read
    most_removed: int | None
    error: str | None  # why it could not be read
    columns: Mapping[str, str]  # the input's other columns

    def to_dict(self) -> Record:
        """The row as `elevens batch --json` prints it."""
        return solitaire.row_record(self)


class _SummaryQuestion(Answer):
    rules: Rules
    counts: Mapping[str, int]  # the five fields, and the counts of whatever else was asked for
    # Under "winnable" and "unwinnable" the id of such a deal, and under "invalid" a message.
    examples: Mapping[str, str]


@dataclass(frozen=True)
class Summary(_SummaryQuestion):
    """A batch's totals. The last four add up to the first."""

    deals: int
    winnable: int
    unwinnable: int
    undecided: int
    invalid: int

    def to_dict(self) -> Record:
        """The totals as `elevens batch --summary --json` prints them."""
        return {**self.rules.identity(), **self.counts, **self.versions}
