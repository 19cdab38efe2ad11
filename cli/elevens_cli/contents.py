"""The commands by what a person wants, and the words that people try before they know them."""

from collections.abc import Sequence
from textwrap import wrap
from typing import Any

from typer.core import TyperGroup

from elevens.basics.errors import InputError
from elevens.rules.catalog import game_names, is_game_name, table_game_named

# Each command is a module of `commands`. This is their order in `--help`.
_SECTIONS = {
    "Get help with a game": ("solve", "hint", "coach", "review"),
    "Play a solitaire": ("play", "web", "games"),
    "Make deals and levels for an app": ("find", "deal", "batch", "export"),
    "Teach and study": ("odds", "check", "learn"),
    "Play or study a table game": ("duel", "eleven", "dice", "onze"),
}
COMMANDS = tuple(name for names in _SECTIONS.values() for name in names)

_OTHER_WORDS = {"rules": "games", "list": "games", "version": "--version"}
_WITH_COMMANDS_OF_THEIR_OWN = ("eleven", "dice", "onze")
_WHERE_NEXT = (
    "`elevens games GAME` states a game's rules, and `elevens help COMMAND` has a command's "
    "options. Name a solitaire after the command; the default is elevens."
)


def as_meant(words: Sequence[str]) -> list[str]:
    """The command line for a first guess; any other as it is.

    >>> as_meant(["help", "onze", "play"]), as_meant(["rules", "giza"])
    (['onze', 'play', '--help'], ['games', 'giza'])
    """
    match words:
        case ["help", topic] if topic not in COMMANDS and is_game_name(topic):
            return ["games", topic]
        case ["help", "help" | "version", *_]:
            return ["--help"]
        case ["help", *topic]:
            return [*as_meant(topic), "--help"]
        case [first, *rest] if first in _OTHER_WORDS:
            return [_OTHER_WORDS[first], *rest]
        case [first, "rules"] if first in _WITH_COMMANDS_OF_THEIR_OWN:
            return ["games", first]
        case [first, "help", *rest] if first in _WITH_COMMANDS_OF_THEIR_OWN:
            return [first, *rest, "--help"]
        case [first, *_] if first not in COMMANDS and first[:1].isalpha() and is_game_name(first):
            raise InputError(_not_a_command(first))
    return list(words)


def _not_a_command(game: str) -> str:
    name = "-".join(game.split())
    solve = "" if table_game_named(game) else f"`elevens solve {name} random` or "
    return f"{game} is a game, and a command comes first: try {solve}`elevens games {name}`"


class Program(TyperGroup):
    """`elevens` itself, whose help has the commands in sections, and then the games."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for heading, names in _SECTIONS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), self._summary(name)) for name in names])
        with formatter.section("Solitaires"):
            lines = wrap(", ".join(game_names()), formatter.width - 2, break_on_hyphens=False)
            formatter.write("".join(f"  {line}\n" for line in lines) + "\n")
            formatter.write_text(_WHERE_NEXT)
        with formatter.section("Options"):
            formatter.write_dl([each.get_help_record(ctx) for each in self.get_params(ctx)])

    def _summary(self, name: str) -> str:
        """The first line of a command's own help."""
        return (self.commands[name].help or "").partition("\n")[0]
