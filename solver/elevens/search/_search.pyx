"""The depth-first search. The package's docstring has a glossary and a worked example.

A position is the collection of core cards taken so far. Their number fixes how far the deal has
turned up, so the layout is what has shown less what was taken. There are two searches:

- `clears` looks only for a win, and never leaves the remainders that divide. A copy of their table
  is also its transposition table: a remainder proved lost has its bit cleared.
- `deepest` finds the most cards removable, with a hashed table. It also decides the games that
  have no table of remainders.
"""

cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy

from elevens.rules._packed cimport pop_move
from elevens.search._clock cimport now, out_of_limits, poll_if_due, restart
from elevens.search._fold cimport fold, fold_lane, paced_core_cards
from elevens.search._lookups cimport MoveDelta, allowed_by_high, allowed_by_low, flip_bit, has_bit
from elevens.search._transpositions cimport FIRST_BYTES, forget_all, is_known, remember
from elevens.search._types cimport CORE_FLAG, CountBits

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

    def __cinit__(self, Lookups for_a_win, Lookups for_most, limits, size_t table_bytes):
        cdef Search* s = &self._search
        self.for_a_win = for_a_win
        self.for_most = for_most
        s.clock.polled = now()
        s.clock.max_nodes = limits.max_nodes
        s.clock.max_seconds = limits.max_seconds or 0
        s.most.searched.most_bytes = table_bytes
        s.most.searched.allocated = FIRST_BYTES
        s.most.searched.memory = calloc(FIRST_BYTES, 1)
        if s.most.searched.memory == NULL:
            raise MemoryError
        if for_a_win is not None and for_a_win.c.divides != NULL:
            s.win.hopeful = <uint8_t*>malloc(for_a_win.c.divides_bytes)
            if s.win.hopeful == NULL:
                raise MemoryError
            s.win.undo_count = UNDO_SIZE + 1  # so that the first search makes the copy

    def __dealloc__(self):
        free(self._search.most.searched.memory)
        free(self._search.win.hopeful)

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
        if s.win.hopeful != NULL:
            return run_clears(s)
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
        if s.win.hopeful == NULL:
            cards = deck[0]
            for place in range(deck.count):
                cards.kind[place] = rows.card[place][lane] & ~CORE_FLAG
            return self.decide(&cards, NULL)
        begin(s, &self.for_a_win.c, NULL)
        fold_lane(&s.deal, s.lookups, rows, lane)
        return run_clears(s)

    cdef int most_removed(self, const Cards* cards, Line* line) except -1 nogil:
        """The most cards removable from a position known to be lost; NOT_KNOWN at a limit.

        Dropped moves and remainders that must divide assume a win, so this does without them.
        """
        cdef Search* s = &self._search
        begin(s, &self.for_most.c, line)
        cdef int ceiling = fold(&s.deal, s.lookups, cards)
        cdef int enough = min(ceiling, paced_ceiling(s, cards), cards.to_remove - 1)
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


cdef inline void keep_path(Search* s, int depth) noexcept nogil:
    assert depth <= MAX_CARDS
    if s.line != NULL:
        memcpy(s.line.move, s.path, depth * sizeof(uint16_t))
        s.line.length = depth


cdef inline int run_clears(Search* s) except -1 nogil:
    cdef WinSearch* win = &s.win
    cdef const Folded* deal = &s.deal
    cdef size_t entry
    if win.undo_count > UNDO_SIZE:
        memcpy(win.hopeful, s.lookups.divides, s.lookups.divides_bytes)
    else:
        for entry in range(win.undo_count):
            assert not has_bit(win.hopeful, win.undo[entry])
            flip_bit(win.hopeful, win.undo[entry])
    win.undo_count = 0
    if not has_bit(win.hopeful, deal.index) or paced_core_cards(deal, s.lookups) < deal.core_cards:
        return LOST
    # Once every card shows, order no longer matters, so a remainder that divides is a win.
    win.sure_at = deal.core_cards if s.line != NULL else min(deal.last_gate, deal.core_cards)
    return WON if win.sure_at == 0 else clears(s, 0, 0, deal.index, 0)


cdef int clears(Search* s, uint64_t taken, int count, uint32_t index, int depth) except -1 nogil:
    """The verdict after taking `count` core cards, which leave the remainder with this index."""
    assert count < s.win.sure_at
    assert index // 8 < s.lookups.divides_bytes and has_bit(s.win.hopeful, index)
    cdef const LookupData* lookups = s.lookups
    cdef const MoveDelta* move
    cdef uint64_t legal
    cdef uint32_t rest
    cdef int word, verdict
    if s.clock.nodes >= s.clock.look_at and out_of_limits(&s.clock):
        return UNDECIDED
    s.clock.nodes += 1
    cdef uint64_t layout = s.deal.shown[min(count, s.deal.last_gate)] - taken
    for word in range(lookups.words):
        legal = allowed_by_low(lookups, layout, word)
        while legal:
            move = &lookups.core[pop_move(&legal, word)]
            assert move.index <= index
            rest = index - move.index
            if not has_bit(s.win.hopeful, rest):
                continue
            s.path[depth] = move.number
            if count + move.size >= s.win.sure_at:
                keep_path(s, depth + 1)
                return WON
            verdict = clears(s, taken + move.counts.low, count + move.size, rest, depth + 1)
            if verdict != LOST:
                return verdict
    flip_bit(s.win.hopeful, index)
    if s.win.undo_count < UNDO_SIZE:
        s.win.undo[s.win.undo_count] = index
    s.win.undo_count += 1
    return LOST


cdef inline int paced_ceiling(const Search* s, const Cards* cards) noexcept nogil:
    """The ceiling of the folded deal, lowered to what its pace allows."""
    cdef int core = paced_core_cards(&s.deal, s.lookups)
    return core + s.deal.freed[min(core, s.deal.last_gate)] + s.lookups.game.parked[cards.reserve]


cdef int run_deepest(Search* s, const Cards* cards, int enough) except -1 nogil:
    s.most.best, s.most.enough = -1, enough
    s.most.parked_at_start = s.lookups.game.parked[cards.reserve]
    forget_all(&s.most.searched)
    return deepest(s, CountBits(0, 0), 0, 0)


cdef int deepest(Search* s, CountBits taken, int count, int depth) except -1 nogil:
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
            if is_known(&s.most.searched, after):
                continue
            s.path[depth] = move.number
            ending = deepest(s, after, count + move.size, depth + 1)
            if ending != EXHAUSTED:
                return ending
    if depth:  # the start has the key 0, and is never met again
        remember(&s.most.searched, taken)
    return EXHAUSTED
