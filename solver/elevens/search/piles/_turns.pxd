"""A position with no stock, numbered by rank, so that small tables answer questions about plans.

A card's *turn*, from 0 to 3, counts the cards of its rank at earlier places. Here the card is
number 4 × (rank − 1) + turn, so the cards of a rank are four bits in a row. Within a family, a pair
is number 4 × the low card's turn + the high card's:

                 high  0  1  2  3
        low 0          0  1  2  3       A plan takes one pair from each row and each column. There
            1          4  5  6  7       are 24, the same for every family. Where a rank pairs with
            2          8  9 10 11       itself, a card is both low and high, and 3 plans hold.
            3         12 13 14 15

Every family has all its turns. Those that are not in play are paired with each other beforehand.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memset

from elevens.search.piles._deal cimport (
    PLACES, RANKS, SUITS, Cards, Deal, before, bit, first, last, pop,
)
from elevens.search.piles._plans cimport FAMILIES, MOST_PLANS, PlanSet


cdef enum:
    ALL_TURNS = 0b1111
    PAIRS = SUITS * SUITS
    PLAN_BYTES = 3  # in a set of plans


cdef struct Summary:  # of a set of plans
    uint32_t some_have, some_lack  # a bit for each pair
    uint32_t plans  # how many there are


cdef struct PlanTables:
    PlanSet with_pair[PAIRS]
    PlanSet of_one_rank
    PlanSet low_avoids[SUITS][ALL_TURNS + 1]  # the plans that give a low card none of these turns
    PlanSet high_avoids[SUITS][ALL_TURNS + 1]
    Summary summary[PLAN_BYTES][256]


cdef struct Turns:
    PlanTables tables
    int families
    int low[FAMILIES]  # the first card of each of a family's ranks
    int high[FAMILIES]
    Cards members[FAMILIES]
    int64_t failures[FAMILIES]  # how often each has failed in this search, plus one
    Cards cards, goal, free, stuck  # as in `Deal`
    Cards buries[PLACES]
    Cards buried_by[PLACES]
    Cards overlaps[PLACES]  # those that it buries, and yet may leave with
    Cards later[PLACES]  # and the others
    uint8_t depth[PLACES]


cdef inline void make_tables(PlanTables* tables) noexcept nogil:
    """Each entry is made from that of the same set less its first member."""
    cdef uint32_t pairs_of[MOST_PLANS]
    cdef Summary* summary
    cdef int byte, some, turn, plan
    memset(tables, 0, sizeof(PlanTables))
    number_plans(tables, pairs_of)
    for turn in range(SUITS):
        tables.low_avoids[turn][0] = tables.high_avoids[turn][0] = before(MOST_PLANS)
        for some in range(1, ALL_TURNS + 1):
            tables.low_avoids[turn][some] = tables.low_avoids[turn][some & some - 1]
            tables.low_avoids[turn][some] &= ~tables.with_pair[SUITS * turn + first(some)]
            tables.high_avoids[turn][some] = tables.high_avoids[turn][some & some - 1]
            tables.high_avoids[turn][some] &= ~tables.with_pair[SUITS * first(some) + turn]
    for byte in range(PLAN_BYTES):
        for some in range(1, 256):
            summary, plan = &tables.summary[byte][some], 8 * byte + first(some)
            summary[0] = tables.summary[byte][some & some - 1]
            summary.some_have |= pairs_of[plan]
            summary.some_lack |= pairs_of[plan] ^ before(PAIRS)
            summary.plans += 1


cdef inline void number_plans(PlanTables* tables, uint32_t* pairs_of) noexcept nogil:
    """Go through every choice of a high card for each low one, and keep those that take all."""
    cdef Cards pairs, mirrored, taken
    cdef int choice, low, high, plan = 0
    for choice in range(1 << 2 * SUITS):
        pairs = mirrored = taken = 0
        for low in range(SUITS):
            high = choice >> 2 * low & 3
            taken |= bit(high)
            pairs |= bit(SUITS * low + high)
            if high != low:
                mirrored |= bit(SUITS * high + low)
        if taken == ALL_TURNS:
            pairs_of[plan] = pairs
            tables.of_one_rank |= <PlanSet>(pairs == mirrored) << plan
            while pairs:
                tables.with_pair[pop(&pairs)] |= bit(plan)
            plan += 1
    assert plan == MOST_PLANS


cdef inline void number_cards(Turns* t, const Deal* deal) noexcept nogil:
    cdef uint8_t card_at[PLACES]
    cdef uint8_t seen[RANKS]
    cdef Cards near, places = deal.layout
    cdef int place, card, rank, other, family
    assert not deal.talon
    memset(seen, 0, sizeof(seen))
    memset(t.later, 0, sizeof(t.later))
    memset(t.overlaps, 0, sizeof(t.overlaps))
    t.cards = t.goal = t.free = t.stuck = 0
    while places:  # those that a card covers come before it
        place = pop(&places)
        rank = deal.rank[place]
        assert seen[rank] < SUITS
        card_at[place] = card = SUITS * (rank - 1) + seen[rank]
        seen[rank] += 1
        t.cards |= bit(card)
        t.goal |= (deal.goal >> place & 1) << card
        t.free |= (deal.free >> place & 1) << card
        t.stuck |= (deal.stuck >> place & 1) << card
        t.depth[card], t.buries[card], t.buried_by[card] = deal.game.depth[place], 0, 0
        near = deal.game.covers[place] & deal.layout
        while near:
            other = pop(&near)
            t.buries[card] |= bit(card_at[other]) | t.buries[card_at[other]]
            t.overlaps[card] |= (deal.partners[place] >> other & 1) << card_at[other]
        t.later[card] = t.buries[card] & ~t.overlaps[card]
    places = deal.layout
    while places:
        place = last(places)
        places ^= bit(place)
        card, near = card_at[place], deal.game.covers[place] & deal.layout
        while near:
            t.buried_by[card_at[pop(&near)]] |= bit(card) | t.buried_by[card]
    t.families = deal.game.families
    for family in range(t.families):
        t.low[family] = SUITS * (deal.game.low[family] - 1)
        t.high[family] = SUITS * (deal.game.high[family] - 1)
        t.members[family] = <Cards>ALL_TURNS << t.low[family] | <Cards>ALL_TURNS << t.high[family]
        t.failures[family] = 1


cdef inline Cards turns_of(Cards cards, int first_of_rank) noexcept nogil:
    return cards >> first_of_rank & ALL_TURNS


cdef inline int how_many(Cards turns) noexcept nogil:
    """Quicker than `count`: the constant has a digit for each set of turns."""
    return 0x4332322132212110ULL >> 4 * turns & 0xF


cdef inline int lows_too_many(const Turns* t, int family, Cards cards) noexcept nogil:
    """How many of these are left over if the rest pair off. Below 0, they are high cards."""
    cdef int lows = how_many(turns_of(cards, t.low[family]))
    if t.low[family] == t.high[family]:
        return lows % 2
    return lows - how_many(turns_of(cards, t.high[family]))


cdef inline PlanSet plans_within(const Turns* t, int family, Cards cards) noexcept nogil:
    """One plan for each way to pair off the family's share of these cards."""
    assert not lows_too_many(t, family, cards)
    cdef bint is_one_rank = t.low[family] == t.high[family]
    cdef Cards lows = turns_of(~cards, t.low[family]), highs = turns_of(~cards, t.high[family])
    cdef PlanSet plans = t.tables.of_one_rank if is_one_rank else before(MOST_PLANS)
    cdef int low
    while lows:
        low = pop(&lows)
        plans &= t.tables.with_pair[SUITS * low + pop(&lows if is_one_rank else &highs)]
    return plans


cdef inline PlanSet plans_out_of_line(
    const Turns* t, int family, const Cards* later, Cards needed
) noexcept nogil:
    """The plans that pair no needed card with one that must leave later."""
    cdef PlanSet plans = before(MOST_PLANS)
    cdef int turn, low = t.low[family], high = t.high[family]
    cdef Cards lows = needed >> low, highs = needed >> high
    for turn in range(SUITS):
        plans &= t.tables.low_avoids[turn][turns_of(later[low + turn], high) * (lows >> turn & 1)]
        plans &= t.tables.high_avoids[turn][
            turns_of(later[high + turn], low) * (highs >> turn & 1)
        ]
    return plans


cdef inline Summary summary_of(const Turns* t, PlanSet plans) noexcept nogil:
    cdef Summary whole = Summary(0, 0, 0)
    cdef const Summary* part
    cdef int byte
    for byte in range(PLAN_BYTES):
        part = &t.tables.summary[byte][plans >> 8 * byte & 0xFF]
        whole.some_have |= part.some_have
        whole.some_lack |= part.some_lack
        whole.plans += part.plans
    return whole
