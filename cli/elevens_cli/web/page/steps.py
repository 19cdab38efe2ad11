"""A game cut into the steps that a page shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from elevens import Move, Position
from elevens.basics.english import counted, joined
from elevens.playing.moves import DRAW
from elevens_cli.web.page.table import (
    Data,
    move_words,
    removed_since,
    slots_to_mark,
    table_data,
    to_remove,
)
from elevens_cli.wording.moves import runs, slots_text, symbols, taken
from elevens_cli.wording.playing import completes_reserve, parking_note
from elevens_cli.wording.solutions import not_counted


@dataclass(frozen=True)
class Step:
    """A position with the move that is about to be made there, or with how the game ended."""

    position: Position
    move: Move | None = None
    heading: str = ""  # where there is no move
    note: str = ""
    mark: str = ""  # "losing", "illegal", "won" or nothing
    instead: Move | None = None  # a move that would have kept the win
    blocking: tuple[int, ...] = ()  # the slots whose cards have too few partners
    number: int = 0  # of the move, from 1
    times: int = 1  # a run of draws is one step

    @property
    def words(self) -> str:
        """The move, or else the heading."""
        return move_words(self.move, self.times) if self.move else self.heading

    def to_dict(self, start: Position, line: bool) -> Data:
        """The step as web/app/table/stepper.js takes it."""
        move, position = self.move, self.position
        return {
            "table": table_data(position, start, line),
            "marks": {
                "chosen": slots_to_mark(move) if move else (),
                "verb": move.verb if move else "",
                "instead": slots_to_mark(self.instead) if self.instead else (),
                "blocking": self.blocking,
                "leaving": bool(move and completes_reserve(move, position)),
            },
            "number": self.number,
            "times": self.times,
            "words": self.words,
            "slots": slots_text(move.slots) if move else "",
            "note": self.note,
            "mark": self.mark,
        }


def move_steps(
    position: Position, moves: Sequence[Move], lost_at: int | None = None
) -> tuple[list[Step], Position]:
    """A step for each move, and the position after the last."""
    steps = []
    for number, named, times in runs(moves, apart=lost_at):
        move = position.move(named)
        after = position
        for _ in range(times):
            after = after.play(move)
        step = Step(position, move, note=_effect(move, position, after), number=number, times=times)
        steps.append(replace(step, mark="losing") if number == lost_at else step)
        position = after
    return steps, position


def _effect(move: Move, before: Position, after: Position) -> str:
    """What a move or a run of draws does, where its name alone does not tell."""
    if move == DRAW:
        turned = counted(len(after.waste) - len(before.waste), "card")
        tops = [f"the {h.name}’s top is {h.top.symbol}" for h in after.scene().heaps if h.top]
        showing = f" Then {joined(tops)}." if tops else ""
        return f"Turn {turned} from the stock onto the waste.{showing}"
    if move.is_turn:
        return "The stock is empty, so turn the waste over to make a new one."
    if before.rules.cover:
        dealt = before.stock[: len(before.stock) - len(after.stock)]
        cards = symbols(dealt) if not after.hidden else counted(len(dealt), "card")
        return f"Deal {cards} from the stock onto {'it' if len(move.cards) == 1 else 'them'}."
    return parking_note(move, before)


def ending(start: Position, end: Position, is_best: bool = False) -> Step:
    """The step that says where the moves have led. If `is_best`, no line removes more."""
    rules, removed = end.rules, removed_since(start, end)
    if end.won:
        gone = f"{counted(removed, 'card')} removed{not_counted(rules)}."
        note = "The stock is used up." if rules.cover else gone
        return Step(end, heading="Won", note=note, mark="won")
    note = f"{removed} of {to_remove(start)} cards {taken(rules)}{not_counted(rules)}."
    if end.hidden:
        return Step(end, heading="The moves stop here", note=note)
    legal = end.legal_moves()
    if legal and is_best:
        kind = "Parking" if any(move.parks for move in legal) else "A move"
        reason = f"{kind} is still legal, but no line from here removes any more."
        return Step(end, heading="Nothing more can be removed", note=f"{note} {reason}")
    return Step(end, heading="The moves stop here" if legal else "No move is left", note=note)
