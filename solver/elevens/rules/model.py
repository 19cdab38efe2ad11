"""The rules of one solitaire: what every kind of game has. `slots` and `piles` are the kinds."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

from elevens.basics.record import Record
from elevens.cards import CARDS_BY_CODE, RANKS, Card
from elevens.cards.deck import fresh_deck
from elevens.rules.forms import GroupForm
from elevens.rules.groups import (
    Group,
    list_groups,
    reserves_on_the_way,
)
from elevens.rules.kinds import Faces, Kinds, kinds_from

MAX_SLOTS = 52


@dataclass(frozen=True, repr=False)
class Rules(ABC):
    """A solitaire: its deck, slots, legal groups and goal. Get one from `elevens.game`."""

    has_piles: ClassVar[bool] = False  # whether cards cover cards, as in Pyramid

    name: str
    title: str
    slots: int
    forms: tuple[GroupForm, ...]
    decks: int = 1
    ranks: tuple[int, ...] = RANKS
    leave: tuple[int, ...] = ()  # ranks that never leave, and need not
    cover: bool = False  # groups are covered from the stock, and using it up wins
    aliases: tuple[str, ...] = ()
    ruling: str = ""  # our decision on which this game's answers depend
    built_in: tuple[int, int] | None = None  # a built-in game's own slots and decks
    source: str = field(default="", compare=False)  # the text of the rule file

    def __hash__(self) -> int:
        """Quick, since every table of a game is looked up by its rules."""
        return hash((self.name, self.slots, self.decks))

    def __repr__(self) -> str:
        return f"game({self.name!r}, slots={self.slots}, decks={self.decks})"

    def __str__(self) -> str:
        """The rules in force, in one line."""
        return f"{self.title} ({self.size_in_words}): {self.play_in_words}"

    @property
    @abstractmethod
    def play_in_words(self) -> str:
        """The moves, and the goal unless that goes without saying."""

    @property
    @abstractmethod
    def size_in_words(self) -> str:
        """The layout and the cards, in a few words."""

    @property
    @abstractmethod
    def goal(self) -> int:
        """How many cards must be removed (or covered) to win."""

    @property
    @abstractmethod
    def groups(self) -> frozenset[Group]:
        """Every group of faces that can be taken straight from the layout."""

    @property
    @abstractmethod
    def has_choices(self) -> bool:
        """Whether the order of play can matter."""

    @abstractmethod
    def likeness(self, cards: Sequence[Card], slots: Sequence[int]) -> Hashable:
        """A value that two removals share if these rules do not tell them apart."""

    @abstractmethod
    def places(self, line: bool = False) -> tuple[tuple[float, float], ...]:
        """Each slot's x and y, in widths and heights of a card: as dealt, or all in one `line`."""

    @abstractmethod
    def _layout_facts(self) -> tuple[object, ...]:
        """All but the groups that can change a verdict. Stored fingerprints depend on the order."""

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """The cards, in the order from which deal numbers shuffle."""
        return fresh_deck(self.ranks, self.decks)

    @property
    def removed_in_a_win(self) -> int:
        """What a win counts as: a covering game that is won counts the whole deck."""
        return len(self.deck) if self.cover else self.goal

    @property
    def has_waste(self) -> bool:
        """Whether the stock is drawn to a waste."""
        return False

    @property
    def open_stock(self) -> bool:
        """Whether the stock's top card shows, and can be played."""
        return False

    @property
    def redeals(self) -> int:
        """How often the waste may be turned over. Only a game with piles has one."""
        return 0

    @cached_property
    def suited_ranks(self) -> frozenset[int]:
        """The ranks whose suits matter."""
        suited = (part for form in self.forms if form.same_suit for part in form.parts)
        return frozenset(rank for part in suited for rank in part.ranks)

    @cached_property
    def summed_ranks(self) -> frozenset[int]:
        """The ranks that count in some sum."""
        summed = (part for form in self.forms for part in form.parts if part.total)
        return frozenset(rank for part in summed for rank in part.ranks) & set(self.ranks)

    def face(self, card: Card) -> Card:
        """The card as these rules see it: without its suit, unless that matters."""
        return card if card.rank in self.suited_ranks else Card(card.rank)

    @cached_property
    def parked_groups(self) -> frozenset[Group]:
        """Every group of faces that leaves by way of the reserve."""
        return self._listed[1]

    @cached_property
    def reserves(self) -> frozenset[Group]:
        """Whatever the reserve can hold between moves, the empty reserve included."""
        return reserves_on_the_way(self.parked_groups)

    @cached_property
    def _listed(self) -> tuple[frozenset[Group], frozenset[Group]]:
        return list_groups(self.forms, tuple(map(self.face, self.deck)))

    @cached_property
    def kinds(self) -> Kinds:
        """The cards that no rule tells apart, and the moves over them."""
        of_code, deck = (tuple(map(self.face, cards)) for cards in (CARDS_BY_CODE, self.deck))
        return kinds_from(
            Faces(of_code, deck, self.leave, self.groups, self.parked_groups, self.reserves)
        )

    @cached_property
    def fingerprint(self) -> str:
        """Twelve hex digits that change with whatever can change a verdict, and nothing else."""
        from hashlib import sha256  # 3 ms to load, and a built-in game's answers need none

        groups = [sorted(" ".join(map(str, group)) for group in each) for each in self._listed]
        facts = (*self._layout_facts(), groups)
        return sha256(repr(facts).encode()).hexdigest()[:12]

    def to_dict(self) -> Record:
        """The game as `elevens games --json` prints it."""
        return {
            **self.identity(),
            "title": self.title,
            "slots": self.slots,
            "decks": self.decks,
            "choices_matter": self.has_choices,
            "rules": str(self),
        }

    def identity(self) -> dict[str, str | int]:
        """The fields with which a result tells its rules: the name alone for a built-in game."""
        fields: dict[str, str | int] = {"game": self.name}
        if self.built_in != (self.slots, self.decks):
            fields |= {"slots": self.slots, "decks": self.decks}
        if self.built_in is None:
            fields["fingerprint"] = self.fingerprint
        return fields
