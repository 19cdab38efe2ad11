"""Drives the vector scan of scan.h."""

from libc.stdint cimport uint8_t

from elevens.search.slots._lookups cimport Lookups
from elevens.search.slots._types cimport ScanDeals, ScanRows, scan_function


# Zeroed memory at an address that suits any vector.
cdef class Aligned:
    cdef void* block
    cdef void* start


cdef class Scanner:
    cdef ScanRows* rows  # of the deals last scanned

    cdef Lookups lookups
    cdef scan_function form
    cdef Aligned memory, memory_for_rows
    cdef uint8_t unblocked  # the ceiling of a deal that is never blocked

    cdef int scan(self, const ScanDeals* deals) except -1 nogil
