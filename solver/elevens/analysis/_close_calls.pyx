"""How close a deal comes to blocking, in a game where every order of moves ends alike."""

from cpython.array cimport array, clone
from libc.stdint cimport uint8_t
from libc.string cimport memset

cdef enum:
    KINDS = 52


cdef struct Game:
    int kinds, size, slots, goal
    uint8_t copies[KINDS]
    uint8_t need[KINDS]  # cards of the kind in its group; 0 if it is in none
    uint8_t parks[KINDS]  # how many of the kind the reserve can hold
    uint8_t mate[KINDS]  # the next kind of its group, in a ring


cdef struct Table:
    uint8_t waiting[KINDS]  # turned up and not removed: in the layout or parked
    uint8_t turned[KINDS]
    int showing, removed


cdef inline bint completes(const Game* game, const Table* table, int kind) noexcept nogil:
    """Whether one more card of this kind makes its group."""
    cdef int other = game.mate[kind]
    while other != kind:
        if table.waiting[other] < game.need[other]:
            return False
        other = game.mate[other]
    return table.waiting[kind] + 1 == game.need[kind]


cdef inline int in_layout(const Game* game, const Table* table, int kind) noexcept nogil:
    return max(table.waiting[kind] - game.parks[kind], 0)


cdef inline void turn(const Game* game, Table* table, int kind) noexcept nogil:
    cdef bint taken = completes(game, table, kind)
    cdef int other = kind
    table.showing += table.waiting[kind] >= game.parks[kind]
    table.waiting[kind] += 1
    table.turned[kind] += 1
    while taken:
        table.showing -= in_layout(game, table, other)
        table.waiting[other] -= game.need[other]
        table.showing += in_layout(game, table, other)
        table.removed += game.need[other]
        other = game.mate[other]
        taken = other != kind


cdef double escape_chance(const Game* game, const uint8_t* deal) noexcept nogil:
    cdef Table table
    cdef double chance = 1
    cdef int dealt, kind, safe
    memset(&table, 0, sizeof(table))
    for dealt in range(game.size):
        if table.removed >= game.goal:
            break
        if table.showing == game.slots - 1:
            safe = 0
            for kind in range(game.kinds):
                if table.waiting[kind] < game.parks[kind] or completes(game, &table, kind):
                    safe += game.copies[kind] - table.turned[kind]
            chance = chance * safe / (game.size - dealt)
        turn(game, &table, deal[dealt])
    return chance


def escape_chances(
    bytes rows not None, bytes copies not None, groups, bytes parked_group, int slots, int goal
):
    """For each won deal, a row of kinds: the product of the chances to escape its close calls.

    A close call is a card turned into the last free slot, which blocks the game unless it makes
    a group or can be parked. No kind may be in two groups.
    """
    cdef Game game
    memset(&game, 0, sizeof(game))
    game.kinds, game.size, game.slots, game.goal = len(copies), sum(copies), slots, goal
    if game.kinds > KINDS or rows.translate(None, bytes(range(game.kinds))):
        raise ValueError("the rows do not hold this game's kinds")
    for kind in range(game.kinds):
        game.copies[kind], game.mate[kind] = copies[kind], kind
        game.parks[kind] = parked_group.count(kind)
    for group in (*groups, parked_group):
        ring = sorted(set(group))
        for kind, mate in zip(ring, ring[1:] + ring[:1]):
            game.need[kind], game.mate[kind] = group.count(kind), mate
    cdef Py_ssize_t row, count = len(rows) // game.size
    cdef const uint8_t* deals = rows
    cdef array chances = clone(array("d"), count, False)
    with nogil:
        for row in range(count):
            chances.data.as_doubles[row] = escape_chance(&game, deals + row * game.size)
    return chances.tolist()
