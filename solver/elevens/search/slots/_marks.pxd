"""A transposition table of a bit for each position, by its index. It logs what to undo."""

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy, memset

from elevens.search.slots._lookups cimport flip_bit


cdef enum:
    UNDO_SIZE = 16384


cdef struct Marks:
    uint8_t* bits  # NULL if the game has no such table
    size_t flips  # since it was last restored
    uint32_t undo[UNDO_SIZE]


cdef inline void flip(Marks* marks, uint32_t index) noexcept nogil:
    flip_bit(marks.bits, index)
    if marks.flips < UNDO_SIZE:
        marks.undo[marks.flips] = index
    marks.flips += 1


cdef inline void restore(Marks* marks, const uint8_t* original, size_t size) noexcept nogil:
    """Forget the last deal. An `original` of NULL has no bit set."""
    cdef size_t entry
    if marks.flips <= UNDO_SIZE:
        # Break (forgetting the last deal): `in range(marks.flips):` -> `in range(1, marks.flips):`
        for entry in range(marks.flips):
            flip_bit(marks.bits, marks.undo[entry])
    elif original != NULL:
        memcpy(marks.bits, original, size)
    else:
        memset(marks.bits, 0, size)
    marks.flips = 0
