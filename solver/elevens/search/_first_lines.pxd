"""Play the first line that `clears` would try, in many deals by turns. It wins most of them.

One deal's search waits for each look-up before it can begin the next. By turns, the processor works
on several deals at once. A line that wins is a proof; a deal whose line does not is searched.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from elevens.rules._packed cimport pop_move
from elevens.search._fold cimport Folded, fold_lane, sure_at
from elevens.search._lookups cimport LookupData, MoveDelta, allowed_by_low, has_bit
from elevens.search._types cimport LANES, ScanRows


cdef struct FirstLines:
    Folded deal[LANES]
    uint8_t moves_to_win[LANES]  # 0 if the line does not win


# A line that is still being played. The fields are as the arguments of `clears`.
cdef struct Playing:
    uint64_t taken
    uint32_t index
    uint8_t count, lane


cdef inline void play_first_lines(
    FirstLines* lines, const LookupData* lookups, const ScanRows* rows, int lanes, int goal
) noexcept nogil:
    """Fold and play each scanned deal whose ceiling reaches the goal."""
    cdef Playing playing[LANES]
    cdef Playing line
    cdef const Folded* deal
    cdef const MoveDelta* move
    cdef int lane, at, still, moves = 0, count = 0
    cdef bint has_won
    for lane in range(lanes):
        lines.moves_to_win[lane] = 0
        if rows.ceiling[lane] >= goal:
            fold_lane(&lines.deal[lane], lookups, rows, lane)
            playing[count] = Playing(0, lookups.deck_index, 0, lane)
            count += 1
    while count:
        moves += 1
        still = 0
        for at in range(count):
            line = playing[at]
            deal = &lines.deal[line.lane]
            move = first_move(lookups, deal.shown[line.count] - line.taken, line.index)
            if move == NULL:
                continue
            line.taken += move.counts.low
            line.index -= move.index
            line.count += move.size
            has_won = line.count >= sure_at(deal)
            lines.moves_to_win[line.lane] = moves if has_won else 0
            playing[still] = line  # and overwritten if it has won: no branch could be predicted
            still += 0 if has_won else 1
        count = still


cdef inline const MoveDelta* first_move(
    const LookupData* lookups, uint64_t layout, uint32_t index
) noexcept nogil:
    """The first legal move whose remainder divides; NULL if there is none."""
    cdef const MoveDelta* move
    cdef uint64_t legal
    cdef int word
    for word in range(lookups.words):
        legal = allowed_by_low(lookups, layout, word)
        while legal:
            move = &lookups.core[pop_move(&legal, word)]
            if has_bit(lookups.divides, index - move.index):
                return move
    return NULL
