"""The search behind the challenges: can some cards all go, and enough be collected on the way?

The talon's cards count here, and play stops when the goal is gone, so there is no hindsight: the
search makes the real moves. Plans serve as they do for a verdict. What keeps it small is an easier
game, played at every node, in which a card may leave as often as it is wanted:

    talon  4 J 9 5 8        The 4 and the 9 can be the two tops only when the J has gone. If no plan
                            that is left gives the J a partner that can open, all three stay.
"""

from libc.string cimport memset

from elevens.search._clock cimport restart
from elevens.search.piles._deal cimport (
    PASS, PLACES, SUITS, Cards, Deal, before, bit, count, first, last, pop, sooner_never_hurts,
)
from elevens.search.piles._most cimport was_here_sooner
from elevens.search.piles._plans cimport (
    FAMILIES, NO_FAMILY, PlanSet, good_enough, make_plans, with_pair,
)
from elevens.search.piles._play cimport (
    MOST_REMOVALS, State, just_turned, list_removals, remove_group, turn_over, turns_once_round,
)
from elevens.search.piles._state cimport (
    CUT_SHORT, EXHAUSTED, GO_ON, REACHED, Node, Search, Step, count_node, follow, is_planned,
    keep_path, rule_out,
)
from elevens.search.piles._table cimport forget_all


cdef enum:
    MOST_WAYS = PLACES * SUITS // 2  # a card of a family has four partners at most


cdef struct Order:
    Cards must_go
    Cards counted, doubled  # each card of the first is worth 1; of the second too, 2
    Cards never  # cards known to stay in every line
    int worth  # to be collected


cdef struct Way:  # for a card to leave, or a pair of a family
    Cards cards
    Cards needs  # what must go first
    PlanSet plans  # that have this pair
    int family


cdef struct Harvest:
    Order order
    Cards goal  # play stops when these are gone
    Cards enders  # those of them that may be the last to go, with other cards left
    int ways
    Way way[MOST_WAYS]
    int pair_worth[FAMILIES]


cdef inline int search_harvest(Search* s, Order order) except -1 nogil:
    """Put in `s.best` a line that fills the order, if there is one. It spoils `s.deal`."""
    cdef Deal* deal = &s.deal
    cdef Harvest h
    cdef Node node
    cdef Cards cards = deal.goal if deal.game.only_layout else 0
    cdef int card, family
    h.order, h.goal, h.enders = order, deal.goal, 0
    while cards:
        card = pop(&cards)
        if not deal.game.buries[card]:
            h.enders |= bit(card)
    deal.goal = order.must_go
    deal.stuck |= order.never
    make_plans(&s.plans, deal)
    list_ways(s, &h)
    for family in range(s.plans.families):
        node.plans[family] = good_enough(&s.plans.family[family], 0)
    node.left, node.time = deal.layout | deal.talon, deal.cursor
    restart(&s.clock)
    forget_all(&s.table)
    return harvest_from(s, &h, &node, 0)


cdef inline void list_ways(const Search* s, Harvest* h) noexcept nogil:
    """From the last place to the first, since the layout's cards need later ones."""
    cdef const Deal* deal = &s.deal
    cdef Cards both, needs, partners, cards = (deal.layout | deal.talon) & ~s.plans.doomed
    cdef int card, partner, family
    h.ways = 0
    for family in range(s.plans.families):
        h.pair_worth[family] = worth_of(h, s.plans.family[family].pair[0][0].cards)
    for card in range(PLACES - 1, -1, -1):
        if not cards & bit(card):
            continue
        family = s.plans.family_of[card]
        if family == NO_FAMILY:  # as if it could leave alone
            h.way[h.ways] = Way(bit(card), deal.game.buried_by[card], 0, family)
            h.ways += 1
            continue
        partners = deal.partners[card] & cards & ~before(card)
        while partners:
            partner = pop(&partners)
            both = bit(card) | bit(partner)
            needs = deal.game.buried_by[card] | deal.game.buried_by[partner]
            if deal.talon & bit(card):
                # Break (piles: the cards between two tops): `& before(partner) &` -> `&`
                needs = deal.talon & before(partner) & ~before(card)
            assert h.ways < MOST_WAYS
            h.way[h.ways] = Way(both, needs & ~both, with_pair(&s.plans, card, partner), family)
            h.ways += 1


cdef inline int worth_of(const Harvest* h, Cards cards) noexcept nogil:
    return count(cards & h.order.counted) + count(cards & h.order.doubled)


