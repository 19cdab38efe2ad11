"""A game in progress whose redeals were not given: answer if they do not matter, or else ask."""

from collections.abc import Sequence

from elevens.basics.english import counted
from elevens.basics.errors import DealError, warn
from elevens.basics.naming import argument
from elevens.playing.moves import REDEAL, MoveLike, turn_named
from elevens.reading.one import Start
from elevens.search.engines import engine_for
from elevens.search.results import USUAL_LIMITS, Limits


def with_redeals_settled(start: Start, limits: Limits = USUAL_LIMITS) -> Start:
    """The game with a count of redeals whose verdict is that of every count, or DealError.

    A redeal may be left unused. So a win with none is a win with any, and a loss with all is a
    loss with fewer.
    """
    if not start.redeals_unknown:
        return start
    check_no_redeal_is_made(start, start.moves)
    if not start.position.is_known:
        raise ask_for_redeals("the chances depend on the redeals")
    engine = engine_for(start.rules)
    for left, verdict in ((0, True), (start.rules.redeals, False)):
        case = start.with_redeals(left)
        if engine.solve(case.position, limits, verdict_only=True).winnable is verdict:
            warn(
                "the redeals left were not given, but the verdict is the same with any; "
                f"this is the game with {counted(left, 'redeal')}; "
                f"for another, {_how_to_give()}"
            )
            return case
    raise ask_for_redeals("the verdict may depend on the redeals")


def check_no_redeal_is_made(start: Start, moves: Sequence[MoveLike]) -> None:
    """Moves are legal with any count of redeals only if they make none."""
    if start.redeals_unknown and REDEAL in map(turn_named, moves):
        raise ask_for_redeals("whether these moves are legal depends on the redeals")


def with_redeals_given(start: Start) -> Start:
    """The game, which is to be played on, and so cannot do without its count."""
    if start.redeals_unknown:
        raise ask_for_redeals("play depends on the redeals")
    return start


def ask_for_redeals(why: str) -> DealError:
    """The refusal to guess them."""
    return DealError(f"{why} that are left; {_how_to_give()}")


def _how_to_give() -> str:
    return f"give {argument('redeals', 'N')} beside a layout, or in a file a line Redeals left: N"
