"""The meld search: how many cards a hand is short of a contract.

A *plan* gives the hand's naturals (the cards that are not wild) to melds of the least size; a
longer meld holds one of that size, so it never helps. A place that no natural fills is a *hole*.
The first two places of a set need naturals, so a hole there is *hard*; a wild card fills any
other. With W wild cards in hand, a plan is max(hard holes, holes - W) cards short.

The search tries every choice of ranks for the sets and of cards for them. The naturals that runs
can then use depend on each suit alone, as no run crosses suits, and are looked up in a memo.

A *lane* is the naturals of one suit, or of all four where suits do not matter, as 13 counts of
four bits with the ace lowest: 0x20110 is a two, a three and two fives.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset


cdef extern from *:
    """
    #define load_word(place) __atomic_load_n(place, __ATOMIC_RELAXED)
    #define store_word(place, word) __atomic_store_n(place, word, __ATOMIC_RELAXED)
    """
    uint64_t load_word(uint64_t* place) noexcept nogil
    void store_word(uint64_t* place, uint64_t word) noexcept nogil


cdef enum:
    SUITED = 52  # card codes below this have a suit
    ACE_OF_DIAMONDS = 13
    ACE_OF_HEARTS = 26
    JOKER = 65
    CODES = 66
    WINDOWS = 10  # a run of four starts at an ace to a ten
    MEMO_BITS = 16
    STEP = 16  # a plan's cost is STEP * cards short + holes, so ties go to fewer wild cards

# Each word is a whole lane (52 bits) above its answer (12 bits), so a hit is never false and
# threads can share the memo without a lock. An unused word is the true entry of the empty lane.
cdef uint64_t memo[1 << MEMO_BITS]


cdef inline bint is_wild(int code) noexcept nogil:
    return code >= SUITED or code == ACE_OF_DIAMONDS or code == ACE_OF_HEARTS


cdef inline void change(Search* search, int code, int copies) noexcept nogil:
    """Add copies of a card to the hand, or take them away."""
    cdef int rank = code % RANKS
    if is_wild(code):
        search.hand.wilds += copies
    else:
        search.hand.of_rank[rank] += copies
        search.hand.lanes[code // RANKS % search.lanes] += <uint64_t><int64_t>copies << 4 * rank


cdef inline uint64_t in_window(uint64_t lane, int low) noexcept nogil:
    """One card of each rank that the lane has from `low` to `low` + 3."""
    return (lane | lane >> 1 | lane >> 2 | lane >> 3) & (0x1111ULL << 4 * low)


cdef inline int window_size(uint64_t cards, int low) noexcept nogil:
    return <int>((cards >> 4 * low) * 0x1111 >> 12 & 15)


cdef void try_windows(uint64_t lane, int first, int runs, int used, int* most) noexcept nogil:
    cdef int low, total
    cdef uint64_t cards
    for low in range(first, WINDOWS):
        cards = in_window(lane, low)
        if cards:
            total = used + window_size(cards, low)
            most[runs] = max(most[runs], total)
            if runs < MOST_MELDS:
                try_windows(lane - cards, low, runs + 1, total, most)


cdef int lane_cover(uint64_t lane) noexcept nogil:
    """The most cards of a lane that 0, 1, 2 and 3 runs can use, four bits each."""
    cdef uint64_t* place = &memo[lane * 0x9E3779B97F4A7C15ULL >> (64 - MEMO_BITS)]
    cdef uint64_t word = load_word(place)
    cdef int most[MOST_MELDS + 1]
    cdef int runs
    if word >> 12 != lane:
        memset(most, 0, sizeof(most))
        try_windows(lane, 0, 1, 0, most)
        word = lane << 12
        for runs in range(1, MOST_MELDS + 1):
            most[runs] = max(most[runs], most[runs - 1])
            word |= <uint64_t>most[runs] << 4 * (runs - 1)
        store_word(place, word)
    return <int>(word & 0xFFF) << 4


cdef inline int run_cover(const uint64_t* lanes, int count, int runs) noexcept nogil:
    """The most naturals that so many runs can use, shared among the lanes in the best way."""
    cdef int most[MOST_MELDS + 1]
    cdef int lane, cover, total, here
    if not runs:
        return 0
    memset(most, 0, sizeof(most))
    for lane in range(count):
        cover = lane_cover(lanes[lane])
        for total in range(runs, 0, -1):
            for here in range(1, total + 1):
                most[total] = max(most[total], most[total - here] + (cover >> 4 * here & 15))
    return most[runs]


cdef inline int cost(const Search* search, int used, int hard) noexcept nogil:
    cdef int holes = search.places - used
    return STEP * max(hard, holes - search.hand.wilds) + holes


cdef void choose_sets(Search* search, int first, int made, int used, int hard) noexcept nogil:
    """Try every way to make the sets still wanted from ranks `first` and up."""
    cdef int rank, sets, held, taken, now_hard, hope, found, left = search.sets - made
    for rank in range(first, RANKS if left else 0):
        held = search.hand.of_rank[rank]
        for sets in range(1, min(left, (held + 1) // 2) + 1):
            # Sets take all they can: moving a card from a run to a set adds no hole of any kind.
            taken = min(held, 3 * sets)
            now_hard = hard + max(0, 2 * sets - taken)
            # A bound: sets only take cards away, so runs never use more than of the whole hand.
            hope = used + taken + search.most_in_a_set * (left - sets) + search.most_in_runs
            search.ranks[made + sets - 1] = rank
            if cost(search, hope, now_hard) < search.best:
                choose_cards(search, rank, 0, taken, made + sets, used + taken, now_hard)
                if search.best <= search.enough:
                    return
    hard += 2 * left  # the other sets have no card yet
    if cost(search, used + search.most_in_runs, hard) < search.best:
        found = cost(search, used + run_cover(search.hand.lanes, search.lanes, search.runs), hard)
        if found < search.best:
            search.best = found
            for sets in range(search.sets):
                search.best_ranks[sets] = search.ranks[sets] if sets < made else -1
            memcpy(search.best_lanes, search.hand.lanes, sizeof(search.best_lanes))


cdef void choose_cards(
    Search* search, int rank, int first, int wanted, int made, int used, int hard
) noexcept nogil:
    """Try every way to take the cards wanted of a rank from lanes `first` and up."""
    cdef int lane
    cdef uint64_t card = 1ULL << 4 * rank
    if not wanted:
        choose_sets(search, rank + 1, made, used, hard)
        return
    for lane in range(first, search.lanes):
        if search.hand.lanes[lane] & 15 * card:
            search.hand.lanes[lane] -= card
            choose_cards(search, rank, lane, wanted - 1, made, used, hard)
            search.hand.lanes[lane] += card


cdef int least_cost(Search* search, int to_beat, int enough) noexcept nogil:
    cdef int rank, most = 0
    for rank in range(RANKS):
        most = max(most, search.hand.of_rank[rank])
    search.most_in_a_set = min(most, 3)
    search.most_in_runs = run_cover(search.hand.lanes, search.lanes, search.runs)
    search.best, search.enough = to_beat, enough
    choose_sets(search, 0, 0, 0, 0)
    return search.best


cdef inline int cards_short(Search* search) noexcept nogil:
    return least_cost(search, STEP * STEP, STEP - 1) // STEP


cdef inline bint is_nearer(Search* search, int short_by) noexcept nogil:
    """Whether the hand is fewer than so many cards short."""
    return least_cost(search, STEP * short_by, STEP * short_by - 1) < STEP * short_by


cdef int keep_helpers(
    Search* search, int short_by, const uint8_t* codes, int count, uint8_t* kept
) noexcept nogil:
    """Copy to `kept` those cards that would bring the hand nearer, and return how many."""
    cdef int index, found = 0
    for index in range(count):
        change(search, codes[index], 1)
        if is_nearer(search, short_by):
            kept[found] = codes[index]
            found += 1
        change(search, codes[index], -1)
    return found


cdef int find_helpers(
    Search* search, int short_by, const int* unseen, uint8_t* helpers
) noexcept nogil:
    cdef int code, count = 0
    for code in range(CODES):
        if unseen[code] > 0:
            helpers[count] = code
            count += 1
    return keep_helpers(search, short_by, helpers, count, helpers)


cdef void count_unseen(bytes visible, int* unseen) noexcept:
    cdef int code
    for code in range(CODES):
        unseen[code] = 2 if code < SUITED else 4 if code == JOKER else 0
    for code in visible:
        if code < CODES:
            unseen[code] -= 1


@cython.final
cdef class MeldSearch:
    """The search for one contract. Hands are card codes that one Onze deck can supply."""

    def __init__(self, int sets, int runs, bint any_suit):
        if min(sets, runs) < 0 or sets + runs > MOST_MELDS:
            raise ValueError(f"a contract has at most {MOST_MELDS} melds")
        self.empty.sets, self.empty.runs, self.empty.places = sets, runs, 3 * sets + 4 * runs
        self.empty.lanes = 4 if runs and not any_suit else 1

    cdef Search holding(self, bytes hand) noexcept:
        cdef Search search = self.empty
        cdef int code
        for code in hand:
            change(&search, code, 1)
        return search

    cdef int short_by(self, const uint8_t* hand, int size) noexcept nogil:
        cdef Search search = self.empty
        cdef int place
        for place in range(size):
            change(&search, hand[place], 1)
        return cards_short(&search)

    def cards_short(self, bytes hand not None):
        """The fewest cards that the hand must gain to hold the contract."""
        return self.short_by(hand, len(hand))

    def plan(self, bytes hand not None):
        """A plan with the fewest cards short, then the fewest holes.

        It is the rank of each set (0 if it has no card yet), and for each run its lane, its
        lowest rank and the ranks that the hand's naturals fill.
        """
        cdef Search search = self.holding(hand)
        cdef uint64_t* lanes = search.best_lanes
        cdef uint64_t cards
        cdef int left, wanted, choice, lane, low, rank
        least_cost(&search, STEP * STEP, 0)
        runs = []
        for left in range(search.runs - 1, -1, -1):
            wanted = run_cover(lanes, search.lanes, left + 1)
            for choice in range(search.lanes * WINDOWS):
                lane, low = choice // WINDOWS, choice % WINDOWS
                cards = in_window(lanes[lane], low)
                lanes[lane] -= cards
                if window_size(cards, low) + run_cover(lanes, search.lanes, left) == wanted:
                    filled = [rank + 1 for rank in range(RANKS) if cards >> 4 * rank & 1]
                    runs.append((lane, low + 1, filled))
                    break
                lanes[lane] += cards
        return [search.best_ranks[left] + 1 for left in range(search.sets)], runs

    def helpers(self, bytes hand not None, bytes seen not None):
        """Each card that would bring the hand nearer, with its copies not in hand or seen."""
        cdef Search search = self.holding(hand)
        cdef int unseen[CODES]
        cdef uint8_t helpers[CODES]
        count_unseen(hand + seen, unseen)
        cdef int index, count = find_helpers(&search, cards_short(&search), unseen, helpers)
        return {helpers[index]: unseen[helpers[index]] for index in range(count)}

    def spare_cards(self, bytes hand not None, bytes seen not None):
        """Each card whose loss leaves the hand as near, with the unseen cards that then help."""
        cdef Search search = self.holding(hand)
        cdef int unseen[CODES]
        cdef int outs[CODES]
        cdef uint8_t helpers[CODES]
        cdef uint8_t kept[CODES]
        cdef int code, index, count, short_by
        count_unseen(hand + seen, unseen)
        memset(outs, -1, sizeof(outs))
        cdef const uint8_t* cards = hand
        cdef int place, size = len(hand)
        with nogil:
            short_by = cards_short(&search)
            # A card that helps the hand less a spare card helps the whole hand, so try only those.
            count = find_helpers(&search, short_by, unseen, helpers)
            for place in range(size):
                code = min(cards[place], JOKER)
                change(&search, code, -1)
                if outs[code] < 0 and is_nearer(&search, short_by + 1):
                    outs[code] = 0
                    for index in range(keep_helpers(&search, short_by, helpers, count, kept)):
                        outs[code] += unseen[kept[index]]
                change(&search, code, 1)
        return {code: outs[code] for code in range(CODES) if outs[code] >= 0}
