"""Counts of wins: WINS/GAMES, the totals that the AP Elevens Lab prints, or a table of a class."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import IO

from elevens.basics.english import joined, quoted
from elevens.basics.errors import DealError
from elevens.basics.statistics import MOST_TRIALS
from elevens.reading.containers.grids import NumberedRow, delimited_rows
from elevens.reading.containers.streams import DELIMITERS, ByteStream, TextStream
from elevens.reading.cutters.lab import is_printout
from elevens.reading.cutters.lab_games import ENOUGH_TO_NAME, game_shown
from elevens.reading.cutters.lab_lines import (
    WHOLE_NUMBER,
    Crash,
    Printout,
    Totals,
    printouts,
    whole_number,
)
from elevens.reading.labels import plain_name
from elevens.rules.catalog import game_names

MAX_COUNTS = 10_000
_MAX_ROWS = 20 * MAX_COUNTS  # a sheet may have many empty ones
_HEAD_LINES = 300

_LABELS = '"Games won:" and "Games played:", or "Wins:" and "Losses:"'
_NUMBER = re.compile(rf"({WHOLE_NUMBER})(?:[.,]00?)?")  # a spreadsheet may write 107.0
_RATIO = re.compile(rf"({WHOLE_NUMBER})\s*(?:/|out of|of|in)\s*({WHOLE_NUMBER})")
_NAME_AND_RATIO = re.compile(rf"(\D{{1,200}}?)[\s:=]+({_RATIO.pattern})")
_SUMMARY = re.compile(r"(?i)(?:grand |class |sub)?(?:totals?|sum|average|mean|overall)\W*")
_WHOLE_COLUMNS = {  # what a column holds, by its whole name; the first that is there wins
    "won": ("observed won", "games won", "wins", "won"),
    "games": ("observed games", "games played", "games", "played", "total", "n"),
    "first": ("first name", "firstname", "given name", "forename", "first"),
    "last": ("last name", "lastname", "family name", "surname", "last"),
    "name": ("name", "student", "student name", "full name", "source"),
    "game": ("game",),
}
_COLUMN_WORDS = {  # or else by a word of its name
    "won": {"won", "wins", "win", "victories"},
    "lost": {"lost", "losses"},
    "games": {"games", "played", "plays", "trials", "runs", "simulations"},
    "name": {"name", "student", "pupil", "user", "username", "email", "id"},
}
_SHARE_WORDS = {"%", "percent", "percentage", "pct", "rate", "ratio", "probability", "fraction"}

_Warn = Callable[[str], None]


@dataclass(frozen=True)
class Count:
    """So many wins in so many games, or else an `error`."""

    won: int = 0
    games: int = 0
    place: str = ""  # in its file
    name: str = ""  # the student's
    game: str = ""  # the name of the game, if the input tells it
    error: str = ""
    source: str = ""  # the file
    is_a_row: bool = False  # of a table, and not the totals of a run


def typed_count(text: str) -> Count | None:
    """The count in WINS/GAMES; None if the text is not of that form.

    >>> typed_count("1,043 of 10,000").games
    10000
    """
    match = _RATIO.fullmatch(" ".join(text.split()))
    return _checked(whole_number(match[1]), whole_number(match[2])) if match else None


def read_counts(file: IO[bytes], warn: _Warn) -> list[Count]:
    """The counts in a file: at least one, or DealError."""
    stream = ByteStream(file)
    if stream.head.startswith(b"PK\x03\x04"):
        found = _in_workbook(stream.whole("a workbook"), warn)
    else:
        found = _in_text(stream.text(), warn)
    counts = list(islice(found, MAX_COUNTS + 1))
    if len(counts) > MAX_COUNTS:
        raise DealError(f"a file may have at most {MAX_COUNTS:,} counts")
    if not counts:
        raise DealError(f"it has no lines {_LABELS}, and no columns of wins and games")
    return counts


def _checked(won: int, games: int) -> Count:
    if not 1 <= games <= MOST_TRIALS:
        return Count(error=f"the number of games played must be from 1 to {MOST_TRIALS:,}")
    if won > games:
        return Count(error=f"{won:,} wins in {games:,} games is impossible; write WINS/GAMES")
    return Count(won, games)


def _in_text(text: TextStream, warn: _Warn) -> Iterator[Count]:
    head = text.first_lines(_HEAD_LINES)
    totals = (each for each in printouts(enumerate(head)) if isinstance(each, Totals))
    if not (is_printout(head) or any(each.played for each in totals)):
        for delimiter in sorted(DELIMITERS, key=lambda mark: -sum(mark in line for line in head)):
            rows = _filled(delimited_rows(enumerate(head, 1), delimiter))
            if _first_row_of_table(list(rows)):
                return _in_table(delimited_rows(text.lines(), delimiter), "line", warn)
    return _in_output(text.lines())


def _in_output(lines: Iterable[tuple[int, str]]) -> Iterator[Count]:
    """A count for each run of the simulation."""
    run: list[Printout] = []  # its start, which may tell the game
    for printout in printouts(lines):
        if isinstance(printout, Crash):
            count = Count(error=f"the program crashes: {printout.name}")
        elif not isinstance(printout, Totals):
            if len(run) < ENOUGH_TO_NAME:
                run.append(printout)
            continue
        elif printout.won is None or printout.played is None:
            count = Count(error=f"it needs both {_LABELS}, as whole numbers")
        elif printout.lost not in (None, printout.played - printout.won):
            told = f"{printout.won:,} wins and {printout.lost:,} losses"
            count = Count(error=f"{told} do not make the {printout.played:,} games played")
        else:
            count = _checked(printout.won, printout.played)
        rules, run = game_shown(run), []
        yield replace(count, place=f"line {printout.line}", game=rules.name if rules else "")


def _in_workbook(data: bytes, warn: _Warn) -> Iterator[Count]:
    from elevens.reading.containers.workbooks import visible_sheets

    sheets = list(visible_sheets(data))
    for title, rows in sheets:
        unit = f"sheet {title!r}, row" if len(sheets) > 1 else "row"
        yield from _in_table(rows, unit, warn)


def _in_table(numbered: Iterable[NumberedRow], unit: str, warn: _Warn) -> Iterator[Count]:
    """A count, or an error, for each row below the header. Rows above it are titles."""
    rows = _filled(numbered)
    head = list(islice(rows, _HEAD_LINES))
    if not (first := _first_row_of_table(head)):
        if head:
            warn(f"{unit} {head[0][0]} begins no table of wins and games, so it is passed over")
        return
    start, columns = first
    header = dict(head)[start] if columns else None
    for number, row in chain(head, rows):
        is_comment = row and row[0].startswith(("# ", "//", "```"))
        if (columns and number < start) or row == header or is_comment:
            continue
        count = _by_columns(row, columns) if columns else _without_header(row)
        if not row:
            count = Count(error="a quote is not closed, or a cell is far too long")
        if _SUMMARY.fullmatch(count.name) or (row and _SUMMARY.fullmatch(row[0])):
            warn(f"{unit} {number} is taken for a sum of the others, and is left out")
        elif number < start and count.error and not re.search(r"\d", "".join(row[1:])):
            continue  # a title, or a header in words that we do not know
        else:
            yield replace(count, place=f"{unit} {number}", is_a_row=True)


def _filled(rows: Iterable[NumberedRow]) -> Iterator[tuple[int, list[str]]]:
    """The rows that have something in them, trimmed. One that is not valid CSV has no cells."""
    for seen, (number, row) in enumerate(rows):
        if seen > _MAX_ROWS and row and any(row):
            raise DealError(f"a table of counts may have at most {_MAX_ROWS:,} rows")
        cells = [
            " ".join(cell.replace("\ufeff", "").replace("\x1a", "").split()) for cell in row or ()
        ]
        if row is None or any(cell.strip("-:") for cell in cells):
            yield number, cells


def _first_row_of_table(rows: Sequence[tuple[int, list[str]]]) -> tuple[int, dict[str, int]] | None:
    """The number of the header and its columns; or of the first count, if no header is known."""
    for number, row in rows:
        if columns := _columns(row):
            return number, columns
    for (_, above), (number, row) in zip([(0, []), *rows], rows, strict=False):
        if not _without_header(row).error:
            # Under a header that we do not know, two numbers could be anything.
            has_header = len(above) == len(row) > 1 and all(above[1:])
            has_header = has_header and not re.search(r"\d", "".join(above))
            if has_header and not any(map(typed_count, row)):
                names = joined([quoted(name) for name in above[:6]])
                raise DealError(f"name two columns Wins and Games; these are {names}")
            return number, {}
    return None


def _columns(row: Sequence[str]) -> dict[str, int]:
    """What each column holds, if this row is a header with the wins, and the games or losses."""
    names = [plain_name(re.sub(r"[#()?]", " ", cell.replace("%", " % "))) for cell in row]
    columns: dict[str, int] = {}
    rivals: list[str] = []
    for role in ("won", "lost", "games", "first", "last", "name", "game"):
        whole = next((name for name in _WHOLE_COLUMNS.get(role, ()) if name in names), None)
        places = [
            at
            for at, name in enumerate(names)
            if at not in columns.values() and (name == whole if whole else _is_named(name, role))
        ]
        if places:
            columns[role] = places[0]
        if len(places) > 1 and role in ("won", "games"):
            rivals = rivals or [quoted(row[at]) for at in places]
    if "won" not in columns or not {"games", "lost"} & columns.keys():
        return {}
    if rivals:
        raise DealError(f"the columns {joined(rivals)} could each be meant; keep one")
    return columns


def _is_named(name: str, role: str) -> bool:
    words = set(name.split())
    return bool(words & _COLUMN_WORDS.get(role, set())) and not words & _SHARE_WORDS


def _by_columns(row: Sequence[str], columns: dict[str, int]) -> Count:
    cells = {role: row[at] if at < len(row) else "" for role, at in columns.items()}
    words = (cell for at, cell in enumerate(row) if at not in columns.values() and _is_word(cell))
    name = _whole_name(cells) or next(words, "")
    game = "-".join(cells.get("game", "").lower().split())
    numbers = []
    for role in ("won", "games" if "games" in cells else "lost"):
        if not (match := _NUMBER.fullmatch(cells[role])):
            what = {"won": "wins", "lost": "losses"}.get(role, role)
            how = f"{quoted(cells[role])}, not a whole number" if cells[role] else "missing"
            return Count(name=name, error=f"the count of {what} is {how}")
        numbers.append(whole_number(match[1]))
    won, other = numbers
    count = _checked(won, other if "games" in cells else won + other)
    return replace(count, name=name, game=game if game in game_names() else "")


def _whole_name(cells: dict[str, str]) -> str:
    """A student's name, from one column or two. Beside a surname, Name has the first name."""
    first, last = cells.get("first", ""), cells.get("last", "")
    parts = [first, last] if first and last else [first, cells.get("name", ""), last]
    return " ".join(filter(None, parts))


def _without_header(row: Sequence[str]) -> Count:
    """The count of a row with WINS/GAMES in it, or with just two numbers: wins, then games."""
    if len(row) == 1 and not typed_count(row[0]) and (both := _NAME_AND_RATIO.fullmatch(row[0])):
        row = both[1], both[2]
    name = next(filter(_is_word, row), "")
    ratios = [count for cell in row if (count := typed_count(cell))]
    numbers = [whole_number(match[1]) for cell in row if (match := _NUMBER.fullmatch(cell))]
    if len(ratios) == 1 and not numbers:
        return replace(ratios[0], name=name)
    if len(numbers) == 2 and not ratios:
        return replace(_checked(*numbers), name=name)
    return Count(name=name, error="give WINS/GAMES, or a header with the columns Wins and Games")


def _is_word(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not typed_count(cell)
