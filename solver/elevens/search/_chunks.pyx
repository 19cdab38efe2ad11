"""Decide whole chunks of deals without the GIL."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from elevens.deals._shuffle cimport shuffle
from elevens.search._packed cimport Packed
from elevens.search._search cimport LOST, UNDECIDED, WON, Searcher
from elevens.search._types cimport CORE_FLAG, LANES, Cards, ScanRows, ScanRules


cdef extern from "scan.h":
    ctypedef void (*scan_function)(const ScanRules*, uint64_t, ScanRows*) noexcept nogil
    scan_function find_scan(const char* name)


cdef enum:
    NOT_KNOWN = 255  # as in results.py


cdef struct Output:
    uint8_t* verdicts
    uint8_t* most  # NULL if not wanted
    uint8_t removed_in_a_win


def can_scan(str form not None):
    """Whether this processor can run the named form of the vector scan."""
    return find_scan(form.encode()) != NULL


def decide_rows(Searcher searcher not None, bytes rows not None, rules, bint wants_most):
    """The verdicts, and the most removed or None, of whole decks of kinds one after another."""
    cdef Cards cards = _whole_deck(rules)
    cdef Py_ssize_t deal, count = len(rows) // cards.count
    cdef const uint8_t* kinds = rows
    cdef Output out
    results = _prepare(&out, count, rules, wants_most)
    with nogil:
        for deal in range(count):
            memcpy(cards.kind, kinds + deal * cards.count, cards.count)
            searcher.start_clock()
            out.verdicts[deal] = searcher.decide(&cards)
            if wants_most:
                _add_most(searcher, &cards, &out, deal)
            searcher.poll(4)
    return results


def decide_numbers(
    Searcher searcher not None, uint64_t first, Py_ssize_t count, rules, bint wants_most, str form
):
    """The same for consecutive deal numbers, by the named form of the vector scan."""
    cdef Cards cards = _whole_deck(rules)
    cdef scan_function scan = find_scan(form.encode())
    cdef bint may_win = searcher.for_a_win is not None
    cdef const Packed* plan = &searcher.for_a_win.c if may_win else &searcher.for_most.c
    cdef bint searches = plan.scan.has_core
    cdef bint ceiling_is_most = wants_most and not searcher.for_most.c.scan.has_core
    cdef uint8_t goal = cards.to_remove
    cdef Py_ssize_t block, start
    cdef int lane, lanes
    cdef ScanRows rows
    cdef Output out
    if scan == NULL:
        raise ValueError(form)
    results = _prepare(&out, count, rules, wants_most)
    with nogil:
        for block in range((count + LANES - 1) // LANES):
            start = block * LANES
            lanes = min(LANES, count - start)
            scan(&plan.scan, first + start, &rows)
            _compare(out.verdicts + start, &rows, lanes, goal if may_win else NOT_KNOWN)
            if searches:
                for lane in range(lanes):
                    if out.verdicts[start + lane] == WON:
                        searcher.start_clock()
                        out.verdicts[start + lane] = searcher.decide_lane(&rows, lane, &cards)
            if ceiling_is_most:
                _cap(out.most + start, &rows, lanes, goal, out.removed_in_a_win)
            elif wants_most:
                for lane in range(lanes):
                    if out.verdicts[start + lane] == LOST:
                        _deal(&cards, plan, first + start + lane)
                    _add_most(searcher, &cards, &out, start + lane)
            searcher.poll(LANES)
    return results


cdef Cards _whole_deck(rules) except *:
    cdef Cards cards
    cards.count = len(rules.deck)
    cards.reserve = 0
    cards.to_remove = rules.goal
    return cards


cdef tuple _prepare(Output* out, Py_ssize_t count, rules, bint wants_most):
    verdicts = PyBytes_FromStringAndSize(NULL, count)
    most = PyBytes_FromStringAndSize(NULL, count) if wants_most else None
    out.verdicts = <uint8_t*>PyBytes_AS_STRING(verdicts)
    out.most = <uint8_t*>PyBytes_AS_STRING(most) if wants_most else NULL
    out.removed_in_a_win = rules.removed_in_a_win
    return verdicts, most


cdef inline void _compare(uint8_t* to, const ScanRows* rows, int n, uint8_t goal) noexcept nogil:
    cdef int lane
    for lane in range(n):
        to[lane] = rows.ceiling[lane] >= goal


cdef inline void _cap(
    uint8_t* to, const ScanRows* rows, int n, uint8_t goal, uint8_t in_a_win
) noexcept nogil:
    cdef int lane
    for lane in range(n):
        to[lane] = in_a_win if rows.ceiling[lane] >= goal else rows.ceiling[lane]


cdef inline void _deal(Cards* cards, const Packed* plan, uint64_t number) noexcept nogil:
    cdef int place
    for place in range(cards.count):
        cards.kind[place] = plan.scan.deck[place] & ~CORE_FLAG
    shuffle(cards.kind, cards.count, &number)


cdef inline int _add_most(
    Searcher searcher, const Cards* cards, Output* out, Py_ssize_t deal
) except -1 nogil:
    out.most[deal] = out.removed_in_a_win if out.verdicts[deal] == WON else NOT_KNOWN
    if out.verdicts[deal] == LOST:
        searcher.start_clock()
        if searcher.deepen(cards) != UNDECIDED:
            out.most[deal] = searcher.most
    return 0
