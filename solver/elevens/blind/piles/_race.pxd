"""The choice among options while the unseen cards have many orders: a race over sampled worlds.

In each world an option scores for hope, and in every fourth for safety too. Hope alone flatters a
move that needs foresight; safety needs none, but costs far more to rule out.

The first option leads. A rival is looked at only in worlds where the leader falls short, until it
does better in one. Only then do the two meet world after world, until one is clearly ahead.
"""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from elevens.blind.piles._board cimport Board, after
from elevens.blind.piles._judge cimport NODES_OF_A_GUESS, Judge, is_safe, verdict
from elevens.blind.piles._options cimport MOST_OPTIONS, Options
from elevens.blind.piles._worlds cimport World, fill_at_random
from elevens.search._results cimport LOST, WON
from elevens.search.piles._deal cimport count


cdef enum:  # the scores
    NO_HOPE = 0
    IN_DOUBT = 1  # a win is nearly always found sooner than a loss is proved
    HOPE = 4
    SAFETY = 8
    NOT_SCORED = 255


cdef enum:
    MOST_WORLDS = 128
    SAFETY_EVERY = 4
    NODES_OF_SAFETY = 800
    SAFE_ENOUGH = 12  # the first option is taken unopposed if it is safe in so many worlds running
    HOPEFUL_ENOUGH = 40  # the worlds that the leader wins before a rival that gains none is dropped
    CLEAR_LEAD = 3  # in standard errors, squared
    WORK_OF_A_RIVAL = 300_000
    WORK_IN_THE_LAST_PASS = 50_000  # where most worlds are lost, and more work gains little


cdef struct Race:
    const Board* board
    const Options* options
    World world
    uint8_t score[MOST_WORLDS][MOST_OPTIONS]


cdef inline int winner(
    Judge* judge, const Board* board, World seen, const Options* options
) except -1 nogil:
    """The number of the option to take."""
    cdef Race race
    cdef int rival, leader = 0
    if options.count == 1:
        return leader
    race.board, race.options, race.world = board, options, seen
    memset(race.score, NOT_SCORED, sizeof(race.score))
    if board.redeals and is_safe_enough(&race, judge, leader):
        return leader
    for rival in range(1, options.count):
        if beats(&race, judge, rival, leader):
            leader = rival
    return leader


cdef inline int is_safe_enough(Race* race, Judge* judge, int option) except -1 nogil:
    cdef int n
    for n in range(SAFE_ENOUGH):
        if score(race, judge, option, n * SAFETY_EVERY) < SAFETY:
            return False
    return True


cdef inline int beats(Race* race, Judge* judge, int rival, int leader) except -1 nogil:
    cdef int64_t stop = judge.work
    stop += WORK_OF_A_RIVAL if race.board.redeals else WORK_IN_THE_LAST_PASS

    # 1. Look for a world in which the rival gains.
    cdef int leaders, gained = -1, gap = 0, hopeful = 0
    while gap <= 0:
        gained += 1
        if hopeful == HOPEFUL_ENOUGH or gained == MOST_WORLDS or judge.work > stop:
            return False
        leaders = score(race, judge, leader, gained)
        hopeful += leaders != NO_HOPE
        if leaders < (SAFETY if tests_safety(race, gained) else HOPE):
            gap = score(race, judge, rival, gained) - leaders

    # 2. Compare them in the others. The rival cannot win before it has met those that it skipped.
    cdef int world, lead = gap, squares = gap * gap
    for world in range(MOST_WORLDS):
        if world != gained:
            gap = score(race, judge, rival, world) - score(race, judge, leader, world)
            lead += gap
            squares += gap * gap
            if world > gained or lead < 0:
                if lead * lead >= CLEAR_LEAD * squares or judge.work > stop:
                    break
    return lead > 0


cdef inline bint tests_safety(const Race* race, int world) noexcept nogil:
    return race.board.redeals != 0 and world % SAFETY_EVERY == 0


cdef inline int score(Race* race, Judge* judge, int option, int world) except -1 nogil:
    if race.score[world][option] == NOT_SCORED:
        race.score[world][option] = first_score(race, judge, option, world)
    return race.score[world][option]


cdef inline int first_score(Race* race, Judge* judge, int option, int world) except -1 nogil:
    """Moves within the layout leave the worlds as they were, so an option is seen through."""
    cdef uint64_t state = count(race.board.unseen) * MOST_WORLDS + world
    cdef const uint8_t* ranks = race.world.rank
    fill_at_random(&race.world, race.board, &judge.pools, &state)
    cdef Board then = after(judge.game, race.board, race.options.way[option].cards, ranks)
    if tests_safety(race, world) and is_safe(judge, &then, ranks, NODES_OF_SAFETY):
        return SAFETY
    cdef int found = verdict(judge, &then, ranks, NODES_OF_A_GUESS)
    return HOPE if found == WON else NO_HOPE if found == LOST else IN_DOUBT
