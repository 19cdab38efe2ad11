"""The depth-first search.

A position is the collection of core cards taken so far. Their number fixes how far the deal has
turned up, so the layout is what has shown less what was taken. There are two searches:

- `clears` looks only for a win, and never leaves the table of clearable remainders. A copy of that
  table is also its transposition table: a remainder proved lost has its bit cleared.
- `deepest` finds the most cards removable, with a hashed table. It also decides the games that
  have no table of remainders.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec

from elevens.search._packed cimport CoreMove, allowed_by, fitting_moves, flip_bit, has_bit
from elevens.search._table cimport FIRST_BYTES, table_add, table_clear, table_has
from elevens.search._types cimport CORE_FLAG, MAX_KINDS, Counts, lowest_bit

from elevens.running.threads import check_stop

cdef int NODES_PER_LOOK = 4096  # at the clock
cdef double SECONDS_PER_POLL = 0.1  # for Ctrl-C; a poll waits for the GIL


@cython.final
cdef class Searcher:
    """One thread's working memory. `for_a_win` is None if counting shows that there is no win."""

    def __cinit__(self, PackedPlan for_a_win, PackedPlan for_most, limits, size_t table_bytes):
        cdef State* s = &self.s
        self.for_a_win = for_a_win
        self.for_most = for_most
        s.polled = now()
        s.max_nodes = limits.max_nodes
        s.max_seconds = limits.max_seconds or 0
        s.table.most_bytes = table_bytes
        s.table.allocated = FIRST_BYTES
        s.table.memory = calloc(FIRST_BYTES, 1)
        if s.table.memory == NULL:
            raise MemoryError
        if for_a_win is not None and for_a_win.c.clearable != NULL:
            s.hopeful = <uint8_t*>malloc(for_a_win.c.clearable_bytes)
            if s.hopeful == NULL:
                raise MemoryError
            s.undo_count = UNDO_SIZE + 1  # so that the first search makes the copy

    def __dealloc__(self):
        free(self.s.table.memory)
        free(self.s.hopeful)

    @property
    def nodes(self):
        """The positions searched so far."""
        return self.s.nodes

    cdef void start_clock(self) noexcept nogil:
        """Grant the limits anew."""
        cdef State* s = &self.s
        s.stop_at = s.nodes + min(s.max_nodes, <int64_t>1 << 62)
        s.look_at = min(s.stop_at, s.poll_at)
        if s.max_seconds:
            s.deadline = now() + s.max_seconds
            s.look_at = s.nodes

    cdef int decide(self, const Cards* cards) except -1 nogil:
        """The verdict."""
        cdef State* s = &self.s
        s.line_length = 0
        if cards.to_remove <= 0:
            return WON
        if self.for_a_win is None:
            return LOST
        s.plan = &self.for_a_win.c
        if fold(s, cards) < cards.to_remove:
            return LOST
        if s.hopeful != NULL:
            return run_clears(s)
        cdef int outcome = run_deepest(s, cards, cards.to_remove, False)
        return WON if s.best >= cards.to_remove else outcome

    cdef int decide_lane(self, const ScanRows* rows, int lane, const Cards* deck) except -1 nogil:
        """The verdict of a deal that the scan has folded, and whose ceiling allows a win."""
        cdef State* s = &self.s
        cdef const Packed* plan = &self.for_a_win.c
        cdef Cards cards
        cdef uint64_t shown = 0
        cdef int place
        if s.hopeful == NULL:
            cards = deck[0]
            for place in range(deck.count):
                cards.kind[place] = rows.card[place][lane] & ~CORE_FLAG
            return self.decide(&cards)
        for place in range(deck.count):
            shown += plan.unit[rows.card[place][lane]].low
            s.shown[rows.gate[place][lane]] = shown
        s.plan = plan
        s.last_gate = rows.gate[deck.count - 1][lane]
        s.core_cards = plan.deck_core_cards
        s.index = plan.deck_index
        return run_clears(s)

    cdef int deepen(self, const Cards* cards) except -1 nogil:
        """Find `most` for a position known to be lost. Returns LOST, or UNDECIDED at a limit."""
        cdef State* s = &self.s
        s.plan = &self.for_most.c
        cdef int ceiling = min(fold(s, cards), cards.to_remove - 1)
        cdef int outcome = run_deepest(s, cards, ceiling, True)
        self.most = s.best
        return UNDECIDED if outcome == UNDECIDED else LOST

    cdef int poll(self, int work) except -1 nogil:
        """Count work done outside the search, as so many nodes, towards the next poll."""
        self.s.poll_at -= work
        return poll_if_due(&self.s)


