"""The depth-first search of one position at a time."""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from elevens.search._packed cimport Packed, PackedPlan
from elevens.search._table cimport Table
from elevens.search._types cimport MAX_CARDS, Cards, ScanRows


cdef enum:
    LOST = 0  # these three are the values in results.py
    WON = 1
    UNDECIDED = 2
    UNDO_SIZE = 16384


cdef struct State:
    const Packed* plan

    # The deal with its free groups folded in, by the number of core cards taken so far. From
    # `last_gate` on, nothing more turns up.
    uint64_t shown[MAX_CARDS + 1]  # the core cards that have shown, taken or not
    uint64_t shown_high[MAX_CARDS + 1]
    uint8_t freed[MAX_CARDS + 1]  # the cards that free groups have removed
    int last_gate
    int core_cards
    uint32_t index  # of the remainder, at the start

    uint8_t* hopeful  # the clearable remainders, less those that this deal has proved lost
    uint32_t undo[UNDO_SIZE]  # those, to put back for the next deal
    size_t undo_count
    int sure_at  # core cards taken at which a win is certain

    Table table
    int best, enough  # cards removed
    int parked_at_start

    bint keeps_line
    uint16_t path[MAX_CARDS]
    uint16_t line[MAX_CARDS]  # the core actions of the win, or of the best line
    int line_length

    int64_t nodes, max_nodes, stop_at, look_at, poll_at
    double max_seconds, deadline, polled


cdef class Searcher:
    cdef State s
    cdef PackedPlan for_a_win, for_most
    cdef int most  # the most cards that the last `deepen` could remove

    cdef void start_clock(self) noexcept nogil
    cdef int decide(self, const Cards* cards) except -1 nogil
    cdef int decide_lane(self, const ScanRows* rows, int lane, const Cards* deck) except -1 nogil
    cdef int deepen(self, const Cards* cards) except -1 nogil
    cdef int poll(self, int work) except -1 nogil
