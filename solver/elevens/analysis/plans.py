"""A turn of a game with real cards: the moves that can be made before the player must speak."""

from dataclasses import replace

from elevens.analysis.hints import Hint, Outlook
from elevens.blind.player import Player
from elevens.playing.moves import Move
from elevens.playing.position import Position
from elevens.playing.sight import sight_of
from elevens.running.deadline import time_is_up
from elevens.search.engines import engine_for
from elevens.search.results import Limits


def ends_a_turn(before: Position, move: Move) -> bool:
    """Whether the player speaks after this move: with piles, only if it turns up a card."""
    return not before.rules.has_piles or before.turns_up(move) > 0


def with_plan(advice: Hint, player: Player, real_cards: bool, limits: Limits) -> Hint:
    """The advice with its plan. With real cards, it has no move once no more can be removed."""
    position = advice.position
    if advice.best is None:
        return advice
    is_lost = real_cards and advice.outlook is Outlook.NO_WIN
    plan = _last_removals(position, player, limits) if is_lost else None
    if plan is None:
        return replace(advice, plan=_played_on(position, advice.best, player))
    planned_first = sorted(advice.moves, key=lambda rated: rated.move not in plan[:1])
    return replace(advice, plan=plan, moves=tuple(planned_first) if plan else ())


def _last_removals(lost: Position, player: Player, limits: Limits) -> tuple[Move, ...] | None:
    """The line that removes most, if a lost game with piles has no more to show; else None."""
    if not lost.rules.has_piles:
        return None
    if None in sight_of(lost).talon:
        return None if player.move(lost) else ()
    best = engine_for(lost.rules).solve(lost, limits)
    return None if best.most_removed is None else best.moves  # a limit has left it unknown


def _played_on(position: Position, first: Move, player: Player) -> tuple[Move, ...]:
    """That move, and the player's after it, up to the end of the turn, the game or the time."""
    plan = [first]
    met = {position}
    while not (ends_a_turn(position, plan[-1]) or time_is_up()):
        position = position.play(plan[-1])
        move = None if position in met else player.move(position)  # redeals may never end
        if move is None:
            break
        met.add(position)
        plan.append(move)
    return tuple(plan)
