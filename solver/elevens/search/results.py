"""What a search may spend, and what it finds."""

from dataclasses import dataclass, field
from typing import NamedTuple

from elevens.basics.errors import InputError
from elevens.basics.integers import as_int
from elevens.basics.record import Record, Versions, from_one
from elevens.cards import Card
from elevens.playing.moves import Move, line_record
from elevens.playing.position import Position
from elevens.playing.replay import Replay

DEFAULT_MAX_NODES = 100_000_000
SCORE = "score"  # as a goal


@dataclass(frozen=True)
class Limits:
    """What the search of one deal may spend before it answers "undecided"."""

    max_nodes: int = DEFAULT_MAX_NODES
    max_seconds: float | None = None

    def __post_init__(self) -> None:
        vars(self)["max_nodes"] = as_int(self.max_nodes)
        if not 1 <= self.max_nodes < 2**63:
            raise InputError(f"the node limit must be from 1 to 2^63 - 1, not {self.max_nodes}")
        if self.max_seconds is not None and not self.max_seconds > 0:
            raise InputError(f"the time limit must be above 0 seconds, not {self.max_seconds}")


USUAL_LIMITS = Limits()
# For the line of a deal that was decided within limits: that takes a little more than its verdict.
NO_LIMITS = Limits(max_nodes=2**62)


@dataclass(frozen=True)
class Solution:
    """A verdict and the line of play behind it. None stands for what a limit left undecided."""

    position: Position = field(repr=False)
    winnable: bool | None
    most_removed: int | None  # from that position; None too if it was not asked for
    moves: tuple[Move, ...]  # a win; else the line that removes most, as far as was searched
    nodes: int  # positions searched
    shortest: bool | None = None  # if asked for a win: True, or False if a limit left that unproved
    blind: Replay | None = field(default=None, repr=False)  # a blind player's game, if asked for
    versions: Versions = field(default_factory=dict, hash=False, repr=False)  # of that player
    counts_moves: bool = field(default=False, repr=False)  # whether the shortest win was asked for
    # Of a lost game with piles, unless only the verdict was asked for:
    why: str | None = field(default=None, repr=False)  # a sentence
    blocking: tuple[Card, ...] = field(default=(), repr=False)  # must go; have too few partners
    blocking_slots: tuple[int, ...] = field(default=(), repr=False)  # of those in the layout
    # If another goal was asked for, `moves` is the line that does best by it:
    goal: str | None = field(default=None, repr=False)  # "score", or a rank from "A" to "K"
    score: int | None = field(default=None, repr=False)  # the most points from that position
    most_of_rank: int | None = field(default=None, repr=False)  # the most cards of that rank

    @property
    def fewest_moves(self) -> int | None:
        """The length of the shortest win, if that was asked for and proved."""
        return len(self.moves) if self.shortest else None

    def to_dict(self) -> Record:
        """The deal and its solution, as `elevens solve --json` prints them."""
        record = self.position.to_dict()
        record |= {"winnable": self.winnable, "most_removed": self.most_removed}
        record |= line_record(self.moves)
        if self.counts_moves:
            record["fewest_moves"] = self.fewest_moves
        if self.shortest is not None:
            record["shortest"] = self.shortest
        if self.why:
            record |= {"why": self.why, "blocking": list(map(str, self.blocking))}
            record["blocking_slots"] = from_one(self.blocking_slots)
        if self.goal == SCORE:
            record |= {"goal": self.goal, "score": self.score}
        elif self.goal:
            record |= {"goal": self.goal, "most_of_rank": self.most_of_rank}
        if self.blind:
            played = line_record(self.blind.moves)["moves"]
            record |= {"blind_won": self.blind.won, "blind_moves": played}
        return {**record, **self.versions}


class Best(NamedTuple):
    """The most that can be had from a position, and how. None if a limit left it undecided."""

    value: int | None
    moves: tuple[Move, ...] = ()


LOST, WON, UNDECIDED = 0, 1, 2
NOT_KNOWN = 255


class Verdicts(NamedTuple):
    """The results for a chunk of deals, one byte a deal."""

    verdicts: bytes  # LOST, WON or UNDECIDED
    most_removed: bytes | None  # a count or NOT_KNOWN; None if it was not asked for
    nodes: int  # positions searched in all
    hardest: int  # the index of the first deal with the longest search
    most_nodes: int  # how many that was
