"""The way into the engine for games with slots."""

from collections.abc import Iterable

from elevens.cards.chunks import Chunk, NumberChunk
from elevens.playing.moves import Move
from elevens.playing.position import Position
from elevens.rules.compiled import (
    compiled,
    compiled_for_a_win,
    compiled_for_fewest,
    compiled_for_most,
)
from elevens.rules.kinds import NO_KIND, Counts
from elevens.rules.model import Rules
from elevens.search.engine import TABLE_BYTES, Engine
from elevens.search.results import LOST, NO_LIMITS, USUAL_LIMITS, WON, Limits, Solution, Verdicts
from elevens.search.slots._chunks import decide_deals
from elevens.search.slots._lines import count_only_moves, find_wins, shortest_win, solve_position
from elevens.search.slots._search import Searcher
from elevens.search.slots.ways import Ways, lookups_of, quickest_ways, vector_form

PATIENCE = 32  # nodes searched from the start, before a verdict is sought from a narrow gate


class SlotEngine(Engine):
    """Searches over kinds of cards, since it never matters in which slot one lies."""

    slowness = 1

    def _solve(
        self, position: Position, limits: Limits, verdict_only: bool, shortest: bool
    ) -> Solution:
        rules, kinds = self.rules, self.rules.kinds
        in_play = kinds.of_cards(position.cards)
        counts = kinds.count_kinds(in_play)
        searcher = _searcher(rules, counts, limits)
        start = (
            position,
            in_play[: len(in_play) - len(position.reserve)],
            kinds.reserves.index(kinds.group(position.reserve)),
            rules.goal - position.removed,
        )
        verdict, most, moves = solve_position(searcher, *start, not verdict_only)
        if verdict != WON:
            winnable = False if verdict == LOST else None
            return Solution(position, winnable, most, moves, searcher.nodes)
        proved = True if shortest else None
        game = compiled_for_a_win(rules, counts) if shortest and moves else None
        if game and not game.wins_have_one_length:
            fewest = shortest_win(searcher, lookups_of(compiled_for_fewest(game)), *start)
            proved, moves = fewest is not None, fewest or moves
        most = rules.removed_in_a_win - position.removed_earlier
        return Solution(position, True, most, moves, searcher.nodes, proved)

    def classify(
        self,
        chunk: Chunk,
        limits: Limits = USUAL_LIMITS,
        *,
        most_removed: bool = False,
        from_the_start: bool = False,
    ) -> Verdicts:
        rules = self.rules
        searcher = _searcher(rules, rules.kinds.copies, limits, from_the_start)
        if from_the_start:
            ways = Ways(vector_form())
        else:
            ways = quickest_ways(rules, chunk.count, limits, most_removed)
        deals = chunk.first if isinstance(chunk, NumberChunk) else chunk.cards
        found = decide_deals(searcher, deals, chunk.count, rules, most_removed, ways)
        return Verdicts(*found)

    def winning_lines(self, chunk: Chunk, limits: Limits = USUAL_LIMITS) -> list[tuple[Move, ...]]:
        rules = self.rules
        searcher = _searcher(rules, rules.kinds.copies, limits)
        return find_wins(searcher, chunk.rows(rules.deck), kind_rows(rules, chunk), rules)

    def fewest_moves(self, wins: Chunk, limits: Limits = USUAL_LIMITS) -> list[int | None]:
        if not compiled(self.rules).wins_have_one_length:
            return super().fewest_moves(wins, limits)
        first = self.winning_lines(wins.part(0, min(wins.count, 1)), NO_LIMITS)
        return [len(first[0]) for _ in range(wins.count)]

    def only_moves(self, chunk: Chunk, limits: Limits = USUAL_LIMITS) -> bytes:
        rules = self.rules
        searcher = _searcher(rules, rules.kinds.copies, limits)
        return count_only_moves(searcher, kind_rows(rules, chunk), len(rules.deck), rules.goal)


def _searcher(
    rules: Rules, in_play: Counts, limits: Limits, from_the_start: bool = False
) -> Searcher:
    game = compiled_for_a_win(rules, in_play)
    for_a_win = None if game is None else lookups_of(game)
    patience = limits.max_nodes if from_the_start else PATIENCE
    # Break (dropped groups only for a win): `for_a_win, ` -> `for_a_win, for_a_win or `
    return Searcher(for_a_win, lookups_of(compiled_for_most(rules)), limits, TABLE_BYTES, patience)


def kind_rows(rules: Rules, chunk: Chunk) -> bytes:
    """The chunk's deals as kinds, one whole deck after another."""
    rows = chunk.rows(rules.deck).translate(rules.kinds.of_code)
    if NO_KIND in rows or len(rows) != chunk.count * len(rules.deck):
        raise ValueError(f"the chunk does not hold whole decks of {rules.title}")
    return rows


def take_slots(showing: list[int], kinds: Iterable[int]) -> list[int]:
    """The lowest slots that show these kinds, in order. They are emptied in `showing`."""
    slots = []
    for kind in kinds:
        slots.append(showing.index(kind))
        showing[slots[-1]] = NO_KIND
    return sorted(slots)
