"""`elevens odds`."""

import re
from pathlib import Path
from typing import Annotated

import typer

import elevens
from elevens import GameChoice, InputError, Limits, Odds, game
from elevens_cli import status
from elevens_cli.commands import options
from elevens_cli.commands.options import DEFAULT_MAX_NODES
from elevens_cli.terminal.odds import figures, text
from elevens_cli.terminal.plots import claim_plot
from elevens_cli.terminal.streams import error, print_json, progress, say
from elevens_cli.wording.odds.observed import whose

app = typer.Typer()


@app.command(name="odds")
def command(
    names: Annotated[
        list[str] | None,
        typer.Option(
            "-g",
            "--game",
            metavar="GAME",
            help="A game's name, or a rule file; give several for one table. Default: elevens.",
            autocompletion=options.complete_game,
        ),
    ] = None,
    slots: Annotated[
        str | None,
        typer.Option(metavar="N|A..B", help="Change the size of the layout, or sweep a range."),
    ] = None,
    decks: options.Decks = None,
    every_game: Annotated[bool, typer.Option("--all", help="One table of all the games.")] = False,
    blind: Annotated[
        bool, typer.Option("--blind", help="Add the blind player, who cannot see the stock.")
    ] = False,
    exact: Annotated[
        bool,
        typer.Option("--exact", help="Count for longer; with --blind, find the best blind play."),
    ] = False,
    deals: Annotated[
        int | None, typer.Option(metavar="N", help="Deals to sample where odds are not exact.")
    ] = None,
    precision: Annotated[
        str | None,
        typer.Option(metavar="P", help="Or sample until within ±P, such as 0.1% or 0.001."),
    ] = None,
    observed: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COUNTS",
            help="Say if luck can explain WINS/GAMES, or each count in a lab's output, a table "
            "or a folder. Give as many as you like.",
        ),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the result as .png or .svg.")
    ] = None,
    output: options.Output = None,
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format", metavar="FORMAT", help="Give a table: csv, json, jsonl, xlsx or parquet."
        ),
    ] = None,
    force: options.Force = False,
    max_nodes: options.MaxNodes = DEFAULT_MAX_NODES,
    max_seconds: options.MaxSeconds = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    checkpoint: options.CheckpointFile = None,
    as_json: options.Json = False,
) -> int:
    """Give a game's chance to be won, or test a class's win rates.

    The chance is exact where choices don't matter, and sampled where they do.

    Example: elevens odds -g thirteens --slots 8..12
    """
    names = list(dict.fromkeys(names or ()))
    games = _games(names, slots, decks, every_game)
    single = len(games) == 1
    is_sweep = not (single or every_game or len(names) > 1)
    distribution = bool(plot) and single and not blind
    form = options.format_asked(output, format_name, as_json)
    table = elevens.odds_table(
        games,
        deals=deals,
        precision=_read_precision(precision),
        blind=blind,
        distribution=distribution,
        exact=exact,
        observed=observed or None,
        limits=Limits(max_nodes, max_seconds),
        jobs=jobs,
        scheduler=scheduler,
        checkpoint=checkpoint,
        progress=progress,
    )
    picture = claim_plot(plot, force) if plot else None
    if output or format_name:
        results = elevens.write_odds(table, options.destination(output), format=form, force=force)
    elif as_json:  # each game as it comes, since the next may take a while
        results = []
        for found in table:
            results.append(found)
            for each in found.observed or (found,):
                print_json(each.to_dict())
    else:
        results = list(table)
        say(*_lines(results, is_sweep))
    if picture and distribution:
        figures.draw_distribution(picture, results[0])
    elif picture:
        (figures.draw_sweep if is_sweep else figures.draw_games)(picture, results)
    unread = [count for count in results[0].observed if count.error]
    for count in unread:
        error(f"{whose(count)}: {count.error}")
    return status.BAD_INPUT if unread else status.DONE


def _lines(results: list[Odds], is_sweep: bool) -> list[str]:
    if len(results) > 1:
        lines = (text.sweep_lines if is_sweep else text.all_games_lines)(results)
    else:
        (found,) = results
        lines = [
            *text.game_lines(found),
            *(text.observed_lines(found) or text.distribution_lines(found)),
        ]
    return [*lines, "", text.citation(results)]


def _games(
    names: list[str], slots: str | None, decks: int | None, every_game: bool
) -> list[GameChoice]:
    sizes = [None] if slots is None else _read_slots(slots)
    if every_game and (names not in ([], ["elevens"]) or len(sizes) > 1):
        raise InputError("--all cannot be combined with --game or with a range of slots")
    if every_game:
        names = options.games_of_size(sizes[0], decks)
    if len(names) > 1:
        if len(sizes) > 1:
            raise InputError("a range of slots takes one game")
        return [GameChoice(name, sizes[0], decks) for name in names]
    rules = game(*names) if names else None
    for size in (sizes[0], sizes[-1]):  # so that the message names what was typed
        GameChoice(rules, size, decks).rules()
    return [GameChoice(rules, size, decks) for size in sizes]


def _read_slots(text: str) -> range:
    ends = re.fullmatch(r"\s*(\d{1,9})\s*(?:(?:\.\.\.?|[-–])\s*(\d{1,9})\s*)?", text)
    if not ends:
        raise InputError(f"--slots: write a number or a range such as 6..16, not {text!r:.42}")
    first, last = int(ends[1]), int(ends[2] or ends[1])
    if first > last:
        raise InputError(f"--slots: {first}..{last} runs backwards; write {last}..{first}")
    return range(first, last + 1)


def _read_precision(text: str | None) -> float | None:
    if text is None:
        return None
    number = text.strip().removeprefix("±")
    try:
        return float(f"{number[:-1].strip()}e-2" if number.endswith("%") else number)
    except ValueError:
        raise InputError(f"--precision: write 0.1% or 0.001, not {text!r:.42}") from None
