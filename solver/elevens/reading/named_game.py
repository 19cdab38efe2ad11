"""The game that an input says it is for. A name in an input never leads to opening a file."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter

from elevens.basics.english import quoted, suggestion
from elevens.basics.errors import RulesError
from elevens.basics.naming import argument
from elevens.cards.memo import remembered
from elevens.rules.catalog import built_in_name, game, game_names
from elevens.rules.model import Rules

GAME_FIELDS = ("game", "slots", "decks", "fingerprint")
# These may be about anything, so they name a game only if it is one of ours.
OTHER_GAME_FIELDS = (
    "variant",
    "rules",
    "game name",
    "game type",
    "solitaire",
    "ruleset",
    "mode",
    "type",
)

LONGEST_NAME = 100
_RULES_LINE = re.compile(r"(.{1,400}?) \((\d\d?) slots?, (\d{1,3}) cards?\): (?:remove|cover) .*")
_PILE_RULES_LINE = re.compile(r"(.{1,400}?) \(\d\d? (?:row|pile)[^()]{0,80}\): remove .*")
_HOUSE_RULES = re.compile(r"game: (.*) \(fingerprint ([0-9a-f]{12})\)")
_SETTING = re.compile(r"(?i)([a-z ]{4,9}?) ?[:=,] ?(.+)")
_GAME_AND_WORD = re.compile(r"(?i)game[ -]+([a-z-]+)")
_COMMAND = re.compile(r"\belevens (?:find|batch|deal|odds|solve)\b(.*)")
_SIZE = re.compile(r"(?i)\b(\d{1,3})[ -](slot|deck)s?\b|\b(slot|deck)s ?[:=] ?(\d{1,3})\b")
# The words of a title that says no more than whose deals follow: "My 20 winnable Tens deals".
FILLER = re.compile(
    r"(?i)\b(?:\d+|my|our|the|some|for|of|with|and|list|deals?|games?|seeds?|numbers|levels?"
    r"|puzzles?|shuffles?|decks?|cards|solitaire|patience|winnable|easy|medium|hard|daily)\b"
    r"|[^\w\s]"
)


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
        if self.rules:
            return describe(self.rules)
        return f"the {'house rules' if self._has_a_file else 'unknown game'} {quoted(self.name)}"

    def advice(self) -> str:
        """What to do, if its rules are not known here."""
        if self._has_a_file:
            return f"give their file with {argument('game')}"
        name_it = f"name the game, or its rule file, with {argument('game')}"
        return _suggestion(self.name).removeprefix("; ") or name_it

    @property
    def _has_a_file(self) -> bool:
        return bool(self.mark) or self.name.lower().endswith(".toml")


def describe(rules: Rules) -> str:
    """The game's name, with its size if that is not the usual one."""
    if rules.built_in == (rules.slots, rules.decks):
        return rules.name
    return f"{rules.name} with {argument('slots', rules.slots)} {argument('decks', rules.decks)}"


def from_fields(fields: Mapping[str, str]) -> NamedGame | None:
    """The game that a record tells as `Rules.identity` does; None if it has none, or an id."""
    name, *size_and_mark = (fields.get(key, "").strip() for key in GAME_FIELDS)
    if named := _named(name[:LONGEST_NAME], *size_and_mark):
        return named
    others = (
        _named(fields[key][:LONGEST_NAME], *size_and_mark)
        for key in OTHER_GAME_FIELDS
        if key in fields
    )
    return next((named for named in others if named and named.rules), None)


