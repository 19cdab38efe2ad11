"""Where rows go: to a stream at once, or to a file by way of a draft that a later run can finish.

The draft of FILE is FILE.partial, and FILE.partial.checkpoint says how much of it is good.
"""

import errno
import fcntl
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from elevens.errors import DealError, InputError, TooLargeError
from elevens.formats.writing.rows import csv_header
from elevens.running.checkpoint import Checkpoint
from elevens.running.files import blamed_on, check_output, is_stream, put_in_place, replacing
from elevens_cli.output.formats import PACKED, check_size, pack
from elevens_cli.views.terminal import warn


@dataclass(frozen=True)
class Destination:
    """An open table, and the totals of the rows that it has."""

    file: BinaryIO
    form: str
    columns: Mapping[str, type]
    totals: Checkpoint

    def write(self, rows: bytes | bytearray, counts: Mapping[str, int]) -> None:
        """Add rows, which are counted only once the system has them."""
        check_size(self.form, self.totals["deals"] + counts["deals"], len(self.columns))
        if self.form == "csv" and not self.totals["bytes"]:
            rows = csv_header(self.columns) + rows
        self.file.write(rows)
        self.file.flush()
        self.totals.add({**counts, "bytes": len(rows)})


def open_table(
    path: Path | None,
    form: str,
    columns: Mapping[str, type],
    job: Mapping[str, object] | None = None,
    resume: bool = False,
) -> AbstractContextManager[Destination]:
    """Rows for `path`, or for standard output if it is None."""
    if path is None or is_stream(path):
        return _to_stream(path, form, columns)
    return _to_file(path, form, columns, job, resume)


@contextmanager
def _to_stream(path: Path | None, form: str, columns: Mapping[str, type]) -> Iterator[Destination]:
    """Rows for standard output, or for a pipe or device."""
    with ExitStack() as stack:
        file = stack.enter_context(replacing(path)) if path else sys.stdout.buffer
        yield Destination(file, form, columns, Checkpoint(None, {}))


@contextmanager
def _to_file(
    path: Path,
    form: str,
    columns: Mapping[str, type],
    job: Mapping[str, object] | None,
    resume: bool,
) -> Iterator[Destination]:
    """Rows for a file, which appears when the block ends well. Without a `job`, no resuming."""
    draft, saved, packed = (
        path.with_name(f"{path.name}.partial{end}") for end in ("", ".checkpoint", ".packed")
    )
    for each in (path, draft, saved, packed):
        check_output(each)
    with blamed_on(path, draft), draft.open("a+b") as file:
        _lock(file, path)
        totals = _go_back(file, saved, job, resume)
        keep = False
        try:
            with totals:
                yield Destination(file, form, columns, totals)
            if form in PACKED:
                file.seek(0)
                with packed.open("wb") as target:
                    pack(form, file, columns, target)
            put_in_place(packed if form in PACKED else draft, path)
        except BaseException as error:
            keep = saved.exists() and not isinstance(error, DealError | TooLargeError)
            if keep and isinstance(error, KeyboardInterrupt):
                warn(f"stopped after {totals['deals']:,} deals; add --resume to go on from there")
            raise
        finally:
            for each in (packed,) if keep else (packed, saved, draft):
                each.unlink(missing_ok=True)


def _lock(file: BinaryIO, path: Path) -> None:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:  # any other error means a file system without locks
        if error.errno in (errno.EAGAIN, errno.EACCES):
            raise InputError(f"{path}: another run is writing this file") from None


def _go_back(
    draft: BinaryIO, saved: Path, job: Mapping[str, object] | None, resume: bool
) -> Checkpoint:
    """Cut the draft back to its last checkpoint, or to nothing."""
    if resume and job is not None and draft.seek(0, os.SEEK_END):
        totals = Checkpoint(saved, job)
        size = totals["bytes"]
        if not size or os.pread(draft.fileno(), 1, size - 1) == b"\n":
            draft.truncate(size)
            return totals
        warn(f"{draft.name}: is not as the stopped run left it, so this run starts afresh")
    saved.unlink(missing_ok=True)
    draft.truncate(0)
    return Checkpoint(None if job is None else saved, job or {})
