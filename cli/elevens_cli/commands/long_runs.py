"""What the commands that may run for long share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from elevens.running.checkpoint import Checkpoint
from elevens_cli.extras import require
from elevens_cli.views.terminal import warn


def _with_dask(address: str | None) -> str | None:
    if address is not None:
        require("cluster", "--scheduler")
    return address


Scheduler = Annotated[
    str | None,
    typer.Option(
        "--scheduler",
        metavar="ADDRESS",
        help="Work on a Dask cluster, such as tcp://HOST:8786.",
        callback=_with_dask,
    ),
]
CheckpointFile = Annotated[
    Path | None,
    typer.Option(
        "--checkpoint",
        metavar="FILE",
        help="Keep the totals so far in FILE, and go on from there if it exists.",
    ),
]


@contextmanager
def running_total(path: Path | None, job: Mapping[str, object]) -> Iterator[Checkpoint]:
    """The totals of --checkpoint FILE. After Ctrl-C, say that the work is not lost."""
    try:
        with Checkpoint(path, job) as totals:
            yield totals
    except KeyboardInterrupt:
        if path and path.exists():
            warn(f"stopped; repeat the command to go on from the totals in {path}")
        raise
