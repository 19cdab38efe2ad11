"""The search for a win, which never leaves the remainders that divide.

A copy of their table, `hopeful`, is also its transposition table: a remainder through which no win
of this deal passes has its bit cleared.
"""

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from elevens.rules._packed cimport MAX_CARDS, pop_move
from elevens.search._clock cimport out_of_limits
from elevens.search._results cimport LOST, UNDECIDED, WON
from elevens.search.slots._lookups cimport LookupData, MoveDelta, allowed_by_low, has_bit
from elevens.search.slots._marks cimport flip
from elevens.search.slots._search cimport Search


cdef inline int clears(
    Search* s, uint64_t taken, int count, uint32_t index, int depth
) except -1 nogil:
    """The verdict after taking `count` core cards, which leave the remainder with this index."""
    assert count < s.win.sure_at
    assert index // 8 < s.lookups.index_bytes and has_bit(s.win.hopeful.bits, index)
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
            if not has_bit(s.win.hopeful.bits, rest):
                continue
            s.path[depth] = move.number
            if count + move.size >= s.win.sure_at:
                keep_path(s, depth + 1)
                return WON
            verdict = clears(s, taken + move.counts.low, count + move.size, rest, depth + 1)
            if verdict != LOST:
                return verdict
    give_up(s, index)
    return LOST


cdef inline void give_up(Search* s, uint32_t index) noexcept nogil:
    assert has_bit(s.win.hopeful.bits, index)
    flip(&s.win.hopeful, index)


cdef inline void keep_path(Search* s, int depth) noexcept nogil:
    assert depth <= MAX_CARDS
    if s.line != NULL:
        memcpy(s.line.move, s.path, depth * sizeof(uint16_t))
        s.line.length = depth
