"""Many deals at once: their rows, their totals, and the deals themselves in another form."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import overload

from elevens.analysis.batch import BatchRow, Summary
from elevens.analysis.batch_job import BatchJob
from elevens.analysis.batch_run import BatchRun, spare_earlier_results
from elevens.basics.errors import DealError, InputError
from elevens.basics.integers import as_int
from elevens.basics.naming import argument
from elevens.blind.player import Player
from elevens.blind.players import player_for
from elevens.reading.given import SourceLike
from elevens.reading.many import open_sources
from elevens.reading.options import USUAL_READING, GameAsked, ReadOptions, as_choice
from elevens.rules.model import Rules
from elevens.running.guard import guarding_files
from elevens.running.outputs import Kind, Output, OutputLike, file_name
from elevens.running.progress import Progress, no_progress
from elevens.search.results import USUAL_LIMITS, Limits
from elevens.writing import kinds
from elevens.writing.deals import DealWriter, deal_format
from elevens.writing.tables import BINARY, check_size, table_format, table_in

_DEALS_A_CHUNK = 4096


@overload
def batch(
    source: SourceLike, game: GameAsked = None, *, output: None = None, **others: object
) -> Iterator[BatchRow]: ...
@overload
def batch(
    source: SourceLike, game: GameAsked = None, *, output: OutputLike, **others: object
) -> Summary: ...
def batch(  # type: ignore[misc]  # the overloads tell only what is returned
    source: SourceLike,
    game: GameAsked = None,
    *,
    verdict_only: bool = False,
    shortest: bool = False,
    grade: bool = False,
    blind: bool = False,
    duplicates: bool = False,
    output: OutputLike | None = None,
    format: str | None = None,
    force: bool = False,
    resume: bool = True,
    skip: int = 0,
    limits: Limits = USUAL_LIMITS,
    options: ReadOptions = USUAL_READING,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Iterator[BatchRow] | Summary:
    """Yield a row for each deal, in order, of a range, a file, or a list of such sources.

    With an `output`, write the rows there and return their totals. A run that was stopped on its
    way to a file goes on from there, unless `resume` is False. `skip` leaves out the first so many
    deals, for a caller that takes a long source a part at a time.

    >>> [row.deal for row in batch(range(1, 21), "elevens") if row.winnable]
    ['12', '13']
    """
    form = table_format(file_name(output), format) or "csv"
    skip = deals_to_skip(skip)

    def begin() -> BatchRun:
        deals = open_sources(source, as_choice(game), options)
        job = BatchJob(
            tuple(deals.games),
            limits,
            form=None if output is None else "csv" if form == "csv" else "jsonl",
            most_removed=not verdict_only,
            blind=blind,
            grade=grade,
            duplicates=duplicates,
            shortest=shortest,
            players=_players(deals.games, blind or grade),
            passed=deals.columns,
            has_own_numbers=deals.has_own_numbers,
        )
        return BatchRun(job, deals, options, jobs, scheduler, progress, skip)

    def rows() -> Iterator[BatchRow]:
        yield from begin().rows()  # so that nothing is read until a row is asked for

    if output is None:
        return rows()
    with guarding_files():
        run = begin()
        kind = Kind("the rows of a batch", partial(kinds.is_rows, run.job.passed))
        place = Output.claim(output, kind, force)
        return run.write(place, form, resume)


def summary(
    source: SourceLike,
    game: GameAsked = None,
    *,
    grade: bool = False,
    blind: bool = False,
    duplicates: bool = False,
    output: OutputLike | None = None,
    format: str | None = None,
    force: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    resume: bool = True,
    limits: Limits = USUAL_LIMITS,
    options: ReadOptions = USUAL_READING,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Summary:
    """Count the verdicts of the same deals, far faster than by going through their rows.

    The totals so far are kept in the file `checkpoint`, from which a later run will `resume`.

    >>> summary("1..20")
    Summary(deals=20, winnable=2, unwinnable=18, undecided=0, invalid=0)
    """
    form = table_format(file_name(output), format)
    if form in BINARY:
        raise InputError(f"a summary is written as text, CSV or JSON, not as {form}")
    with guarding_files():
        deals = open_sources(source, as_choice(game), options)
        kind = Kind("a batch's summary", kinds.is_totals)
        place = None if output is None else Output.claim(output, kind, force)
        job = BatchJob(
            tuple(deals.games),
            limits,
            blind=blind,
            grade=grade,
            duplicates=duplicates,
            players=_players(deals.games, blind or grade),
        )
        run = BatchRun(job, deals, options, jobs, scheduler, progress)
        totals = run.count(Path(checkpoint) if checkpoint else None, resume)
        if place:
            spare_earlier_results(totals, place)
            with place.writing() as file:
                file.write(totals.text(form).encode(errors="backslashreplace"))
    return totals


def write_deals(
    source: SourceLike,
    output: OutputLike,
    game: GameAsked = None,
    *,
    format: str | None = None,
    force: bool = False,
    options: ReadOptions = USUAL_READING,
    progress: Progress = no_progress,
) -> None:
    """Write the deals' cards, in a form that reads back. DealError at the first that is faulty."""
    form = deal_format(file_name(output), format)
    with guarding_files():
        deals = open_sources(source, as_choice(game), options)
        writer = DealWriter(deals.games, form, deals.columns)
        columns, written = writer.columns, 0
        check_size(form, deals.total or 0, len(columns))
        kind = Kind("deals as we write them", partial(kinds.is_deals, columns))
        with (
            Output.claim(output, kind, force).writing() as file,
            table_in(file, form, columns) as add_rows,
            progress(deals.total, "deals") as advance,
        ):
            for some in deals.chunks(_DEALS_A_CHUNK):
                chunk = some.deals
                if chunk.errors:
                    raise DealError(chunk.errors[min(chunk.errors)])
                check_size(form, written + chunk.count, len(columns))
                add_rows(writer.text(some.rules, chunk))
                written += chunk.count
                advance(chunk.count)


def deals_to_skip(skip: int) -> int:
    """The argument `skip`, checked."""
    if as_int(skip) < 0:
        raise InputError(f"{argument('skip')} cannot be negative")
    return as_int(skip)


def _players(games: Iterable[Rules], are_wanted: bool) -> dict[Rules, Player]:
    return {rules: player_for(rules) for rules in games if are_wanted}