cdef inline State state_of(const Deal* deal, const Node* node) noexcept nogil:
    return State(node.left, node.time % PASS, deal.redeals - node.time // PASS)


cdef inline void move_to(const Deal* deal, Node* node, const State* state) noexcept nogil:
    node.left, node.time = state.left, (deal.redeals - state.redeals) * PASS + state.cursor


cdef inline int harvest_from(Search* s, const Harvest* h, Node* node, int depth) except -1 nogil:
    cdef const Deal* deal = &s.deal
    cdef int lacking = h.order.worth - worth_of(h, (deal.layout | deal.talon) & ~node.left)

    # 1. The end, of the order or of the game.
    if lacking <= 0 and not node.left & h.order.must_go:
        keep_path(s, depth, node.left)
        return REACHED
    # Break (piles: a win ends the challenge): `not node.left & h.goal or` -> `not node.left or`
    if not node.left & h.goal or was_here_sooner(s, node):
        return EXHAUSTED
    if not count_node(s):
        return CUT_SHORT

    # 2. The easier game.
    if not keep_hopeful_plans(s, h, node, lacking):
        return EXHAUSTED

    # 3. Every removal that shows; then after each draw, those that take the card just turned up.
    cdef Cards turned, talon = node.left & deal.talon
    cdef State state = state_of(deal, node)
    cdef int ending = try_removals(s, h, node, node.left, lacking, depth)
    for _ in range(turns_once_round(deal.game, talon)):
        if ending != GO_ON or not turn_over(deal, &state):
            break
        move_to(deal, node, &state)
        turned = just_turned(deal.game, talon, state.cursor)
        ending = try_removals(s, h, node, turned, lacking, depth)
    return EXHAUSTED if ending == GO_ON else ending


cdef inline int try_removals(
    Search* s, const Harvest* h, Node* node, Cards these, int lacking, int depth
) except -1 nogil:
    """Try each removal that takes one of these cards, and a free card before any other."""
    cdef const Deal* deal = &s.deal
    cdef State after_state, state = state_of(deal, node)
    cdef Cards group
    cdef Cards groups[MOST_REMOVALS]
    cdef Node after
    cdef int n, ending, found = list_removals(deal, &state, groups)
    for n in range(found):
        if groups[n] & deal.free & these and is_safe(h, deal, groups[n], node.time):
            groups[0], groups[n] = groups[n], groups[0]
    for n in range(found):
        group = groups[n]
        if not group & these or not is_planned(s, node, first(group), last(group)):
            continue
        after, after_state = node[0], state
        follow(s, &after, first(group), last(group))
        remove_group(deal, &after_state, group)
        move_to(deal, &after, &after_state)
        s.path[depth] = Step(group, 0)
        ending = harvest_from(s, h, &after, depth + 1)
        if ending != EXHAUSTED:
            return ending
        if is_safe(h, deal, group, node.time):
            if group & deal.free or rule_out(s, node, first(group), last(group)) == EXHAUSTED:
                return EXHAUSTED
            if not keep_hopeful_plans(s, h, node, lacking):
                return EXHAUSTED
    return GO_ON


cdef inline bint is_safe(const Harvest* h, const Deal* deal, Cards group, int time) noexcept nogil:
    """Whether it never hurts to remove this group sooner. It may if that ends the game sooner."""
    # Break (piles: the last move can wait): `not group & h.enders and ` -> ``
    return not group & h.enders and (not group & deal.talon or sooner_never_hurts(deal, time))


cdef inline bint keep_hopeful_plans(
    const Search* s, const Harvest* h, Node* node, int lacking
) noexcept nogil:
    """Drop the plans that fail even in the easier game. Return False if a family has none left."""
    cdef PlanSet frees[PLACES]  # the plans under which each card can go
    cdef PlanSet pairs[FAMILIES][SUITS + 1]  # and those under which so many pairs can, or more
    cdef int most[FAMILIES]
    cdef Cards going, must_go
    cdef PlanSet kept
    cdef int family, spare
    cdef bint dropped = True
    while dropped:
        going = play_easier_game(s, h, node, frees, pairs)
        if node.left & h.order.must_go & ~going:
            return False
        spare = worth_of(h, going & ~s.plans.planned) - lacking
        for family in range(s.plans.families):
            kept = node.plans[family]
            must_go = node.left & h.order.must_go & s.plans.family[family].cards
            while must_go:
                kept &= frees[pop(&must_go)]
            if not kept:
                return False
            pairs[family][0], most[family] = kept, SUITS
            while not pairs[family][most[family]] & kept:
                most[family] -= 1
            spare += most[family] * h.pair_worth[family]
        if spare < 0:
            return False
        dropped = False
        for family in range(s.plans.families):
            kept = pairs[family][0]
            if h.pair_worth[family]:
                # Break (piles: pairs to spare): `- spare //` -> `- 0 //`
                kept &= pairs[family][max(0, most[family] - spare // h.pair_worth[family])]
            dropped |= kept != node.plans[family]
            node.plans[family] = kept
    return True


cdef inline Cards play_easier_game(
    const Search* s, const Harvest* h, const Node* node, PlanSet* frees, PlanSet (*pairs)[SUITS + 1]
) noexcept nogil:
    """The cards that can go if each may leave with every partner that some plan gives it."""
    cdef Way waiting[MOST_WAYS]
    cdef Way* way
    cdef Cards staying = node.left, buried = 0
    cdef int n, more, kept, ways = 0
    # Break (piles: the waste of the last pass): `==` -> `<=`
    if node.time // PASS == s.deal.redeals:
        buried = node.left & s.deal.talon & before(node.time % PASS)
    for n in range(h.ways):
        way = &waiting[ways]
        way[0] = h.way[n]
        if way.cards & ~node.left:
            continue
        if way.family != NO_FAMILY:
            way.plans &= node.plans[way.family]
            if not way.plans or way.cards & buried == way.cards:
                continue
        if way.cards & buried:  # it can only be dug for now
            way.needs |= buried & ~before(first(way.cards & buried) + 1)
        ways += 1
    memset(frees, 0, PLACES * sizeof(PlanSet))
    memset(pairs, 0, s.plans.families * sizeof(pairs[0]))
    while True:
        kept = 0
        for n in range(ways):
            way = &waiting[n]
            if way.needs & staying:
                waiting[kept] = way[0]
                kept += 1
                continue
            staying &= ~way.cards
            if way.family != NO_FAMILY:
                frees[first(way.cards)] |= way.plans
                frees[last(way.cards)] |= way.plans
                for more in range(SUITS, 1, -1):
                    pairs[way.family][more] |= pairs[way.family][more - 1] & way.plans
                pairs[way.family][1] |= way.plans
        if kept == ways:
            return node.left & ~staying
        ways = kept
