"""What counting alone says about a game: which cards can leave together, and whether all can."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from elevens.cards import rank_name
from elevens.rules.kinds import KindGroup, Kinds, kinds_of
from elevens.rules.model import Rules
from elevens.wording import joined

Counts = tuple[int, ...]  # cards of each kind

_MAX_TRIES = 150_000  # a fraction of a second


@dataclass(frozen=True)
class Escort:
    """Cards of the `escorted` kinds leave only in groups with a card of the kind `escort`.

    One escort takes at most `most` of them along. In Eighteens the escort is a court card.
    """

    escort: int
    escorted: frozenset[int]
    most: Fraction

    def spare(self, counts: Sequence[int]) -> Fraction:
        """How many more escorted cards the escorts among `counts` could take along."""
        return self.most * counts[self.escort] - sum(counts[kind] for kind in self.escorted)


def as_counts(group: KindGroup, kinds: Kinds) -> Counts:
    """A group as its number of cards of each kind."""
    return tuple(group.count(kind) for kind in range(len(kinds.copies)))


def escorts(kinds: Kinds) -> Iterator[Escort]:
    """Every kind that some other kinds cannot leave without."""
    groups = kinds.groups + kinds.parked_groups
    for escort in range(len(kinds.copies)):
        own = [group for group in groups if escort in group]
        others = {kind for group in groups if escort not in group for kind in group}
        if escorted := frozenset(kind for group in own for kind in group) - others - {escort}:
            most = max(
                Fraction(sum(kind in escorted for kind in group), group.count(escort))
                for group in own
            )
            yield Escort(escort, escorted, most)


def splits_into_groups(counts: Sequence[int], kinds: Kinds) -> bool | None:
    """Whether the cards divide into legal groups with none over; None if that is hard to tell."""
    moves = [as_counts(group, kinds) for group in kinds.groups + kinds.parked_groups]
    if any(e.spare(counts) < 0 for e in escorts(kinds)) or not _in_lattice(counts, moves):
        return False
    # Some group must take the highest card, so trying only those misses no division.
    by_highest = [[move for move in moves if _highest(move) == k] for k in range(len(counts))]
    seen = {tuple(counts)}
    stack = [tuple(counts)]
    tries = 0
    while stack:
        left = stack.pop()
        if not any(left):
            return True
        for move in by_highest[_highest(left)]:
            tries += 1
            rest = tuple(have - need for have, need in zip(left, move, strict=True))
            if min(rest) >= 0 and rest not in seen:
                seen.add(rest)
                stack.append(rest)
        if tries > _MAX_TRIES:
            return None
    return False


@lru_cache(maxsize=64)
def why_never_won(rules: Rules) -> str:
    """The reason that no deal of the game can be won, or "" if counting shows none."""
    if rules.cover:
        return ""
    kinds = kinds_of(rules)
    counts = kinds.count(card for card in rules.deck if card.rank not in rules.leave)
    grouped = {kind for group in kinds.groups + kinds.parked_groups for kind in group}
    if stuck := [kind for kind, count in enumerate(counts) if count and kind not in grouped]:
        return f"no legal group takes {_name(kinds, stuck, 'or')}"
    for escort in escorts(kinds):
        if escort.spare(counts) < 0:
            have, need = counts[escort.escort], sum(counts[kind] for kind in escort.escorted)
            return (
                f"{need} cards can leave only together with {_name(kinds, [escort.escort], 'or')}, "
                f"and the {have} of those take at most {int(escort.most * have)} with them"
            )
    if splits_into_groups(counts, kinds) is False:
        return "the deck does not divide into legal groups"
    return ""


def _name(kinds: Kinds, which: Sequence[int], conjunction: str) -> str:
    ranks = sorted({face.rank for kind in which for face in kinds.faces[kind]})
    return joined([rank_name(rank) for rank in ranks], conjunction)


def _highest(counts: Sequence[int]) -> int:
    return max(kind for kind, count in enumerate(counts) if count)


def _in_lattice(counts: Sequence[int], moves: Sequence[Counts]) -> bool:
    """Whether `counts` is a sum of moves if moves may also be subtracted.

    Every true division passes. This is the general form of "the ranks must sum to a multiple of
    15", which a search would be slow to find out.
    """
    rows = [list(move) for move in moves]
    left = list(counts)
    for kind in range(len(left)):
        pivot = [0] * len(left)
        for at, row in enumerate(rows):
            while row[kind]:  # Euclid's algorithm, on whole rows
                times = pivot[kind] // row[kind]
                pivot, row = row, [p - times * r for p, r in zip(pivot, row, strict=True)]
            rows[at] = row
        if pivot[kind]:
            times = left[kind] // pivot[kind]
            left = [have - times * p for have, p in zip(left, pivot, strict=True)]
        if left[kind]:
            return False
    return True
