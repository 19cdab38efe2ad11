"""What a cutter is told besides its lines, and the one idea of a comment.

Whatever is no part of an entry, a cutter hands to `Context.heed` or `Context.pass_over`: comments,
titles, headers, the names of sheets. What they say goes with each later entry of that file.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from elevens.basics.english import quoted
from elevens.basics.errors import DealError, InputError, warn
from elevens.basics.naming import argument
from elevens.cards import Card, card_code, encode
from elevens.cards.spelling import SHORT_FORMS
from elevens.reading import limits
from elevens.reading.bulk._packer import Packer
from elevens.reading.labels import REDEALS, TOP_LAST, role_of
from elevens.reading.named_game import NamedGame, describe, from_comment, game_mentioned
from elevens.reading.options import GameChoice, ReadOptions
from elevens.rules.model import Rules

COMMENT = re.compile(r"\s*(?:#(?!\d|N/A|[A-Z/0]+[!?])|//|/\*|```)")  # #7 is an id, #REF! a fault
_BACKWARDS = re.compile(r"(?i)\b(?:reversed? order|in reverse|from the right|right to left)\b")
_COUNT = re.compile(r"[#/*\s]*([\w ]{4,30}?) ?[:=] ?(\d)[*/\s]*")
_PYSOL = re.compile(r"(?i)\bpy ?sol(?!(?:fc)?: ?(?:ms|#)?\d)")
_MOST_WARNINGS = 20


@dataclass(frozen=True)
class Said:
    """What the words around an entry say of it. Each string is a place, and what it does."""

    game: NamedGame | None = None
    mention: str = ""  # of a game, which it does not name for sure
    top_last: str = ""
    pysol: str = ""  # whose numbers are not ours
    redeals: tuple[str, str] | None = None  # a label, and its count
    filed_as: NamedGame | None = None  # by its file's name, which even a mention puts in doubt

    @property
    def likely_game(self) -> NamedGame | None:
        """The game that is named, if nothing speaks against it."""
        return self.game or (None if self.mention else self.filed_as)


NOTHING_SAID = Said()


class Reading:
    """One call's reading: what the user chose, and the warnings given."""

    def __init__(
        self,
        choice: GameChoice,
        options: ReadOptions,
        deck: Sequence[Card] | None = None,
        fallback: NamedGame | None = None,
    ) -> None:
        """`deck` is that of a table game, to which no solitaire's rules apply.

        `fallback` is the game of an entry that names none.
        """
        self.choice, self.options, self.table_deck = choice, options, deck
        self.usual = choice.rules(fallback.rules if fallback else None)
        self._last_asked = NOTHING_SAID, False, self.usual
        self._last_packer: tuple[Rules, Packer] | None = None
        self._warned: set[str] = set()

    def rules_for(self, said: Said, numbered: bool = False) -> Rules:
        """An entry's game: the user's, or else its own. DealError if that is in doubt."""
        if self._last_asked[:2] != (said, numbered):  # most entries are like the one before
            self._last_asked = said, numbered, self._rules_for(said, numbered)
        return self._last_asked[2]

    def _rules_for(self, said: Said, numbered: bool) -> Rules:
        named, game = said.likely_game, argument("game")
        is_chosen = self.choice.game is not None
        is_forced = numbered and (is_chosen or self.table_deck)
        if is_forced and named and named.rules and named.rules.deck != tuple(self.deck(self.usual)):
            raise DealError(f"this is a number of {named}, whose deck is not the one in force")
        if self.table_deck or not named:
            if said.mention and not (is_chosen or self.table_deck):
                advice = f"say which game to play with {game}, or in the file as # game: NAME"
                raise DealError(f"{said.mention}; {advice}")
            return self.usual
        if not (is_chosen or named.rules):
            raise DealError(f"this deal is for {named}; {named.advice()}")
        rules = self.usual if is_chosen else self.choice.rules(named.rules)
        if named.binding and not named.matches(rules):
            advice = f"leave out {game}, {argument('slots')} and {argument('decks')}"
            raise DealError(f"this is a save of {named}, not of {describe(rules)}; {advice}")
        if not named.matches(rules):
            self.warn(f"the input is for {named}, but the game in force is {describe(rules)}")
        return rules

    def likely_rules(self, said: Said) -> Rules:
        """As `rules_for`, for where a doubt is not yet to be raised."""
        named = said.game or said.filed_as
        try:
            return self.choice.rules(named.rules) if named else self.usual
        except InputError:
            return self.usual

    def deck(self, rules: Rules) -> Sequence[Card]:
        """The cards of a whole deal."""
        return self.table_deck or rules.deck

    def packer(self, rules: Rules) -> Packer:
        """The compiled reader for a game's deck."""
        if self._last_packer is None or self._last_packer[0] is not rules:
            self._last_packer = rules, _packer(rules, self.options)
        return self._last_packer[1]

    def warn(self, message: str) -> None:
        """Say what was passed over, once. After many, the last says that there are more."""
        if len(self._warned) >= _MOST_WARNINGS and message not in self._warned:
            message = f"there are more than {_MOST_WARNINGS} warnings; the others are not shown"
        if message not in self._warned:
            self._warned.add(message)
            warn(message)


