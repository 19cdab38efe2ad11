"""The search for a win, or for the line that removes most. It does not count moves.

Both ask one question: is there a line after which at most `allowed` of the goal's cards stay? For a
win that is 0. For the most removed, each line found lowers it, and the search goes on.

Each function that tries moves returns GO_ON if the position's other moves must be tried too.
"""

from libc.stdint cimport uint16_t

from elevens.search._clock cimport restart
from elevens.search.piles._deal cimport (
    PASS, Cards, Deal, before, bit, count, first, last, next_from, pop,
)
from elevens.search.piles._plans cimport NO_FAMILY, good_enough
from elevens.search.piles._state cimport (
    CUT_SHORT, EXHAUSTED, GO_ON, REACHED, Node, Search, Step, count_node, first_node, follow,
    is_forced, is_planned, keep_path, rule_out, take_open,
)
from elevens.search.piles._table cimport entry_for, forget_all
from elevens.search.piles._talon cimport Runs, find_runs, most_cancelled, settled_at


cdef inline int search_most(Search* s, int allowed, int floor) except -1 nogil:
    """Put in `s.best` the line that leaves fewest cards, from `floor` up to `allowed`."""
    cdef const Deal* deal = &s.deal
    s.floor = max(floor, count(s.plans.doomed & deal.goal))
    if s.floor > allowed:
        return EXHAUSTED
    restart(&s.clock)
    forget_all(&s.table)
    allow(s, allowed)
    cdef Node node = first_node(s)
    # A free card still to be drawn can be taken when it turns up, so it is as good as gone.
    node.left ^= deal.talon & deal.free & ~before(deal.cursor)
    node.time = next_from(node.left & deal.talon, deal.cursor)
    return most_from(s, &node, 0)


cdef inline void allow(Search* s, int allowed) noexcept nogil:
    cdef int family
    s.allowed = allowed
    for family in range(s.plans.families):
        s.good[family] = good_enough(&s.plans.family[family], allowed)


cdef inline int most_from(Search* s, Node* node, int depth) except -1 nogil:
    cdef const Deal* deal = &s.deal
    cdef int family

    # 1. Each family needs a plan that can still beat the best line.
    for family in range(s.plans.families):
        node.plans[family] &= s.good[family]
        if not node.plans[family]:
            return EXHAUSTED

    # 2. To stop here may beat it.
    if node.to_go <= s.allowed and stop_here(s, node, depth) == REACHED:
        return REACHED

    # 3. One may always draw, so the same cards at an earlier time can do all that they can now.
    if not node.to_go:
        return EXHAUSTED
    cdef uint16_t* earliest = entry_for(&s.table, node.left)
    if earliest[0] <= node.time:
        return EXHAUSTED
    earliest[0] = node.time
    if not count_node(s):
        return CUT_SHORT

    # 4. The moves, in the order of their times, which `rule_out` relies on.
    cdef int ending = try_layout(s, node, depth)
    if ending == GO_ON and node.left & deal.talon:
        ending = try_talon(s, node, depth)
    return EXHAUSTED if ending == GO_ON else ending


cdef inline int stop_here(Search* s, const Node* node, int depth) noexcept nogil:
    cdef Cards left = node.left
    if not s.deal.game.only_layout:
        left ^= most_cancelled(&s.deal, left & s.deal.talon)
    cdef int staying = count(left & s.deal.goal)
    assert staying >= s.floor
    if staying <= s.allowed:
        keep_path(s, depth, left)
        if staying == s.floor:
            return REACHED
        allow(s, staying - 1)
    return GO_ON


