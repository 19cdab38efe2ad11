"""With no stock, find a verdict by choosing partners and not moves.

It holds where `CompiledPiles.partners_decide`: there is no stock, and no rank has several uses.

A card is *needed* if it is of the goal, buries a needed card, or is given to one as its partner. A
*pairing* gives every needed card a partner, unless it is free. A card must leave before those that
it buries, and partners leave together. If "must leave before" has no cycle, then some pair has
nothing before it, and so on to the end, which is a win. And the moves of any win are such a
pairing. So the verdict is that of the moves, and no order of them need be tried.

    two piles, with their tops last:    4♣ 9♦    9♣ 4♦

    4♣ cannot take 9♦, which is before it. So it takes 9♣, and 4♦ takes 9♦. That has no cycle.

The relation is kept closed as pairs are joined. Cards that come into line can no longer pair, which
drops plans in every family. A pair that all of a family's plans have is joined at once. When there
is none, the search guesses one, which is a node, and drops the plans that have it if it fails.
Cards are numbered as in `_turns`.
"""

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from elevens.search.piles._deal cimport PLACES, SUITS, Cards, bit, pop
from elevens.search.piles._plans cimport FAMILIES, PlanSet
from elevens.search.piles._state cimport CUT_SHORT, EXHAUSTED, REACHED, Search, count_node
from elevens.search.piles._turns cimport (
    ALL_TURNS, PAIRS, Summary, Turns, lows_too_many, plans_out_of_line, plans_within, summary_of,
    turns_of,
)


cdef enum:
    CHANGED = 0  # as a number of choices: the family is to be looked at again
    WORST = 1 << 20  # as a pair's rating


cdef struct Pairing:  # as far as it has been made
    Cards later[PLACES]  # for each needed card that is unpaired, those that must leave after it
    Cards unpaired, needed
    PlanSet plans[FAMILIES]
    uint8_t choices[FAMILIES]  # how many plans those are


cdef inline int pair_off(Search* s, Cards cards, Cards goal) except -1 nogil:
    """REACHED if the goal can be removed with these cards alone, which hold all that bury it.

    It gives up if a family's share of them is uneven, as it never is after real play.
    """
    cdef const Turns* t = &s.turns
    cdef Pairing pairing
    cdef int family
    memset(pairing.later, 0, sizeof(pairing.later))
    pairing.unpaired, pairing.needed = cards & ~t.free, 0
    need(t, &pairing, goal)
    for family in range(t.families):
        if lows_too_many(t, family, cards):
            return CUT_SHORT
        pairing.plans[family] = plans_within(t, family, cards)
    return complete(s, &pairing, 0)


cdef inline void need(const Turns* t, Pairing* pairing, Cards cards) noexcept nogil:
    """Only now do these, and all that bury them, hold anything up."""
    cdef Cards others = cards
    cdef int card
    while others:
        # Break (piles: what a card needs): `t.buried_by[pop(&others)]` -> `bit(pop(&others))`
        cards |= t.buried_by[pop(&others)]
    cards &= ~pairing.needed
    pairing.needed |= cards
    while cards:
        card = pop(&cards)
        pairing.later[card] = t.later[card]
    memset(pairing.choices, CHANGED, sizeof(pairing.choices))


cdef inline int complete(Search* s, Pairing* pairing, int family) except -1 nogil:
    """Search on from a change to this family's plans."""
    cdef Turns* t = &s.turns
    cdef Pairing guess
    cdef int pair, ending
    cdef bint has_failed = False
    while join_forced_pairs(t, pairing, family):
        if not pairing.unpaired & pairing.needed:
            return REACHED
        family = most_pressed(t, pairing)
        if has_failed and not wins_easier_game(t, pairing):  # too slow to play at every guess
            t.failures[family] += 1
            break
        if not count_node(s):
            return CUT_SHORT
        pair = likeliest_pair(t, pairing, family)
        pairing.choices[family] = CHANGED
        guess = pairing[0]
        guess.plans[family] &= t.tables.with_pair[pair]
        ending = complete(s, &guess, family)
        if ending != EXHAUSTED:
            return ending
        # Break (piles: a failed guess): `with_pair[pair]` -> `with_pair[pair] & -0x100`
        pairing.plans[family] &= ~t.tables.with_pair[pair]
        has_failed = True
    return EXHAUSTED


cdef inline bint join_forced_pairs(Turns* t, Pairing* pairing, int family) noexcept nogil:
    """Go round the families until none has anything new. Return False at a dead end."""
    cdef Cards unpaired
    cdef int to_look_at = t.families
    while to_look_at:
        unpaired = pairing.unpaired
        if not narrow(t, pairing, family):
            t.failures[family] += 1
            return False
        to_look_at = to_look_at - 1 if pairing.unpaired == unpaired else t.families
        family = family + 1 if family + 1 < t.families else 0
    # Break (piles: a needed card is stuck): `pairing.needed &` -> `t.cards &`
    return not pairing.needed & t.stuck


