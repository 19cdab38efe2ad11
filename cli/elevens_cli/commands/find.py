"""`elevens find`."""

import shlex
import sys
from collections.abc import Mapping
from contextlib import closing
from typing import Annotated

import typer

from elevens.analysis.find import NeverWonError, SearchEndedError, Wanted, find, hardest
from elevens.errors import InputError
from elevens.rules.catalog import game
from elevens.running.progress import no_progress
from elevens.search.results import DEFAULT_MAX_NODES, Limits
from elevens_cli import status
from elevens_cli.commands import long_runs, options
from elevens_cli.views.found_deals import deal_lines, found_fields, heading_lines
from elevens_cli.views.terminal import error, print_json, progress, say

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
    fair: Annotated[
        bool, typer.Option("--fair", help="Only deals that are won without seeing the stock.")
    ] = False,
    longest: Annotated[
        bool,
        typer.Option("--hardest", help="The longest to search among a million, or --max-deals."),
    ] = False,
    first: Annotated[int, typer.Option("--from", metavar="N", help="The first deal number.")] = 1,
    max_deals: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Look at up to N deals, however long.")
    ] = None,
    solution: Annotated[bool, typer.Option("--solution", help="Give the winning moves.")] = False,
    numbers: Annotated[
        bool, typer.Option("--numbers", help="Print a list of deal numbers that batch reads.")
    ] = False,
    max_nodes: options.MaxNodes = DEFAULT_MAX_NODES,
    jobs: options.Jobs = None,
    scheduler: long_runs.Scheduler = None,
    as_json: options.Json = False,
) -> int:
    """Find winnable deals, graded easy, medium or hard.

    Example: elevens find -g fifteens --count 5 --grade hard --fair
    """
    if numbers and (as_json or solution):
        raise InputError("--numbers cannot be combined with --json or --solution")
    rules = game(name, slots=slots, decks=decks)
    grade = grade and grade.strip().lower()
    wanted = Wanted(count, grade, fair, first, max_deals, Limits(max_nodes))
    limits = wanted.limits if solution else None
    # Deals that come up on the terminal one by one need no bar, which they would only break.
    bar = no_progress if sys.stdout.isatty() and not longest else progress
    deals = (hardest if longest else find)(
        rules, wanted, jobs=jobs, scheduler=scheduler, progress=bar
    )
    heading = heading_lines(rules, longest)
    if numbers:
        flags = {
            **{"-g": name, "--slots": slots, "--decks": decks, "--count": count, "--grade": grade},
            **{
                "--fair": fair,
                "--hardest": longest,
                "--from": first != 1 and str(first),
                "--max-deals": max_deals,
            },
            **{"--max-nodes": max_nodes != DEFAULT_MAX_NODES and max_nodes, "--numbers": True},
        }
        heading = [f"# {' '.join(line.splitlines())}" for line in (_typed(flags), str(rules))]
    try:
        with closing(deals):
            for found in deals:
                if as_json:
                    print_json(found_fields(rules, found, limits))
                    continue
                say(*heading, *([str(found.deal)] if numbers else deal_lines(rules, found, limits)))
                heading = []
    except NeverWonError as reason:
        error(str(reason))
        return status.NO
    except SearchEndedError as shortfall:
        error(f"{shortfall}; --max-deals N sets how far to look")
        return status.UNDECIDED
    return status.DONE


def _typed(flags: Mapping[str, object]) -> str:
    """The command with those flags that change its output."""
    words = ["elevens", "find"]
    for flag, value in flags.items():
        if value:
            words += [flag] if value is True else [flag, str(value)]
    return shlex.join(words)
