"""How the blind player chooses: it scores what each move leaves, before the refill.

What a move leaves is described by *features*: for each kind, how many cards show and how many are
unseen; then the cards showing, the cards unseen, the moves still legal, and the ways in which the
remainder divides. A learned network turns them into the log-odds of a win. Rules without one add
up a stated worth for each feature.

The network has two layers, and relu(x) is max(x, 0):

    wide     = relu(the sum of first[feature] over the view's features)
    narrow   = relu(middle_bias + wide @ middle)
    log-odds = narrow @ last

Only +, -, * and / are used, in a fixed order, so every processor gets the same bits.
"""

from libc.string cimport memcpy, memset

from elevens.blind.slots._seen cimport Seen, is_sure, is_won, take
from elevens.rules._packed cimport MAX_GROUP, MAX_KINDS, MAX_LEGAL, GameData, PackedGame
from elevens.rules._packed cimport PackedMove, count_bits, legal_word, list_legal
from elevens.rules._remainders cimport divisions


cdef extern from *:
    int leading_zeros "__builtin_clz"(unsigned) nogil


cdef extern from "elevens/blind/slots/layers.h" nogil:
    enum:
        WIDTH_STEP, MOST_UNITS

    ctypedef struct Exchange:
        const float* table
        int width, count, exchanged
        const int* added
        const int* removed

    ctypedef struct Scaled:
        int count
        int numbers[MOST_UNITS]
        float scales[MOST_UNITS]

    ctypedef struct LayerLoops:
        void (*exchange)(float*, const float*, const Exchange*) noexcept nogil
        void (*gather)(float*, const float*, int, const Scaled*) noexcept nogil
        void (*scatter)(const float*, float*, int, const Scaled*) noexcept nogil
        void (*positive)(const float*, int, Scaled*) noexcept nogil


cdef enum:
    TOTALS = 4  # features that follow those of the kinds
    LEVELS = 32  # of the moves still legal, and of the ways
    SURE = 1_000_000  # the score of a certain win; less that, of a certain loss


# They lie one after another, in this order, as in a file of weights.
cdef struct Layers:
    int wide, narrow  # units
    float* middle  # a row of `narrow` weights for each wide unit
    float* middle_bias
    float* last
    float* first  # a row of `wide` weights for each feature


cdef struct Scorer:
    const GameData* game
    int first_feature[MAX_KINDS + TOTALS]
    float* worth  # of each feature, without a network; else NULL
    Layers layers
    LayerLoops loops


cdef struct Units:
    float wide[MOST_UNITS]  # before the relu
    Scaled active  # those above 0
    float narrow[MOST_UNITS]  # after the relu


cdef struct Pick:
    int move  # -1 if none is legal
    float score
    int scored  # how many moves were looked at


cdef class Policy:
    cdef Scorer c
    cdef readonly PackedGame game
    cdef bytearray memory
    cdef Py_ssize_t size  # of the weights


cdef inline Layers layers_at(float* weights, int wide, int narrow) noexcept nogil:
    cdef float* bias = weights + wide * narrow
    return Layers(wide, narrow, weights, bias, bias + narrow, bias + 2 * narrow)


cdef inline float* aligned_floats(bytearray memory) noexcept:
    """The first cache line of memory that has 64 bytes to spare."""
    return <float*>((<size_t><char*>memory + 63) & ~<size_t>63)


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


cdef inline int list_features(const Scorer* s, const Seen* seen, int* features) noexcept nogil:
    """List all the features of a view, and return their number."""
    cdef int kind
    for kind in range(s.game.kinds):
        features[kind] = kind_feature(s, seen, kind)
    total_features(s, seen, divisions(s.game, seen.key, seen.core), features + s.game.kinds)
    return s.game.kinds + TOTALS


cdef inline void add_up(
    const Scorer* s, const int* features, int count, float* wide
) noexcept nogil:
    """The sums of the first layer, for these features."""
    cdef Exchange rows = Exchange(s.layers.first, s.layers.wide, count, 0, features, NULL)
    memset(wide, 0, s.layers.wide * sizeof(float))
    s.loops.exchange(wide, wide, &rows)


cdef inline float log_odds(const Scorer* s, Units* units) noexcept nogil:
    """Finish the network from the sums of its first layer."""
    cdef const Layers* layers = &s.layers
    cdef int unit
    cdef float total = 0
    s.loops.positive(units.wide, layers.wide, &units.active)
    memcpy(units.narrow, layers.middle_bias, layers.narrow * sizeof(float))
    s.loops.gather(units.narrow, layers.middle, layers.narrow, &units.active)
    for unit in range(layers.narrow):
        units.narrow[unit] = units.narrow[unit] if units.narrow[unit] > 0 else 0
    for unit in range(layers.narrow):
        total += units.narrow[unit] * layers.last[unit]
    return total


cdef inline float chance_of(float odds) noexcept nogil:
    """The logistic function, with (1 + x/256) ** 256 for the exponential: libraries differ."""
    cdef float power = 1 + min(max(odds, -30), 30) / <float>256
    cdef int _squaring
    for _squaring in range(8):
        power *= power
    return power / (1 + power)


cdef inline float score(
    const Scorer* s, const Seen* seen, const float* before, const PackedMove* move,
    const Seen* after, int ways,
) noexcept nogil:
    """The score of what a move leaves. Only the features of the kinds that it takes are redone."""
    cdef int added[MAX_GROUP + TOTALS]
    cdef int removed[MAX_GROUP]
    cdef int n
    cdef float total = 0
    cdef Units units
    for n in range(move.kinds):
        added[n] = kind_feature(s, after, move.kind[n])
        removed[n] = kind_feature(s, seen, move.kind[n])
    total_features(s, after, ways, added + move.kinds)
    if s.worth:
        for n in range(move.kinds):
            total += s.worth[added[n]]
            total -= s.worth[removed[n]]
        for n in range(move.kinds, move.kinds + TOTALS):
            total += s.worth[added[n]]
        return total
    cdef Exchange rows = Exchange(
        s.layers.first, s.layers.wide, move.kinds + TOTALS, move.kinds, &added[0], &removed[0]
    )
    s.loops.exchange(units.wide, before, &rows)
    return log_odds(s, &units)


cdef inline Pick pick(const Scorer* s, const Seen* seen) noexcept nogil:
    """A free move if there is one; else the best that leaves a remainder which may divide."""
    cdef const GameData* game = s.game
    cdef int moves[MAX_LEGAL]
    cdef int n, ways, count = list_legal(game, seen.showing, seen.reserve, moves)
    cdef Pick best = Pick(move=moves[0] if count else -1, score=-SURE, scored=1)
    cdef const PackedMove* move
    cdef Seen after
    cdef int features[MAX_KINDS]
    cdef float before[MOST_UNITS]  # the first layer's sums for the kinds
    cdef float points
    if not count:
        return best
    if best.move < game.free_end:
        return Pick(move=best.move, score=0, scored=1)
    if not s.worth:
        for n in range(game.kinds):
            features[n] = kind_feature(s, seen, n)
        add_up(s, features, game.kinds, before)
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
            points = score(s, seen, before, move, &after, ways)
            if points > best.score:
                best.move, best.score = moves[n], points
    return best
