"""`elevens batch`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import elevens
from elevens import GameChoice, InputError, Limits, ReadOptions
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.commands.options import DEFAULT_MAX_NODES
from elevens_cli.terminal.batch import OPPOSITE, report, totals_lines
from elevens_cli.terminal.streams import progress, say

app = typer.Typer()

_SOURCE_HELP = "A range such as 1..1000, a deal, a file, a folder, or - for standard input."


@app.command()
def batch(
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE...", help=_SOURCE_HELP)],
    game: inputs.Game = None,
    slots: options.Slots = None,
    decks: options.Decks = None,
    output: options.Output = None,
    format_name: options.TableFormat = None,
    force: options.Force = False,
    as_json: options.Json = False,
    summary: Annotated[bool, typer.Option("--summary", help="Give the totals alone.")] = False,
    verdict_only: Annotated[
        bool, typer.Option("--verdict-only", help="Skip the search for the most cards removed.")
    ] = False,
    shortest: Annotated[
        bool, typer.Option("--shortest", help="Count the moves of each deal's shortest win.")
    ] = False,
    blind: Annotated[
        bool, typer.Option("--blind", help="Add the blind player, who cannot see the stock.")
    ] = False,
    grade: Annotated[bool, typer.Option("--grade", help="Grade each winnable deal.")] = False,
    duplicates: Annotated[
        bool, typer.Option("--duplicates", help="Flag deals that repeat an earlier one.")
    ] = False,
    expect: Annotated[
        str | None,
        typer.Option(
            "--expect", metavar="winnable|unwinnable", help="Exit with 1 if any deal is not."
        ),
    ] = None,
    resume: Annotated[
        bool | None,
        typer.Option(
            "--resume/--no-resume",
            help="Go on with a stopped run that had the same -o FILE, or throw its draft away. "
            "Default: go on.",
        ),
    ] = None,
    checkpoint: options.CheckpointFile = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    max_nodes: options.MaxNodes = DEFAULT_MAX_NODES,
    max_seconds: options.MaxSeconds = None,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> int:
    """Solve many deals: one row for each, in order, or their totals.

    Example: elevens batch 1..1000000 --summary
    """
    if expect not in (None, *OPPOSITE):
        raise InputError(f"--expect is winnable or unwinnable, not {expect!r:.42}")
    if checkpoint and not summary:
        raise InputError(
            "--checkpoint goes with --summary; rows that go to -o FILE resume by themselves"
        )
    if shortest and summary:
        raise InputError("--shortest adds a column to the rows, so it does not go with --summary")
    place, form = options.destination(output), options.format_asked(output, format_name, as_json)
    if resume and not (checkpoint if summary else isinstance(place, Path)):
        raise InputError("--resume needs rows written to -o FILE, or --summary --checkpoint FILE")
    for_people = summary and form is None and not isinstance(place, Path)
    if summary:
        run = partial(elevens.summary, checkpoint=checkpoint)
    else:
        run = partial(elevens.batch, verdict_only=verdict_only, shortest=shortest, output=place)
    totals = run(
        sources,
        GameChoice(game, slots, decks),
        grade=grade,
        blind=blind,
        duplicates=duplicates,
        output=None if for_people else place,
        format=form,
        force=force,
        resume=resume is not False,
        limits=Limits(max_nodes, max_seconds),
        options=ReadOptions(cards, top, column, id_column),
        jobs=jobs,
        scheduler=scheduler,
        progress=progress,
    )
    if for_people:
        say(*totals_lines(totals))
    return report(totals, expect)
