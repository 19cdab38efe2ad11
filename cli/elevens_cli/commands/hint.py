"""`elevens hint`."""

import sys
from typing import Annotated

import typer

from elevens.analysis import hints
from elevens.blind.table import has_table, table_path
from elevens.cards import Card
from elevens.cards.spelling import as_layout
from elevens.errors import DealError, InputError
from elevens.inputs.layouts import read_card_list
from elevens.inputs.options import GameChoice, ReadOptions
from elevens.position import Position
from elevens.rules.model import Rules
from elevens.search.results import DEFAULT_MAX_NODES, Limits
from elevens.wording import counted
from elevens_cli import status
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.views.advice import hint_lines, rated_fields
from elevens_cli.views.picture import rules_lines
from elevens_cli.views.terminal import print_json, progress, say, warn

app = typer.Typer()

_SAVES = (".pso", ".json")
_MOST_TYPED = 65_536  # characters from standard input


@app.command()
def hint(
    showing: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CARDS]", help="The layout, slot by slot, or a file of it."),
    ] = None,
    game: inputs.Game = None,
    slots: options.Slots = None,
    decks: options.Decks = None,
    removed: Annotated[
        str | None,
        typer.Option("--removed", metavar="CARDS", help='The cards that have gone; "" for none.'),
    ] = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Build the table of exact chances, once (Eighteens).")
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

    With --deal or --stock it knows the stock, and marks each move as keeping or losing the win.

    Example: elevens hint -g fifteens A 5 6 7 8 9 9
    """
    limits, typed = Limits(max_nodes, max_seconds), " ".join(showing) if showing else None
    if sum(given is not None for given in (typed, layout, deal)) != 1:
        raise InputError("give either the CARDS of the layout or --deal DEAL, and only one of them")
    if typed is not None and typed.lower().endswith(_SAVES):
        deal, typed, no_peek = typed, None, True
    layout = layout if typed is None else typed
    named: dict[str, object] = {}
    if layout is not None and stock is None:
        if after is not None:
            raise InputError(
                "--after needs the stock, to refill the layout: give --deal or --stock"
            )
        chosen = GameChoice(game, slots, decks).rules()
        position = _seen(chosen, layout, removed, reserve, ReadOptions(cards))
        assumed, peek = _assumption(position, removed), False
    elif removed is not None:
        raise InputError("--removed is for a layout alone; --deal and --stock tell what has gone")
    else:
        start = inputs.load_start(
            *(deal, game, slots, decks),
            after=after,
            cards=cards,
            column=column,
            id_column=id_column,
            top=top,
            layout=layout,
            stock=stock,
            reserve=reserve,
        )
        position, assumed, peek, named = start.position, "", not no_peek, {"deal": start.id}
    rules = position.rules
    advice = hints.hint(position, limits, peek=peek, exact=exact, progress=progress)
    estimated = any(rated.interval for rated in advice.moves)
    if exact and not peek:
        _warn_without_table(rules, estimated)
    if as_json:
        state = {"peeks": peek, "outlook": advice.outlook, "assumed": assumed or None}
        moves = [rated_fields(rated) for rated in advice.moves]
        print_json({**rules.identity(), **named, **state, "moves": moves})
    else:
        notes = [assumed] if assumed else []
        if estimated and has_table(rules):
            notes.append("For exact chances add --exact once: it builds a table and keeps it.")
        if peek and advice.outlook is hints.Outlook.WINNABLE:
            notes.append("For the whole solution, use `elevens solve`.")
        say(*hint_lines(position, advice), "", *notes, *rules_lines(rules))
    return status.UNDECIDED if peek and advice.outlook is hints.Outlook.UNDECIDED else status.DONE


def _seen(
    rules: Rules, layout: str, removed: str | None, reserve: str | None, reading: ReadOptions
) -> Position:
    if layout == "-":
        layout = sys.stdin.read(_MOST_TYPED)
    if not (showing := _places(layout, reading)):
        raise DealError("no cards were given for the layout")
    gone = None if removed is None else list(filter(None, _places(removed, reading, "--removed: ")))
    parked = list(filter(None, _places(reserve or "", reading, "--reserve: ")))
    return hints.seen_position(rules, showing, gone, parked)


def _places(argument: str, reading: ReadOptions, option: str = "") -> tuple[Card | None, ...]:
    """The cards of an argument or of its file, with None for an empty slot."""
    try:
        return as_layout(reading.scan(str(read_card_list(argument)))) if argument.strip() else ()
    except DealError as error:
        advice = "; for a whole deal, use --deal" * argument.split(":")[-1].isdecimal()
        raise DealError(f"{option}{error}{advice}") from None


def _assumption(position: Position, removed: str | None) -> str:
    if None in position.layout:
        showing = counted(sum(card is not None for card in position.layout), "card")
        slots = counted(position.rules.slots, "slot")
        return f"With {showing} in {slots}, the stock is taken to be gone."
    if removed is None and position.stock and position.legal_moves():
        return "Assumed: no card has gone yet. If some have, name them with --removed."
    return ""


def _warn_without_table(rules: Rules, estimated: bool) -> None:
    path = table_path(rules)
    if path and path.is_file():
        return
    if has_table(rules):
        warn(f"{path} could not be written, so the table was not kept")
    elif estimated:
        warn(f"--exact: {rules.title} is too large for a table, so these chances are estimates")
