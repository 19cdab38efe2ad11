"""What a batch finds out about each chunk of deals. A job is sent to the workers."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import NamedTuple

from elevens.analysis.repeats import Repeats
from elevens.analysis.versions import GRADES, GRADING_VERSION, marks
from elevens.basics.record import Versions
from elevens.blind.player import Player
from elevens.blind.players import player_for
from elevens.cards.chunks import CardChunk, Chunk, NumberChunk
from elevens.cards.numbers import LAST_NUMBER
from elevens.reading.chunking import GameChunk
from elevens.reading.many import Source
from elevens.rules.model import Rules
from elevens.search.engines import engine_for
from elevens.search.results import NOT_KNOWN, UNDECIDED, WON, Limits
from elevens.writing._rows import count_code
from elevens.writing.columns import identity_columns, passed_names, version_columns
from elevens.writing.rows import Cells, Counts, Flags, Same, Sparse, csv_rows, json_rows

TOTALS = ("deals", "winnable", "unwinnable", "undecided", "invalid")

_EARLIER = "\0earlier"  # among a chunk's other columns, under a name that no header has
_GRADE_COLUMNS = {"grade": str, "ease": float, "only_moves": int}


class Findings(NamedTuple):
    """One chunk's results. An entry that could not be read has NOT_KNOWN in every byte."""

    counts: dict[str, int]
    verdicts: bytes
    cells: Mapping[str, Cells]  # by column, unless the job has a form for them
    text: bytes | bytearray  # the rows, if it has


