"""Pack a compiled game for C."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t, uintptr_t

from elevens.rules._remainders cimport NOT_COUNTED, REMAINDER_BITS
from elevens.rules._remainders cimport divisions, find_remainders, unpack_key

from collections import Counter

from elevens.rules.compiled import RESERVE

assert sizeof(Remainder) == 16


@cython.final
cdef class PackedGame:
    """Finding the remainders that divide takes a moment, and 8 MB, so it is done only if asked."""

    def __cinit__(self, compiled, bint with_remainders=False):
        cdef GameData* c = &self.c
        self.compiled, self.blocks = compiled, []
        c.kinds, c.cards = len(compiled.copies), sum(compiled.copies)
        assert c.kinds <= MAX_KINDS and c.cards <= MAX_CARDS
        c.slots = compiled.rules.slots
        c.may_stay = len(compiled.rules.deck) - compiled.rules.goal
        c.free_end = len(compiled.free)
        c.core_end = len(compiled.free) + len(compiled.core)
        for kind, copies in enumerate(compiled.copies):
            c.copies[kind] = copies
        c.parked = <uint8_t*>self.allocate(len(compiled.kinds.reserves))
        for number, reserve in enumerate(compiled.kinds.reserves):
            c.parked[number] = len(reserve)
        with_remainders = with_remainders and compiled.must_divide and _set_units(c, compiled)
        _pack_moves(self, compiled.moves)
        _pack_allowed(self, compiled.allowed)
        c.counted = -1
        cdef int core_cards = self.key_and_size(compiled.copies)[1]
        if with_remainders:
            c.remainders = <Remainder*>self.allocate(sizeof(Remainder) << REMAINDER_BITS)
            with nogil:
                self.has_every_remainder = find_remainders(c, core_cards)

    cdef void* allocate(self, size_t size) except NULL:
        """Zeroed memory that starts a cache line, and lives as long as this game."""
        cdef bytearray block = bytearray(size + 64)
        self.blocks.append(block)
        return <void*>((<uintptr_t><char*>block + 63) & ~<uintptr_t>63)

    cdef tuple key_and_size(self, in_play):
        """The key of the remainder, the core cards among these counts, and how many they are."""
        core = [(self.c.unit[kind], n) for kind, n in enumerate(in_play) if self.c.unit[kind]]
        return sum([unit * n for unit, n in core]), sum([n for _, n in core])

    def divides(self, in_play):
        """Whether the core cards among these counts divide into groups; None if not known."""
        key, size = self.key_and_size(in_play)
        cdef int ways = divisions(&self.c, key, size)
        return None if ways == NOT_COUNTED else ways > 0

    def remainders(self):
        """Each remainder that divides, as a byte for each kind. The empty one is among them."""
        assert self.has_every_remainder
        cdef uint8_t counts[MAX_KINDS]
        cdef int place
        found = [bytes(self.c.kinds)]
        for place in range(1 << REMAINDER_BITS):
            if self.c.remainders[place].key:
                unpack_key(&self.c, self.c.remainders[place].key, counts)
                found.append(counts[:self.c.kinds])
        return found


cdef bint _set_units(GameData* c, compiled) except -1:
    """Give each core kind its place in a remainder's key, if they all fit one word."""
    units, unit = {}, 1
    for kind in compiled.core_kinds:
        units[kind] = unit
        unit *= compiled.copies[kind] + 1
    if unit.bit_length() > 64:
        return False
    for kind, unit in units.items():
        c.unit[kind] = unit
    return True


cdef void _pack_moves(PackedGame game, moves) except *:
    cdef PackedMove* packed
    game.c.moves = <PackedMove*>game.allocate(len(moves) * sizeof(PackedMove))
    for number, move in enumerate(moves):
        assert 0 < len(move.cards) <= MAX_GROUP and list(move.cards) == sorted(move.cards)
        packed = &game.c.moves[<int>number]
        packed.size, packed.reserve = len(move.cards), move.after
        for kind, need in Counter(move.cards).items():
            packed.kind[packed.kinds], packed.need[packed.kinds] = kind, need
            packed.kinds += 1
            if number < game.c.core_end:
                packed.key += game.c.unit[kind] * <uint64_t>need


cdef void _pack_allowed(PackedGame game, allowed) except *:
    cdef GameData* c = &game.c
    rows = []
    for kind in range(c.kinds):
        c.first_row[kind] = len(rows)
        rows += allowed[kind]
    c.reserve_row = len(rows)
    rows += allowed[RESERVE]
    c.rows = len(rows)
    c.words = (len(game.compiled.moves) + 63) // 64
    c.allowed = <uint64_t*>game.allocate(c.words * c.rows * sizeof(uint64_t))
    for row, moves in enumerate(rows):
        for word in range(c.words):
            moves, c.allowed[word * c.rows + row] = divmod(moves, 1 << 64)
