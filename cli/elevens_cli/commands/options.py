"""Options that several commands share."""

import sys
from pathlib import Path
from random import randrange
from typing import Annotated, BinaryIO

import typer

from elevens import InputError, Limits, game, game_names

DEFAULT_MAX_NODES = Limits().max_nodes
_CHOSEN_BELOW = 1_000_000  # short enough to note down


def complete_game(incomplete: str) -> list[str]:
    return [name for name in game_names() if name.startswith(incomplete)]


Game = Annotated[
    str,
    typer.Option(
        "-g",
        "--game",
        metavar="GAME",
        help="A game's name, or a rule file.",
        autocompletion=complete_game,
    ),
]
Slots = Annotated[
    int | None, typer.Option("--slots", metavar="N", help="Change the size of the layout.")
]
Decks = Annotated[int | None, typer.Option("--decks", metavar="N", help="Play with 1 or 2 decks.")]
Line = Annotated[bool, typer.Option("--line", help="Show the layout in one row.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
Output = Annotated[
    Path | None,
    typer.Option("-o", "--output", metavar="FILE", help="Write to FILE, once it is whole."),
]
Force = Annotated[
    bool, typer.Option("--force", help="Replace a file that is not this command's own output.")
]
Save = Annotated[
    Path | None, typer.Option("--save", metavar="FILE", help="Keep the game saved in FILE.")
]
Html = Annotated[
    Path | None,
    typer.Option("--html", metavar="FILE", help="Also write a page that steps through the game."),
]
Jobs = Annotated[
    int | None,
    typer.Option("-j", "--jobs", min=1, max=1024, metavar="N", help="Threads; default: all cores."),
]
MaxNodes = Annotated[
    int, typer.Option("--max-nodes", metavar="N", help="Call a deal undecided after N positions.")
]
MaxSeconds = Annotated[
    float | None,
    typer.Option(
        "--max-seconds", metavar="S", help="Stop working on a deal after S seconds in all."
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option(
        "--scheduler", metavar="ADDRESS", help="Work on a Dask cluster, such as tcp://HOST:8786."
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


TableFormat = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="FORMAT",
        help="csv, json, jsonl, xlsx or parquet. Default: by FILE's extension.",
    ),
]


def any_number() -> int:
    """A deal number or seed for someone who asks for any."""
    return randrange(1, _CHOSEN_BELOW)


def destination(output: Path | None) -> Path | BinaryIO:
    """The file of -o, or else standard output."""
    return sys.stdout.buffer if output is None or output == Path("-") else output


def format_asked(output: Path | None, name: str | None, as_json: bool) -> str | None:
    """The format that --format or --json names, if either does."""
    if not as_json:
        return name
    if name is not None and name.lower() not in ("json", "jsonl", "ndjson"):
        raise InputError(f"give either --json or --format {name.lower()}, not both")
    ending = output.suffix.lower() if output else ""
    if name is None and ending in (".csv", ".xlsx", ".parquet"):
        raise InputError(f"{output}: --json would write JSON Lines to a {ending} file")
    if name is None and ending == ".json":
        return "json"
    return name or "jsonl"


def games_of_size(slots: int | None, decks: int | None) -> list[str]:
    """Every built-in game, less those with piles if a size is asked for: theirs is fixed."""
    is_resized = slots is not None or decks not in (None, 1)
    return [name for name in game_names() if not (is_resized and game(name).has_piles)]
