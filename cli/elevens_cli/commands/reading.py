"""The arguments and options with which commands take deals, and their reading."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

import elevens
from elevens import GameChoice, InputError, Position, ReadOptions, game_names
from elevens_cli.commands.options import any_number
from elevens_cli.flags import SCHEMES

RANDOM = "random"

_NAME_OF_A_DEAL = re.compile(r"^(?:ms|pysol):|\d\.\.\d", re.IGNORECASE)
_FEWEST_CARDS = 20  # fewer words than this may be several deals, and not one deal's cards
_RARE = "Options for unusual input"  # their heading, at the end of --help


def _option(
    *flags: str, metavar: str, text: str, choices: Iterable[str] = (), heading: str | None = None
) -> object:
    def complete(incomplete: str) -> list[str]:
        return [choice for choice in choices if choice.startswith(incomplete)]

    return typer.Option(
        *flags,
        metavar=metavar,
        help=text,
        autocompletion=complete if choices else None,
        rich_help_panel=heading,
    )


_DEAL_HELP = "A number, ms:N, pysol:N, cards in quotes, a file, or - for standard input."

Deal = Annotated[str, typer.Argument(metavar="DEAL", help=_DEAL_HELP)]
DealWords = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="DEAL",
        help="A number, random, ms:N, pysol:N, the cards, a file, or - for standard input.",
    ),
]
Moves = Annotated[
    str | None,
    typer.Argument(
        metavar="[MOVES]",
        help='A file, -, or moves in quotes: "TC AS, 4S 7C". A saved game brings its own.',
    ),
]
# In place of options.Game, with None as its default, wherever the input may name its own game.
Game = Annotated[
    str | None,
    _option(
        "-g",
        "--game",
        metavar="GAME",
        text="A game's name, or a rule file. Default: the one that the input names, or elevens.",
        choices=game_names(),
    ),
]
Cards = Annotated[
    str | None,
    _option(
        "--cards",
        metavar="SCHEME",
        text=f"For cards written as integers: {', '.join(SCHEMES)}.",
        choices=SCHEMES,
        heading=_RARE,
    ),
]
Top = Annotated[
    str,
    _option(
        "--top",
        metavar="first|last",
        text="Which card of a list is dealt first.",
        choices=("first", "last"),
        heading=_RARE,
    ),
]
Column = Annotated[
    str | None,
    _option(
        "--column",
        metavar="NAME",
        text="The column or JSON key that holds the deal.",
        heading=_RARE,
    ),
]
IdColumn = Annotated[
    str | None,
    _option(
        "--id-column",
        metavar="NAME",
        text="The column or JSON key that names the deal.",
        heading=_RARE,
    ),
]
Layout = Annotated[
    str | None,
    _option("--layout", metavar="CARDS", text="A game in progress: its slots, - where empty."),
]
Stock = Annotated[
    str | None, _option("--stock", metavar="CARDS", text="With --layout: the stock, from the top.")
]
Reserve = Annotated[
    str | None, _option("--reserve", metavar="CARDS", text="With --layout: the parked cards.")
]
Waste = Annotated[
    str | None, _option("--waste", metavar="CARDS", text="In Pyramid: the waste, from the top.")
]
StockSize = Annotated[
    int | None,
    _option("--stock-size", metavar="N", text="In Pyramid: the cards in the stock, with its top."),
]
WasteSize = Annotated[
    int | None,
    _option("--waste-size", metavar="N", text="In Pyramid: the cards in the waste, with its top."),
]
Redeals = Annotated[
    int | None, _option("--redeals", metavar="N", text="In Pyramid: how many redeals are left.")
]
After = Annotated[
    str | None,
    _option("--after", metavar="MOVES", text='Moves already played: a file, or "TC AS, 4S 7C".'),
]


def numbered_if_random(word: str) -> str:
    """Any deal number for the word "random", unless a file has that name."""
    return str(any_number()) if word.lower() == RANDOM and not os.path.lexists(word) else word


def one_deal(words: Sequence[str] | None, reading: ReadOptions, layout: str | None) -> str | None:
    """The DEAL, whose cards may have been typed without quotes. So may those of a `layout`."""
    if not words:
        return None
    if len(words) == 1:
        return numbered_if_random(words[0])
    names_a_deal = any(_NAME_OF_A_DEAL.search(word) or os.path.lexists(word) for word in words)
    are_numbers = reading.cards is None and all(word.isdecimal() for word in words)
    if layout is None and len(words) < _FEWEST_CARDS and (names_a_deal or are_numbers):
        raise InputError(f"give one DEAL, not {len(words)}; `elevens batch` takes many")
    return " ".join(words)


def deal_or_position(
    deal: str | None,
    layout: str | None,
    stock: str | None,
    reserve: str | None,
    choice: GameChoice,
    reading: ReadOptions,
    waste: str | None = None,
    redeals: int | None = None,
) -> str | Position:
    """The DEAL as it was typed, or else the position of --layout and what goes with it."""
    if deal is not None:
        if (layout, stock) != (None, None):
            raise InputError(
                "give either a DEAL or --layout and --stock, not both; quote an option's cards"
            )
        for given, flag, label in (
            (reserve, "--reserve", "Reserve"),
            (waste, "--waste", "Waste"),
            (redeals, "--redeals", "Redeals left"),
        ):
            if given is not None:
                raise InputError(f"{flag} goes with --layout; in a file, write a line {label}: ...")
        return deal
    if layout is None:
        raise InputError("give a DEAL, or --layout and --stock for a game in progress")
    return elevens.in_progress(
        layout,
        stock,
        choice,
        reserve=reserve or "",
        waste=waste or "",
        redeals=redeals,
        options=reading,
    )
