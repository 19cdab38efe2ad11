"""The file in which a game of Onze is saved: one JSON object that needs no other file to open.

It holds the first round's cards, which decide all the others, and every action of every round. The
computers' actions are among them, so a game opens as it stood even once they have learned better.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self, cast

from elevens.basics.english import quoted
from elevens.basics.errors import DealError
from elevens.cards import Card, spell
from elevens.multiplayer.company import Company
from elevens.multiplayer.onze.game import OnzeAction
from elevens.multiplayer.onze.rules import DECK, PLAYERS
from elevens.multiplayer.seats import check_players
from elevens.reading.saved_game import ONZE_KIND, field_of

FORMAT = 1

_CARDS = {str(card): card for card in DECK}
_WORDS = ("draw", "take", "pass")
# Either of these tells a save that is too damaged to parse, or has lost the other.
_MARKS = re.compile(rf'{ONZE_KIND}|"first_round"'.encode())


@dataclass(frozen=True)
class SavedOnze:
    """How a game began, and what has been done since. Playing the actions is what checks them."""

    deal: str
    cards: tuple[Card, ...]
    any_suit: bool
    company: Company
    actions: tuple[tuple[OnzeAction, ...], ...]  # for each round begun

    def text(self) -> str:
        """The file's content."""
        fields = {
            "kind": ONZE_KIND,
            "format": FORMAT,
            "deal": self.deal,
            "any_suit": self.any_suit,
            "names": self.company.listed,
            "first_round": spell(self.cards),
            "actions": [" ".join(map(str, of_a_round)) for of_a_round in self.actions],
        }
        return json.dumps(fields) + "\n"

    @classmethod
    def from_fields(cls, fields: Mapping[str, object]) -> Self:
        """The game in a file's JSON object, or InputError with what is wrong."""
        if fields.get("kind") != ONZE_KIND:
            raise DealError("its kind is missing" if fields else "it is not whole JSON")
        field_of(fields, "format", int)
        listed = _texts(fields, "names")
        check_players(len(listed), PLAYERS, "Onze")
        cards = tuple(map(_card, field_of(fields, "first_round", str).split()))
        if sorted(cards) != sorted(DECK):
            raise DealError("first_round: these cards are not Onze's deck")
        return cls(
            field_of(fields, "deal", str),
            cards,
            field_of(fields, "any_suit", bool),
            Company.of(listed, "names"),
            tuple(tuple(map(_action, text.split())) for text in _texts(fields, "actions")),
        )


def is_onze_save(content: bytes) -> bool:
    """Whether this is a saved game of Onze, whole or not."""
    return bool(_MARKS.search(content))


def check_format(fields: Mapping[str, object]) -> None:
    """Raise DealError if the save is of a format that this release does not know."""
    if (found := fields.get("format", FORMAT)) != FORMAT:
        raise DealError(f"this release reads games of Onze of format {FORMAT}, not {quoted(found)}")


def _texts(fields: Mapping[str, object], name: str) -> list[str]:
    items = field_of(fields, name, list)
    if not all(isinstance(each, str) for each in items):
        raise DealError(f"{name}: each must be text")
    return items


def _card(word: str) -> Card:
    if word not in _CARDS:
        raise DealError(f"{quoted(word)} is not a card")
    return _CARDS[word]


def _action(word: str) -> OnzeAction:
    return cast(OnzeAction, word) if word in _WORDS else _card(word)
