"""Find a game's rules by its name or its file."""

import codecs
import os
import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

from elevens.errors import RulesError
from elevens.naming import function
from elevens.rules.model import Rules
from elevens.rules.rule_file import MAX_FILE_BYTES, parse_rules
from elevens.running.files import note_input
from elevens.wording import quoted, suggestion

GameLike = str | os.PathLike[str] | Rules

_FOLDER = Path(__file__).parent.parent / "games"


def game_names() -> tuple[str, ...]:
    """The names of the built-in solitaires, in alphabetical order."""
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


def game(
    name: GameLike = "elevens", *, slots: int | None = None, decks: int | None = None
) -> Rules:
    """The rules of a built-in solitaire or of a rule file, perhaps with other slots or decks.

    >>> print(game("Simple Pairs", slots=8))
    Simple Pairs (8 slots, 52 cards): remove two of a rank.
    """
    rules = name if isinstance(name, Rules) else _find(name)
    if slots is None and decks is None:
        return rules
    return replace(
        rules,
        slots=rules.slots if slots is None else slots,
        decks=rules.decks if decks is None else decks,
    )


def _find(name: str | os.PathLike[str]) -> Rules:
    if not isinstance(name, str):
        return _read(Path(name))
    key = _plain(name)
    if key in game_names():
        return _built_in(key)
    if name.lower().endswith(".toml") or os.sep in name or os.path.isfile(name):  # noqa: PTH113
        return _read(Path(name))
    known = _known_names()
    if key.replace("-", "") in known:
        return _built_in(known[key.replace("-", "")])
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
        for alias in (name, *tomllib.loads(_built_in_text(name)).get("aliases", ()))
    }


def _built_in_text(name: str) -> str:
    return (_FOLDER / f"{name}.toml").read_text(encoding="utf-8")


@cache
def _built_in(name: str) -> Rules:
    rules = parse_rules(_built_in_text(name), name)
    return replace(rules, built_in=(rules.slots, rules.decks))


def _read(path: Path) -> Rules:
    try:
        with path.open("rb") as file:
            note_input(file)
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise RulesError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > MAX_FILE_BYTES:
        raise RulesError(f"{path}: a rule file may have at most {MAX_FILE_BYTES:,} bytes")
    try:
        return parse_rules("\n".join(_decode(data).splitlines()) + "\n", path.stem)
    except RulesError as error:
        raise RulesError(f"{path}: {error}") from None


def _decode(data: bytes) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
