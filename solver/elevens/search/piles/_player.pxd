"""A simple player, who sees the layout and the two top cards, and never the rest of the talon.

It takes a free card as soon as one is open. Otherwise it notices two of the removals that take a
card which the goal asks for, at random and perhaps the same one twice, and makes the one that takes
more from the layout. Only if there is none does it draw, or redeal.
"""

from libc.stdint cimport uint64_t

from elevens.cards._shuffle cimport next_random, random_below
from elevens.search.piles._deal cimport (
    END, PLACES, Cards, Deal, bit, count, first, next_from, pop, tops_of, uncovered,
)
from elevens.search.piles._state cimport Line, Step


cdef enum:
    MOST_REMOVALS = PLACES * (PLACES + 1) // 2  # every card alone, and every pair


cdef inline uint64_t seed_of(const Deal* deal) noexcept nogil:
    """The layout's ranks seed the choices, so a deal always gets the same games."""
    cdef uint64_t state = 0
    cdef int slot
    for slot in range(deal.game.slots):
        state += deal.rank[slot]
        state = next_random(&state)
    return state


cdef inline bint play_one_game(const Deal* deal, uint64_t* state, Line* line) noexcept nogil:
    """Whether the player wins. Every removal goes into the line, those of free cards too."""
    cdef Cards group, taken, left = deal.layout | deal.talon
    cdef Cards open = uncovered(deal.game, deal.layout, left)
    cdef int cursor = deal.cursor, redeals = deal.redeals
    line.length = 0
    while left & deal.goal:
        group = choose(deal, open | tops_of(left & deal.talon, cursor), state)
        if group:
            line.step[line.length] = Step(group, 0)
            line.length += 1
            left ^= group
            open &= left
            taken = group & deal.layout
            while taken:
                open |= uncovered(deal.game, deal.game.covers[pop(&taken)] & left, left)
            cursor = next_from(left & deal.talon, cursor)
        elif cursor != END:
            cursor = next_from(left & deal.talon, cursor + 1)
        elif redeals:
            cursor, redeals = next_from(left & deal.talon, 0), redeals - 1
        else:
            break
    line.left = left
    return not left & deal.goal


cdef inline Cards choose(const Deal* deal, Cards showing, uint64_t* state) noexcept nogil:
    """The group to remove, or none."""
    if showing & deal.free:
        return bit(first(showing & deal.free))
    cdef Cards removals[MOST_REMOVALS]
    cdef Cards partners
    cdef int card, found = 0
    while showing & deal.goal:  # the goal's cards come first
        card = pop(&showing)
        if deal.alone & bit(card):
            removals[found] = bit(card)
            found += 1
        partners = deal.partners[card] & showing
        while partners:
            removals[found] = bit(card) | bit(pop(&partners))
            found += 1
    if found <= 1:
        return removals[0] if found else 0
    cdef Cards one = removals[random_below(state, found)]
    cdef Cards other = removals[random_below(state, found)]
    return other if count(other & deal.layout) > count(one & deal.layout) else one
