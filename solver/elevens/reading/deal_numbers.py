"""Deal numbers as people write them: 8, 1..1000, ms:617, pysol:#1234 5678."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from math import prod, ulp

from elevens.basics.english import quoted
from elevens.basics.errors import DealError
from elevens.cards._shuffle import numbered_rows
from elevens.cards.memo import remembered
from elevens.cards.numbers import LAST_NUMBER
from elevens.cards.pysol_numbers import LAST_MS_NUMBER, LAST_PYSOL_NUMBER, pysol_deal
from elevens.cards.schemes import TREYS_CARDS
from elevens.cards.spelling import cleaned

ZEROS_FOR_DIGITS = str.maketrans("123456789", "0" * 9)  # makes the names of a series alike
_BOUNDS = {
    "": (0, LAST_NUMBER),
    "ms:": (1, LAST_MS_NUMBER),
    "pysol:": (1, LAST_PYSOL_NUMBER),
    "pysol:ms": (1, LAST_MS_NUMBER),
}
_LONGEST = 100  # characters; a longer run of digits is cards
_PREFIX = re.compile(r"(?:pysol(?:fc)?:#?(?:ms:?)?|ms:?(?=[#\d])|ms:)#?")
_DOTS = re.compile(r"\.{2,3}")
_ANY_NUMBER = re.compile(r"[-#]?\d[\d_,]*(?:[.,]\d+)?(?:e\+?\d+)?")
_FAULTY_RANGE = re.compile(r"\d+ ?[-–:] ?\d+|\.\.\d+")
_DIGITS = re.compile(r"\d+(?:_\d+)*(?:\.00?)?")  # 8.0 is 8, but 8.000 may be 8000
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?e\+?\d+")
_SPREADSHEET_DIGITS, _PYSOL_DIGITS = 15, 20
_BY_CHANCE = 5_000  # one list in so many of true numbers may be taken for rounded
_FEWEST_RANKS, _HIGH_ACE = 9, 14
_THREE_DIGIT_KING = 134
_JOKERS = 2
_TREYS_NUMBERS = frozenset(map(str, TREYS_CARDS))


@dataclass(frozen=True)
class DealRange:
    """Consecutive numbers of one numbering, which is named by the prefix of their ids."""

    prefix: str
    first: int
    last: int
    cut: int = 0  # so many cards go from the start of each shuffle to its end

    @property
    def count(self) -> int:
        """How many deals there are."""
        return self.last - self.first + 1

    def deals(self, deck: bytes) -> Iterator[tuple[str, bytes]]:
        """Each deal's id and card codes, from the codes of a fresh deck."""
        for number in range(self.first, self.last + 1):
            if self.prefix:
                cards = pysol_deal(deck, number, "ms" in self.prefix)
                yield f"{self.prefix}{number}", cards[self.cut :] + cards[: self.cut]
            else:
                yield str(number), numbered_rows(deck, number, 1)


def means_numbers(text: str) -> bool:
    """Whether the text is a deal number or a range, or a failed attempt at one."""
    try:
        return parse_range(text) is not None
    except DealError:
        return True


@remembered
def parse_range(text: str) -> DealRange | None:
    """The number or range in the text; None if it is something else, DealError if it is faulty."""
    if len(text) > _LONGEST:
        return None
    if text.isdecimal() and len(text) < _PYSOL_DIGITS:  # most lines of a list
        return DealRange("", int(text), int(text))
    plain = cleaned(text).strip().strip("\"',;").strip().lower()
    if plain[:1].isalpha() and plain[0] not in "mp":  # cards or words, and no ms: or pysol:
        return None
    if _PREFIX.match(unspaced := "".join(plain.split())):
        plain = unspaced
    prefix, rest = _split_prefix(plain)
    ends = [end.strip() for end in _DOTS.split(rest)]
    if not prefix and not _ANY_NUMBER.fullmatch(ends[0]):
        if _FAULTY_RANGE.fullmatch(plain):
            raise DealError(f"{quoted(text)}: a range is written FIRST..LAST, as in 1..1000")
        return None
    if not prefix and len(ends) == 1 and "," in rest and "e" not in rest:
        if _THOUSANDS.fullmatch(rest):
            raise DealError(f"{quoted(text)} may be a number or a list; write it without commas")
        return None
    if len(ends) > 2 or not all(ends):
        form = "a range is written FIRST..LAST" if len(ends) > 1 else "the number is missing"
        raise DealError(f"{quoted(text)}: {form}, as in {prefix}1..1000")
    other, last_end = _split_prefix(ends[-1])
    if other not in ("", prefix) and (prefix, other) != ("pysol:ms", "ms:"):
        raise DealError(f"{quoted(text)}: the two ends are in different numberings")
    if len(ends) > 1 and any(map(_ROUNDED.fullmatch, (ends[0], last_end))):
        raise DealError(f"{quoted(text)}: write every digit, as in {prefix}1..1000000")
    first = _number(prefix, ends[0])
    last = first if last_end == ends[0] else _number(prefix, last_end)
    if first > last:
        raise DealError(f"the range {text.strip()} runs backwards; try {prefix}{last}..{first}")
    return DealRange(prefix, first, last)


