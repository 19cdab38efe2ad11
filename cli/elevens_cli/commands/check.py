"""`elevens check`."""

import typer

import elevens
from elevens import GameChoice, ReadOptions
from elevens_cli import status
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.views.solution import replay_lines
from elevens_cli.views.terminal import print_json, say

app = typer.Typer()


@app.command()
def check(
    deal: inputs.Deal,
    moves: inputs.Moves = None,
    game: inputs.Game = None,
    slots: options.Slots = None,
    decks: options.Decks = None,
    line: options.Line = False,
    as_json: options.Json = False,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> int:
    """Replay moves, and tell whether they are legal and whether they win.

    The exit status is 0 if every move is legal, and 1 if one is not.

    Example: elevens check 8 "7H 4H"
    """
    choice, reading = GameChoice(game, slots, decks), ReadOptions(cards, top, column, id_column)
    replay = elevens.check(deal, moves, choice, options=reading)
    if as_json:
        print_json(replay.to_dict())
    else:
        say(*replay_lines(replay, line))
    return status.DONE if replay.legal else status.NO
