"""The chance that one seat is asked for more than so many tokens, in all, during one till."""

from cpython.array cimport array, clone

from elevens.running.threads import check_stop


cdef inline double after_throw(
    const double* later, int till, int top, int twelve, int allowed, int stride
) noexcept nogil:
    """The mean of `later` over the throws that leave the till in play.

    A `stride` marks the seat's own throw: each token paid moves one row back in `later`, and
    paying more than is `allowed` is the event itself.
    """
    cdef int total, paid
    cdef double chance = 0
    for total in range(2, 13):
        paid = twelve if total == 12 else 11 - total
        if total == 11:
            continue
        if stride and paid > allowed:
            chance += 6 - abs(total - 7)
        else:
            chance += (6 - abs(total - 7)) * later[min(till + paid, top) - paid * stride]
    return chance / 36


def chances_to_pay_more(list twelves not None, int players, int most):
    """For each number of tokens from 0 to `most`, by seat, the chance to pay more for throws.

    `twelves[t]` is the cost of a twelve with t tokens in the till; the last stands for all larger
    tills. Working backwards, row k holds for each till the chance to pay more than k from just
    after the seat's own throw. That throw either ends the till or costs a token, so a row needs
    only earlier rows.
    """
    cdef int size = len(twelves), top = size - 1, allowed, seat, till
    if size < 1 or players < 1 or most < 0 or min(twelves) < 1:
        raise ValueError("not a table of Eleven up")
    cdef array costs = array("i", twelves)
    cdef array table = clone(array("d"), (<Py_ssize_t>most + 1) * size, True)
    cdef array waits = clone(table, players * size, True)  # by the throws before the seat's own
    cdef double* wait = waits.data.as_doubles
    cdef double* row = table.data.as_doubles
    cdef const int* twelve = costs.data.as_ints
    chances = []
    for allowed in range(most + 1):
        check_stop()
        with nogil:
            for till in range(size):
                wait[till] = after_throw(row, till, top, twelve[till], allowed, size)
            for seat in range(1, players):
                for till in range(size):
                    wait[seat * size + till] = after_throw(
                        wait + (seat - 1) * size, till, top, twelve[till], 0, 0
                    )
            for till in range(size):
                row[till] = wait[(players - 1) * size + till]
            row += size
        chances.append([wait[seat * size + min(players, top)] for seat in range(players)])
    return chances
