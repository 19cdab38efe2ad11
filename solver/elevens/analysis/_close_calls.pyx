"""How close a deal comes to blocking, in a game where every order of moves ends alike."""

from cpython.array cimport array, clone
from libc.stdint cimport uint8_t
from libc.string cimport memset

from elevens.rules._packed cimport MAX_KINDS


# The groups of a game in which no kind is in two, each as a ring of its kinds.
cdef struct Rings:
    int kinds, size, slots, goal
    uint8_t copies[MAX_KINDS]
    uint8_t need[MAX_KINDS]  # cards of the kind in its group; 0 if it is in none
    uint8_t parks[MAX_KINDS]  # how many of the kind the reserve can hold
    uint8_t mate[MAX_KINDS]  # the next kind of its group, in a ring


cdef struct Tally:
    uint8_t waiting[MAX_KINDS]  # turned up and not removed: in the layout or parked
    uint8_t turned[MAX_KINDS]
    int showing, removed


cdef inline bint completes(const Rings* rings, const Tally* tally, int kind) noexcept nogil:
    """Whether one more card of this kind makes its group."""
    cdef int other = rings.mate[kind]
    while other != kind:
        if tally.waiting[other] < rings.need[other]:
            return False
        other = rings.mate[other]
    return tally.waiting[kind] + 1 == rings.need[kind]


cdef inline int in_layout(const Rings* rings, const Tally* tally, int kind) noexcept nogil:
    return max(tally.waiting[kind] - rings.parks[kind], 0)


cdef inline void turn(const Rings* rings, Tally* tally, int kind) noexcept nogil:
    cdef bint leaves = completes(rings, tally, kind)
    cdef int other = kind
    tally.showing += 0 if tally.waiting[kind] < rings.parks[kind] else 1  # parked, or in a slot
    tally.waiting[kind] += 1
    tally.turned[kind] += 1
    while leaves:  # once round the ring
        tally.showing -= in_layout(rings, tally, other)
        tally.waiting[other] -= rings.need[other]
        tally.showing += in_layout(rings, tally, other)
        tally.removed += rings.need[other]
        other = rings.mate[other]
        if other == kind:
            break


cdef double escape_chance(const Rings* rings, const uint8_t* deal) noexcept nogil:
    cdef Tally tally
    cdef double chance = 1
    cdef int dealt, kind, safe
    memset(&tally, 0, sizeof(tally))
    for dealt in range(rings.size):
        if tally.removed >= rings.goal:
            break
        if dealt >= rings.slots and tally.showing == rings.slots - 1:
            safe = 0
            for kind in range(rings.kinds):
                if tally.waiting[kind] < rings.parks[kind] or completes(rings, &tally, kind):
                    safe += rings.copies[kind] - tally.turned[kind]
            chance = chance * safe / (rings.size - dealt)
        turn(rings, &tally, deal[dealt])
    return chance


def escape_chances(
    bytes rows not None, bytes copies not None, groups, bytes parked_group, int slots, int goal
):
    """For each won deal, a row of kinds: the product of the chances to escape its close calls.

    A close call is a card turned from the stock into the last free slot, which blocks the game
    unless it makes a group or can be parked. The opening layout is seen all at once, so it has no
    last card. No kind may be in two groups.
    """
    cdef Rings rings
    memset(&rings, 0, sizeof(rings))
    rings.kinds, rings.size, rings.slots, rings.goal = len(copies), sum(copies), slots, goal
    if rings.kinds > MAX_KINDS or rows.translate(None, bytes(range(rings.kinds))):
        raise ValueError("the rows do not hold this game's kinds")
    for kind in range(rings.kinds):
        rings.copies[kind], rings.mate[kind] = copies[kind], kind
        rings.parks[kind] = parked_group.count(kind)
    for group in (*groups, parked_group):
        ring = sorted(set(group))
        for kind, mate in zip(ring, ring[1:] + ring[:1]):
            rings.need[kind], rings.mate[kind] = group.count(kind), mate
    cdef Py_ssize_t row, count = len(rows) // rings.size
    cdef const uint8_t* deals = rows
    cdef array chances = clone(array("d"), count, False)
    with nogil:
        for row in range(count):
            chances.data.as_doubles[row] = escape_chance(&rings, deals + row * rings.size)
    return chances.tolist()
