"""Find a game's rules by its name or its file."""

# ruff: noqa: PTH113, PTH118, PTH120, PTH123, PTH208

import codecs
import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache

from elevens.basics.english import quoted, suggestion
from elevens.basics.errors import RulesError
from elevens.basics.integers import as_int
from elevens.basics.naming import function
from elevens.rules.model import Rules
from elevens.rules.rule_file import MAX_FILE_BYTES, as_toml, parse_rules

GameLike = str | os.PathLike[str] | Mapping[str, object] | Rules

# The table games, and the function that plays each. "dice" is both of the games with dice.
_TABLE_GAMES = {
    "duel": "duel",
    "eleven": "solve_eleven",
    "onze": "onze_hand",
    **dict.fromkeys(("dice", "eleven-up", "paschen"), "dice_game"),
}
# `pathlib` would take longer to import than a built-in game takes to load.
_FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "games")

# Rules are slow to make, and never change. They are kept by their text, and never by their path:
# a user's file is read at every call, as it may have changed.
_parsed = lru_cache(maxsize=32)(parse_rules)


@cache
def game_names() -> tuple[str, ...]:
    """The names of the built-in solitaires, in alphabetical order."""
    files = (name for name in os.listdir(_FOLDER) if name.endswith(".toml"))
    return tuple(sorted(name.removesuffix(".toml") for name in files))


def table_game_named(name: str) -> str | None:
    """Our name for the table game that is meant, if one is.

    >>> table_game_named("Eleven Up"), table_game_named("elevens")
    ('eleven-up', None)
    """
    known = {each.replace("-", ""): each for each in _TABLE_GAMES}
    return (known | {"twoplayerblockeleven": "duel"}).get(_plain(name).replace("-", ""))


def game(
    name: GameLike = "elevens", *, slots: int | None = None, decks: int | None = None
) -> Rules:
    """The rules of a built-in solitaire, a rule file, or a dict of such a file's keys.

    `slots` and `decks` change its size.

    >>> print(game("Simple Pairs", slots=8))
    Simple Pairs (8 slots, 52 cards): remove two of a rank.
    """
    rules = name if isinstance(name, Rules) else _find(name)
    if slots is None and decks is None:
        return rules
    slots = rules.slots if slots is None else as_int(slots)
    decks = rules.decks if decks is None else as_int(decks)
    if type(slots) is type(decks) is int:
        return _resized(rules, rules.source, slots, decks)
    return replace(rules, slots=slots, decks=decks)  # which says what is wrong with them


@lru_cache(maxsize=32)
def _resized(rules: Rules, source: str, slots: int, decks: int) -> Rules:
    """The `source` is part of the key, since rules are equal whatever their file's wording."""
    return replace(rules, slots=slots, decks=decks)


def is_game_name(word: str) -> bool:
    """Whether the word names one of our games, a solitaire or not."""
    return bool(built_in_name(word) or table_game_named(word))


def built_in_name(word: str) -> str:
    """The built-in solitaire that a name or an alias means, or "". No user's file is opened."""
    key = _plain(word)
    return key if key in game_names() else _known_names().get(key.replace("-", ""), "")


def _find(name: str | os.PathLike[str] | Mapping[str, object]) -> Rules:
    if isinstance(name, str) and name in game_names():
        return _built_in(name)
    if isinstance(name, Mapping):
        return _parsed(as_toml(name))
    if not isinstance(name, str):
        return _read(name)
    key = _plain(name)
    if key in game_names():
        return _built_in(key)
    if name.lower().endswith(".toml") or "/" in name or os.sep in name or os.path.isfile(name):
        return _read(name)
    known = _known_names()
    if key.replace("-", "") in known:
        return _built_in(known[key.replace("-", "")])
    if table_game := table_game_named(name):
        played_by = function(_TABLE_GAMES[table_game])
        raise RulesError(f"{quoted(name)} is a table game, not a solitaire; see {played_by}")
    advice = suggestion(key, game_names()) or f"; {function('game_names')} lists them"
    raise RulesError(f"unknown game {quoted(name)}{advice}")


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "-", name.strip().lower())


@cache
def _known_names() -> dict[str, str]:
    """Each built-in game's name, by that name or an alias written without spaces or hyphens."""
    return {
        _plain(alias).replace("-", ""): name
        for name in game_names()
        for alias in (name, *_aliases(name))
    }


def _aliases(name: str) -> list[str]:
    text = _built_in_text(name)  # few have any, and parsing them all would slow every start
    return list(tomllib.loads(text).get("aliases", ())) if "aliases" in text else []


def _built_in_text(name: str) -> str:
    with open(os.path.join(_FOLDER, f"{name}.toml"), encoding="utf-8") as file:
        return file.read()


@cache
def _built_in(name: str) -> Rules:
    rules = parse_rules(_built_in_text(name), name)
    return replace(rules, built_in=(rules.slots, rules.decks))


def _read(name: str | os.PathLike[str]) -> Rules:
    from pathlib import Path  # these are slow to load, and a built-in game needs neither

    from elevens.running.guard import note_input

    path = Path(name)
    try:
        with path.open("rb") as file:
            note_input(file)
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise RulesError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > MAX_FILE_BYTES:
        raise RulesError(f"{path}: a rule file may have at most {MAX_FILE_BYTES:,} bytes")
    try:
        return _parsed("\n".join(_decode(data).splitlines()) + "\n", path.stem)
    except RulesError as error:
        raise RulesError(f"{path}: {error}") from None


def _decode(data: bytes) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
