"""`elevens solve`."""

from typing import Annotated

import typer

from elevens.position import Position
from elevens.replay import Replay, check
from elevens.running.files import replacing
from elevens.search import engine
from elevens.search.results import DEFAULT_MAX_NODES, Limits
from elevens_cli import status
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.views.solution import (
    blind_line,
    move_lines,
    opening_lines,
    solution_fields,
    verdict_line,
)
from elevens_cli.views.terminal import print_json, say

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
    blind: Annotated[
        bool, typer.Option("--blind", help="Let a player who cannot see the stock try it too.")
    ] = False,
    html: options.Html = None,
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
    unseen = _play_blind(position) if blind else None
    if html:
        from elevens_cli.views.page import solution_page

        with replacing(html) as file:
            file.write(solution_page(position, solution, deal=start.id, line=line).encode())
    if as_json:
        print_json(solution_fields(start, solution, unseen))
    else:
        say(*opening_lines(start, line), "", verdict_line(position, solution))
        say(*move_lines(position, solution.moves, boards, line))
        if unseen:
            say("", blind_line(unseen), *move_lines(position, unseen.moves, boards, line))
    return {True: status.DONE, False: status.NO, None: status.UNDECIDED}[solution.winnable]


def _play_blind(position: Position) -> Replay:
    from elevens.blind.players import blind_moves

    return check(position, blind_moves(position))
