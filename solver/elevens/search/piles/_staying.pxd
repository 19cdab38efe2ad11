"""With no stock, find the most removed by choosing the cards that stay.

It holds where `_pairings` does, if the goal is every card. The cards that a line leaves hold all
that they bury, and as many low cards of each family as high ones; and the others pair off. So such
sets are tried, the smallest first. That is quick where few cards stay, which is where the search
by moves has most to disprove.

Each step finds some cards of which one more must stay, and tries each. One that has been tried
must go from then on, so no set is met twice.
"""

from elevens.search.piles._deal cimport Cards, bit, count, pop
from elevens.search.piles._pairings cimport pair_off
from elevens.search.piles._state cimport CUT_SHORT, EXHAUSTED, REACHED, Search, count_node
from elevens.search.piles._turns cimport (
    ALL_TURNS, Turns, how_many, lows_too_many, plans_out_of_line, plans_within, turns_of,
)


cdef enum:
    MORE_CARDS = 4  # allowed to stay at each new try


cdef inline int search_staying(Search* s, int known) except -1 nogil:
    """Raise `s.floor` to the fewest cards that stay, at most `known`. Return False at a limit."""
    cdef Cards stuck = s.turns.stuck, staying = stuck
    cdef int allowed
    while stuck:
        staying |= s.turns.buries[pop(&stuck)]
    while s.floor < known:
        s.allowed = allowed = min(s.floor + MORE_CARDS, known) - 1
        if staying_from(s, staying, 0) == CUT_SHORT:
            return False
        s.floor = s.allowed + 1
        if s.allowed < allowed:
            break
    return True


cdef inline int staying_from(Search* s, Cards staying, Cards must_go) except -1 nogil:
    """Lower `s.allowed` below the size of each set that can stay and holds these."""
    cdef const Turns* t = &s.turns
    cdef Cards options = 0, going = t.cards & ~staying
    cdef int card, ending, least = count(staying)
    if least <= s.allowed:
        least += more_to_stay(t, going, must_go, &options)
    if least > s.allowed:
        return EXHAUSTED
    if not count_node(s):
        return CUT_SHORT
    if not options:
        # Break (piles: sets tried before): `>= s.floor` -> `> s.floor`
        ending = pair_off(s, going, going) if least >= s.floor else EXHAUSTED
        if ending == REACHED:
            s.allowed = least - 1
            return REACHED if least == s.floor else EXHAUSTED
        if ending == CUT_SHORT:
            return CUT_SHORT
        options = lowest_of(t, going & ~t.free)
    while options & ~must_go:
        options &= ~must_go
        card = pop(&options)
        ending = staying_from(s, staying | bit(card) | t.buries[card], must_go)
        if ending != EXHAUSTED:
            return ending
        # Break (piles: cards that must go): `t.buried_by[card]` -> `t.buries[card]`
        must_go |= bit(card) | t.buried_by[card]
    return EXHAUSTED


cdef inline int more_to_stay(
    const Turns* t, Cards going, Cards must_go, Cards* options
) noexcept nogil:
    """At least so many more must stay, family by family; and if any, then one of the `options`.

    A family that is uneven has its surplus to give up. One with no plan has a pair.
    """
    cdef int family, surplus, rank, choices, more = 0, fewest = ALL_TURNS
    for family in range(t.families):
        surplus = lows_too_many(t, family, going)
        rank = t.high[family] if surplus < 0 else t.low[family]
        choices = how_many(turns_of(going & ~must_go, rank))
        if surplus:
            more += max(surplus, -surplus)
        elif not plans_within(t, family, going) & plans_out_of_line(t, family, t.later, going):
            # Break (piles: a family with no plan): `more + 2` -> `more + 6`
            more, choices = more + 2, min(choices, 1)  # to mend this first saves most
        else:
            continue
        if choices < fewest:
            options[0], fewest = going & <Cards>ALL_TURNS << rank, choices
    return more


cdef inline Cards lowest_of(const Turns* t, Cards cards) noexcept nogil:
    """Those that bury none of the others. If any of the cards stays, one of these does."""
    cdef Cards lowest = cards
    while cards:
        lowest &= ~t.buried_by[pop(&cards)]
    return lowest
