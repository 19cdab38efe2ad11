"""`elevens find`."""

import shlex
import sys
from collections.abc import Mapping
from contextlib import closing
from typing import Annotated

import typer

import elevens
from elevens import InputError, Limits
from elevens_cli import status
from elevens_cli.commands import options
from elevens_cli.commands.options import DEFAULT_MAX_NODES
from elevens_cli.views.found_deals import deal_lines, heading_lines
from elevens_cli.views.terminal import error, no_bar, print_json, progress, say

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
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> int:
    """Find winnable deals, graded easy, medium or hard.

    Example: elevens find -g fifteens --count 5 --grade hard --fair
    """
    if numbers and (as_json or solution):
        raise InputError("--numbers cannot be combined with --json or --solution")
    rules = elevens.game(name, slots=slots, decks=decks)
    deals = elevens.find(
        count,
        rules,
        grade=grade,
        fair=fair,
        hardest=longest,
        solution=solution,
        first=first,
        max_deals=max_deals,
        limits=Limits(max_nodes),
        jobs=jobs,
        scheduler=scheduler,
        progress=no_bar if sys.stdout.isatty() and not longest else progress,
    )
    flags = {
        "-g": name,
        "--slots": slots,
        "--decks": decks,
        "--count": count,
        "--grade": grade and grade.strip().lower(),
        "--fair": fair,
        "--hardest": longest,
        "--from": None if first == 1 else str(first),
        "--max-deals": max_deals,
        "--max-nodes": None if max_nodes == DEFAULT_MAX_NODES else max_nodes,
        "--numbers": True,
    }
    comments = [f"# {' '.join(line.splitlines())}" for line in (_typed(flags), str(rules))]
    try:
        with closing(deals):
            for index, found in enumerate(deals):
                if as_json:
                    print_json(found.to_dict())
                    continue
                if index == 0:
                    say(*(comments if numbers else heading_lines(found)))
                say(*([str(found.deal)] if numbers else deal_lines(found)))
    except elevens.SearchEndedError as ended:
        error(str(ended) if ended.never_won else f"{ended}; --max-deals N sets how far to look")
        return status.NO if ended.never_won else status.UNDECIDED
    return status.DONE


def _typed(flags: Mapping[str, object]) -> str:
    """The command with those flags that change its output."""
    words = ["elevens", "find"]
    for flag, value in flags.items():
        if value:
            words += [flag] if value is True else [flag, str(value)]
    return shlex.join(words)
