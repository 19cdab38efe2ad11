"""Tell our own outputs by their content, so that a command may replace what it wrote before.

A table is told by its columns, and text by the lines at both its ends, so that a column or a note
added to one makes it the user's. When in doubt a file is not ours: that costs only a refusal.
"""

import csv
import io
import json
import re
from collections.abc import Collection
from typing import BinaryIO

_SAMPLE = 2**16  # bytes from each end of a text
_LONGEST_LINE = 2**21  # bytes, in a table

# Patterns for the names of a table's columns, with a comma after each.
_GAME = r"game,(?:slots,decks,)?(?:fingerprint,)?"
_VERSIONS = r"(?:(?:elevens_)?(?:player|network|grading),)*"
_ROWS_BEGIN = (
    rf"(?:deal,game,|{_GAME}deal,)winnable,most_removed,(?:slots,decks,)?(?:fingerprint,)?"
    r"(?:blind_won,)?(?:grade,ease,only_moves,)?(?:fewest_moves,)?(?:duplicate_of,)?(?:deal_is,)?"
)
_TOTALS = (
    rf"{_GAME}deals,winnable,unwinnable,undecided,invalid,"
    rf"(?:blind_won,)?(?:easy,medium,hard,)?(?:duplicates,)?{_VERSIONS}"
)
_DEALS = rf"{_GAME}deal,cards,|(?:{_GAME})?tableau piles,stock,"
_FOUND = (
    rf"{_GAME}deal,cards,grade,ease,only_moves,blind_won,{_VERSIONS}"
    r"(?:nodes,)?(?:fewest_moves,)?(?:moves,move_slots,)?"
)
_CHECKS = (
    rf"{_GAME}deal,(?:source,number,)?legal,won,removed,first_illegal,reason,"
    r"(?:stopped_early,faults,notes,)?(?:error,)?"
)
_MARKS = (
    rf"{_GAME}name,finding,observed_won,observed_games,doubted,logged_games,faulty_games,"
    r"first_fault,error,"
)
_ODDS = (
    r".*,win_probability,.*version,shuffle,(?:win_probability_of,)?(?:player_trained,)?"
    r"(?:source,.*,error,)?"
)

# Patterns for a text's first line, and for each of its later lines.
_CARDS = r"(?:[2-9ATJQK][CDHS]? )+[2-9ATJQK][CDHS]?"
_RULES = r".+ \(.+\): (?:remove|cover) .+"
_GAME_COMMENT = "# game: .+"
_OF_THE_LAB = r"size = \d+|Undealt cards: |Dealt cards: |(?:[\w ]+ \(point value = \d+\)(?:, )?)*"
_TOTAL = r"(?:deals|(?:un)?winnable|undecided|invalid|won blind|easy|medium|hard|duplicates) +\d.*"
_FOUND_LINE = (
    r"Ruling: .+|(?:Ease is|ONLY counts|whether the|Any play|blocking:|Easy is|PAR is) .+|"
    r"| *DEAL  GRADE .+| *\d+  (?:easy|medium|hard) .+| +\d+\. .+"
)


def is_rows(passed: Collection[str], file: BinaryIO) -> bool:
    """Whether this is the rows of a batch, with no other columns than those `passed` through."""
    theirs = "|".join(re.escape(name) for name in passed)
    rest = rf"(?:(?:input_)*(?:{theirs}),)*error,{_VERSIONS}(?:deal_is,)?"
    return _has_columns(file, _ROWS_BEGIN + rest)


def is_totals(file: BinaryIO) -> bool:
    """Whether this is a batch's summary."""
    return _has_columns(file, _TOTALS) or _has_lines(
        file, _RULES, rf"Ruling: .+|{_TOTAL}|Versions: .+"
    )


def is_deals(columns: Collection[str], file: BinaryIO) -> bool:
    """Whether this is deals alone, or deals with just these `columns`, the user's among them."""
    return (
        _has_columns(file, rf"{_DEALS}|{re.escape(_listed(columns))}")
        or _has_lines(file, rf"{_GAME_COMMENT}|{_CARDS}", _CARDS)
        or _has_lines(file, rf"{_GAME_COMMENT}|size = \d+", _OF_THE_LAB)
    )


def is_found(file: BinaryIO) -> bool:
    """Whether this is deals that `find` found: a table, a list of numbers, or text for people."""
    return (
        _has_columns(file, _FOUND)
        or _has_lines(file, "# elevens find .+", rf"\d+|# (?:{_RULES}|(?:player|grading) .+)")
        or _has_lines(file, _RULES, _FOUND_LINE)
    )


def is_checks(file: BinaryIO) -> bool:
    """Whether this is the rows of a check, of levels or of logs."""
    return _has_columns(file, _CHECKS)


def is_marks(file: BinaryIO) -> bool:
    """Whether this is a class's marks."""
    return _has_columns(file, _MARKS)


def is_odds(file: BinaryIO) -> bool:
    """Whether this is a table of odds."""
    return _has_columns(file, _ODDS)


def _listed(names: Collection[str]) -> str:
    return "".join(f"{name}," for name in names)


def _has_columns(file: BinaryIO, pattern: str) -> bool:
    try:
        return all(re.fullmatch(pattern, _listed(each), re.DOTALL) for each in _headings(file))
    except Exception:  # whatever a library makes of a stranger's file, that file is not ours
        return False


def _headings(file: BinaryIO) -> list[list[str]]:
    """A table's columns; in JSON, the keys of each row near either end."""
    file.seek(0)
    start = file.read(4)
    file.seek(0)
    if start == b"PK\x03\x04":
        from elevens.writing.xlsx import columns_if_ours

        return [columns_if_ours(file)]
    if start == b"PAR1":
        from elevens.writing.parquet import columns_of

        return [columns_of(file)]
    first_line = file.readline(_LONGEST_LINE)
    if first_line == b"[\n":
        first_line = file.readline(_LONGEST_LINE)
    if first_line.startswith(b"{"):
        lines = [first_line.decode(errors="replace"), *_lines_at_the_ends(file)]
        return [list(json.loads(line.rstrip(",\n"))) for line in lines if line not in "[]"]
    file.seek(0)
    header, *rows = csv.reader(io.StringIO(file.read(_LONGEST_LINE).decode(errors="replace")))
    whole_rows = rows[:-1] if file.read(1) else rows
    return [header if all(len(row) == len(header) for row in whole_rows) else []]


def _has_lines(file: BinaryIO, first: str, later: str) -> bool:
    lines = _lines_at_the_ends(file)
    return bool(re.fullmatch(first, lines[0])) and all(map(re.compile(later).fullmatch, lines[1:]))


def _lines_at_the_ends(file: BinaryIO) -> list[str]:
    """All the lines of a small file; of a large one, the whole lines near either end."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    if size <= 2 * _SAMPLE:
        sample = file.read()
    else:
        head = file.read(_SAMPLE).rpartition(b"\n")[0]
        file.seek(-_SAMPLE, io.SEEK_END)
        sample = head + b"\n" + file.read().partition(b"\n")[2]
    return sample.decode(errors="replace").removesuffix("\n").split("\n")
