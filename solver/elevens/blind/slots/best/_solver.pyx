"""Solve one remainder, whose full layouts have been offered every move. For each layer, downward:

1. *Draw a core card.* In a case that leaves a slot empty, a layout is worth the mean of what the
   next card makes of it. A core card leads to the same case, in the layer above.
2. *Draw a side card.* That leads to another case of the same layout. If no card is left, the game
   is won: every card is in sight, and the remainder divides.
3. *Offer.* Put a group back: that is a full layout of a larger remainder, from which a move leads
   here. It keeps the greater of this chance and the one that it has.
"""

cimport cython
from cpython.pythread cimport WAIT_LOCK, PyThread_acquire_lock, PyThread_release_lock
from libc.stdint cimport uint16_t, uintptr_t
from libc.stdlib cimport free, malloc

from elevens.blind.slots.best._asked cimport Asked, Question
from elevens.blind.slots.best._layouts cimport HalfData, Layouts, LayoutsData, block_start
from elevens.blind.slots.best._rows cimport CERTAIN, MOST_CASES, MOST_LANES
from elevens.blind.slots.best._rows cimport CoreDraw, Loops, Offering
from elevens.blind.slots.best._rows cimport SideDraw, Step, Unfilled, loops_within
from elevens.rules._packed cimport MAX_CARDS

LANES = MOST_LANES

cdef enum:
    ROWS_IN_CACHE = 4 * MOST_LANES  # side cards are drawn for so many rows, while they are at hand


# A group, and the larger remainder that it is taken from.
cdef struct Earlier:
    LayoutsData* layouts
    int size, in_first, first_code, second_code


cdef struct Work:
    Loops loops
    const LayoutsData* layouts
    int slots
    # By layer, how many cases fit beside it. Cases are in order of the slots that they take, so
    # those that fit beside a layer but not the next are those that fill it.
    int fitting[2 * MAX_CARDS + 2]
    Unfilled cases[MOST_CASES]  # all of them, in the order to work them out
    int side_unseen[MOST_CASES]  # in the same order
    int case_count
    float* chances  # of the layer in hand
    uint16_t* rounded  # the same
    float* fuller  # of the layer above it
    int* line_places
    int* column_places


