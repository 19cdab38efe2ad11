"""Two Player Block Eleven: each player has a deal of one solitaire, and most cards removed wins."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from elevens.basics.errors import IllegalMoveError, InputError
from elevens.basics.record import Record, from_one
from elevens.blind.players import player_for
from elevens.multiplayer.seats import check_players, leaders
from elevens.playing.moves import Move, MoveLike
from elevens.playing.position import Position
from elevens.running.threads import ordered_map
from elevens.search.engines import engine_for
from elevens.search.results import Limits

PLAYERS = range(2, 101)
RULING = "whoever removes most cards wins, and equal counts tie."


@dataclass(frozen=True)
class DuelResult:
    """The most cards that each seat can remove. None stands for what a limit left undecided."""

    removed: tuple[int | None, ...]
    winners: tuple[int, ...] | None  # seats, from 0
    positions: tuple[Position, ...] = field(repr=False)  # each seat's start

    ruling = RULING

    def to_dict(self) -> Record:
        """What `elevens duel --json` prints."""
        return {
            **self.positions[0].rules.identity(),
            "deal_ids": [position.deal for position in self.positions],
            "removed": list(self.removed),
            "winners": None if self.winners is None else from_one(self.winners),
            "ruling": self.ruling,
        }


class Duel:
    """The game in play. Players take turns of one move; one who has no move is passed over."""

    ruling = RULING

    def __init__(self, positions: Sequence[Position]) -> None:
        check_players(len(positions), PLAYERS, "a duel")
        for number, position in enumerate(positions, 1):
            if position.rules != positions[0].rules:
                raise InputError(f"deals 1 and {number} are not of the same game")
        self.positions = list(positions)
        self._computer = player_for(positions[0].rules)
        self.turn = self._able_from(0)  # None once the game is over

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that have removed most."""
        return leaders([position.removed for position in self.positions])

    def legal_actions(self) -> list[Move]:
        """The moves of the player in turn."""
        return [] if self.turn is None else self.positions[self.turn].legal_moves()

    def play(self, move: MoveLike) -> None:
        """Make a move for the player in turn, or raise IllegalMoveError."""
        if self.turn is None:
            raise IllegalMoveError("the game is over")
        self.positions[self.turn] = self.positions[self.turn].play(move)
        self.turn = self._able_from(self.turn + 1)

    def computer_action(self) -> Move:
        """The blind player's move for the player in turn."""
        move = None if self.turn is None else self._computer.move(self.positions[self.turn])
        assert move, "the game is over"  # a player with no move is passed over
        return move

    def _able_from(self, first: int) -> int | None:
        players = len(self.positions)
        seats = (seat % players for seat in range(first, first + players))
        return next((seat for seat in seats if self.positions[seat].legal_moves()), None)


def best_duel(positions: Sequence[Position], limits: Limits, jobs: int | None) -> DuelResult:
    """Who wins when every player removes as many cards as their deal allows."""

    def most_removed(position: Position) -> int | None:
        more = engine_for(position.rules).solve(position, limits).most_removed
        return None if more is None else position.removed_earlier + more

    removed = tuple(ordered_map(most_removed, positions, jobs))
    known = [count for count in removed if count is not None]
    winners = leaders(known) if len(known) == len(removed) else None
    return DuelResult(removed, winners, tuple(positions))
