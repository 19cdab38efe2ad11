"""The side cards: those whose groups share no kind with another, and so leave as soon as they show.

All that matters of them is how many of each kind are unseen, and not even which of two like kinds
is which. In Fifteens, two tens and a king dealt is the same *case* as two jacks and a queen. That
leaves 70 cases of the 625.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from elevens.rules.compiled import CompiledGame

MOST_CASES = 256  # as in rows.h


class _Supply(NamedTuple):
    """One kind of a side group."""

    need: int  # in the group
    copies: int
    unseen: int


_Case = tuple[tuple[_Supply, ...], ...]  # by group; sorted inside and out, so like cases are equal


class TooManyCasesError(Exception):
    """The side cards can lie in more than MOST_CASES ways."""


class Cases:
    """A game's cases, numbered in order of how many slots they take."""

    def __init__(self, game: CompiledGame) -> None:
        self.copies, self._slots = game.copies, game.rules.slots
        self._groups = [Counter(move.cards) for move in game.free]
        self._next: dict[_Case, Counter[_Case]] = {}
        waiting = [self._case(self.copies)]
        while waiting:
            if (case := waiting.pop()) not in self._next:
                self._next[case] = _after_one_card(case)
                waiting += self._next[case]
            if len(self._next) > MOST_CASES:
                raise TooManyCasesError
        self._cases = sorted(self._next, key=lambda case: (_showing(case), case))
        self._showing = [_showing(case) for case in self._cases]
        self._numbers = {case: number for number, case in enumerate(self._cases)}

    def number_of(self, unseen: Sequence[int]) -> int:
        """The case in which so many cards of each kind are unseen."""
        return self._numbers[self._case(unseen)]

    def fitting(self, layer: int) -> int:
        """How many cases fit the slots beside so many core cards."""
        return bisect_right(self._showing, self._slots - layer)

    def filling(self) -> tuple[int, ...]:
        """For each number of core cards, how many cases take just the other slots."""
        return tuple(self.fitting(n) - self.fitting(n + 1) for n in range(self._slots + 1))

    def draws(self) -> list[tuple[int, int, dict[int, int]]]:
        """Each case's number, its side cards unseen, and how many of them lead to which case.

        A case comes after all that it leads to.
        """
        found = []
        for case in sorted(self._cases, key=_unseen):
            steps = {self._numbers[after]: cards for after, cards in self._next[case].items()}
            found.append((self._numbers[case], _unseen(case), steps))
        return found

    def _case(self, unseen: Sequence[int]) -> _Case:
        return _in_order(
            [
                # Break (best blind: like cases):
                #   `_Supply(need, self.copies[kind], unseen[kind])`
                #   -> `_Supply(1, self.copies[kind], unseen[kind])`
                [_Supply(need, self.copies[kind], unseen[kind]) for kind, need in group.items()]
                for group in self._groups
            ]
        )


def _in_order(groups: Sequence[Sequence[_Supply]]) -> _Case:
    return tuple(sorted(tuple(sorted(group)) for group in groups))


def _unseen(case: _Case) -> int:
    return sum(supply.unseen for group in case for supply in group)


def _showing(case: _Case) -> int:
    """The side cards that have been dealt, less the groups that have left."""
    cards = 0
    for group in case:
        gone = min((copies - unseen) // need for need, copies, unseen in group)
        cards += sum(copies - unseen - gone * need for need, copies, unseen in group)
    return cards


def _after_one_card(case: _Case) -> Counter[_Case]:
    """The cases that one more side card can make, and how many cards make each."""
    found: Counter[_Case] = Counter()
    for at, group in enumerate(case):
        for place, supply in enumerate(group):
            if supply.unseen:
                groups = [list(each) for each in case]
                groups[at][place] = supply._replace(unseen=supply.unseen - 1)
                found[_in_order(groups)] += supply.unseen
    return found
