"""Decide whole chunks of deals without the GIL."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int64_t, uint8_t, uint64_t

from elevens.cards._shuffle cimport shuffle
from elevens.search._lookups cimport Lookups
from elevens.search._scan cimport Scanner
from elevens.search._search cimport LOST, NOT_KNOWN, WON, Searcher, nodes_searched
from elevens.search._types cimport CORE_FLAG, LANES, TILE, Cards, ScanRules, load_cards


cdef struct Output:
    uint8_t* verdicts
    uint8_t* most  # NULL if not wanted
    uint8_t removed_in_a_win
    Py_ssize_t hardest
    int64_t most_nodes


def decide_rows(Searcher searcher not None, bytes rows not None, rules, bint wants_most):
    """The fields of `Verdicts`, for whole decks of kinds one after another."""
    cdef Cards cards
    cdef int size = len(rules.deck), goal = rules.goal
    cdef Py_ssize_t deal, count = len(rows) // size
    cdef const uint8_t* kinds = rows
    cdef int64_t before
    cdef Output out
    results = _prepare(&out, count, rules, wants_most)
    with nogil:
        for deal in range(count):
            load_cards(&cards, kinds + deal * size, size, 0, goal)
            before = nodes_searched(searcher)
            out.verdicts[deal] = searcher.decide(&cards, NULL)
            if wants_most:
                _add_most(searcher, &cards, &out, deal)
            _note_work(&out, deal, nodes_searched(searcher) - before)
            searcher.poll(4)
    return (*results, searcher.nodes, out.hardest, out.most_nodes)


def decide_numbers(
    Searcher searcher not None, uint64_t first, Py_ssize_t count, rules, bint wants_most, str form
):
    """The same for consecutive deal numbers, by the named form of the vector scan."""
    cdef bint may_win = searcher.for_a_win is not None
    cdef Lookups lookups = searcher.for_a_win if may_win else searcher.for_most
    cdef const ScanRules* scan = &lookups.c.scan
    cdef Cards cards
    load_cards(&cards, scan.deck, scan.cards, 0, rules.goal)
    cdef Scanner scanner = Scanner(lookups, form)
    cdef bint searches = may_win and scan.has_core
    cdef bint deepens = wants_most and searcher.for_most.c.scan.has_core  # else the scan knows it
    cdef uint8_t goal = cards.to_remove if may_win else 255  # above any ceiling
    cdef uint8_t* ceilings = scanner.ceilings
    cdef Py_ssize_t deal, start = 0
    cdef int lane, lanes, lanes_to_search
    cdef int64_t before
    cdef Output out
    results = _prepare(&out, count, rules, wants_most)
    with nogil:
        while start < count:
            lanes = min(LANES if scan.has_core else TILE, count - start)
            scanner.scan(first + start, lanes)
            _judge(out.verdicts + start, ceilings, lanes, goal)
            if wants_most and not deepens:
                _cap(out.most + start, ceilings, lanes, goal, out.removed_in_a_win)
            lanes_to_search = lanes if searches or deepens else 0
            for lane in range(lanes_to_search):
                deal, before = start + lane, nodes_searched(searcher)
                if searches and ceilings[lane] >= goal:
                    out.verdicts[deal] = searcher.decide_lane(&scanner.rows, lane, &cards)
                if deepens:
                    if out.verdicts[deal] == LOST:
                        _deal(&cards, scan, first + deal)
                    _add_most(searcher, &cards, &out, deal)
                _note_work(&out, deal, nodes_searched(searcher) - before)
            searcher.poll(lanes)
            start += lanes
    return (*results, searcher.nodes, out.hardest, out.most_nodes)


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


cdef inline void _judge(uint8_t* to, const uint8_t* ceilings, int n, uint8_t goal) noexcept nogil:
    """The verdicts of a game without a core. With one, only the losses are final."""
    cdef int lane
    for lane in range(n):
        to[lane] = WON if ceilings[lane] >= goal else LOST


cdef inline void _cap(
    uint8_t* to, const uint8_t* ceilings, int n, uint8_t goal, uint8_t in_a_win
) noexcept nogil:
    cdef int lane
    for lane in range(n):
        to[lane] = in_a_win if ceilings[lane] >= goal else ceilings[lane]


cdef inline void _deal(Cards* cards, const ScanRules* scan, uint64_t number) noexcept nogil:
    cdef int place
    for place in range(cards.count):
        cards.kind[place] = scan.deck[place] & ~CORE_FLAG
    shuffle(cards.kind, cards.count, &number)


cdef inline int _add_most(
    Searcher searcher, const Cards* cards, Output* out, Py_ssize_t deal
) except -1 nogil:
    out.most[deal] = out.removed_in_a_win if out.verdicts[deal] == WON else NOT_KNOWN
    if out.verdicts[deal] == LOST:
        out.most[deal] = searcher.most_removed(cards, NULL)
    return 0
