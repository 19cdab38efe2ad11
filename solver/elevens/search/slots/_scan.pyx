"""Drives the vector scan of scan.h."""

cimport cython
from libc.stdint cimport uint8_t, uintptr_t
from libc.stdlib cimport calloc, free

from elevens.search.slots._types cimport CROWD, LANES, TILE


cdef extern from "scan.h":
    enum:
        SCAN_BYTES

    scan_function find_form(const char* name)


def can_scan(str form not None):
    """Whether this processor can run the named form of the vector scan."""
    return find_form(form.encode()) != NULL


@cython.final
cdef class Aligned:
    def __cinit__(self, size_t size):
        self.block = calloc(size + LANES, 1)
        if self.block == NULL:
            raise MemoryError
        self.start = <void*>((<uintptr_t>self.block // LANES + 1) * LANES)

    def __dealloc__(self):
        free(self.block)


@cython.final
cdef class Scanner:
    def __cinit__(self, Lookups lookups not None, str form not None):
        self.lookups = lookups
        self.form = find_form(form.encode())
        if self.form == NULL:
            raise ValueError(form)
        self.memory, self.memory_for_rows = Aligned(SCAN_BYTES), Aligned(sizeof(ScanRows))
        self.rows = <ScanRows*>self.memory_for_rows.start
        self.unblocked = lookups.c.deck_free_cards + lookups.c.deck_core_cards

    cdef int scan(self, const ScanDeals* deals) except -1 nogil:
        """Set `rows`, with a number of cards for every ceiling."""
        assert 0 < deals.count <= (CROWD if self.lookups.c.scan.has_core else TILE)
        cdef uint8_t* ceilings = self.rows.ceiling
        cdef uint8_t unblocked = self.unblocked
        cdef int deal
        self.form(&self.lookups.c.scan, deals, self.memory.start, self.rows)
        if self.rows.has_stranger:
            raise ValueError("a deal holds a card that is not of the game's deck")
        for deal in range(deals.count):
            ceilings[deal] = min(ceilings[deal], unblocked)
        return 0
