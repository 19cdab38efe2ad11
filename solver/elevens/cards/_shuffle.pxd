"""The shuffle behind deal numbers, inline for every compiled module. It is fixed for ever."""

from libc.stdint cimport uint8_t, uint64_t


cdef inline uint64_t next_random(uint64_t* state) noexcept nogil:
    """SplitMix64."""
    state[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t z = state[0]
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ULL
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBULL
    return z ^ (z >> 31)


cdef inline int random_below(uint64_t* state, int size) noexcept nogil:
    return <int>(((next_random(state) >> 32) * <uint64_t>size) >> 32)


cdef inline void shuffle(uint8_t* cards, int size, uint64_t* state) noexcept nogil:
    """Shuffle in place. With a fresh deck and a deal number as the state, this makes the deal."""
    cdef int place, other
    for place in range(size - 1):
        other = place + random_below(state, size - place)
        cards[place], cards[other] = cards[other], cards[place]
