"""What the search looks up about a game. It never changes once made, so threads share it."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from elevens.rules._packed cimport MAX_CARDS, MAX_KINDS, GameData, PackedGame, lowest_bit
from elevens.search.slots._types cimport CORE_FLAG, CountBits, ScanRules


cdef enum:
    MAX_PIECES = 32
    GREEDY_FOURS = 16
    GREEDY_MOVES = 4 * GREEDY_FOURS  # the most that greedy play chooses from
    GREEDY_SIZE = 4  # the most cards in one of them


# What a core move subtracts from a position.
cdef struct MoveDelta:
    CountBits counts  # from the layout
    uint32_t index  # from the remainder's index
    uint16_t size
    uint16_t number  # of the move, in the compiled game


# A few core cards that a crossing may leave in the layout.
cdef struct Leftover:
    uint64_t counts
    uint32_t index
    uint32_t size


cdef struct Piece:
    size_t shift, mask, start


# The greedy moves that take `amount` cards of one kind; or, if `length` is 0, so many in all.
cdef struct Taking:
    uint8_t counter, length, amount
    uint8_t fours
    uint8_t move[GREEDY_FOURS][4]  # the last four may name a move twice


cdef struct GreedyPlay:
    int moves, takings  # 0 if there is no greedy play
    uint8_t needs[GREEDY_MOVES][GREEDY_SIZE]  # the counters' sets that a move needs a deal to be in
    Taking taking[MAX_CARDS + GREEDY_SIZE]


cdef struct LookupData:
    GameData game
    ScanRules scan
    GreedyPlay greedy

    CountBits unit[MAX_KINDS]  # by kind, one card in the layout; 0 unless core
    uint64_t low_unit[2 * CORE_FLAG]  # its low word, by kind with its flag
    uint64_t field[MAX_KINDS]  # the bits of its count in the low word; 0 unless core
    uint64_t units, field_ends  # the lowest bit of each of those fields, and the bit above each
    uint32_t weight[MAX_KINDS]  # one card in the remainder's index
    uint32_t is_core[MAX_KINDS]
    # A crowd's counters of the core kinds stand end to end, with a set for each card of the deck.
    uint8_t counter[MAX_KINDS]  # where each starts
    # If two kings are a free group, the first two that turn up are one *occurrence* of it, and the
    # next two another. Occurrence 0, of size 0, gathers the cards that no free group takes.
    uint8_t occurrence_of[MAX_KINDS][MAX_CARDS]  # for the nth card of a kind
    uint8_t occurrence_size[MAX_CARDS + 1]

    MoveDelta* core
    int words  # of 64 core moves
    Piece pieces[MAX_PIECES]  # see fields.py
    int low_pieces, piece_count  # those of the low word come first
    int fits_per_word
    uint64_t* fits
    uint64_t* no_larger  # [(MAX_GROUP + 1) * word + cards]: the moves of at most so many cards
    uint64_t reserve_mask

    int pace_size, pace_each, pace_shift, pace_mask  # pace_size is 0 without a pace
    int pace_kind, pace_most  # with more of that kind showing, no move has room
    uint8_t worth[MAX_KINDS]  # these two are as in CompiledGame
    int fewest_left

    # The pips of every core group add up to a multiple of `modulus`. Each residue has a list of
    # the leftovers of fewer than `widest_gate` cards, the smallest first, and then one of more.
    uint32_t pips[MAX_KINDS]
    int modulus, widest_gate  # the latter is 0 in a game that cannot be searched outwards
    const Leftover** leftovers

    uint8_t* divides  # a bit for each remainder, by its index; NULL without such a table
    size_t index_bytes  # in a table with a bit for each index
    bint positions_have_an_index  # only ever set in a game compiled for the most removed
    uint64_t deck_counts  # the deck's core cards, in the low word
    uint32_t deck_index  # the remainder at the start of a game
    int deck_core_cards, deck_free_cards  # the latter counts those in whole groups


cdef class Lookups:
    cdef LookupData c
    cdef PackedGame game


cdef inline uint64_t allowed_by_low(const LookupData* c, uint64_t low, int word) noexcept nogil:
    """Which of the core moves 64 * word to 64 * word + 63 a layout's low word allows."""
    if c.low_pieces == 3:  # a loop of known length is unrolled, and these are the usual ones
        return allowed_by(c, 0, 3, low, word)
    if c.low_pieces == 4:
        return allowed_by(c, 0, 4, low, word)
    return allowed_by(c, 0, c.low_pieces, low, word)


cdef inline uint64_t allowed_by_high(const LookupData* c, uint64_t high, int word) noexcept nogil:
    return allowed_by(c, c.low_pieces, c.piece_count, high, word)


cdef inline uint64_t allowed_by(
    const LookupData* c, int first_piece, int end_piece, uint64_t bits, int word
) noexcept nogil:
    cdef const uint64_t* fits = c.fits + word * c.fits_per_word
    cdef uint64_t moves = ~<uint64_t>0
    cdef int n
    for n in range(first_piece, end_piece):
        moves &= fits[c.pieces[n].start + ((bits >> c.pieces[n].shift) & c.pieces[n].mask)]
    return moves


cdef inline bint has_bit(const uint8_t* bits, uint32_t index) noexcept nogil:
    return (bits[index >> 3] >> (index & 7)) & 1


cdef inline void flip_bit(uint8_t* bits, uint32_t index) noexcept nogil:
    bits[index >> 3] ^= 1 << (index & 7)


cdef inline uint32_t weigh(
    const LookupData* c, uint64_t cards, const uint32_t* by_kind
) noexcept nogil:
    """The total of these core cards, by `weight`, `pips` or `is_core`."""
    cdef uint32_t total = 0
    cdef int kind
    for kind in range(c.game.kinds):
        if c.field[kind]:
            total += count_of(c, cards, kind) * by_kind[kind]
    return total


cdef inline int count_of(const LookupData* c, uint64_t cards, int kind) noexcept nogil:
    return (cards & c.field[kind]) >> lowest_bit(c.field[kind])
