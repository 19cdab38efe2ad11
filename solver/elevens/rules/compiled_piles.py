"""A game with piles as its engine reads it: the only place that says which shortcuts hold.

| Shortcut                                            | Among the house rules, it holds         |
|-----------------------------------------------------|-----------------------------------------|
| a free card of the layout is taken at once          | always; for the fewest moves, if in the |
|                                                     | goal                                    |
| plans, and the cards that they doom                 | always: `overlap` adds pairs, and a     |
|                                                     | closed stock has none within the talon  |
| a pair of the layout that has failed is ruled out   | always; for the fewest moves, if in the |
|                                                     | goal                                    |
| so is one that takes a card of the talon            | if `keeps_in_step`, or in the last pass |
| free cards of the stock are as good as gone         | if `keeps_in_step`                      |
| the talon is cancelled with hindsight               | if `keeps_in_step`                      |
| an earlier time can do all that a later one can     | if `keeps_in_step`; else an earlier     |
|                                                     | pass can, at the same cursor            |
| any time is as good as another, and nothing is dug  | if `keeps_in_step`, with endless redeals|
| crowded ranks leave cards over                      | always                                  |
| a verdict is found by choosing partners, not moves  | if `partners_decide`                    |
| the most removed, by choosing the cards that stay   | if so, and the goal is every card       |
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations

from elevens.rules.piles import PileRules


@dataclass(frozen=True, eq=False)
class CompiledPiles:
    """What follows from the rules, whatever the deal."""

    rules: PileRules
    # These two affect only the speed of `chooses_what_stays`.
    least_width: int = 11  # with fewer cards open, lines are so few that moves are the quicker way
    first_look: int = 100  # nodes of moves come first, which settle a deal that sticks early

    @cached_property
    def partners(self) -> dict[int, frozenset[int]]:
        """For each rank of the deck, the ranks with which it pairs."""
        pairs = self.rules.pairs | {(high, low) for low, high in self.rules.pairs}
        return {
            rank: frozenset(other for one, other in pairs if one == rank)
            for rank in self.rules.ranks
        }

    @cached_property
    def buried_by(self) -> dict[int, frozenset[int]]:
        """For each slot, all those that must be empty before it is open."""
        found: dict[int, frozenset[int]] = {}
        for slot, covers in reversed(list(enumerate(self.rules.covered_by))):
            found[slot] = frozenset(covers).union(*(found[cover] for cover in covers))
        return found

    @cached_property
    def free(self) -> frozenset[int]:
        """The ranks to take as soon as they are open, like Pyramid's kings.

        They leave alone and pair with nothing, so no other card can want them to stay.
        """
        # Break (piles: free cards):
        #   `if not self.partners[rank])` -> `if len(self.partners[rank]) < 2)`
        return frozenset(rank for rank in self.rules.alone if not self.partners[rank])

    @property
    def families(self) -> tuple[tuple[int, int], ...]:
        """The pairs of ranks that can leave in no other way: in Pyramid A Q, 2 J, and so on to 6 7.

        Each card of such a family leaves with another of it or not at all, so the search can list
        the ways to pair them off. For cards with several uses it tries every move.
        """
        pairs = sorted(self.rules.pairs)
        # Break (piles: which ranks have plans):
        #   `self._uses(rank) == 1` -> `len(self.partners[rank]) == 1`
        return tuple(pair for pair in pairs if all(self._uses(rank) == 1 for rank in pair))

    @property
    def keeps_in_step(self) -> bool:
        """Whether every card of the stock shows in every pass, whichever others have gone."""
        # Break (piles: draws of one card): `== 1` -> `<= 2`
        return self.rules.draw == 1

    @property
    def cancels_one_way(self) -> bool:
        """Whether it never matters which neighbours in the talon are cancelled first.

        In Pyramid, 4 9 4 leaves a 4 either way. If a 9 also paired with a 5, then 4 9 5 could leave
        the 4 or the 5; and if a 9 could also leave alone, 4 9 could leave the 4 or nothing.
        """
        # Break (piles: the shortest run): `(rank) <= 1` -> `(rank) <= 2`
        return all(self._uses(rank) <= 1 for rank in self.partners)

    @property
    def partners_decide(self) -> bool:
        """Whether it matters only which cards leave together, and not in which order.

        With a stock the order matters too. And every card that has a partner must have a family.
        """
        # Break (piles: when partners decide): `(rank) <= 1` -> `(rank) <= 2`
        return not self.rules.has_waste and all(self._uses(rank) <= 1 for rank in self.partners)

    @property
    def chooses_what_stays(self) -> bool:
        """Whether to seek the most removed among the sets of cards that may stay."""
        rules = self.rules
        is_wide = rules.pyramid + len(rules.piles) >= self.least_width
        # Break (piles: when to choose what stays): ` and rules.goal == rules.slots` -> ``
        return self.partners_decide and rules.goal == rules.slots and is_wide

    @cached_property
    def crowded(self) -> tuple[int, ...]:
        """The ranks that have the fewest partners for their number, if they have too few.

        If fives and sevens pair only with sixes, four of those eight cards stay in every deal. The
        search counts that, where it would otherwise have to try every line to learn it.
        """
        in_families = {rank for family in self.families for rank in family}
        # Break (piles: crowded ranks): ` | self.rules.alone]` -> `]`
        ranks = [rank for rank in self.partners if rank not in in_families | self.rules.alone]
        choices = (some for size in range(len(ranks) + 1) for some in combinations(ranks, size))
        return max(choices, key=self._ranks_too_many)

    def _ranks_too_many(self, ranks: tuple[int, ...]) -> int:
        return len(ranks) - len({partner for rank in ranks for partner in self.partners[rank]})

    def _uses(self, rank: int) -> int:
        return len(self.partners[rank]) + (rank in self.rules.alone)


compiled_piles = lru_cache(maxsize=32)(CompiledPiles)
