"""`elevens check`."""

import typer

from elevens import replay
from elevens.inputs.options import GameChoice, ReadOptions
from elevens.wording import counted
from elevens_cli import status
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.views.picture import rules_lines, table_lines
from elevens_cli.views.terminal import print_json, say, styled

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
    reading = ReadOptions(cards, top, column, id_column)
    start, played = inputs.load_played(deal, moves, GameChoice(game, slots, decks), reading)
    result = replay.check(start.position, played)
    if as_json:
        print_json(
            {
                **start.rules.identity(),
                "deal": start.id,
                "legal": result.legal,
                "won": result.won,
                "removed": result.removed,
                "first_illegal": result.first_illegal,
                "reason": result.reason or None,
            }
        )
    else:
        say(*rules_lines(start.rules), "", _outcome(result))
        if not result.won:
            say(*table_lines(result.positions[-1], line))
    return status.DONE if result.legal else status.NO


def _outcome(result: replay.Replay) -> str:
    end = result.positions[-1]
    gone = f"{counted(result.removed, 'card')} {'covered' if end.rules.cover else 'removed'}"
    so_far = f"{counted(len(result.moves), 'legal move')}, {gone}"
    if not result.legal:
        verdict = f"Move {result.first_illegal} is illegal: {result.reason}."
        return f"{styled(verdict, colour='red', bold=True)}\nBefore it: {so_far}."
    if result.won:
        return styled(f"Won: {so_far}.", colour="green", bold=True)
    return f"Not won: {so_far}. {'Play can go on' if end.legal_moves() else 'No move is left'}."
