"""`elevens review`."""

from typing import Annotated

import typer

from elevens.analysis import review as reviewing
from elevens.inputs.options import GameChoice, ReadOptions
from elevens.running.files import check_output, replacing
from elevens.search.results import DEFAULT_MAX_NODES, Limits
from elevens_cli import status
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.views.advice import loss_lines, review_fields, review_lines
from elevens_cli.views.picture import layout_lines, rules_lines
from elevens_cli.views.terminal import print_json, progress, say

app = typer.Typer()


@app.command()
def review(
    deal: inputs.Deal,
    moves: inputs.Moves = None,
    game: inputs.Game = None,
    slots: options.Slots = None,
    decks: options.Decks = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Judge by the table of exact chances, as hint does.")
    ] = False,
    html: options.Html = None,
    line: options.Line = False,
    as_json: options.Json = False,
    max_nodes: options.MaxNodes = DEFAULT_MAX_NODES,
    max_seconds: options.MaxSeconds = None,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> int:
    """Find the move that lost a game, and tell a mistake from bad luck.

    The exit status is 1 if a move is illegal, and 3 if a limit left the review undecided.

    Example: elevens review 8 "7H 4H"
    """
    limits = Limits(max_nodes, max_seconds)
    choice, reading = GameChoice(game, slots, decks), ReadOptions(cards, top, column, id_column)
    start, played = inputs.load_played(deal, moves, choice, reading)
    if html:
        check_output(html)
    found = reviewing.review(
        start.before, (*start.moves, *played), limits, exact=exact, progress=progress
    )
    if html:
        with replacing(html) as file:
            file.write(_page(found, start.id, line).encode())
    if as_json:
        print_json({**start.rules.identity(), "deal": start.id, **review_fields(found)})
    else:
        say(*rules_lines(start.rules), "", *review_lines(found))
        if number := found.lost_at or found.replay.first_illegal:
            before = found.replay.positions[number - 1]
            say("", f"The layout before move {number}:", *layout_lines(before, line))
    if not found.replay.legal:
        return status.NO
    return status.UNDECIDED if found.undecided else status.DONE


def _page(found: reviewing.Review, deal: str, line: bool) -> str:
    from elevens_cli.views.page import review_page

    replay, loss = found.replay, found.loss
    start = replay.positions[0]
    return review_page(
        start,
        replay.moves,
        deal=deal,
        lost_at=found.lost_at,
        instead=loss.winning[0].move if loss and loss.winning else None,
        illegal=replay.reason,
        notes={loss.number: " ".join(loss_lines(loss, start.rules)[2:])} if loss else None,
        summary=review_lines(found),
        line=line,
    )
