"""`elevens hint`."""

from typing import Annotated

import typer

import elevens
from elevens import GameChoice, InputError, Limits, ReadOptions
from elevens_cli import status
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.commands.options import DEFAULT_MAX_NODES
from elevens_cli.terminal.advice import hint_report
from elevens_cli.terminal.streams import print_json, progress, say

app = typer.Typer()


@app.command()
def hint(
    showing: Annotated[
        list[str] | None,
        typer.Argument(metavar="CARDS", help="The layout, slot by slot, or a file of it."),
    ] = None,
    game: inputs.Game = None,
    slots: options.Slots = None,
    decks: options.Decks = None,
    removed: Annotated[
        str | None,
        typer.Option("--removed", metavar="CARDS", help='The cards that have gone; "" for none.'),
    ] = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Try longer for exact chances; a table in Eighteens.")
    ] = False,
    deal: Annotated[
        str | None,
        typer.Option("--deal", metavar="DEAL", help="A deal, position or save: uses its stock."),
    ] = None,
    after: inputs.After = None,
    no_peek: Annotated[
        bool, typer.Option("--no-peek", help="Ignore the order of the stock, though it is given.")
    ] = False,
    layout: inputs.Layout = None,
    stock: inputs.Stock = None,
    waste: inputs.Waste = None,
    stock_size: inputs.StockSize = None,
    waste_size: inputs.WasteSize = None,
    redeals: inputs.Redeals = None,
    reserve: Annotated[
        str | None, typer.Option("--reserve", metavar="CARDS", help="The parked cards.")
    ] = None,
    as_json: options.Json = False,
    max_nodes: options.MaxNodes = DEFAULT_MAX_NODES,
    max_seconds: options.MaxSeconds = None,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> int:
    """Advise on the next move, from the cards in sight.

    In Pyramid, type the stock's top card after the layout. Once play has begun, add the waste's top
    (--waste "5 ??"), --stock-size or --waste-size or both, and --redeals.

    With --deal or --stock it knows the stock, and marks each move as keeping or losing the win.

    Example: elevens hint -g fifteens A 5 6 7 8 9 9
    """
    limits, typed = Limits(max_nodes, max_seconds), " ".join(showing) if showing else None
    if sum(given is not None for given in (typed, layout, deal)) != 1:
        raise InputError("give either the CARDS of the layout or --deal DEAL, and only one of them")
    advice = elevens.hint(
        layout if typed is None else typed,
        GameChoice(game, slots, decks),
        deal=deal,
        stock=stock,
        removed=removed,
        reserve=reserve or "",
        waste=waste or "",
        stock_size=stock_size,
        waste_size=waste_size,
        redeals=redeals,
        after=after,
        peek=False if no_peek else None,
        exact=exact,
        limits=limits,
        options=ReadOptions(cards, top, column, id_column),
        progress=progress,
    )
    if as_json:
        print_json(advice.to_dict())
    else:
        say(*hint_report(advice, is_of_a_layout=deal is None and stock is None))
    is_undecided = advice.peeks and advice.outlook is elevens.Outlook.UNDECIDED
    return status.UNDECIDED if is_undecided else status.DONE
