"""Arguments and options that the table games share, and their reading."""

import secrets
from collections.abc import Sequence
from typing import Annotated

import typer

from elevens.cards import Card
from elevens.cards.spelling import parse_cards
from elevens.errors import DealError, InputError
from elevens.inputs.options import ReadOptions
from elevens.inputs.sources import read_cards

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

_CHOSEN_BELOW = 1_000_000  # short enough to note down


def any_number() -> int:
    """A deal number or seed for a game that was given none."""
    return 1 + secrets.randbelow(_CHOSEN_BELOW - 1)


def cards_of(option: str, words: str | Sequence[str]) -> tuple[Card, ...]:
    """The cards given for an option or argument, whose name any error carries."""
    try:
        return parse_cards(words if isinstance(words, str) else " ".join(words))
    except DealError as error:
        raise DealError(f"{option}: {error}") from None


def check_keyboard_is_free(deals: Sequence[str]) -> None:
    """Raise InputError if a deal would use up the input on which a game is to be played."""
    if "-" in deals:
        raise InputError("play reads its moves from standard input, so the deal cannot be -")


def deal_to_play(
    words: Sequence[str] | None, deck: Sequence[Card], options: ReadOptions
) -> tuple[str, tuple[Card, ...]]:
    """The id and cards of a DEAL argument, or of a deal chosen at random."""
    check_keyboard_is_free(words or ())
    return read_cards(" ".join(words or [str(any_number())]), deck, options)
