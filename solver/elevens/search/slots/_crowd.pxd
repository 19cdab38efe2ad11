"""The two ways to work on a crowd of scanned deals: greedy play, and the sweep."""

from libc.stdint cimport uint8_t

from elevens.search.slots._circuit cimport Circuit
from elevens.search.slots._lookups cimport LookupData, Lookups
from elevens.search.slots._scan cimport Aligned
from elevens.search.slots._types cimport CROWD, ScanRows


cdef void play_greedily(
    uint8_t* verdicts, int count, const LookupData* lookups, const ScanRows* rows, bint is_wide
) noexcept nogil


cdef class Sweeper:
    cdef Lookups lookups
    cdef Circuit circuit
    cdef bint is_wide, for_a_win
    cdef Aligned cells, memory_for_rows
    cdef uint8_t* results  # by deal: its verdict, or the most removed

    # The deals that wait until there is a crowd of them.
    cdef int waiting
    cdef Py_ssize_t deal[CROWD]
    cdef ScanRows* rows

    cdef void add(
        self, const ScanRows* rows, Py_ssize_t first, const uint8_t* lanes, int count
    ) noexcept nogil
    cdef void finish(self) noexcept nogil
    cdef void flush(self, const ScanRows* rows) noexcept nogil
