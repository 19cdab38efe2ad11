"""Where a table goes: to a stream at once, or to a file by way of a draft."""

import io
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO

from elevens.formats.writing.recount import rows_agree
from elevens.formats.writing.rows import csv_header
from elevens.formats.writing.tables import PACKED, check_size, pack
from elevens.running.checkpoint import Checkpoint
from elevens.running.drafts import WhyOutdated, add_lines, drafting
from elevens.running.files import is_stream, replacing

Output = Path | BinaryIO
OutputLike = str | os.PathLike[str] | BinaryIO


def as_output(output: OutputLike) -> Output:
    """A path, or else a stream of bytes that is already open."""
    if isinstance(output, io.TextIOBase):
        raise TypeError("`output` takes a path, or a stream of bytes such as io.BytesIO")
    return Path(output) if isinstance(output, str | os.PathLike) else output


def file_name(output: Output | None) -> str | None:
    """The name of an ordinary file, whose ending may tell a format; None for a stream."""
    return str(output) if isinstance(output, Path) and not is_stream(output) else None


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
        add_lines(self.file, self.totals, rows, counts)


@contextmanager
def open_table(
    output: Output,
    form: str,
    columns: Mapping[str, type],
    job: Mapping[str, object] | None = None,
    resume: bool = False,
    why_outdated: WhyOutdated | None = None,
) -> Iterator[Destination]:
    """A table to add rows to. The last three arguments are as for `drafting`."""
    if isinstance(output, Path) and not is_stream(output):
        packer = partial(pack, form, columns) if form in PACKED else None
        agree = partial(rows_agree, form, columns)
        with drafting(output, job, resume, packer, agree, why_outdated) as (file, totals):
            yield Destination(file, form, columns, totals)
    else:
        with replacing(output) as file:
            yield Destination(file, form, columns, Checkpoint(None, {}))
