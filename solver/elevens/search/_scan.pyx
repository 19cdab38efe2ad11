"""Drives the vector scan over consecutive deal numbers.

Most deals of a game without choices die early, but a vector is busy until its last deal does. So
all are scanned a short way, and the living are gathered into full vectors and scanned afresh.
"""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from elevens.search._types cimport STILL_ALIVE, ScanRules


cdef extern from "scan.h":
    scan_function find_scan(const char* name)


def can_scan(str form not None):
    """Whether this processor can run the named form of the vector scan."""
    return find_scan(form.encode()) != NULL


@cython.final
cdef class Scanner:
    def __cinit__(self, Lookups lookups not None, str form not None):
        cdef int offset
        self.lookups = lookups
        self.kernel = find_scan(form.encode())
        if self.kernel == NULL:
            raise ValueError(form)
        for offset in range(TILE):
            self.in_order[offset] = offset
        self.all_free = lookups.c.deck_free_cards
        self.safe_depth = _safe_depth(&lookups.c.scan, self.all_free)

    cdef void scan(self, uint64_t first, int count) noexcept nogil:
        """Set `ceilings` for up to TILE deals; in a game with a core, up to LANES, and `rows`."""
        assert count <= (LANES if self.lookups.c.scan.has_core else TILE)
        cdef int deal
        cdef uint8_t all_free = self.all_free
        if self.lookups.c.scan.has_core:
            self.scan_all(first, count, self.lookups.c.scan.cards)
            return
        self.scan_all(first, count, self.first_depth or self.safe_depth)
        if 0 < self.first_depth < self.safe_depth:
            self.scan_living(first, count)
        for deal in range(count):
            self.ceilings[deal] = min(self.ceilings[deal], all_free)  # for those STILL_ALIVE
        if not self.first_depth:
            self.first_depth = self.cheapest_depth(count)

    cdef void scan_all(self, uint64_t first, int count, int depth) noexcept nogil:
        assert depth % 4 == 0 and depth <= self.lookups.c.scan.cards
        cdef int block, start
        for block in range((count + LANES - 1) // LANES):
            start = block * LANES
            self.kernel(&self.lookups.c.scan, first, self.in_order + start, depth, &self.rows)
            memcpy(self.ceilings + start, self.rows.ceiling, LANES)

    cdef void scan_living(self, uint64_t first, int count) noexcept nogil:
        cdef uint16_t* living = self.living
        cdef int deal, block, start, alive = 0
        # Every deal is written down, and a dead one overwritten: a branch could not be predicted.
        for deal in range(count):
            living[alive] = deal
            alive += 1 if self.ceilings[deal] == STILL_ALIVE else 0
        for block in range((alive + LANES - 1) // LANES):
            start = block * LANES
            self.kernel(&self.lookups.c.scan, first, living + start, self.safe_depth, &self.rows)
            for deal in range(min(LANES, alive - start)):
                self.ceilings[living[start + deal]] = self.rows.ceiling[deal]

    cdef int cheapest_depth(self, int count) noexcept nogil:
        """The first depth that would have cost these deals least. It affects only the speed."""
        cdef int depth, deal, alive, cost, best = self.safe_depth
        cdef int least = count * _cost(self.safe_depth)
        for depth in range(4, self.safe_depth, 4):
            alive = 0
            for deal in range(count):
                if self.ceilings[deal] + self.lookups.c.scan.slots > depth:
                    alive += 1
            cost = count * (_cost(depth) + _cost(1)) + alive * _cost(self.safe_depth)
            if cost < least:
                least, best = cost, depth
        return best


cdef inline int _cost(int depth) noexcept nogil:
    """Roughly, in vector operations: so many a card, and two for each swap before it."""
    return depth * (220 + depth)


cdef int _safe_depth(const ScanRules* rules, int all_free) noexcept:
    """How many cards must be scanned to know the end of a game without a core.

    A card is left over either for good or because its group waits for a card yet to come, and one
    such card holds up at most the rest of a group. With few to come, that cannot fill the layout.
    """
    cdef int group, held_up = 0, to_come = 0
    for group in range(rules.groups):
        held_up = max(held_up, rules.group_size[group] - 1)
    while to_come + 4 < rules.cards:
        if rules.cards - all_free + (to_come + 3) * held_up >= rules.slots:
            break
        to_come += 4
    return rules.cards - to_come
