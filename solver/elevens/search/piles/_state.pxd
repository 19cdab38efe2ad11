"""What the searches share: a position, how cards leave it, and their working memory."""

from elevens.search._clock cimport Clock, out_of_limits
from elevens.search.piles._deal cimport PLACES, SUITS, Cards, Deal, bit, count, pop, uncovered
from elevens.search.piles._plans cimport FAMILIES, NO_FAMILY, Plans, PlanSet, with_pair
from elevens.search.piles._table cimport Table
from elevens.search.piles._turns cimport Turns


# How a search ends.
cdef enum:
    EXHAUSTED  # no line from here is better than the best so far
    REACHED  # the best so far is as good as any can be
    CUT_SHORT  # by a limit
    GO_ON  # it has not ended: there may be more to try from this position


cdef struct Node:
    Cards left
    Cards open  # of the layout only
    int time
    int to_go  # the goal's cards left in the layout
    PlanSet plans[FAMILIES]  # those still worth trying


cdef struct Step:
    Cards group
    Cards run  # the cards cancelled to dig for it


cdef struct Line:
    int length
    Step step[PLACES]  # free cards may go without one
    Cards left  # at the end, after any last cancelling


cdef struct Search:
    Deal deal
    Plans plans
    Turns turns  # only where partners decide
    Table table
    Clock clock
    Step path[PLACES]  # what led to the node in hand
    Line best
    Cards at_once  # the free cards that are taken from the layout as they open
    int allowed  # what a line may cost, to beat the best: cards that stay, or else moves
    int floor  # no line costs less
    PlanSet good[FAMILIES]  # the plans that leave few enough cards
    PlanSet costing[FAMILIES][SUITS + 1]  # the plans, by how many moves they need


cdef inline Node first_node(const Search* s) noexcept nogil:
    cdef const Deal* deal = &s.deal
    cdef Node node
    cdef int family
    node.left = deal.layout | deal.talon
    node.open = uncovered(deal.game, deal.layout, node.left)
    node.time = deal.cursor
    node.to_go = count(deal.layout & deal.goal)
    for family in range(FAMILIES):
        node.plans[family] = s.good[family]
    take_open(s, &node, node.open & s.at_once)
    return node


cdef inline void take_open(const Search* s, Node* node, Cards cards) noexcept nogil:
    """Remove open cards of the layout, and every free card that this opens.

    To take a free card costs one move whenever it is done, and the sooner the more is open. That
    holds under every house rule.
    """
    assert cards & node.open == cards
    cdef Cards opened
    cdef int place
    while cards:
        place = pop(&cards)
        node.left ^= bit(place)
        node.to_go -= s.deal.goal >> place & 1
        opened = uncovered(s.deal.game, s.deal.game.covers[place], node.left)
        node.open ^= bit(place) | opened
        cards |= opened & s.at_once


cdef inline void take_with_overlap(const Search* s, Node* node, Cards cards) noexcept nogil:
    """Remove a group's cards of the layout, of which one may open only as the other goes."""
    cdef Cards beneath = cards & ~node.open
    take_open(s, node, cards ^ beneath)
    if beneath:
        take_open(s, node, beneath)


cdef inline bint is_planned(const Search* s, const Node* node, int card, int other) noexcept nogil:
    """Whether the pair is worth trying. In a family without plans, any is."""
    cdef int family = s.plans.family_of[card]
    return family == NO_FAMILY or node.plans[family] & with_pair(&s.plans, card, other) != 0


cdef inline void follow(const Search* s, Node* node, int card, int other) noexcept nogil:
    """Keep only the plans that have this pair."""
    cdef int family = s.plans.family_of[card]
    if family != NO_FAMILY:
        node.plans[family] &= with_pair(&s.plans, card, other)


cdef inline int rule_out(const Search* s, Node* node, int card, int other) noexcept nogil:
    """Drop the plans that have this pair, which has failed. With none left, so has the position."""
    cdef int family = s.plans.family_of[card]
    if family == NO_FAMILY:
        return GO_ON
    node.plans[family] &= ~with_pair(&s.plans, card, other)
    return GO_ON if node.plans[family] else EXHAUSTED


cdef inline void keep_path(Search* s, int depth, Cards left) noexcept nogil:
    cdef int step
    for step in range(depth):
        s.best.step[step] = s.path[step]
    s.best.length, s.best.left = depth, left


cdef inline int count_node(Search* s) except -1 nogil:
    """Count one more node, or return False at a limit."""
    if s.clock.nodes >= s.clock.look_at and out_of_limits(&s.clock):
        return False
    s.clock.nodes += 1
    return True
