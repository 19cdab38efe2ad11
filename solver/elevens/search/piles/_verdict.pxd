"""A verdict or the most removed, for compiled callers, by whichever search is quickest.

Call `open_search` once. Then, for each position, `lay_out(&s.deal, ...)` and `decide(s)`. After a
win by `decide_with_a_line` or `decide_by_moves`, `s.best` holds the line. At the end, call
`close_search`.
"""

from libc.stdint cimport int64_t
from libc.stdlib cimport free, malloc

from elevens.search._clock cimport restart_within, set_limits
from elevens.search._results cimport LOST, UNDECIDED, WON
from elevens.search.piles._deal cimport Deal, count
from elevens.search.piles._most cimport search_most
from elevens.search.piles._pairings cimport pair_off
from elevens.search.piles._plans cimport make_plans
from elevens.search.piles._state cimport CUT_SHORT, EXHAUSTED, REACHED, Search, keep_path
from elevens.search.piles._staying cimport search_staying
from elevens.search.piles._table cimport FIRST_BUCKETS, Bucket
from elevens.search.piles._turns cimport Turns, make_tables, number_cards


cdef enum:
    NO_ANSWER = -1


# These affect only the speed. A patience is the nodes after which the search by moves takes over.
cdef enum:
    PATIENCE = 20_000
    PATIENCE_WITH_A_RESERVE = 300  # which is cards outside the goal
    PATIENCE_IF_NEAR = 3_000  # for `_staying`, if the bounds are at most NEAR cards apart
    PATIENCE_IF_FAR = 100
    NEAR = 20


cdef inline int open_search(Search* s, limits, size_t table_bytes) except -1:
    """Give a zeroed `Search` its `Limits` and its table."""
    set_limits(&s.clock, limits)
    s.table.most = table_bytes // sizeof(Bucket)
    if s.table.most == 0 or s.table.most & (s.table.most - 1):
        raise ValueError(f"the table must be a power of two from 64 bytes, not {table_bytes}")
    s.table.allocated = FIRST_BUCKETS
    s.table.buckets = <Bucket*>malloc(FIRST_BUCKETS * sizeof(Bucket))
    if s.table.buckets == NULL:
        raise MemoryError
    return 0


cdef inline void close_search(Search* s) noexcept nogil:
    free(s.table.buckets)


cdef inline int decide(Search* s) except -1 nogil:
    """LOST, WON or UNDECIDED, for the position in `s.deal`. All its searches share the nodes."""
    if not s.deal.game.partners_decide:
        return decide_by_moves(s)
    cdef int64_t limit = s.clock.max_nodes, began = s.clock.nodes
    cdef int verdict = decide_by_partners(s)
    if verdict == UNDECIDED:
        s.clock.max_nodes -= s.clock.nodes - began
        verdict = decide_by_moves(s)
        s.clock.max_nodes = limit
    return verdict


cdef inline int decide_with_a_line(Search* s) except -1 nogil:
    """As `decide`. But a win has the line and the nodes of the search by moves."""
    cdef int64_t began = s.clock.nodes
    if s.deal.game.partners_decide:
        if decide_by_partners(s) == LOST:
            keep_path(s, 0, s.deal.layout)
            return LOST
        s.clock.poll_at -= s.clock.nodes - began
        s.clock.nodes = began
    return decide_by_moves(s)


cdef inline int decide_by_moves(Search* s) except -1 nogil:
    make_plans(&s.plans, &s.deal)
    keep_path(s, 0, s.deal.layout | s.deal.talon)
    return verdict_of(search_most(s, 0, 0))


cdef inline int decide_by_partners(Search* s) except -1 nogil:
    """This has no table, so it soon leaves a hard position to the search that has one."""
    cdef Turns* t = &s.turns
    if not t.tables.of_one_rank:
        make_tables(&t.tables)
    number_cards(t, &s.deal)
    restart_within(&s.clock, PATIENCE if t.goal == t.cards else PATIENCE_WITH_A_RESERVE)
    cdef int ending = pair_off(s, t.cards, t.cards)  # the more is needed, the more is forced
    # Break (piles: cards outside the goal may stay): `t.goal != t.cards` -> `False`
    if ending == EXHAUSTED and t.goal != t.cards:
        ending = pair_off(s, t.cards, t.goal)
    return verdict_of(ending)


cdef inline int fewest_staying(Search* s, bint with_a_line) except -2 nogil:
    """After a loss: how many of the goal's cards the best line leaves, or NO_ANSWER at a limit.

    Unless `with_a_line`, it must follow `decide`. All its searches share the nodes.
    """
    cdef const Deal* deal = &s.deal
    cdef int64_t limit = s.clock.max_nodes, began = s.clock.nodes
    cdef int floor = 1, staying = count(deal.goal)
    if deal.game.partners_decide:
        make_plans(&s.plans, deal)
        if not with_a_line and deal.game.chooses_what_stays:
            narrow_down(s, &floor, &staying)
            if floor == staying:
                return staying
    s.clock.max_nodes -= s.clock.nodes - began
    cdef int ending = search_most(s, staying, floor)
    s.clock.max_nodes = limit
    return NO_ANSWER if ending == CUT_SHORT else count(s.best.left & deal.goal)


cdef inline int narrow_down(Search* s, int* floor, int* staying) except -1 nogil:
    """Bound the cards that stay: from above by a few moves, and from below by `_staying`."""
    cdef int64_t limit = s.clock.max_nodes, began = s.clock.nodes
    s.clock.max_nodes = min(limit, s.deal.game.first_look)
    cdef int ending = search_most(s, staying[0], floor[0])
    s.clock.max_nodes = limit
    staying[0] = count(s.best.left)
    if ending != CUT_SHORT:
        floor[0] = staying[0]
        return 0
    cdef int64_t patience = PATIENCE_IF_NEAR if staying[0] - s.floor <= NEAR else PATIENCE_IF_FAR
    restart_within(&s.clock, min(patience, limit - (s.clock.nodes - began)))
    if search_staying(s, staying[0]):
        staying[0] = s.floor
    floor[0] = s.floor
    return 0


cdef inline int verdict_of(int ending) noexcept nogil:
    return WON if ending == REACHED else UNDECIDED if ending == CUT_SHORT else LOST
