"""`elevens duel`."""

from pathlib import Path
from typing import Annotated

import typer

import elevens
from elevens_cli import status
from elevens_cli.commands import multiplayer_options as arguments
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.terminal.multiplayer import duel_text
from elevens_cli.terminal.multiplayer.prompts import company, headcount
from elevens_cli.terminal.streams import progress, show

app = typer.Typer()


@app.command()
def duel(
    deals: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="DEAL", help="A deal for each player, or one range or file of them."
        ),
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(
            "-p", "--players", metavar="N", help="Deal N players from one deal number on."
        ),
    ] = None,
    odds: Annotated[bool, typer.Option("--odds", help="The chances to win and to tie.")] = False,
    play: Annotated[bool, typer.Option("--play", help="Play it at the keyboard.")] = False,
    people: arguments.People = None,
    names: arguments.Names = None,
    sample: Annotated[
        int, typer.Option("--duels", metavar="N", help="How many, where --odds has to sample.")
    ] = 10_000,
    game: inputs.Game = None,
    slots: options.Slots = None,
    decks: options.Decks = None,
    as_json: options.Json = False,
    jobs: options.Jobs = None,
    max_nodes: options.MaxNodes = options.DEFAULT_MAX_NODES,
    max_seconds: options.MaxSeconds = None,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> int:
    """Two Player Block Eleven: whoever removes most cards wins.

    The exit status is 3 if a limit left the winner undecided.

    Example: elevens duel 1 2
    """
    texts, limits = deals or [], elevens.Limits(max_nodes, max_seconds)
    choice = elevens.GameChoice(game, slots, decks)
    reading = elevens.ReadOptions(cards, top, column, id_column)
    if texts and texts[0] in ("play", "odds") and not Path(texts[0]).exists():
        raise elevens.InputError(f"{texts[0]} is an option here: `elevens duel --{texts[0]}`")
    if play and (odds or as_json):
        raise elevens.InputError("--play cannot be combined with --odds or --json")
    if not play and (people, names) != (None, None):
        raise elevens.InputError("--people and --names belong to --play")
    if odds:
        if texts:
            raise elevens.InputError(
                "--odds covers every deal, so it takes --players N and no DEAL"
            )
        players = 2 if players is None else players
        chances = elevens.duel_odds(
            choice, players, duels=sample, limits=limits, jobs=jobs, progress=progress
        )
        show(chances, duel_text.odds_lines, as_json)
        return status.DONE
    if play:
        # This loads the hints, which would slow the start of a duel that is only worked out.
        from elevens_cli.terminal.multiplayer.duel_play import play_duel

        given = arguments.deal_to_play(texts)
        if len(given) == 1 and given[0].isdecimal():
            players = headcount(players, people, names)
        match = elevens.duel_game(given, choice, players=players, options=reading)
        play_duel(match, company(len(match.positions), people, names))
        return status.DONE
    result = elevens.duel(texts, choice, players=players, options=reading, limits=limits, jobs=jobs)
    show(result, duel_text.result_lines, as_json)
    return status.DONE if result.winners else status.UNDECIDED
