"""What a game at the screen says about the cards chosen and the moves made."""

from collections.abc import Sequence

from elevens import IllegalMoveError, Move, Position, Rules, Session
from elevens.basics.english import counted, joined
from elevens.playing.choosing import Chosen
from elevens.playing.moves import DRAW, REDEAL
from elevens.rules.balance import why_never_won
from elevens_cli.wording.moves import symbols, with_symbols


def played(game: Session, move: Move) -> str:
    """What the move just made has done."""
    if move == DRAW:
        return f"Drew {game.position.waste[0].symbol} to the waste."
    if move == REDEAL:
        left = game.position.scene().redeals
        remark = "" if left is None else f", with {counted(left, 'redeal')} left"
        return f"Turned the waste over{remark}."
    if move.parks and not game.position.reserve:
        return f"{symbols(move.cards)} completed the reserve's group, which has left."
    return f"{move.verb.title().removesuffix('e')}ed {symbols(move.cards)}."


def completes_reserve(move: Move, before: Position) -> bool:
    """Whether the move parks the last card of a group, so that the reserve is emptied."""
    return move.parks and not before.play(move).reserve


def parking_note(move: Move, before: Position) -> str:
    """What becomes of a card that this move parks; "" if it parks none."""
    if not move.parks:
        return ""
    if completes_reserve(move, before):
        return (
            f"{symbols(move.cards)} completes a group with the parked "
            f"{symbols(before.reserve)}, so they all leave."
        )
    return f"{symbols(move.cards)} waits in the reserve for the rest of its group."


def sum_text(chosen: Chosen) -> str:
    """The sum of the chosen cards beside what it must come to; "" if none counts in a sum."""
    if running := chosen.running_sum():
        total, wanted = running
        return f"Sum: {total} (needs {joined(list(map(str, wanted)), 'or')})"
    return ""


def refusal(chosen: Chosen) -> str:
    """That the chosen cards are not a move, and why."""
    return f"Not a move: {why_no_move(chosen.position, chosen.slots)}"


def why_no_move(position: Position, slots: Sequence[int]) -> str:
    """Why the cards in these slots cannot be taken, or "" if they can."""
    try:
        position.move_at(slots)
    except IllegalMoveError as error:
        return with_symbols(f"{error}.")
    return ""


def never_won_line(rules: Rules) -> str:
    """That no deal can be won, and why; or "" if some can."""
    reason = why_never_won(rules)
    return f"No deal can be won: {reason}." if reason else ""
