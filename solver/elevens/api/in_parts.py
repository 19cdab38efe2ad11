"""A batch for a caller that must show its rows as they come, and may pause between them."""

from collections.abc import Generator
from dataclasses import dataclass, field

from elevens.analysis.batch_job import BatchJob
from elevens.analysis.batch_run import BatchRun
from elevens.api.batches import deals_to_skip
from elevens.reading.given import SourceLike
from elevens.reading.many import open_sources
from elevens.reading.options import USUAL_READING, GameAsked, ReadOptions, as_choice
from elevens.rules.model import Rules
from elevens.running.progress import no_progress
from elevens.search.results import USUAL_LIMITS, Limits
from elevens.writing.rows import csv_header


@dataclass(frozen=True)
class BatchPart:
    """Some rows of the CSV file that `batch` writes. That file is the header and all the parts."""

    rules: Rules = field(repr=False)
    total: int | None  # deals in the whole source, if that can be told beforehand
    deals: int  # in this part
    header: str = field(repr=False)
    csv: str = field(repr=False)


def batch_parts(
    source: SourceLike,
    game: GameAsked = None,
    *,
    skip: int = 0,
    limits: Limits = USUAL_LIMITS,
    options: ReadOptions = USUAL_READING,
) -> Generator[BatchPart, None, None]:
    """Solve many deals in parts that each take a fraction of a second, reading the source once.

    It starts no thread, and nothing is done between one part and the next.

    >>> print("".join(part.csv for part in batch_parts("11..13", skip=1)), end="")
    12,elevens,true,52,
    13,elevens,true,52,
    """
    skip = deals_to_skip(skip)
    deals = open_sources(source, as_choice(game), options)
    job = BatchJob(
        tuple(deals.games),
        limits,
        form="csv",
        most_removed=True,
        passed=deals.columns,
        has_own_numbers=deals.has_own_numbers,
    )
    header = csv_header(job.columns).decode(errors="replace")
    for count, text in BatchRun(job, deals, options, 1, None, no_progress, skip).texts():
        yield BatchPart(deals.rules, deals.total, count, header, text.decode(errors="replace"))
