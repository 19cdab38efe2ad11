"""`elevens eleven`."""

from typing import Annotated

import typer

from elevens.inputs.options import ReadOptions
from elevens.inputs.sources import read_cards
from elevens.multiplayer.eleven.game import LAYOUT_SIZE, PLAYERS, deck_for, points
from elevens.multiplayer.eleven.match import Match
from elevens.multiplayer.eleven.odds import eleven_odds
from elevens.multiplayer.eleven.search import best_captures, solve_eleven
from elevens.multiplayer.seats import leaders
from elevens.wording import counted
from elevens_cli.commands import multiplayer_options as arguments
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.play.multiplayer import eleven_play
from elevens_cli.play.multiplayer.prompts import COMMANDS, company
from elevens_cli.views.multiplayer import eleven_text, sheets
from elevens_cli.views.picture import cards_text
from elevens_cli.views.terminal import print_json, progress, say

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


def _print(fields: dict[str, object]) -> None:
    print_json({"game": "eleven", **fields, "ruling": eleven_text.RULING})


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
    """Best play for all, turn by turn, with the scores.

    Example: elevens eleven solve 1 --players 3
    """
    reading = ReadOptions(cards, top, column, id_column)
    name, dealt = read_cards(" ".join(deal), deck_for(players), reading)
    solution = solve_eleven(dealt, players)
    if as_json:
        given = {"players": players, "deal": name, "cards": [str(card) for card in dealt]}
        _print(given | eleven_text.solution_fields(solution))
    else:
        say(*eleven_text.rules_lines(players), f"Layout: {cards_text(dealt[:LAYOUT_SIZE])}", "")
        say(*eleven_text.solution_lines(solution))


@app.command()
def hint(
    layout: Annotated[list[str], typer.Argument(metavar="CARDS", help="The cards of the layout.")],
    as_json: options.Json = False,
) -> None:
    """The best capture in a layout.

    Example: elevens eleven hint 4 7 A 2 10 3 3 5 2
    """
    pairs = best_captures(arguments.cards_of("layout", layout))
    if as_json:
        moves = [{"cards": list(map(str, pair)), "points": points(pair)} for pair in pairs]
        _print({"moves": moves})
    else:
        say(*eleven_text.hint_lines(pairs), f"Ruling: {eleven_text.RULING}")


@app.command()
def odds(
    players: arguments.Players = 2,
    deals: arguments.Deals = 1_000_000,
    first: arguments.First = 1,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Each seat's mean score and chance to win, with best play by all.

    Example: elevens eleven odds --players 4
    """
    with progress(deals, "hands") as advance:
        tallies = eleven_odds(players, deals, first, jobs=jobs, advance=advance)
    if as_json:
        _print({"players": players, "deals": deals, "exact": False, **sheets.tally_fields(tallies)})
    else:
        say(*eleven_text.rules_lines(players), "")
        say(f"{counted(deals, 'hand')} from deal {first}; seat 1 plays first.")
        say(*sheets.tally_lines(sheets.numbered("Seat", players), tallies, "score"))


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
    """A match with best play, from the draw for dealer to the totals.

    DEAL is the first hand's, and decides the others.

    Example: elevens eleven match 1 --players 3 --hands 6
    """
    reading = ReadOptions(cards, top, column, id_column)
    name, dealt = read_cards(" ".join(deal), deck_for(players), reading)
    game = Match(dealt, players, players if hands is None else hands)
    sheet = [
        game.by_player(number, solve_eleven(each, players).scores)
        for number, each in enumerate(game.deals)
    ]
    if as_json:
        totals = [sum(scores) for scores in zip(*sheet, strict=True)]
        lines = [{"dealer": game.seating(n)[-1] + 1, "scores": s} for n, s in enumerate(sheet)]
        result = {"scores": totals, "winners": sheets.from_one(leaders(totals)), "hands": lines}
        _print({"players": players, "deal": name, **result})
    else:
        names = sheets.numbered("Player", players)
        say(*eleven_text.rules_lines(players), "", *eleven_play.draw_lines(game, names))
        say(*eleven_play.sheet_lines(game, names, sheet), eleven_play.result_line(names, sheet))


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
    table = company(players, people, names, PLAYERS, "Eleven")
    players = len(table.names)
    reading = ReadOptions(cards, top, column, id_column)
    name, dealt = arguments.deal_to_play(deal, deck_for(players), reading)
    game = Match(dealt, players, hands)
    say(*eleven_text.rules_lines(players), f"Deal {name}. {COMMANDS}")
    eleven_play.play_match(game, table)
