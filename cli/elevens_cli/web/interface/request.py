"""A request's fields, checked. Nothing that leaves here can be taken for a path."""

import json
import time
from base64 import b64decode
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

import elevens
from elevens import InputError, Limits, Rules, Session, Text
from elevens.basics.english import one_line, quoted
from elevens.running.progress import Advance
from elevens_cli.web.interface.choices import rules_of

MAX_REQUEST_BYTES = 43_000_000  # room for a file of 32 MB, as base64
SEARCH_LIMITS = Limits(max_nodes=20_000_000, max_seconds=10)  # for all the searches of a call
# For each of many numbered deals. It has no clock, so that the day's deal is everyone's.
SAMPLE_LIMITS = Limits(max_nodes=1_000_000)
_MOST_SECONDS = 30  # for work that reports its progress
_SECONDS_A_MOMENT = 0.4  # for each part of long work
_MOST_ITEMS = 2_000
_LONGEST_NAME = 500
_KINDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}

Reply = dict[str, Any]
_T = TypeVar("_T")


@dataclass(frozen=True)
class Request:
    """A JSON object, and the time at which it came."""

    fields: Mapping[str, object]
    began: float = field(default_factory=time.monotonic)

    @classmethod
    def parse(cls, text: str) -> Self:
        """The request that this JSON holds."""
        if len(text) > MAX_REQUEST_BYTES:
            raise InputError("that is more than the app takes at once")
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError):
            raise InputError("the request is not JSON") from None
        if not isinstance(fields, dict):
            raise InputError("the request is not a JSON object")
        return cls(fields)

    @property
    def seconds(self) -> float:
        """How long this request has taken so far."""
        return time.monotonic() - self.began

    @property
    def has_had_its_moment(self) -> bool:
        """Whether it is time to hand back a part of long work."""
        return self.seconds >= _SECONDS_A_MOMENT

    def progress(self, total: int | None, unit: str) -> AbstractContextManager[Advance]:
        """A `progress` for the library, which ends work that has gone on too long."""

        def look_at_the_clock(amount: int) -> None:
            if self.seconds > _MOST_SECONDS:
                raise InputError("that takes too long for the app")

        return nullcontext(look_at_the_clock)

    def has(self, name: str) -> bool:
        """Whether the field is there, and is not null."""
        return self.fields.get(name) is not None

    def field(self, name: str, kind: type[_T], default: _T | None = None) -> _T:
        """A field of this type. Without a default, it must be there."""
        return _checked(self.fields[name] if self.has(name) else default, kind, name)

    def items(self, name: str, kind: type[_T]) -> list[_T]:
        """A list of values of one type; an empty one if the field is left out."""
        values = self.field(name, list, [])
        if len(values) > _MOST_ITEMS:
            raise InputError(f"{name}: the app takes at most {_MOST_ITEMS} at once")
        return [_checked(value, kind, f"each of {name}") for value in values]

    def number(self, name: str, most: int, default: int | None = None) -> int:
        """A whole number from 0 to `most`."""
        number = self.field(name, int, default)
        if not 0 <= number <= most:
            raise InputError(f"{name} must be from 0 to {most:,}")
        return number

    def typed_number(self, name: str, most: int) -> int | None:
        """A whole number that a menu or a link gives as text, or None if it gives none."""
        text = self.field(name, str, "")
        if text and text not in map(str, range(most + 1)):
            raise InputError(f"{name} must be from 0 to {most:,}, not {quoted(text)}")
        return int(text) if text else None

    def text(self, name: str) -> Text:
        """What the user typed in a field, which may be nothing."""
        return Text(self.field(name, str, ""))

    def source(self) -> Text:
        """What the user gave: {"text": ...}, or a file as {"name": ..., "base64": ...}."""
        return _as_text(self.field("source", dict))

    def game(self) -> Rules:
        """The rules of the choice in `game`."""
        choice = self.field("game", dict, {})
        return rules_of({key: _checked(value, str, key) for key, value in choice.items()})

    def game_unless_named(self) -> Rules | None:
        """As `game`; but a save has its own, and the usual choice gives way to any file's."""
        rules = self.game()
        return None if rules == elevens.game() or elevens.is_save(self.source()) else rules

    def session(self) -> Session:
        """The game in `save`. The page holds it, so that nothing need be kept here."""
        save = Text(self.field("save", str).encode(errors="replace"), "the saved game")
        return elevens.coach(save) if self.field("real", bool, False) else elevens.play(save)


def _as_text(source: Mapping[str, object]) -> Text:
    if "base64" not in source:
        return Text(_checked(source.get("text"), str, "text"))
    name = one_line(_checked(source.get("name"), str, "name"))[:_LONGEST_NAME]
    encoded = _checked(source["base64"], str, "base64")
    try:
        return Text(b64decode(encoded, validate=True), name)
    except ValueError:
        raise InputError(f"{name}: its content is not base64") from None


def _checked(value: object, kind: type[_T], name: str) -> _T:
    if type(value) is not kind:  # not isinstance, to which true is a whole number
        raise InputError(f"{name} must be {_KINDS.get(kind, 'an object')}")
    return value