cdef inline int try_layout(Search* s, Node* node, int depth) except -1 nogil:
    """Try the moves within the layout. A forced pair goes first, as nothing need follow it."""
    cdef Cards partners, cards = node.open
    cdef int card, partner, ending
    while cards:
        card = pop(&cards)
        partners = s.deal.partners[card] & cards
        while partners:
            partner = pop(&partners)
            if is_forced(s, node, card, partner):
                return try_pair(s, node, card, partner, depth)
    cards = node.open
    while cards:
        card = pop(&cards)
        partners = s.deal.partners[card] & cards
        while partners:
            ending = try_pair(s, node, card, pop(&partners), depth)
            if ending != GO_ON:
                return ending
    cards = node.open & s.deal.alone
    cdef Node after
    while cards:
        after = node[0]
        s.path[depth] = Step(bit(pop(&cards)), 0)
        take_open(s, &after, s.path[depth].group)
        ending = most_from(s, &after, depth + 1)
        if ending != EXHAUSTED:
            return ending
    return GO_ON


cdef inline int try_pair(Search* s, Node* node, int card, int partner, int depth) except -1 nogil:
    if not is_planned(s, node, card, partner):
        return GO_ON
    cdef Node after = node[0]
    follow(s, &after, card, partner)
    take_open(s, &after, bit(card) | bit(partner))
    s.path[depth] = Step(bit(card) | bit(partner), 0)
    cdef int ending = most_from(s, &after, depth + 1)
    return rule_out(s, node, card, partner) if ending == EXHAUSTED else ending


cdef inline int try_talon(Search* s, Node* node, int depth) except -1 nogil:
    """Try each way to bring up a card of the talon that an open card wants."""
    cdef const Deal* deal = &s.deal
    cdef Cards stops, wanted = 0, cards = node.open, talon = node.left & deal.talon
    cdef int card, ending, cursor = node.time % PASS, this_pass = node.time - cursor
    cdef Runs runs
    while cards:
        wanted |= deal.partners[pop(&cards)]
    wanted &= talon

    # Dig in the waste: cancel all that lies on the card, perhaps with cards yet to be drawn.
    cards = wanted & before(cursor)
    if cards:
        find_runs(&runs, deal, talon & ~before(first(cards)), settled_at(deal, node.time))
    while cards:
        card = last(cards)
        cards ^= bit(card)
        stops = runs.stops[next_from(talon, card + 1)] & ~before(cursor)
        while stops:
            ending = fetch(s, node, card, pop(&stops), this_pass, depth)
            if ending != GO_ON:
                return ending
            if deal.game.cancels_one_way:  # then the rest of a longer run can be cancelled later
                break

    # Draw until it shows.
    cards = wanted & ~before(cursor)
    while cards:
        card = pop(&cards)
        ending = fetch(s, node, card, card + 1, this_pass, depth)
        if ending != GO_ON:
            return ending

    # Redeal, and draw until it shows.
    cards = wanted & before(cursor) if this_pass < deal.redeals * PASS else 0
    while cards:
        card = pop(&cards)
        ending = fetch(s, node, card, card + 1, this_pass + PASS, depth)
        if ending != GO_ON:
            return ending
    return GO_ON


cdef inline int fetch(
    Search* s, Node* node, int card, int stop, int in_pass, int depth
) except -1 nogil:
    """Take the talon's cards from `card` up to `stop`, and try each open partner for the first."""
    cdef Cards cancelled, run = node.left & before(stop) & ~before(card + 1)
    cdef Cards partners = s.deal.partners[card] & node.open
    cdef int partner, other, ending
    cdef Node after
    while partners:
        partner = pop(&partners)
        if not is_planned(s, node, card, partner):
            continue
        after = node[0]
        follow(s, &after, card, partner)
        cancelled = run
        while cancelled:
            other = pop(&cancelled)
            if s.plans.family_of[other] != NO_FAMILY:
                after.plans[s.plans.family_of[other]] &= s.plans.within_talon[other]
        after.left ^= bit(card) | run
        after.time = in_pass + next_from(after.left & s.deal.talon, stop)
        take_open(s, &after, bit(partner))
        s.path[depth] = Step(bit(partner) | bit(card), run)
        ending = most_from(s, &after, depth + 1)
        if ending != EXHAUSTED:
            return ending
        # If a run was cancelled, the fault may be the run's: after a redeal the pair needs none.
        if not run and rule_out(s, node, card, partner) == EXHAUSTED:
            return EXHAUSTED
    return GO_ON
