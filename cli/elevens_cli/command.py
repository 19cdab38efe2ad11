"""What every command does with its words before they are parsed, and how it lays out its help."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import Any

from typer.core import TyperCommand

from elevens.basics.errors import InputError
from elevens.basics.naming import in_words_of
from elevens.rules.catalog import game_names, is_game_name
from elevens_cli.flags import Flags

_MAY_BE_A_NAME = re.compile(r"[A-Za-z][A-Za-z _-]{3,30}")
_CHANGE_NO_RESULT = ("jobs", "scheduler")  # so an alias may set them, and a later word overrule it


def _may_be_counts(word: str) -> bool:
    return word[0].isdecimal() or (os.path.lexists(word) and not word.lower().endswith(".toml"))


def _is_nearly_a_game(word: str) -> bool:
    """Whether it is a slip for a game's name. "Eight" is not near enough, but "nine" would be."""
    from difflib import get_close_matches

    near = get_close_matches(word.lower(), game_names(), cutoff=0.8)
    return word.lower() != "nine" and bool(near or is_game_name(f"{word}s"))


def _doubts_about_quotes(flag: str, value: str, next_word: str) -> list[str]:
    """In `hint A 5 --removed 9 6`, the 6 may be removed or in the layout."""
    if len(value.split()) != 1:
        return []
    return [
        f"does {next_word} go with {flag}? If so, put its cards in quotes; if not, give it last"
    ]


class Command(TyperCommand):
    """Takes `solve fifteens 12` for `solve -g fifteens 12`, and refuses what is ambiguous."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        words: list[str] = []
        values: dict[str, str] = {}  # the last of each option, by its first flag
        doubts: list[str] = []
        last, has_argument = None, False  # the option before this word; whether any word had none
        for option, value, typed in self._split(args):
            if option is None and has_argument and last and last.metavar in ("CARDS", "MOVES"):
                doubts += _doubts_about_quotes(last.opts[0], values.get(last.opts[0], ""), typed[0])
            if (
                option is None
                and value
                and last
                and last.metavar == "COUNTS"
                and _may_be_counts(value)
            ):
                option, typed = last, [last.opts[0], value]  # as the shell expands --observed *.txt
            last = option
            if option is None and value is not None and self._names_a_game(value):
                option, typed = self._option("-g"), ["-g", value]
            if option and value is not None and not option.multiple:
                flag = option.opts[0]
                if values.setdefault(flag, value) != value and option.name not in _CHANGE_NO_RESULT:
                    doubts.append(f"{flag} is given twice, as {values[flag]} and {value}; give one")
                values[flag] = value
            has_argument |= option is None
            words += typed
        left_over = super().parse_args(ctx, words)  # first, since its error explains more
        if doubts and not ctx.resilient_parsing:
            raise InputError(doubts[0])
        return left_over

    def invoke(self, ctx: Any) -> Any:
        with in_words_of(Flags({flag for each in self.params for flag in each.opts})):
            return super().invoke(ctx)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """List the arguments, the options, and last each group of options that has a heading."""
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for parameter in self.get_params(ctx):
            usual = "Arguments" if parameter.param_type_name == "argument" else "Options"
            heading = getattr(parameter, "rich_help_panel", None) or usual
            if row := parameter.get_help_record(ctx):
                name = re.sub(r" <(?:str|list\[str\])>$", "", row[0])  # a Python type tells nothing
                sections.setdefault(heading, []).append((name, row[1]))
        for heading, rows in sections.items():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)

    def _split(self, args: Sequence[str]) -> Iterator[tuple[Any, str | None, list[str]]]:
        """Each option or argument: the option if it is one, its value if any, and its words."""
        words = iter(args)
        for word in words:
            if word == "--":
                yield None, None, [word, *words]
                return
            flag, _, attached = (
                word.partition("=") if word[:2] == "--" else (word[:2], "", word[2:])
            )
            option = self._option(flag)
            if option is None:
                yield None, word, [word]
            elif option.is_flag or word != flag:
                yield option, None if option.is_flag else attached, [word]
            else:
                value = next(words, None)
                yield option, value, [word] if value is None else [word, value]

    def _option(self, flag: str) -> Any:
        options = (each for each in self.params if each.param_type_name == "option")
        return next((each for each in options if flag in each.opts), None)

    def _names_a_game(self, word: str) -> bool:
        """Whether an argument is meant for -g. A command that takes no other guesses freely."""
        if self._option("-g") is None or word.startswith("-"):
            return False
        if all(each.param_type_name == "option" for each in self.params):
            return not word[:1].isdecimal()
        if not _MAY_BE_A_NAME.fullmatch(word) or os.path.lexists(word):
            return False
        return is_game_name(word) or _is_nearly_a_game(word)
