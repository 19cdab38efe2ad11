"""The arguments and options with which commands take deals, and their reading."""

from collections.abc import Iterable
from typing import Annotated

import typer

from elevens.cards.schemes import SCHEMES
from elevens.errors import InputError
from elevens.inputs.options import GameChoice, ReadOptions
from elevens.inputs.start import Start, read_played, read_position, read_start
from elevens.position import MoveLike
from elevens.rules.catalog import game_names
from elevens_cli.views.terminal import warn


def _option(*flags: str, metavar: str, text: str, choices: Iterable[str] = ()) -> object:
    def complete(incomplete: str) -> list[str]:
        return [choice for choice in choices if choice.startswith(incomplete)]

    return typer.Option(
        *flags, metavar=metavar, help=text, autocompletion=complete if choices else None
    )


_DEAL_HELP = "A number, ms:N, pysol:N, cards in quotes, a file, or - for standard input."

Deal = Annotated[str, typer.Argument(metavar="DEAL", help=_DEAL_HELP)]
OptionalDeal = Annotated[str | None, typer.Argument(metavar="[DEAL]", help=_DEAL_HELP)]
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
    ),
]
Top = Annotated[
    str,
    _option(
        "--top",
        metavar="first|last",
        text="Which card of a list is dealt first.",
        choices=("first", "last"),
    ),
]
Column = Annotated[
    str | None,
    _option("--column", metavar="NAME", text="The column or JSON key that holds the deal."),
]
IdColumn = Annotated[
    str | None,
    _option("--id-column", metavar="NAME", text="The column or JSON key that names the deal."),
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
After = Annotated[
    str | None,
    _option("--after", metavar="MOVES", text='Moves already played: a file, or "TC AS, 4S 7C".'),
]


def load_start(
    deal: str | None,
    game: str | None = None,
    slots: int | None = None,
    decks: int | None = None,
    *,
    cards: str | None = None,
    top: str = "first",
    column: str | None = None,
    id_column: str | None = None,
    layout: str | None = None,
    stock: str | None = None,
    reserve: str | None = None,
    after: str | None = None,
) -> Start:
    """The game that a command's arguments describe. Prints any warnings."""
    choice, options = GameChoice(game, slots, decks), ReadOptions(cards, top, column, id_column)
    if deal is not None and (layout, stock, reserve) != (None, None, None):
        raise InputError("give either a DEAL or --layout and --stock, not both")
    if deal == after == "-":
        raise InputError("the deal and the moves cannot both come from standard input")
    if deal is not None:
        start = read_start(deal, choice, options)
    elif layout is not None:
        start = read_position(layout, stock, reserve or "", choice, options)
    else:
        raise InputError("give a DEAL, or --layout and --stock for a game in progress")
    _warn(start)
    return start if after is None else start.after(after)


def load_played(
    deal: str, moves: str | None, choice: GameChoice, options: ReadOptions
) -> tuple[Start, tuple[MoveLike, ...]]:
    """A game, and the moves to judge from its `position`. Prints any warnings."""
    start, played = read_played(deal, moves, choice, options)
    _warn(start)
    return start, played


def _warn(start: Start) -> None:
    for warning in start.warnings:
        warn(warning)