@cython.final
cdef class Solver:
    """Room to solve any remainder of the plan. One thread at a time.

    `lanes` narrows the vectors, so that tests can compare the widths.
    """

    cdef Work work
    cdef list memory
    cdef int largest  # cards in a group

    def __cinit__(self, plan, int lanes=MOST_LANES):
        cdef Work* w = &self.work
        w.loops, w.slots = loops_within(lanes), plan.slots
        for layer in range(2 * MAX_CARDS + 2):
            w.fitting[layer] = plan.cases.fitting(layer)
        self.largest = max(map(sum, plan.groups))
        self.memory = []
        self._set_cases(plan.cases.draws())
        lanes_in_all = _padded(plan.widest_layer) * _padded(w.fitting[0])
        w.chances = <float*>self._allocate(lanes_in_all * sizeof(float))
        w.fuller = <float*>self._allocate(lanes_in_all * sizeof(float))
        w.rounded = <uint16_t*>self._allocate(lanes_in_all * sizeof(uint16_t))
        w.line_places = <int*>self._allocate(plan.widest_layer * sizeof(int))
        w.column_places = <int*>self._allocate(plan.widest_layer * sizeof(int))

    cdef void _set_cases(self, list draws) except *:
        cdef Step* steps
        cdef int place, n
        assert len(draws) <= MOST_CASES
        self.work.case_count = len(draws)
        for place, (number, unseen, leads) in enumerate(draws):
            steps = <Step*>self._allocate(len(leads) * sizeof(Step))
            for n, (after, cards) in enumerate(leads.items()):
                steps[n] = Step(after, cards)
            self.work.cases[place] = Unfilled(number, len(leads), steps, 0)
            self.work.side_unseen[place] = unseen

    cdef void* _allocate(self, size_t size) except NULL:
        """Zeroed memory that starts a cache line."""
        cdef bytearray block = bytearray(size + 64)
        self.memory.append(block)
        return <void*>((<uintptr_t><char*>block + 63) & ~<uintptr_t>63)

    def solve(self, Layouts layouts not None, list earlier, Asked asked, int number):
        """Offer the remainder's chances to the `earlier` ones, and answer what is asked about it.

        `earlier` pairs the Layouts of each larger remainder with the group that leads here: its
        size, its cards in the first half, and its two codes.
        """
        cdef Work* w = &self.work
        cdef int layer, n, count = len(earlier)
        cdef int highest = min(w.slots, layouts.c.first.cards + layouts.c.second.cards)
        cdef Earlier* moves = <Earlier*>malloc((count + 1) * sizeof(Earlier))
        if moves == NULL:
            raise MemoryError("no room for the sweep")
        try:
            for n, (larger, group) in enumerate(earlier):
                moves[n].layouts = &(<Layouts?>larger).c
                moves[n].size, moves[n].in_first, moves[n].first_code, moves[n].second_code = group
            w.layouts = &layouts.c
            with nogil:
                for layer in range(highest, self._lowest(asked, number) - 1, -1):
                    w.chances, w.fuller = w.fuller, w.chances
                    _draw(w, layer, layer == highest)
                    _answer(w, layer, asked, number)
                    for n in range(count):
                        _offer(w, layer, &moves[n])
        finally:
            free(moves)

    cdef int _lowest(self, Asked asked, int number) noexcept nogil:
        """The lowest layer that a move can leave, or that is asked about."""
        cdef int layer = 0
        while layer < self.work.slots and not asked.lists[number, layer]:
            # Break (best blind: the lowest layer): `self.largest + 1]` -> `self.largest]`
            if self.work.fitting[layer + self.largest + 1] < self.work.fitting[0]:
                break
            layer += 1
        return layer


cdef inline int _padded(int cases) noexcept nogil:
    return (cases + MOST_LANES - 1) // MOST_LANES * MOST_LANES


cdef void _draw(Work* w, int layer, bint is_highest) noexcept nogil:
    cdef const LayoutsData* of = w.layouts
    cdef const HalfData* first = of.first
    cdef const HalfData* second = of.second
    cdef int in_first, in_second, line, kind
    cdef size_t row
    cdef const Step* steps
    cdef CoreDraw job
    cdef Unfilled unfilled[MOST_CASES]
    cdef SideDraw side = _side_draw(w, layer, unfilled)
    job.unfilled = w.fitting[layer + 1]
    job.filled = w.fitting[layer] - job.unfilled
    job.stride, job.fuller_stride = _padded(w.fitting[layer]), _padded(job.unfilled)
    for in_first in range(max(0, layer - second.cards), min(layer, first.cards) + 1):
        in_second = layer - in_first
        job.columns = second.count[in_second]
        job.steps = second.steps + second.first[in_second] * second.kinds
        job.step_count = 0 if is_highest or in_second == second.cards else second.kinds
        for line in range(first.count[in_first]):
            row = block_start(of, layer, in_first) + line * job.columns
            job.out, job.full = w.chances + row * job.stride, of.full[layer] + row * job.filled
            job.line_count = 0
            if not is_highest:
                row = block_start(of, layer + 1, in_first) + line * second.count[in_second + 1]
                job.wider = w.fuller + row * job.fuller_stride
                steps = first.steps + (first.first[in_first] + line) * first.kinds
                for kind in range(first.kinds):
                    if steps[kind].cards:
                        row = block_start(of, layer + 1, in_first + 1)
                        row += steps[kind].rank * job.columns
                        job.lines[job.line_count] = w.fuller + row * job.fuller_stride
                        job.line_cards[job.line_count] = steps[kind].cards
                        job.line_count += 1
            w.loops.draw_core(&job)
            side.rows += job.columns
            if side.rows >= ROWS_IN_CACHE:
                _draw_side(w, &side, side.rows - side.rows % MOST_LANES)
    _draw_side(w, &side, side.rows)


