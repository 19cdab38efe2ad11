"""What the AP Elevens Lab prints, line by line. Its simulation, with debugging on, prints this:

    size = 52                              a Deck, before the first game only
    Undealt cards:
    5 of hearts (point value = 5), ...
    Dealt cards:
    ----------
    0: 5 of hearts (point value = 5)       a Board, after the deal and after each move
    1: null
    Games won:    2                        the Totals
    Games played: 5
    Percent won:  40.0%

Students and their consoles print much else between those, and each such line is a Remark.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from elevens.cards import Card
from elevens.cards.names import SUIT_WORDS
from elevens.cards.spelling import Gap, Stray, Token, cleaned, scan

WHOLE_NUMBER = r"\d{1,3}(?:[,._' ]\d{3}){1,6}(?!\d)|\d{1,20}"  # 1000 or 1,000
GAME_COMMENT = "# game:"  # as we write it above decks

# What a console puts before a line: Ant's [java], a time, a prompt, jGRASP's drawn margin.
_MARGIN = re.compile(
    r"(?:\s|\[(?:java|exec|INFO|[\d:.,/ TZ-]{8,30})\]|[\d-]{10}T[\d:.]{8,18}Z|>|MM§M|[ÏÎ§«»¼©])*"
)
_SLOT = re.compile(r"(\d{1,3}) ?:(.{1,100})")
_POINT_VALUE = re.compile(r"(?i)[(\[] ?(?:point ?value|points?|value)? ?[=:]? ?(\d{1,3}) ?[)\]]")
_JOINED_SUIT = re.compile(rf"(?i)(?:of)?({'|'.join(SUIT_WORDS.values())})")  # 10ofspades
_SIZE = re.compile(r"(?i)size ?= ?(\d{1,4})\b")
_HEADING = re.compile(r"(?i)(undealt|dealt) cards ?:")
# The field of Totals that each label fills. The first two are the lab's own.
_COUNTED = {
    "games won": "won",
    "games played": "played",
    "games lost": "lost",
    "wins": "won",
    "losses": "lost",
    "total games": "played",
}
# A count, and not the start of a share: "Wins: 10.7%" and "Wins: 11%" are none.
_COUNT = re.compile(
    rf"(?i)\b({'|'.join(_COUNTED)})\s{{0,9}}[:=]\s{{0,20}}({WHOLE_NUMBER})(?![.,]?\d| ?%)"
)
_PERCENT = re.compile(r"(?i)\bpercent won ?[:=]\s{0,20}(\d{1,9}(?:[.,]\d{1,20})?) ?%")
_CRASH = re.compile(r'Exception in thread "[^"]{0,40}" (?:\w+\.)*(\w+)')


class Slot(NamedTuple):
    """What a board shows in one place."""

    text: str
    holds: Token
    points: int | None


@dataclass(slots=True)
class Board:
    """The slots, in order. One that lost its first lines does not start `from_zero`."""

    line: int
    from_zero: bool
    slots: list[Slot] = field(default_factory=list)
    times: int = 1  # how often it was printed in a row

    @property
    def cards(self) -> list[Card | None]:
        """The card in each slot, or None."""
        return [slot.holds if isinstance(slot.holds, Card) else None for slot in self.slots]


@dataclass
class Deck:
    """The text under each of its headings, "undealt" and "dealt", and the size that it states."""

    line: int
    size: int | None = None
    sections: dict[str, str] = field(default_factory=dict)
    points: dict[int, int] = field(default_factory=dict)  # by rank

    def listed(self, heading: str) -> list[Token]:
        """The cards under a heading."""
        return scan(self.sections.get(heading, ""))

    @property
    def order(self) -> list[Token]:
        """All its cards, in dealing order."""
        return self.listed("dealt") + self.listed("undealt")


@dataclass
class Totals:
    """The counts at the end of a run. What was not printed is None."""

    line: int
    won: int | None = None
    played: int | None = None  # as printed, or else the wins and the losses together
    percent: str | None = None  # as printed, since its decimals tell how it was rounded
    lost: int | None = None
    are_the_labs: bool = False  # in its own words; any game may print its Wins: beside a deal


class Crash(NamedTuple):
    """An exception that ended the program."""

    line: int
    name: str


class Remark(NamedTuple):
    """Any other line."""

    line: int
    text: str


Printout = Board | Deck | Totals | Crash | Remark


def printouts(lines: Iterable[tuple[int, str]]) -> Iterator[Printout]:
    """The printouts in these numbered lines. Every line that is not blank is part of one."""
    reader = _Reader()
    for number, text in lines:
        if text and not text.isspace():
            reader.take(number, text)
            if reader.finished:
                yield from reader.finished
                reader.finished.clear()
    if reader.open:
        yield reader.open


def whole_number(text: str) -> int:
    """The value of a WHOLE_NUMBER."""
    return int(re.sub(r"\D", "", text))


class _Reader:
    """Adds each line to the printout that is open, or finishes that one and opens the next."""

    def __init__(self) -> None:
        self.open: Board | Deck | Totals | None = None
        self.finished: list[Printout] = []
        self._next_slot = 0
        self._heading = ""  # under which the open deck is listing cards
        self._size: tuple[int, int] | None = None  # the line above was "size = N": its number, N
        self._labels: set[str] = set()  # those of the open totals
        self._printed: dict[str, object] = {}  # and the fields that they gave

    def take(self, number: int, text: str) -> None:
        size, self._size = self._size, None
        if len(text) < 200 and (numbered := _numbered_slot(text)):
            self._take_slot(number, *numbered)
            return
        bare = _without_margin(text)
        line = cleaned(bare).strip()
        if line.startswith(GAME_COMMENT):  # it ends the deck above, and stands before the next
            self._begin(None)
        if heading := _HEADING.search(line):
            self._take_heading(number, heading, size)
        elif _COUNT.search(line) or _PERCENT.search(line):
            self._take_totals(number, line)
        elif crash := _CRASH.search(line):
            self._begin(None)
            self.finished.append(Crash(number, crash[1]))
        elif isinstance(self.open, Deck) and self._heading and _lists_cards(_plain_cards(line)):
            self.open.sections[self._heading] += f" {_plain_cards(line)}"
            slots = map(_slot, bare.split(",")[:2])
            self.open.points |= points_by_rank(slots)
        else:
            if stated := _SIZE.search(line):
                self._size = number, int(stated[1])
            if isinstance(self.open, Deck) and self._heading == "dealt":
                self._heading = ""  # cards that are named further on are not the deck's
            self.finished.append(Remark(number, line))

    def _begin(self, printout: Board | Deck | Totals | None) -> None:
        if self.open:
            self.finished.append(self.open)
        self.open = printout

    def _take_slot(self, number: int, index: int, slot: Slot) -> None:
        if not isinstance(self.open, Board) or index != self._next_slot:
            self._begin(Board(number, from_zero=index == 0))
        assert isinstance(self.open, Board)
        self.open.slots.append(slot)
        self._next_slot = index + 1

    def _take_heading(
        self, number: int, heading: re.Match[str], size: tuple[int, int] | None
    ) -> None:
        self._heading = heading[1].lower()
        if stated := _SIZE.search(heading.string, 0, heading.start()):
            size = number, int(stated[1])
        if not isinstance(self.open, Deck) or self._heading in self.open.sections:
            self._begin(Deck(size[0] if size else number))
        assert isinstance(self.open, Deck)
        if size:
            self.open.size = size[1]
        self.open.sections[self._heading] = _plain_cards(heading.string[heading.end() :])

    def _take_totals(self, number: int, line: str) -> None:
        found = [(match[1].lower(), whole_number(match[2])) for match in _COUNT.finditer(line)]
        for label, value in [*found, *(("percent", text) for text in _PERCENT.findall(line))]:
            name = _COUNTED.get(label, label)
            # Another label may say the same again; anything else begins the next run's totals.
            is_next = label in self._labels or self._printed.get(name, value) != value
            if is_next or not isinstance(self.open, Totals):
                self._begin(Totals(number))
                self._labels, self._printed = set(), {}
            totals = self.open
            assert isinstance(totals, Totals)
            self._labels.add(label)
            self._printed[name] = value
            setattr(totals, name, value)
            totals.are_the_labs = self._labels >= {"games won", "games played"}
            if "played" not in self._printed and totals.won is not None and totals.lost is not None:
                totals.played = totals.won + totals.lost


def points_by_rank(slots: Iterable[Slot]) -> dict[int, int]:
    """The point values that these slots show."""
    return {
        slot.holds.rank: slot.points
        for slot in slots
        if isinstance(slot.holds, Card) and slot.points is not None
    }


@lru_cache(maxsize=4096)  # a log has only some 500 different lines of boards
def _numbered_slot(text: str) -> tuple[int, Slot] | None:
    match = _SLOT.fullmatch(_without_margin(text).rstrip())
    return (int(match[1]), _slot(match[2])) if match else None


def _slot(text: str) -> Slot:
    cards = _plain_cards(text).strip()
    tokens = scan(cards)
    holds = tokens[0] if len(tokens) == 1 and tokens[0] is not Gap.UNKNOWN else Stray(cards)
    points = _POINT_VALUE.search(text)
    return Slot(cards, holds, int(points[1]) if points else None)


def _without_margin(text: str) -> str:
    return _MARGIN.sub("", re.sub(r"\x1b\[[0-9;]*m|[\x00\x1a\ufeff]", "", text), count=1)


def _plain_cards(text: str) -> str:
    """The text with its cards in a spelling that `scan` knows, and without their point values."""
    spaced = _JOINED_SUIT.sub(r" \1", _POINT_VALUE.sub(" ", cleaned(text)))
    return " ".join(spaced.split())


def _lists_cards(line: str) -> bool:
    """Whether a line below a deck's heading is of its cards, and not other output."""
    if line.startswith("#"):
        return False
    tokens = scan(line)
    cards = [token for token in tokens if isinstance(token, Card)]
    return len(cards) == len(tokens) or any(card.suit for card in cards)