def from_rules_line(line: str) -> NamedGame | None:
    """The game of the line with which our answers for people begin."""
    if "): " not in line:
        return None
    if with_piles := _PILE_RULES_LINE.fullmatch(line):
        same = (name for name in game_names() if _undashed(str(game(name))) == _undashed(line))
        if name := next(same, ""):
            return NamedGame(name, game(name))
        return NamedGame(with_piles[1], mark=_undashed(line))
    if not (match := _RULES_LINE.fullmatch(line)):
        return None
    title, slots, cards = match[1], int(match[2]), int(match[3])
    if name := _built_in_name(title):
        with suppress(RulesError):
            rules = game(name, slots=slots, decks=cards // (4 * len(game(name).ranks)))
            if _undashed(str(rules)) == _undashed(line):
                return NamedGame(name, rules)
    return NamedGame(title, mark=_undashed(line))


@remembered
def from_comment(comment: str) -> NamedGame | None:
    """The game of a comment or title: a rules line, `game: NAME`, our command, or just a name."""
    text = comment.strip("#/*,; \t")
    if house_rules := _HOUSE_RULES.fullmatch(text):
        return NamedGame(house_rules[1][:LONGEST_NAME], mark=house_rules[2])
    match = _SETTING.fullmatch(text)
    if match and match[1].lower() in ("game", *OTHER_GAME_FIELDS):
        return from_fields({match[1].lower(): match[2]})
    if (match := _GAME_AND_WORD.fullmatch(text)) and _suggestion(match[1]):
        return from_fields({"game": match[1]})
    if not (command := _COMMAND.search(text)):
        return from_rules_line(text) or from_title(text)
    flags = dict(re.findall(r"(?<!\S)(-g|--game|--slots|--decks)[ =](\"[^\"]*\"|\S+)", command[1]))
    name = (flags.get("-g") or flags.get("--game") or "elevens").strip("\"'`")[:LONGEST_NAME]
    return _named(name, flags.get("--slots", ""), flags.get("--decks", ""), "") or NamedGame(name)


@remembered
def _games_in(text: str) -> list[str]:
    """Tens and nines are also just cards, unless they have a capital or are a label's value."""
    text = re.sub(r"(?<![:=] )(?<!-)(?<!simple )\b(?:tens|nines)\b", "", text)
    return sorted({built_in_name(word) for word in game_words().findall(text)} - {"elevens"})


def game_mentioned(remark: str, rules: Rules) -> str:
    """The game or the size, other than that of these rules, of which a remark speaks; or ""."""
    for noun, number in _stated_size(remark).items():
        is_a_setting = re.search(rf"(?i){noun}\W{{1,4}}{number}", remark)
        if is_a_setting and int(number) != getattr(rules, noun):
            return f"{noun}: {number}"
    names = _games_in(remark) if game_words().search(remark) else []
    return names[0] if names and rules.name not in names else ""


def from_title(text: str) -> NamedGame | None:
    """The game of words that say no more than whose deals follow."""
    if len(text) > LONGEST_NAME:
        return None
    if not game_words().search(text):
        return _named(text, "", "", "") if game_meant_by(text) else None
    named = _named(text, "", "", "")
    is_about_cards = re.search(r"(?i)\b(?:\d|the|of|with) (?:tens|nines)$", text)
    return named if named and named.rules and not is_about_cards else None


def game_meant_by(word: str) -> str:
    """The game that a slip such as "Fiftens" stands for; or ""."""
    others = _others_by_initial().get(word[:1].lower())
    if not (others and word.isalpha() and len(word) > 5):  # short words are too near to others
        return ""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word.lower(), others, n=1, cutoff=0.85)), "")


@cache
def _others_by_initial() -> dict[str, list[str]]:
    """The games of one word. Elevens is left out, since it is the default."""
    names = sorted(name for name in game_names() if name.isalpha() and name != "elevens")
    return {initial: list(alike) for initial, alike in groupby(names, itemgetter(0))}


@lru_cache(maxsize=64)
def _named(name: str, slots: str, decks: str, fingerprint: str) -> NamedGame | None:
    """The game in such text as "Fifteens (16 slots)"; None for an id, such as 7 or g12."""
    if name and fingerprint:
        return NamedGame(name, mark=fingerprint)
    bare = _SIZE.sub(" ", name)
    words = FILLER.sub(" ", bare)
    if not re.search(r"[^\W\d]{3}|\b1\d'?s\b", words):
        return None
    if not (known := _built_in_name(bare) or _built_in_name(words)):
        is_an_id = re.search(r"\d", bare) and not re.search(r"\b1\d'?s\b|\.toml$", bare)
        return None if is_an_id and not _suggestion(words) else NamedGame(name)
    stated = _stated_size(name)
    texts = (slots or stated.get("slots", ""), decks or stated.get("decks", ""))
    size = [int(float(text)) if re.fullmatch(r"\d{1,3}(?:\.0)?", text) else None for text in texts]
    try:
        return NamedGame(known, game(known, slots=size[0], decks=size[1]))
    except RulesError:
        return NamedGame(known, mark="impossible")


def _stated_size(text: str) -> dict[str, str]:
    """The sizes in "16 slots" or "decks: 2"."""
    found = _SIZE.findall(text.lower())
    return {f"{noun or key}s": number or value for number, noun, key, value in found}


def _built_in_name(name: str) -> str:
    return built_in_name(re.sub(r"(?i)pysolfc(?:'s)?", "pysol", name))


def _suggestion(name: str) -> str:
    return suggestion("-".join(FILLER.sub(" ", name).lower().split()), game_names())


@cache
def game_words() -> re.Pattern[str]:
    """Finds the name of a built-in game."""
    names = sorted(game_names(), key=len, reverse=True)
    return re.compile(rf"(?i)\b(?:{'|'.join(names).replace('-', '[-_ ]')})\b")


def _undashed(line: str) -> str:
    return re.sub(r"[^ -,.-~]+|-", "-", line)
