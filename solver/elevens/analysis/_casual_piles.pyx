"""The *casual player* of games with piles, whose chance to win a deal is the deal's ease.

It never sees the order of the stock, and remembers nothing. It takes a free card at once. Otherwise
it makes any legal move at random, by these weights:

- 64 for a removal of cards that the goal asks for; 48 if only one of a pair is, and 1 if none is.
  A turn has 3, so now and then it overlooks a removal.
- Half as much again if the removal uncovers a card that can then leave: it looks one move ahead.
- Half as much if it leaves a card of the layout no partner but those that lie over or under it.

Where it wins too seldom for a count to tell deals apart, its games are *guided*. At each move the
solver strikes out those that lose, and the game is weighted by the chance that the player would
have chosen one of the others. The mean weight estimates the same chance, and is never 0.
"""

cimport cython
from libc.stdint cimport int64_t, uint64_t

from elevens.blind.piles._board cimport (
    MOST_MOVES, TURN, Board, Moves, add, after, can_turn, goes_in_circles, is_free, is_won,
    list_removals, new_deal, showing,
)
from elevens.blind.piles._judge cimport Judge, verdict
from elevens.cards._shuffle cimport next_random, random_below
from elevens.search._results cimport LOST
from elevens.search.piles._deal cimport Cards, Deal, Game, lay_out, pop
from elevens.search.piles._searcher cimport PackedPiles
from elevens.search.piles._verdict cimport close_search, open_search

from elevens.search.engine import TABLE_BYTES
from elevens.search.results import USUAL_LIMITS


cdef enum:
    NODES = 200_000  # a move that so many leave undecided is not struck out
    MOST_STEPS = 2_000  # of a game; only endless redeals allow more
    NOTES = 4096
    LEAST_GUIDED = 32  # games of a deal; more are played while they have taken less work than this
    GUIDED_WORK = 200_000


cdef struct Choice:
    Moves moves
    int weight[MOST_MOVES]
    int total


cdef struct Note:
    Cards left  # none, if the place is empty
    int cursor, redeals
    bint is_lost


@cython.final
cdef class CasualPilePlayer:
    """One thread's player. A deal's layout seeds its choices, so it always gets the same games."""

    cdef PackedPiles game
    cdef Judge judge
    cdef Deal deal
    cdef Note note[NOTES]  # verdicts of this deal
    cdef uint64_t state

    def __cinit__(self, PackedPiles game not None):
        self.game, self.judge.game, self.judge.max_nodes = game, &game.c, NODES
        open_search(&self.judge.search, USUAL_LIMITS, TABLE_BYTES)

    def __dealloc__(self):
        close_search(&self.judge.search)

    def wins(self, bytes ranks not None, int plays, uint64_t seed):
        """How many of so many games it wins, of one whole deck of ranks."""
        cdef int won = 0
        self._take_in(ranks, seed)
        with nogil:
            for _ in range(plays):
                won += self._play(False) > 0
        return won

    def guided_chance(self, bytes ranks not None, int plays, uint64_t seed):
        """Its chance to win a winnable deal, from so many guided games, or fewer if slow."""
        cdef double total = 0
        cdef int n, played = 0
        cdef int64_t stop = self.judge.work + GUIDED_WORK
        self._take_in(ranks, seed)
        with nogil:
            for n in range(NOTES):
                self.note[n].left = 0
            while played < plays and (played < LEAST_GUIDED or self.judge.work < stop):
                total += self._play(True)
                played += 1
        return total / played

    cdef _take_in(self, bytes ranks, uint64_t seed):
        cdef const Game* game = self.judge.game
        assert len(ranks) == game.size
        lay_out(&self.deal, game, ranks, game.slots, game.redeals)
        self.state = seed
        for slot in range(game.slots):
            self.state += self.deal.rank[slot]
            self.state = next_random(&self.state)

    cdef double _play(self, bint is_guided) except -1 nogil:
        """One game's weight if it is won, and else 0."""
        cdef const Game* game = self.judge.game
        cdef Board board = new_deal(game, self.deal.rank)
        cdef Choice choice
        cdef double weight = 1
        cdef int total
        board.unseen = 0  # which is nothing to one who looks only at the open cards
        for _ in range(MOST_STEPS):
            if is_won(game, &board):
                return weight
            _weigh_moves(&self.deal, &board, &choice)
            total = choice.total
            if is_guided and choice.moves.count > 1:
                self._strike_out(&board, &choice)
            if not choice.total or (
                choice.moves.move[0] == TURN and goes_in_circles(game, &board, self.deal.rank)
            ):
                break
            weight = weight * choice.total / total
            board = after(game, &board, _picked(&choice, &self.state), self.deal.rank)
        return 0

    cdef int _strike_out(self, const Board* board, Choice* choice) except -1 nogil:
        cdef Board then
        cdef Note* note
        cdef uint64_t key
        cdef int n
        for n in range(choice.moves.count):
            then = after(self.judge.game, board, choice.moves.move[n], self.deal.rank)
            key = then.left << 10 | then.redeals << 6 | then.cursor
            note = &self.note[(key * 0x9E3779B97F4A7C15ULL >> 40) % NOTES]
            if (
                not note.left or note.left != then.left
                or note.cursor != then.cursor or note.redeals != then.redeals
            ):
                note[0] = Note(then.left, then.cursor, then.redeals, False)
                note.is_lost = verdict(&self.judge, &then, self.deal.rank, NODES) == LOST
            if note.is_lost:
                choice.total -= choice.weight[n]
                choice.weight[n] = 0
        return 0


