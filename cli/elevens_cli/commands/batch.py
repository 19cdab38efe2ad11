"""`elevens batch`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from elevens.analysis.batch_job import BatchJob
from elevens.errors import InputError
from elevens.inputs.sources import GameChoice, ReadOptions, open_sources
from elevens.running.checkpoint import Checkpoint
from elevens.running.files import check_output, is_stream, replacing
from elevens.search.results import DEFAULT_MAX_NODES, Limits
from elevens.wording import quoted
from elevens_cli.batch_run import AGAINST, BatchRun
from elevens_cli.commands import long_runs, options
from elevens_cli.commands import reading as inputs
from elevens_cli.output.destination import open_table
from elevens_cli.output.formats import PACKED, check_size, chosen_format
from elevens_cli.views.terminal import say
from elevens_cli.views.totals import totals_text

app = typer.Typer()

_SOURCE_HELP = "A range such as 1..1000, a deal, a file, a folder, or - for standard input."


@app.command()
def batch(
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
            help="csv, jsonl, xlsx or parquet. Default: by FILE's extension, or csv.",
        ),
    ] = None,
    as_json: options.Json = False,
    summary: Annotated[bool, typer.Option("--summary", help="Give the totals alone.")] = False,
    verdict_only: Annotated[
        bool, typer.Option("--verdict-only", help="Skip the search for the most cards removed.")
    ] = False,
    blind: Annotated[
        bool, typer.Option("--blind", help="Let the quick blind player play each deal too.")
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
        bool, typer.Option("--resume", help="Go on with a stopped run that had the same -o FILE.")
    ] = False,
    checkpoint: long_runs.CheckpointFile = None,
    jobs: options.Jobs = None,
    scheduler: long_runs.Scheduler = None,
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
    output = None if output == Path("-") else output
    form = chosen_format(output, format_name, as_json)
    if expect not in (None, *AGAINST):
        raise InputError(f"--expect is winnable or unwinnable, not {quoted(expect)}")
    _check_pairings(summary, form, output, resume, checkpoint)
    reading, limits = ReadOptions(cards, top, column, id_column), Limits(max_nodes, max_seconds)
    source = open_sources(sources, GameChoice(game, slots, decks), reading)
    for path in filter(None, (output, checkpoint)):
        check_output(path)
    job = BatchJob(
        source.rules,
        limits,
        form=None if summary else "csv" if form in (None, "csv") else "jsonl",
        most_removed=not (summary or verdict_only),
        blind=blind,
        grade=grade,
        duplicates=duplicates,
        passed=source.columns,
    )
    run = BatchRun(job, source, jobs, scheduler, expect)
    keeps_place = checkpoint or (output and not summary)
    identity = run.identity(sources, reading, job.form) if keeps_place else None
    if identity is None and (resume or checkpoint):
        raise InputError("a run that reads a pipe or standard input cannot resume; name a file")
    if summary:
        return run.report(_summarise(run, checkpoint, identity or {}, output, form))
    return run.report(_tabulate(run, output, form or "csv", identity, resume))


def _check_pairings(
    summary: bool, form: str | None, output: Path | None, resume: bool, checkpoint: Path | None
) -> None:
    if summary and form in PACKED:
        raise InputError(f"--summary is written as text, CSV or JSON, not as {form}")
    if checkpoint and not summary:
        raise InputError("--checkpoint goes with --summary; for rows, use -o FILE and --resume")
    if checkpoint and output and checkpoint.resolve() == output.resolve():
        raise InputError(f"{output}: cannot be both the output and the checkpoint")
    if resume and not (checkpoint if summary else output and not is_stream(output)):
        raise InputError("--resume needs rows written to -o FILE, or --summary --checkpoint FILE")


def _summarise(
    run: BatchRun,
    checkpoint: Path | None,
    identity: Mapping[str, object],
    output: Path | None,
    form: str | None,
) -> Checkpoint:
    with long_runs.running_total(checkpoint, identity) as totals:
        run.work(totals, lambda found: totals.add(found.counts))
    text = totals_text(run.job, totals, form)
    if output:
        with replacing(output) as file:
            file.write(text.encode(errors="backslashreplace"))
    else:
        say(*text.splitlines())
    return totals


def _tabulate(
    run: BatchRun,
    output: Path | None,
    form: str,
    identity: Mapping[str, object] | None,
    resume: bool,
) -> Checkpoint:
    columns = run.job.columns
    check_size(form, run.source.total or 0, len(columns))
    with open_table(output, form, columns, identity, resume) as table:
        run.work(table.totals, lambda found: table.write(found.text, found.counts))
    return table.totals
