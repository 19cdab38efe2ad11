"""What the names of a file and its folders say of its game.

A plain name tells the game. One that only speaks of another game leaves it in doubt.
"""

import re
from functools import cache, lru_cache

from elevens.reading.named_game import (
    FILLER,
    LONGEST_NAME,
    NamedGame,
    from_title,
    game_meant_by,
    game_mentioned,
    game_words,
)
from elevens.rules.catalog import built_in_name, game, game_names
from elevens.rules.model import Rules

_NUMERALS = {
    "9s": "nines",
    "10s": "tens",
    "13s": "thirteens",
    "14s": "fourteen-out",
    "15s": "fifteens",
    "18s": "eighteens",
}
_WORD = re.compile(r"[^\W\d_]+|(?<!\d)\d\d?s(?![^\W_])")  # letters, or such as 15s
_COUNTING_DIGIT = re.compile(r"\d(?!\d?['’]?s)")
_WITHIN_OTHER_WORDS = ("tens", "nines")  # kittens, canines


def name_of_its_series(path: str) -> str:
    """A path that says the same of the game, and is the same for files that are only counted.

    >>> name_of_its_series("week 7/15s-12.txt")
    'week 0/15s-00.txt'
    """
    return _COUNTING_DIGIT.sub("0", path)


def from_path(path: str) -> NamedGame | None:
    """The game of a file's name, or else of the nearest folder that has just a game's name.

    >>> [str(from_path(path)) for path in ("Fifteens - May.txt", "my_tens_03.csv", "giza/a/1.txt")]
    ['fifteens', 'tens', 'giza']
    >>> from_path("tens of thousands.txt"), from_path("pyramid vs giza.txt")
    (None, None)
    """
    *folders, file = path.split("/")
    words = _words(file)
    if names := {built_in_name(word) for word in game_words().findall(words)}:
        first = game_words().match(words)
        is_a_heading = first and len(names) == 1 and not words[first.end() :].startswith(" of ")
        return _built_in(first[0]) if first and is_a_heading else from_title(words)
    nearest = next(filter(game_words().fullmatch, reversed(folders)), None)
    return _built_in(nearest) if nearest else None


def doubt_from_path(path: str, rules: Rules) -> str:
    """How a path speaks of another game than that of these rules; or "".

    >>> [doubt_from_path(name, game("elevens")) for name in ("pyramd-4", "giza deals/1", "mine")]
    ["the file's name mentions pyramid", "its folder's name mentions giza", '']
    """
    folders, _, file = path.rpartition("/")
    words = _words(file)
    if game_words().search(words):
        name = game_mentioned(words, rules)
        return name and f"the file's name mentions {name}"
    if name := next((name for name in _hints(words) if name and name != rules.name), ""):
        return f"the file's name mentions {name}"
    name = _nearest_titled(folders)
    return "" if name in ("", "elevens", rules.name) else f"its folder's name mentions {name}"


@lru_cache(maxsize=64)
def _nearest_titled(folders: str) -> str:
    """A folder may be about anything, so only one whose whole name is a game's title counts."""
    titles = (_titled(_words(folder)) for folder in reversed(folders.split("/")))
    return next(filter(None, titles), "")


def _words(name: str) -> str:
    """A name without its endings and its numbers.

    >>> _words("MyGiza_03.txt.gz"), _words("15's_2")
    ('My Giza', '15s')
    """
    stem = re.sub("['’]", "", name.partition(".")[0][:LONGEST_NAME])
    return " ".join(_WORD.findall(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", stem)))


def _built_in(written: str) -> NamedGame:
    name = built_in_name(written)
    return NamedGame(name, game(name))


def _hints(words: str) -> list[str]:
    """The games for which these words may stand, though none is written as we write it."""
    first, *others = FILLER.sub(" ", words).lower().split() or [""]
    each = (_run_into(word) or game_meant_by(word) for word in (first, *others))
    return [_titled(words), _NUMERALS.get(first, ""), *each]  # a later 10s is likelier a time


def _titled(words: str) -> str:
    """The game of "blockten", "my 15s" or "Take Fourteen deals"; or ""."""
    telling = FILLER.sub(" ", words).strip().lower()
    return telling and (_NUMERALS.get(telling) or built_in_name(telling))


def _run_into(word: str) -> str:
    """The game whose name is part of a word, as of "pyramidtest" or "mytens"; or ""."""
    if not (found := _names_run_together().search(word)):
        return ""
    name, rest = built_in_name(found[0]), f"{word[: found.start()]} {word[found.end() :]}"
    return "" if name in _WITHIN_OTHER_WORDS and FILLER.sub("", rest).strip() else name


@cache
def _names_run_together() -> re.Pattern[str]:
    """The longest first, since one name may begin another."""
    return re.compile("|".join(sorted(game_names(), key=len, reverse=True)).replace("-", ""))
