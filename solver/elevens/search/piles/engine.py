"""The way into the engine for games with piles."""

from dataclasses import replace
from functools import lru_cache

from elevens.cards import CARDS_BY_CODE
from elevens.cards.chunks import Chunk
from elevens.playing.piles import PilePosition
from elevens.playing.position import Position
from elevens.rules.compiled_piles import compiled_piles
from elevens.rules.model import Rules
from elevens.rules.piles import PileRules
from elevens.rules.scoring import check_has_score
from elevens.search.engine import TABLE_BYTES, Engine
from elevens.search.piles import challenges, why
from elevens.search.piles._searcher import PackedPiles, PileSearcher
from elevens.search.piles.lines import moves_of, packed_start
from elevens.search.results import LOST, USUAL_LIMITS, WON, Best, Limits, Solution, Verdicts

_RANK_OF_CODE = bytes(card.rank for card in CARDS_BY_CODE).ljust(256, b"\0")
_packed = lru_cache(maxsize=32)(PackedPiles)


class PileEngine(Engine):
    """Searches over the places of the cards, with a bit for each that is left."""

    slowness = 100

    def _solve(
        self, position: Position, limits: Limits, verdict_only: bool, shortest: bool
    ) -> Solution:
        start, searcher = _of_piles(position), _searcher(self.rules, limits)
        verdict = searcher.decide(packed_start(start))
        if verdict == WON:
            moves = moves_of(start, searcher.line)
            proved = None
            if shortest:
                proved = searcher.shorten(len(moves))
                moves = moves_of(start, searcher.line)
            most = self.rules.goal - start.removed
            return Solution(start, True, most, moves, searcher.nodes, proved)
        if verdict == LOST and not verdict_only:
            found = searcher.most_removed()
            lost = Solution(start, False, found, moves_of(start, searcher.line), searcher.nodes)
            return _explained(lost, searcher)
        return Solution(start, False if verdict == LOST else None, None, (), searcher.nodes)

    def _best_score(self, position: Position, limits: Limits) -> Best:
        start = _of_piles(position)
        check_has_score(start.rules)
        return challenges.best_score(start, _searcher(self.rules, limits))

    def _most_of_rank(self, position: Position, rank: int, limits: Limits) -> Best:
        return challenges.most_of_rank(_of_piles(position), _searcher(self.rules, limits), rank)

    def classify(
        self,
        chunk: Chunk,
        limits: Limits = USUAL_LIMITS,
        *,
        most_removed: bool = False,
        from_the_start: bool = False,
    ) -> Verdicts:
        rows = rank_rows(self.rules, chunk)
        searcher = _searcher(self.rules, limits)
        return Verdicts(*searcher.decide_rows(rows, most_removed, by_moves=from_the_start))

    def only_moves(self, chunk: Chunk, limits: Limits = USUAL_LIMITS) -> bytes:
        searcher = _searcher(self.rules, limits)
        counts = bytearray()
        for start in map(_of_piles, self._starts(chunk)):
            win = self._solve(start, limits, verdict_only=True, shortest=False)
            counts.append(searcher.only_moves(packed_start(start), win.moves))
        return bytes(counts)


def _explained(lost: Solution, searcher: PileSearcher) -> Solution:
    """With the reason that is easiest to check. The searcher has just found the solution."""
    start = _of_piles(lost.position)
    reason = why.too_few_partners(start)
    may_lack_a_redeal = start.rules.has_waste and not start.rules.endless
    if not reason and may_lack_a_redeal and searcher.decide_with_another_redeal() == WON:
        reason = why.for_want_of_a_redeal(start)
    reason = reason or why.where_it_sticks(start, None if lost.most_removed is None else lost.moves)
    return replace(lost, why=reason.sentence, blocking=reason.blocking, blocking_slots=reason.slots)


def _of_piles(position: Position) -> PilePosition:
    assert isinstance(position, PilePosition)
    return position


def _searcher(rules: Rules, limits: Limits) -> PileSearcher:
    return PileSearcher(packed(rules), limits, TABLE_BYTES)


def packed(rules: Rules) -> PackedPiles:
    """The game as compiled code reads it."""
    assert isinstance(rules, PileRules)
    return _packed(compiled_piles(rules))


def rank_rows(rules: Rules, chunk: Chunk) -> bytes:
    """The chunk's deals as ranks, one whole deck after another."""
    rows = chunk.rows(rules.deck).translate(_RANK_OF_CODE)
    if len(rows) != chunk.count * len(rules.deck) or not packed(rules).are_whole_decks(rows):
        raise ValueError(f"the chunk does not hold whole decks of {rules.title}")
    return rows
