"""The calls that check a class: its files are handed in one by one, and then judged together."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import elevens
from elevens import HandIn, Rules, Student
from elevens.basics.english import one_line
from elevens_cli.web.interface.chances import chance_view
from elevens_cli.web.interface.naming import for_the_page
from elevens_cli.web.interface.request import SAMPLE_LIMITS, Reply, Request
from elevens_cli.web.interface.under_way import UnderWay
from elevens_cli.web.page.table import title_text
from elevens_cli.wording import lab_logs, students
from elevens_cli.wording.odds import observed

_SAMPLE = 10_000
_MOST_CALLS = 1_000_000
_TONES = {"faulty": "bad", "doubted": "bad", "unread": "", "sound": "good"}


@dataclass
class _Class:
    read: list[HandIn] = field(default_factory=list)
    unread: Iterator[HandIn] = field(default_factory=lambda: iter(()))  # of the latest source


_classes = UnderWay[_Class]()


def hand_in(request: Request) -> Reply:
    """Read a `source` for a moment, or else go on with the last, while there is `more` in it.

    `calls` counts those that this `job` has made before.
    """
    job, calls = request.field("job", str), request.number("calls", _MOST_CALLS)
    work = _classes.take(job, calls) if calls else _Class()
    if work is None:
        return {"lost": True}
    if request.has("source"):
        work.unread = elevens.hand_ins(request.source(), _game(request))
    more = False
    for each in work.unread:
        work.read.append(each)
        if more := request.has_had_its_moment:
            break
    _classes.keep(job, calls + 1, work)
    return {"files": len(work.read), "more": more}


def class_report(request: Request) -> Reply:
    """One verdict for each student whose work this `job` has handed in."""
    work = _classes.take(request.field("job", str), request.number("calls", _MOST_CALLS))
    if work is None:
        return {"lost": True}
    report = elevens.class_report(
        work.read,
        _game(request),
        deals=_SAMPLE,
        limits=SAMPLE_LIMITS,
        jobs=1,
        progress=request.progress,
    )
    return {
        "title": title_text(report.odds.rules),
        "win": chance_view(report.odds.asked_for),
        "summary": students.summary(report),
        "doubt": students.doubt_of_the_game(report),
        "students": list(map(_student_view, report.students)),
        "notes": observed.comparison_notes(report.odds),
    }


def _game(request: Request) -> Rules | None:
    return request.game() if request.has("game") else None


def _student_view(student: Student) -> Reply:
    longest = max(student.counts, key=lambda count: count.games or 0, default=None)
    lines = students.count_lines(student)
    for log in students.logs_of(student):
        lines.append(f"{lab_logs.heading(log)} {lab_logs.verdict(log).text}")
        lines += lab_logs.game_lines(log, alone=False, rest="")
    return {
        "name": one_line(student.name),
        "verdict": students.verdict(student),
        "tone": _TONES[student.finding],
        "rate": (longest.won or 0) / longest.games if longest and longest.games else None,
        "lines": lines + list(map(for_the_page, student.errors)),
    }
