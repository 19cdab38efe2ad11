"""`elevens deal`."""

from pathlib import Path
from typing import Annotated

import typer

from elevens.inputs.sources import GameChoice, ReadOptions, open_sources
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.deal_output import FORMATS, deal_format, write_deals
from elevens_cli.views.terminal import warn

app = typer.Typer()

_SOURCE_HELP = "A deal, a range such as 1..1000, a file, a folder, or - for standard input."


@app.command()
def deal(
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE...", help=_SOURCE_HELP)],
    game: inputs.Game = None,
    slots: options.Slots = None,
    decks: options.Decks = None,
    output: options.Output = None,
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help=f"One of {', '.join(FORMATS)}. Default: by FILE's extension, or text.",
        ),
    ] = None,
    as_json: options.Json = False,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> None:
    """Print deals' cards in dealing order, or convert them to another form.

    Whatever it writes is valid input. It stops at the first deal that it cannot read.

    Example: elevens deal 8
    """
    output = None if output == Path("-") else output
    form = deal_format(output, format_name, as_json)
    reading = ReadOptions(cards, top, column, id_column)
    source = open_sources(sources, GameChoice(game, slots, decks), reading)
    write_deals(source, form, output)
    for warning in source.warnings:
        warn(warning)
