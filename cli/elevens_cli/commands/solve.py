"""`elevens solve`."""

from typing import Annotated

import typer

import elevens
from elevens import GameChoice, Limits, ReadOptions
from elevens_cli import status
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.commands.options import DEFAULT_MAX_NODES
from elevens_cli.terminal.solution import solution_lines
from elevens_cli.terminal.streams import print_json, say

app = typer.Typer()


@app.command()
def solve(
    words: inputs.DealWords = None,
    game: inputs.Game = None,
    slots: options.Slots = None,
    decks: options.Decks = None,
    layout: inputs.Layout = None,
    stock: inputs.Stock = None,
    waste: inputs.Waste = None,
    redeals: inputs.Redeals = None,
    reserve: inputs.Reserve = None,
    after: inputs.After = None,
    boards: Annotated[
        bool, typer.Option("--boards", help="Show the layout after each move.")
    ] = False,
    line: options.Line = False,
    shortest: Annotated[
        bool, typer.Option("--shortest", help="Win in the fewest moves, draws included.")
    ] = False,
    goal: Annotated[
        str | None,
        typer.Option(
            metavar="score|RANK",
            help="In Pyramid, play for the best score, or to remove most cards of one rank.",
        ),
    ] = None,
    blind: Annotated[
        bool, typer.Option("--blind", help="Add the blind player, who cannot see the stock.")
    ] = False,
    html: options.Html = None,
    force: options.Force = False,
    as_json: options.Json = False,
    max_nodes: options.MaxNodes = DEFAULT_MAX_NODES,
    max_seconds: options.MaxSeconds = None,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> int:
    """Tell whether a deal or a position can be won, and how.

    For a lost one, print the line that removes most cards, and in a game with piles say why it is
    lost. The exit status is 0 if it can be won, 1 if not, and 3 if a limit left that, the fewest
    moves or the --goal undecided.

    Example: elevens solve 8 -g fifteens
    """
    limits = Limits(max_nodes, max_seconds)
    choice, reading = GameChoice(game, slots, decks), ReadOptions(cards, top, column, id_column)
    deal = inputs.one_deal(words, reading, layout)
    source = inputs.deal_or_position(deal, layout, stock, reserve, choice, reading, waste, redeals)
    position = elevens.deal(source, choice, after=after, options=reading)
    if html:
        # Loaded only here, since that would slow the start of every other run.
        from elevens_cli.web.page.document import claim_page, save_page
        from elevens_cli.web.page.stories import solution_story

        page = claim_page(html, force)
    solution = elevens.solve(position, shortest=shortest, goal=goal, blind=blind, limits=limits)
    if html:
        save_page(page, solution_story(position, solution, deal=position.deal, line=line))
    if as_json:
        print_json(solution.to_dict())
    else:
        say(*solution_lines(solution, boards, line))
    goal_is_undecided = goal and solution.score is None and solution.most_of_rank is None
    if solution.shortest is False or goal_is_undecided:
        return status.UNDECIDED
    return {True: status.DONE, False: status.NO, None: status.UNDECIDED}[solution.winnable]
