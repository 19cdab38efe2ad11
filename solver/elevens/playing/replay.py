"""Check moves by playing them. It judges by the rules as written, and uses no solver."""

from collections.abc import Iterable
from dataclasses import dataclass

from elevens.basics.errors import DealError, IllegalMoveError
from elevens.basics.record import Record
from elevens.playing.moves import Move, MoveLike
from elevens.playing.position import Position


@dataclass(frozen=True)
class Replay:
    """A game played up to its end or its first illegal move."""

    positions: tuple[Position, ...]  # the start, then one after each legal move
    moves: tuple[Move, ...]  # the legal moves
    first_illegal: int | None = None  # from 1
    reason: str = ""  # why that move is illegal

    @property
    def legal(self) -> bool:
        """Whether every move was legal."""
        return self.first_illegal is None

    @property
    def won(self) -> bool:
        """Whether the legal moves reach the goal."""
        return self.positions[-1].won

    @property
    def removed(self) -> int:
        """How many cards the legal moves remove."""
        return self.positions[-1].removed - self.positions[0].removed_earlier

    def to_dict(self) -> Record:
        """The outcome as `elevens check --json` prints it."""
        return self.positions[0].identity() | {
            "legal": self.legal,
            "won": self.won,
            "removed": self.removed,
            "first_illegal": self.first_illegal,
            "reason": self.reason or None,
        }


def check(position: Position, moves: Iterable[MoveLike]) -> Replay:
    """Play the moves from the position, stopping at the first that is illegal."""
    positions = [position]
    played: list[Move] = []
    for number, named in enumerate(moves, 1):
        try:
            played.append(positions[-1].move(named))
        except IllegalMoveError as error:
            return Replay(tuple(positions), tuple(played), number, str(error))
        except DealError as error:
            raise DealError(f"move {number}: {error}") from None
        positions.append(positions[-1]._after(played[-1]))
    return Replay(tuple(positions), tuple(played))
