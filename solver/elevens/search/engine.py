"""What a solver of any kind of game can be asked. `engines.engine_for` has the one to use."""

import math
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import ClassVar

from elevens.basics.errors import InputError
from elevens.basics.naming import argument
from elevens.cards import decode, rank_name
from elevens.cards.chunks import Chunk
from elevens.playing.moves import Move
from elevens.playing.position import Position
from elevens.playing.starts import dealt
from elevens.rules.model import Rules
from elevens.running.deadline import seconds_left, time_is_up, time_limit
from elevens.search.results import SCORE, USUAL_LIMITS, Best, Limits, Solution, Verdicts

TABLE_BYTES = 64 * 2**20  # the most that one thread's transposition table grows to


class Engine(ABC):
    """The solver of one game. It keeps nothing between calls, so several threads may share it."""

    slowness: ClassVar[int]  # roughly how many times longer a deal takes than one of Fifteens

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def solve(
        self,
        position: Position,
        limits: Limits = USUAL_LIMITS,
        *,
        verdict_only: bool = False,
        shortest: bool = False,
    ) -> Solution:
        """Decide a position. A lost one also gets its best line, unless `verdict_only`.

        With `shortest`, a win has the fewest moves.
        """
        if time_is_up() and not position.won:
            return Solution(position, None, None, moves=(), nodes=0, counts_moves=shortest)
        found = self._solve(position, _within_the_time_left(limits), verdict_only, shortest)
        return replace(found, counts_moves=True) if shortest else found

    @abstractmethod
    def _solve(
        self, position: Position, limits: Limits, verdict_only: bool, shortest: bool
    ) -> Solution:
        """As `solve`, with limits that allow for any `time_limit`."""

    def solve_for(
        self,
        position: Position,
        rank: int | None,
        limits: Limits = USUAL_LIMITS,
        *,
        verdict_only: bool = False,
    ) -> Solution:
        """As `solve`, but the line removes most cards of the rank; with none, it scores most."""
        with time_limit(limits.max_seconds):
            if rank is None:
                score, moves = self._best_score(position, _within_the_time_left(limits))
                solution = self.solve(position, limits, verdict_only=verdict_only)
                return replace(solution, goal=SCORE, score=score, moves=moves)
            most, moves = self._most_of_rank(position, rank, _within_the_time_left(limits))
            solution = self.solve(position, limits, verdict_only=verdict_only)
            return replace(solution, goal=rank_name(rank), most_of_rank=most, moves=moves)

    def _best_score(self, position: Position, limits: Limits) -> Best:
        raise self._has_no_other_goal()

    def _most_of_rank(self, position: Position, rank: int, limits: Limits) -> Best:
        raise self._has_no_other_goal()

    def _has_no_other_goal(self) -> InputError:
        return InputError(
            f"{argument('goal')} is for Pyramid and the other games with piles, "
            f"not for {self.rules.title}"
        )

    @abstractmethod
    def classify(
        self,
        chunk: Chunk,
        limits: Limits = USUAL_LIMITS,
        *,
        most_removed: bool = False,
        from_the_start: bool = False,
    ) -> Verdicts:
        """Decide every deal of a chunk, without the GIL.

        With `from_the_start`, each is searched move by move, as `solve` does for a line. That takes
        more nodes, and their number says how hard the deal is.
        """

    @abstractmethod
    def only_moves(self, chunk: Chunk, limits: Limits = USUAL_LIMITS) -> bytes:
        """For each deal, how many moves of `solve`'s win had rivals, and alone kept the win."""

    def winning_lines(self, chunk: Chunk, limits: Limits = USUAL_LIMITS) -> list[tuple[Move, ...]]:
        """For each deal, the moves of `solve`'s win; none if it finds none."""
        solved = (self.solve(start, limits, verdict_only=True) for start in self._starts(chunk))
        return [solution.moves if solution.winnable else () for solution in solved]

    def shortest_wins(self, wins: Chunk, limits: Limits = USUAL_LIMITS) -> list[Solution]:
        """For each of these winnable deals, `solve`'s shortest win."""
        return [
            self.solve(start, limits, verdict_only=True, shortest=True)
            for start in self._starts(wins)
        ]

    def fewest_moves(self, wins: Chunk, limits: Limits = USUAL_LIMITS) -> list[int | None]:
        """Their lengths alone; None where a limit left one unproved."""
        return [solution.fewest_moves for solution in self.shortest_wins(wins, limits)]

    def winning_moves(
        self, position: Position, limits: Limits = USUAL_LIMITS
    ) -> list[tuple[Move, bool | None]]:
        """Each legal move, and whether the game can still be won after it (None if undecided).

        The moves share the time limit. Each gets an equal part of what is left, so that a hard one
        cannot starve the rest; any that runs out is tried again if it can then have twice as much.
        """
        wins: dict[Move, bool | None] = dict.fromkeys(position.legal_moves())
        had = dict.fromkeys(wins, 0.0)  # the moves that more time may decide, and their seconds
        with time_limit(limits.max_seconds):
            while had:
                waiting, had = had, {}
                for done, (move, seconds) in enumerate(waiting.items()):
                    share = seconds_left() / (len(waiting) - done)
                    if share > 2 * seconds:
                        part = replace(limits, max_seconds=share) if share < math.inf else limits
                        found = self.solve(position.play(move), part, verdict_only=True)
                        wins[move] = found.winnable
                        if found.winnable is None and found.nodes < limits.max_nodes:
                            had[move] = share
        return list(wins.items())

    def _starts(self, chunk: Chunk) -> list[Position]:
        codes, size = chunk.rows(self.rules.deck), len(self.rules.deck)
        return [
            dealt(self.rules, decode(codes[at : at + size])) for at in range(0, len(codes), size)
        ]


def _within_the_time_left(limits: Limits) -> Limits:
    left = seconds_left()
    if left >= (limits.max_seconds or math.inf):
        return limits
    return replace(limits, max_seconds=max(left, 1e-9))  # a limit must be above 0
