"""One run of a batch: yielding its rows, writing them, or only counting; and resuming."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from elevens.analysis.batch import BatchRow, Summary
from elevens.analysis.batch_job import TOTALS, BatchJob, Findings
from elevens.analysis.outputs import Output, file_name, open_table
from elevens.analysis.versions import forget_outdated, mark, version_in
from elevens.cards.chunks import Chunk
from elevens.errors import InputError
from elevens.formats.writing.rows import values_of
from elevens.formats.writing.tables import check_size
from elevens.inputs.options import ReadOptions
from elevens.inputs.sources import Source
from elevens.running.checkpoint import Checkpoint, running_total
from elevens.running.executors import run_paced
from elevens.running.progress import Progress
from elevens.search.results import LOST, WON
from elevens.wording import joined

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
        for chunk, found in self._findings(skip=0):
            winnable, most_removed, *others = (
                values_of(found.cells[name], chunk.count)
                for name in ("winnable", "most_removed", *job.asked)
            )
            for at, deal in enumerate(chunk.ids):
                passed = {
                    name: cells[at] for name, cells in chunk.extra.items() if name in job.passed
                }
                row = BatchRow(
                    str(deal), winnable[at], most_removed[at], chunk.errors.get(at), passed
                )
                asked = {name: values[at] for name, values in zip(job.asked, others, strict=True)}
                yield row.about(rules=job.rules, asked=job.asked, versions=job.versions, **asked)

    def write(self, output: Output, form: str, resume: bool) -> Summary:
        """Write the rows. A file keeps its place as it goes, so that a later run can `resume`."""
        check_size(form, self.source.total or 0, len(self.job.columns))
        identity = None if file_name(output) is None else self._identity(needed=resume)
        if self.left_out:
            identity = None  # its draft is no start for a run of the whole source
        columns = self.job.columns
        with open_table(output, form, columns, identity, resume, self._why_outdated) as table:
            for _, found in self._findings(skip=table.totals["deals"]):
                table.write(found.text, found.counts)
        return self._summary(table.totals)

    def count(self, checkpoint: Path | None) -> Summary:
        """Count the verdicts, going on from the checkpoint if there is one."""
        identity = self._identity(needed=True) if checkpoint else None
        with running_total(checkpoint, identity or {}) as totals:
            self._redo_outdated_counts(totals)
            for _, found in self._findings(skip=totals["deals"]):
                totals.add(found.counts)
        return self._summary(totals)

    def _why_outdated(self, totals: Checkpoint) -> str:
        """Rows of other versions are all done again, since each holds what they decided."""
        now = [mark(name, version) for name, version in self.job.versions.items()]
        if all(totals[each] == totals["deals"] for each in now):
            return ""
        then = [mark(name, version_in(totals, name)) for name in self.job.versions]
        if then == now:
            return f"was begun by an older release, whose rows do not say {joined(now)}"
        return f"was begun with {joined(then)}, and this release has {joined(now)}"

    def _redo_outdated_counts(self, totals: Checkpoint) -> None:
        """Bring what a player or a grading of another version counted up to date."""
        plain = BatchJob(self.job.rules, self.job.limits)
        alone = {"player": replace(plain, blind=True), "grading": replace(plain, grade=True)}
        for name, version in self.job.versions.items():
            decided = [each for each in alone[name].counted if each not in TOTALS]
            done = forget_outdated(totals, name, version, decided)
            if done == totals["deals"]:
                continue
            redone = (*decided, mark(name, version))
            for _, found in replace(self, job=alone[name])._findings(done, totals["deals"]):
                totals.add({each: found.counts.get(each, 0) for each in redone})

    def _identity(self, needed: bool) -> Mapping[str, object] | None:
        """All that the results depend on, or None if the input cannot be read a second time."""
        job, given = self.job, self.source.identity()
        if given is None and needed:
            raise InputError("a run that reads a pipe or standard input cannot resume; name a file")
        if given is None:
            return None
        return {
            "rules": [job.rules.identity(), job.rules.fingerprint],
            "input": given,
            "reading options": asdict(self.options),
            "limits": asdict(job.limits),
            "output options": [job.form, job.most_removed, job.blind, job.grade, job.duplicates],
        }

    def _findings(
        self, skip: int, stop: int | None = None
    ) -> Generator[tuple[Chunk, Findings], None, None]:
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
                self._note_examples(chunk, found)

    def _note_examples(self, chunk: Chunk, found: Findings) -> None:
        if chunk.errors:
            self._examples.setdefault("invalid", chunk.errors[min(chunk.errors)])
        for name, verdict in (("winnable", WON), ("unwinnable", LOST)):
            if found.counts[name] and name not in self._examples:
                self._examples[name] = str(chunk.ids[found.verdicts.index(verdict)])

    def _summary(self, totals: Checkpoint) -> Summary:
        counts = {name: totals[name] for name in self.job.counted}
        summary = Summary(*(counts[name] for name in TOTALS))
        summary.about(rules=self.job.rules, versions=self.job.versions)
        return summary.about(counts=counts, examples=self._examples)


def _first(deals: int, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    """So many deals from the start of the chunks."""
    for chunk in chunks:
        if chunk.count >= deals:
            yield chunk.part(0, deals)
            return
        yield chunk
        deals -= chunk.count
