"""`elevens check`."""

import os
import sys
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

import elevens
from elevens import CheckedGame, CheckedLevel, GameChoice, InputError, ReadOptions, Replay, Text
from elevens_cli.commands import options
from elevens_cli.commands import reading as inputs
from elevens_cli.terminal.checks import Report
from elevens_cli.terminal.streams import print_json

app = typer.Typer()

_MOST_PIPED = 64 * 2**20
_HELP = (
    "DEAL is a number, ms:N, pysol:N, cards in quotes, a file, or - for standard input. "
    'MOVES is a file, -, or moves in quotes: "TC AS, 4S 7C"; a saved game brings its own, '
    "and so does each level in a file of many. "
    "A LOG is what the AP Elevens Lab's simulation printed, or a folder of such files."
)


@app.command()
def check(
    words: Annotated[list[str], typer.Argument(metavar="DEAL [MOVES] | LOG", help=_HELP)],
    game: inputs.Game = None,
    slots: options.Slots = None,
    decks: options.Decks = None,
    summary: Annotated[
        bool, typer.Option("--summary", help="One verdict a student, from logs and counts of wins.")
    ] = False,
    line: options.Line = False,
    output: options.Output = None,
    format_name: options.TableFormat = None,
    force: options.Force = False,
    as_json: options.Json = False,
    cards: inputs.Cards = None,
    top: inputs.Top = "first",
    column: inputs.Column = None,
    id_column: inputs.IdColumn = None,
) -> int:
    """Check moves, levels or students' logs: are they legal, and a win?

    The exit status is 0 if every move is legal, and 1 if one is not or a log has another fault.

    Example: elevens check 8 "7H 4H"
    """
    choice, reading = GameChoice(game, slots, decks), ReadOptions(cards, top, column, id_column)
    if words.count("-") > 1:
        raise InputError("the deal and the moves cannot both come from standard input")
    given = [_kept(word) for word in words]
    if len(given) > 2 and not summary and not any(map(elevens.is_log, given)):
        raise InputError('give a DEAL and its MOVES, each in quotes, or logs: check 8 "7H 4H"')
    form = options.format_asked(output, format_name, as_json)
    place = options.destination(output)
    report = Report(for_people=isinstance(place, Path) or (form is None and output is None))
    if summary:
        marked = elevens.class_report(elevens.hand_ins(given, choice), choice)
        if output is not None or form is not None:
            elevens.write_marks(marked, place, format=form, force=force)
        return report.students(marked)
    checks = _checks(given, choice, reading, report, line)
    if output is not None or format_name is not None:
        elevens.write_checks(checks, place, format=form, force=force)
    else:
        for each in checks:
            if as_json:
                print_json(each.to_dict())
    return report.status


def _checks(
    given: Sequence[str | Text],
    choice: GameChoice,
    reading: ReadOptions,
    report: Report,
    line: bool,
) -> Iterator[Replay | CheckedLevel | CheckedGame]:
    """Check whatever the arguments turn out to be: logs, a file of levels, or one game."""
    first, moves = given[0], given[1] if len(given) == 2 else None
    is_a_file = isinstance(first, Text) or os.path.exists(first)  # noqa: PTH110 (never raises)
    alone = len(given) == 1 and not (isinstance(first, str) and os.path.isdir(first))  # noqa: PTH112
    if len(given) > 2 or ((is_a_file or moves is None) and elevens.is_log(given[-1])):
        return report.logs(elevens.check_logs(given, choice), alone)
    if moves is None and is_a_file and not (isinstance(first, str) and first.isdecimal()):
        levels = elevens.check_levels(first, choice, options=reading)
        two = list(islice(levels, 2))
        if len(two) > 1:
            return report.levels(chain(two, levels))
        if two and two[0].replay:
            return report.game(two[0].replay, line)
    try:
        return report.game(elevens.check(first, moves, choice, options=reading), line)
    except InputError:
        # A log is also a deal, so it is taken for one as long as moves come after it.
        if isinstance(moves, str) and os.path.isfile(moves) and elevens.is_log(first):  # noqa: PTH113
            return report.logs(elevens.check_logs(given, choice), alone)
        raise


def _kept(word: str) -> str | Text:
    """The argument; or for a pipe its content, since that is looked at before it is read."""
    if word == "-" and sys.stdin:
        name, content = "standard input", sys.stdin.buffer.read(_MOST_PIPED + 1)
    elif os.path.exists(word) and Path(word).is_fifo():  # noqa: PTH110 (never raises)
        with Path(word).open("rb") as pipe:
            name, content = word, pipe.read(_MOST_PIPED + 1)
    else:
        return word
    if len(content) > _MOST_PIPED:
        raise InputError(f"{name}: at most {_MOST_PIPED // 2**20} MiB is read from a pipe")
    return Text(content, name)
