"""The best blind play, once the unseen cards have few orders.

A set of worlds is a bit for each. A move wins as many worlds as can be won in each of the sets that
the cards which it turns up tell apart. A world that the solver loses is dropped at once, and that
bounds the search: no move wins more worlds than it keeps.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from elevens.blind.piles._board cimport Board, Moves, after, is_won
from elevens.blind.piles._judge cimport NODES_OF_A_GUESS, Judge, list_candidates, verdict
from elevens.blind.piles._worlds cimport World, list_worlds
from elevens.search._results cimport LOST, UNDECIDED
from elevens.search.piles._deal cimport Cards, bit, count, first, pop


ctypedef uint64_t Worlds


cdef enum:
    FEW_WORLDS = 24
    MOST_NOTES = 256  # the positions that one question may search
    NOTE_PLACES = 2 * MOST_NOTES


cdef struct Note:
    Cards left
    Worlds worlds  # none, if the place is empty
    int cursor, redeals, wins


cdef struct Endgame:
    World world[FEW_WORLDS]
    Worlds all
    Note note[NOTE_PLACES]
    int notes
    bint gave_up  # at a limit; what was found since then means nothing


cdef inline void begin_endgame(
    Endgame* game, const Judge* judge, const Board* board, World seen
) noexcept nogil:
    cdef int worlds = list_worlds(
        game.world, &seen, board.unseen, judge.pools.pool[0] - board.turned_up
    )
    assert worlds <= FEW_WORLDS
    game.all, game.notes, game.gave_up = bit(worlds) - 1, 0, False
    memset(game.note, 0, sizeof(game.note))


cdef inline int best_of(
    Endgame* game, Judge* judge, const Board* board, Worlds worlds, const Moves* moves, Cards* best
) except -1 nogil:
    """The most of these worlds that a move wins. The first such move goes in `best`."""
    cdef int n, wins, most = 0
    best[0] = moves.move[0]
    for n in range(moves.count):
        wins = wins_after(game, judge, board, worlds, moves.move[n], most)
        if wins > most:
            most, best[0] = wins, moves.move[n]
        if most == count(worlds):
            break
    return most


cdef inline int wins_after(
    Endgame* game, Judge* judge, const Board* board, Worlds worlds, Cards move, int to_beat
) except -1 nogil:
    """How many of these worlds can be won after the move; perhaps 0, if no more than `to_beat`."""
    cdef Board boards[FEW_WORLDS]
    cdef Worlds alike, kept = worlds
    cdef int n, found, wins = 0
    while worlds:
        n = pop(&worlds)
        boards[n] = after(judge.game, board, move, game.world[n].rank)
        found = verdict(judge, &boards[n], game.world[n].rank, NODES_OF_A_GUESS)
        game.gave_up |= found == UNDECIDED
        if found == LOST:
            kept ^= bit(n)
        # Break (blind: the endgame's bound): `<= to_beat or` -> `<= to_beat + 1 or`
        if count(kept) <= to_beat or game.gave_up:
            return 0
    while kept:
        n = first(kept)
        alike = like_the_first(game, kept, board.unseen & ~boards[n].unseen)
        wins += wins_from(game, judge, &boards[n], alike)
        kept ^= alike
    return wins


cdef inline Worlds like_the_first(const Endgame* game, Worlds worlds, Cards places) noexcept nogil:
    """Those of the worlds that have the same ranks at these places as the first has."""
    cdef Worlds others, alike = worlds
    cdef int n, place
    while places:
        place, others = pop(&places), worlds
        while others:
            n = pop(&others)
            if game.world[n].rank[place] != game.world[first(worlds)].rank[place]:
                alike &= ~bit(n)
    return alike


cdef inline int wins_from(
    Endgame* game, Judge* judge, const Board* board, Worlds worlds
) except -1 nogil:
    """The same for a position, given worlds that look alike, and that the solver wins."""
    if count(worlds) == 1 or is_won(judge.game, board):  # one world: play as if it were sure
        return count(worlds)
    cdef Note* note = note_for(game, board, worlds)
    if note.worlds:
        return note.wins
    game.notes += 1
    game.gave_up |= game.notes > MOST_NOTES
    if game.gave_up:
        return 0
    note[0] = Note(board.left, worlds, board.cursor, board.redeals, 0)
    cdef Moves moves
    cdef Cards best
    list_candidates(judge, board, game.world[first(worlds)].rank, &moves)
    note.wins = best_of(game, judge, board, worlds, &moves, &best)
    return note.wins


cdef inline Note* note_for(Endgame* game, const Board* board, Worlds worlds) noexcept nogil:
    """The position's note, or an empty place for it. None is ever overwritten."""
    cdef uint32_t place = (board.left + worlds * 31 + board.cursor) * 0x9E3779B97F4A7C15ULL >> 40
    cdef Note* note
    while True:
        note = &game.note[place % NOTE_PLACES]
        if not note.worlds or (
            note.worlds == worlds and note.left == board.left
            and note.cursor == board.cursor and note.redeals == board.redeals
        ):
            return note
        place += 1
