"""The compiled engine as Python calls it. The package's docstring has a glossary and a map.

A *start* is a position as `(ranks, cursor, redeals)`, with a rank for each of the deck's places. A
*line* is `(steps, left)`: sets of places, as `_state.Line` describes them.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from elevens.search._clock cimport now, poll_if_due
from elevens.search._results cimport LOST, NOT_KNOWN, WON
from elevens.search.piles._deal cimport (
    RANKS, SUITS, Cards, Deal, Game, bit, count, lay_out, tops_of,
)
from elevens.search.piles._fewest cimport search_fewest
from elevens.search.piles._harvest cimport Order, search_harvest
from elevens.search.piles._play cimport State, first_state
from elevens.search.piles._rivals cimport make_move, rivals_all_lose
from elevens.search.piles._state cimport Line, Search
from elevens.search.piles._verdict cimport (
    NO_ANSWER, close_search, decide, decide_by_moves, decide_with_a_line, fewest_staying,
    open_search, verdict_of,
)

from elevens.playing.moves import STOCK, WASTE


@cython.final
cdef class PackedPiles:
    """A `CompiledPiles` as C reads it. It never changes, so threads may share it."""

    def __cinit__(self, compiled):
        rules = compiled.rules
        self.c.slots, self.c.size, self.c.redeals = rules.slots, len(rules.deck), rules.redeals
        self.c.overlap, self.c.open_stock = rules.overlap, rules.open_stock
        self.c.draw, self.c.endless = rules.draw, rules.endless
        self.c.only_layout, self.c.goal_slots = rules.to_clear != "deck", _bits(rules.goal_slots)
        self.c.cancels_one_way = compiled.cancels_one_way
        self.c.keeps_in_step = compiled.keeps_in_step
        self.c.partners_decide = compiled.partners_decide
        self.c.chooses_what_stays = compiled.chooses_what_stays
        self.c.first_look = compiled.first_look
        self.c.alone_ranks, self.c.free_ranks = _bits(rules.alone), _bits(compiled.free)
        self.deck_ranks = _bits(rules.ranks)
        self.c.crowded_ranks = _bits(compiled.crowded)
        for rank, partners in compiled.partners.items():
            self.c.partner_ranks[rank] = _bits(partners)
        self.c.families = len(compiled.families)
        for number, (low, high) in enumerate(compiled.families):
            self.c.low[number], self.c.high[number] = low, high
        for slot, buried_by in compiled.buried_by.items():
            self.c.covered_by[slot] = _bits(rules.covered_by[slot])
            self.c.buried_by[slot] = _bits(buried_by)
            for above in rules.covered_by[slot]:
                self.c.covers[above] |= bit(slot)
                self.c.depth[slot] = self.c.depth[above] + 1
            for above in buried_by:
                self.c.buries[above] |= bit(slot)

    def are_whole_decks(self, bytes rows not None):
        """Whether each row has every rank of the deck once for each suit."""
        cdef const uint8_t* ranks = rows
        cdef Py_ssize_t start, size = self.c.size, length = len(rows)
        cdef uint8_t seen[256]
        cdef bint are_whole = length % size == 0
        cdef int place
        for start in range(0, length if are_whole else 0, size):
            memset(seen, 0, sizeof(seen))
            for place in range(size):
                seen[ranks[start + place]] += 1
            for place in range(RANKS):
                are_whole &= seen[place] == SUITS * (self.deck_ranks >> place & 1)
        return are_whole


cdef Cards _bits(numbers):
    return sum([1 << number for number in numbers])


@cython.final
cdef class PileSearcher:
    """One thread's working memory. Each search gets the limits anew.

    But the questions that follow `decide` have only the time that it left over. `can_clear` and
    `collect` are asked many times for one answer, so they all share both limits.
    """

    cdef PackedPiles game
    cdef Search s
    cdef int64_t max_nodes
    cdef double max_seconds, began

    def __cinit__(self, PackedPiles game not None, limits, size_t table_bytes):
        self.game = game
        open_search(&self.s, limits, table_bytes)
        self.max_nodes, self.max_seconds = self.s.clock.max_nodes, self.s.clock.max_seconds
        self.began = now()

    def __dealloc__(self):
        close_search(&self.s)

    @property
    def nodes(self):
        """The positions searched so far."""
        return self.s.clock.nodes

    @property
    def line(self):
        """The best line that the last question found."""
        return _as_python(&self.s.best)

    def decide(self, start):
        """The verdict of a position."""
        cdef int verdict
        self._lay_out(start)
        self.s.clock.max_seconds, self.began = self.max_seconds, now()
        with nogil:
            verdict = decide_with_a_line(&self.s)
        return verdict

    def most_removed(self):
        """After the verdict LOST: the most of the goal's cards that can go; None at a limit."""
        cdef int most
        self._keep_to_time_left()
        with nogil:
            most = _most_removed(&self.s, True)
        return None if most == NOT_KNOWN else most

    def shorten(self, int moves):
        """After a win in so many moves: look for the shortest. Return False at a limit."""
        cdef bint proved
        self._keep_to_time_left()
        with nogil:
            proved = search_fewest(&self.s, moves)
        return proved

    def decide_with_another_redeal(self):
        """After `decide`, and any other question: the verdict if one more redeal were allowed."""
        cdef int verdict
        self._keep_to_time_left()
        self.s.deal.redeals += 1
        with nogil:
            verdict = decide_by_moves(&self.s)
        return verdict

    def can_clear(self, start, Cards slots):
        """The verdict if the goal were just these slots of the layout."""
        cdef int verdict
        cdef Game game = self.game.c
        game.only_layout = True
        self._lay_out(start)
        self.s.deal.game, self.s.deal.goal = &game, slots
        self._keep_to_both_limits()
        with nogil:
            verdict = decide_by_moves(&self.s)
        return verdict

    def collect(self, start, Cards must_go, Cards counted, Cards doubled, Cards never, int worth):
        """WON if some line fills this `_harvest.Order`; else LOST or UNDECIDED."""
        cdef int ending
        self._lay_out(start)
        self._keep_to_both_limits()
        with nogil:
            ending = search_harvest(&self.s, Order(must_go, counted, doubled, never, worth))
        return verdict_of(ending)

    def only_moves(self, start, moves):
        """How many of these moves of a win had rivals, all of which lose."""
        cdef Cards played
        cdef int found = 0
        self._lay_out(start)
        cdef Deal deal = self.s.deal
        cdef State state = first_state(&deal)
        for move in moves:
            played = _group_at(&deal, &state, move.slots)
            with nogil:
                found += rivals_all_lose(&self.s, &deal, &state, played)
                make_move(&deal, &state, played)
        return found

    def decide_rows(self, bytes rows not None, bint wants_most, bint by_moves):
        """The fields of `Verdicts`, for whole decks of ranks one after another.

        `by_moves` keeps to the search that `decide` draws its lines from.
        """
        cdef Search* s = &self.s
        cdef Py_ssize_t deal, hardest = 0, deals = len(rows) // self.game.c.size
        cdef bytearray verdict_bytes = bytearray(deals), most_bytes = bytearray(deals)
        cdef uint8_t* verdicts = verdict_bytes
        cdef uint8_t* most = most_bytes
        cdef const uint8_t* ranks = rows
        cdef int64_t before, most_nodes = 0
        with nogil:
            for deal in range(deals):
                self._deal(ranks, deal)
                before = s.clock.nodes
                verdicts[deal] = decide_by_moves(s) if by_moves else decide(s)
                most[deal] = count(s.deal.goal) if verdicts[deal] == WON else NOT_KNOWN
                if wants_most and verdicts[deal] == LOST:
                    most[deal] = _most_removed(s, by_moves)
                if s.clock.nodes - before > most_nodes:
                    hardest, most_nodes = deal, s.clock.nodes - before
        found = bytes(verdict_bytes), bytes(most_bytes) if wants_most else None
        return (*found, self.nodes, hardest, most_nodes)

    cdef _keep_to_time_left(self):
        if self.max_seconds:  # where 0 means no limit
            self.s.clock.max_seconds = max(self.began + self.max_seconds - now(), 1e-9)

    cdef _keep_to_both_limits(self):
        self._keep_to_time_left()
        self.s.clock.max_nodes = max(self.max_nodes - self.s.clock.nodes, 0)

    cdef _lay_out(self, start):
        cdef bytes ranks
        cdef int cursor, redeals
        ranks, cursor, redeals = start
        cdef const Game* game = &self.game.c
        assert len(ranks) == game.size and game.slots <= cursor <= game.size
        assert 0 <= redeals <= game.redeals
        lay_out(&self.s.deal, game, ranks, cursor, redeals)

    cdef int _deal(self, const uint8_t* rows, Py_ssize_t number) except -1 nogil:
        cdef const Game* game = &self.game.c
        lay_out(&self.s.deal, game, rows + number * game.size, game.slots, game.redeals)
        return self._poll()

    cdef int _poll(self) except -1 nogil:
        """Count a piece of work outside the search, as a few nodes, towards the next poll."""
        self.s.clock.poll_at -= 16
        return poll_if_due(&self.s.clock)


cdef int _most_removed(Search* s, bint with_a_line) except -1 nogil:
    cdef int staying = fewest_staying(s, with_a_line)
    return NOT_KNOWN if staying == NO_ANSWER else count(s.deal.goal) - staying


cdef Cards _group_at(const Deal* deal, const State* state, slots):
    """The cards in a move's slots. A draw or a redeal has none."""
    cdef Cards stock = bit(state.cursor), tops = tops_of(state.left & deal.talon, state.cursor)
    piles = {STOCK: stock, WASTE: tops & ~stock}
    return sum([piles[slot] if slot in piles else bit(slot) for slot in slots])


cdef tuple _as_python(const Line* line):
    return [(line.step[n].group, line.step[n].run) for n in range(line.length)], line.left
