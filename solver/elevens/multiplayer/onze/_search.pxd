cimport cython
from libc.stdint cimport uint8_t, uint64_t


cdef enum:
    RANKS = 13
    MOST_MELDS = 3


cdef struct Hand:
    uint64_t lanes[4]
    int of_rank[RANKS]
    int wilds


cdef struct Search:
    Hand hand
    int lanes, sets, runs, places
    int most_in_a_set, most_in_runs  # bounds on the naturals used, from the whole hand
    int best  # the lowest cost found, or the cost to beat
    int enough  # a cost at which to stop looking
    int ranks[MOST_MELDS]  # the sets of the plan in hand; -1 for one with no card yet
    int best_ranks[MOST_MELDS]
    uint64_t best_lanes[4]  # what the best plan's sets leave for its runs


cdef int lane_cover(uint64_t lane) noexcept nogil


@cython.final
cdef class MeldSearch:
    cdef Search empty

    cdef Search holding(self, bytes hand) noexcept
    cdef int short_by(self, const uint8_t* hand, int size) noexcept nogil
