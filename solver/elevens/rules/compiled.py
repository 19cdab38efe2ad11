"""The compiled game: the one place that says which shortcuts hold for a set of rules.

Both the search and blind play read it. `elevens.search` opens with a glossary of its words.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from elevens.cards import Card
from elevens.rules.balance import always_as_many, lattice_basis, usable_groups
from elevens.rules.kinds import Counts, KindGroup, KindMove, Kinds, free_groups
from elevens.rules.losses import fewest_left_in_a_loss, worths
from elevens.rules.model import Rules

RESERVE = -1  # stands beside the kinds, as one more thing that a move depends on


class Pace(NamedTuple):
    """Every core move takes `size` cards, `each` of them of this kind."""

    kind: int
    each: int
    size: int


@dataclass(frozen=True, eq=False)
class CompiledGame:
    """One game, for one aim: a win, or the most cards removed."""

    rules: Rules
    kinds: Kinds
    copies: Counts  # the cards in question: the deck, unless a caller narrows them
    for_a_win: bool
    free: tuple[KindMove, ...]  # taken as soon as they show, so never searched
    core: tuple[KindMove, ...]  # the choices, in the order to try them
    dropped: tuple[KindMove, ...]  # legal, but counting shows that no win uses them

    @cached_property
    def moves(self) -> tuple[KindMove, ...]:
        """Every legal move. Compiled code knows a move by its place here."""
        return self.free + self.core + self.dropped

    @cached_property
    def core_kinds(self) -> list[int]:
        """The kinds that core moves take, in order."""
        return sorted({kind for move in self.core for kind in move.cards})

    @property
    def must_divide(self) -> bool:
        """Whether play may keep to the remainders that divide into core groups.

        A win takes every core card in some core group, whatever their order. That is not so of a
        line that only removes many, of a covering game, or where cards leave by the reserve.
        """
        # Break (when remainders must divide): ` and not self.rules.cover` -> ``
        return self.for_a_win and not self.rules.cover and not self.kinds.parked_groups

    @cached_property
    def indexed_kinds(self) -> tuple[int, ...]:
        """Enough core kinds to tell apart the positions that a search meets; or else none.

        For a win those are the remainders that divide, which fewer kinds than all may tell apart.
        """
        if not self.for_a_win:
            # Break (an index of positions): `() if self.kinds.parkings` -> `() if False`
            return () if self.kinds.parkings else tuple(self.core_kinds)
        groups = tuple(move.cards for move in self.core)
        # Break (the remainder index): `(groups, self.kinds)) if` -> `(groups, self.kinds))[1:] if`
        return tuple(lattice_basis(groups, self.kinds)) if self.must_divide else ()

    @property
    def any_cards_have_an_index(self) -> bool:
        """Whether the index tells apart all collections of core cards, and not only remainders."""
        # Break (outwards: a whole index):
        #   `len(self.indexed_kinds) == len(self.core_kinds)` -> `True`
        return len(self.indexed_kinds) == len(self.core_kinds)

    @property
    def worths(self) -> tuple[int, ...]:
        """See `losses.worths`. Only a search for the most cards removable needs them."""
        return worths(self.kinds) if self.core and not self.for_a_win else ()

    @property
    def fewest_left(self) -> int:
        """Likewise `losses.fewest_left_in_a_loss`."""
        needed = self.core and not self.for_a_win
        return fewest_left_in_a_loss(self.rules, self.kinds) if needed else 1

    @cached_property
    def pace(self) -> Pace | None:
        """What every core move has in common, if anything: in Eighteens, one court card of four."""
        if not self.core or self.kinds.parkings:
            return None
        first = self.core[0].cards
        for kind in first:
            # Break (when there is a pace):
            #   `for move in self.core}) == 1` -> `for move in self.core}) <= 2`
            if len({(len(move.cards), move.cards.count(kind)) for move in self.core}) == 1:
                return Pace(kind, first.count(kind), len(first))
        return None

    @cached_property
    def wins_have_one_length(self) -> bool:
        """Whether it is sure that all wins from a position take equally many moves.

        Unless it covers, a win takes all the same cards from the layout, each by one move.
        """
        cards = (move.cards for move in self.core)  # those of a free group can leave only in it
        return not self.rules.cover and always_as_many(cards, self.kinds)

    @property
    def takes_skill(self) -> bool:
        """Whether a move can lose a game that another move would win.

        Parking cannot, if there is one group to park and no other wants its cards: a parked card
        then frees a slot, and keeps out of the reserve only cards that it stands in for.
        """
        groups, parked = self.kinds.groups, self.kinds.parked_groups
        return free_groups(groups, parked) != groups or len(parked) > 1

    @cached_property
    def allowed(self) -> dict[int, list[int]]:
        """The moves, a bit each, that are not ruled out by `allowed[kind][cards showing]`.

        Likewise `allowed[RESERVE][its number]`. A move is legal if nothing rules it out.
        """
        every = (1 << len(self.moves)) - 1
        allowed = {kind: [every] * (copies + 1) for kind, copies in enumerate(self.copies)}
        direct = sum(1 << number for number, move in enumerate(self.moves) if not move.parks)
        allowed[RESERVE] = [direct] * len(self.kinds.reserves)
        for number, move in enumerate(self.moves):
            for kind, need in Counter(move.cards).items():
                # Break (allowed moves): `range(min(need, ` -> `range(min(1, `
                for too_few in range(min(need, self.copies[kind] + 1)):
                    allowed[kind][too_few] &= ~(1 << number)
            if move.parks:
                allowed[RESERVE][move.before] |= 1 << number
        return allowed


@lru_cache(maxsize=64)
def compiled_for_most(rules: Rules) -> CompiledGame:
    """The game with no move dropped, in which the most cards removable can be found.

    Cards that leave alone are tried first, as the best lines of Eighteens take most aces.
    """
    game = _compiled(rules, rules.kinds.groups, for_a_win=False)
    alone_first = sorted(game.core, key=lambda move: move.parks or len(move.cards) > 1)
    return replace(game, core=tuple(alone_first))


def compiled_for_a_win(rules: Rules, in_play: Counts) -> CompiledGame | None:
    """The game for one who wants only to win with these cards; None if counting shows no win."""
    usable = groups_for_a_win(rules, in_play)
    return None if usable is None else _compiled(rules, usable, for_a_win=True)


@lru_cache(maxsize=64)
def compiled(rules: Rules) -> CompiledGame:
    """The game as it is played from a whole deck: for a win, if there can be one."""
    kinds = rules.kinds
    return compiled_for_a_win(rules, kinds.copies) or _compiled(
        rules, kinds.groups, for_a_win=False
    )


@lru_cache(maxsize=32)
def compiled_for_fewest(game: CompiledGame) -> CompiledGame:
    """A game compiled for a win, made ready to count moves. Large ones are tried first.

    A covering game need not take every free group, and a short win does not, so none is free.
    """
    # Break (fewest: nothing is free when covering): `if game.rules.cover else` -> `if False else`
    free, core = ((), game.free + game.core) if game.rules.cover else (game.free, game.core)
    return replace(game, free=free, core=tuple(sorted(core, key=lambda move: -len(move.cards))))


def is_dropped(rules: Rules, cards: Iterable[Card]) -> bool:
    """Whether taking these cards, though legal, is part of no win."""
    if rules.has_piles:
        return False  # it is only by counting that this is ever known
    game = compiled(rules)
    taken = game.kinds.group(cards)
    return any(move.cards == taken for move in game.dropped)


@lru_cache(maxsize=256)
def groups_for_a_win(rules: Rules, in_play: Counts) -> tuple[KindGroup, ...] | None:
    """The groups that a win might use with these cards in play; None if counting shows no win."""
    kinds = rules.kinds
    # Break (no counting when covering): `rules.cover` -> `False`
    if rules.cover:  # not every card has to leave, so counting shows nothing
        return kinds.groups
    stays = [faces[0].rank in rules.leave for faces in kinds.faces]
    return usable_groups([0 if stay else n for n, stay in zip(in_play, stays, strict=True)], kinds)


@lru_cache(maxsize=128)
def _compiled(rules: Rules, usable: tuple[KindGroup, ...], for_a_win: bool) -> CompiledGame:
    if rules.has_piles:
        raise TypeError("a compiled game takes it that slots never matter, and with piles they do")
    kinds = rules.kinds
    groups = set(kinds.groups) & set(usable)
    free = set(free_groups(groups, kinds.parked_groups))
    # High cards first: they fit the fewest sums. The order changes the speed, never the verdict.
    core = sorted(groups - free, key=lambda group: sorted(group, reverse=True), reverse=True)
    return CompiledGame(
        rules,
        kinds,
        kinds.copies,
        for_a_win,
        free=tuple(map(KindMove, sorted(free))),
        core=(*map(KindMove, core), *kinds.parkings),
        dropped=tuple(KindMove(group) for group in kinds.groups if group not in groups),
    )
