"""Drives the vector scan over consecutive deal numbers."""

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from elevens.search._lookups cimport Lookups
from elevens.search._types cimport LANES, TILE, ScanRows, scan_function


cdef class Scanner:
    cdef uint8_t ceilings[TILE]  # of the deals last scanned
    cdef ScanRows rows  # in a game with a core, their cards and gates

    cdef Lookups lookups
    cdef scan_function kernel
    cdef uint16_t in_order[TILE]
    cdef uint16_t living[TILE + LANES]
    cdef int first_depth  # cards dealt to every deal before regrouping; 0 until it is chosen
    cdef int safe_depth  # a deal that gets this far is never blocked
    cdef uint8_t all_free  # the cards that such a deal removes

    cdef void scan(self, uint64_t first, int count) noexcept nogil
    cdef void scan_all(self, uint64_t first, int count, int depth) noexcept nogil
    cdef void scan_living(self, uint64_t first, int count) noexcept nogil
    cdef int cheapest_depth(self, int count) noexcept nogil
