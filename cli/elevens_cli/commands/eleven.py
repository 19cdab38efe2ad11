"""`elevens eleven`."""

from typing import Annotated

import typer

import elevens
from elevens_cli.commands import multiplayer_options as arguments
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.terminal.multiplayer import eleven_text
from elevens_cli.terminal.multiplayer.eleven_play import play_match
from elevens_cli.terminal.multiplayer.prompts import company, headcount
from elevens_cli.terminal.streams import progress, show

app = typer.Typer(
    name="eleven",
    no_args_is_help=True,
    help="""Eleven: 2 to 8 players capture pairs from a shared layout.

    Example: elevens eleven solve 1 --players 3
    """,
)

_Deal = Annotated[
    list[str],
    typer.Argument(metavar="DEAL", help="A number, the cards from ace to ten, a file, or -."),
]
_Hands = Annotated[int, typer.Option("--hands", metavar="N", help="How many hands make the match.")]


@app.command()
def solve(
    deal: _Deal,
    players: arguments.Players = 2,
    as_json: options.Json = False,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> None:
    """Perfect play for all, turn by turn, with the scores.

    Example: elevens eleven solve 1 --players 3
    """
    reading = elevens.ReadOptions(cards, top, column, id_column)
    solution = elevens.solve_eleven(" ".join(deal), players, options=reading)
    show(solution, eleven_text.solution_lines, as_json)


@app.command()
def hint(
    layout: Annotated[list[str], typer.Argument(metavar="CARDS", help="The cards of the layout.")],
    as_json: options.Json = False,
) -> None:
    """The best capture in a layout.

    Example: elevens eleven hint 4 7 A 2 10 3 3 5 2
    """
    show(elevens.eleven_hint(" ".join(layout)), eleven_text.hint_lines, as_json)


@app.command()
def odds(
    players: arguments.Players = 2,
    deals: arguments.Deals = 1_000_000,
    first: arguments.First = 1,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Each seat's mean score and chance to win, with perfect play by all.

    Example: elevens eleven odds --players 4
    """
    found = elevens.eleven_odds(players, deals=deals, first=first, jobs=jobs, progress=progress)
    show(found, eleven_text.odds_lines, as_json)


@app.command()
def match(
    deal: _Deal,
    players: arguments.Players = 2,
    hands: Annotated[
        int | None, typer.Option("--hands", metavar="N", help="Default: one for each player.")
    ] = None,
    as_json: options.Json = False,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> None:
    """A match with perfect play, from the draw for dealer to the totals.

    DEAL is the first hand's, and decides the others.

    Example: elevens eleven match 1 --players 3 --hands 6
    """
    reading = elevens.ReadOptions(cards, top, column, id_column)
    game = elevens.eleven_game(" ".join(deal), players, hands=hands, options=reading)
    show(game.play_out(), eleven_text.match_lines, as_json)


@app.command()
def play(
    deal: arguments.DealWords = None,
    players: arguments.TablePlayers = None,
    people: arguments.People = None,
    names: arguments.Names = None,
    hands: _Hands = 1,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> None:
    """Play at the keyboard, people and computers in any mix.

    Example: elevens eleven play --players 3
    """
    players, given = headcount(players, people, names), " ".join(arguments.deal_to_play(deal))
    reading = elevens.ReadOptions(cards, top, column, id_column)
    game = elevens.eleven_game(given, players, hands=hands, options=reading)
    play_match(game, company(players, people, names))
