"""Grade winnable deals easy, medium or hard, by their ease."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from elevens.analysis.ease import measure_of
from elevens.analysis.versions import GRADING_VERSION
from elevens.basics.record import Record, Versions
from elevens.blind.player import Player
from elevens.cards.chunks import CardChunk, Chunk, NumberChunk
from elevens.rules.model import Rules
from elevens.search.engines import engine_for
from elevens.search.results import USUAL_LIMITS, WON, Limits


@dataclass(frozen=True)
class Grade:
    """How hard a winnable deal is. Where choices do not matter, the two after `ease` are None."""

    grade: str
    ease: float
    only_moves: int | None  # moves of the solution that were the only one to keep the win
    blind_won: bool | None  # whether the blind player wins the deal
    versions: Versions = field(repr=False, hash=False)

    def to_dict(self) -> Record:
        """The grade's fields, and the versions behind them, as `elevens find --json` has them."""
        played = {"only_moves": self.only_moves, "blind_won": self.blind_won}
        return {"grade": self.grade, "ease": self.ease, **played, **self.versions}


def grade_versions(player: Player) -> Versions:
    """The versions behind a grade, in which the blind player has a part too."""
    return player.versions | {"grading": GRADING_VERSION}


def grade_chunk(player: Player, chunk: Chunk, limits: Limits = USUAL_LIMITS) -> dict[int, Grade]:
    """The grade of each deal that is proved winnable, by its index in the chunk."""
    won = indexes_of(WON, engine_for(player.rules).classify(chunk, limits).verdicts)
    return grade_won(player, chunk, [index for index in won if index not in chunk.errors], limits)


def grade_won(
    player: Player,
    chunk: Chunk,
    won: Sequence[int],
    limits: Limits,
    *,
    wanted: Callable[[float], bool] | None = None,
    fair: bool = False,
) -> dict[int, Grade]:
    """Grade the winnable deals at these indexes, keeping only those whose ease is `wanted`.

    `fair` keeps only deals that the blind player wins.
    """
    rules, versions = player.rules, grade_versions(player)
    measure = measure_of(rules)
    deals = picked(rules, chunk, won)
    eases = measure.eases(rules, deals)
    names = [measure.scale.grade(ease) for ease in eases]
    kept = [at for at, ease in enumerate(eases) if wanted is None or wanted(ease)]
    if measure.scale.plays is None:
        return {won[at]: Grade(names[at], eases[at], None, None, versions) for at in kept}
    blind = dict(zip(kept, player.wins(picked(rules, deals, kept)), strict=True))
    kept = [at for at in kept if blind[at] or not fair]
    # A limit that just allowed the verdict would cut the line short, and so the count with it.
    ample = replace(limits, max_nodes=max(limits.max_nodes, USUAL_LIMITS.max_nodes))
    only = engine_for(rules).only_moves(picked(rules, deals, kept), ample)
    return {
        won[at]: Grade(names[at], eases[at], count, bool(blind[at]), versions)
        for at, count in zip(kept, only, strict=True)
    }


def indexes_of(verdict: int, verdicts: bytes) -> list[int]:
    """Where this verdict stands."""
    found, at = [], -1
    while (at := verdicts.find(verdict, at + 1)) >= 0:
        found.append(at)
    return found


def picked(rules: Rules, chunk: Chunk, indexes: Sequence[int]) -> CardChunk:
    """The chunk's deals at these indexes, without their ids."""
    size = len(rules.deck)
    if isinstance(chunk, NumberChunk) and len(indexes) * 100 < chunk.count:  # shuffle only these
        rows = (NumberChunk(chunk.first + index, 1).rows(rules.deck) for index in indexes)
    else:
        cards = chunk.rows(rules.deck)
        rows = (cards[index * size : (index + 1) * size] for index in indexes)
    return CardChunk([""] * len(indexes), b"".join(rows))
