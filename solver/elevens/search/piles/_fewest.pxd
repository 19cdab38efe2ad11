"""The search for the win with the fewest moves, in a position known to be winnable.

Time now has a price, so nothing is put off and no earlier time stands for a later one. A step is a
run of draws and the removal that they lead to. The search is allowed so many moves, and a few more
each time that it fails; each win that it finds lowers the allowance, and it goes on.
"""

from libc.stdint cimport uint16_t
from libc.string cimport memset

from elevens.search._clock cimport restart
from elevens.search.piles._deal cimport (
    END, PASS, PLACES, Cards, Deal, before, bit, count, last, next_from, pop, tops_of,
)
from elevens.search.piles._plans cimport NO_FAMILY, Family, good_enough
from elevens.search.piles._state cimport (
    CUT_SHORT, EXHAUSTED, GO_ON, REACHED, Node, Search, Step, count_node, first_node, follow,
    is_planned, keep_path, rule_out, take_open,
)
from elevens.search.piles._table cimport entry_for, forget_all


cdef enum:
    MORE_MOVES = 4


cdef struct Spent:
    int moves  # so far
    int unplanned  # those of them that `planned_moves` does not count
    int steps


cdef inline int search_fewest(Search* s, int known) except -1 nogil:
    """Put in `s.best` the shortest win, if it beats `known` moves. Return False at a limit."""
    restart(&s.clock)
    price_plans(s)
    cdef Node node = first_node(s), start
    cdef int allowed
    cdef Spent spent = Spent(count(s.deal.layout) - node.to_go, count(s.deal.free & s.deal.goal), 0)
    s.floor = spent.unplanned + planned_moves(s, &node)
    while s.floor < known:
        s.allowed = allowed = min(s.floor + MORE_MOVES, known) - 1
        forget_all(&s.table)
        start = node
        if fewest_from(s, &start, spent) == CUT_SHORT:
            return False
        if s.allowed < allowed:
            break
        s.floor = allowed + 1
    return True


cdef inline void price_plans(Search* s) noexcept nogil:
    """A plan costs a move for each of its pairs that holds a card of the goal."""
    cdef const Family* family
    cdef int number, plan, pair, cost
    memset(s.costing, 0, sizeof(s.costing))
    for number in range(s.plans.families):
        family = &s.plans.family[number]
        s.good[number] = good_enough(family, 0)
        for plan in range(family.plans):
            cost = 0
            for pair in range(family.pairs):
                cost += family.pair[plan][pair].cards & s.deal.goal != 0
            s.costing[number][cost] |= bit(plan)


cdef inline int planned_moves(const Search* s, const Node* node) noexcept nogil:
    """The cost of each family's cheapest plan, in all: its moves already made count too."""
    cdef int family, cost, moves = 0
    for family in range(s.plans.families):
        assert node.plans[family] != 0
        cost = 0
        while not node.plans[family] & s.costing[family][cost]:
            cost += 1
        moves += cost
    return moves


cdef inline int fewest_from(Search* s, Node* node, Spent spent) except -1 nogil:
    cdef const Deal* deal = &s.deal
    cdef int spare = s.allowed - spent.unplanned - planned_moves(s, node)
    if spare < 0:
        return EXHAUSTED
    if not node.left & deal.goal:
        keep_path(s, spent.steps, node.left)
        s.allowed = spent.moves - 1
        return REACHED if spent.moves <= s.floor else EXHAUSTED

    cdef uint16_t* quickest = entry_for(&s.table, node.left | <Cards>node.time << PLACES)
    if quickest[0] <= spent.moves:
        return EXHAUSTED
    quickest[0] = spent.moves
    if not count_node(s):
        return CUT_SHORT

    cdef Cards talon = node.left & deal.talon
    cdef int cursor = node.time % PASS, turns = 0
    cdef Cards tops = tops_of(talon, cursor)
    cdef int ending = remove_each(s, node, node.open | tops, tops, spent)
    cdef int lap = count(talon)
    while ending == GO_ON and turns < min(spare, lap + 1):
        turns += 1
        spent.moves += 1
        spent.unplanned += 1
        if cursor != END:
            if deal.free & bit(cursor):
                break
            if tops & ~bit(cursor) & deal.partners[cursor]:
                if rule_out(s, node, cursor, last(tops & ~bit(cursor))) == EXHAUSTED:
                    break
            node.time += next_from(talon, cursor + 1) - cursor
        elif node.time < deal.redeals * PASS and talon:
            node.time += PASS + next_from(talon, 0) - cursor
        else:
            break
        cursor = node.time % PASS
        if cursor != END:
            tops = tops_of(talon, cursor)
            ending = remove_each(s, node, bit(cursor), tops, spent)
    return EXHAUSTED if ending == GO_ON else ending


cdef inline int remove_each(
    Search* s, Node* node, Cards these, Cards tops, Spent spent
) except -1 nogil:
    """Try each removal that takes one of these cards, with these tops showing."""
    cdef const Deal* deal = &s.deal
    cdef Cards partners, showing = node.open | tops
    cdef int card, partner, ending
    while these:
        card = pop(&these)
        showing ^= bit(card)
        partners = deal.partners[card] & showing
        while partners:
            partner = pop(&partners)
            if not is_planned(s, node, card, partner):
                continue
            ending = remove(s, node, card, partner, spent)
            if ending != EXHAUSTED:
                return ending
            if (bit(card) | bit(partner)) & deal.goal and rule_out(s, node, card, partner) != GO_ON:
                return EXHAUSTED
        if deal.alone & bit(card):
            ending = remove(s, node, card, card, spent)
            if ending != EXHAUSTED:
                return ending
    return GO_ON


cdef inline int remove(
    Search* s, const Node* node, int card, int partner, Spent spent
) except -1 nogil:
    cdef Node after = node[0]
    cdef Cards group = bit(card) | bit(partner), from_layout = group & node.open
    follow(s, &after, card, partner)
    after.left ^= group ^ from_layout
    take_open(s, &after, from_layout)
    cdef int cursor = node.time % PASS
    after.time += next_from(after.left & s.deal.talon, cursor) - cursor
    cdef int in_group = (from_layout != 0) + (from_layout & (from_layout - 1) != 0)
    spent.moves += 1 + node.to_go - after.to_go - in_group
    cdef bint is_priced = s.plans.family_of[card] != NO_FAMILY or group & s.deal.free != 0
    if not (is_priced and group & s.deal.goal):
        spent.unplanned += 1
    s.path[spent.steps] = Step(group, 0)
    spent.steps += 1
    return fewest_from(s, &after, spent)
