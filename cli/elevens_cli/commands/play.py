"""`elevens play`."""

import os
import sys
from typing import Annotated

import typer

import elevens
from elevens import GameChoice, InputError, ReadOptions
from elevens_cli import status
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.terminal.leaving import closing_stops_us
from elevens_cli.terminal.streams import has_symbols, say

app = typer.Typer()


@app.command()
def play(
    words: inputs.DealWords = None,
    game: inputs.Game = None,
    slots: options.Slots = None,
    decks: options.Decks = None,
    winnable: Annotated[
        bool, typer.Option("--winnable", help="Start with a deal that can be won.")
    ] = False,
    grade: Annotated[
        str | None,
        typer.Option("--grade", metavar="GRADE", help="Start with an easy, medium or hard one."),
    ] = None,
    line: options.Line = False,
    layout: inputs.Layout = None,
    stock: inputs.Stock = None,
    waste: inputs.Waste = None,
    redeals: inputs.Redeals = None,
    reserve: inputs.Reserve = None,
    after: inputs.After = None,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> int:
    """Play a solitaire in the terminal, with keyboard or mouse.

    DEAL may be a saved game; without one, the deal is random. In the game, ? lists the keys.

    Example: elevens play -g fifteens --winnable
    """
    choice, reading = GameChoice(game, slots, decks), ReadOptions(cards, top, column, id_column)
    is_any_deal = words == [inputs.RANDOM] and (winnable or grade)  # which those two choose
    deal = None if is_any_deal else inputs.one_deal(words, reading, layout)
    source = None
    if (deal, layout, stock, waste, redeals, reserve, after) != (None,) * 7:
        source = inputs.deal_or_position(
            deal, layout, stock, reserve, choice, reading, waste, redeals
        )
    session = elevens.play(
        source, choice, after=after, winnable=winnable, grade=grade, options=reading
    )
    session.position.spots(line)  # refuses a line of cards that cover each other
    _check_terminal()

    # Textual is slow to load, and `--help` loads every command.
    from elevens_cli.terminal.solitaire.app import GameApp
    from elevens_cli.terminal.solitaire.words import parting_lines

    screen = GameApp(session, line=line)
    try:
        with closing_stops_us(screen.close_down):
            screen.run()
    finally:
        say(*parting_lines(screen.game))
    if screen.fault:
        raise screen.fault
    return screen.return_code or status.DONE


def _check_terminal() -> None:
    streams = (sys.stdin, sys.stdout, sys.stderr)
    if not all(each and each.isatty() for each in streams) or os.environ.get("TERM") == "dumb":
        raise InputError("play needs a terminal; `elevens solve` and `elevens hint` do without")
    if not has_symbols():
        raise InputError(f"play needs a terminal that shows UTF-8, not {sys.stdout.encoding}")
