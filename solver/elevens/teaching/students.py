"""One verdict a student, from all that they handed in: counts of wins, and logs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import takewhile
from pathlib import PurePosixPath

from elevens.analysis.odds import Observation, Odds
from elevens.basics.record import Record
from elevens.rules.catalog import game, game_names
from elevens.rules.model import Rules
from elevens.teaching.counts import Count
from elevens.teaching.logs import CheckedGame

# Words in the name of a file or a folder that tell what it holds, and not whose it is.
_KIND_OF_WORK = re.compile(
    r"(?i)logs?|counts?|totals?|results?|out(?:put)?s?|debug(?:ging)?|runs?|games?|wins|lab"
    r"|(?:elevens|thirteens)?(?:simulation)?|txt|zip|src"
)
_Key = tuple[str, ...]


class Finding(StrEnum):
    """The worst that is known of a student's program, from the worst down."""

    FAULTY = "faulty"  # a log shows a fault
    DOUBTED = "doubted"  # luck hardly explains a count
    UNREAD = "unread"  # something that they handed in could not be judged
    SOUND = "sound"  # nothing was found


@dataclass(frozen=True)
class HandIn:
    """One file, once read: its counts, and the games of its log."""

    source: str
    counts: tuple[Count, ...] = field(default=(), repr=False)
    games: tuple[CheckedGame, ...] = field(default=(), repr=False)
    error: str = ""  # why it could not be read


@dataclass(frozen=True)
class Student:
    """All that is known of one student's program."""

    name: str
    counts: tuple[Observation, ...] = ()
    games: tuple[CheckedGame, ...] = ()  # of their logs
    errors: tuple[str, ...] = ()  # a sentence for each file or count that could not be judged

    @property
    def finding(self) -> Finding:
        """The verdict. A fault in a log is proof, so it outweighs any count."""
        if any(each.faults for each in self.games):
            return Finding.FAULTY
        if any(count.doubted for count in self.counts):
            return Finding.DOUBTED
        is_unread = self.errors or any(each.error for each in self.games)
        return Finding.UNREAD if is_unread else Finding.SOUND

    def mark(self) -> Record:
        """The student's row in a mark book. Several counts are added up."""
        faults = [fault for each in self.games for fault in each.faults]
        errors = [*self.errors, *(each.error for each in self.games if each.error)]
        return {
            "name": self.name,
            "finding": self.finding.value,
            "observed_won": sum(count.won or 0 for count in self.counts) if self.counts else None,
            "observed_games": sum(count.games or 0 for count in self.counts) or None,
            "doubted": any(count.doubted for count in self.counts) if self.counts else None,
            "logged_games": len(self.games),
            "faulty_games": sum(bool(each.faults) for each in self.games),
            "first_fault": next(iter(faults), None),
            "error": next(iter(errors), None),
        }

    def to_dict(self) -> Record:
        """The student as JSON values."""
        return {
            "name": self.name,
            "finding": self.finding.value,
            "counts": [count.own_fields() for count in self.counts],
            "games": [each.to_dict() for each in self.games],
            "errors": list(self.errors),
        }


@dataclass(frozen=True)
class ClassReport:
    """The odds with which the counts were compared, and the students by name."""

    odds: Odds = field(repr=False)
    students: tuple[Student, ...]

    def to_dict(self) -> Record:
        """The report as JSON values."""
        return self.odds.to_dict() | {"students": [each.to_dict() for each in self.students]}


def game_played(hand_ins: Sequence[HandIn]) -> Rules | None:
    """The game that most of the files tell, if any does."""
    told = Counter(name for each in hand_ins for name in _games_told(each))
    return game(told.most_common(1)[0][0]) if told else None


def with_games_told(hand_ins: Sequence[HandIn]) -> list[tuple[_Key, str, HandIn]]:
    """Each student's share of each file, after a key and a name for that student.

    Totals do not tell their game, so they are taken to be of the one in that student's log.
    """
    shares = list(_shares(hand_ins))
    told: dict[_Key, list[str]] = {}
    for key, _, share in shares:
        told.setdefault(key, []).extend(_games_told(share))

    def completed(key: _Key, share: HandIn) -> HandIn:
        only = told[key][0] if len(set(told[key])) == 1 else ""
        return replace(share, counts=tuple(replace(c, game=c.game or only) for c in share.counts))

    return [(key, name, completed(key, share)) for key, name, share in shares]


def students_of(
    shares: Sequence[tuple[_Key, str, HandIn]], observed: Sequence[Observation]
) -> tuple[Student, ...]:
    """Put each student's shares together. `observed` has the test of each of their counts."""
    tests, found = iter(observed), dict[_Key, Student]()
    for key, name, share in shares:
        counts = [next(tests) for _ in share.counts]
        errors = [(share.error, ""), *((count.error, count.place) for count in counts)]
        so_far = found.get(key, Student(name))
        found[key] = Student(
            name if any(count.name for count in counts) else so_far.name,
            (*so_far.counts, *(count for count in counts if not count.error)),
            (*so_far.games, *share.games),
            (*so_far.errors, *(_located(share.source, at, why) for why, at in errors if why)),
        )
    return tuple(sorted(found.values(), key=lambda student: _natural_order(student.name)))


def _games_told(hand_in: HandIn) -> list[str]:
    names = [each.rules.name for each in hand_in.games if each.rules]
    names += [count.game for count in hand_in.counts]
    return [name for name in dict.fromkeys(names) if name in game_names()]


def _shares(hand_ins: Sequence[HandIn]) -> Iterator[tuple[_Key, str, HandIn]]:
    """A table has a student a row. Any other file is of the student whom its path names."""
    paths = [PurePosixPath(each.source) for each in hand_ins if not _is_table(each)]
    folders = zip(*(path.parent.parts for path in paths), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, folders)))
    for number, hand_in in enumerate(hand_ins, 1):
        if not _is_table(hand_in):
            name = _whose(PurePosixPath(hand_in.source), shared) or f"count {number}"
            yield _key(name), name, hand_in
            continue
        rows_named = Counter(_key(count.name) for count in hand_in.counts)
        for count in hand_in.counts:
            name = count.name
            if not name or rows_named[_key(name)] > 1:  # two of one name are two students
                name = ", ".join(filter(None, [name or hand_in.source, count.place]))
            yield _key(name), name, replace(hand_in, counts=(count,))


def _is_table(hand_in: HandIn) -> bool:
    return any(count.is_a_row for count in hand_in.counts)


def _whose(path: PurePosixPath, shared: int) -> str:
    """What is left of a path without the class's folders, and without words such as "log"."""
    parts = [*path.parent.parts, path.stem]
    names = [" ".join(_own_words(part)) for part in parts]
    own = dict.fromkeys(filter(None, names[shared:]))
    return "/".join(own) or next(filter(None, reversed(names)), path.name)


def _own_words(text: str) -> list[str]:
    words = re.split(r"[\s_.,()\[\]-]+|/", text)
    return [word for word in words if not _KIND_OF_WORK.fullmatch(word)]


def _key(name: str) -> _Key:
    """The same for "Smith, Jo" and "jo_smith". The order of numbers does count."""
    folded = name.casefold()
    words, numbers = re.findall(r"[^\W\d_]+", folded), re.findall(r"\d+", folded)
    return (*sorted(words), *numbers) or (name,)


def _natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(24), name.casefold())


def _located(source: str, place: str, message: str) -> str:
    where = ", ".join(filter(None, [source, place]))
    return f"{where}: {message}" if where else message