def may_be_cards(texts: Sequence[str], deck_size: int) -> bool:
    """Whether a list of integers, which would else be deal numbers, looks like a deck."""
    if are_treys_cards(texts):
        return True
    if not all(text.isdecimal() and len(text) < 4 for text in texts):
        return False
    numbers = list(map(int, texts))
    different = set(numbers)
    if len(numbers) >= 2 * len(different) >= 2 * _FEWEST_RANKS and max(numbers) <= _HIGH_ACE:
        return True  # ranks or points, of any number of decks
    if not deck_size - 4 <= len(numbers) <= 2 * deck_size + 4:
        return False
    if len(numbers) == deck_size and any(_are_suits_and_ranks(numbers, base) for base in (10, 100)):
        return True
    highest = _THREE_DIGIT_KING if len(numbers) == deck_size else max(deck_size, 52) + _JOKERS
    is_rising = numbers == sorted(different)
    return max(numbers) <= highest and len(different) >= _FEWEST_RANKS and not is_rising


def are_treys_cards(texts: Sequence[str]) -> bool:
    """Whether the integers are that library's cards, which no list of deals is by chance."""
    return len(texts) >= _FEWEST_RANKS and _TREYS_NUMBERS.issuperset(texts)


def _are_suits_and_ranks(numbers: Sequence[int], base: int) -> bool:
    """Whether the numbers are such as 101 to 113, 201 to 213, and so on to 413."""
    highs, lows = {number // base for number in numbers}, {number % base for number in numbers}
    return 4 in (len(highs), len(lows)) and len(highs) * len(lows) == len(set(numbers)) > 20


def is_small(text: str) -> bool:
    """Whether the text is a whole number that could count cards or rows."""
    return text.isdecimal() and len(text) < 10


def counts_up(texts: Sequence[str]) -> bool:
    """Whether the texts are whole numbers, each one more than the last."""
    if not all(map(is_small, texts)):
        return False
    return len(texts) > 1 and all(int(b) == int(a) + 1 for a, b in pairwise(texts))


def rounded_numbers(texts: Iterable[str]) -> set[str]:
    """The long numbers among these, if a spreadsheet or a float has left its mark on them all.

    >>> rounded_numbers(["8", "12484011906920800000"]), rounded_numbers(["12484011906920812345"])
    ({'12484011906920800000'}, set())
    """
    long = {
        text: int(match[1])
        for text in texts
        if (match := re.fullmatch(r"(?i)(?:pysol:)?([1-9]\d{15,19})", text))
    }
    numbers = set(long.values())
    if all(len(str(number).rstrip("0")) < _SPREADSHEET_DIGITS - 2 for number in numbers):
        return set()  # they were chosen round
    in_a_sheet = {number: 10 ** (len(str(number)) - _SPREADSHEET_DIGITS) for number in numbers}
    in_a_float = {number: int(max(1, ulp(number))) for number in numbers}
    printed = all(int(Decimal(repr(float(number)))) == number for number in numbers)
    for steps in (in_a_sheet, in_a_float):
        fit = all(number % step == 0 for number, step in steps.items())
        if (fit or (printed and steps is in_a_float)) and prod(steps.values()) > _BY_CHANCE:
            return set(long)
    return set()


def _split_prefix(text: str) -> tuple[str, str]:
    match = _PREFIX.match(text)
    if not match:
        return "", text
    prefix = "ms:"
    if "pysol" in match[0]:
        prefix = "pysol:ms" if "ms" in match[0] else "pysol:"
    return prefix, text[match.end() :].removeprefix("#")


def _number(prefix: str, text: str) -> int:
    if _ROUNDED.fullmatch(text):
        raise DealError(
            f"{text.upper()} is a number as a spreadsheet or a float rounds it, and its last "
            "digits may be lost; write every digit, in a column formatted as text"
        )
    if prefix or _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    if text.startswith("#"):
        raise DealError(f"{quoted(text)} does not say whose number it is; try pysol:{text[1:]}")
    lowest, highest = _BOUNDS[prefix]
    span = f"{prefix or 'deal'} numbers run from {lowest} to {highest}"
    if not _DIGITS.fullmatch(text):
        raise DealError(f"{quoted(text)} is not a deal number; {span}")
    number = int(text.partition(".")[0])
    if not prefix and len(text) == _PYSOL_DIGITS and text.startswith("0"):
        raise DealError(f"{text} is padded as PySolFC's are; write pysol:{text} or {number}")
    if "." in text and number >= 10**_SPREADSHEET_DIGITS:
        raise DealError(f"{text} was kept as a decimal fraction, which loses its last digits")
    if not lowest <= number <= highest:
        theirs = not prefix and number <= LAST_PYSOL_NUMBER
        advice = f"; if it is from PySolFC, write pysol:{number}" if theirs else ""
        raise DealError(f"{quoted(text)} is out of range: {span}{advice}")
    return number
