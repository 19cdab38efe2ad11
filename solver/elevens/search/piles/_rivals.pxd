"""Whether a move of a win was the only one to keep it: the verdict after each of the others."""

from libc.stdint cimport uint8_t

from elevens.search._results cimport LOST
from elevens.search.piles._deal cimport PLACES, Cards, Deal, bit, lay_out
from elevens.search.piles._play cimport MOST_REMOVALS, State, list_removals, remove_group, turn_over
from elevens.search.piles._state cimport Search
from elevens.search.piles._verdict cimport decide


cdef enum:
    TURN = 0  # a draw or a redeal, as the cards that it removes


cdef inline bint make_move(const Deal* deal, State* state, Cards move) noexcept nogil:
    """Return False for a turn that cannot be made."""
    if move == TURN:
        return turn_over(deal, state)
    remove_group(deal, state, move)
    return True


cdef inline int rivals_all_lose(
    Search* s, const Deal* deal, const State* state, Cards played
) except -1 nogil:
    """False too if the move played has no rival."""
    cdef Cards moves[MOST_REMOVALS + 1]
    cdef uint8_t ranks[PLACES]
    cdef State after
    cdef int n, place, removals = list_removals(deal, state, moves)
    cdef bint has_rival = False
    moves[removals] = TURN
    for n in range(removals + 1):
        after = state[0]
        if moves[n] == played or not make_move(deal, &after, moves[n]):
            continue
        for place in range(deal.game.size):
            ranks[place] = deal.rank[place] if after.left & bit(place) else 0
        lay_out(&s.deal, deal.game, ranks, after.cursor, after.redeals)
        if decide(s) != LOST:
            return False
        has_rival = True
    return has_rival
