"""The compiled player as Python calls it. The package's docstring has the method and its words.

A move is a set of places, as an integer; 0 is the draw or the redeal.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from elevens.blind.piles._board cimport (
    TURN, Board, Counts, Moves, after, counts_of, goes_in_circles, is_won, layout, new_deal,
)
from elevens.blind.piles._endgame cimport FEW_WORLDS, Endgame, begin_endgame, best_of, wins_after
from elevens.blind.piles._judge cimport (
    NODES_OF_A_GUESS, NODES_OF_THE_TRUTH, Judge, is_safe, list_candidates, verdict,
)
from elevens.blind.piles._options cimport Options, list_options
from elevens.blind.piles._race cimport winner
from elevens.blind.piles._worlds cimport (
    MOST_POOLS, World, as_seen, count_worlds, fill_at_random, list_worlds,
)
from elevens.cards._shuffle cimport random_below
from elevens.search._results cimport LOST, UNDECIDED, WON
from elevens.search.piles._deal cimport PLACES, Cards, before, bit, next_from
from elevens.search.piles._searcher cimport PackedPiles
from elevens.search.piles._verdict cimport close_search, open_search

from elevens.search.engine import TABLE_BYTES
from elevens.search.results import USUAL_LIMITS


cdef enum:
    MOST_SUPPOSED = 720  # every order of six cards
    NODES_OF_A_CHANCE = 50_000  # a world that so many leave undecided widens its interval

POOLS = MOST_POOLS


@cython.final
cdef class BlindPiles:
    """One thread's player. After `look`, the other methods are about that sight."""

    cdef PackedPiles game
    cdef Judge judge
    cdef Endgame endgame
    cdef Board board
    cdef World seen
    cdef World supposed[MOST_SUPPOSED]
    cdef int worlds

    def __cinit__(self, PackedPiles game not None):
        self.game, self.judge.game = game, &game.c
        self.judge.max_nodes = USUAL_LIMITS.max_nodes
        open_search(&self.judge.search, USUAL_LIMITS, TABLE_BYTES)

    def __dealloc__(self):
        close_search(&self.judge.search)

    def keep_to(self, int64_t max_nodes):
        """Let no search take more nodes than these."""
        self.judge.max_nodes = max_nodes

    @property
    def work(self):
        """A count of all that it has done, the same on every machine."""
        return self.judge.work

    def wins(self, bytes rows not None):
        """For each whole deck of ranks, 1 if the player wins it, else 0."""
        cdef int size = self.judge.game.size
        cdef Py_ssize_t deal, deals = len(rows) // size
        cdef bytearray result = bytearray(deals)
        cdef uint8_t* won = result
        cdef const uint8_t* ranks = rows
        cdef Board board
        cdef World world
        with nogil:
            for deal in range(deals):
                board = Board(before(size), 0, 0, 0, 0)
                world = as_seen(&board, ranks + deal * size)
                self.judge.pools.count = 1
                self.judge.pools.pool[0] = counts_of(
                    board.left & ~layout(self.judge.game), world.rank
                )
                won[deal] = self._wins_from(new_deal(self.judge.game, world.rank), world.rank)
        return bytes(result)

    def look(self, bytes ranks not None, Cards unseen, int cursor, int redeals, list pools):
        """Take in a sight: a rank for each place, 0 if it is empty or unseen, and its pools."""
        cdef Cards left = unseen
        cdef bytes pool
        cdef int place, n
        assert len(ranks) <= PLACES and 0 < len(pools) <= MOST_POOLS
        for place in range(len(ranks)):
            left |= bit(place) if ranks[place] else 0
        cursor = next_from(left & ~layout(self.judge.game), cursor)
        self.board = Board(left, unseen, 0, cursor, redeals)
        self.seen = as_seen(&self.board, ranks)
        self.judge.pools.count, self.worlds = len(pools), 0
        for n, pool in enumerate(pools):
            self.judge.pools.pool[n] = counts_of(before(len(pool)), pool)

    def move(self):
        """The player's move; None if there is none, or none that could lead anywhere."""
        cdef Cards move
        cdef bint has_one
        with nogil:
            has_one = self._choose(&self.board, self.seen.rank, &move)
        return move if has_one else None

    def suppose(self, int samples):
        """Take every world if there are few, or else so many; either way in a random order.

        Return how many that is, and whether it is all.
        """
        cdef World world = self.seen
        cdef uint64_t state = 0  # no race starts from it, so none meets these same worlds
        cdef int n, other
        cdef Counts pool = self.judge.pools.pool[0]
        assert samples <= MOST_SUPPOSED
        if count_worlds(&self.board, &self.judge.pools, MOST_SUPPOSED) <= MOST_SUPPOSED:
            self.worlds = list_worlds(self.supposed, &world, self.board.unseen, pool)
            for n in range(self.worlds):
                other = random_below(&state, n + 1)
                self.supposed[n], self.supposed[other] = self.supposed[other], self.supposed[n]
            return self.worlds, True
        for n in range(samples):
            fill_at_random(&world, &self.board, &self.judge.pools, &state)
            self.supposed[n] = world
        self.worlds = samples
        return samples, False

    def verdict(self, Cards move, int world):
        """The solver's verdict after a move, in one of the supposed worlds."""
        assert 0 <= world < self.worlds
        cdef const uint8_t* ranks = self.supposed[world].rank
        cdef Board board = after(self.judge.game, &self.board, move, ranks)
        cdef int found
        cdef int64_t nodes = NODES_OF_THE_TRUTH if self.worlds == 1 else NODES_OF_A_CHANCE
        with nogil:
            found = verdict(&self.judge, &board, ranks, nodes)
        return found

    def is_safe(self, Cards move, int world):
        """Whether that world is won after the move with no foresight, by waiting for a redeal."""
        assert 0 <= world < self.worlds
        cdef const uint8_t* ranks = self.supposed[world].rank
        cdef Board board = after(self.judge.game, &self.board, move, ranks)
        cdef bint safe
        with nogil:
            safe = is_safe(&self.judge, &board, ranks, NODES_OF_A_GUESS)
        return safe

    def goes_on_to_win(self, Cards move, int world):
        """Whether the player wins after a move, in one of the supposed worlds."""
        assert 0 <= world < self.worlds
        cdef const uint8_t* ranks = self.supposed[world].rank
        cdef bint won
        with nogil:
            won = self._wins_from(after(self.judge.game, &self.board, move, ranks), ranks)
        return won

    def best_wins(self, Cards move):
        """How many of the worlds the best blind play wins after a move; None if out of reach."""
        cdef Endgame* game = &self.endgame
        cdef int wins
        if count_worlds(&self.board, &self.judge.pools, FEW_WORLDS) > FEW_WORLDS:
            return None
        with nogil:
            begin_endgame(game, &self.judge, &self.board, self.seen)
            wins = wins_after(game, &self.judge, &self.board, game.all, move, 0)
        return None if game.gave_up else wins

    cdef int _wins_from(self, Board board, const uint8_t* ranks) except -1 nogil:
        """Play a game out, but only as far as its result is in doubt."""
        cdef Judge* judge = &self.judge
        cdef Cards move
        while count_worlds(&board, &judge.pools, 1) > 1:
            if is_won(judge.game, &board):
                return True
            if verdict(judge, &board, ranks, NODES_OF_A_GUESS) == LOST:
                return False
            if not self._choose(&board, ranks, &move):
                return False
            board = after(judge.game, &board, move, ranks)
        return verdict(judge, &board, ranks, NODES_OF_THE_TRUTH) == WON

    cdef int _choose(self, const Board* board, const uint8_t* ranks, Cards* move) except -1 nogil:
        """Put the player's move in `move`, and return whether it has one."""
        cdef Judge* judge = &self.judge
        cdef World seen = as_seen(board, ranks)  # from here on, nothing can peek
        cdef Moves moves
        list_candidates(judge, board, seen.rank, &moves)
        if not moves.count or is_won(judge.game, board):
            return False
        move[0] = moves.move[0]
        if moves.count == 1:
            return not goes_in_circles(judge.game, board, seen.rank)
        cdef int worlds = count_worlds(board, &judge.pools, FEW_WORLDS)
        if worlds <= FEW_WORLDS:
            begin_endgame(&self.endgame, judge, board, seen)
            if worlds == 1:
                seen = self.endgame.world[0]
                move[0] = moves.move[_keeping_the_win(judge, board, seen.rank, &moves)]
                return True
            best_of(&self.endgame, judge, board, self.endgame.all, &moves, move)
            if not self.endgame.gave_up:
                return True
        cdef Options options
        list_options(judge.game, board, seen.rank, &options)
        if options.count:
            move[0] = options.way[winner(judge, board, seen, &options)].first
        return True


cdef int _keeping_the_win(
    Judge* judge, const Board* board, const uint8_t* ranks, const Moves* moves
) except -1 nogil:
    """With every card known: the number of the first move that does not lose, or else 0.

    The turn is the last, so it is made only on the way to a removal, and play cannot go in circles.
    """
    cdef Board then
    cdef int n, found
    for n in range(moves.count):
        then = after(judge.game, board, moves.move[n], ranks)
        found = verdict(judge, &then, ranks, NODES_OF_THE_TRUTH)
        if found == WON or (found == UNDECIDED and moves.move[n] != TURN):
            return n
    return 0
