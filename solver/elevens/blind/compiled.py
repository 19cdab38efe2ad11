"""Rules compiled for blind play, and positions reduced to what a player can see."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from elevens.blind._game import BlindGame
from elevens.cards import Card
from elevens.position import Move, Position
from elevens.rules.balance import Counts
from elevens.rules.kinds import KindGroup, kinds_of
from elevens.rules.model import Rules
from elevens.search.plan import Plan, groups_for_a_win, plan_for_a_win, plan_for_most


class View(NamedTuple):
    """All that blind play may know. It holds no order, so nothing built on it can peek."""

    showing: Counts
    unseen: Counts
    reserve: int  # its number in the plan


@dataclass(frozen=True)
class Compiled:
    """One game. Moves are numbered: the free ones, the core ones, then those that no win uses."""

    rules: Rules
    plan: Plan
    groups: tuple[KindGroup, ...]  # the cards of each move
    can_be_won: bool  # as far as counting shows

    @property
    def free(self) -> tuple[KindGroup, ...]:
        """The groups that share no kind with another that a win can use."""
        return self.groups[: len(self.plan.free)]

    @property
    def core(self) -> tuple[KindGroup, ...]:
        """The other moves that a win can use."""
        return self.groups[len(self.plan.free) :][: len(self.plan.core)]

    def as_group(self, cards: Iterable[Card]) -> KindGroup:
        """The cards' kinds."""
        return tuple(sorted(map(kinds_of(self.rules).of, cards)))

    def view(self, position: Position) -> View:
        """What the player sees of a position."""
        count = kinds_of(self.rules).count
        reserve = self.plan.reserves.index(self.as_group(position.reserve))
        return View(count(filter(None, position.layout)), count(position.stock), reserve)

    def view_after(self, position: Position, move: Move) -> View:
        """What the player sees once the move's cards are taken, before the refill."""
        showing, unseen, reserve = self.view(position)
        taken = kinds_of(self.rules).count(move.cards)
        left = tuple(have - need for have, need in zip(showing, taken, strict=True))
        return View(left, unseen, self.view(position.play(move)).reserve if move.parks else reserve)


@lru_cache(maxsize=64)
def compiled(rules: Rules) -> Compiled:
    """The game's moves, sorted by what they are good for."""
    usable = groups_for_a_win(rules, kinds_of(rules).copies)
    plan = plan_for_most(rules) if usable is None else plan_for_a_win(rules, usable)
    groups = tuple(plan.actions[number].cards for number in _order(plan))
    return Compiled(rules, plan, groups, can_be_won=usable is not None)


@lru_cache(maxsize=8)
def blind_game(rules: Rules, count_remainders: bool = True) -> BlindGame:
    """The game as compiled code reads it. Counting the remainders takes a moment, and 8 MB."""
    game = compiled(rules)
    to_clear = count_remainders and game.can_be_won and not (rules.cover or rules.parked_groups)
    return BlindGame(game.plan, _order(game.plan), len(rules.deck) - rules.goal, to_clear)


def _order(plan: Plan) -> list[int]:
    useful = (*plan.free, *plan.core)
    return [*useful, *sorted(set(range(len(plan.actions))) - set(useful))]
