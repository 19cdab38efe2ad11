"""Decide whole chunks of deals without the GIL."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from elevens.cards._shuffle cimport shuffle
from elevens.search._packed cimport Packed
from elevens.search._scan cimport Scanner
from elevens.search._search cimport LOST, UNDECIDED, WON, Searcher
from elevens.search._types cimport CORE_FLAG, LANES, TILE, Cards


cdef enum:
    NOT_KNOWN = 255  # as in results.py


cdef struct Output:
    uint8_t* verdicts
    uint8_t* most  # NULL if not wanted
    uint8_t removed_in_a_win
    Py_ssize_t hardest
    int64_t most_nodes


def decide_rows(Searcher searcher not None, bytes rows not None, rules, bint wants_most):
    """The fields of `Verdicts`, for whole decks of kinds one after another."""
    cdef Cards cards = _whole_deck(rules)
    cdef Py_ssize_t deal, count = len(rows) // cards.count
    cdef const uint8_t* kinds = rows
    cdef int64_t before
    cdef Output out
    results = _prepare(&out, count, rules, wants_most)
    with nogil:
        for deal in range(count):
            memcpy(cards.kind, kinds + deal * cards.count, cards.count)
            before = searcher.s.nodes
            searcher.start_clock()
            out.verdicts[deal] = searcher.decide(&cards)
            if wants_most:
                _add_most(searcher, &cards, &out, deal)
            _note_work(&out, deal, searcher.s.nodes - before)
            searcher.poll(4)
    return (*results, searcher.s.nodes, out.hardest, out.most_nodes)


def decide_numbers(
    Searcher searcher not None, uint64_t first, Py_ssize_t count, rules, bint wants_most, str form
):
    """The same for consecutive deal numbers, by the named form of the vector scan."""
    cdef Cards cards = _whole_deck(rules)
    cdef bint may_win = searcher.for_a_win is not None
    cdef const Packed* plan = &searcher.for_a_win.c if may_win else &searcher.for_most.c
    cdef Scanner scanner = Scanner(searcher.for_a_win if may_win else searcher.for_most, form)
    cdef bint searches = may_win and plan.scan.has_core
    cdef bint deepens = wants_most and searcher.for_most.c.scan.has_core  # else the scan knows it
    cdef uint8_t goal = cards.to_remove if may_win else NOT_KNOWN
    cdef uint8_t* ceilings = scanner.ceilings
    cdef Py_ssize_t deal, start = 0
    cdef int lane, lanes
    cdef int64_t before
    cdef Output out
    results = _prepare(&out, count, rules, wants_most)
    with nogil:
        while start < count:
            lanes = min(LANES if plan.scan.has_core else TILE, count - start)
            scanner.scan(first + start, lanes)
            _compare(out.verdicts + start, ceilings, lanes, goal)
            if wants_most and not deepens:
                _cap(out.most + start, ceilings, lanes, goal, out.removed_in_a_win)
            for lane in range(lanes if searches or deepens else 0):
                deal, before = start + lane, searcher.s.nodes
                if searches and out.verdicts[deal] == WON:  # so far, only not ruled out
                    searcher.start_clock()
                    out.verdicts[deal] = searcher.decide_lane(&scanner.rows, lane, &cards)
                if deepens:
                    if out.verdicts[deal] == LOST:
                        _deal(&cards, plan, first + deal)
                    _add_most(searcher, &cards, &out, deal)
                _note_work(&out, deal, searcher.s.nodes - before)
            searcher.poll(lanes)
            start += lanes
    return (*results, searcher.s.nodes, out.hardest, out.most_nodes)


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
    out.hardest = out.most_nodes = 0
    return verdicts, most


cdef inline void _note_work(Output* out, Py_ssize_t deal, int64_t nodes) noexcept nogil:
    if nodes > out.most_nodes:
        out.hardest, out.most_nodes = deal, nodes


cdef inline void _compare(uint8_t* to, const uint8_t* ceilings, int n, uint8_t goal) noexcept nogil:
    cdef int lane
    for lane in range(n):
        to[lane] = ceilings[lane] >= goal


cdef inline void _cap(
    uint8_t* to, const uint8_t* ceilings, int n, uint8_t goal, uint8_t in_a_win
) noexcept nogil:
    cdef int lane
    for lane in range(n):
        to[lane] = in_a_win if ceilings[lane] >= goal else ceilings[lane]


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