cdef int fold(State* s, const Cards* cards) noexcept nogil:
    """Deal the cards out, cancelling free groups, to set `shown` and `freed`.

    Returns a ceiling: the cards removed if every core card that shows could be taken. Without a
    core that is exact. It stops where cards that only free groups could take fill the layout.
    """
    cdef const Packed* plan = s.plan
    cdef uint8_t seen[MAX_KINDS]
    cdef uint8_t gathered[MAX_CARDS + 1]
    cdef uint64_t shown = cards.reserve, shown_high = 0
    cdef int place, kind, group, gate = 0, freed = 0, core = 0, excess = -plan.scan.slots
    memset(seen, 0, sizeof(seen))
    memset(gathered, 0, sizeof(gathered))
    s.index = s.last_gate = s.freed[0] = 0
    s.shown[0], s.shown_high[0] = shown, 0
    for place in range(cards.count):
        kind = cards.kind[place]
        group = plan.group_of[kind][seen[kind]]
        seen[kind] += 1
        gathered[group] += group != 0
        freed += plan.group_size[kind] * (gathered[group] == plan.group_size[kind])
        core += plan.is_core[kind]
        shown += plan.unit[kind].low
        shown_high += plan.unit[kind].high
        s.index += plan.weight[kind]
        s.shown[gate], s.shown_high[gate] = shown, shown_high
        s.freed[gate] = freed
        s.last_gate = gate
        excess += 1
        if freed + core <= excess:
            break
        gate += excess - freed >= gate
    s.core_cards = core
    return freed + core + plan.parked[cards.reserve]


cdef inline int paced_core_cards(const State* s) noexcept nogil:
    """The most core cards that can go, as far as the plan's pace shows.

    Every move takes the same number of cards, and of the pacing kind. So after m moves, whichever
    they were, the layout holds a known number of that kind: too few or too many, and play ends.
    """
    cdef const Packed* plan = s.plan
    cdef int taken = 0, used = 0, showing
    cdef int most_showing = plan.scan.slots - (plan.pace_size - plan.pace_each)
    if not plan.pace_size:
        return s.core_cards
    while taken + plan.pace_size <= s.core_cards:
        showing = ((s.shown[min(taken, s.last_gate)] >> plan.pace_shift) & plan.pace_mask) - used
        if not plan.pace_each <= showing <= most_showing:
            break
        taken += plan.pace_size
        used += plan.pace_each
    return taken


cdef inline int run_clears(State* s) except -1 nogil:
    cdef size_t entry
    if s.undo_count > UNDO_SIZE:
        memcpy(s.hopeful, s.plan.clearable, s.plan.clearable_bytes)
    else:
        for entry in range(s.undo_count):
            flip_bit(s.hopeful, s.undo[entry])
    s.undo_count = 0
    if not has_bit(s.hopeful, s.index) or paced_core_cards(s) < s.core_cards:
        return LOST
    # Once every card shows, order no longer matters, so a clearable remainder is a win.
    s.sure_at = s.core_cards if s.keeps_line else min(s.last_gate, s.core_cards)
    return WON if s.sure_at == 0 else clears(s, 0, 0, s.index, 0)


