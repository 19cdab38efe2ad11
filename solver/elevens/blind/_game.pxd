"""A game as a player sees it: so many cards of each kind showing, and so many unseen."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from elevens.search._types cimport MAX_KINDS, lowest_bit


cdef enum:
    MAX_GROUP = 16
    MAX_LEGAL = 4096 + MAX_KINDS  # every group, and a parking of every kind
    NOT_COUNTED = -1
    REMAINDER_BITS = 19


cdef struct Choice:
    uint64_t key  # what it takes from the remainder's key
    int size, kinds
    int reserve  # the reserve that it leaves; -1 unless it parks
    uint8_t kind[MAX_GROUP]
    uint8_t need[MAX_GROUP]


cdef struct Remainder:
    uint64_t key  # 0 marks an empty place
    uint32_t ways
    uint32_t cards


cdef struct Game:
    int kinds, slots, cards
    int may_stay  # the game is won when no more than this many cards are in play
    uint8_t copies[MAX_KINDS]
    uint8_t* parked  # cards in each reserve

    # Free moves come first, then the core moves, then those that no win uses.
    Choice* moves
    int free_end, core_end
    # For each word of 64 moves, a row for each count of each kind and for each reserve.
    uint64_t* fits
    int words, rows, reserve_row
    int first_row[MAX_KINDS]

    # Every remainder of up to `counted` core cards that divides into groups, in a hash table.
    uint64_t unit[MAX_KINDS]  # one card in a remainder's key; 0 unless it is core
    Remainder* remainders
    int counted


cdef struct Seen:
    uint8_t showing[MAX_KINDS]
    uint8_t unseen[MAX_KINDS]
    int shown, stock, reserve
    int core  # core cards in play
    uint64_t key  # of the remainder: those core cards


cdef class BlindGame:
    cdef Game c
    cdef Seen fresh  # before any card is dealt
    cdef list buffers

    cdef void* allocate(self, size_t size) except NULL
    cdef Seen seen(self, view) except *


cdef inline uint64_t legal_word(const Game* game, const Seen* seen, int word) noexcept nogil:
    """Which of the moves 64 * word to 64 * word + 63 are legal."""
    cdef const uint64_t* fits = game.fits + word * game.rows
    cdef uint64_t legal = fits[game.reserve_row + seen.reserve]
    cdef int kind
    for kind in range(game.kinds):
        legal &= fits[game.first_row[kind] + seen.showing[kind]]
    return legal


cdef inline int list_legal(const Game* game, const Seen* seen, int* moves) noexcept nogil:
    """List the legal moves in order and return their number; a free move is listed alone."""
    cdef int word, count = 0
    cdef uint64_t legal
    for word in range(game.words):
        legal = legal_word(game, seen, word)
        while legal:
            moves[count] = 64 * word + lowest_bit(legal)
            if moves[count] < game.free_end:
                return 1
            legal &= legal - 1
            count += 1
    return count


cdef inline void take(const Choice* move, Seen* seen) noexcept nogil:
    """Make a move, and leave its slots empty."""
    cdef int n
    for n in range(move.kinds):
        seen.showing[move.kind[n]] -= move.need[n]
    seen.shown -= move.size
    if move.key:
        seen.key -= move.key
        seen.core -= move.size
    if move.reserve >= 0:
        seen.reserve = move.reserve


cdef inline void turn_up(Seen* seen, int kind) noexcept nogil:
    seen.showing[kind] += 1
    seen.unseen[kind] -= 1
    seen.shown += 1
    seen.stock -= 1


cdef inline void refill(const Game* game, Seen* seen, const uint8_t* end) noexcept nogil:
    """Fill the layout from a stock whose last card lies just before `end`."""
    while seen.stock and seen.shown < game.slots:
        turn_up(seen, (end - seen.stock)[0])


cdef inline bint is_won(const Game* game, const Seen* seen) noexcept nogil:
    return seen.shown + seen.stock + game.parked[seen.reserve] <= game.may_stay


cdef inline Remainder* place_of(const Game* game, uint64_t key) noexcept nogil:
    """Where this remainder is in the table, or else where it belongs."""
    cdef uint64_t place = (key * 0x9E3779B97F4A7C15ULL) >> (64 - REMAINDER_BITS)
    while game.remainders[place].key and game.remainders[place].key != key:
        place = (place + 1) & ((1 << REMAINDER_BITS) - 1)
    return &game.remainders[place]


cdef inline int divisions(const Game* game, uint64_t key, int core) noexcept nogil:
    """In about how many ways a remainder divides into groups: 0 only if none; or NOT_COUNTED."""
    if core > game.counted:
        return NOT_COUNTED
    return place_of(game, key).ways if key else 1


cdef inline bint is_sure(const Game* game, const Seen* seen, int ways) noexcept nogil:
    """Whether a win is certain: all the cards fit the layout, and they divide into groups."""
    return ways > 0 and seen.shown + seen.stock <= game.slots
