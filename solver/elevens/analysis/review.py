"""Find where a game was lost, and whether the player could have known."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from elevens.analysis.hints import RatedMove, hint
from elevens.position import Move, MoveLike, Position
from elevens.records import Record, solitaire
from elevens.replay import Replay, check
from elevens.running.progress import Progress, no_progress
from elevens.search.engine import solve, winning_moves
from elevens.search.results import USUAL_LIMITS, Limits

_ROUNDING = 1e-6  # exact chances that are closer than this are equal


class Cause(StrEnum):
    """Why a move lost, judged by what the player could see."""

    MISTAKE = "mistake"  # a move that kept the win also had the better chance
    BAD_LUCK = "bad_luck"  # none did
    UNCLEAR = "unclear"  # the estimates are too close to tell


@dataclass(frozen=True)
class Loss:
    """The move after which a game could no longer be won. Chances are those of blind play."""

    number: int  # from 1
    played: RatedMove
    winning: tuple[RatedMove, ...]  # the moves that kept the win, the best chance first
    best: RatedMove  # what a hint would have advised
    cause: Cause


@dataclass(frozen=True)
class Review:
    """A game judged up to its end or its first illegal move. None stands for undecided."""

    replay: Replay
    winnable: bool | None  # at the start
    still_winnable: bool | None  # after the last legal move
    loss: Loss | None

    @property
    def lost_at(self) -> int | None:
        """The number, from 1, of the move that lost a game which could have been won."""
        return self.loss.number if self.loss else None

    @property
    def undecided(self) -> bool:
        """Whether a limit kept us from telling if, or where, the game was lost."""
        return not (self.loss or self.still_winnable or self.winnable is False)

    def to_dict(self) -> Record:
        """The findings as `elevens review --json` prints them."""
        return solitaire.review_record(self)


def review(
    position: Position,
    moves: Iterable[MoveLike],
    limits: Limits = USUAL_LIMITS,
    *,
    exact: bool = False,
    progress: Progress = no_progress,
) -> Review:
    """Replay the moves and find the one that lost the game. `exact` is as for `hint`."""
    replay = check(position, moves)
    # A position from which play led to a winnable one is winnable, so work back to the last such.
    verdicts: list[bool | None] = [True] * len(replay.positions)
    for at in reversed(range(len(verdicts))):
        verdicts[at] = solve(replay.positions[at], limits, verdict_only=True).winnable
        if verdicts[at]:
            break
    kept = verdicts.count(True)
    loss = None
    if kept and verdicts[kept : kept + 1] == [False]:
        before = replay.positions[kept - 1]
        rated = hint(before, exact=exact, progress=progress).moves
        wins = dict(winning_moves(before, limits))
        judged = [replace(each, wins=wins[each.move]) for each in rated]
        loss = _loss(kept, before, replay.moves[kept - 1], judged)
    return Review(replay, verdicts[0], False if False in verdicts else verdicts[-1], loss)


def _loss(number: int, before: Position, move: Move, rated: list[RatedMove]) -> Loss:
    def faces(taken: Move) -> list[object]:
        return [*sorted(map(before.rules.face, taken.cards))]

    played = next(replace(each, move=move) for each in rated if faces(each.move) == faces(move))
    winning = tuple(each for each in rated if each.wins)
    low, high = _bounds(played)
    if any(_bounds(each)[0] > high + _ROUNDING for each in winning):
        cause = Cause.MISTAKE
    elif all(_bounds(each)[1] <= low + _ROUNDING for each in rated if each.wins is not False):
        cause = Cause.BAD_LUCK
    else:
        cause = Cause.UNCLEAR
    return Loss(number, played, winning, rated[0], cause)


def _bounds(rated: RatedMove) -> tuple[float, float]:
    chance = rated.win_chance or 0.0
    return rated.interval or (chance, chance)
