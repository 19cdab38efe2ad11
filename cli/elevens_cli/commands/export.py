"""`elevens export`."""

import typer

import elevens
from elevens import GameChoice
from elevens_cli.commands import options
from elevens_cli.terminal.streams import print_json

app = typer.Typer()


@app.command()
def export(
    game: options.Game = "elevens",
    slots: options.Slots = None,
    decks: options.Decks = None,
    as_json: options.Json = True,
) -> None:
    """Print a game as JSON, for the JavaScript kit.

    It takes any solitaire whose slots are refilled from a stock. The output is always JSON.

    Example: elevens export -g thirteens
    """
    print_json(elevens.export(GameChoice(game, slots, decks)))
