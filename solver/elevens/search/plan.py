"""Decide from the compiled rules which shortcuts are valid, and in what order to try moves.

An *action* is a move over kinds. A *free* action shares no kind with another, so it is taken as
soon as it shows and the search never sees it. The search branches over the other, *core* actions.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from elevens.cards import Card
from elevens.rules.balance import lattice_basis, usable_groups
from elevens.rules.kinds import KindGroup, Kinds, free_groups, kinds_of
from elevens.rules.model import Rules

ANY_RESERVE = -1


@dataclass(frozen=True)
class Action:
    """Take `cards` from the layout. Parking also changes the reserve, known by its number."""

    cards: KindGroup
    before: int = ANY_RESERVE
    after: int = ANY_RESERVE


@dataclass(frozen=True)
class Pace:
    """Every core action takes `size` cards, `each` of them of this kind."""

    kind: int
    each: int
    size: int


@dataclass(frozen=True)
class Plan:
    """How to search one game for one aim. Actions are known by their place in `actions`."""

    slots: int
    copies: tuple[int, ...]  # by kind
    actions: tuple[Action, ...]  # all that the rules allow
    reserves: tuple[KindGroup, ...]  # by number; the empty one is 0
    free: tuple[int, ...]
    core: tuple[int, ...]  # in the order to try them
    pace: Pace | None
    indexed: tuple[int, ...]  # the kinds that index a table of remainders; none without one


@lru_cache(maxsize=64)
def plan_for_most(rules: Rules) -> Plan:
    """The plan that assumes nothing about the aim, so finds the most cards removable."""
    return _plan(rules, kinds_of(rules).groups, to_clear=False)


@lru_cache(maxsize=256)
def groups_for_a_win(rules: Rules, counts: tuple[int, ...]) -> tuple[KindGroup, ...] | None:
    """The groups that a win might use with these cards in play; None if counting shows no win."""
    kinds = kinds_of(rules)
    if rules.cover:  # not every card has to leave, so counting shows nothing
        return kinds.groups
    stays = [faces[0].rank in rules.leave for faces in kinds.faces]
    return usable_groups([0 if stay else n for n, stay in zip(counts, stays, strict=True)], kinds)


def plan_for_a_win(rules: Rules, groups: tuple[KindGroup, ...]) -> Plan:
    """The plan that looks only for a win, with the groups from `groups_for_a_win`."""
    return _plan(rules, groups, to_clear=not (rules.cover or rules.parked_groups))


def _plan(rules: Rules, usable: tuple[KindGroup, ...], to_clear: bool) -> Plan:
    kinds = kinds_of(rules)
    reserves = tuple(sorted({(), *(parking.before for parking in kinds.parkings)}))
    number = {reserve: n for n, reserve in enumerate(reserves)}
    parkings = [Action((p.kind,), number[p.before], number[p.after]) for p in kinds.parkings]
    actions = (*map(Action, kinds.groups), *parkings)
    groups = set(kinds.groups) & set(usable)
    free = set(free_groups(groups, kinds.parked_groups))
    core = sorted(groups - free, key=lambda group: _urgency(group, kinds), reverse=True)
    place = {group: n for n, group in enumerate(kinds.groups)}
    return Plan(
        slots=rules.slots,
        copies=kinds.copies,
        actions=actions,
        reserves=reserves,
        free=tuple(sorted(place[group] for group in free)),
        core=(*(place[group] for group in core), *range(len(kinds.groups), len(actions))),
        pace=None if parkings else _pace(core),
        indexed=tuple(lattice_basis(tuple(core), kinds)) if to_clear else (),
    )


def _urgency(group: KindGroup, kinds: Kinds) -> list[Card]:
    """High cards first: they fit the fewest sums. The order changes the speed, never the answer."""
    return sorted((kinds.faces[kind][0] for kind in group), reverse=True)


def _pace(core: Sequence[KindGroup]) -> Pace | None:
    for kind in core[0] if core else ():
        if len({(len(group), group.count(kind)) for group in core}) == 1:
            return Pace(kind, core[0].count(kind), len(core[0]))
    return None
