"""The search for a win, or for the line that removes most. It does not count moves.

Both ask one question: is there a line after which at most `allowed` of the goal's cards stay? For a
win that is 0. For the most removed, each line found lowers it, and the search goes on.

Each function that tries moves returns GO_ON if the position's other moves must be tried too.

A design that lost: to drop also the plans that deadlock with other families, by playing an easier
game after each costly failure. It took a fifth of the nodes and half the time in Pyramid, but more
time in Strict Pyramid and Fourteen Out.
"""

from libc.stdint cimport uint16_t

from elevens.search._clock cimport restart
from elevens.search.piles._deal cimport (
    END, PASS, PLACES, Cards, Deal, before, bit, count, crowded_out, last, next_from, next_pass,
    pop, sooner_never_hurts,
)
from elevens.search.piles._plans cimport NO_FAMILY, PlanSet, good_enough, with_pair
from elevens.search.piles._play cimport after_draw, overlapped, playable_tops
from elevens.search.piles._state cimport (
    CUT_SHORT, EXHAUSTED, GO_ON, REACHED, Node, Search, Step, count_node, first_node, follow,
    is_planned, keep_path, rule_out, take_open, take_with_overlap,
)
from elevens.search.piles._table cimport entry_for, forget_all
from elevens.search.piles._talon cimport Runs, find_runs, most_cancelled, settled_at


cdef inline int search_most(Search* s, int allowed, int floor) except -1 nogil:
    """Put in `s.best` the line that leaves fewest cards, from `floor` up to `allowed`."""
    cdef const Deal* deal = &s.deal
    s.floor = max(floor, count(s.plans.doomed & deal.goal), crowded_out(deal))
    if s.floor > allowed:
        return EXHAUSTED
    restart(&s.clock)
    forget_all(&s.table)
    allow(s, allowed)
    s.at_once = deal.free
    cdef Node node = first_node(s)
    if deal.game.keeps_in_step:
        # A free card still to be drawn can be taken when it turns up, so it is as good as gone.
        # Break (piles: free cards in the talon): `deal.free & ~before(deal.cursor)` -> `deal.free`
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
    if not node.to_go and deal.game.keeps_in_step:  # the talon's own moves were just counted
        return EXHAUSTED

    # 3. The same cards may have been searched already.
    if was_here_sooner(s, node):
        return EXHAUSTED
    if not count_node(s):
        return CUT_SHORT

    # 4. The moves, in the order of their times, which `rule_out` relies on.
    cdef int ending = try_layout(s, node, depth)
    if ending == GO_ON and node.left & deal.talon:
        if not deal.game.keeps_in_step:
            ending = try_by_threes(s, node, depth)
        else:
            ending = try_talon(s, node, depth)
    return EXHAUSTED if ending == GO_ON else ending


cdef inline bint was_here_sooner(Search* s, const Node* node) noexcept nogil:
    """Note the position, and say whether one that can do as much has been met.

    One may always draw, so the same cards at an earlier time can do all that they can now; with
    endless redeals, so can they at any time. But draws of several cards may step over this cursor,
    so there it is part of the key. The plans need be no part of it: those that were dropped on the
    way there hold no line.
    """
    cdef Cards key = node.left
    cdef int time = 0 if s.deal.game.endless else node.time
    if not s.deal.game.keeps_in_step:
        # Break (piles: by threes, the cursor in the key): `(node.time % PASS)` -> `0`
        key |= <Cards>(node.time % PASS) << PLACES
    cdef uint16_t* earliest = entry_for(&s.table, key)
    # Break (piles: the earliest time): `<= time:` -> `<= time + PASS:`
    if earliest[0] <= time:
        return True
    earliest[0] = time
    return False


cdef inline int stop_here(Search* s, const Node* node, int depth) noexcept nogil:
    cdef Cards left = node.left
    if not s.deal.game.only_layout and s.deal.game.keeps_in_step:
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
    """Try the moves within the layout."""
    cdef Cards partners, cards = cards_to_pair(s, node), others = node.open
    cdef int card, ending
    while cards:
        card = pop(&cards)
        others ^= bit(card)
        partners = s.deal.partners[card] & (others | overlapped(s.deal.game, card, node.left))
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


