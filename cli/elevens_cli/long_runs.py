"""Options of the commands that may run for long."""

from pathlib import Path
from typing import Annotated

import typer

from elevens_cli.extras import require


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
