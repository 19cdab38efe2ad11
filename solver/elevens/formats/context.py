"""All that a reader is told besides its bytes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from elevens.cards import Card
from elevens.cards.printouts import plain_cards
from elevens.cards.schemes import Scheme, scheme_named
from elevens.cards.spelling import Token, scan
from elevens.errors import InputError
from elevens.naming import argument
from elevens.rules.model import Rules
from elevens.wording import quoted

if TYPE_CHECKING:
    from elevens.formats._packer import Packer
    from elevens.formats.accounts import Accounts


@dataclass(frozen=True)
class ReadOptions:
    """How to read deals."""

    cards: str | None = None  # the scheme of cards that are written as integers
    top: str = "first"  # "last" if a list of cards ends with the one that is dealt first
    column: str | None = None  # the column, or JSON key, that holds the deal
    id_column: str | None = None

    def __post_init__(self) -> None:
        if self.top not in ("first", "last"):
            raise InputError(f"{argument('top')} is first or last, not {quoted(self.top)}")
        self.scan("")  # refuses an unknown scheme now

    def scan(self, text: str) -> list[Token]:
        """What each place in the text holds."""
        text = plain_cards(text)
        return self.scheme.scan(text) if self.scheme else scan(text)

    @cached_property
    def scheme(self) -> Scheme | None:
        """The numbering that `cards` names."""
        return None if self.cards is None else scheme_named(self.cards)


@dataclass(frozen=True)
class ReadContext:
    """It stays the same from a file's first line to its last."""

    options: ReadOptions
    rules: Rules
    deck: Sequence[Card]  # that of the rules, or of a table game
    warn: Callable[[str], None]
    accounts: "Accounts"
    packer: "Packer | None" = None  # if given, whole deals may be yielded in bulk
