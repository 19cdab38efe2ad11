"""A compiled game as C reads it. It never changes once made, so threads share it."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef extern from *:
    int lowest_bit "__builtin_ctzll"(uint64_t) nogil
    int count_bits "__builtin_popcountll"(uint64_t) nogil


cdef enum:
    MAX_CARDS = 104
    MAX_KINDS = 52
    MAX_GROUP = 16
    MAX_LEGAL = 4096 + MAX_KINDS  # every group, and a parking of every kind


# A KindMove: `need[n]` cards of `kind[n]`, for so many `kinds` in ascending order.
cdef struct PackedMove:
    uint64_t key  # what it takes from the remainder's key; 0 unless it is core
    int size, kinds
    int reserve  # the reserve that it leaves; -1 unless it parks
    uint8_t kind[MAX_GROUP]
    uint8_t need[MAX_GROUP]


cdef struct Remainder:
    uint64_t key  # 0 marks an empty place
    uint32_t ways
    uint32_t next  # one more than the place of another of as many cards; 0 ends the list


cdef struct GameData:
    int kinds, slots, cards
    int may_stay  # the game is won when no more than this many cards are in play
    uint8_t copies[MAX_KINDS]
    uint8_t* parked  # cards in each reserve

    PackedMove* moves  # the free, the core, the dropped
    int free_end, core_end
    # CompiledGame.allowed. For each word of 64 moves, a row for each count of each kind, and then
    # one for each reserve.
    uint64_t* allowed
    int words, rows, reserve_row
    int first_row[MAX_KINDS]

    # See _remainders.pxd.
    uint64_t unit[MAX_KINDS]  # one card in a remainder's key; 0 unless it is core
    Remainder* remainders
    int counted  # the table has every remainder that divides, of up to so many cards


cdef class PackedGame:
    cdef GameData c
    cdef readonly object compiled
    cdef readonly bint has_every_remainder
    cdef list blocks

    cdef void* allocate(self, size_t size) except NULL
    cdef tuple key_and_size(self, in_play)


cdef inline uint64_t legal_word(
    const GameData* game, const uint8_t* showing, int reserve, int word
) noexcept nogil:
    """Which of the moves 64 * word to 64 * word + 63 are legal, with these counts showing."""
    cdef const uint64_t* allowed = game.allowed + word * game.rows
    cdef uint64_t legal = allowed[game.reserve_row + reserve]
    cdef int kind
    for kind in range(game.kinds):
        assert showing[kind] <= game.copies[kind]
        legal &= allowed[game.first_row[kind] + showing[kind]]
    return legal


cdef inline int pop_move(uint64_t* moves, int word) noexcept nogil:
    """Take the first move out of a word of moves, and return its number."""
    assert moves[0] != 0
    cdef int number = 64 * word + lowest_bit(moves[0])
    moves[0] &= moves[0] - 1
    return number


cdef inline int list_legal(
    const GameData* game, const uint8_t* showing, int reserve, int* moves
) noexcept nogil:
    """List the legal moves in order and return their number; a free move is listed alone."""
    cdef int word, count = 0
    cdef uint64_t legal
    for word in range(game.words):
        legal = legal_word(game, showing, reserve, word)
        while legal:
            assert count < MAX_LEGAL
            moves[count] = pop_move(&legal, word)
            if moves[count] < game.free_end:
                return 1
            count += 1
    return count