cdef inline Cards cards_to_pair(const Search* s, const Node* node) noexcept nogil:
    """The open cards that have a partner in the layout; or just one that has in every plan.

    Then its moves are the only ones to try: once they have failed, its family has no plan left.
    """
    cdef Cards partners, ready = 0, cards = node.open
    cdef PlanSet unready
    cdef int card
    while cards:
        card = pop(&cards)
        partners = s.deal.partners[card] & (node.open | overlapped(s.deal.game, card, node.left))
        if not partners:
            continue
        ready |= bit(card)
        if s.plans.family_of[card] != NO_FAMILY:
            unready = node.plans[s.plans.family_of[card]]
            while partners:
                unready &= ~with_pair(&s.plans, card, pop(&partners))
            # Break (piles: a forced card): `if not unready:` -> `if True:`
            if not unready:
                return bit(card)
    return ready


cdef inline int try_pair(Search* s, Node* node, int card, int partner, int depth) except -1 nogil:
    if not is_planned(s, node, card, partner):
        return GO_ON
    cdef Node after = node[0]
    follow(s, &after, card, partner)
    take_with_overlap(s, &after, bit(card) | bit(partner))
    s.path[depth] = Step(bit(card) | bit(partner), 0)
    cdef int ending = most_from(s, &after, depth + 1)
    return rule_out(s, node, card, partner) if ending == EXHAUSTED else ending


cdef inline int try_talon(Search* s, Node* node, int depth) except -1 nogil:
    """Try each way to bring up a card of the talon that an open card wants."""
    cdef const Deal* deal = &s.deal
    cdef Cards stops, cards, talon = node.left & deal.talon, wanted = wanted_by(s, node) & talon
    cdef int card, ending, cursor = node.time % PASS, this_pass = node.time - cursor
    if not wanted:
        return GO_ON

    # Dig in the waste: cancel all that lies on the card, perhaps with cards yet to be drawn. With
    # endless redeals the card comes round again for nothing.
    # Break (piles: no digging without end): `if deal.game.endless` -> `if deal.redeals`
    cards = 0 if deal.game.endless else wanted & before(cursor)
    cdef Runs runs
    if cards or not deal.game.only_layout:  # for these, or for `leave_in_waste`
        find_runs(&runs, deal, talon, settled_at(deal, node.time))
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

    # Draw. Then redeal, for the cards of the waste alone: the others were just reached sooner.
    ending = draw_for(s, node, &runs, wanted, node.time, depth)
    if ending != GO_ON or this_pass == deal.redeals * PASS:
        return ending
    if settled_at(deal, node.time) & talon:
        find_runs(&runs, deal, talon, 0)
    return draw_for(s, node, &runs, wanted & before(cursor), next_pass(deal, node.time), depth)


cdef inline Cards wanted_by(const Search* s, const Node* node) noexcept nogil:
    """The partners of the layout's open cards, wherever they lie."""
    cdef Cards wanted = 0, cards = node.open
    while cards:
        wanted |= s.deal.partners[pop(&cards)]
    return wanted


cdef inline int try_by_threes(Search* s, Node* node, int depth) except -1 nogil:
    """Where a draw turns several cards, try each that comes to the top. There is no hindsight.

    To take a card leaves the same cursor in any pass, so its first showing is the best. And until a
    card leaves, every later pass shows what the next one does.
    """
    cdef const Deal* deal = &s.deal
    cdef Cards talon = node.left & deal.talon
    cdef int cursor = node.time % PASS, this_pass = node.time - cursor
    cdef Cards shown = shown_from(deal, talon, cursor)
    cdef int ending = try_shown(s, node, shown, this_pass, depth)
    if ending != GO_ON or this_pass == deal.redeals * PASS:
        return ending
    shown = shown_from(deal, talon, next_from(talon, 0)) & ~shown
    return try_shown(s, node, shown, next_pass(deal, node.time), depth)


cdef inline Cards shown_from(const Deal* deal, Cards talon, int cursor) noexcept nogil:
    """The cards that top the waste in the rest of this pass, if none leaves."""
    cdef Cards shown = playable_tops(deal.game, talon, cursor)
    while cursor != END:
        cursor = after_draw(deal.game, talon, cursor)
        shown |= playable_tops(deal.game, talon, cursor)
    return shown


