"""Whole games by players who cannot see the stock. Cards are kinds, and deals are rows of them."""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from elevens.blind.slots._policy cimport SURE, Pick, Policy, Scorer, pick
from elevens.blind.slots._seen cimport Seen, before_the_deal, is_won, refill, seen_from, take
from elevens.cards._shuffle cimport next_random, random_below, shuffle
from elevens.rules._packed cimport MAX_CARDS, MAX_LEGAL, GameData, PackedGame, list_legal

from elevens.running.threads import check_stop

cdef enum:
    WORK_BETWEEN_STOPS = 100_000


def blind_move(Policy policy not None, view):
    """The blind player's move; -1 if none is legal."""
    cdef Seen seen = seen_from(policy.game, view)
    return pick(&policy.c, &seen).move


def blind_wins(Policy policy not None, bytes rows not None):
    """For each deal, 1 if the blind player wins it."""
    cdef int size = policy.game.c.cards
    cdef Py_ssize_t row, count = len(rows) // size
    cdef const uint8_t* cards = rows
    cdef bytearray wins = bytearray(count)
    cdef uint8_t* won = wins
    cdef int64_t work = 0, next_stop = 0
    cdef Seen fresh = before_the_deal(policy.game)
    with nogil:
        for row in range(count):
            won[row] = _quick_game(&policy.c, fresh, cards + (row + 1) * size, &work)
            _stop_if_asked(work, &next_stop)
    return bytes(wins)


def playouts(Policy policy not None, view, uint64_t first, Py_ssize_t count):
    """Let the blind player go on from a view, in the orders of the unseen cards with these numbers.

    Returns a byte for each, 1 if it won, and the work done.
    """
    cdef Seen seen = seen_from(policy.game, view)
    cdef bytes in_order = b"".join([bytes([kind]) * n for kind, n in enumerate(view.unseen)])
    cdef const uint8_t* unseen = in_order
    cdef uint8_t stock[MAX_CARDS]
    cdef bytearray wins = bytearray(count)
    cdef uint8_t* won = wins
    cdef int64_t work = 0, next_stop = 0
    cdef uint64_t state
    cdef Py_ssize_t n
    with nogil:
        for n in range(count):
            memcpy(stock, unseen, seen.stock)
            state = first + <uint64_t>n
            shuffle(stock, seen.stock, &state)
            won[n] = _quick_game(&policy.c, seen, stock + seen.stock, &work)
            _stop_if_asked(work, &next_stop)
    return bytes(wins), work


def chance_wins(PackedGame game not None, bytes rows not None):
    """For each deal, 1 if it is won by taking any free group, and else a move at random."""
    cdef int place, size = game.c.cards
    cdef Py_ssize_t row, count = len(rows) // size
    cdef const uint8_t* cards = rows
    cdef bytearray wins = bytearray(count)
    cdef uint8_t* won = wins
    cdef int64_t work = 0, next_stop = 0
    cdef uint64_t state
    cdef Seen fresh = before_the_deal(game)
    with nogil:
        for row in range(count):
            state = 0
            for place in range(size):
                state = next_random(&state) ^ cards[place]
            cards += size
            won[row] = _chance_game(&game.c, fresh, cards, &state)
            work += game.c.words * 8
            _stop_if_asked(work, &next_stop)
    return bytes(wins)


cdef inline int _stop_if_asked(int64_t work, int64_t* next_stop) except -1 nogil:
    if work > next_stop[0] + WORK_BETWEEN_STOPS:
        next_stop[0] = work
        with gil:
            check_stop()
    return 0


cdef bint _quick_game(const Scorer* s, Seen seen, const uint8_t* end, int64_t* work) noexcept nogil:
    cdef Pick best
    cdef int cost = 1 + s.game.words * s.game.kinds // 128  # of looking at a move
    work[0] += 2
    while not is_won(s.game, &seen):
        refill(s.game, &seen, end)
        best = pick(s, &seen)
        work[0] += best.scored * cost
        if best.score == SURE or best.score == -SURE:
            return best.score == SURE
        take(&s.game.moves[best.move], &seen)
    return True


cdef bint _chance_game(
    const GameData* game, Seen seen, const uint8_t* end, uint64_t* state
) noexcept nogil:
    cdef int moves[MAX_LEGAL]
    cdef int count, move
    while not is_won(game, &seen):
        refill(game, &seen, end)
        count = list_legal(game, seen.showing, seen.reserve, moves)
        if not count:
            return False
        move = moves[0]
        if count > 1:
            move = moves[random_below(state, count)]
        take(&game.moves[move], &seen)
    return True