cdef SideDraw _side_draw(Work* w, int layer, Unfilled* unfilled) noexcept nogil:
    """The layer's job, with no rows ready yet."""
    cdef int n, stock, count = 0
    for n in range(w.case_count):
        if w.cases[n].number < w.fitting[layer + 1]:
            stock = w.layouts.first.cards + w.layouts.second.cards - layer + w.side_unseen[n]
            unfilled[count] = w.cases[n]
            unfilled[count].share = <float>1 / stock if stock else 0
            count += 1
    return SideDraw(
        chances=w.chances, rounded=w.rounded, rows=0, stride=_padded(w.fitting[layer]),
        cases=w.fitting[layer], unfilled_count=count, unfilled=unfilled,
    )


cdef inline void _draw_side(Work* w, SideDraw* ready, int rows) noexcept nogil:
    """Finish so many of the rows that are ready, and move on past them."""
    cdef int others = ready.rows - rows
    ready.rows = rows
    w.loops.draw_side(ready)
    ready.chances += rows * ready.stride
    ready.rounded += rows * ready.stride
    ready.rows = others


cdef void _offer(Work* w, int layer, const Earlier* move) noexcept nogil:
    cdef const LayoutsData* of = w.layouts
    cdef LayoutsData* larger = move.layouts
    cdef int in_first, in_second, line_length, full_layer = layer + move.size
    cdef int first_case = w.fitting[full_layer + 1]
    cdef size_t row
    cdef Offering job
    job.cases, job.stride = w.fitting[full_layer] - first_case, _padded(w.fitting[layer])
    job.line_places, job.column_places = w.line_places, w.column_places
    if not job.cases:
        return
    PyThread_acquire_lock(larger.lock, WAIT_LOCK)
    for in_first in range(max(0, layer - of.second.cards), min(layer, of.first.cards) + 1):
        in_second = layer - in_first
        line_length = job.cases * larger.second.count[in_second + move.size - move.in_first]
        job.lines = _places(
            of.first, in_first, move.first_code, larger.first, line_length, w.line_places
        )
        job.columns = _places(
            of.second, in_second, move.second_code, larger.second, job.cases, w.column_places
        )
        row = block_start(of, layer, in_first)
        job.offered = w.rounded + row * job.stride + first_case
        row = block_start(larger, full_layer, in_first + move.in_first)
        job.full = larger.full[full_layer] + row * job.cases
        w.loops.offer(&job)
    PyThread_release_lock(larger.lock)


cdef inline int _places(
    const HalfData* half, int size, int added, const HalfData* larger, int length, int* places
) noexcept nogil:
    """Where each half of this size lies in the larger one once cards are added; and how many."""
    cdef const uint16_t* codes = half.codes + half.first[size]
    cdef int rank, count = half.count[size]
    for rank in range(count):
        places[rank] = larger.ranks[codes[rank] + added] * length
    return count


cdef void _answer(Work* w, int layer, Asked asked, int number) noexcept nogil:
    cdef const LayoutsData* of = w.layouts
    cdef int link = asked.lists[number, layer]
    cdef const Question* question
    cdef size_t row
    cdef float chance
    while link:
        question = &asked.questions[link - 1]
        assert question.case < w.fitting[layer]
        row = block_start(of, layer, question.in_first) + of.second.ranks[question.second_code]
        row += of.first.ranks[question.first_code] * of.second.count[layer - question.in_first]
        chance = w.chances[row * _padded(w.fitting[layer]) + question.case] / <float>CERTAIN
        asked.answers[link - 1] = min(chance, 1)
        link = question.next
