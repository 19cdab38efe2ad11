"""Numbered deals as rows of card codes."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy


def numbered_rows(bytes deck not None, uint64_t first, Py_ssize_t count):
    """The deals `first`, `first + 1` and so on of a fresh deck, one after another."""
    cdef Py_ssize_t row, size = len(deck)
    cdef bytearray rows = bytearray(size * count)
    cdef uint8_t* cards = rows
    cdef const uint8_t* fresh = deck
    cdef uint64_t state
    with nogil:
        for row in range(count):
            state = first + <uint64_t>row
            memcpy(cards + row * size, fresh, size)
            shuffle(cards + row * size, <int>size, &state)
    return bytes(rows)


def listed_rows(bytes deck not None, numbers):
    """The same for any deal numbers."""
    cdef Py_ssize_t row, size = len(deck)
    cdef bytearray rows = bytearray(deck) * len(numbers)
    cdef uint8_t* cards = rows
    cdef uint64_t state
    for row, state in enumerate(numbers):
        shuffle(cards + row * size, <int>size, &state)
    return bytes(rows)
