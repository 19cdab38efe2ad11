"""The forms in which rules describe legal groups: whether cards match one, and its words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from elevens.basics.english import joined
from elevens.cards import RANKS, Card, rank_name

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MOST_JUDGED = 4096


@dataclass(frozen=True)
class Part:
    """From `fewest` to `most` cards (None: any number) of `ranks`, with further conditions."""

    ranks: tuple[int, ...]
    fewest: int
    most: int | None
    total: int | None = None  # their ranks sum to this
    exactly: bool = False  # they are `ranks` itself, card for card
    alike: bool = False  # they are of one rank
    different: bool = False  # no two are of one rank

    def accepts(self, ranks: Sequence[int]) -> bool:
        """Whether cards of these ranks, in ascending order, make this part."""
        if self.exactly:
            return tuple(ranks) == self.ranks
        return (
            self.fewest <= len(ranks) <= (self.most or len(ranks))
            and all(rank in self.ranks for rank in ranks)
            and self.total in (None, sum(ranks))
            and not (self.alike and len(set(ranks)) > 1)
            and not (self.different and len(set(ranks)) < len(ranks))
        )

    def __str__(self) -> str:
        if self.exactly:
            return "-".join(map(rank_name, self.ranks))
        named = "" if self.ranks == RANKS else _name_ranks(self.ranks)
        if self.alike:
            return f"{number_word(self.fewest)} of a rank" + (f" among {named}" if named else "")
        count = number_word(self.fewest)
        if self.most != self.fewest:
            count += f" to {number_word(self.most)}" if self.most else " or more"
        noun = "card" if self.most == 1 else "cards"
        words = f"{count} of {named}" if named else f"{count} {noun}"
        if self.different:
            words += " of different ranks"
        return words if self.total is None else f"{words} that sum to {self.total}"


@dataclass(frozen=True)
class GroupForm:
    """One way to make a legal group: the cards of all its parts, taken together."""

    parts: tuple[Part, ...]
    same_suit: bool = False
    park: bool = False  # the cards go one by one to the reserve, and leave it together

    def accepts(self, cards: Sequence[Card]) -> bool:
        """Whether these cards, in any order, are such a group."""
        if self.same_suit and len({card.suit for card in cards}) > 1:
            return False
        ranks = tuple(sorted([card.rank for card in cards]))
        if (fits := self._judged.get(ranks)) is None:
            fits = _share_out(list(ranks), self.parts)
            if len(self._judged) < _MOST_JUDGED:
                self._judged[ranks] = fits
        return fits

    @cached_property
    def _judged(self) -> dict[tuple[int, ...], bool]:
        """Whether some ranks fit, as a file of levels has the same moves often."""
        return {}

    def __str__(self) -> str:
        words = " with ".join(map(str, self.parts))
        if self.parts[0].most == 1 and len(self.parts) == 1:
            words += " alone"
        if self.same_suit:
            words += " in one suit"
        return f"{words}, parked one by one" if self.park else words


def _share_out(ranks: list[int], parts: Sequence[Part]) -> bool:
    """Whether the sorted ranks can be divided among the parts."""
    first, *others = parts
    if not others:
        return first.accepts(ranks)
    for size in range(first.fewest, min(first.most or len(ranks), len(ranks)) + 1):
        for chosen in filter(first.accepts, set(combinations(ranks, size))):
            rest = list(ranks)
            for rank in chosen:
                rest.remove(rank)
            if _share_out(rest, others):
                return True
    return False


def number_word(count: int) -> str:
    """A small count as a word."""
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _name_ranks(ranks: Sequence[int]) -> str:
    if len(ranks) > 2 and ranks[-1] - ranks[0] == len(ranks) - 1:
        return f"{rank_name(ranks[0])}–{rank_name(ranks[-1])}"
    return joined([rank_name(rank) for rank in ranks], "or")
