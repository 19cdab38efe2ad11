"""A plan in the form that the search reads. It never changes once made, so threads share it."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from elevens.search._types cimport CORE_FLAG, MAX_CARDS, MAX_KINDS, Counts, ScanRules


cdef enum:
    MAX_GROUP = 16
    MAX_PIECES = 32


cdef struct Action:
    uint8_t kind[MAX_GROUP]
    int size
    int before, after  # reserves; -1 unless it parks
    bint free, core  # neither if the plan has dropped it


cdef struct CoreMove:
    Counts counts  # to subtract from the layout
    uint32_t index  # to subtract from the remainder's index
    uint16_t size
    uint16_t action


cdef struct Piece:
    uint32_t shift, mask, start


cdef struct Packed:
    ScanRules scan
    Action* actions
    int action_count
    uint8_t* parked  # cards in each reserve

    # By kind, with or without CORE_FLAG.
    Counts unit[2 * CORE_FLAG]  # one card in the layout; 0 unless core
    uint32_t weight[MAX_KINDS]  # one card in the remainder's index
    uint8_t group_size[MAX_KINDS]  # of its free group; 0 without one
    uint8_t is_core[MAX_KINDS]
    # Free groups are numbered as they can occur; the nth card of a kind belongs to one of them.
    uint8_t group_of[MAX_KINDS][MAX_CARDS]

    CoreMove* moves
    int words  # of 64 moves
    Piece pieces[MAX_PIECES]
    int low_pieces, piece_count  # those of the low word come first
    int fits_per_word
    uint64_t* fits
    uint64_t reserve_mask

    int pace_size, pace_each, pace_shift, pace_mask  # pace_size is 0 without a pace

    uint8_t* clearable  # a bit for each remainder, or NULL
    size_t clearable_bytes
    uint32_t deck_index  # the remainder at the start of a game
    int deck_core_cards, deck_free_cards  # the latter counts those in whole groups


cdef class PackedPlan:
    cdef Packed c
    cdef list buffers

    cdef void* allocate(self, size_t size) except NULL


cdef inline uint64_t fitting_moves(const Packed* plan, uint64_t low, int word) noexcept nogil:
    """Which of the moves 64 * word to 64 * word + 63 a layout's low word allows."""
    return allowed_by(plan, 0, plan.low_pieces, low, word)


cdef inline uint64_t allowed_by(
    const Packed* plan, int first_piece, int end_piece, uint64_t bits, int word
) noexcept nogil:
    cdef const uint64_t* fits = plan.fits + word * plan.fits_per_word
    cdef uint64_t moves = ~<uint64_t>0
    cdef int n
    for n in range(first_piece, end_piece):
        moves &= fits[plan.pieces[n].start + ((bits >> plan.pieces[n].shift) & plan.pieces[n].mask)]
    return moves


cdef inline bint has_bit(const uint8_t* bits, uint32_t index) noexcept nogil:
    return (bits[index >> 3] >> (index & 7)) & 1


cdef inline void flip_bit(uint8_t* bits, uint32_t index) noexcept nogil:
    bits[index >> 3] ^= 1 << (index & 7)
