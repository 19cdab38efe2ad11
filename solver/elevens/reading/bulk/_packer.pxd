cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint64_t


cdef enum:
    FIRST_BARE = 52  # the code of an ace without a suit
    NO_CARD = 255
    CELL_END = 0xFF  # where a row of cells is made a line; UTF-8 has no such byte
    FORM_BITS = 13
    FORM_SLOTS = 1 << FORM_BITS


@cython.final
cdef class Packer:
    cdef uint8_t pairs[1 << 16]  # the card of each two-byte form, by `pair_at`
    cdef uint64_t form_keys[FORM_SLOTS]  # every form, by open addressing; 0 marks a free slot
    cdef uint8_t form_cards[FORM_SLOTS]
    cdef uint8_t separates[256]  # 0, or what kind of separator the byte is
    cdef uint64_t bit_of[256]  # a bit for each suited card of the deck; 0 for any other code
    cdef uint64_t deck_bits  # all those bits
    cdef uint8_t rank_copies[13]
    cdef bint has_two_decks
    cdef readonly Py_ssize_t size
    cdef bint backwards
    cdef uint8_t marks_of_rows  # the kinds of separator that may part rows, and not just cards

    cdef bint read(self, const uint8_t* at, const uint8_t* end, uint8_t* cards) noexcept nogil
    cdef bint read_evenly_spaced(self, const uint8_t* at, uint8_t* cards) noexcept nogil
    cdef const uint8_t* read_card(
        self, const uint8_t* at, const uint8_t* end, uint8_t* card
    ) noexcept nogil
    cdef size_t find(self, uint64_t key) noexcept nogil
    cdef bint finish(self, uint8_t* cards) noexcept nogil
    cdef bint finish_seen(self, uint8_t* cards, uint64_t seen) noexcept nogil
    cdef bint are_the_cards(self, const uint8_t* cards) noexcept nogil
    cdef bint are_the_ranks(self, const uint8_t* cards) noexcept nogil


cdef inline uint16_t pair_at(const uint8_t* at) noexcept nogil:
    """Two bytes as one number, which compilers load in one step."""
    return at[0] | at[1] << 8
