"""How the quick blind player chooses: it scores what each move leaves, before the refill.

What a move leaves is described by *features*: for each kind, how many cards show and how many are
unseen; then the cards showing, the cards unseen, the moves still legal, and the ways in which the
remainder divides. A learned network turns them into the log-odds of a win. Rules without one add
up a stated worth for each feature.

Only +, -, * and / are used, in a fixed order, so every processor gets the same bits.
"""

from elevens.blind._seen cimport Seen, is_sure, is_won, take
from elevens.rules._packed cimport MAX_KINDS, MAX_LEGAL, GameData, PackedGame, PackedMove
from elevens.rules._packed cimport count_bits, legal_word, list_legal
from elevens.rules._remainders cimport divisions


cdef extern from *:
    int leading_zeros "__builtin_clz"(unsigned) nogil


cdef enum:
    WIDE = 64  # units in the first layer
    NARROW = 16  # and in the second
    TOTALS = 4  # features that follow those of the kinds
    LEVELS = 32  # of the moves still legal, and of the ways
    SURE = 1_000_000  # the score of a certain win; less that, of a certain loss


cdef struct Layers:
    float middle[WIDE][NARROW]
    float middle_bias[NARROW]
    float last[NARROW]


cdef struct Scorer:
    const GameData* game
    int first_feature[MAX_KINDS + TOTALS]
    float* worth  # of each feature, without a network; else NULL
    Layers* layers
    float* first  # WIDE weights for each feature


cdef struct Units:
    float wide[WIDE]
    float narrow[NARROW]


cdef struct Pick:
    int move  # -1 if none is legal
    float score
    int scored  # how many moves were looked at


cdef class Policy:
    cdef Scorer c
    cdef readonly PackedGame game
    cdef readonly object weights


cdef inline int kind_feature(const Scorer* s, const Seen* seen, int kind) noexcept nogil:
    cdef int row = seen.showing[kind] * (s.game.copies[kind] + 1)
    return s.first_feature[kind] + row + seen.unseen[kind]


cdef inline void total_features(
    const Scorer* s, const Seen* seen, int ways, int* features
) noexcept nogil:
    cdef const int* first = s.first_feature + s.game.kinds
    cdef int word, legal = 0
    for word in range(s.game.words):
        legal += count_bits(legal_word(s.game, seen.showing, seen.reserve, word))
    features[0] = first[0] + seen.shown
    features[1] = first[1] + seen.stock
    features[2] = first[2] + min(legal, LEVELS - 1)
    features[3] = first[3] + (32 - leading_zeros(ways) if ways > 0 else 0)  # its bit length


cdef inline void add_feature(const Scorer* s, int feature, float* wide) noexcept nogil:
    cdef const float* weights = s.first + feature * WIDE
    cdef int unit
    for unit in range(WIDE):
        wide[unit] += weights[unit]


cdef inline float log_odds(const Layers* layers, Units* units) noexcept nogil:
    """Finish the network from the sums of its first layer."""
    cdef float narrow[NARROW]
    cdef int active[WIDE]
    cdef int n, unit, other, count = 0
    cdef float total = 0
    # Every unit is written down, and an idle one overwritten: a branch could not be predicted.
    for unit in range(WIDE):
        active[count] = unit
        count += 1 if units.wide[unit] > 0 else 0
    for other in range(NARROW):
        narrow[other] = layers.middle_bias[other]
    for n in range(count):
        unit = active[n]
        for other in range(NARROW):
            narrow[other] += units.wide[unit] * layers.middle[unit][other]
    for other in range(NARROW):
        units.narrow[other] = narrow[other] if narrow[other] > 0 else 0
    for other in range(NARROW):
        total += units.narrow[other] * layers.last[other]
    return total


cdef inline float score(
    const Scorer* s, const Seen* seen, const Units* before, const PackedMove* move,
    const Seen* after, int ways,
) noexcept nogil:
    """The score of what a move leaves. Only the features of the kinds that it takes are redone."""
    cdef int totals[TOTALS]
    cdef int n, unit
    cdef float total = 0
    cdef const float* old
    cdef const float* new
    cdef Units units
    total_features(s, after, ways, totals)
    if s.worth:
        for n in range(move.kinds):
            total += s.worth[kind_feature(s, after, move.kind[n])]
            total -= s.worth[kind_feature(s, seen, move.kind[n])]
        for n in range(TOTALS):
            total += s.worth[totals[n]]
        return total
    units = before[0]
    for n in range(move.kinds):
        old = s.first + WIDE * kind_feature(s, seen, move.kind[n])
        new = s.first + WIDE * kind_feature(s, after, move.kind[n])
        for unit in range(WIDE):
            units.wide[unit] += new[unit] - old[unit]
    for n in range(TOTALS):
        add_feature(s, totals[n], units.wide)
    return log_odds(s.layers, &units)


cdef inline Pick pick(const Scorer* s, const Seen* seen) noexcept nogil:
    """A free move if there is one; else the best that leaves a remainder which may divide."""
    cdef const GameData* game = s.game
    cdef int moves[MAX_LEGAL]
    cdef int n, ways, count = list_legal(game, seen.showing, seen.reserve, moves)
    cdef Pick best = Pick(move=moves[0] if count else -1, score=-SURE, scored=1)
    cdef const PackedMove* move
    cdef Seen after
    cdef Units before
    cdef float points
    if not count:
        return best
    if best.move < game.free_end:
        return Pick(move=best.move, score=0, scored=1)
    if not s.worth:
        for n in range(WIDE):
            before.wide[n] = 0
        for n in range(game.kinds):
            add_feature(s, kind_feature(s, seen, n), before.wide)
    for n in range(count):
        if moves[n] >= game.core_end:
            break
        move = &game.moves[moves[n]]
        best.scored += 1
        after = seen[0]
        take(move, &after)
        ways = divisions(game, after.key, after.core)
        if is_won(game, &after) or is_sure(game, &after, ways):
            return Pick(move=moves[n], score=SURE, scored=best.scored)
        if ways:
            points = score(s, seen, &before, move, &after, ways)
            if points > best.score:
                best.move, best.score = moves[n], points
    return best