@dataclass(frozen=True)
class BatchJob:
    """The questions to ask of every deal, and the form of the rows that answer them."""

    games: tuple[Rules, ...]  # those known at the start, which settle the columns
    limits: Limits
    form: str | None = None  # "csv", "jsonl", or None for no rows
    most_removed: bool = False
    blind: bool = False
    grade: bool = False
    duplicates: bool = False
    shortest: bool = False
    players: Mapping[Rules, Player] = field(default_factory=dict)  # for `blind` and `grade`
    passed: tuple[str, ...] = ()  # the user's other columns
    has_own_numbers: bool = False  # ids that look like deal numbers, but are not those of the cards

    @cached_property
    def columns(self) -> dict[str, type]:
        """The name and type of each column, in the order of a table."""
        passed = dict.fromkeys(self._passed_names, str)
        versions = {name: type(version) for name, version in self._versions.items()}
        columns = self._our_columns | passed | {"error": str} | versions
        last = {"deal_is": columns.pop("deal_is")} if self.has_own_numbers else {}
        return columns | last  # nobody asked for it, so it moves no other column

    @cached_property
    def versions(self) -> Versions:
        """Those of every game."""
        every = (self.versions_for(rules) for rules in reversed(self.games))
        return {name: version for versions in every for name, version in versions.items()}

    @cached_property
    def asked(self) -> tuple[str, ...]:
        """The columns that are there only on request."""
        return tuple(self._asked_columns)

    @property
    def counted(self) -> list[str]:
        """The names of the totals."""
        names = list(TOTALS)
        if self.blind:
            names.append("blind_won")
        if self.grade:
            names += GRADES
        if self.shortest:
            names.append("unproved")
        return [*names, "duplicates"] if self.duplicates else names

    def chunks(self, source: Source) -> Iterator[GameChunk]:
        """The source's deals. Repeats are marked here, as they must be found in order."""
        if not self.duplicates:
            yield from source.chunks(LAST_NUMBER + 1)
            return
        repeats = cache(Repeats)  # for each game
        for some in source.chunks(2**13):
            rules, chunk = some.rules, some.deals
            if isinstance(chunk, NumberChunk):
                chunk = CardChunk(list(map(str, chunk.ids)), chunk.rows(rules.deck))
            extra = {**chunk.extra, _EARLIER: repeats(rules).earlier(chunk)}
            yield GameChunk(rules, replace(chunk, extra=extra))

    def versions_for(self, rules: Rules) -> Versions:
        """The versions of a game's player and of the grading, if they have a part."""
        played = self._player(rules).versions if self.blind else {}
        return played | ({"grading": GRADING_VERSION} if self.grade else {})

    def _player(self, rules: Rules) -> Player:
        return self.players[rules] if rules in self.players else player_for(rules)

    def __call__(self, some: GameChunk) -> Findings:
        rules, chunk = some.rules, some.deals
        errors, extra = chunk.errors, chunk.extra
        found = engine_for(rules).classify(chunk, self.limits, most_removed=self.most_removed)
        verdicts = _blanked(found.verdicts, errors)
        most = found.most_removed and _blanked(found.most_removed, errors)
        won, undecided = count_code(verdicts, WON), count_code(verdicts, UNDECIDED)
        lost = chunk.count - won - undecided - len(errors)
        counts = dict(zip(TOTALS, (chunk.count, won, lost, undecided, len(errors)), strict=True))
        cells: dict[str, Cells] = {
            **{name: Same(rules.identity().get(name)) for name in identity_columns(self.games)},
            "deal": chunk.ids,
            "winnable": Flags(verdicts),
            "most_removed": Counts(most) if most else Same(None),
        }
        if self.blind:
            wins = _blanked(self._player(rules).wins(chunk), errors)
            cells["blind_won"], counts["blind_won"] = Flags(wins), count_code(wins, True)
        if self.grade:
            from elevens.analysis.grades import grade_won, indexes_of  # slow to load

            grades = grade_won(self._player(rules), chunk, indexes_of(WON, verdicts), self.limits)
            counts |= Counter(each.grade for each in grades.values())
            for name in _GRADE_COLUMNS:
                cells[name] = Sparse({row: getattr(each, name) for row, each in grades.items()})
        if self.shortest:
            fewest = self._fewest_moves(rules, chunk, verdicts)
            cells["fewest_moves"], counts["unproved"] = Sparse(fewest), won - len(fewest)
        if self.duplicates:
            earlier = {row: name for row, name in enumerate(extra[_EARLIER]) if name}
            cells["duplicate_of"], counts["duplicates"] = Sparse(earlier), len(earlier)
        if self.has_own_numbers:
            cells["deal_is"] = Same("your id")  # or these rows would read back as other deals
        for name, original in self._passed_names.items():
            cells[name] = extra.get(original, Same(""))
        cells["error"] = Sparse(errors)
        versions = version_columns(self.versions_for(rules), self.passed)
        cells |= {name: Same(versions.get(name)) for name in self._versions}
        counts |= dict.fromkeys(marks(self.versions).values(), chunk.count)
        if self.form is None:
            return Findings(counts, verdicts, cells, b"")
        return Findings(counts, verdicts, {}, self._text(cells, chunk.count))

    def _fewest_moves(self, rules: Rules, chunk: Chunk, verdicts: bytes) -> dict[int, int]:
        from elevens.analysis.grades import indexes_of, picked  # slow to load

        won = indexes_of(WON, verdicts)
        fewest = engine_for(rules).fewest_moves(picked(rules, chunk, won), self.limits)
        return {row: moves for row, moves in zip(won, fewest, strict=True) if moves is not None}

    def _text(self, cells: dict[str, Cells], count: int) -> bytes | bytearray:
        if self.form == "csv":
            return csv_rows({name: cells[name] for name in self.columns}, count)
        return json_rows(cells, count)

    @cached_property
    def _our_columns(self) -> dict[str, type]:
        return {
            **{"deal": str, "game": str, "winnable": bool, "most_removed": int},
            **identity_columns(self.games),
            **self._asked_columns,
        }

    @property
    def _asked_columns(self) -> dict[str, type]:
        return {
            **({"blind_won": bool} if self.blind else {}),
            **(_GRADE_COLUMNS if self.grade else {}),
            **({"fewest_moves": int} if self.shortest else {}),
            **({"duplicate_of": str} if self.duplicates else {}),
            **({"deal_is": str} if self.has_own_numbers else {}),
        }

    @cached_property
    def _passed_names(self) -> dict[str, str]:
        return passed_names(self.passed, {*self._our_columns, "error", *self._versions})

    @cached_property
    def _versions(self) -> Versions:
        return version_columns(self.versions, self.passed)


def _blanked(codes: bytes, rows: Mapping[int, str]) -> bytes:
    if not rows:
        return codes
    changed = bytearray(codes)
    for row in rows:
        changed[row] = NOT_KNOWN
    return bytes(changed)
