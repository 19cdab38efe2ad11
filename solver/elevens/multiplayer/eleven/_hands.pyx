"""Many hands of Eleven with perfect play, which is to take an ace and ten first (see search.py)."""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from elevens.cards._shuffle cimport shuffle


cdef enum:
    MOST_CARDS = 80
    MOST_PLAYERS = 8
    LAYOUT_SIZE = 9
    TOTAL = 11


cdef inline void play(const uint8_t* ranks, int size, int players, int* scores) noexcept nogil:
    cdef int showing[TOTAL]
    cdef int place, low, rank, dealt = 0, wanted = LAYOUT_SIZE, seat = 0
    memset(showing, 0, sizeof(showing))
    while True:  # captures from the layout, for as long as it has a pair
        for place in range(dealt, min(wanted, size)):
            showing[ranks[place]] += 1
        dealt = min(wanted, size)
        for low in range(1, 6):
            if showing[low] and showing[TOTAL - low]:
                break
        else:
            break
        showing[low] -= 1
        showing[TOTAL - low] -= 1
        scores[seat] += 3 if low == 1 else 2
        seat = seat + 1 if seat + 1 < players else 0
        wanted += 2
    # A drawn card is captured or has no partner showing, so the layout never has a pair again.
    # `captures` is 0 or 1, and stands in for a branch that would be hard to predict.
    cdef int captures
    for place in range(dealt, size):
        rank = ranks[place]
        captures = showing[TOTAL - rank] > 0
        showing[TOTAL - rank] -= captures
        showing[rank] += 1 - captures
        scores[seat] += captures * (2 + (rank == 1 or rank == 10))
        seat = seat + 1 if seat + 1 < players else 0


def tally_hands(bytes ranks not None, int players, uint64_t first, Py_ssize_t count):
    """By seat, over so many numbered deals: the sum of scores, of their squares, wins and ties."""
    cdef int size = len(ranks)
    if size > MOST_CARDS or not 0 < players <= MOST_PLAYERS or set(ranks) != set(range(1, TOTAL)):
        raise ValueError("not a deck and table of Eleven")
    cdef const uint8_t* fresh = ranks
    cdef uint8_t cards[MOST_CARDS]
    cdef int scores[MOST_PLAYERS]
    cdef int64_t sums[MOST_PLAYERS][4]
    cdef int seat, best, leaders
    cdef Py_ssize_t number
    cdef uint64_t state
    memset(sums, 0, sizeof(sums))
    with nogil:
        for number in range(count):
            state = first + <uint64_t>number
            memcpy(cards, fresh, size)
            shuffle(cards, size, &state)
            memset(scores, 0, sizeof(scores))
            play(cards, size, players, scores)
            best = leaders = 0
            for seat in range(players):
                best = max(best, scores[seat])
            for seat in range(players):
                leaders += scores[seat] == best
            for seat in range(players):
                sums[seat][0] += scores[seat]
                sums[seat][1] += scores[seat] * scores[seat]
                sums[seat][2 if leaders == 1 else 3] += scores[seat] == best
    return [sums[seat] for seat in range(players)]
