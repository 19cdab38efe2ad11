"""A game's shape, one deal's cards, and a position, all as sets of places.

A set of cards is a bit for each place. The layout's places are its slots. The talon follows, in the
order of drawing: the waste from its bottom, then the stock from its top. A card never changes its
place; a draw only moves the cursor. With a pyramid of two rows, two cards in the waste and three in
the stock, after 8♦ and 5♦ have gone:

        4♣           place   0  1  2 | 3  4  5  6  7  8   ...  52
      9♥  --         card    4♣ 9♥ 8♦| 7♠ 2♥ 5♦ K♣ J♠ 6♥       END
                     left    1  1  0 | 1  1  0  1  1  1
    waste 7♠ 2♥      open    0  1  0 |          ^
    stock K♣ J♠ 6♥                              the cursor: the stock's top, or END if it is empty

A time is PASS for each redeal made since the search began, plus the cursor. Endless redeals cost
nothing, and are not counted.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset


cdef extern from *:
    int first "__builtin_ctzll"(uint64_t) nogil
    int count "__builtin_popcountll"(uint64_t) nogil
    int leading_zeros "__builtin_clzll"(uint64_t) nogil


ctypedef uint64_t Cards


cdef enum:
    PLACES = 52
    END = PLACES  # the place after every talon
    PASS = 64
    RANKS = 14  # from 1 to 13; 0 stands for a card that has gone
    SUITS = 4


cdef struct Game:
    int slots, size, redeals  # the cards of the layout and of the deck; the redeals of a new deal
    int draw  # the cards that one draw turns
    bint overlap, open_stock, endless
    bint only_layout  # a win may leave cards in the talon
    Cards goal_slots
    bint cancels_one_way, keeps_in_step, partners_decide, chooses_what_stays  # see `CompiledPiles`
    int first_look  # likewise
    Cards covered_by[PLACES]  # the cards directly on each
    Cards covers[PLACES]  # and directly under it
    Cards buries[PLACES]  # all that cannot leave before it
    Cards buried_by[PLACES]  # all that must
    uint8_t depth[PLACES]  # the longest chain of cards that lies on each
    int partner_ranks[RANKS]  # a bit a rank, as are the next three
    int alone_ranks, free_ranks, crowded_ranks
    int families
    int low[RANKS]  # the two ranks of each family, which may be the same
    int high[RANKS]


cdef struct Deal:
    const Game* game
    uint8_t rank[PLACES]
    Cards of_rank[RANKS]
    Cards pairs_with[RANKS]
    Cards partners[PLACES]  # the cards with which each could ever leave
    Cards layout, talon, goal, alone, free  # of the cards there at the start
    Cards stuck  # those that neither have a partner nor leave alone
    int cursor, redeals  # at the start


cdef inline Cards bit(int place) noexcept nogil:
    assert 0 <= place < 64
    return <Cards>1 << place


cdef inline Cards before(int place) noexcept nogil:
    """Every earlier place."""
    return bit(place) - 1


cdef inline int last(Cards cards) noexcept nogil:
    assert cards != 0
    return 63 - leading_zeros(cards)


cdef inline int pop(Cards* cards) noexcept nogil:
    """Take the first card out of a set, and return its place."""
    assert cards[0] != 0
    cdef int place = first(cards[0])
    cards[0] &= cards[0] - 1
    return place


cdef inline int next_from(Cards talon, int place) noexcept nogil:
    """The first card of the talon at this place or later, or END."""
    assert place <= END
    return first((talon | bit(END)) & ~before(place))


cdef inline Cards tops_of(Cards talon, int cursor) noexcept nogil:
    """The top cards of the stock and the waste, as far as there are any."""
    cdef Cards waste = talon & before(cursor)
    return (talon & bit(cursor)) | (bit(last(waste)) if waste else 0)


cdef inline Cards uncovered(const Game* game, Cards these, Cards left) noexcept nogil:
    """Those of these cards of the layout on which no card is left."""
    cdef Cards found = 0
    cdef int place
    while these:
        place = pop(&these)
        found |= <Cards>(game.covered_by[place] & left == 0) << place
    return found


cdef inline void lay_out(
    Deal* deal, const Game* game, const uint8_t* ranks, int cursor, int redeals
) noexcept nogil:
    """Take in the rank at each of the deck's places."""
    cdef Cards others, in_line
    cdef int place, rank
    memset(deal.of_rank, 0, sizeof(deal.of_rank))
    for place in range(game.size):
        assert ranks[place] < RANKS
        deal.rank[place] = ranks[place]
        deal.of_rank[ranks[place]] |= bit(place)
    deal.alone = deal.free = deal.stuck = 0
    for rank in range(RANKS):
        deal.pairs_with[rank] = 0
        others = game.partner_ranks[rank]
        while others:
            deal.pairs_with[rank] |= deal.of_rank[pop(&others)]
        if game.alone_ranks & bit(rank):
            deal.alone |= deal.of_rank[rank]
        if game.free_ranks & bit(rank):
            deal.free |= deal.of_rank[rank]
    cdef Cards present = before(game.size) & ~deal.of_rank[0]
    for place in range(game.size):
        in_line = game.buries[place] | bit(place) | game.buried_by[place]  # never open together
        if game.overlap:
            in_line &= ~(game.covers[place] | game.covered_by[place])
        if not game.open_stock and place >= game.slots:
            in_line |= ~before(game.slots)
        deal.partners[place] = deal.pairs_with[ranks[place]] & ~in_line
        if not deal.partners[place]:
            deal.stuck |= bit(place) & present & ~deal.alone
    deal.game = game
    deal.layout = present & before(game.slots)
    deal.talon = present & ~deal.layout
    deal.goal = present & game.goal_slots if game.only_layout else present
    deal.cursor = next_from(deal.talon, cursor)
    deal.redeals = redeals


cdef inline bint sooner_never_hurts(const Deal* deal, int time) noexcept nogil:
    """Whether a card of the talon that can leave at this time might as well, rather than later.

    Where a draw turns several, each card that leaves changes which ones show in the next pass. So
    there it holds only in the last. For the cards of the layout it always does.
    """
    # Break (piles: by threes, sooner may hurt): `PASS == deal.redeals` -> `PASS <= deal.redeals`
    return deal.game.keeps_in_step or time // PASS == deal.redeals


cdef inline int next_pass(const Deal* deal, int time) noexcept nogil:
    """The time at which the pass after this one starts, but for its cursor."""
    return 0 if deal.game.endless else time - time % PASS + PASS


cdef inline int crowded_out(const Deal* deal) noexcept nogil:
    """How many of the goal's cards of the crowded ranks must stay, for want of partners."""
    cdef Cards cards = 0, partners = 0, ranks = deal.game.crowded_ranks
    cdef int rank
    while ranks:
        rank = pop(&ranks)
        cards |= deal.of_rank[rank]
        partners |= deal.pairs_with[rank]
    return count(cards & deal.goal) - count(partners)
