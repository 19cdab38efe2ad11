"""`elevens find`."""

import shlex
import sys
from collections.abc import Iterable, Mapping
from contextlib import closing
from functools import partial
from itertools import tee
from pathlib import Path
from typing import Annotated

import typer

import elevens
from elevens import InputError, Limits
from elevens_cli import status
from elevens_cli.commands import options
from elevens_cli.commands.options import DEFAULT_MAX_NODES
from elevens_cli.terminal.batch import warn_of_unproved
from elevens_cli.terminal.found_deals import list_lines, table_lines
from elevens_cli.terminal.streams import error, no_bar, progress, say

app = typer.Typer()


@app.command(name="find")
def command(
    name: options.Game = "elevens",
    slots: options.Slots = None,
    decks: options.Decks = None,
    count: Annotated[int, typer.Option(min=1, metavar="N", help="How many deals to find.")] = 10,
    grade: Annotated[
        str | None, typer.Option("--grade", metavar="GRADE", help="Only easy, medium or hard.")
    ] = None,
    ease: Annotated[
        str | None,
        typer.Option(
            "--ease",
            metavar="LOW..HIGH",
            help="Only this ease, from 0 (hardest) to 1, as 0.2..0.4.",
        ),
    ] = None,
    fair: Annotated[
        bool,
        typer.Option("--fair", help="Only deals won by the blind player (stock unseen)."),
    ] = False,
    longest: Annotated[
        bool,
        typer.Option("--hardest", help="The longest to search among a million, or --max-deals."),
    ] = False,
    sort: Annotated[
        str | None, typer.Option("--sort", metavar="ease", help="Put the easiest first.")
    ] = None,
    ramp: Annotated[
        bool,
        typer.Option("--ramp", help="Go from easy to hard in even steps, from 30 times as many."),
    ] = False,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Start at a far number that N picks.")
    ] = None,
    first: Annotated[int, typer.Option("--from", metavar="N", help="The first deal number.")] = 1,
    max_deals: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Look at up to N deals, however long.")
    ] = None,
    solution: Annotated[bool, typer.Option("--solution", help="Give the winning moves.")] = False,
    shortest: Annotated[
        bool, typer.Option("--shortest", help="Give each deal's par, the fewest moves.")
    ] = False,
    numbers: Annotated[
        bool, typer.Option("--numbers", help="Print a list of deal numbers that batch reads.")
    ] = False,
    output: options.Output = None,
    format_name: options.TableFormat = None,
    force: options.Force = False,
    max_nodes: options.MaxNodes = DEFAULT_MAX_NODES,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> int:
    """Find winnable deals, graded easy, medium or hard.

    Example: elevens find -g fifteens --count 5 --grade hard --fair
    """
    place, form = options.destination(output), options.format_asked(output, format_name, as_json)
    file = place if isinstance(place, Path) else None
    as_table = form is not None or (file is not None and file.suffix.lower() not in ("", ".txt"))
    if numbers and (as_table or solution or shortest):
        raise InputError(
            "--numbers writes a plain list, so it cannot be combined with --json, --solution, "
            "--shortest, --format or a file that is not .txt"
        )
    rules = elevens.game(name, slots=slots, decks=decks)
    comes_one_by_one = sys.stdout.isatty() and not (longest or ramp or sort or file)
    search = partial(
        elevens.find,
        count,
        rules,
        grade=grade,
        ease=ease,
        fair=fair,
        hardest=longest,
        ramp=ramp,
        solution=solution,
        shortest=shortest,
        sort=sort,
        first=first,
        seed=seed,
        max_deals=max_deals,
        force=force,
        limits=Limits(max_nodes),
        jobs=jobs,
        scheduler=scheduler,
        progress=no_bar if comes_one_by_one else progress,
    )
    flags = {
        "-g": name,
        "--slots": slots,
        "--decks": decks,
        "--count": count,
        "--grade": grade and grade.strip().lower(),
        "--ease": ease and "".join(ease.split()),
        "--fair": fair,
        "--hardest": longest,
        "--ramp": ramp,
        "--sort": sort and "ease",
        "--seed": None if seed is None else str(seed),
        "--from": None if first == 1 else str(first),
        "--max-deals": max_deals,
        "--max-nodes": None if max_nodes == DEFAULT_MAX_NODES else max_nodes,
        "--numbers": True,
    }
    used = {"player": fair, "network": fair, "grading": grade or ease or sort or ramp}
    chosen_by = [name for name in used if used[name]]
    lines_of = partial(list_lines, _typed(flags), chosen_by) if numbers else table_lines
    found: Iterable[elevens.Found]
    try:
        if as_table:
            found = search(output=place, format=form)
        elif file:
            found = search(output=file, format=lines_of)
        else:
            with closing(search()) as deals:
                shown, found = tee(deals) if shortest else (deals, iter(()))
                for line in lines_of(shown):
                    say(line)
    except elevens.SearchEndedError as ended:
        error(str(ended) if ended.never_won else f"{ended}; --max-deals N sets how far to look")
        return status.NO if ended.never_won else status.UNDECIDED
    if unproved := shortest and sum(each.fewest_moves is None for each in found):
        warn_of_unproved(unproved)
    return status.UNDECIDED if unproved else status.DONE


def _typed(flags: Mapping[str, object]) -> str:
    """The command with those flags that change its output."""
    words = ["elevens", "find"]
    for flag, value in flags.items():
        if value:
            words += [flag] if value is True else [flag, str(value)]
    return shlex.join(words)
