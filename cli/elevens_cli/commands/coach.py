"""`elevens coach`."""

from typing import Annotated

import typer

import elevens
from elevens import GameChoice, ReadOptions, Session, Text
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.terminal.coach_play import Coaching

app = typer.Typer()


@app.command()
def coach(
    showing: Annotated[
        list[str] | None,
        typer.Argument(metavar="CARDS", help="The layout, or a saved game. Default: ask for it."),
    ] = None,
    game: inputs.Game = None,
    slots: options.Slots = None,
    decks: options.Decks = None,
    removed: Annotated[
        str | None,
        typer.Option("--removed", metavar="CARDS", help="To start mid-game: the cards gone."),
    ] = None,
    reserve: Annotated[
        str, typer.Option("--reserve", metavar="CARDS", help="To start mid-game: those parked.")
    ] = "",
    waste: inputs.Waste = None,
    stock: Annotated[
        str | None,
        typer.Option(metavar="CARDS", help='In Pyramid: the stock from the top, as "9 ??".'),
    ] = None,
    stock_size: inputs.StockSize = None,
    waste_size: inputs.WasteSize = None,
    redeals: inputs.Redeals = None,
    save: options.Save = None,
    force: options.Force = False,
    line: options.Line = False,
    as_json: options.Json = False,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> int:
    """Advise through a whole game with real cards.

    Type the layout once. After each move, type only the cards that come up; for another move than
    the advised one, type MOVE: CARDS. You can also type undo, save, help or quit.

    In Pyramid, type the 28 cards and then the stock's top. Each turn of advice then runs up to the
    move that turns up a new card, and you type that card.

    Example: elevens coach -g fifteens A 5 6 7 8 9 9
    """
    choice = GameChoice(game, slots, decks)

    def begin(layout: str | Text, on_top: str | None) -> Session:
        return elevens.coach(
            layout,
            choice,
            removed=removed,
            reserve=reserve,
            waste=waste or "",
            stock=stock if on_top is None else _with_top(on_top, stock),
            stock_size=stock_size,
            waste_size=waste_size,
            redeals=redeals,
            options=ReadOptions(cards, top, column, id_column),
        )

    return Coaching(choice.rules(), begin, save, force, line, as_json).run(" ".join(showing or ()))


def _with_top(card: str, stock: str | None) -> str:
    """The --stock, with this card for the ?? at its top."""
    below = (stock or "").replace(",", " ").split()[1:]
    return " ".join([card, *(below or ["??"])])
