"""`elevens play`."""

import os
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from elevens.errors import InputError
from elevens.rules import catalog
from elevens.wording import joined, quoted
from elevens_cli import status
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.views.terminal import has_symbols, one_line, say

if TYPE_CHECKING:
    from elevens_cli.play.solitaire.app import GameApp

app = typer.Typer()


@app.command()
def play(
    deal: inputs.OptionalDeal = None,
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
    from elevens_cli.play.solitaire.dealing import new_game
    from elevens_cli.play.solitaire.saving import SaveFile
    from elevens_cli.play.solitaire.state import Game

    given = (deal, layout, stock, reserve, after) != (None,) * 5
    kind = _kind(winnable, grade, given)
    if given:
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
        _check_terminal()
        first: Game | str = Game(start.id, start.before, start.moves)
    else:
        rules = catalog.game(game or "elevens", slots=slots, decks=decks)
        _check_terminal()
        first = new_game(rules, kind)
    if isinstance(first, str):
        raise InputError(first)

    from elevens_cli.play.solitaire.app import GameApp

    screen = GameApp(first, SaveFile(first.record(), Path(deal) if deal else None), line=line)
    try:
        screen.run()
    finally:
        say(*_parting_lines(screen))
    if screen.fault:
        raise screen.fault
    return screen.return_code or status.DONE


def _kind(winnable: bool, grade: str | None, deal_given: bool) -> str:
    from elevens.analysis.grades import GRADES

    if deal_given and (winnable or grade is not None):
        raise InputError("--winnable and --grade choose the deal, so give no DEAL with them")
    if grade is not None and grade.lower() not in GRADES:
        raise InputError(f"--grade must be {joined(GRADES, 'or')}, not {quoted(grade)}")
    return grade.lower() if grade else "winnable" if winnable else "any"


def _check_terminal() -> None:
    streams = (sys.stdin, sys.stdout, sys.stderr)
    if not all(each and each.isatty() for each in streams) or os.environ.get("TERM") == "dumb":
        raise InputError("play needs a terminal; `elevens solve` and `elevens hint` do without")
    if not has_symbols():
        raise InputError(f"play needs a terminal that shows UTF-8, not {sys.stdout.encoding}")


def _parting_lines(screen: "GameApp") -> list[str]:
    """What stays on the terminal: enough to take the game up again, however it was left."""
    from elevens_cli.play.solitaire.words import heading

    game = screen.game
    lines = [f"{heading(game)}: {'won' if game.position.won else 'not won'}."]
    if screen.unsaved:
        lines.append(f'Not saved. The moves, for --after: "{", ".join(map(str, game.moves))}"')
    elif screen.file.path and not game.position.won:
        lines.append(one_line(f"To go on: elevens play {shlex.quote(str(screen.file.path))}"))
    return lines
