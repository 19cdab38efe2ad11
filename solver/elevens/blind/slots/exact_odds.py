"""Exact odds of the games without choices, by counting every order of the deck.

In such a game no kind is in two groups, so every order of moves ends alike: turn the cards one at
a time, take each group as it completes, and play ends when the cards left over fill the layout.

A *heap* is what remains of the kinds of one group: for each, (cards the group needs, cards
showing, cards unseen). Heaps that look alike have the same future whatever their kinds, so a
state is just a multiset of heaps. That keeps the states few enough to count.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import perm

from elevens.basics.errors import InputError
from elevens.blind.slots._orders import blocked_orders
from elevens.cards import Card
from elevens.rules.kinds import Kinds
from elevens.rules.model import Rules
from elevens.running.progress import Advance, Progress, ignore, no_progress

MOST_STATES = 12_000_000  # some seconds, and about 100 MB
# By decks; each is under a second. From a layout of one deck, few of the states that are allowed
# for can be reached.
_MOST_STATES_FOR_A_HINT = {1: 30_000_000, 2: 1_500_000}
_MOST_HEAPS = 30_000

_Heap = tuple[tuple[int, int, int], ...]
_NEVER = 1000  # what a heap "needs" of the cards that are in no group


class NotCountableError(InputError):
    """Exact odds are out of reach: choices matter, or there are too many states to count."""


@dataclass(frozen=True)
class ExactOdds:
    """How a game without choices ends, over every order of the deck."""

    rules: Rules
    distribution: Mapping[int, Fraction]  # the chance of each possible number of cards removed

    @property
    def win(self) -> Fraction:
        """The chance to win."""
        return self.distribution.get(self.rules.removed_in_a_win, Fraction(0))

    @property
    def mean_removed(self) -> Fraction:
        """The mean number of cards removed."""
        return sum((cards * chance for cards, chance in self.distribution.items()), Fraction(0))

    @property
    def no_first_move(self) -> Fraction:
        """The chance that the game is blocked as it is dealt."""
        return self.distribution.get(0, Fraction(0))


def exact_odds(
    rules: Rules, *, most_states: int = MOST_STATES, progress: Progress = no_progress
) -> ExactOdds:
    """The odds of a game without choices; NotCountableError, at once, if they are out of reach.

    >>> from elevens.rules.catalog import game
    >>> round(float(exact_odds(game("elevens")).win), 6)
    0.106886
    """
    with progress(len(rules.deck), "cards") as advance:
        return ExactOdds(rules, _endings(rules, (), rules.deck, most_states, advance))


def can_be_counted(rules: Rules, most_states: int) -> bool:
    """Whether `exact_odds` would answer for this game without choices, in so many states."""
    kinds = rules.kinds
    try:
        _all_draws(
            _heaps(kinds, kinds.count(()), kinds.count(rules.deck)), rules.slots, most_states
        )
    except NotCountableError:
        return False
    return True


def win_chance(rules: Rules, showing: Iterable[Card], unseen: Iterable[Card]) -> Fraction:
    """The chance to win from a layout, with the `unseen` cards in the stock in any order.

    Every other card counts as removed. It raises NotCountableError as `exact_odds` does.
    """
    most_states = _MOST_STATES_FOR_A_HINT[rules.decks]
    return ExactOdds(rules, _endings(rules, tuple(showing), tuple(unseen), most_states)).win


def _endings(
    rules: Rules,
    showing: Sequence[Card],
    unseen: Sequence[Card],
    most_states: int,
    advance: Advance = ignore,
) -> dict[int, Fraction]:
    """The chance of each number of cards removed in the end, in ascending order."""
    kinds = rules.kinds
    if rules.has_choices:
        raise NotCountableError(f"choices matter in {rules.title}")
    heaps = _heaps(kinds, kinds.count(showing), kinds.count(unseen))
    seen = len(rules.deck) - len(unseen)
    ends: list[tuple[int, Fraction]] = []
    if sum(map(_showing, heaps)) >= rules.slots:
        ends.append((seen - rules.slots, Fraction(1)))
    else:
        blocked = _blocked(heaps, rules.slots, len(unseen), most_states, advance)
        for dealt, orders in enumerate(blocked, 1):
            ends.append((seen + dealt - rules.slots, Fraction(orders, perm(len(unseen), dealt))))
    # A game that never blocks sees every card, and so ends the same way whatever their order.
    left = sum(_showing(_settled((n, up + down, 0) for n, up, down in heap)) for heap in heaps)
    ends.append((len(rules.deck) - left, Fraction(1) - sum(chance for _, chance in ends)))
    endings: dict[int, Fraction] = {}
    for removed, chance in sorted(ends):
        if chance:  # A layout that fills after the goal is reached is still a win.
            removed = rules.removed_in_a_win if removed >= rules.goal else removed
            endings[removed] = endings.get(removed, 0) + chance
    return endings


def _heaps(kinds: Kinds, showing: Sequence[int], unseen: Sequence[int]) -> list[_Heap]:
    idle = set(range(len(showing))).difference(*kinds.groups)
    heaps = [
        _settled((need, showing[kind], unseen[kind]) for kind, need in Counter(group).items())
        for group in kinds.groups
    ]
    return [*heaps, ((_NEVER, sum(showing[k] for k in idle), sum(unseen[k] for k in idle)),)]


def _settled(heap: Iterable[tuple[int, int, int]]) -> _Heap:
    """The heap once every group in it is taken."""
    kinds = list(heap)
    taken = min(up // need for need, up, _ in kinds)
    return tuple(sorted((need, up - taken * need, down) for need, up, down in kinds))


def _showing(heap: _Heap) -> int:
    return sum(up for _, up, _ in heap)


def _draws(heap: _Heap) -> Iterator[tuple[_Heap, int]]:
    """Each heap that one more card can make of this one, and how many cards do so."""
    for (need, up, down), alike in Counter(heap).items():
        if down:
            others = list(heap)
            others.remove((need, up, down))
            yield _settled([*others, (need, up + 1, down - 1)]), alike * down


def _all_draws(
    start: list[_Heap], slots: int, most_states: int
) -> dict[_Heap, list[tuple[_Heap, int]]]:
    """The draws of each heap that can arise; NotCountableError if those make too many states."""
    draws: dict[_Heap, list[tuple[_Heap, int]]] = {}
    states = [1] + [0] * (slots - 1)  # at most so many, by the number of cards showing
    for first, alike in Counter(start).items():
        reached, waiting = {first}, [first]
        while waiting and len(draws) <= _MOST_HEAPS:
            heap = waiting.pop()
            draws[heap] = list(_draws(heap)) if _showing(heap) < slots else []
            fresh = {after for after, _ in draws[heap]} - reached
            reached |= fresh
            waiting += fresh
        states = _with_heaps(states, map(_showing, reached), alike)
        if waiting or sum(states) > most_states:
            raise NotCountableError("there are too many states to count exactly")
    return draws


def _blocked(
    start: list[_Heap], slots: int, unseen: int, most_states: int, advance: Advance
) -> list[int]:
    draws = _all_draws(start, slots, most_states)
    number = {heap: index for index, heap in enumerate(draws)}
    return blocked_orders(
        [number[heap] for heap in start],
        [_showing(heap) for heap in draws],
        [[(number[after], cards) for after, cards in each] for each in draws.values()],
        slots,
        unseen,
        advance,
    )


def _with_heaps(states: list[int], sizes: Iterable[int], heaps: int) -> list[int]:
    """Count states, by cards showing, once they also hold a multiset of heaps of these sizes."""
    by_heaps = [states, *([0] * len(states) for _ in range(heaps))]
    for size in sizes:
        for held in range(heaps):
            for cards in range(size, len(states)):
                by_heaps[held + 1][cards] += by_heaps[held][cards - size]
    return by_heaps[heaps]
