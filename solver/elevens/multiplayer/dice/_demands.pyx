"""The chance that one seat is asked for more than so many tokens, in all, during one till.

*Row k* holds, for each size of till, the chance to pay more than k from just after the seat's own
throw. That throw either ends the till or costs a token, so a row needs only earlier rows. For
10,000 tokens the whole table would take 800 MB, so little of it is made and less is kept:

- A row ends at its *last* till, the first at which a twelve costs more than k. The till only grows
  and the allowance only shrinks, so all larger tills have the same chance.
- A low throw costs at most 9, and so looks back at most 9 rows. Those are kept whole.
- A twelve with t in the till looks back t rows, at the till 2t and no other. So each t has a *delay
  line*: a ring of t places, in which that one chance waits until it is wanted.
"""

cimport cython
from cpython.array cimport array, clone
from libc.string cimport memcpy

from elevens.running.threads import check_stop


cdef enum:
    DEAREST = 9  # the cost of the lowest throw
    KEPT = DEAREST + 1  # rows
    # Copies of a row's last chance, so that reading needs no test for its end: a later row is up to
    # KEPT tills longer, and looks DEAREST further.
    PADDING = KEPT + DEAREST


cdef inline double chance_to_cost(int tokens) noexcept nogil:
    """The chance of the low throw that lacks so many of eleven. A seven, which lacks 4, is 6/36."""
    return (6 - abs(tokens - 4)) / 36.0


cdef inline void pad(double* row, int last) noexcept nogil:
    cdef Py_ssize_t till
    for till in range(last + 1, last + 1 + PADDING):
        row[till] = row[last]


cdef array zeros(str kind, Py_ssize_t count):
    # Never empty: that has a null pointer, which `clone` would pass to memset.
    return clone(array(kind), max(count, 1), True)


@cython.final
cdef class _Rows:
    """What is kept of the rows so far."""

    cdef list memory  # the arrays that the pointers below point into
    cdef int most, top, stride
    cdef const int* twelve  # by till: its cost
    cdef int* line_start  # by till: where its delay line starts in `lines`
    cdef int* last  # by row: its last till
    cdef double* at_last  # by row: the chance at that till
    cdef double* recent  # row k is at k % KEPT
    cdef double* lines

    def __cinit__(self, list twelves, int most):
        self.most, self.top, self.stride = most, len(twelves) - 1, len(twelves) + PADDING
        starts = [0]
        for till, cost in enumerate(twelves):
            # The first row that reaches past the grown till is the cost of a twelve there.
            is_used = till + cost < self.top and twelves[till + cost] + cost <= most
            starts.append(starts[till] + (cost if is_used else 0))
        self.memory = [array("i", twelves), array("i", starts), zeros("i", most + 1)]
        self.memory += [zeros("d", size) for size in (most + 1, KEPT * self.stride, max(starts))]
        self.twelve = (<array>self.memory[0]).data.as_ints
        self.line_start = (<array>self.memory[1]).data.as_ints
        self.last = (<array>self.memory[2]).data.as_ints
        self.at_last = (<array>self.memory[3]).data.as_doubles
        self.recent = (<array>self.memory[4]).data.as_doubles
        self.lines = (<array>self.memory[5]).data.as_doubles

    cdef void before_own_throw(self, double* chances, int allowed, int last) noexcept nogil:
        """Fill in the chances when the seat is about to throw, and may still pay `allowed`."""
        cdef Py_ssize_t till, cost
        cdef const double* earlier
        for till in range(last + 1):
            chances[till] = self.after_twelve(till, allowed) * (1 / 36.0)
        for cost in range(1, DEAREST + 1):
            if cost > allowed:
                for till in range(last + 1):
                    chances[till] += chance_to_cost(cost)
            else:
                earlier = self.recent + (allowed - cost) % KEPT * self.stride
                for till in range(last + 1):
                    chances[till] += chance_to_cost(cost) * earlier[till + cost]
        pad(chances, last)

    cdef inline double after_twelve(self, int till, int allowed) noexcept nogil:
        cdef int cost = self.twelve[till]
        if cost > allowed:
            return 1
        if till + cost >= self.last[allowed - cost]:
            return self.at_last[allowed - cost]
        return self.lines[self.line_start[till] + allowed % cost]

    cdef void keep(self, const double* row, int allowed, int last) noexcept nogil:
        """Note what later rows will ask of this one."""
        cdef double* copy = self.recent + allowed % KEPT * self.stride
        cdef int till, cost
        memcpy(copy, row, (last + 1 + PADDING) * sizeof(double))
        self.last[allowed], self.at_last[allowed] = last, row[last]
        for till in range(last):
            cost = self.twelve[till]
            if till + cost >= last or allowed + cost > self.most:
                break
            assert self.line_start[till + 1] - self.line_start[till] == cost
            self.lines[self.line_start[till] + allowed % cost] = row[till + cost]


cdef void before_other_throw(
    double* chances, const double* after, const int* twelve, int last
) noexcept nogil:
    """Fill in the chances one throw earlier, which is another seat's and only grows the till."""
    cdef Py_ssize_t till, cost
    cdef double chance
    for till in range(last + 1):  # apart from the twelves, so that it compiles to vectors
        chance = 0
        for cost in range(1, DEAREST + 1):
            chance += chance_to_cost(cost) * after[till + cost]
        chances[till] = chance
    for till in range(last + 1):
        chances[till] += after[min(till + twelve[till], last)] * (1 / 36.0)
    pad(chances, last)


def chances_to_pay_more(list twelves not None, int players, int most):
    """For each number of tokens from 0 to `most`, by seat, the chance to pay more for throws.

    `twelves[t]` is the cost of a twelve with t tokens in the till; the last stands for all larger
    tills.
    """
    if not twelves or players < 1 or most < 0 or min(twelves) < 1 or twelves != sorted(twelves):
        raise ValueError("not a table of Eleven up")
    cdef _Rows rows = _Rows(twelves, most)
    cdef int stride = rows.stride, last = 0, allowed, seat
    cdef array waits = zeros("d", players * stride)  # by the throws before the seat's own
    cdef double* wait = waits.data.as_doubles
    chances = []
    for allowed in range(most + 1):
        check_stop()
        with nogil:
            while last < rows.top and rows.twelve[last] <= allowed:
                last += 1
            rows.before_own_throw(wait, allowed, last)
            for seat in range(1, players):
                before_other_throw(
                    wait + seat * stride, wait + (seat - 1) * stride, rows.twelve, last
                )
            rows.keep(wait + (players - 1) * stride, allowed, last)
        chances.append([wait[seat * stride + min(players, last)] for seat in range(players)])
    return chances
