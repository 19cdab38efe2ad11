"""`elevens learn`."""

from typing import Annotated

import typer

import elevens
from elevens import GameChoice
from elevens_cli.commands import options
from elevens_cli.terminal.streams import progress, show
from elevens_cli.wording.learned import learned_lines

app = typer.Typer()


@app.command()
def learn(
    name: options.Game,
    slots: options.Slots = None,
    decks: options.Decks = None,
    deals: Annotated[
        int | None, typer.Option(metavar="N", help="Deals to learn from; more take longer.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed, another network.")] = 1,
    exact: Annotated[
        bool, typer.Option("--exact", help="Teach it exact chances, even where they take long.")
    ] = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Teach the blind player a house rule, for better hints.

    It takes a few minutes. The network is kept in your cache folder, and used from then on.

    Example: elevens learn -g pysol-eighteens --slots 13 --deals 20000
    """
    choice = GameChoice(name, slots, decks)
    found = elevens.learn(choice, deals=deals, seed=seed, exact=exact, jobs=jobs, progress=progress)
    show(found, learned_lines, as_json)
