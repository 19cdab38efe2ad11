"""What a user may say about input, where the input cannot say it itself."""

from dataclasses import dataclass
from functools import cached_property

from elevens.cards.schemes import Scheme, scheme_named
from elevens.cards.spelling import Token, scan
from elevens.errors import InputError
from elevens.rules.catalog import GameLike, game
from elevens.rules.model import Rules
from elevens.wording import quoted


@dataclass(frozen=True)
class ReadOptions:
    """How to read deals."""

    cards: str | None = None  # the scheme of cards that are written as integers
    top: str = "first"  # "last" if a list of cards ends with the one that is dealt first
    column: str | None = None  # the column, or JSON key, that holds the deal
    id_column: str | None = None

    def __post_init__(self) -> None:
        if self.top not in ("first", "last"):
            raise InputError(f"--top is first or last, not {quoted(self.top)}")
        self.scan("")  # refuses an unknown scheme now

    def scan(self, text: str) -> list[Token]:
        """What each place in the text holds."""
        return self.scheme.scan(text) if self.scheme else scan(text)

    @cached_property
    def scheme(self) -> Scheme | None:
        """The numbering that `cards` names."""
        return None if self.cards is None else scheme_named(self.cards)


@dataclass(frozen=True)
class GameChoice:
    """The game as a user chose it. What is None is left to the input, and then to the default."""

    game: GameLike | None = None
    slots: int | None = None
    decks: int | None = None

    def rules(self, named: Rules | None = None) -> Rules:
        """The rules in force, given those that the input names."""
        base = (named or "elevens") if self.game is None else self.game
        return game(base, slots=self.slots, decks=self.decks)
