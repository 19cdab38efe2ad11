cimport cython

from elevens.search.piles._deal cimport Game


@cython.final
cdef class PackedPiles:
    cdef Game c
    cdef int deck_ranks  # a bit for each
