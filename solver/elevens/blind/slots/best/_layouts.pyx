"""Number the layouts of a remainder, and hold the chances of the full ones."""

cimport cython
from cpython.pythread cimport PyThread_allocate_lock, PyThread_free_lock
from libc.stdint cimport uint16_t
from libc.stdlib cimport calloc, free

from elevens.blind.slots.best._rows cimport MOST_HALF_KINDS, Step


cdef extern from *:
    """
    #ifdef __GLIBC__
    #include <malloc.h>
    #else
    #define malloc_trim(padding) 0
    #endif
    """
    int malloc_trim(size_t padding)


def release_freed():
    """Hand freed memory back. glibc keeps it for one thread, though another needs it next."""
    malloc_trim(0)


cdef void* _zeros(size_t count, size_t size) except NULL:
    cdef void* memory = calloc(count + 1, size)
    if memory == NULL:
        raise MemoryError("no room for the sweep")
    return memory


@cython.final
cdef class Half:
    """Every way to show some of `left`. A card of each kind adds its one of `units` to a code."""

    def __cinit__(self, bytes left not None, tuple units not None):
        cdef HalfData* c = &self.c
        cdef int size, code, place = 0
        c.kinds, c.cards = len(left), sum(left)
        assert c.kinds <= MOST_HALF_KINDS
        by_size = [[0]] + [[] for _ in range(c.cards)]
        for have, unit in zip(left, units):
            by_size = [
                [
                    fewer + count * unit
                    for count in range(min(have, size) + 1)
                    for fewer in by_size[size - count]
                ]
                for size in range(c.cards + 1)
            ]
        halves = sum(map(len, by_size))
        c.codes = <uint16_t*>_zeros(halves, sizeof(uint16_t))
        c.steps = <Step*>_zeros(halves * c.kinds, sizeof(Step))
        c.ranks = <uint16_t*>_zeros(by_size[c.cards][0] + 1, sizeof(uint16_t))
        for size, codes in enumerate(by_size):
            c.first[size], c.count[size] = place, len(codes)
            for rank, code in enumerate(sorted(codes)):
                c.codes[place], c.ranks[code] = code, rank
                place += 1
        for place in range(halves):
            self._set_steps(place, left, units)

    cdef void _set_steps(self, int place, bytes left, tuple units) except *:
        """A kind with no card unseen keeps a step to rank 0, which then counts for nothing."""
        cdef int kind, unit, unseen, code = self.c.codes[place], rest = code
        for kind in range(self.c.kinds):
            unit = units[kind]
            unseen = left[kind] - rest // unit
            rest %= unit
            if unseen:
                self.c.steps[place * self.c.kinds + kind] = Step(self.c.ranks[code + unit], unseen)

    def __dealloc__(self):
        free(self.c.codes)
        free(self.c.steps)
        free(self.c.ranks)


@cython.final
cdef class Layouts:
    """A remainder's full layouts, all lost until a move is offered to them.

    `filling` says, for each layer, how many cases fill the other slots.
    """

    def __cinit__(self, Half first not None, Half second not None, tuple filling not None):
        cdef LayoutsData* c = &self.c
        cdef int layer, in_first
        cdef int* starts
        cdef size_t chances = 0
        self.first, self.second = first, second
        c.first, c.second, c.slots = &first.c, &second.c, len(filling) - 1
        c.blocks = <int*>_zeros((c.slots + 1) * (c.slots + 2), sizeof(int))
        for layer in range(c.slots + 1):
            starts = c.blocks + layer * (c.slots + 2)
            for in_first in range(layer + 1):
                starts[in_first + 1] = (
                    starts[in_first] + first.c.count[in_first] * second.c.count[layer - in_first]
                )
            chances += <size_t>layer_size(c, layer) * <size_t>filling[layer]
        c.full = <uint16_t**>_zeros(c.slots + 1, sizeof(uint16_t*))
        c.full[0] = <uint16_t*>_zeros(chances, sizeof(uint16_t))
        for layer in range(c.slots):
            chances = <size_t>layer_size(c, layer) * <size_t>filling[layer]
            c.full[layer + 1] = c.full[layer] + chances
        c.lock = PyThread_allocate_lock()
        if c.lock == NULL:
            raise MemoryError("no room for the sweep")

    def __dealloc__(self):
        if self.c.full:
            free(self.c.full[0])
        free(self.c.full)
        free(self.c.blocks)
        if self.c.lock:
            PyThread_free_lock(self.c.lock)
