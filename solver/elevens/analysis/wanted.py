"""Which deals `find` is asked for."""

from dataclasses import dataclass, field
from decimal import Decimal
from hashlib import sha256
from typing import NamedTuple

from elevens.analysis.ease import Scale
from elevens.analysis.versions import GRADES
from elevens.basics.english import joined, quoted
from elevens.basics.errors import InputError
from elevens.basics.naming import argument
from elevens.cards.numbers import LAST_NUMBER, check_number
from elevens.search.results import Limits

# A seed starts among the numbers of 15 digits, which spreadsheets and JavaScript still hold whole.
_SEEDED_STARTS = range(10**14, 9 * 10**14)


class Band(NamedTuple):
    """The eases from `low` to `high`, both included."""

    low: float
    high: float


@dataclass(frozen=True)
class Wanted:
    """`count` winnable deals from the number `first` on, looking at `max_deals` at most."""

    count: int
    grade: str | None = None
    fair: bool = False  # only deals that the blind player wins
    first: int = 1
    max_deals: int | None = None
    limits: Limits = field(default_factory=Limits)  # a deal left undecided is passed over
    solution: bool = False
    ease: Band | None = None
    shortest: bool = False  # count the fewest moves; a solution then has so many

    def __post_init__(self) -> None:
        check_number(self.first)
        if isinstance(self.grade, str):
            vars(self)["grade"] = self.grade.strip().lower()
        if self.count < 1 or (self.max_deals is not None and self.max_deals < 1):
            raise InputError("the number of deals must be at least 1")
        if self.grade not in (None, *GRADES):
            raise InputError(f"the grade must be {joined(GRADES, 'or')}, not {quoted(self.grade)}")

    def span(self, default: int) -> int:
        """How many deals there are to look at."""
        return min(self.max_deals or default, LAST_NUMBER + 1 - self.first)

    def admits(self, scale: Scale, ease: float) -> bool:
        """Whether a deal of this ease is of the grade, and in the band."""
        in_band = self.ease is None or self.ease.low <= ease <= self.ease.high
        return in_band and self.grade in (None, scale.grade(ease))

    def check_possible(self, scale: Scale) -> None:
        """Raise InputError if no ease in the band has the grade."""
        if self.ease and not any(self.admits(scale, each) for each in (*self.ease, scale.medium)):
            raise InputError(
                f"no {self.grade} deal has an ease of {self.ease.low:g} to {self.ease.high:g}: "
                f"easy is {scale.easy} or more, and hard is below {scale.medium}"
            )


def read_band(given: str | tuple[float, float]) -> Band:
    """A band from a pair of numbers, or from text in which either end may be left out.

    >>> read_band("0.2..0.4"), read_band("..35%")
    (Band(low=0.2, high=0.4), Band(low=0.0, high=0.35))
    """
    try:
        if isinstance(given, str):
            low, high = given.split("..")
            band = Band(_share(low.strip() or "0"), _share(high.strip() or "1"))
        else:
            band = Band(*map(float, given))
        if 0 <= band.low <= band.high <= 1:
            return band
    except (ValueError, TypeError, ArithmeticError):
        pass
    raise InputError(
        f"{argument('ease')} is LOW..HIGH, from 0 to 1 with the lower first, such as 0.2..0.4; "
        f"not {quoted(str(given))}"
    )


def seeded_start(seed: int) -> int:
    """The deal number at which a seed starts. It is fixed for ever, like the numbers themselves."""
    if type(seed) is not int or not 0 <= seed <= LAST_NUMBER:
        raise InputError(f"seeds run from 0 to {LAST_NUMBER}")
    scattered = int.from_bytes(sha256(str(seed).encode()).digest())
    return _SEEDED_STARTS[scattered % len(_SEEDED_STARTS)]


def _share(text: str) -> float:
    # In decimal, so that 57% is the very same number as 0.57.
    return float(Decimal(text[:-1]) / 100 if text.endswith("%") else Decimal(text))
