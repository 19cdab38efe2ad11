"""The chance to win after each move when the stock is unseen: exact where that is quick enough.

All work is bounded by counts, so the same question gets the same answer, unless a `time_limit` is
set: that cuts the exact methods short, and then the playouts.
"""

from collections.abc import Sequence

from elevens.blind._exact import exact_chances
from elevens.blind.estimates import PlayoutChance, estimates
from elevens.blind.exact_odds import NotCountableError, win_chance
from elevens.blind.piles import pile_chances
from elevens.blind.policies import policy_for, weights_path
from elevens.blind.sweep import Budget, ChanceTable, remainders_within, shape_of, swept
from elevens.blind.views import View, blind_game, view_after, view_of
from elevens.pile_position import PilePosition
from elevens.position import Move, Position
from elevens.rules.compiled import compiled, groups_for_a_win
from elevens.rules.kinds import KindMove, kinds_of
from elevens.rules.model import Rules
from elevens.running.deadline import time_is_up, unless_late
from elevens.search.engine import solve
from elevens.search.results import Limits

WinChance = float | PlayoutChance  # a float is exact

_SWEEP = Budget(places=520_000, remainders=40_000, states=20_000_000)
_SEARCH_WORK = 5_000_000  # states met
_SEARCH_STOCK = 20  # with more cards unseen the search would only waste its work
_ENDING_NODES = 2_000_000
# Moves looked at in all the playouts, and the standard errors that overrule the policy.
_LEARNED_WORK, _LEARNED_PROOF = 1_600_000, 2.0
_GENERAL_WORK, _GENERAL_PROOF = 6_000_000, 0.5
_NEVER = 1e9


def chances(
    position: Position, moves: Sequence[Move], table: ChanceTable | None
) -> dict[Move, WinChance]:
    """The chance after each of the moves, the best first. The first one given wins ties."""
    if isinstance(position, PilePosition):
        return pile_chances(position, moves)
    rules, kinds = position.rules, kinds_of(position.rules)
    if not kinds.has_choices:
        return dict.fromkeys(moves, _without_choices(position))
    after = {move: view_after(position, move) for move in moves}
    hopeful = {
        view: move for move, view in after.items() if time_is_up() or not _is_hopeless(rules, view)
    }
    found: dict[View, WinChance] = {}
    if hopeful and (exact := _exactly(position, hopeful, table)):
        # Rounding must not put a move ahead of a free one, which is never worse.
        pairs = sorted(zip(hopeful, exact, strict=True), key=lambda pair: -round(pair[1], 6))
        found |= pairs
    elif hopeful:
        first = KindMove(kinds.group(moves[0].cards))
        found |= _estimated(rules, list(hopeful), certain=first in compiled(rules).free)
    place = {view: number for number, view in enumerate(found)}
    ranked = sorted(moves, key=lambda move: place.get(after[move], len(place)))
    return {move: found.get(after[move], 0.0) for move in ranked}


def _without_choices(position: Position) -> WinChance:
    rules = position.rules
    try:
        return float(win_chance(rules, filter(None, position.layout), position.stock))
    except NotCountableError:
        view = view_of(position)
        return 0.0 if _is_hopeless(rules, view) else _estimated(rules, [view], certain=True)[view]


def _is_hopeless(rules: Rules, view: View) -> bool:
    """Whether the cards in play cannot all leave, in whatever order they come."""
    parked = kinds_of(rules).reserves[view.reserve]
    counts = tuple(count + parked.count(kind) for kind, count in enumerate(view.in_play))
    return groups_for_a_win(rules, counts) is None or blind_game(rules).divides(counts) is False


def _exactly(
    position: Position, moves: dict[View, Move], table: ChanceTable | None
) -> list[float] | None:
    rules, views = position.rules, list(moves)
    if not position.stock:  # nothing is unseen, so the solver knows no more than the player
        limits = Limits(max(_ENDING_NODES // len(moves), 1))
        ends = (solve(position.play(move), limits, verdict_only=True) for move in moves.values())
        wins = [end.winnable for end in ends]
        return None if None in wins else [float(bool(won)) for won in wins]
    if shape := shape_of(rules):
        left = shape.core(view_of(position).in_play)
        if not (table and left in table.starts):
            remainders = unless_late(lambda: remainders_within(rules, shape, left, _SWEEP))
            table = unless_late(lambda: swept(shape, remainders)) if remainders else None
        if table:
            return table.chances_from(views)
    if len(position.stock) > _SEARCH_STOCK:
        return None
    return unless_late(lambda: exact_chances(blind_game(rules), views, _SEARCH_WORK))


def _estimated(rules: Rules, views: list[View], certain: bool) -> dict[View, PlayoutChance]:
    """`certain` if the first view is known to be the best."""
    learned = weights_path(rules).exists()
    work, proof = (_LEARNED_WORK, _LEARNED_PROOF) if learned else (_GENERAL_WORK, _GENERAL_PROOF)
    return estimates(policy_for(rules), views, work, _NEVER if certain else proof)
