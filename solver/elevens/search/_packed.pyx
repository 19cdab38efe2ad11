"""Pack a plan into tables."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t, uintptr_t
from libc.string cimport memcpy

from elevens.search._types cimport CORE_FLAG, lowest_bit

from collections import Counter

from elevens.search.fields import RESERVE, WORD, fit_tables, kind_fields

MOST_REMAINDERS = 2**26  # 8 MB of bits
MOST_STEPS = 30_000_000  # to fill them in: a fraction of a second


@cython.final
cdef class PackedPlan:
    """`deck` is the kind of each card of the fresh deck."""

    def __cinit__(self, plan, bytes deck not None):
        self.buffers = []
        fields = kind_fields(plan)
        _pack_actions(self, plan)
        _pack_free_groups(&self.c, plan, deck, fields)
        _pack_fits(self, plan, fields)
        _pack_moves(self, plan, fields)
        if plan.indexed and self.c.weight[plan.indexed[0]]:
            _fill_remainders(self, plan, fields)

    cdef void* allocate(self, size_t size) except NULL:
        """Zeroed memory, aligned for any type, that lives as long as this plan."""
        cdef bytearray buffer = bytearray(size + 16)
        self.buffers.append(buffer)
        return <void*>((<uintptr_t><char*>buffer + 15) & ~<uintptr_t>15)

    @property
    def has_remainders(self):
        """Whether the table of clearable remainders was small enough to make."""
        return self.c.clearable != NULL


cdef void _pack_actions(PackedPlan packed, plan) except *:
    cdef Packed* c = &packed.c
    c.action_count = len(plan.actions)
    c.actions = <Action*>packed.allocate(c.action_count * sizeof(Action))
    for number, action in enumerate(plan.actions):
        c.actions[number].size = len(action.cards)
        c.actions[number].before = action.before
        c.actions[number].after = action.after
        for place, kind in enumerate(action.cards):
            c.actions[number].kind[place] = kind
    for number in plan.free:
        c.actions[number].free = True
    for number in plan.core:
        c.actions[number].core = True
    c.parked = <uint8_t*>packed.allocate(len(plan.reserves))
    for number, reserve in enumerate(plan.reserves):
        c.parked[number] = len(reserve)


cdef void _pack_free_groups(Packed* c, plan, bytes deck, fields) except *:
    cdef int member = 0, occurrences = 1  # occurrence 0 gathers the cards of no free group
    cdef int nth
    c.scan.cards = len(deck)
    c.scan.slots = plan.slots
    c.scan.groups = len(plan.free)
    c.scan.has_core = bool(plan.core)
    for place, kind in enumerate(deck):
        c.is_core[kind] = kind in fields
        c.scan.deck[place] = kind | CORE_FLAG * (kind in fields)
    for group, action in enumerate(plan.free):
        cards = plan.actions[action].cards
        needs = Counter(cards)
        times = min([plan.copies[kind] // need for kind, need in needs.items()])
        for kind, need in needs.items():
            c.scan.member_kind[member] = kind
            c.scan.member_need[member] = need
            member += 1
            c.group_size[kind] = len(cards)
            for nth in range(plan.copies[kind]):
                # Cards beyond the last whole group belong to none.
                c.group_of[kind][nth] = occurrences + nth // need if nth < times * need else 0
        occurrences += times
        c.deck_free_cards += times * len(cards)
        c.scan.group_size[group] = len(cards)
        c.scan.group_end[group] = member


cdef void _pack_fits(PackedPlan packed, plan, fields) except *:
    cdef Packed* c = &packed.c
    pieces, tables = fit_tables(plan, fields)
    c.piece_count = len(pieces)
    for number, piece in enumerate(pieces):
        c.pieces[number].shift = piece.shift % WORD
        c.low_pieces += piece.shift < WORD
        c.pieces[number].mask = (1 << piece.width) - 1
        c.pieces[number].start = c.fits_per_word
        c.fits_per_word += c.pieces[number].mask + 1
    c.words = (len(plan.core) + 63) // 64
    c.fits = <uint64_t*>packed.allocate(len(tables))
    memcpy(c.fits, <const char*>tables, len(tables))


cdef void _pack_moves(PackedPlan packed, plan, fields) except *:
    cdef Packed* c = &packed.c
    cdef CoreMove* move
    cdef int kind
    c.reserve_mask = (1 << fields[RESERVE].width) - 1
    for kind, field in fields.items():
        if kind != RESERVE:
            c.unit[kind].high, c.unit[kind].low = divmod(1 << field.shift, 1 << WORD)
            c.unit[kind | CORE_FLAG] = c.unit[kind]
    if plan.pace and fields[plan.pace.kind].shift < WORD:
        c.pace_size = plan.pace.size
        c.pace_each = plan.pace.each
        c.pace_shift = fields[plan.pace.kind].shift
        c.pace_mask = (1 << fields[plan.pace.kind].width) - 1
    if c.low_pieces == c.piece_count and _remainders(plan, len(plan.indexed)) <= MOST_REMAINDERS:
        for place, kind in enumerate(plan.indexed):
            c.weight[kind] = _remainders(plan, place)
    c.moves = <CoreMove*>packed.allocate(len(plan.core) * sizeof(CoreMove))
    for place, number in enumerate(plan.core):
        action = plan.actions[number]
        move = &c.moves[place]
        move.action = number
        move.size = len(action.cards)
        move.counts.low = <uint64_t><int64_t>(action.before - action.after)
        for kind in action.cards:
            move.counts.low += c.unit[kind].low
            move.counts.high += c.unit[kind].high
            move.index += c.weight[kind]


def _remainders(plan, kinds):
    """How many remainders the first so many indexed kinds tell apart."""
    count = 1
    for kind in plan.indexed[:kinds]:
        count *= plan.copies[kind] + 1
    return count


cdef void _fill_remainders(PackedPlan packed, plan, fields) except *:
    """Mark every collection of core cards that divides into core groups."""
    cdef Packed* c = &packed.c
    cdef uint64_t room = 0
    cdef int64_t steps = MOST_STEPS
    for kind in fields:
        if kind != RESERVE:
            room += c.unit[kind].low * <int>plan.copies[kind]
            c.deck_index += c.weight[kind] * <int>plan.copies[kind]
            c.deck_core_cards += plan.copies[kind]
    c.clearable_bytes = _remainders(plan, len(plan.indexed)) // 8 + 1
    c.clearable = <uint8_t*>packed.allocate(c.clearable_bytes)
    with nogil:
        _mark(c, room, 0, &steps)
    if steps < 0:
        c.clearable = NULL
        packed.buffers.pop()


cdef void _mark(Packed* c, uint64_t room, uint32_t index, int64_t* steps) noexcept nogil:
    """Mark this remainder, and all that come of adding groups which the rest of the deck holds."""
    cdef uint64_t fitting
    cdef const CoreMove* move
    cdef int word
    flip_bit(c.clearable, index)
    for word in range(c.words):
        fitting = fitting_moves(c, room, word)
        while fitting and steps[0] >= 0:
            steps[0] -= 1
            move = &c.moves[64 * word + lowest_bit(fitting)]
            fitting &= fitting - 1
            if not has_bit(c.clearable, index + move.index):
                _mark(c, room - move.counts.low, index + move.index, steps)
