"""Many deals at once, for the library's users."""

import os
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass

from elevens.analysis.batch_job import TOTALS, BatchJob, Findings
from elevens.cards.chunks import Chunk
from elevens.inputs.arguments import Argument
from elevens.inputs.sources import GameChoice, ReadOptions, open_sources
from elevens.rules.catalog import GameLike
from elevens.running.executors import run_paced
from elevens.search.results import LOST, NOT_KNOWN, WON, Limits

SourceLike = int | range | str | os.PathLike[str]
Sources = SourceLike | Iterable[SourceLike]

_DEFAULT_LIMITS = Limits()
_DEFAULT_OPTIONS = ReadOptions()
_WINNABLE = {WON: True, LOST: False}


@dataclass(frozen=True, slots=True)
class BatchRow:
    """One deal's result."""

    deal: str  # its number, the user's id, or its line
    winnable: bool | None  # None if a limit left it undecided, or if it could not be read
    most_removed: int | None
    error: str | None  # why it could not be read
    columns: Mapping[str, str]  # the input's other columns


@dataclass(frozen=True)
class Summary:
    """A batch's totals. The last four add up to the first."""

    deals: int
    winnable: int
    unwinnable: int
    undecided: int
    invalid: int


def batch(
    source: Sources,
    game: GameLike | None = None,
    *,
    verdict_only: bool = False,
    limits: Limits = _DEFAULT_LIMITS,
    options: ReadOptions = _DEFAULT_OPTIONS,
    jobs: int | None = None,
) -> Iterator[BatchRow]:
    """Yield a row for each deal, in order, of a range, a file, or a list of such sources.

    >>> [row.deal for row in batch(range(1, 21), "elevens") if row.winnable]
    ['12', '13']
    """
    for chunk, found in _findings(source, game, not verdict_only, limits, options, jobs):
        errors, extra = chunk.errors, chunk.extra
        for row, name in enumerate(chunk.ids):
            most = found.most_removed[row] if found.most_removed else NOT_KNOWN
            yield BatchRow(
                deal=str(name),
                winnable=_WINNABLE.get(found.verdicts[row]),
                most_removed=None if most == NOT_KNOWN else most,
                error=errors.get(row),
                columns={column: cells[row] for column, cells in extra.items()},
            )


def summary(
    source: Sources,
    game: GameLike | None = None,
    *,
    limits: Limits = _DEFAULT_LIMITS,
    options: ReadOptions = _DEFAULT_OPTIONS,
    jobs: int | None = None,
) -> Summary:
    """Count the verdicts of the same deals, far faster than by going through their rows.

    >>> summary("1..20")
    Summary(deals=20, winnable=2, unwinnable=18, undecided=0, invalid=0)
    """
    totals: Counter[str] = Counter()
    for _, found in _findings(source, game, False, limits, options, jobs):
        totals.update(found.counts)
    return Summary(*(totals[name] for name in TOTALS))


def _findings(
    sources: Sources,
    game: GameLike | None,
    most_removed: bool,
    limits: Limits,
    options: ReadOptions,
    jobs: int | None,
) -> Iterator[tuple[Chunk, Findings]]:
    if not (arguments := list(_arguments(sources))):
        return
    source = open_sources(arguments, GameChoice(game), options)
    job = BatchJob(source.rules, limits, most_removed=most_removed)
    with closing(run_paced(job, job.chunks(source), jobs=jobs)) as results:
        yield from results
    for message in source.warnings:
        warnings.warn(message, stacklevel=3)


def _arguments(source: Sources) -> Iterator[Argument]:
    """The sources as the command line would name them."""
    if isinstance(source, range) and source.step == 1:
        yield from [f"{source[0]}..{source[-1]}"] if source else []
    elif isinstance(source, os.PathLike):
        yield source
    elif isinstance(source, int | str):
        yield str(source)
    elif isinstance(source, bytes):
        raise TypeError("a source is a number, a range, a string or a path, not bytes")
    else:
        for each in source:
            yield from _arguments(each)
