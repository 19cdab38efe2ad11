"""What every way of choosing a move needs: the candidates, and the engine's verdicts."""

from libc.stdint cimport int64_t, uint8_t

from elevens.blind.piles._board cimport (
    TURN, Board, Counts, Moves, add, can_turn, close_up, counts_of, how_many, is_free, is_won,
    keeps_draws, layout, list_removals,
)
from elevens.blind.piles._worlds cimport Pools
from elevens.search._clock cimport poll_if_due
from elevens.search._results cimport WON
from elevens.search.piles._deal cimport (
    PLACES, Cards, Game, before, bit, count, first, last, lay_out, next_from,
)
from elevens.search.piles._state cimport Search
from elevens.search.piles._verdict cimport decide


cdef enum:
    NODES_OF_A_GUESS = 5_000  # for a world that is one of many
    NODES_OF_THE_TRUTH = 20_000_000  # for the only one
    WORK_OF_A_VERDICT = 50  # in nodes: what it takes to lay a world out


cdef struct Judge:
    const Game* game
    Search search
    Pools pools
    int64_t max_nodes  # the caller's limit for any one search
    int64_t work  # done so far, in nodes


cdef inline int verdict(
    Judge* judge, const Board* board, const uint8_t* ranks, int64_t nodes
) except -1 nogil:
    """LOST, WON or UNDECIDED, for a solver that sees these ranks."""
    if is_won(judge.game, board):
        return WON
    cdef uint8_t closed[PLACES]
    cdef int cursor = close_up(judge.game, board, ranks, closed)
    cdef Search* search = &judge.search
    cdef int64_t so_far = search.clock.nodes
    search.clock.max_nodes = min(nodes, judge.max_nodes)
    lay_out(&search.deal, judge.game, closed, cursor, board.redeals)
    cdef int found = decide(search)
    judge.work += WORK_OF_A_VERDICT + search.clock.nodes - so_far
    search.clock.poll_at -= WORK_OF_A_VERDICT
    poll_if_due(&search.clock)
    return found


cdef inline int is_safe(
    Judge* judge, const Board* board, const uint8_t* ranks, int64_t nodes
) except -1 nogil:
    """Whether one can win by turning until every card has been seen, and solving the next pass."""
    cdef Board later = board[0]
    cdef int redeals = 2 if board.unseen & before(board.cursor) else 1
    later.cursor = next_from(board.left & ~layout(judge.game), 0)
    later.redeals -= 0 if judge.game.endless else redeals
    return later.redeals >= 0 and verdict(judge, &later, ranks, nodes) == WON


cdef inline void list_candidates(
    const Judge* judge, const Board* board, const uint8_t* ranks, Moves* moves
) noexcept nogil:
    """A move that no other can beat, or else all: those that take most from the layout first."""
    cdef const Game* game = judge.game
    cdef Moves removals
    cdef int n, taken
    list_removals(game, board, ranks, &removals)
    moves.count = 0
    for n in range(removals.count):
        if is_free(game, removals.move[n], ranks) or is_last_pair(
            judge, board, ranks, removals.move[n]
        ):
            add(moves, removals.move[n])
            return
    for taken in range(2, -1, -1):
        for n in range(removals.count):
            if count(removals.move[n] & layout(game)) == taken:
                add(moves, removals.move[n])
    if can_turn(game, board):
        add(moves, TURN)


cdef inline bint is_last_pair(
    const Judge* judge, const Board* board, const uint8_t* ranks, Cards move
) noexcept nogil:
    """Whether the two cards can leave in no other way. Then to keep them can only be in the way."""
    cdef const Game* game = judge.game
    if count(move) != 2 or not keeps_draws(game, move) or (board.unseen and judge.pools.count > 1):
        return False
    cdef int one = ranks[first(move)], other = ranks[last(move)]
    cdef Cards both = bit(one) | bit(other)
    cdef Cards partners = game.partner_ranks[one] | game.partner_ranks[other]
    if partners != both or game.alone_ranks & both:
        return False
    cdef Counts rest = counts_of(board.left & ~board.unseen & ~move, ranks)
    if board.unseen:
        rest += judge.pools.pool[0] - board.turned_up
    # Break (blind: the last pair): `other) == 0` -> `other) <= 2`
    return how_many(rest, one) + how_many(rest, other) == 0
