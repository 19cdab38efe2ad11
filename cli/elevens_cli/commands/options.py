"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from elevens.rules.catalog import game_names


def _complete_game(incomplete: str) -> list[str]:
    return [name for name in game_names() if name.startswith(incomplete)]


Game = Annotated[
    str,
    typer.Option(
        "-g",
        "--game",
        metavar="GAME",
        help="A game's name, or a rule file.",
        autocompletion=_complete_game,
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
    typer.Option("--max-seconds", metavar="S", help="Call a deal undecided after S seconds."),
]
