"""Sets of the deals in a crowd, a bit for each, and cards counted in all of them at once.

Cython takes `Deals` for a number, so `&`, `|` and `~` reach the C compiler as they are written,
and it makes one or two vector instructions of each.

A *counter* is a list of sets: the deals that have at least one, at least two, and so on. Below,
the first deal has two fives, the second none, and the third one.

    counter[0]   1 0 1 ...
    counter[1]   1 0 0 ...
    counter[2]   0 0 0 ...
"""

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy

from elevens.search.slots._lookups cimport LookupData
from elevens.search.slots._types cimport CORE_FLAG, ScanRows


cdef extern from *:
    """
    #pragma GCC diagnostic ignored "-Wpsabi" /* no function that is passed one is ever exported */
    typedef uint32_t Deals __attribute__((vector_size(32), aligned(32), may_alias));
    static const Deals NO_DEALS = {0};
    """
    ctypedef uint32_t Deals
    const Deals NO_DEALS


cdef enum:
    SET_BYTES = 32  # byte n holds the lanes n, n + 32, n + 64 and so on, from its lowest bit
    SET_WORDS = 8
    LOW_BITS = 0x01010101  # of the four bytes of a word


cdef inline bint has_lane(const Deals* deals, int lane) noexcept nogil:
    return (<const uint8_t*>deals)[lane % SET_BYTES] >> (lane // SET_BYTES) & 1


cdef inline void spread(uint8_t* row, Deals deals) noexcept nogil:
    """Set a row's byte to 1 for each of these deals, and to 0 for the others."""
    cdef Deals part
    cdef int eighth
    for eighth in range(8):
        part = deals >> eighth & LOW_BITS
        memcpy(row + eighth * SET_BYTES, &part, SET_BYTES)


cdef inline bint is_empty(Deals deals) noexcept nogil:
    cdef uint32_t found = 0
    cdef int word
    for word in range(SET_WORDS):
        found |= (<uint32_t*>&deals)[word]
    return found == 0


cdef inline Deals with_bit(const uint8_t* row, int bit) noexcept nogil:
    """The deals whose byte in a row of the scan has this bit."""
    cdef Deals found = NO_DEALS
    cdef int eighth
    for eighth in range(8):
        found |= ((<const Deals*>row)[eighth] >> bit & LOW_BITS) << eighth
    return found


cdef inline Deals at_most(const uint8_t* row, uint32_t limit) noexcept nogil:
    """The deals whose byte is no more than the limit: 128 + limit - byte then keeps its top bit."""
    cdef Deals found = NO_DEALS
    cdef uint32_t limits = (128 + limit) * LOW_BITS
    cdef int eighth
    for eighth in range(8):
        found |= ((limits - (<const Deals*>row)[eighth]) >> 7 & LOW_BITS) << eighth
    return found


cdef inline void count_card(
    Deals* counters, const LookupData* lookups, const ScanRows* rows, int place
) noexcept nogil:
    """Add each deal's card at this place to the counter of its kind, if that is core."""
    cdef Deals of_kind[CORE_FLAG]
    cdef Deals* counter
    cdef int kind
    if lookups.game.kinds <= 16:  # here and below, a loop of known length is unrolled
        sort_by_kind(of_kind, rows.card[place], 4)
    else:
        sort_by_kind(of_kind, rows.card[place], 6)
    for kind in range(lookups.game.kinds):
        if not lookups.is_core[kind]:
            continue
        counter = counters + lookups.counter[kind]
        if lookups.game.copies[kind] == 4:
            add_one(counter, 4, of_kind[kind])
        else:
            add_one(counter, lookups.game.copies[kind], of_kind[kind])


cdef inline void sort_by_kind(Deals* of_kind, const uint8_t* row, int bits) noexcept nogil:
    """Each bit of the kind's number splits every set in two."""
    cdef Deals has_it
    cdef int bit, kind
    of_kind[0] = ~NO_DEALS
    for bit in range(bits):
        has_it = with_bit(row, bit)
        for kind in range(1 << bit):
            of_kind[kind + (1 << bit)] = of_kind[kind] & has_it
            of_kind[kind] &= ~has_it


cdef inline void add_one(Deals* counter, int length, Deals where) noexcept nogil:
    cdef int n
    for n in range(length - 1, 0, -1):
        counter[n] |= counter[n - 1] & where
    counter[0] |= where


cdef inline void subtract(Deals* counter, int length, int amount, Deals where) noexcept nogil:
    cdef int n
    for n in range(length - amount):
        counter[n] &= counter[n + amount] | ~where
    for n in range(max(length - amount, 0), length):
        counter[n] &= ~where


cdef inline void clear(Deals* sets, int count) noexcept nogil:
    cdef int n
    for n in range(count):
        sets[n] = NO_DEALS
