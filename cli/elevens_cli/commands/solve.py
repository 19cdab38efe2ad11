"""`elevens solve`."""

from typing import Annotated

import typer

from elevens.search import engine
from elevens.search.results import DEFAULT_MAX_NODES, Limits
from elevens_cli import inputs, options, status
from elevens_cli.solution import move_lines, opening_lines, solution_fields, verdict_line
from elevens_cli.terminal import print_json, say

app = typer.Typer()


@app.command()
def solve(
    deal: inputs.OptionalDeal = None,
    game: inputs.Game = None,
    slots: options.Slots = None,
    decks: options.Decks = None,
    layout: inputs.Layout = None,
    stock: inputs.Stock = None,
    reserve: inputs.Reserve = None,
    after: inputs.After = None,
    boards: Annotated[
        bool, typer.Option("--boards", help="Show the layout after each move.")
    ] = False,
    line: options.Line = False,
    as_json: options.Json = False,
    max_nodes: options.MaxNodes = DEFAULT_MAX_NODES,
    max_seconds: options.MaxSeconds = None,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> int:
    """Decide a deal or a position, and print the moves.

    For a lost one, print the line that removes most cards. The exit status is 0 if it can be won,
    1 if not, and 3 if a limit left that undecided.

    Example: elevens solve 8 -g fifteens
    """
    limits = Limits(max_nodes, max_seconds)
    start = inputs.load_start(
        *(deal, game, slots, decks),
        cards=cards,
        top=top,
        column=column,
        id_column=id_column,
        layout=layout,
        stock=stock,
        reserve=reserve,
        after=after,
    )
    position = start.position
    solution = engine.solve(position, limits)
    if as_json:
        print_json(solution_fields(start, solution))
    else:
        say(*opening_lines(start, line), "", verdict_line(position, solution))
        if solution.moves:
            say(*move_lines(position, solution.moves, boards, line))
    return {True: status.DONE, False: status.NO, None: status.UNDECIDED}[solution.winnable]
