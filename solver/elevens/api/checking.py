"""Checking the moves of many deals at once, and writing what any check finds as a table."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from elevens.api.redeals import check_no_redeal_is_made
from elevens.basics.errors import DealError
from elevens.basics.record import Record
from elevens.playing import replay
from elevens.playing.levels import CheckedLevel
from elevens.reading.given import SourceLike
from elevens.reading.many import Played, read_all_played
from elevens.reading.options import USUAL_READING, GameAsked, ReadOptions, as_choice
from elevens.running.guard import guarding_files
from elevens.running.outputs import Kind, Output, OutputLike, file_name
from elevens.writing.kinds import is_checks
from elevens.writing.records import write_records
from elevens.writing.tables import table_format

# Every field that a check's record may have, in the order of a table.
_COLUMNS: dict[str, type] = {
    **{"game": str, "slots": int, "decks": int, "fingerprint": str, "deal": str},
    **{"source": str, "number": int, "legal": bool, "won": bool, "removed": int},
    **{"first_illegal": int, "reason": str, "stopped_early": bool, "faults": str, "notes": str},
    "error": str,
}


class Checked(Protocol):
    """A `Replay`, a `CheckedLevel` or a `CheckedGame`."""

    def to_dict(self) -> Record:
        """Its row."""


def check_levels(
    source: SourceLike, game: GameAsked = None, *, options: ReadOptions = USUAL_READING
) -> Iterator[CheckedLevel]:
    r"""Play the moves of each deal in a file that gives both, as `find` writes with `solution`.

    >>> from elevens import Text
    >>> [level.legal for level in check_levels(Text("deal,moves\nms:1,2D 9H\nms:1,JD JC"))]
    [True, False]
    """
    for deal, played in read_all_played(source, as_choice(game), options):
        yield CheckedLevel(deal, error=played) if isinstance(played, str) else _level(deal, played)


def write_checks(
    checks: Iterable[Checked], output: OutputLike, *, format: str | None = None, force: bool = False
) -> None:
    """Write a row for each result of `check`, `check_levels` or `check_logs`."""
    form = table_format(file_name(output), format) or "csv"
    with guarding_files():
        place = Output.claim(output, Kind("the rows of a check", is_checks), force)
        records = [each.to_dict() for each in checks]
        if not any(record["legal"] is not None for record in records):
            place.keep_earlier_results(records[0]["error"] if records else "no game was given")
        named = set[str]().union(*records)
        columns = {name: kind for name, kind in _COLUMNS.items() if name in named}
        write_records(records, columns, form, place)


def _level(deal: str, played: Played) -> CheckedLevel:
    start, moves = played
    try:
        check_no_redeal_is_made(start, moves)
        return CheckedLevel(deal, replay.check(start.position, moves))
    except DealError as error:
        return CheckedLevel(deal, error=f"deal {deal}: {error}")
