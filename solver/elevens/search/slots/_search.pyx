"""The depth-first search. The package's docstring has a glossary and a worked example.

A position is the collection of core cards taken so far. Their number fixes how far the deal has
turned up, so the layout is what has shown less what was taken. There are two searches:

- `clears` (in _clears.pxd) looks only for a win, and never leaves the remainders that divide. If it
  is slow to end and no line is wanted, _outwards.pxd takes over.
- `deepest` finds the most cards removable, with a table of bits if the positions are few enough,
  and else a hashed one. It also decides the games that have no table of remainders.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc

from elevens.rules._packed cimport pop_move
from elevens.search._clock cimport out_of_limits, poll_if_due, restart, set_limits, stop_within
from elevens.search._results cimport LOST, NOT_KNOWN, UNDECIDED, WON
from elevens.search.slots._clears cimport clears, keep_path
from elevens.search.slots._fold cimport fold, fold_lane, paced_core_cards, sure_at, worth_shown
from elevens.search.slots._lookups cimport MoveDelta, allowed_by_high, allowed_by_low, has_bit
from elevens.search.slots._marks cimport UNDO_SIZE, flip, restore
from elevens.search.slots._outwards cimport search_outwards
from elevens.search.slots._transpositions cimport FIRST_BYTES, forget_all, is_known, remember
from elevens.search.slots._types cimport CORE_FLAG, CountBits

from elevens.search import results

assert (LOST, WON, UNDECIDED) == (results.LOST, results.WON, results.UNDECIDED)
assert NOT_KNOWN == results.NOT_KNOWN


# How `deepest` ends.
cdef enum:
    EXHAUSTED  # no line removes enough
    REACHED  # one does
    CUT_SHORT  # by a limit


@cython.final
cdef class Searcher:
    """One thread's working memory. `for_a_win` is None if counting shows that there is no win.

    Each question gets the limits anew. A `line` may be NULL; else it receives the core moves.
    """

    def __cinit__(
        self, Lookups for_a_win, Lookups for_most, limits, size_t table_bytes, int64_t patience
    ):
        cdef Search* s = &self._search
        self.for_a_win = for_a_win
        self.for_most = for_most
        set_limits(&s.clock, limits)
        s.win.patience = patience
        s.most.searched.most_bytes = table_bytes
        s.most.searched.allocated = FIRST_BYTES
        s.most.searched.memory = calloc(FIRST_BYTES, 1)
        if s.most.searched.memory == NULL:
            raise MemoryError
        if for_a_win is not None and for_a_win.c.divides != NULL:
            s.win.hopeful.bits = <uint8_t*>malloc(for_a_win.c.index_bytes)
            if s.win.hopeful.bits == NULL:
                raise MemoryError
            s.win.hopeful.flips = UNDO_SIZE + 1  # so that the first search makes the copy

    def __dealloc__(self):
        free(self._search.most.searched.memory)
        free(self._search.most.seen.bits)
        free(self._search.win.hopeful.bits)

    @property
    def nodes(self):
        """The positions searched so far."""
        return nodes_searched(self)

    cdef int decide(self, const Cards* cards, Line* line) except -1 nogil:
        """The verdict."""
        cdef Search* s = &self._search
        if self.for_a_win is None:
            return WON if cards.to_remove <= 0 else LOST
        begin(s, &self.for_a_win.c, line)
        if cards.to_remove <= 0:
            return WON
        if fold(&s.deal, s.lookups, cards) < cards.to_remove:
            return LOST
        if s.win.hopeful.bits != NULL:
            return decide_by_remainders(s)
        if paced_ceiling(s, cards) < cards.to_remove:
            return LOST
        if run_deepest(s, cards, cards.to_remove) == CUT_SHORT:
            return UNDECIDED
        return WON if s.most.best >= cards.to_remove else LOST

    cdef int decide_lane(self, const ScanRows* rows, int lane, const Cards* deck) except -1 nogil:
        """The verdict of a deal that the scan has folded, and whose ceiling allows a win."""
        assert self.for_a_win is not None
        cdef Search* s = &self._search
        cdef Cards cards
        cdef int place
        if s.win.hopeful.bits == NULL:
            cards = deck[0]
            for place in range(deck.count):
                cards.kind[place] = rows.card[place][lane] & ~CORE_FLAG
            return self.decide(&cards, NULL)
        begin(s, &self.for_a_win.c, NULL)
        fold_lane(&s.deal, s.lookups, rows, lane)
        return decide_by_remainders(s)

    cdef int most_removed(self, const Cards* cards, Line* line) except -1 nogil:
        """The most cards removable from a position known to be lost; NOT_KNOWN at a limit.

        Dropped moves and remainders that must divide assume a win, so this does without them.
        """
        cdef Search* s = &self._search
        begin(s, &self.for_most.c, line)
        cdef int ceiling = fold(&s.deal, s.lookups, cards)
        ceiling = min(ceiling, paced_ceiling(s, cards))
        if s.lookups.scan.has_core:
            ceiling = min(ceiling, worth_shown(s.lookups, cards))
        # Break (the ceiling): `lookups.fewest_left)` -> `lookups.fewest_left - 1)`
        cdef int enough = min(ceiling, cards.to_remove - s.lookups.fewest_left)
        if run_deepest(s, cards, enough) == CUT_SHORT:
            return NOT_KNOWN
        assert 0 <= s.most.best <= enough  # no line beats a ceiling
        return s.most.best

    cdef int poll(self, int work) except -1 nogil:
        """Count work done outside the search, as so many nodes, towards the next poll."""
        self._search.clock.poll_at -= work
        return poll_if_due(&self._search.clock)


cdef inline void begin(Search* s, const LookupData* lookups, Line* line) noexcept nogil:
    s.lookups, s.line = lookups, line
    keep_path(s, 0)
    restart(&s.clock)


cdef int decide_by_remainders(Search* s) except -1 nogil:
    """The verdict of the folded deal, in a game with a table of remainders."""
    cdef const Folded* deal = &s.deal
    restore(&s.win.hopeful, s.lookups.divides, s.lookups.index_bytes)
    if not has_bit(s.win.hopeful.bits, deal.index):
        return LOST
    if paced_core_cards(deal, s.lookups) < deal.core_cards:
        return LOST
    s.win.sure_at = deal.core_cards if s.line != NULL else sure_at(deal)
    if s.win.sure_at == 0:
        return WON
    if s.line != NULL or not s.lookups.widest_gate:
        return clears(s, 0, 0, deal.index, 0)

    # Most deals are soon won from the start, so that comes first, under a limit of its own.
    cdef int64_t stop_at = s.clock.stop_at
    stop_within(&s.clock, s.win.patience)
    cdef int verdict = clears(s, 0, 0, deal.index, 0)
    s.clock.stop_at = stop_at
    return search_outwards(s) if verdict == UNDECIDED else verdict


cdef inline int paced_ceiling(const Search* s, const Cards* cards) noexcept nogil:
    """The ceiling of the folded deal, lowered to what its pace allows."""
    cdef int core = paced_core_cards(&s.deal, s.lookups)
    return core + s.deal.freed[min(core, s.deal.last_gate)] + s.lookups.game.parked[cards.reserve]


cdef int run_deepest(Search* s, const Cards* cards, int enough) except -1 nogil:
    s.most.best, s.most.enough = -1, enough
    s.most.parked_at_start = s.lookups.game.parked[cards.reserve]
    forget_all(&s.most.searched)
    if s.lookups.positions_have_an_index:
        if s.most.seen.bits == NULL:  # not made sooner, since most searches never need it
            s.most.seen.bits = <uint8_t*>calloc(s.lookups.index_bytes, 1)
            if s.most.seen.bits == NULL:
                raise MemoryError
        restore(&s.most.seen, NULL, s.lookups.index_bytes)
    return deepest(s, CountBits(0, 0), 0, 0, 0)


cdef int deepest(Search* s, CountBits taken, uint32_t index, int count, int depth) except -1 nogil:
    """Raise `best` from the position after taking `count` core cards, until it is `enough`."""
    assert depth <= count <= s.deal.core_cards
    cdef const LookupData* lookups = s.lookups
    cdef const MoveDelta* move
    cdef uint64_t legal
    cdef CountBits after
    cdef int word, ending, gate = min(count, s.deal.last_gate)
    cdef uint64_t low = s.deal.shown[gate] - taken.low, high = s.deal.shown_high[gate] - taken.high
    cdef int parked = lookups.game.parked[low & lookups.reserve_mask]
    cdef int removed = count + s.deal.freed[gate] + s.most.parked_at_start - parked
    if removed > s.most.best:
        s.most.best = removed
        keep_path(s, depth)
        if removed >= s.most.enough:
            return REACHED
    if s.clock.nodes >= s.clock.look_at and out_of_limits(&s.clock):
        return CUT_SHORT
    s.clock.nodes += 1
    for word in range(lookups.words):
        legal = allowed_by_low(lookups, low, word) & allowed_by_high(lookups, high, word)
        while legal:
            move = &lookups.core[pop_move(&legal, word)]
            after.low = taken.low + move.counts.low
            after.high = taken.high + move.counts.high
            if lookups.positions_have_an_index:
                if has_bit(s.most.seen.bits, index + move.index):
                    continue
            elif is_known(&s.most.searched, after):
                continue
            s.path[depth] = move.number
            ending = deepest(s, after, index + move.index, count + move.size, depth + 1)
            if ending != EXHAUSTED:
                return ending
    if lookups.positions_have_an_index:
        flip(&s.most.seen, index)
    elif depth:  # the start has the key 0, and is never met again
        remember(&s.most.searched, taken)
    return EXHAUSTED
