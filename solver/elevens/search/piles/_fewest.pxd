"""The search for the win with the fewest moves, in a position known to be winnable.

Time now has a price, so nothing is put off and no earlier time stands for a later one. A step is a
run of draws and the removal that they lead to. The search is allowed so many moves, and a few more
each time that it fails; each win that it finds lowers the allowance, and it goes on.

Plans serve here as they do for a verdict, since a pair removed sooner never costs a move more. They
also give the lower bound: every free card of the goal costs a move, and each family as many as its
cheapest plan. Those moves are *priced* from the start, and the rest are counted as they are made.
"""

from libc.stdint cimport uint16_t
from libc.string cimport memset

from elevens.search._clock cimport restart
from elevens.search.piles._deal cimport (
    END, PASS, PLACES, Cards, Deal, bit, count, next_from, next_pass, pop, sooner_never_hurts,
)
from elevens.search.piles._plans cimport Family, good_enough
from elevens.search.piles._play cimport (
    after_draw, just_turned, overlapped, playable_tops, turns_once_round,
)
from elevens.search.piles._state cimport (
    CUT_SHORT, EXHAUSTED, GO_ON, REACHED, Node, Search, Step, count_node, first_node, follow,
    is_planned, keep_path, rule_out, take_with_overlap,
)
from elevens.search.piles._table cimport entry_for, forget_all


cdef enum:
    MORE_MOVES = 4  # allowed at each new try


cdef struct Spent:
    int moves  # so far
    int outside_plans  # those that are not priced, and one for every free card of the goal
    int steps


cdef inline int search_fewest(Search* s, int known) except -1 nogil:
    """Put in `s.best` the shortest win, if it beats `known` moves. Return False at a limit."""
    restart(&s.clock)
    price_plans(s)
    # Break (piles: free cards outside the goal): ` & s.deal.goal` -> ``
    s.at_once = s.deal.free & s.deal.goal  # any other may be a move wasted
    cdef Node start, node = first_node(s)
    cdef int allowed
    cdef Spent spent = Spent(count(s.deal.layout & ~node.left), count(s.at_once), 0)
    s.floor = least_moves(s, &node, spent)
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
                # Break (piles: pricing plans): `.cards & s.deal.goal !=` -> `.cards !=`
                cost += family.pair[plan][pair].cards & s.deal.goal != 0
            s.costing[number][cost] |= bit(plan)


cdef inline int least_moves(const Search* s, const Node* node, Spent spent) noexcept nogil:
    """No win by way of this node has fewer moves, from the start of the search."""
    cdef int family, cost, moves = spent.outside_plans
    for family in range(s.plans.families):
        assert node.plans[family] != 0
        cost = 0
        while not node.plans[family] & s.costing[family][cost]:
            cost += 1
        moves += cost
    cdef Cards unpriced = node.left & s.deal.goal & ~s.plans.planned & ~s.deal.free
    if unpriced:
        # Break (piles: two at a time): `(unpriced) + 1) // 2` -> `(unpriced))`
        moves += (count(unpriced) + 1) // 2  # at best they go two at a time
    return moves


cdef inline int fewest_from(Search* s, Node* node, Spent spent) except -1 nogil:
    cdef const Deal* deal = &s.deal

    # 1. The lower bound, and the end.
    cdef int spare = s.allowed - least_moves(s, node, spent)
    if spare < 0:
        return EXHAUSTED
    if not node.left & deal.goal:
        assert s.floor <= spent.moves == s.allowed - spare
        keep_path(s, spent.steps, node.left)
        s.allowed = spent.moves - 1
        return REACHED if spent.moves == s.floor else EXHAUSTED

    # 2. The same cards at the same time may have been reached as quickly before.
    assert node.time < 1 << (64 - PLACES)
    # Break (piles: the time in the key): ` | <Cards>node.time << PLACES` -> ``
    cdef uint16_t* quickest = entry_for(&s.table, node.left | <Cards>node.time << PLACES)
    if quickest[0] <= spent.moves:
        return EXHAUSTED
    quickest[0] = spent.moves
    if not count_node(s):
        return CUT_SHORT

    # 3. Every removal that shows; then after each draw, those that take the card just turned up.
    # Any other could have been made a draw sooner.
    cdef Cards talon = node.left & deal.talon
    cdef int ending = remove_each(s, node, node.open | tops_at(s, node), spent)
    for _ in range(min(spare, turns_once_round(deal.game, talon))):
        if ending != GO_ON or turn(s, node) == EXHAUSTED:
            break
        spent.moves += 1
        spent.outside_plans += 1
        ending = remove_each(s, node, just_turned(deal.game, talon, node.time % PASS), spent)
    return EXHAUSTED if ending == GO_ON else ending


