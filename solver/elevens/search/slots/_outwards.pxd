"""Decide a deal from its narrowest gate outwards.

A lost deal of Fifteens nearly always fails where tens and court cards crowd the layout most. From
the start, the search would try hundreds of ways to get there. But at a gate with room for only four
core cards, the move that passes it leaves at most three of those shown by then, and few such
*crossings* leave a remainder that divides. Every win has one. So the deal is won exactly if some
crossing both leads on to a win (`clears`) and can be reached from the start (`is_reached`, which
plays backwards).

The crossings are listed by what they leave: see `Leftover` in _lookups.pxd. That needs an index
of any cards, so it holds only where `any_cards_have_an_index`.

Both searches give up a remainder only if no win passes through it, so they share one table.
"""

from libc.stdint cimport uint32_t, uint64_t

from elevens.rules._packed cimport MAX_GROUP, pop_move
from elevens.search._clock cimport out_of_limits
from elevens.search._results cimport LOST, UNDECIDED, WON
from elevens.search.slots._clears cimport clears, give_up
from elevens.search.slots._lookups cimport LookupData, MoveDelta, allowed_by_low, has_bit
from elevens.search.slots._lookups cimport Leftover, weigh
from elevens.search.slots._search cimport Search


cdef inline int search_outwards(Search* s) except -1 nogil:
    """The verdict. Without a narrow gate, it comes from the start after all."""
    assert s.line == NULL
    cdef const LookupData* lookups = s.lookups
    cdef int gate, narrowest = 0, least_room = lookups.widest_gate + 1, cards = 0
    cdef uint64_t before = 0, more
    for gate in range(s.win.sure_at):
        more, before = s.deal.shown[gate] - before, s.deal.shown[gate]
        if more & (more - 1) or more & ~lookups.units:
            cards += weigh(lookups, more, lookups.is_core)
        else:
            cards += more != 0  # most gates turn up one card, which is quicker to count
        if cards - gate < least_room:
            narrowest, least_room = gate, cards - gate
    if least_room > lookups.widest_gate:
        return clears(s, 0, 0, s.deal.index, 0)
    return cross(s, narrowest, least_room)


cdef inline int cross(Search* s, int gate, int room) except -1 nogil:
    """The verdict, by way of each crossing of a gate with so many core cards in the layout."""
    cdef const LookupData* lookups = s.lookups
    cdef uint64_t taken, shown = s.deal.shown[gate]
    cdef int verdict, count
    cdef uint32_t index, unseen = s.deal.index - weigh(lookups, shown, lookups.weight)
    # What was taken is whole groups, so its leftover has the residue of all that has shown.
    cdef int residue = weigh(lookups, shown, lookups.pips) % lookups.modulus
    cdef const Leftover* left = lookups.leftovers[residue]
    # Break (outwards: every crossing): `.size < room` -> `.size < room - 1`
    while <int>left.size < room:
        index = unseen + left.index
        if had_shown(s, left.counts, gate) and may_be_passed(s, index):
            taken, count = shown - left.counts, gate + room - left.size
            verdict = WON if count >= s.win.sure_at else clears(s, taken, count, index, 0)
            if verdict == WON:
                verdict = is_reached(s, taken, count, index)
            if verdict != LOST:
                return verdict
        left += 1
    return LOST


cdef inline int is_reached(Search* s, uint64_t taken, int count, uint32_t index) except -1 nogil:
    """WON if some line from the start takes just these `count` cards; else LOST, or UNDECIDED."""
    cdef const LookupData* lookups = s.lookups
    cdef const MoveDelta* move
    cdef uint64_t last_moves
    cdef int word, verdict, largest = 0
    # Break (outwards: what showed at the start): `taken, 0)` -> `taken, 1)`
    if had_shown(s, taken, 0):
        return WON  # they divide, and order does not matter
    if s.clock.nodes >= s.clock.look_at and out_of_limits(&s.clock):
        return UNDECIDED
    s.clock.nodes += 1
    # All these cards showed before the last move. The larger it was, the fewer had shown.
    # Break (outwards: the way back): `count - largest - 1)` -> `count - largest)`
    while largest < min(count, MAX_GROUP) and had_shown(s, taken, count - largest - 1):
        largest += 1
    for word in range(lookups.words):
        last_moves = allowed_by_low(lookups, taken, word)
        last_moves &= lookups.no_larger[(MAX_GROUP + 1) * word + largest]
        while last_moves:
            move = &lookups.core[pop_move(&last_moves, word)]
            if may_be_passed(s, index + move.index):
                verdict = is_reached(
                    s, taken - move.counts.low, count - move.size, index + move.index
                )
                if verdict != LOST:
                    return verdict
    give_up(s, index)
    return LOST


cdef inline bint may_be_passed(const Search* s, uint32_t index) noexcept nogil:
    """Whether this remainder is hopeful, and the cards taken before it divide too."""
    return has_bit(s.win.hopeful.bits, index) and has_bit(s.lookups.divides, s.deal.index - index)


cdef inline bint had_shown(const Search* s, uint64_t cards, int gate) noexcept nogil:
    """Whether every count can be subtracted from what had shown, with no borrow from the next."""
    cdef uint64_t shown = s.deal.shown[min(gate, s.deal.last_gate)]
    cdef uint64_t borrows = (shown - cards) ^ shown ^ cards
    return cards <= shown and not borrows & s.lookups.field_ends
