"""Many deals at once: their rows, their totals, and the deals themselves in another form."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import overload

from elevens.analysis.batch import BatchRow, Summary
from elevens.analysis.batch_job import BatchJob
from elevens.analysis.batch_run import BatchRun
from elevens.analysis.outputs import OutputLike, as_output, file_name, open_table
from elevens.errors import DealError, InputError
from elevens.formats.writing.deals import DealWriter, deal_format
from elevens.formats.writing.tables import PACKED, check_size, table_format
from elevens.formats.writing.totals import totals_text
from elevens.inputs.given import SourceLike
from elevens.inputs.options import USUAL_READING, GameAsked, ReadOptions, as_choice
from elevens.inputs.sources import open_sources
from elevens.integers import as_int
from elevens.naming import argument
from elevens.running.files import check_output, guarding_inputs, replacing
from elevens.running.progress import Progress, no_progress
from elevens.search.results import USUAL_LIMITS, Limits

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
    grade: bool = False,
    blind: bool = False,
    duplicates: bool = False,
    output: OutputLike | None = None,
    format: str | None = None,
    resume: bool = False,
    skip: int = 0,
    limits: Limits = USUAL_LIMITS,
    options: ReadOptions = USUAL_READING,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Iterator[BatchRow] | Summary:
    """Yield a row for each deal, in order, of a range, a file, or a list of such sources.

    With an `output`, write the rows there and return their totals. A run that was stopped on its
    way to a file goes on from there with `resume`. `skip` leaves out the first so many deals, for a
    caller that takes a long source a part at a time.

    >>> [row.deal for row in batch(range(1, 21), "elevens") if row.winnable]
    ['12', '13']
    """
    place = None if output is None else as_output(output)
    form = table_format(file_name(place), format) or "csv"
    if resume and file_name(place) is None:
        raise InputError(f"{argument('resume')} needs rows written to {argument('output')} FILE")

    if as_int(skip) < 0 or (skip and resume):
        raise InputError(f"{argument('skip')} cannot be negative, or go with {argument('resume')}")

    def begin() -> BatchRun:
        deals = open_sources(source, as_choice(game), options)
        job = BatchJob(
            deals.rules,
            limits,
            form=None if place is None else "csv" if form == "csv" else "jsonl",
            most_removed=not verdict_only,
            blind=blind,
            grade=grade,
            duplicates=duplicates,
            passed=deals.columns,
        )
        return BatchRun(job, deals, options, jobs, scheduler, progress, as_int(skip))

    def rows() -> Iterator[BatchRow]:
        yield from begin().rows()  # so that nothing is read until a row is asked for

    if place is None:
        return rows()
    with guarding_inputs():
        return begin().write(place, form, resume)


def summary(
    source: SourceLike,
    game: GameAsked = None,
    *,
    grade: bool = False,
    blind: bool = False,
    duplicates: bool = False,
    output: OutputLike | None = None,
    format: str | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    limits: Limits = USUAL_LIMITS,
    options: ReadOptions = USUAL_READING,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Summary:
    """Count the verdicts of the same deals, far faster than by going through their rows.

    The totals so far are kept in the file `checkpoint`, and go on from there if it exists.

    >>> summary("1..20")
    Summary(deals=20, winnable=2, unwinnable=18, undecided=0, invalid=0)
    """
    place = None if output is None else as_output(output)
    kept_in = Path(checkpoint) if checkpoint else None
    form = table_format(file_name(place), format)
    if form in PACKED:
        raise InputError(f"a summary is written as text, CSV or JSON, not as {form}")
    if kept_in and isinstance(place, Path) and kept_in.resolve() == place.resolve():
        raise InputError(f"{place}: cannot be both the output and the checkpoint")
    with guarding_inputs():
        deals = open_sources(source, as_choice(game), options)
        if isinstance(place, Path):
            check_output(place)
        job = BatchJob(deals.rules, limits, blind=blind, grade=grade, duplicates=duplicates)
        totals = BatchRun(job, deals, options, jobs, scheduler, progress).count(kept_in)
        if place is not None:
            with replacing(place) as file:
                text = totals_text(totals.rules, totals.counts, totals.versions, form)
                file.write(text.encode(errors="backslashreplace"))
    return totals


def write_deals(
    source: SourceLike,
    output: OutputLike,
    game: GameAsked = None,
    *,
    format: str | None = None,
    options: ReadOptions = USUAL_READING,
    progress: Progress = no_progress,
) -> None:
    """Write the deals' cards, in a form that reads back. DealError at the first that is faulty."""
    place = as_output(output)
    form = deal_format(file_name(place), format)
    with guarding_inputs():
        deals = open_sources(source, as_choice(game), options)
        writer = DealWriter(deals.rules, form, deals.columns)
        check_size(form, deals.total or 0, len(writer.columns))
        with (
            open_table(place, form, writer.columns) as table,
            progress(deals.total, "deals") as advance,
        ):
            for chunk in deals.chunks(_DEALS_A_CHUNK):
                if chunk.errors:
                    raise DealError(chunk.errors[min(chunk.errors)])
                table.write(writer.text(chunk), {"deals": chunk.count})
                advance(chunk.count)
