"""A game cut into the steps that a page shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from elevens.position import Move, Position
from elevens.wording import counted
from elevens_cli.views.picture import runs


@dataclass(frozen=True)
class Step:
    """A position with the move that is about to be made there, or with how the game ended."""

    position: Position
    move: Move | None = None
    heading: str = ""  # where there is no move
    note: str = ""
    mark: str = ""  # "losing", "illegal", "won" or nothing
    instead: Move | None = None  # a move that would have kept the win
    number: int = 0  # of the move, from 1
    times: int = 1  # a run of draws is one step


def move_steps(
    position: Position,
    moves: Sequence[Move],
    notes: Mapping[int, str] | None = None,
    lost_at: int | None = None,
    instead: Move | None = None,
) -> tuple[list[Step], Position]:
    """A step for each move, and the position after the last."""
    steps = []
    for number, named, times in runs(moves, apart=lost_at):
        move, note = position.move(named), (notes or {}).get(number, "")
        step = Step(position, move, note=note, number=number, times=times)
        steps.append(replace(step, mark="losing", instead=instead) if number == lost_at else step)
        for _ in range(times):
            position = position.play(move)
    return steps, position


def ending(position: Position) -> Step:
    """The step that says where the moves have led."""
    rules = position.rules
    if position.won:
        removed = f"{counted(position.removed, 'card')} removed."
        note = "The stock is used up." if rules.cover else removed
        return Step(position, heading="Won", note=note, mark="won")
    heading = (
        "The moves stop here" if position.hidden or position.legal_moves() else "No move is left"
    )
    verb = "covered" if rules.cover else "removed"
    return Step(position, heading=heading, note=f"{position.removed} of {rules.goal} cards {verb}.")
