"""Pack a plan for blind play, and count the ways in which each remainder divides into groups."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t, uintptr_t

from collections import Counter

cdef enum:
    MOST_REMAINDERS = 3 << (REMAINDER_BITS - 2)
    MOST_STEPS = 30_000_000  # a fraction of a second
    MOST_WAYS = 1 << 30


@cython.final
cdef class BlindGame:
    """`order` lists the plan's actions: the free, the core, the rest. It never changes once made.

    Remainders are counted only if the aim is `to_clear` every core card in groups.
    """

    def __cinit__(self, plan, order, int may_stay, bint to_clear):
        cdef Game* c = &self.c
        self.buffers = []
        c.kinds, c.slots, c.cards = len(plan.copies), plan.slots, sum(plan.copies)
        c.may_stay = may_stay
        c.free_end = len(plan.free)
        c.core_end = len(plan.free) + len(plan.core)
        for kind, copies in enumerate(plan.copies):
            c.copies[kind] = copies
        c.parked = <uint8_t*>self.allocate(len(plan.reserves))
        for number, reserve in enumerate(plan.reserves):
            c.parked[number] = len(reserve)
        to_clear = to_clear and _set_units(c, plan)
        actions = [plan.actions[number] for number in order]
        _pack_moves(self, actions)
        _pack_fits(self, actions, len(plan.reserves))
        c.counted = -1
        if to_clear:
            _count_remainders(self)
        self.fresh = self.seen(([0] * c.kinds, plan.copies, 0))

    cdef void* allocate(self, size_t size) except NULL:
        cdef bytearray buffer = bytearray(size + 64)
        self.buffers.append(buffer)
        return <void*>((<uintptr_t><char*>buffer + 63) & ~<uintptr_t>63)

    cdef Seen seen(self, view) except *:
        cdef Seen seen
        cdef int kind
        showing, unseen, seen.reserve = view
        seen.shown, seen.stock = sum(showing), sum(unseen)
        seen.key = seen.core = 0
        for kind in range(self.c.kinds):
            seen.showing[kind], seen.unseen[kind] = showing[kind], unseen[kind]
            if self.c.unit[kind]:
                seen.key += self.c.unit[kind] * (seen.showing[kind] + seen.unseen[kind])
                seen.core += seen.showing[kind] + seen.unseen[kind]
        return seen

    def divides(self, view):
        """Whether the core cards in play divide into groups; None if they were not counted."""
        cdef Seen seen = self.seen(view)
        cdef int ways = divisions(&self.c, seen.key, seen.core)
        return None if ways == NOT_COUNTED else ways > 0


cdef bint _set_units(Game* c, plan) except -1:
    """Give each core kind its place in a remainder's key, if they all fit one word."""
    units, unit = {}, 1
    for kind in sorted({kind for number in plan.core for kind in plan.actions[number].cards}):
        units[kind] = unit
        unit *= plan.copies[kind] + 1
    if unit >> 64:
        return False
    for kind, unit in units.items():
        c.unit[kind] = unit
    return True


cdef void _pack_moves(BlindGame game, actions) except *:
    cdef Choice* move
    game.c.moves = <Choice*>game.allocate(len(actions) * sizeof(Choice))
    for number, action in enumerate(actions):
        move = &game.c.moves[<int>number]
        move.size, move.reserve = len(action.cards), action.after
        for kind, need in Counter(action.cards).items():
            move.kind[move.kinds], move.need[move.kinds] = kind, need
            move.kinds += 1
            if number < game.c.core_end:
                move.key += game.c.unit[kind] * <uint64_t>need


cdef void _pack_fits(BlindGame game, actions, int reserves) except *:
    cdef Game* c = &game.c
    cdef int number, kind, row, before
    cdef uint64_t bit
    cdef uint64_t* fits
    for kind in range(c.kinds):
        c.first_row[kind] = c.reserve_row
        c.reserve_row += c.copies[kind] + 1
    c.rows = c.reserve_row + reserves
    c.words = (len(actions) + 63) // 64
    c.fits = <uint64_t*>game.allocate(c.words * c.rows * sizeof(uint64_t))
    for number, action in enumerate(actions):
        fits, bit = c.fits + number // 64 * c.rows, <uint64_t>1 << number % 64
        for kind in range(c.kinds):
            for row in range(<int>action.cards.count(kind), c.copies[kind] + 1):
                fits[c.first_row[kind] + row] |= bit
        before = action.before
        for row in range(reserves):
            if before < 0 or before == row:
                fits[c.reserve_row + row] |= bit


cdef void _count_remainders(BlindGame game) except *:
    """Grow remainders from nothing, a group at a time and smallest first, while there is room."""
    cdef Game* c = &game.c
    cdef int cards, core = 0
    cdef int64_t steps = MOST_STEPS
    cdef int room = MOST_REMAINDERS
    cdef int place
    cdef Remainder nothing = Remainder(key=0, ways=1, cards=0)
    c.remainders = <Remainder*>game.allocate(sizeof(Remainder) << REMAINDER_BITS)
    for kind in range(c.kinds):
        core += c.copies[kind] if c.unit[kind] else 0
    with nogil:
        _grow(c, &nothing, &room, &steps)
        for cards in range(1, core + 1):
            if room < 0 or steps < 0:
                break
            c.counted = cards  # every smaller one has been grown, so these are all there
            for place in range(1 << REMAINDER_BITS):
                if c.remainders[place].cards == <uint32_t>cards and room >= 0 and steps >= 0:
                    _grow(c, &c.remainders[place], &room, &steps)


cdef void _grow(Game* c, const Remainder* small, int* room, int64_t* steps) noexcept nogil:
    """Add each group that the deck can spare and that holds a highest card of the result.

    Some group of any division holds a highest card, so this misses no remainder.
    """
    cdef Seen spare
    cdef uint64_t legal, key = small.key
    cdef int kind, word, number, highest = 0
    cdef const Choice* move
    cdef Remainder* grown
    spare.reserve = 0
    for kind in range(c.kinds):
        spare.showing[kind] = 0
        if c.unit[kind]:
            spare.showing[kind] = c.copies[kind] - key % (c.copies[kind] + 1)
            highest = kind if key else highest
            key //= c.copies[kind] + 1
    for word in range(c.words):
        legal = legal_word(c, &spare, word)
        while legal:
            number = 64 * word + lowest_bit(legal)
            legal &= legal - 1
            steps[0] -= 1
            move = &c.moves[number]
            if not move.key or move.kind[move.kinds - 1] < highest:
                continue
            grown = place_of(c, small.key + move.key)
            room[0] -= not grown.key
            grown.key, grown.cards = small.key + move.key, small.cards + move.size
            grown.ways = min(grown.ways + small.ways, <uint32_t>MOST_WAYS)
