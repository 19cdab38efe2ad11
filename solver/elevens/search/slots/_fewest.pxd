"""The search for the win with the fewest moves, in games whose wins differ in length.

It counts core moves alone: every win takes the same free groups. (Not so in a covering game, which
therefore comes here with no group free.) Each win found lowers the bound for the next.
"""

from libc.stdint cimport uint16_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from elevens.rules._packed cimport MAX_CARDS, pop_move
from elevens.search._clock cimport Clock, out_of_limits
from elevens.search.slots._fold cimport Folded, fold
from elevens.search.slots._lookups cimport LookupData, MoveDelta, allowed_by_high, allowed_by_low
from elevens.search.slots._lookups cimport has_bit
from elevens.search.slots._transpositions cimport FIRST_BYTES, Transpositions, is_known, remember
from elevens.search.slots._types cimport Cards, CountBits, Line


cdef enum:
    BYTES_FOR_A_DEPTH = 4194304


cdef struct Fewest:
    const LookupData* lookups
    Clock* clock
    Folded deal
    int to_remove  # less the cards that are parked at the start
    int core_to_take  # in any win, at least
    int largest  # of the core moves
    uint16_t path[MAX_CARDS]
    Line* best
    # For each number of moves, the positions reached by so many that lead to no better win. They
    # stay so, as the bound only falls.
    Transpositions searched[MAX_CARDS + 1]


cdef inline int find_fewest(
    const LookupData* lookups, const Cards* cards, Clock* clock, Line* best
) except -1 nogil:
    """Put the core moves of the shortest win in `best`. Returns False if a limit came first."""
    cdef Fewest f
    cdef int n
    memset(&f, 0, sizeof(f))
    f.lookups, f.clock, f.best, f.largest = lookups, clock, best, 1
    fold(&f.deal, lookups, cards)
    f.to_remove = cards.to_remove - lookups.game.parked[cards.reserve]
    f.core_to_take = f.to_remove - f.deal.freed[f.deal.last_gate]
    for n in range(lookups.game.core_end - lookups.game.free_end):
        f.largest = max(f.largest, lookups.core[n].size)
    best.length = MAX_CARDS + 1
    try:
        return shorten(&f, CountBits(0, 0), 0, f.deal.index, 0)
    finally:
        for n in range(MAX_CARDS + 1):
            free(f.searched[n].memory)


cdef inline int shorten(
    Fewest* f, CountBits taken, int count, unsigned int index, int depth
) except -1 nogil:
    """Improve on `best` after `depth` moves that took `count` core cards. False at a limit."""
    cdef const LookupData* lookups = f.lookups
    cdef const MoveDelta* move
    cdef uint64_t legal
    cdef int word, gate = min(count, f.deal.last_gate)
    cdef uint64_t low = f.deal.shown[gate] - taken.low, high = f.deal.shown_high[gate] - taken.high
    # No move takes more than the largest, so a win needs this many more.
    # Break (the fewest moves left): `+ f.largest - 1)` -> `+ f.largest + 1)`
    cdef int at_least = (max(f.core_to_take - count, 0) + f.largest - 1) // f.largest
    if depth + at_least >= f.best.length:
        return True
    if count + f.deal.freed[gate] - lookups.game.parked[low & lookups.reserve_mask] >= f.to_remove:
        memcpy(f.best.move, f.path, depth * sizeof(uint16_t))
        f.best.length = depth
        return True
    cdef Transpositions* searched = table_for(f, depth)
    if depth and is_known(searched, taken):  # the start has the key 0, and is never met again
        return True
    if f.clock.nodes >= f.clock.look_at and out_of_limits(f.clock):
        return False
    f.clock.nodes += 1
    for word in range(lookups.words):
        legal = allowed_by_low(lookups, low, word) & allowed_by_high(lookups, high, word)
        while legal:
            move = &lookups.core[pop_move(&legal, word)]
            if lookups.divides != NULL and not has_bit(lookups.divides, index - move.index):
                continue  # as in `clears`, a win never leaves the remainders that divide
            f.path[depth] = move.number
            if not shorten(
                f,
                CountBits(taken.low + move.counts.low, taken.high + move.counts.high),
                count + move.size,
                index - move.index,
                depth + 1,
            ):
                return False
    if depth:
        remember(searched, taken)
    return True


cdef inline Transpositions* table_for(Fewest* f, int depth) except NULL nogil:
    cdef Transpositions* table = &f.searched[depth]
    if table.memory == NULL:
        table.memory = calloc(FIRST_BYTES, 1)
        if table.memory == NULL:
            with gil:
                raise MemoryError
        table.allocated = table.used_bytes = FIRST_BYTES
        table.most_bytes = BYTES_FOR_A_DEPTH
    return table
