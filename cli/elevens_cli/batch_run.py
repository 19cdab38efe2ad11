"""Run a batch for the command line: its progress, what a resume must match, and how it ends."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path
from zlib import crc32

from elevens.analysis.batch_job import BatchJob, Findings
from elevens.inputs.sources import ReadOptions, Source
from elevens.running.checkpoint import Checkpoint
from elevens.running.executors import run_paced
from elevens.search.results import LOST, WON
from elevens.wording import counted
from elevens_cli import status
from elevens_cli.views import terminal

# Pieces this small stay in the processor's cache, and keep memory flat.
_MOST_ROWS = 2**16
_MOST_VERDICTS = 2**20

AGAINST = {"winnable": ("unwinnable", LOST), "unwinnable": ("winnable", WON)}


@dataclass
class BatchRun:
    """One run of a job over a source."""

    job: BatchJob
    source: Source
    jobs: int | None
    scheduler: str | None
    expect: str | None
    _warned: int = 0
    _an_error: str | None = None
    _a_surprise: str | None = None  # a deal that is not as expected

    def identity(
        self, texts: Sequence[str], options: ReadOptions, form: str | None
    ) -> Mapping[str, object] | None:
        """All that the results depend on, or None if the input cannot be read a second time."""
        job, paths = self.job, self.source.paths
        if "-" in texts or not all(path.is_file() for path in paths):
            return None
        return {
            "rules": [job.rules.identity(), job.rules.fingerprint],
            "input": [texts, [_checksum(path) for path in paths]],
            "reading options": asdict(options),
            "limits": asdict(job.limits),
            "output options": [form, job.most_removed, job.blind, job.grade, job.duplicates],
        }

    def work(self, totals: Checkpoint, keep: Callable[[Findings], None]) -> None:
        """Go through the deals that `totals` does not count yet, handing results to `keep`."""
        done, total = totals["deals"], self.source.total
        results = run_paced(
            self.job,
            self.job.chunks(self.source),
            jobs=self.jobs,
            scheduler=self.scheduler,
            skip=done,
            largest=_MOST_ROWS if self.job.form and not self.scheduler else _MOST_VERDICTS,
        )
        self._warn()
        with closing(results), terminal.progress(total) as advance:
            advance(done)
            for chunk, found in results:
                keep(found)
                advance(chunk.count)
                if self._an_error is None and (errors := chunk.errors):
                    self._an_error = errors[min(errors)]
                if self.expect and self._a_surprise is None:
                    row = found.verdicts.find(AGAINST[self.expect][1])
                    self._a_surprise = None if row < 0 else str(chunk.ids[row])
        self._warn()

    def report(self, totals: Checkpoint) -> int:
        """Say what went wrong, if anything did, and return the exit status."""
        invalid, undecided = totals["invalid"], totals["undecided"]
        surprises = totals[AGAINST[self.expect][0]] if self.expect else 0
        if invalid == 1 and self._an_error:
            terminal.error(self._an_error)
        elif invalid:
            example = f", among them: {self._an_error}" if self._an_error else ""
            terminal.error(f"{invalid:,} of {totals['deals']:,} entries cannot be read{example}")
        if surprises:
            example = "" if self._a_surprise is None else f", such as deal {self._a_surprise}"
            terminal.error(f"{counted(surprises, 'deal')} not {self.expect} as expected{example}")
        if undecided:
            terminal.warn(f"{counted(undecided, 'deal')} undecided within the limits")
        if invalid:
            return status.BAD_INPUT
        return status.NO if surprises else status.UNDECIDED if undecided else status.DONE

    def _warn(self) -> None:
        for message in self.source.warnings[self._warned :]:
            terminal.warn(message)
        self._warned = len(self.source.warnings)


def _checksum(path: Path) -> tuple[int, int]:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(2**18):
            checksum = crc32(block, checksum)
        return file.tell(), checksum
