"""From JSON text to values, forgiving what people leave in it, and in bounded memory.

A value takes up to thirty times the room of its text. So a long list or object is only measured,
and its members are parsed one at a time as they are asked for.
"""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, islice, zip_longest

from elevens.basics.english import quoted
from elevens.basics.errors import DealError
from elevens.reading.limits import MAX_JSON_DEPTH, MAX_JSON_KEYS, MAX_LINE_BYTES

Span = tuple[int, int]  # where a value starts and stops

_LONG = MAX_LINE_BYTES  # characters
_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_COMMENT = r"(?://|#|```)[^\n]*+|/\*[^*]*+(?:\*(?!/)[^*]*+)*+(?:\*/)?"
_NOT_BRACKETS = re.compile(rf'(?:{_STRING}|[^"\[\]{{}}]++)++')
_QUOTED = r"'(?:[^'\\\n]++|\\.)*+'"
# What people leave in JSON, and what Python and JavaScript print in its place.
_LENIENCE = re.compile(
    rf"(?P<string>{_STRING})|(?P<quoted>{_QUOTED})|(?P<comment>{_COMMENT})"
    r"|(?P<key>\b\w++(?= ?:))|(?P<word>\b(?:True|False|None)\b|[()])"
)
_PYTHON_WORDS = {"True": "true", "False": "false", "None": "null", "(": "[", ")": "]"}
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])")
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_BETWEEN_MEMBERS = re.compile(rf"(?:[\s,:]++|{_COMMENT})*+")


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if fields.setdefault(key, value) is not value and fields[key] != value:
            raise _two_values(key)
    return fields


def _two_values(key: str) -> DealError:
    return DealError(f"a JSON object has two values for {quoted(key)}")


_DECODER = json.JSONDecoder(object_pairs_hook=_unique, strict=False)
as_json = json.JSONEncoder(ensure_ascii=False).encode


def parse_json(text: str, first_line: int = 1) -> list[object]:
    """The one or more values in a short text.

    >>> parse_json("{'seed': 12, easy: True, /* for now */}")
    [{'seed': 12, 'easy': True}]
    """
    _check_depth(text)
    with suppress(ValueError, RecursionError):
        return [_DECODER.decode(text)]
    strict = _LENIENCE.sub(_made_strict, text)
    _check_depth(strict)  # again, since tuples are now lists
    text = _LAST_COMMA.sub(lambda match: match[1] or " ", strict)
    values, at = [], 0
    try:
        while (gap := _BETWEEN_VALUES.match(text, at)) and gap.end() < len(text):
            value, at = _DECODER.raw_decode(text, gap.end())
            values.append(value)
    except json.JSONDecodeError as error:
        place = f"column {error.colno}"
        if "\n" in text.strip():
            place = f"line {first_line + error.lineno - 1}, {place}"
        cause = (
            "it is cut off" if error.pos >= len(text.rstrip()) else error.msg.removesuffix(" at")
        )
        raise DealError(f"not valid JSON at {place}: {cause[0].lower()}{cause[1:]}") from None
    except DealError:
        raise
    except (ValueError, RecursionError):
        raise DealError("not valid JSON: a number is too long, or the nesting too deep") from None
    return values


def comments(text: str) -> Iterator[tuple[int, str]]:
    """Each comment with the number of its line.

    >>> list(comments('["#1",\\n"a/b"] // the rest'))
    [(2, '// the rest')]
    """
    if not ("#" in text or "/" in text):
        return
    up_to_a_comment = re.compile(
        rf"(?:[^\"'#/`]++|{_STRING}|{_QUOTED}|(?!{_COMMENT}).)*+({_COMMENT})"
    )
    line, at = 1, 0
    while match := up_to_a_comment.match(text, at):
        line += text.count("\n", at, match.start(1))
        yield line, match[1]
        line, at = line + match[1].count("\n"), match.end()


def _check_depth(text: str) -> None:
    if text.count("[") + text.count("{") > MAX_JSON_DEPTH:
        steps = [1 if bracket in "[{" else -1 for bracket in _NOT_BRACKETS.sub("", text)]
        if max(accumulate(steps), default=0) > MAX_JSON_DEPTH:
            raise DealError(f"JSON may be nested at most {MAX_JSON_DEPTH} deep")


def _made_strict(match: re.Match[str]) -> str:
    text = match[0]
    if match.lastgroup == "comment":
        return re.sub(".", " ", text)
    if match.lastgroup == "quoted":
        return json.dumps(text[1:-1].replace("\\'", "'"), ensure_ascii=False)
    return f'"{text}"' if match.lastgroup == "key" else _PYTHON_WORDS.get(text, text)


