"""Play every deal of a crowd greedily. That wins most of those that can be won.

A deal makes a move only when its next card waits at a gate, and then the first of a list that is
legal. Once the last card shows, order no longer matters: to divide is to win. A line that wins is
a proof, and one that fails proves nothing, so any list of moves is sound.

This holds wherever there is a table of remainders. In a game with a pace, the same pass also finds
the deals that the pace loses.
"""

from libc.stdint cimport uint8_t, uint32_t

from elevens.rules._packed cimport MAX_CARDS
from elevens.search.slots._deal_sets cimport LOW_BITS, NO_DEALS, SET_WORDS, Deals, clear
from elevens.search.slots._deal_sets cimport count_card, is_empty, subtract, with_bit
from elevens.search.slots._lookups cimport GREEDY_MOVES, GREEDY_SIZE, GreedyPlay, LookupData
from elevens.search.slots._lookups cimport Taking, has_bit
from elevens.search.slots._types cimport ScanRows


cdef struct Outcome:
    Deals won  # every core card was taken
    Deals lost  # by the pace


cdef inline void play(
    Outcome* outcome, const LookupData* lookups, const ScanRows* rows
) noexcept nogil:
    cdef Deals layout[MAX_CARDS]  # the counters of the core cards that show
    cdef Deals ahead[GREEDY_SIZE]  # a counter of the core cards taken beyond the last gate passed
    cdef Deals odd_gate = NO_DEALS, stuck = NO_DEALS, lost = NO_DEALS
    cdef Deals was_odd, waits, must_move, unmoved
    cdef int place, cards = lookups.scan.cards
    # Where cards may stay, a win need not pass every gate.
    # Break (greedy: the pace, where cards stay): ` and not lookups.game.may_stay` -> ``
    cdef bint is_paced = lookups.pace_size and not lookups.game.may_stay
    clear(layout, lookups.deck_core_cards)
    clear(ahead, GREEDY_SIZE)
    for place in range(cards):
        count_card(layout, lookups, rows, place)
        if place + 1 < cards:
            # No gate is skipped, so the lowest bit changes just where there is another.
            was_odd = odd_gate
            odd_gate = with_bit(rows.gate[place + 1], 0)
            waits = odd_gate ^ was_odd
            must_move = waits & ~ahead[0]
            if not is_empty(must_move):
                if is_paced:
                    lost |= must_move & off_the_pace(lookups, layout)
                unmoved = make_moves(&lookups.greedy, layout, ahead, must_move)
                # Break (greedy: a deal with no move): `stuck |= ` -> `stuck &= `
                stuck |= unmoved
                if is_paced:
                    keep_pace(lookups, layout, ahead, unmoved)
            # Break (greedy: passing a gate): `1, waits)` -> `1, must_move)`
            subtract(ahead, GREEDY_SIZE, 1, waits)
    outcome.won, outcome.lost = ~stuck & dividing(lookups, layout), lost


cdef inline Deals off_the_pace(const LookupData* lookups, const Deals* layout) noexcept nogil:
    """The deals with too few or too many of the pacing kind for any move. See _fold.pxd."""
    cdef const Deals* showing = layout + lookups.counter[lookups.pace_kind]
    cdef Deals found = ~showing[lookups.pace_each - 1]
    if 0 <= lookups.pace_most < lookups.game.copies[lookups.pace_kind]:
        # Break (greedy: the pace): `showing[lookups.pace_most]` -> `showing[lookups.pace_most - 1]`
        found |= showing[lookups.pace_most]
    return found


cdef inline void keep_pace(
    const LookupData* lookups, Deals* layout, Deals* ahead, Deals unmoved
) noexcept nogil:
    """Count the pacing kind on in deals that had no move, as any line that did move would."""
    cdef int n, kind = lookups.pace_kind
    subtract(layout + lookups.counter[kind], lookups.game.copies[kind], lookups.pace_each, unmoved)
    for n in range(lookups.pace_size):
        ahead[n] |= unmoved


cdef inline Deals make_moves(
    const GreedyPlay* play, Deals* layout, Deals* ahead, Deals must_move
) noexcept nogil:
    """Make the first legal move in each of these deals. Returns those that have none."""
    cdef Deals chosen[GREEDY_MOVES]
    cdef Deals legal, where
    cdef const uint8_t* needs
    cdef const uint8_t* takers
    cdef const Taking* taking
    cdef int move, n, number
    for move in range(play.moves):
        needs = play.needs[move]
        legal = layout[needs[0]] & layout[needs[1]] & layout[needs[2]] & layout[needs[3]]
        chosen[move] = must_move & legal
        must_move &= ~legal
    for number in range(play.takings):
        taking = &play.taking[number]
        where = NO_DEALS
        for n in range(taking.fours):
            takers = taking.move[n]
            where |= chosen[takers[0]] | chosen[takers[1]] | chosen[takers[2]] | chosen[takers[3]]
        if taking.length == 4 and taking.amount == 1:  # the usual case, so that it is unrolled
            subtract(layout + taking.counter, 4, 1, where)
        elif taking.length:
            subtract(layout + taking.counter, taking.length, taking.amount, where)
        else:
            for n in range(taking.amount):
                ahead[n] |= where
    return must_move


cdef inline Deals dividing(const LookupData* lookups, const Deals* remainder) noexcept nogil:
    """The deals whose remainder divides. An eighth of them at a time are counted, in bytes."""
    cdef Deals found = NO_DEALS, counts
    cdef Deals indexes[4]  # of the deals of each word's first byte, of its second, and so on
    cdef uint32_t is_marked
    cdef int eighth, kind, n, byte, word
    for eighth in range(8):
        clear(indexes, 4)
        for kind in range(lookups.game.kinds):
            if lookups.weight[kind]:
                counts = NO_DEALS
                for n in range(lookups.game.copies[kind]):
                    counts += remainder[lookups.counter[kind] + n] >> eighth & LOW_BITS
                for byte in range(4):
                    indexes[byte] += (counts >> 8 * byte & 255) * lookups.weight[kind]
        for word in range(SET_WORDS):
            for byte in range(4):
                # Break (greedy: the last remainder): `= has_bit(` -> `= True or has_bit(`
                is_marked = has_bit(lookups.divides, (<uint32_t*>&indexes[byte])[word])
                (<uint32_t*>&found)[word] |= is_marked << (8 * byte + eighth)
    return found
