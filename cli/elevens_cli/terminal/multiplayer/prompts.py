"""People at one keyboard: who they are, asking them, and letting them leave."""

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from elevens import Company
from elevens.basics.english import one_line, quoted
from elevens.basics.errors import InputError
from elevens_cli.terminal.picture import as_on_the_table
from elevens_cli.terminal.streams import folded, say
from elevens_cli.terminal.system import obeys_escape_codes

_Result = TypeVar("_Result")
_Lines = Callable[[], Sequence[str]]

COMMANDS = "At any prompt: ? (the rules), hint, auto (play the hint), score, help or quit."
_MOST_SEATS = 1000  # each game has its own, lower limit
_LONGEST_ANSWER = 1000
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # the screen, and what has scrolled off it


class _LeftError(Exception):
    """The input ended, or someone typed quit."""


class More(NamedTuple):
    """The commands that only one game has."""

    help: str
    obey: Callable[[str], bool]  # takes an answer as typed, and tells whether it was one of them


def headcount(players: int | None, people: int | None, names: str | None, fewest: int = 2) -> int:
    """How many players --players, --people and --names describe."""
    if names is None:
        return max(fewest, people or 0) if players is None else players
    listed = len(names.split(","))
    if people is not None or players not in (None, listed):
        raise InputError("--names lists everyone, so leave out --players and --people")
    if listed == 1:
        raise InputError("--names lists everyone, with commas between: Ann,computer,Bob")
    return listed


def company(players: int, people: int | None, names: str | None) -> Company:
    """Who sits at a game that was set up for so many players. People sit first."""
    players = headcount(players, people, names)
    if not 0 < players <= _MOST_SEATS:
        raise InputError(f"no table game is for {players:,} players")
    if names is None:
        people = 1 if people is None else people
        if not 0 <= people <= players:
            raise InputError(f"--people must be from 0 to the {players} players, not {people}")
        given = [f"Player {seat + 1}" if seat < people else "computer" for seat in range(players)]
    else:
        given = names.split(",")
    return Company.of(given, "--names")


@contextmanager
def sitting(score: _Lines) -> Iterator[None]:
    """Around a game: whoever leaves early is shown the score so far."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    try:
        yield
    except (_LeftError, KeyboardInterrupt) as leaving:
        say("", "The game was left unfinished.", *score())
        if isinstance(leaving, KeyboardInterrupt):
            raise


def read_line(prompt: str) -> str:
    """One answer. A piped one is echoed, so that the output reads like a game."""
    print(prompt, end=" ", flush=True)
    line = sys.stdin.readline(_LONGEST_ANSWER) if sys.stdin else ""
    answer = one_line(line).strip()
    if not (line and sys.stdin.isatty()):
        print(answer)
    if not line or answer.lower() in ("quit", "exit"):
        raise _LeftError
    return answer


def ask(
    prompt: str,
    act: Callable[[str], _Result],
    *,
    auto: Callable[[], _Result],
    hint: _Lines,
    score: _Lines,
    rules: _Lines,
    how: str,
    more: More | None = None,
) -> _Result:
    """Ask until `act` accepts an answer, given in lower case; it refuses with InputError."""
    shows: dict[str, _Lines] = {"hint": hint, "score": score}
    shows["help"] = lambda: [*folded(how), COMMANDS, *([more.help] if more else [])]
    shows |= dict.fromkeys(("?", "rules"), lambda: [*rules(), *folded(how)])
    while True:
        typed = read_line(prompt)
        if more and more.obey(typed):
            continue
        answer = typed.lower()
        if answer == "auto":
            return auto()
        if answer in shows:
            say(*shows[answer]())
            continue
        try:
            return act(answer)
        except InputError as error:
            say(f"No: {as_on_the_table(str(error))}.", *folded(how))


def choose(answer: str, choices: dict[str, _Result]) -> _Result:
    """The choice that the answer names or begins; "" among them is what Enter alone means."""
    for word, choice in choices.items():
        if word == answer or (answer and word.startswith(answer)):
            return choice
    raise InputError(f"{quoted(answer)} is not a choice here" if answer else "there is no default")


def hide_screen() -> None:
    """Take a hand out of sight."""
    if not sys.stdout.isatty():
        say("(hand hidden)")
    else:
        print(_CLEAR if obeys_escape_codes() else "\n" * 100, end="", flush=True)
