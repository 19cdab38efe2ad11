"""Grade winnable deals by a number, `ease`, from 0 (hardest) to 1.

Where choices matter, ease is the share of PLAYS games that the casual player wins on the deal.
Where they do not, it is the chance of surviving the deal's close calls: see _close_calls.pyx.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from elevens.analysis._close_calls import escape_chances
from elevens.blind import blind_wins, casual_wins
from elevens.cards.chunks import CardChunk, Chunk, NumberChunk
from elevens.records import Record
from elevens.rules.compiled import compiled
from elevens.rules.kinds import kinds_of
from elevens.rules.model import Rules
from elevens.search.engine import classify, kind_rows, only_moves
from elevens.search.results import USUAL_LIMITS, WON, Limits

GRADES = ("easy", "medium", "hard")
PLAYS = 50


class Grade(NamedTuple):
    """How hard a winnable deal is. The last two fields are None where choices do not matter."""

    grade: str
    ease: float
    only_moves: int | None  # moves of the solution that were the only one to keep the win
    blind_won: bool | None  # whether the quick blind player wins the deal

    def to_dict(self) -> Record:
        """The grade's fields in what `elevens find --json` prints."""
        return self._asdict()


class Scale(NamedTuple):
    """What ease means in one game, and the least ease of an easy deal and of a medium one."""

    plays: int | None  # of the casual player; None where no move can lose
    easy: float
    medium: float


def takes_skill(rules: Rules) -> bool:
    """Whether a move can lose a game that another move would win."""
    return compiled(rules).takes_skill


def grade_chunk(rules: Rules, chunk: Chunk, limits: Limits = USUAL_LIMITS) -> dict[int, Grade]:
    """The grade of each deal that is proved winnable, by its index in the chunk."""
    won = indexes_of(WON, classify(rules, chunk, limits).verdicts)
    return grade_won(rules, chunk, [index for index in won if index not in chunk.errors], limits)


def grade_won(
    rules: Rules,
    chunk: Chunk,
    won: Sequence[int],
    limits: Limits,
    *,
    grade: str | None = None,
    fair: bool = False,
) -> dict[int, Grade]:
    """Grade the winnable deals at these indexes, keeping only those of `grade`, if it is given.

    `fair` keeps only deals that the quick blind player wins.
    """
    skill = takes_skill(rules)
    deals = picked(rules, chunk, won)
    eases = _casual_shares(rules, deals) if skill else _escape_chances(rules, deals)
    _, easy, medium = scale_of(rules)
    names = ["easy" if ease >= easy else "medium" if ease >= medium else "hard" for ease in eases]
    kept = [at for at, name in enumerate(names) if grade in (None, name)]
    if not skill:
        return {won[at]: Grade(names[at], eases[at], None, None) for at in kept}
    blind = dict(zip(kept, blind_wins(rules, picked(rules, deals, kept)), strict=True))
    kept = [at for at in kept if blind[at] or not fair]
    # A limit that just allowed the verdict would cut the line short, and so the count with it.
    ample = replace(limits, max_nodes=max(limits.max_nodes, USUAL_LIMITS.max_nodes))
    only = only_moves(rules, picked(rules, deals, kept), ample)
    return {
        won[at]: Grade(names[at], eases[at], count, bool(blind[at]))
        for at, count in zip(kept, only, strict=True)
    }


def scale_of(rules: Rules) -> Scale:
    """The scale on which the game's deals are graded."""
    return Scale(PLAYS, 0.5, 0.3) if takes_skill(rules) else Scale(None, 0.9, 0.5)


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


def _casual_shares(rules: Rules, deals: Chunk) -> list[float]:
    return [wins / PLAYS for wins in casual_wins(rules, deals, PLAYS)]


def _escape_chances(rules: Rules, deals: Chunk) -> list[float]:
    kinds = kinds_of(rules)
    chances = escape_chances(
        kind_rows(rules, deals),
        bytes(kinds.copies),
        [bytes(group) for group in kinds.groups],
        b"".join(map(bytes, kinds.parked_groups)),
        rules.slots,
        rules.goal,
    )
    return [round(chance, 4) for chance in chances]