cdef void _weigh_moves(const Deal* deal, const Board* board, Choice* choice) noexcept nogil:
    cdef Moves* moves = &choice.moves
    cdef int n
    list_removals(deal.game, board, deal.rank, moves)
    for n in range(moves.count):
        if is_free(deal.game, moves.move[n], deal.rank):
            moves.move[0], moves.count = moves.move[n], 1
            choice.weight[0] = choice.total = 1
            return
    if can_turn(deal.game, board):
        add(moves, TURN)
    choice.total = 0
    for n in range(moves.count):
        choice.weight[n] = _weight(deal, board, moves.move[n])
        choice.total += choice.weight[n]


cdef int _weight(const Deal* deal, const Board* board, Cards move) noexcept nogil:
    """Four times those of the docstring, so that the halves come out whole."""
    if move == TURN:
        return 4 * 3
    cdef int weight = 4 * (64 if not move & ~deal.goal else 48 if move & deal.goal else 1)
    if move & deal.layout and _uncovers_a_move(deal, board, move):
        weight += weight // 2
    return weight // 2 if _strands_a_card(deal, board.left ^ move, move) else weight


cdef bint _uncovers_a_move(const Deal* deal, const Board* board, Cards move) noexcept nogil:
    cdef Board then = board[0]
    then.left ^= move
    cdef Cards open = showing(deal.game, &then), under = 0
    while move:
        under |= deal.game.covers[pop(&move)]
    under &= open
    if under & deal.alone:
        return True
    while under:
        if deal.partners[pop(&under)] & open:
            return True
    return False


cdef bint _strands_a_card(const Deal* deal, Cards left, Cards move) noexcept nogil:
    cdef Cards rivals = 0
    while move:
        rivals |= deal.partners[pop(&move)]
    rivals &= left & deal.layout & deal.goal & ~deal.alone
    while rivals:
        if not deal.partners[pop(&rivals)] & left:
            return True
    return False


cdef Cards _picked(const Choice* choice, uint64_t* state) noexcept nogil:
    cdef int n = 0, left = random_below(state, choice.total)
    while left >= choice.weight[n]:
        left -= choice.weight[n]
        n += 1
    return choice.moves.move[n]
