"""The loops behind the odds of a dealt hand: every holding of a suit, and sampled hands."""

from cpython.array cimport array, clone
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from elevens.cards._shuffle cimport random_below
from elevens.multiplayer.onze._search cimport RANKS, MeldSearch, lane_cover


cdef enum:
    DECK_SIZE = 108
    MOST_SHORT = 12  # the places of three runs


cdef void count_lanes(
    uint64_t lane, int rank, int size, int64_t ways, int64_t* found
) noexcept nogil:
    if size > RANKS:
        return
    if rank == RANKS:
        found[size << 12 | lane_cover(lane) >> 4] += ways
        return
    count_lanes(lane, rank + 1, size, ways, found)
    count_lanes(lane + (1ULL << 4 * rank), rank + 1, size + 1, 2 * ways, found)
    count_lanes(lane + (2ULL << 4 * rank), rank + 1, size + 2, ways, found)


def suit_holdings(int aces):
    """The ways to hold up to 13 cards of a suit with so many given aces, in two decks.

    They are counted by their size and the most of them that 0, 1, 2 and 3 runs can use.
    """
    cdef array found = clone(array("q"), (RANKS + 1) << 12, True)
    cdef int key
    if not 0 <= aces <= 2:
        raise ValueError("two decks have two aces of a suit")
    with nogil:
        count_lanes(aces, 1, aces, 1, <int64_t*>found.data.as_longlongs)
    return {
        (key >> 12, (0, key & 15, key >> 4 & 15, key >> 8 & 15)): found[key]
        for key in range(len(found))
        if found[key]
    }


def tally(
    MeldSearch search not None, bytes deck not None, int dealt, uint64_t first, Py_ssize_t count
):
    """Of the hands that begin so many numbered deals, how many are 0, 1, 2... cards short."""
    if not 0 <= dealt < len(deck) == DECK_SIZE:
        raise ValueError("not an Onze deck and hand")
    cdef const uint8_t* fresh = deck
    cdef uint8_t cards[DECK_SIZE]
    cdef Py_ssize_t hands[MOST_SHORT + 1]
    cdef Py_ssize_t number
    cdef int place, other
    cdef uint64_t state
    memset(hands, 0, sizeof(hands))
    with nogil:
        for number in range(count):
            state = first + <uint64_t>number
            memcpy(cards, fresh, DECK_SIZE)
            for place in range(dealt):  # the rest of the deck need not be shuffled
                other = place + random_below(&state, DECK_SIZE - place)
                cards[place], cards[other] = cards[other], cards[place]
            hands[search.short_by(cards, dealt)] += 1
    return [hands[place] for place in range(search.empty.places + 1)]
