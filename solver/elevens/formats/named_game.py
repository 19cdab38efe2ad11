"""The game that an input says it is for. A name in an input never leads to opening a file."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from elevens.errors import RulesError
from elevens.naming import argument
from elevens.rules.catalog import game, game_names
from elevens.rules.model import Rules

GAME_FIELDS = ("game", "slots", "decks", "fingerprint")

_RULES_LINE = re.compile(r"(.{1,400}?) \((\d\d?) slots?, (\d{1,3}) cards?\): (?:remove|cover) .*")
_PILE_RULES_LINE = re.compile(r"(.{1,400}?) \(\d\d? (?:row|pile)[^()]{0,80}\): remove .*")
_COMMAND = re.compile(r"\belevens (?:find|batch|deal|odds|solve)\b(.*)")


@dataclass(frozen=True)
class NamedGame:
    """A game's name, and its rules if they are known here."""

    name: str
    rules: Rules | None = None
    mark: str = ""  # what tells unknown rules: their fingerprint, or their line for people
    binding: bool = False  # a save, whose position means nothing under other rules

    def matches(self, rules: Rules) -> bool:
        """Whether these are the rules meant."""
        if self.rules:
            return self.rules.fingerprint == rules.fingerprint
        if self.mark:
            return self.mark in (rules.fingerprint, _undashed(str(rules)))
        return rules.built_in is None  # of a rule file's name alone, no more can be told

    def __str__(self) -> str:
        return describe(self.rules) if self.rules else f"the house rules {self.name!r}"


def describe(rules: Rules) -> str:
    """The game's name, with its size if that is not the usual one."""
    if rules.built_in == (rules.slots, rules.decks):
        return rules.name
    return f"{rules.name} with {argument('slots', rules.slots)} {argument('decks', rules.decks)}"


def from_fields(fields: Mapping[str, str]) -> NamedGame | None:
    """The game that a record tells as `Rules.identity` does; None if its `game` is no such."""
    return _named(*(fields.get(key, "").strip() for key in GAME_FIELDS))


def from_rules_line(line: str) -> NamedGame | None:
    """The game of the line with which our answers for people begin."""
    if with_piles := _PILE_RULES_LINE.fullmatch(line) if "): " in line else None:
        same = (name for name in game_names() if _undashed(str(game(name))) == _undashed(line))
        if name := next(same, ""):
            return NamedGame(name, game(name))
        return NamedGame(with_piles[1], mark=_undashed(line))
    match = _RULES_LINE.fullmatch(line) if "): " in line else None
    if not match:
        return None
    title, slots, cards = match[1], int(match[2]), int(match[3])
    if name := _built_in_name(title) or _built_in_name(title.replace("PySolFC", "pysol")):
        with suppress(RulesError):
            rules = game(name, slots=slots, decks=cards // (4 * len(game(name).ranks)))
            if _undashed(str(rules)) == _undashed(line):
                return NamedGame(name, rules)
    return NamedGame(title, mark=_undashed(line))


def from_comment(comment: str) -> NamedGame | None:
    """The game of a comment that holds a rules line, `game: NAME`, or one of our commands."""
    text = comment.lstrip("#/ \t")
    if match := re.fullmatch(r"(?i)game ?[:=] ?(.+)", text):
        return _named(match[1], "", "", "")
    if not (command := _COMMAND.search(text)):
        return from_rules_line(text)
    flags = dict(re.findall(r"(?<!\S)(-g|--game|--slots|--decks)[ =](\"[^\"]*\"|\S+)", command[1]))
    name = (flags.get("-g") or flags.get("--game") or "elevens").strip("\"'`")
    if not _built_in_name(name):
        return NamedGame(name[:100])
    return _named(name, flags.get("--slots", ""), flags.get("--decks", ""), "")


@lru_cache(maxsize=64)
def _named(name: str, slots: str, decks: str, fingerprint: str) -> NamedGame | None:
    if name and fingerprint:
        return NamedGame(name[:100], mark=fingerprint)
    if not (known := _built_in_name(name)):
        return None
    size = [int(text) if re.fullmatch(r"\d\d?", text) else None for text in (slots, decks)]
    try:
        return NamedGame(known, game(known, slots=size[0], decks=size[1]))
    except RulesError:
        return NamedGame(known, mark="impossible")


def _built_in_name(name: str) -> str:
    key = "-".join(name.lower().replace("_", " ").split())
    return key if key in game_names() else ""


def _undashed(line: str) -> str:
    return re.sub(r"[^ -,.-~]+|-", "-", line)