cdef int clears(State* s, uint64_t taken, int count, uint32_t index, int depth) except -1 nogil:
    """The verdict after taking `count` core cards, short of `sure_at`, with a hopeful remainder."""
    cdef const Packed* plan = s.plan
    cdef const CoreMove* move
    cdef uint64_t fitting
    cdef uint32_t rest
    cdef int word, outcome
    if s.nodes >= s.look_at and out_of_limits(s):
        return UNDECIDED
    s.nodes += 1
    cdef uint64_t layout = s.shown[min(count, s.last_gate)] - taken
    for word in range(plan.words):
        fitting = fitting_moves(plan, layout, word)
        while fitting:
            move = &plan.moves[64 * word + lowest_bit(fitting)]
            fitting &= fitting - 1
            rest = index - move.index
            if not has_bit(s.hopeful, rest):
                continue
            s.line[depth] = move.action
            if count + move.size >= s.sure_at:
                s.line_length = depth + 1
                return WON
            outcome = clears(s, taken + move.counts.low, count + move.size, rest, depth + 1)
            if outcome != LOST:
                return outcome
    flip_bit(s.hopeful, index)
    if s.undo_count < UNDO_SIZE:
        s.undo[s.undo_count] = index
    s.undo_count += 1
    return LOST


cdef int run_deepest(State* s, const Cards* cards, int enough, bint even_less) except -1 nogil:
    """Search until a line removes `enough` cards, or if that is ruled out, `even_less`."""
    cdef int parked = s.plan.parked[cards.reserve]
    cdef int most_core = paced_core_cards(s)
    cdef int ceiling = most_core + s.freed[min(most_core, s.last_gate)] + parked
    s.best = -1
    s.line_length = 0
    if ceiling < enough and not even_less:
        return LOST
    s.enough = min(enough, ceiling)
    s.parked_at_start = parked
    table_clear(&s.table)
    return deepest(s, Counts(0, 0), 0, 0)


cdef int deepest(State* s, Counts taken, int count, int depth) except -1 nogil:
    """Raise `best` from this position. Returns WON once it is `enough`, LOST if it never is."""
    cdef const Packed* plan = s.plan
    cdef const CoreMove* move
    cdef uint64_t fitting
    cdef Counts after
    cdef int word, outcome, gate = min(count, s.last_gate)
    cdef uint64_t low = s.shown[gate] - taken.low, high = s.shown_high[gate] - taken.high
    cdef int parked = plan.parked[low & plan.reserve_mask]
    cdef int removed = count + s.freed[gate] + s.parked_at_start - parked
    if removed > s.best:
        s.best = removed
        if s.keeps_line:
            memcpy(s.line, s.path, depth * sizeof(uint16_t))
            s.line_length = depth
        if removed >= s.enough:
            return WON
    if s.nodes >= s.look_at and out_of_limits(s):
        return UNDECIDED
    s.nodes += 1
    for word in range(plan.words):
        fitting = fitting_moves(plan, low, word)
        fitting &= allowed_by(plan, plan.low_pieces, plan.piece_count, high, word)
        while fitting:
            move = &plan.moves[64 * word + lowest_bit(fitting)]
            fitting &= fitting - 1
            after.low = taken.low + move.counts.low
            after.high = taken.high + move.counts.high
            if table_has(&s.table, after):
                continue
            s.path[depth] = move.action
            outcome = deepest(s, after, count + move.size, depth + 1)
            if outcome != LOST:
                return outcome
    if depth:
        table_add(&s.table, taken)
    return LOST


cdef int out_of_limits(State* s) except -1 nogil:
    poll_if_due(s)
    s.look_at = min(s.stop_at, s.nodes + NODES_PER_LOOK)
    if s.nodes >= s.stop_at or (s.max_seconds and now() > s.deadline):
        s.look_at = s.nodes
        return True
    return False


cdef int poll_if_due(State* s) except -1 nogil:
    if s.nodes >= s.poll_at:
        s.poll_at = s.nodes + NODES_PER_LOOK
        if now() > s.polled + SECONDS_PER_POLL:
            with gil:
                check_stop()
            s.polled = now()
    return 0


cdef double now() noexcept nogil:
    cdef timespec time
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.tv_sec + 1e-9 * time.tv_nsec