cdef inline Cards tops_at(const Search* s, const Node* node) noexcept nogil:
    return playable_tops(s.deal.game, node.left & s.deal.talon, node.time % PASS)


cdef inline int turn(const Search* s, Node* node) noexcept nogil:
    """Draw or redeal, unless that cannot be done or cannot help."""
    cdef Cards talon = node.left & s.deal.talon
    cdef int cursor = node.time % PASS
    if cursor == END:
        if node.time // PASS == s.deal.redeals:
            return EXHAUSTED
        node.time = next_pass(&s.deal, node.time) + next_from(talon, 0)
        return GO_ON
    # To remove a free card from an open stock cost no more than to draw it, and has just failed.
    # Break (piles: not drawing a free card):
    #   `deal.free & bit(cursor)` -> `deal.free & bit(cursor + 1)`
    if s.deal.free & bit(cursor) and s.deal.game.open_stock:
        return EXHAUSTED
    node.time += after_draw(s.deal.game, talon, cursor) - cursor
    return GO_ON


cdef inline int remove_each(Search* s, Node* node, Cards these, Spent spent) except -1 nogil:
    """Try each removal that takes one of these cards."""
    cdef const Deal* deal = &s.deal
    cdef Cards partners, showing = node.open | tops_at(s, node)
    cdef int card, partner, ending
    while these:
        card = pop(&these)
        showing ^= bit(card)
        partners = deal.partners[card] & (showing | overlapped(deal.game, card, node.left))
        while partners:
            partner = pop(&partners)
            if not is_planned(s, node, card, partner):
                continue
            ending = remove(s, node, card, partner, spent)
            if ending != EXHAUSTED:
                return ending
            if fails_for_good(deal, bit(card) | bit(partner), node.time):
                if rule_out(s, node, card, partner) == EXHAUSTED:
                    return EXHAUSTED
        if deal.alone & bit(card):
            ending = remove(s, node, card, card, spent)
            if ending != EXHAUSTED:
                return ending
    return GO_ON


cdef inline bint fails_for_good(const Deal* deal, Cards pair, int time) noexcept nogil:
    """Whether a pair that has just failed can be ruled out.

    One that the goal does not ask for may have failed only for wasting a move. If it is the two
    tops it can still be ruled out, because it comes last: every line yet to be tried begins with a
    draw, in whose place the pair would have cost nothing.
    """
    # Break (piles: a pair outside the goal): `and pair & deal.layout:` -> `and False:`
    if not pair & deal.goal and pair & deal.layout:
        return False
    return not pair & deal.talon or sooner_never_hurts(deal, time)


cdef inline int remove(
    Search* s, const Node* node, int card, int partner, Spent spent
) except -1 nogil:
    """Search on after removing the two. A card that leaves alone is its own partner."""
    cdef Cards group = bit(card) | bit(partner)
    cdef int cursor = node.time % PASS
    cdef Node after = node[0]
    follow(s, &after, card, partner)
    after.left &= ~(group & s.deal.talon)
    after.time += next_from(after.left & s.deal.talon, cursor) - cursor
    take_with_overlap(s, &after, group & s.deal.layout)
    cdef Cards freed = node.left & ~after.left & ~group
    spent.moves += 1 + (count(freed) if freed else 0)
    if not group & s.deal.goal & (s.plans.planned | s.deal.free):
        spent.outside_plans += 1
    s.path[spent.steps] = Step(group, 0)
    spent.steps += 1
    return fewest_from(s, &after, spent)
