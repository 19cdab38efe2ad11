"""The depth-first search of one position at a time. Other modules use only Searcher's methods."""

from libc.stdint cimport int64_t, uint16_t

from elevens.rules._packed cimport MAX_CARDS
from elevens.search._clock cimport Clock
from elevens.search.slots._fold cimport Folded
from elevens.search.slots._lookups cimport LookupData, Lookups
from elevens.search.slots._marks cimport Marks
from elevens.search.slots._transpositions cimport Transpositions
from elevens.search.slots._types cimport Cards, Line, ScanRows


# What `clears` remembers.
cdef struct WinSearch:
    int sure_at  # core cards taken at which a win is certain
    int64_t patience  # nodes after which a search for the verdict alone turns to going outwards
    Marks hopeful  # a bit for each remainder that divides, less those that no win passes


# What `deepest` remembers.
cdef struct MostSearch:
    Marks seen  # the positions searched, where they all have an index
    Transpositions searched  # and otherwise
    int best, enough  # cards removed
    int parked_at_start


cdef struct Search:
    const LookupData* lookups
    Folded deal
    Clock clock
    uint16_t path[MAX_CARDS]  # the moves that led to the present node
    Line* line  # where the caller wants the best path; NULL if it does not
    MostSearch most
    WinSearch win


cdef class Searcher:
    cdef Search _search
    cdef Lookups for_a_win, for_most

    cdef int decide(self, const Cards* cards, Line* line) except -1 nogil
    cdef int decide_lane(self, const ScanRows* rows, int lane, const Cards* deck) except -1 nogil
    cdef int most_removed(self, const Cards* cards, Line* line) except -1 nogil
    cdef int poll(self, int work) except -1 nogil


cdef inline int64_t nodes_searched(Searcher searcher) noexcept nogil:
    return searcher._search.clock.nodes
