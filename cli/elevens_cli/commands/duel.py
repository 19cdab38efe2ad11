"""`elevens duel`."""

from pathlib import Path
from typing import Annotated

import typer

from elevens.cards import decode
from elevens.errors import DealError, InputError
from elevens.inputs.options import GameChoice, ReadOptions
from elevens.inputs.sources import open_sources
from elevens.inputs.start import read_start
from elevens.multiplayer import duel as duels
from elevens.multiplayer.seats import check_players
from elevens.position import Position
from elevens.search.results import DEFAULT_MAX_NODES, Limits
from elevens_cli import status
from elevens_cli.commands import multiplayer_options as arguments
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.play.multiplayer.prompts import COMMANDS, company
from elevens_cli.views.multiplayer import duel_text
from elevens_cli.views.multiplayer.sheets import from_one
from elevens_cli.views.terminal import print_json, say, warn

app = typer.Typer()

_Entry = tuple[str, Position]


@app.command()
def duel(
    deals: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="DEAL", help="A deal for each player, or one range or file of them."
        ),
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(
            "-p", "--players", metavar="N", help="Deal N players from one deal number on."
        ),
    ] = None,
    odds: Annotated[bool, typer.Option("--odds", help="The chances to win and to tie.")] = False,
    play: Annotated[bool, typer.Option("--play", help="Play it at the keyboard.")] = False,
    people: arguments.People = None,
    names: arguments.Names = None,
    sample: Annotated[
        int, typer.Option("--duels", metavar="N", help="How many, where --odds has to sample.")
    ] = 10_000,
    game: inputs.Game = None,
    slots: options.Slots = None,
    decks: options.Decks = None,
    as_json: options.Json = False,
    jobs: options.Jobs = None,
    max_nodes: options.MaxNodes = DEFAULT_MAX_NODES,
    max_seconds: options.MaxSeconds = None,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> int:
    """Two Player Block Eleven: whoever removes most cards wins.

    The exit status is 3 if a limit left the winner undecided.

    Example: elevens duel 1 2
    """
    texts, limits = deals or [], Limits(max_nodes, max_seconds)
    choice, reading = GameChoice(game, slots, decks), ReadOptions(cards, top, column, id_column)
    if texts and texts[0] in ("play", "odds") and not Path(texts[0]).exists():
        raise InputError(f"{texts[0]} is an option here: elevens duel --{texts[0]}")
    if play and (odds or as_json):
        raise InputError("--play cannot be combined with --odds or --json")
    if not play and (people, names) != (None, None):
        raise InputError("--people and --names belong to --play")
    if odds:
        if texts:
            raise InputError("--odds covers every deal, so it takes --players N and no DEAL")
        rules, players = choice.rules(), 2 if players is None else players
        lines, fields = duel_text.odds_report(rules, players, sample, limits, jobs)
        fields = {"players": players, **fields}
        outcome = status.DONE
    elif play:
        arguments.check_keyboard_is_free(texts)
        if len(texts) < 2 and all(map(str.isdecimal, texts)):
            players = len(company(players, people, names, duels.PLAYERS, "a duel").names)
        entries = _entries(texts or [str(arguments.any_number())], players, choice, reading)
        _play(entries, people, names)
        return status.DONE
    else:
        ids, positions = zip(*_entries(texts, players, choice, reading), strict=True)
        rules, result = positions[0].rules, duels.duel(positions, limits, jobs=jobs)
        lines = duel_text.result_lines(ids, result)
        winners = result.winners and from_one(result.winners)
        fields = {"deal_ids": ids, "removed": result.removed, "winners": winners}
        outcome = status.DONE if winners else status.UNDECIDED
    if as_json:
        print_json({**rules.identity(), **fields, "ruling": duel_text.RULING})
    else:
        say(*duel_text.opening_lines(rules), "", *lines)
    return outcome


def _play(entries: list[_Entry], people: int | None, names: str | None) -> None:
    from elevens_cli.play.multiplayer.duel_play import play_duel

    ids, positions = zip(*entries, strict=True)
    table = company(len(entries), people, names, duels.PLAYERS, "a duel")
    duels.check_duel(positions)
    say(*duel_text.opening_lines(positions[0].rules), f"Deals: {', '.join(ids)}. {COMMANDS}")
    play_duel(positions, table)


def _entries(
    texts: list[str], players: int | None, choice: GameChoice, reading: ReadOptions
) -> list[_Entry]:
    """Each player's deal, with its id."""
    if players is not None:
        check_players(players, duels.PLAYERS, "a duel")
        if len(texts) == 1 and texts[0].isdecimal() and len(texts[0]) < 100:
            texts = [str(int(texts[0]) + seat) for seat in range(players)]
    entries = _from_source(texts[0], choice, reading) if len(texts) == 1 else []
    for number, text in enumerate(texts if len(texts) > 1 else (), 1):
        try:
            start = read_start(text, choice, reading)
        except DealError as error:
            raise DealError(f"player {number}'s deal: {error}") from None
        for warning in start.warnings:
            warn(warning)
        entries.append((start.id, start.position))
    if len(entries) < 2:
        raise InputError("a duel needs two or more deals, or a first deal number and --players N")
    if players not in (None, len(entries)):
        raise InputError(f"--players is {players}, but there are {len(entries)} deals")
    return entries


def _from_source(text: str, choice: GameChoice, reading: ReadOptions) -> list[_Entry]:
    source = open_sources([text], choice, reading)
    rules, most = source.rules, duels.PLAYERS[-1]
    size = len(rules.deck)
    entries: list[_Entry] = []
    for chunk in source.chunks(most + 1):
        if len(entries) + chunk.count > most:
            raise InputError(f"a duel is for at most {most} players, and there are more deals")
        if chunk.errors:
            raise DealError(chunk.errors[min(chunk.errors)])
        rows = chunk.rows(rules.deck)
        for row, name in enumerate(map(str, chunk.ids)):
            entries.append((name, Position.dealt(rules, decode(rows[row * size :][:size]))))
    for warning in source.warnings:
        warn(warning)
    return entries
