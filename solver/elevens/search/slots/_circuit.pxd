"""The steps of a sweep. It never changes once made, so threads share it. See _sweep.pxd."""

from libc.stdint cimport uint32_t

from elevens.rules._packed cimport MAX_CARDS


cdef enum:
    NONE_CELL = 0  # holds no deal
    ALL_CELL = 1  # holds every deal
    FIRST_SHOWN_CELL = 2
    TESTS = 3  # of a step


# Steps with equally many ways stand together, so that the processor foresees every branch.
cdef struct Run:
    uint32_t ways, steps


cdef struct CircuitData:
    uint32_t shown[MAX_CARDS + 1]  # by gate, the first cell of its counters; 0 if it needs none
    uint32_t reached[MAX_CARDS + 1]  # by core cards taken, the cell of the deals that get so far
    uint32_t first_step, cells  # the steps fill the cells from the one up to the other
    const Run* runs
    int run_count
    const uint32_t* inputs  # for each step in turn, the cells of its ways, and then of its tests


cdef class Circuit:
    cdef CircuitData c
    cdef object runs, inputs
    cdef Py_ssize_t move_count
