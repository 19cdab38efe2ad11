"""Students' logs and counts from the AP Elevens Lab."""

from collections.abc import Iterable, Iterator

from elevens.api.chances import odds
from elevens.basics.errors import InputError
from elevens.reading.given import Argument, Work
from elevens.reading.options import GameAsked, as_choice
from elevens.running.guard import guarding_files
from elevens.running.outputs import Kind, Output, OutputLike, file_name
from elevens.running.progress import Progress, no_progress
from elevens.search.results import USUAL_LIMITS, Limits
from elevens.teaching import classwork, students
from elevens.teaching.counts import MAX_COUNTS
from elevens.teaching.logs import CheckedGame
from elevens.teaching.observed import judged
from elevens.teaching.students import ClassReport, HandIn
from elevens.writing.columns import identity_columns
from elevens.writing.kinds import is_marks
from elevens.writing.records import write_records
from elevens.writing.tables import table_format

_MARK_COLUMNS: dict[str, type] = {
    **{"name": str, "finding": str, "observed_won": int, "observed_games": int, "doubted": bool},
    **{"logged_games": int, "faulty_games": int, "first_fault": str, "error": str},
}


def check_logs(logs: Work, game: GameAsked = None) -> Iterator[CheckedGame]:
    """Replay each game in the lab's logs: a file, a folder, a ZIP file or a `Text`, or several.

    Each log tells its own game, unless `game` does. A file that cannot be read gives one result,
    which has an `error`.
    """
    for read in classwork.read_logs(logs, as_choice(game)):
        if read.error:
            yield CheckedGame(read.source, error=read.error)
        yield from read.checked_games()


def hand_ins(work: Work, game: GameAsked = None) -> Iterator[HandIn]:
    """Read a class's work a file at a time, for `class_report`. It takes what `check_logs` does."""
    return classwork.read_hand_ins(work, as_choice(game))


def class_report(
    read: Iterable[HandIn],
    game: GameAsked = None,
    *,
    deals: int | None = None,
    limits: Limits = USUAL_LIMITS,
    jobs: int | None = None,
    progress: Progress = no_progress,
) -> ClassReport:
    r"""One verdict a student, from the counts and the logs that `hand_ins` has read.

    Unless `game` is given, it is the one that most files tell, or else Elevens. Where its chance
    cannot be counted, the counts are compared with so many `deals`.

    >>> report = class_report(hand_ins("Ann: 107/1000\nBob: 0/1000"))
    >>> [(student.name, student.finding.value) for student in report.students]
    [('Ann', 'sound'), ('Bob', 'doubted')]
    """
    if not (files := list(read)):
        raise InputError("none of those files is output of the lab, or a table of counts")
    rules = as_choice(game).rules(students.game_played(files))
    shares = students.with_games_told(files)
    counts = [classwork.admitted(count, rules) for *_, share in shares for count in share.counts]
    if len(counts) > MAX_COUNTS:
        raise InputError(f"a class may have at most {MAX_COUNTS:,} counts")
    found = odds(rules, deals=deals, blind=True, limits=limits, jobs=jobs, progress=progress)
    return ClassReport(found, students.students_of(shares, judged(counts, found)))


def is_log(source: Argument) -> bool:
    r"""Whether this is for `check_logs`: a folder, or something with the lab's boards or totals.

    >>> is_log("Games won: 1\\nGames played: 9"), is_log("TC AS, 4S 7C")
    (True, False)
    """
    return classwork.is_log(source)


def write_marks(
    report: ClassReport, output: OutputLike, *, format: str | None = None, force: bool = False
) -> None:
    """Write a class's report as a table, with a row for each student."""
    form, rules = table_format(file_name(output), format) or "csv", report.odds.rules
    rows = [rules.identity() | student.mark() for student in report.students]
    with guarding_files():
        place = Output.claim(output, Kind("a class's marks", is_marks), force)
        write_records(rows, identity_columns([rules]) | _MARK_COLUMNS, form, place)