cdef inline bint narrow(const Turns* t, Pairing* pairing, int family) noexcept nogil:
    """Drop a family's plans that have a pair in line, and join the pairs that the rest all have."""
    cdef PlanSet plans = pairing.plans[family]
    plans &= plans_out_of_line(t, family, pairing.later, ~<Cards>0)
    if plans == pairing.plans[family] and pairing.choices[family] != CHANGED:
        return True
    if not plans:
        return False
    cdef Summary summary = summary_of(t, plans)
    cdef Cards forced = summary.some_have & ~summary.some_lack
    cdef int pair, low, high
    pairing.plans[family], pairing.choices[family] = plans, summary.plans
    while forced:
        pair = pop(&forced)
        low, high = t.low[family] + pair // SUITS, t.high[family] + pair % SUITS
        # Break (piles: only needed cards are joined): ` & pairing.needed` -> ``
        if (bit(low) | bit(high)) & pairing.unpaired & pairing.needed:
            if not join(t, pairing, low, high):
                return False
    return True


cdef inline bint join(const Turns* t, Pairing* pairing, int one, int other) noexcept nogil:
    """Make two cards partners, unless that closes a cycle.

    All that is before either is then before all that is after either. With overlap, a card is
    before one that it overlaps only once one of the two has another partner.
    """
    cdef Cards both = bit(one) | bit(other)
    if both & ~pairing.needed:
        need(t, pairing, both)
    # Break (piles: a cycle of pairs): `& 1:` -> `& 0:`
    if (pairing.later[one] >> other | pairing.later[other] >> one) & 1:
        return False
    cdef Cards held, later = both | pairing.later[one] | pairing.later[other]
    # Break (piles: overlap in a pairing): `t.overlaps[one] | t.overlaps[other]` -> `0`
    later |= t.overlaps[one] | t.overlaps[other]
    cdef int card
    for card in range(PLACES):  # with no branch or comparison, so that any vectors can do it
        held = (pairing.later[card] | t.overlaps[card]) & both
        pairing.later[card] |= later & -(-held >> 63)
    pairing.later[one] = pairing.later[other] = 0
    pairing.unpaired &= ~both
    return True


cdef inline bint wins_easier_game(const Turns* t, const Pairing* pairing) noexcept nogil:
    """Let a card leave once any partner that it may yet have has opened, or is not needed.

    A pairing with no cycle wins this game from the tops of the piles, and also from their bottoms.
    """
    cdef Cards partners[PLACES]
    cdef Cards cards, leaving, left, opened
    cdef int card, direction
    list_partners(t, pairing, partners)
    for direction in range(2):
        # Break (piles: partners that are not needed): `~pairing.needed` -> `0`
        left, opened = pairing.unpaired & pairing.needed, ~pairing.needed
        while left:
            cards = last_to_leave(pairing, left) if direction else first_to_leave(pairing, left)
            # Break (piles: a partner that has opened): `|=` -> `= ~pairing.needed |`
            opened |= cards
            leaving = 0
            while cards:
                card = pop(&cards)
                leaving |= <Cards>(partners[card] & opened != 0) << card
            if not leaving:
                return False
            left ^= leaving
    return True


cdef inline void list_partners(
    const Turns* t, const Pairing* pairing, Cards* partners
) noexcept nogil:
    cdef Cards pairs, lows
    cdef int family, turn, low
    for family in range(t.families):
        pairs = summary_of(t, pairing.plans[family]).some_have
        for turn in range(SUITS):
            lows = 0
            for low in range(SUITS):
                lows |= (pairs >> SUITS * low + turn & 1) << low
            partners[t.low[family] + turn] = turns_of(pairs, SUITS * turn) << t.high[family]
            partners[t.high[family] + turn] = lows << t.low[family]


cdef inline Cards first_to_leave(const Pairing* pairing, Cards left) noexcept nogil:
    cdef Cards cards = left
    while cards:
        left &= ~pairing.later[pop(&cards)]
    return left


cdef inline Cards last_to_leave(const Pairing* pairing, Cards left) noexcept nogil:
    cdef Cards found = 0, cards = left
    cdef int card
    while cards:
        card = pop(&cards)
        found |= <Cards>(pairing.later[card] & left == 0) << card
    return found


# The rest chooses the guess, which affects only the speed.

cdef inline int most_pressed(const Turns* t, const Pairing* pairing) noexcept nogil:
    """Of the families with a needed card to pair, that with fewest plans for its failures."""
    cdef Cards waiting = pairing.unpaired & pairing.needed
    cdef int family, best = 0
    cdef int64_t choices, fewest = 1, failures = 0
    for family in range(t.families):
        choices = pairing.choices[family]
        if (t.members[family] & waiting != 0) & (choices * failures < fewest * t.failures[family]):
            best, fewest, failures = family, choices, t.failures[family]
    return best


cdef inline int likeliest_pair(const Turns* t, const Pairing* pairing, int family) noexcept nogil:
    """For the low card with fewest partners, that of the nearest depth. One must be needed."""
    cdef Cards highs, waiting = pairing.unpaired & pairing.needed
    cdef Cards pairs = summary_of(t, pairing.plans[family]).some_have
    cdef int low, high, partners, gap, rating, nearest, best = WORST
    for low in range(SUITS):
        highs = ALL_TURNS if waiting & bit(t.low[family] + low) else waiting >> t.high[family]
        highs &= turns_of(pairs, SUITS * low)
        partners, nearest = 0, WORST
        for high in range(SUITS):
            gap = t.depth[t.low[family] + low] - t.depth[t.high[family] + high]
            rating = PAIRS * max(gap, -gap) + SUITS * low + high
            partners += highs >> high & 1
            nearest = min(nearest, rating + WORST * <int>(~highs >> high & 1))
        best = min(best, PAIRS * PLACES * partners + nearest)
    assert best < WORST
    return best % PAIRS