@lru_cache(maxsize=32)
def _packer(rules: Rules, options: ReadOptions) -> Packer:
    cards, scheme = SHORT_FORMS, options.scheme
    if scheme:  # of which only the plainest are read in bulk: one short integer a card
        numbered = () if scheme.digits or scheme.integers_a_card > 1 else scheme.cards.items()
        cards = {str(number): card for (number,), card in numbered if number < 1000}
    forms = {
        spelt.encode(): card_code(card)
        for form, card in cards.items()
        if card.suit or not rules.suited_ranks
        for spelt in (form, form.lower(), form.capitalize(), form + "\ufe0f")
    }
    return Packer(forms, encode(rules.deck), options.is_top_last, rules.has_piles)


class Context:
    """One input's reading."""

    def __init__(
        self, reading: Reading, located: Callable[[str], str] = str, said: Said = NOTHING_SAID
    ) -> None:
        self.reading, self.options, self._located = reading, reading.options, located
        self.in_bulk = False  # whether whole deals may be yielded as `PackedLines`
        self.is_a_layout = False  # whether the input was given as one, so that 7 is a card
        self.spare_lines: float = limits.MAX_UNUSED_LINES
        self.known_roles: dict[object, object] = {}  # for `roles_of_record`
        self.say(said)

    def say(self, said: Said) -> None:
        """Take this for what is said of the entries to come."""
        self.said, self.rules = said, self.reading.likely_rules(said)
        self.deck = self.reading.deck(self.rules)
        self.size = len(self.deck)

    def skip(self, cost: float = limits.COST_OF_AN_EMPTY_ROW) -> None:
        """Count a line that is part of no entry. A small packed file may have millions."""
        self.spare_lines -= cost
        if self.spare_lines < 0:
            raise DealError(f"over {limits.MAX_UNUSED_LINES:,} of its lines are part of no deal")

    def heed(self, place: str, text: str, may_name: bool = True) -> None:
        """Take note of words that are no part of an entry. Unless `may_name`, they only mention."""
        self.skip(1)
        if self.hides_a_deal(place, text):
            return
        if (said := self._heard(place, text, may_name)) != self.said:
            self.say(said)

    def skips_if_idle(self, comment: str) -> bool:
        """Whether `heed` would do no more than count a comment, which is then done."""
        if self.spare_lines < 1 or self._holds_a_deal(comment):
            return False
        if is_idle := self._heard("", comment, may_name=True) is self.said:
            self.skip(1)
        return is_idle

    def _heard(self, place: str, text: str, may_name: bool) -> Said:
        said, text = self.said, text[:400]
        if len(text) < 4:
            return said
        if TOP_LAST.search(text) or _BACKWARDS.search(text):
            said = replace(said, top_last=place)
        if (count := _COUNT.fullmatch(text)) and role_of(count[1]) in REDEALS:
            said = replace(said, redeals=(count[1], count[2]))
        named = from_comment(text)
        if named and may_name:
            said = replace(said, game=named, mention="")
        elif mention := game_mentioned(text, self.rules):
            said = replace(said, mention=f"{place} mentions {mention}")
        elif _PYSOL.search(text) and not said.game:
            said = replace(said, pysol=place)
        return said

    def pass_over(self, place: str, text: str, why: str = "is part of no deal") -> None:
        """As `heed`, with a warning: for what might have been meant to be read."""
        self.warn(f"{place} {why}, and is not read: {quoted(text.strip())}")
        self.heed(place, text[: self.size - 1] if self._holds_a_deal(text) else text)

    def hides_a_deal(self, place: str, text: str) -> bool:
        """Whether unread text has most of a deal, which gets a warning."""
        if found := self._holds_a_deal(text):
            self.warn(f"{place} has a deal's worth of cards that are not read")
        return found

    def _holds_a_deal(self, text: str) -> bool:
        if len(text) < self.size:
            return False
        tokens = self.options.scan(text[: limits.MAX_DEAL_CHARACTERS])
        stretches = groupby(isinstance(token, Card) for token in tokens)
        runs = [len(list(stretch)) for are_cards, stretch in stretches if are_cards]
        cards = sum(runs) if 2 * sum(runs) > len(tokens) else max(runs, default=0)
        return 4 * cards > 3 * self.size  # among few other words, or all in a row

    def warn(self, message: str) -> None:
        """Say what was passed over in this input."""
        self.reading.warn(self._located(message))

    def is_just_a_deal(self, line: str) -> bool:
        """Whether a line is plainly a whole deal, which no option could make a header or a row."""
        options = self.options
        if options.cards or options.column or options.id_column or self.reading.table_deck:
            return False
        return bool(self.reading.packer(self.rules).pack(line.encode(errors="replace")))

    def packer(self) -> Packer | None:
        """The compiled reader, unless something that was said keeps a line from being plain."""
        said = self.said
        if (
            not self.in_bulk
            or said.pysol
            or said.redeals
            or (said.top_last and not self.options.is_top_last)
        ):
            return None
        try:
            return self.reading.packer(self.reading.rules_for(said, numbered=True))
        except DealError:
            return None