cdef inline int try_shown(
    Search* s, Node* node, Cards shown, int in_pass, int depth
) except -1 nogil:
    cdef int card, ending
    cdef Node after
    while shown:
        card = pop(&shown)
        ending = fetch(s, node, card, card + 1, in_pass, depth)
        if ending != GO_ON:
            return ending
        if s.deal.alone & bit(card):
            after = node[0]
            after.left ^= bit(card)
            after.time = in_pass + next_from(after.left & s.deal.talon, card)
            s.path[depth] = Step(bit(card), 0)
            ending = most_from(s, &after, depth + 1)
            if ending != EXHAUSTED:
                return ending
            if s.deal.free & bit(card) and sooner_never_hurts(&s.deal, in_pass):
                return EXHAUSTED
    return GO_ON


cdef inline int draw_for(
    Search* s, Node* node, const Runs* runs, Cards wanted, int time, int depth
) except -1 nogil:
    """Draw from this time on, and try each wanted card as it shows."""
    cdef int card, ending, cursor = time % PASS, this_pass = time - cursor
    cdef Cards passed, talon = node.left & s.deal.talon
    cdef Cards undrawn = talon & ~before(cursor)
    # Break (piles: the last pass): `s.allowed < 2` -> `s.allowed < 9`
    cdef bint pairs_must_go = not s.deal.game.only_layout and s.allowed < 2
    cdef bint last_chance = pairs_must_go and this_pass == s.deal.redeals * PASS
    wanted &= undrawn
    while wanted:
        card = pop(&wanted)
        passed = undrawn & before(card) if last_chance else 0
        undrawn ^= passed
        while passed:
            if leave_in_waste(s, node, runs, pop(&passed)) == EXHAUSTED:
                return EXHAUSTED
        ending = fetch(s, node, card, card + 1, this_pass, depth)
        if ending != GO_ON:
            return ending
    return GO_ON


cdef inline int leave_in_waste(Search* s, Node* node, const Runs* runs, int card) noexcept nogil:
    """A card drawn in the last pass can pair with one below it only if all between them cancel.

    Under a plan that has any other such pair, both cards stay.
    """
    cdef Cards talon = node.left & s.deal.talon
    cdef Cards partners = s.deal.partners[card] & talon & before(card)
    cdef int below
    while partners:
        below = pop(&partners)
        if not runs.stops[next_from(talon, below + 1)] & bit(card):
            if rule_out(s, node, card, below) == EXHAUSTED:
                return EXHAUSTED
    return GO_ON


cdef inline int fetch(
    Search* s, Node* node, int card, int stop, int in_pass, int depth
) except -1 nogil:
    """Take the talon's cards from `card` up to `stop`, and try each open partner for the first."""
    cdef Cards run = node.left & before(stop) & ~before(card + 1)
    cdef Cards partners = s.deal.partners[card] & node.open
    cdef int partner, ending
    cdef Node after
    while partners:
        partner = pop(&partners)
        if not is_planned(s, node, card, partner):
            continue
        after = node[0]
        follow(s, &after, card, partner)
        follow_run(s, &after, run)
        after.left ^= bit(card) | run
        after.time = in_pass + next_from(after.left & s.deal.talon, stop)
        take_open(s, &after, bit(partner))
        s.path[depth] = Step(bit(partner) | bit(card), run)
        ending = most_from(s, &after, depth + 1)
        if ending != EXHAUSTED:
            return ending
        # If a run was cancelled, the fault may be the run's: after a redeal the pair needs none.
        # Break (piles: ruling out a pair): `not run and sooner` -> `sooner`
        if not run and sooner_never_hurts(&s.deal, in_pass):
            if rule_out(s, node, card, partner) == EXHAUSTED:
                return EXHAUSTED
    return GO_ON


cdef inline void follow_run(const Search* s, Node* node, Cards run) noexcept nogil:
    """Keep only the plans that leave these cards of the talon to the talon."""
    cdef int card
    run &= s.plans.planned
    while run:
        card = pop(&run)
        node.plans[s.plans.family_of[card]] &= s.plans.within_talon[card]
