"""`elevens deal`."""

from typing import Annotated

import typer

import elevens
from elevens import GameChoice, ReadOptions
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.terminal.streams import no_bar, progress, remark

app = typer.Typer()

_SOURCE_HELP = "A deal, random, a range such as 1..1000, a file, a folder, or - for standard input."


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
            help="One of text, csv, json, jsonl, xlsx, parquet, ap, solvitaire. "
            "Default: by FILE's extension, or text.",
        ),
    ] = None,
    force: options.Force = False,
    as_json: options.Json = False,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> None:
    """Print deals' cards in dealing order, or convert their form.

    Whatever it writes is valid input. It stops at the first deal that it cannot read.

    Example: elevens deal 8
    """
    chosen = [inputs.numbered_if_random(source) for source in sources]
    elevens.write_deals(
        chosen,
        options.destination(output),
        GameChoice(game, slots, decks),
        format=options.format_asked(output, format_name, as_json),
        force=force,
        options=ReadOptions(cards, top, column, id_column),
        progress=progress if output else no_bar,
    )
    for source, number in zip(sources, chosen, strict=True):
        if source != number:
            remark(f"Deal {number}, chosen at random.")
