"""What a blind player of any kind of game can be asked. `players.player_for` has the one to use."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from elevens.blind.chance import WinChance
from elevens.cards.chunks import Chunk
from elevens.playing.moves import Move
from elevens.playing.position import Position
from elevens.rules.model import Rules
from elevens.running.progress import Progress
from elevens.search.results import Limits

PLAYER_VERSION = 3  # raise it whenever the blind player's moves or chances change


@dataclass(frozen=True)
class Player(ABC):
    """One who never sees the stock's order.

    It holds all that its play depends on, so it can be settled once, and sent with a job.
    """

    rules: Rules

    @property
    def versions(self) -> dict[str, int | str]:
        """The fields by which a result says who played."""
        return {"player": PLAYER_VERSION}

    @property
    def is_trained(self) -> bool:
        """Whether it has a network for these very rules."""
        return False

    @abstractmethod
    def move(self, position: Position) -> Move | None:
        """Its move; None if the game is over."""

    def moves(self, position: Position) -> tuple[Move, ...]:
        """Its game from here, until that is won or no move is left."""
        moves = []
        while move := self.move(position):
            moves.append(move)
            position = position.play(move)
        return tuple(moves)

    @abstractmethod
    def wins(self, chunk: Chunk) -> bytes:
        """For each deal, 1 if it wins, else 0."""

    @abstractmethod
    def chances(
        self, position: Position, moves: Sequence[Move], limits: Limits, patient: bool
    ) -> dict[Move, WinChance]:
        """The chance after each of the moves, the best first. Its own move wins ties.

        `patient` looks longer for exact chances, even where an estimate could be had at once.
        """

    @property
    def can_have_a_table(self) -> bool:
        """Whether the game is small enough for a table of every exact chance."""
        return False

    def with_table(self, build: bool, progress: Progress) -> Self:
        """The player with that table, if the user has one already or we are to `build` it."""
        return self

    def best_chance(self, jobs: int | None, progress: Progress, patient: bool) -> float | None:
        """The share of all deals that the best blind play wins; None if that is out of reach.

        Unless `patient`, it is out of reach if it would take over a minute.
        """
        return None

    def random_wins(self, chunk: Chunk) -> bytes | None:
        """As `wins`, for a game of random moves; None if the game has no such figure."""
        return None
