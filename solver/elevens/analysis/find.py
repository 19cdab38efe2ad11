"""Find winnable deals among the deal numbers, and grade them. No answer depends on the clock."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

from elevens.analysis.ease import Scale, measure_of
from elevens.analysis.grades import Grade, grade_chunk, grade_won, indexes_of, picked
from elevens.analysis.rounds import ends_a_round, rounds
from elevens.analysis.wanted import Wanted
from elevens.basics.english import counted
from elevens.basics.errors import InputError
from elevens.basics.record import Record, Versions
from elevens.blind.player import Player
from elevens.cards import encode
from elevens.cards._shuffle import numbered_rows
from elevens.cards.chunks import CardChunk, Chunk, NumberChunk
from elevens.cards.numbers import LAST_NUMBER
from elevens.playing.moves import Move, line_record
from elevens.playing.position import Position
from elevens.playing.starts import numbered_position
from elevens.rules.balance import why_never_won
from elevens.rules.model import Rules
from elevens.running.executors import run_paced
from elevens.running.progress import Progress, no_progress
from elevens.search.engines import engine_for
from elevens.search.results import NO_LIMITS, UNDECIDED, WON, Limits

DEALS_FOR_THE_HARDEST = 1_000_000

# Unless told how far to look, a search gives up after this much effort without a match, which is
# some seconds. A deal and a position searched count 1 each.
PATIENCE = 200_000_000
_EFFORT_TO_PLAY = 10_000  # to grade a deal by playing it
_EFFORT_TO_WORK_OUT = 500  # and by its close calls


class SearchEndedError(Exception):
    """The search stopped before it had found all the deals that were asked for."""

    never_won = False  # whether that is because no deal of the game can be won
    where = ""  # otherwise, which deals it looked at

    @classmethod
    def after(cls, found: int, wanted: int, where: str) -> Self:
        """The error for having found only so many."""
        error = cls(f"found {found:,} of the {counted(wanted, 'deal')} wanted {where}")
        error.where = where
        return error


@dataclass(frozen=True)
class Found:
    """A winnable deal's number and its grade."""

    rules: Rules = field(repr=False)
    deal: int
    grade: Grade
    nodes: int | None = None  # the positions searched, if the hardest deals were asked for
    moves: tuple[Move, ...] | None = field(default=None, repr=False)  # if solutions were
    fewest_moves: int | None = None  # if the shortest wins were; None too if a limit came first
    counts_moves: bool = field(default=False, repr=False)  # whether they were

    @property
    def position(self) -> Position:
        """The deal's start."""
        return numbered_position(self.rules, self.deal)

    @property
    def versions(self) -> Versions:
        """Those behind its grade."""
        return self.grade.versions

    @property
    def scale(self) -> Scale:
        """What its ease means."""
        return measure_of(self.rules).scale

    def to_dict(self) -> Record:
        """The deal as `elevens find --json` prints it."""
        record = self.position.to_dict() | self.grade.to_dict()
        if self.nodes is not None:
            record["nodes"] = self.nodes
        if self.counts_moves:
            record["fewest_moves"] = self.fewest_moves
        return record if self.moves is None else record | line_record(self.moves)


