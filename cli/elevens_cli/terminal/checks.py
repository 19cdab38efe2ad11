"""Showing what `check` finds in many levels or logs. Each result is passed on once it is shown."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from elevens import CheckedGame, CheckedLevel, ClassReport, Finding, Replay
from elevens.basics.english import counted, one_line
from elevens.playing.pictures import rules_lines
from elevens_cli import status
from elevens_cli.terminal.lab_logs import log_lines
from elevens_cli.terminal.picture import as_on_the_table
from elevens_cli.terminal.solution import replay_lines
from elevens_cli.terminal.streams import error, say
from elevens_cli.wording import students
from elevens_cli.wording.columns import aligned
from elevens_cli.wording.lab_logs import class_line

_MOST_LINES = 20  # for the levels that need a look


@dataclass
class Report:
    """Tells of errors and keeps count. Unless `for_people`, it leaves standard output to rows."""

    for_people: bool
    _counts: Counter[str] = field(default_factory=Counter)

    @property
    def status(self) -> int:
        """The exit status, once all has been shown."""
        if self._counts["faulted"]:
            return status.NO
        return status.BAD_INPUT if self._counts["unread"] else status.DONE

    def game(self, replay: Replay, line: bool) -> Iterator[Replay]:
        """One game, with its table."""
        self._counts["faulted"] += not replay.legal
        self._say(*replay_lines(replay, line))
        yield replay

    def levels(self, levels: Iterable[CheckedLevel]) -> Iterator[CheckedLevel]:
        """Those that are not won, and then the totals."""
        counts = self._counts
        for level in levels:
            replay = level.replay
            if replay is None:
                counts["unread"] += 1
                if counts["unread"] <= _MOST_LINES:
                    error(level.error)
            elif replay.legal and replay.won:
                counts["won"] += 1
            else:
                counts["not won" if replay.legal else "faulted"] += 1
                if counts["not won"] + counts["faulted"] <= _MOST_LINES:
                    self._say(f"Deal {one_line(level.deal)}: {_why_not_won(replay)}.")
            yield level
        self._say(_levels_line(counts))

    def logs(self, checked: Iterable[CheckedGame], alone: bool) -> Iterator[CheckedGame]:
        """Each log's verdict, and then the totals of a class."""
        logs, counts = 0, self._counts
        for source, of_one_log in groupby(checked, lambda game: game.source):
            games = list(of_one_log)
            logs += 1
            counts["faulted"] += any(game.faults for game in games)
            if problem := next((game.error for game in games if game.error), ""):
                counts["unread"] += 1
                error(f"{source}: {problem}" if source else problem)
            if games[0].rules:
                for _, of_one_game in groupby(games, lambda game: game.rules):
                    self._say(*log_lines(list(of_one_game), alone))
            yield from games
        if logs > 1:
            self._say("", class_line(logs, counts["faulted"], counts["unread"]))

    def students(self, report: ClassReport) -> int:
        """A line for each student, and then the totals. Returns the exit status."""
        rows = [[one_line(each.name), students.verdict(each)] for each in report.students]
        for student in report.students:
            self._counts["faulted"] += student.finding is Finding.FAULTY
            self._counts["unread"] += student.finding is Finding.UNREAD
            for problem in student.errors:
                error(problem)
        totals = filter(None, [students.summary(report), students.doubt_of_the_game(report)])
        table = aligned([["STUDENT", "VERDICT"], *rows], "<<")
        self._say(*rules_lines(report.odds.rules), "", *table, "", *totals)
        return self.status

    def _say(self, *lines: str) -> None:
        if self.for_people:
            say(*lines)


def _why_not_won(replay: Replay) -> str:
    if replay.legal:
        return f"not won after {counted(len(replay.moves), 'legal move')}"
    return f"move {replay.first_illegal} is illegal: {as_on_the_table(replay.reason)}"


def _levels_line(counts: Counter[str]) -> str:
    words = {
        "not won": "legal but not won",
        "faulted": "with an illegal move",
        "unread": "not read",
    }
    others = "".join(f", {counts[name]:,} {words[name]}" for name in words if counts[name])
    return f"{counted(counts.total(), 'level')}: {counts['won']:,} won{others}."
