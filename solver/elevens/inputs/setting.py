"""What readers need to know besides the input: the options, the game, and where to warn."""

import sys
import warnings
from collections.abc import Callable, Sequence
from functools import cached_property

from elevens.cards import Card, card_code, encode
from elevens.cards.spelling import SHORT_FORMS
from elevens.errors import DealError, InputWarning
from elevens.formats._lines import Packer
from elevens.formats.named_game import NamedGame, describe
from elevens.inputs.options import GameChoice, ReadOptions
from elevens.rules.model import Rules

_MOST_WARNINGS = 20


def _warn_the_caller(message: str) -> None:
    """Issue a warning that points at the first line outside the library."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "elevens":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, InputWarning, stacklevel=level)


class Setting:
    """One reading. The first input to name a game settles the rules, unless the user has."""

    def __init__(
        self,
        choice: GameChoice,
        options: ReadOptions,
        deck: Sequence[Card] | None = None,
        warn: Callable[[str], None] = _warn_the_caller,
    ) -> None:
        """`deck` is that of a table game, to which no solitaire's rules apply."""
        self.options = options
        self._issue, self._warned = warn, set[str]()
        self.rules: Rules = choice.rules()
        self.fallback: NamedGame | None = None  # the game if the input names none
        self.takes_packed_lines = False
        self.choice = choice
        self._table_deck = deck
        self._settled = False

    @property
    def deck(self) -> Sequence[Card]:
        """The cards of a whole deal."""
        return self._table_deck or self.rules.deck

    @property
    def is_solitaire(self) -> bool:
        """Whether `rules` apply."""
        return self._table_deck is None

    @cached_property
    def packer(self) -> Packer:
        """The compiled reader for the deck. Ask for it only once the rules are settled."""
        forms = {
            spelt.encode(): card_code(card)
            for form, card in SHORT_FORMS.items()
            if card.suit or not self.rules.suited_ranks
            for spelt in (form, form.lower(), form.capitalize(), form + "\ufe0f")
        }
        return Packer(
            {} if self.options.cards else forms, encode(self.deck), self.options.top == "last"
        )

    def warn(self, message: str) -> None:
        """Issue a warning, once, unless there are many already."""
        if message and message not in self._warned and len(self._warned) < _MOST_WARNINGS:
            self._warned.add(message)
            self._issue(message)

    def settle(self, named: NamedGame | None) -> None:
        """Take the input's game, if this is the first word on the matter."""
        if not self._settled and (named := named or self.fallback):
            self.rules = self.choice.rules(named.rules)
        self._settled = True

    def admit(self, named: NamedGame | None, numbered: bool = False) -> None:
        """Refuse a deal that is for another game, or warn if the user asked for just that."""
        self.settle(named)
        if named is None:
            return
        if numbered and named.rules and named.rules.deck != tuple(self.deck):
            raise DealError(f"this is a number of {named}, whose deck is not the one in force")
        if not self.is_solitaire or named.matches(self.rules):
            return
        in_force = describe(self.rules)
        if named.binding:
            advice = "leave out -g, --slots and --decks"
            raise DealError(f"this is a save of {named}, not of {in_force}; {advice}")
        if self.choice.game is None and named.rules is None:
            raise DealError(f"this deal is for {named}; give their file with -g")
        if self.choice.game is None and self.choice.rules(named.rules) != self.rules:
            raise DealError(f"this deal is for {named}, not {in_force}; -g sets one game for all")
        self.warn(f"the input is for {named}, but the game in force is {in_force}")
