"""One run of a batch: yielding its rows, writing them, or only counting; and resuming."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path

from elevens.analysis.batch import BatchRow, Summary
from elevens.analysis.batch_job import TOTALS, BatchJob, Findings
from elevens.analysis.versions import forget_outdated, mark_in, marks
from elevens.basics.english import joined
from elevens.basics.errors import InputError
from elevens.cards.chunks import Chunk, row_at
from elevens.reading.chunking import GameChunk
from elevens.reading.many import Source
from elevens.reading.options import ReadOptions
from elevens.running.checkpoint import Checkpoint, running_total
from elevens.running.drafts import Job, add_lines, drafting
from elevens.running.executors import run_paced
from elevens.running.outputs import Output
from elevens.running.progress import Progress
from elevens.search.results import LOST, WON
from elevens.writing.recount import rows_agree
from elevens.writing.rows import csv_header, values_of
from elevens.writing.tables import PACKED, check_size, pack, table_in

# Pieces this small stay in the processor's cache, and keep memory flat.
_MOST_ROWS = 2**16
_MOST_VERDICTS = 2**20


@dataclass
class BatchRun:
    """One run of a job over a source."""

    job: BatchJob
    source: Source
    options: ReadOptions
    jobs: int | None
    scheduler: str | None
    progress: Progress
    left_out: int = 0  # the first so many deals
    _examples: dict[str, str] = field(default_factory=dict)

    def rows(self) -> Iterator[BatchRow]:
        """A row for each deal."""
        job = self.job
        for some, found in self._findings(skip=0):
            chunk, versions = some.deals, job.versions_for(some.rules)
            winnable, most_removed, *others = (
                values_of(found.cells[name], chunk.count)
                for name in ("winnable", "most_removed", *job.asked)
            )
            passed = {name: cells for name, cells in chunk.extra.items() if name in job.passed}
            asked, errors = dict(zip(job.asked, others, strict=True)), chunk.errors
            for at, deal in enumerate(chunk.ids):
                yield BatchRow(
                    str(deal),
                    winnable[at],
                    most_removed[at],
                    errors.get(at),
                    row_at(passed, at),
                    rules=some.rules,
                    versions=versions,
                    asked=job.asked,
                    **row_at(asked, at),
                )

    def texts(self) -> Iterator[tuple[int, bytes]]:
        """The rows a piece at a time, in the job's form, each piece after its number of deals."""
        for chunk, found in self._findings(skip=0):
            yield chunk.count, bytes(found.text)

    def write(self, output: Output, form: str, resume: bool) -> Summary:
        """Write the rows. A file keeps its place as it goes, so that a later run can `resume`."""
        columns = self.job.columns
        check_size(form, self.source.total or 0, len(columns))
        if output.path is None:
            totals = Checkpoint(None, {})
            with output.writing() as stream, table_in(stream, form, columns) as add_rows:
                for _, found in self._findings(skip=0):
                    add_rows(found.text)
                    totals.add(found.counts)
            return self._summary(totals)
        identity = self._identity()
        packer = partial(pack, form, columns) if form in PACKED else None
        agree = partial(rows_agree, form, columns)
        job = Job(identity, identity["input"] is not None, packer, agree, self._why_outdated)
        with drafting(output, job, resume) as (draft, totals):
            for _, found in self._findings(skip=totals["deals"]):
                check_size(form, totals["deals"] + found.counts["deals"], len(columns))
                has_header = form != "csv" or totals["bytes"]
                lines = found.text if has_header else csv_header(columns) + found.text
                add_lines(draft, totals, lines, found.counts)
            summary = self._summary(totals)
            spare_earlier_results(summary, output)
        return summary

    def count(self, checkpoint: Path | None, resume: bool) -> Summary:
        """Count the verdicts, going on from the checkpoint if there is one."""
        identity = self._identity() if checkpoint else {}
        if checkpoint and identity["input"] is None:
            raise InputError("a run that reads a pipe or standard input cannot resume; name a file")
        with running_total(checkpoint, identity, resume) as totals:
            self._redo_outdated_counts(totals)
            for _, found in self._findings(skip=totals["deals"]):
                totals.add(found.counts)
        return self._summary(totals)

    def _why_outdated(self, totals: Checkpoint) -> str:
        """Rows of other versions are all done again, since each holds what they decided."""
        now = marks(self.job.versions)
        if all(totals[mark] == totals["deals"] for mark in now.values()):
            return ""
        then, ours = [mark_in(totals, name) for name in now], list(now.values())
        if then == ours:
            return f"was begun by an older release, whose rows do not say {joined(ours)}"
        return f"was begun with {joined(then)}, and this run has {joined(ours)}"

    def _redo_outdated_counts(self, totals: Checkpoint) -> None:
        """Bring what a player or a grading of another version counted up to date."""
        plain = BatchJob(self.job.games, self.job.limits, players=self.job.players)
        alone = {"player": replace(plain, blind=True), "grading": replace(plain, grade=True)}
        for name, mark in marks(self.job.versions).items():
            decided = [each for each in alone[name].counted if each not in TOTALS]
            done = forget_outdated(totals, name, mark, decided)
            if done == totals["deals"]:
                continue
            redone = (*decided, mark)
            for _, found in replace(self, job=alone[name])._findings(done, totals["deals"]):
                totals.add({each: found.counts.get(each, 0) for each in redone})

    def _identity(self) -> Mapping[str, object]:
        """All that the results depend on. The input is None if it cannot be read a second time."""
        job, given = self.job, self.source.identity()
        if given is not None and self.left_out:
            given = [given, self.left_out]
        asked = [job.form, job.most_removed, job.blind, job.grade, job.duplicates]
        return {
            "rules": [
                each for rules in job.games for each in (rules.identity(), rules.fingerprint)
            ],
            "input": given,
            "reading options": asdict(self.options),
            "limits": asdict(job.limits),
            "output options": [*asked, "shortest"] if job.shortest else asked,
        }

    def _findings(
        self, skip: int, stop: int | None = None
    ) -> Generator[tuple[GameChunk, Findings], None, None]:
        """Each piece of the source with its results, from the deal at index `skip` up to `stop`."""
        chunks = self.job.chunks(self.source)
        skip += self.left_out
        results = run_paced(
            self.job,
            chunks if stop is None else _first(stop, chunks),
            jobs=self.jobs,
            scheduler=self.scheduler,
            skip=skip,
            largest=_MOST_ROWS if self.job.form and not self.scheduler else _MOST_VERDICTS,
        )
        with closing(results), self.progress(stop or self.source.total, "deals") as advance:
            advance(skip)
            for chunk, found in results:
                yield chunk, found
                advance(chunk.count)
                self._note_examples(chunk.deals, found)

    def _note_examples(self, chunk: Chunk, found: Findings) -> None:
        if chunk.errors:
            self._examples.setdefault("invalid", chunk.errors[min(chunk.errors)])
        for name, verdict in (("winnable", WON), ("unwinnable", LOST)):
            if found.counts[name] and name not in self._examples:
                self._examples[name] = str(chunk.ids[found.verdicts.index(verdict)])

    def _summary(self, totals: Checkpoint) -> Summary:
        counts = {name: totals[name] for name in self.job.counted}
        return Summary(
            *(counts[name] for name in TOTALS),
            rules=self.source.rules,
            games=tuple(self.source.games),
            versions=self.job.versions,
            counts=counts,
            examples=self._examples,
        )


def spare_earlier_results(totals: Summary, output: Output) -> None:
    """Raise InputError rather than replace an earlier run's results with nothing but errors."""
    if totals.invalid == totals.deals:
        output.keep_earlier_results(totals.examples.get("invalid", "no deal was given"))


def _first(deals: int, chunks: Iterable[GameChunk]) -> Iterator[GameChunk]:
    """So many deals from the start of the chunks."""
    for chunk in chunks:
        if chunk.count >= deals:
            yield chunk.part(0, deals)
            return
        yield chunk
        deals -= chunk.count