def find(
    player: Player,
    wanted: Wanted,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Generator[Found, None, None]:
    """Yield the wanted deals in order of number, or as many as there are and then raise."""
    rules = player.rules
    _check_can_be_won(rules)
    wanted.check_possible(measure_of(rules).scale)
    work = partial(_matches, player, wanted)
    chunks = rounds(wanted.first, wanted.span(LAST_NUMBER + 1))
    found = looked = undecided = effort = found_by_last_round = 0
    results = run_paced(work, chunks, jobs=jobs, scheduler=scheduler)
    with closing(results), progress(wanted.count, "deals") as advance:
        for piece, (matches, unknown, spent) in results:
            needed = matches[: wanted.count - found]
            yield from with_moves(needed, rules, wanted)
            found += len(matches)
            if found >= wanted.count:
                return
            advance(len(matches))
            looked, undecided, effort = looked + piece.count, undecided + unknown, effort + spent
            if not ends_a_round(looked):
                continue
            if found > found_by_last_round:
                found_by_last_round, effort = found, 0
            elif effort > PATIENCE and wanted.max_deals is None:
                break
    raise _ended(wanted, found, looked, undecided)


def hardest(
    player: Player,
    wanted: Wanted,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Generator[Found, None, None]:
    """Like `find`, but yield the deals whose win takes the longest search, the longest first.

    After Ctrl-C it still yields the hardest of those that it has looked at.
    """
    rules = player.rules
    if wanted.grade or wanted.ease or wanted.fair:
        raise InputError("the hardest deals to search cannot be chosen by grade, ease or fairness")
    if not rules.has_choices:
        raise InputError(f"{rules.title} has no choices, so no deal is harder to search")
    _check_can_be_won(rules)
    span = wanted.span(DEALS_FOR_THE_HARDEST // engine_for(rules).slowness)
    work = partial(_longest_searches, rules, wanted)
    longest: list[tuple[int, int]] = []
    undecided = 0
    results = run_paced(work, [NumberChunk(wanted.first, span)], jobs=jobs, scheduler=scheduler)
    stopped = None
    try:
        with closing(results), progress(span, "deals") as advance:
            for piece, (searches, unknown) in results:
                longest = sorted(longest + searches, key=lambda s: (-s[0], s[1]))[: wanted.count]
                undecided += unknown
                advance(piece.count)
    except KeyboardInterrupt as error:
        stopped = error
    for nodes, number in longest:
        grade = grade_chunk(player, NumberChunk(number, 1), wanted.limits)[0]
        yield from with_moves([Found(rules, number, grade, nodes)], rules, wanted)
    if stopped:
        raise stopped
    if len(longest) < wanted.count:
        raise _ended(wanted, len(longest), span, undecided)


def easiest_first(deals: Generator[Found, None, None]) -> Generator[Found, None, None]:
    """The same deals as a curve of rising difficulty, even if the search ends or is stopped."""
    found, ended = sorted_by_ease(deals)
    yield from found
    if ended:
        raise ended


def sorted_by_ease(deals: Generator[Found, None, None]) -> tuple[list[Found], BaseException | None]:
    """As many of the deals as come, the easiest first; and what ended them early, if anything."""
    found: list[Found] = []
    ended: BaseException | None = None
    try:
        for each in deals:
            found.append(each)  # those before an error are wanted too
    except (SearchEndedError, InputError, KeyboardInterrupt) as error:
        ended = error
    return sorted(found, key=lambda each: (-each.grade.ease, each.deal)), ended


def with_moves(matches: list[Found], rules: Rules, wanted: Wanted) -> Generator[Found, None, None]:
    """The matches with what is wanted of their wins, which are cheaper by the hundred."""
    if not (wanted.solution or wanted.shortest):
        yield from matches
        return
    engine, deck = engine_for(rules), encode(rules.deck)
    at_once = 100 // engine.slowness
    for start in range(0, len(matches), at_once):
        some = matches[start : start + at_once]
        cards = b"".join(numbered_rows(deck, found.deal, 1) for found in some)
        wins = CardChunk([""] * len(some), cards)
        if not wanted.shortest:
            for found, moves in zip(some, engine.winning_lines(wins, NO_LIMITS), strict=True):
                yield Found(rules, found.deal, found.grade, found.nodes, moves)
        elif not wanted.solution:
            for found, fewest in zip(some, engine.fewest_moves(wins, wanted.limits), strict=True):
                yield replace(found, fewest_moves=fewest, counts_moves=True)
        else:
            for found, win in zip(some, engine.shortest_wins(wins, wanted.limits), strict=True):
                moves = win.moves if win.winnable else engine.solve(win.position, NO_LIMITS).moves
                yield replace(found, moves=moves, fewest_moves=win.fewest_moves, counts_moves=True)


def _matches(player: Player, wanted: Wanted, chunk: Chunk) -> tuple[list[Found], int, int]:
    """The chunk's wanted deals, how many were undecided, and the effort that it took."""
    assert isinstance(chunk, NumberChunk)
    rules = player.rules
    result = engine_for(rules).classify(chunk, wanted.limits)
    won = indexes_of(WON, result.verdicts)
    scale = measure_of(rules).scale
    admits = partial(wanted.admits, scale)
    grades = grade_won(player, chunk, won, wanted.limits, wanted=admits, fair=wanted.fair)
    effort_to_grade = _EFFORT_TO_PLAY if scale.plays else _EFFORT_TO_WORK_OUT
    return (
        [Found(rules, chunk.first + index, grade) for index, grade in grades.items()],
        result.verdicts.count(UNDECIDED),
        chunk.count + result.nodes + effort_to_grade * len(won),
    )


def _longest_searches(
    rules: Rules, wanted: Wanted, chunk: Chunk
) -> tuple[list[tuple[int, int]], int]:
    """(Nodes, number) for won deals, the chunk's hardest among them; and the undecided count.

    A chunk reports only its total of nodes. So sift it under rising node limits, and count nodes
    singly for the few deals that the last sieve held.
    """
    assert isinstance(chunk, NumberChunk)
    search = partial(engine_for(rules).classify, from_the_start=True)
    verdicts = search(chunk, wanted.limits).verdicts
    held = indexes_of(WON, verdicts)
    deals, limit = picked(rules, chunk, held), 8
    while True:
        harder = indexes_of(UNDECIDED, search(deals, Limits(limit)).verdicts)
        if len(harder) < wanted.count:
            break
        held, deals = [held[at] for at in harder], picked(rules, deals, harder)
        limit += limit // 2
    searches = [
        (search(picked(rules, deals, [at]), wanted.limits).nodes, chunk.first + index)
        for at, index in enumerate(held)
    ]
    return searches, verdicts.count(UNDECIDED)


def _check_can_be_won(rules: Rules) -> None:
    if reason := why_never_won(rules):
        error = SearchEndedError(f"no deal of {rules.title} can be won: {reason}")
        error.never_won = True
        raise error


def _ended(wanted: Wanted, found: int, looked: int, undecided: int) -> SearchEndedError:
    passed = f", passing over {undecided:,} undecided" if undecided else ""
    where = f"among the numbers {wanted.first}..{wanted.first + looked - 1}{passed}"
    return SearchEndedError.after(found, wanted.count, where)
