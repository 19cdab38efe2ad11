"""Random numbers from the generator behind deal numbers, so that a seed means one game."""

cimport cython
from libc.stdint cimport uint64_t

from elevens.cards._shuffle cimport next_random, random_below


@cython.final
cdef class SeededRandom:
    """SplitMix64, seeded."""

    cdef uint64_t state

    def __init__(self, uint64_t seed):
        self.state = seed

    def number(self):
        """The next output, fit to be a deal number or another seed."""
        return next_random(&self.state)

    def below(self, int size):
        """One of 0 to `size` - 1."""
        return random_below(&self.state, size)

    def throw(self, int dice):
        """The faces of so many dice."""
        return tuple([1 + random_below(&self.state, 6) for _ in range(dice)])