def parse_document(text: str) -> object:
    """The value in a text of any length. Several, one after another, are a `Series`."""
    if len(text) <= _LONG:
        values = parse_json(text)
        return values[0] if len(values) == 1 else Series(values)
    spans = list(islice(_members(text, 0, len(text)), 2))
    return _value(text, *spans[0]) if len(spans) == 1 else LongList(text, 0, len(text))


def values_as_lines(numbered: list[tuple[int, object]]) -> bytes:
    """A line of UTF-8 for each of these items of a short list."""
    return "".join([f"{as_json(item)}\n" for _, item in numbered]).encode(errors="replace")


class Series(list[object]):
    """Values that follow one another with no brackets around them."""


@dataclass(frozen=True)
class LongList:
    """A list too long to hold. An item that is not valid JSON is given as its DealError."""

    text: str
    start: int
    stop: int

    def __iter__(self) -> Iterator[object]:
        return map(self.item_at, self.spans())

    def spans(self) -> Iterator[Span]:
        """Where each item is."""
        return _members(self.text, self.start, self.stop)

    def item_at(self, span: Span) -> object:
        """The item that is there."""
        try:
            return _value(self.text, *span)
        except DealError as error:
            return error

    def as_lines(self, numbered: list[tuple[int, Span]]) -> bytes:
        """A line of UTF-8 for each of these items, with CR for any LF. The text has no CR."""
        texts = [self.text[a:b] if b - a <= _LONG else "…" for _, (a, b) in numbered]
        return "\n".join([*[text.replace("\n", "\r") for text in texts], ""]).encode()


class LongObject(Mapping[str, object]):
    """An object too long to hold, of which only the keys are kept."""

    def __init__(self, text: str, start: int, stop: int) -> None:
        self._text = text
        self._starts: dict[str, int] = {}
        members = _members(text, start, stop)
        for (first, last), (value_start, _) in zip_longest(members, members, fillvalue=(0, 0)):
            if text[first] in "[{" or ":" not in text[last:value_start]:
                line = text.count("\n", 0, first) + 1
                raise DealError(f"not valid JSON at line {line}: a key or its value is missing")
            key = text[first:last].strip("\"'")
            if "\\" in key:
                key = str(_value(text, first, last))
            if self._starts.setdefault(key, value_start) != value_start:
                raise _two_values(key)
            if len(self._starts) > MAX_JSON_KEYS:
                raise DealError(f"a JSON object may have at most {MAX_JSON_KEYS:,} keys")
        self._last: tuple[str | None, object] = (None, None)

    def __getitem__(self, key: str) -> object:
        if self._last[0] != key:  # a long member is asked for many times, and is slow to measure
            span = next(_members(self._text, self._starts[key], len(self._text)))
            self._last = key, _value(self._text, *span)
        return self._last[1]

    def __contains__(self, key: object) -> bool:
        return key in self._starts

    def __iter__(self) -> Iterator[str]:
        return iter(self._starts)

    def __len__(self) -> int:
        return len(self._starts)


def _value(text: str, start: int, stop: int) -> object:
    if stop - start <= _LONG:
        values = parse_json(text[start:stop])
        return values[0] if values else None
    if text[start] == "[":
        return LongList(text, start + 1, stop - 1)
    if text[start] == "{":
        return LongObject(text, start + 1, stop - 1)
    return text[start + 1 : stop - 1]


def _members(text: str, at: int, stop: int) -> Iterator[Span]:
    """Where each key and value starts and stops."""
    while (gap := _BETWEEN_MEMBERS.match(text, at, stop)) and gap.end() < stop:
        if not (member := _member().match(text, gap.end(), stop)):
            line = text.count("\n", 0, gap.end()) + 1
            cause = f"it is cut off, or nested more than {MAX_JSON_DEPTH} deep"
            raise DealError(f"not valid JSON from line {line}: {cause}")
        yield member.span()
        at = member.end()


@cache
def _member() -> re.Pattern[str]:
    """Matches one value. Patterns cannot recur, so that of a container is wrapped in itself."""
    filling = rf'[^\[\]{{}}"/#]++|{_STRING}|{_COMMENT}|/'
    container = rf"[\[{{](?:{filling})*+[\]}}]"
    for _ in range(MAX_JSON_DEPTH - 1):
        container = rf"[\[{{](?:{filling}|{container})*+[\]}}]"
    return re.compile(rf"{container}|{_STRING}|{_QUOTED}|[^\s,:\[\]{{}}]++")
