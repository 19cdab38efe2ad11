"""Arguments and options that the table games share."""

from collections.abc import Sequence
from typing import Annotated

import typer

import elevens
from elevens_cli.commands.reading import RANDOM, numbered_if_random

Players = Annotated[int, typer.Option("-p", "--players", metavar="N", help="How many play.")]
TablePlayers = Annotated[
    int | None,
    typer.Option("-p", "--players", metavar="N", help="How many play; default: the fewest."),
]
People = Annotated[
    int | None,
    typer.Option("--people", metavar="N", help="How many of them are people; default: 1."),
]
Names = Annotated[
    str | None,
    typer.Option(
        "--names", metavar="NAMES", help="Everyone, in the order of play: Ann,computer,Bob."
    ),
]
First = Annotated[int, typer.Option("--from", metavar="N", help="The first deal number.")]
Deals = Annotated[int, typer.Option("--deals", metavar="N", help="How many deals to sample.")]
Games = Annotated[int, typer.Option("--games", metavar="N", help="Sum up so many games.")]
DealWords = Annotated[
    list[str] | None,
    typer.Argument(metavar="DEAL", help="A number, the whole deck's cards, or a file."),
]


def deal_to_play(words: Sequence[str] | None) -> Sequence[str]:
    """A DEAL argument that leaves standard input free for the moves, or else any deal."""
    if "-" in (words or ()):
        raise elevens.InputError(
            "play reads its moves from standard input, so the deal cannot be -"
        )
    return [numbered_if_random(word) for word in words or [RANDOM]]
