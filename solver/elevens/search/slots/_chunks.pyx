"""Decide whole chunks of deals without the GIL.

Each deal is scanned, which decides it unless the game has a core. Then it is played greedily. If
that does not win it, it is swept, or else searched. `Ways` says which of those are to be used.
"""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int64_t, uint8_t, uint64_t

from elevens.cards._shuffle cimport shuffle
from elevens.search._results cimport LOST, NOT_KNOWN, UNDECIDED, WON
from elevens.search.slots._crowd cimport Sweeper, play_greedily
from elevens.search.slots._lookups cimport Lookups
from elevens.search.slots._scan cimport Scanner
from elevens.search.slots._search cimport Searcher, nodes_searched
from elevens.search.slots._types cimport CORE_FLAG, CROWD, STRANGER, TILE, Cards, ScanDeals
from elevens.search.slots._types cimport ScanRules, load_cards


def decide_deals(Searcher searcher not None, deals, Py_ssize_t count, rules, wants_most, ways):
    """The fields of `Verdicts`.

    `deals` is the first of consecutive deal numbers, or card codes: one whole deck after another.
    """
    cdef Batch batch = Batch(searcher, deals, count, rules)
    verdicts = PyBytes_FromStringAndSize(NULL, count)
    most = PyBytes_FromStringAndSize(NULL, count) if wants_most else None
    batch.verdicts = <uint8_t*>PyBytes_AS_STRING(verdicts)
    batch.most = <uint8_t*>PyBytes_AS_STRING(most) if wants_most else NULL
    batch.find_verdicts(ways)
    if wants_most and searcher.for_most.c.scan.has_core:  # else the ceilings are exact
        batch.find_most(ways)
    return verdicts, most, searcher.nodes, batch.hardest, batch.most_nodes


@cython.final
cdef class Batch:
    cdef Searcher searcher
    cdef Py_ssize_t count
    cdef uint64_t first
    cdef const uint8_t* codes  # NULL for numbered deals
    cdef Cards cards  # of the deal being searched
    cdef uint8_t removed_in_a_win

    cdef uint8_t* verdicts
    cdef uint8_t* most  # NULL if not wanted
    cdef Py_ssize_t hardest
    cdef int64_t most_nodes

    def __cinit__(self, Searcher searcher, deals, Py_ssize_t count, rules):
        cdef const ScanRules* scan = &searcher.for_most.c.scan
        self.searcher, self.count, self.removed_in_a_win = searcher, count, rules.removed_in_a_win
        load_cards(&self.cards, scan.deck, scan.cards, 0, rules.goal)
        if not isinstance(deals, bytes):
            self.first = deals
        elif len(deals) == count * scan.cards:
            self.codes = <bytes>deals
        else:
            raise ValueError(f"the chunk does not hold whole decks of {rules.title}")

    cdef find_verdicts(self, ways):
        """Set every verdict, and take each lost deal's ceiling for its most removed."""
        cdef Searcher searcher = self.searcher
        cdef bint may_win = searcher.for_a_win is not None
        cdef Lookups lookups = searcher.for_a_win if may_win else searcher.for_most
        cdef Scanner scanner = Scanner(lookups, ways.form)
        cdef Sweeper sweeper = _sweeper(lookups, ways.win_circuit, ways, self.verdicts)
        cdef bint has_core = lookups.c.scan.has_core, is_wide = ways.is_wide
        cdef bint is_greedy = ways.is_greedy and lookups.c.greedy.moves
        cdef uint8_t goal = self.cards.to_remove if may_win else 255  # above any ceiling
        cdef const uint8_t* ceilings = scanner.rows.ceiling
        cdef uint8_t lanes[CROWD]
        cdef uint8_t* verdicts
        cdef ScanDeals some
        cdef Py_ssize_t start = 0
        cdef int n, undecided
        cdef int64_t before
        with nogil:
            while start < self.count:
                some = self.part(start, CROWD if has_core else TILE)
                verdicts = self.verdicts + start
                scanner.scan(&some)
                _judge(verdicts, ceilings, some.count, goal, UNDECIDED if has_core else WON)
                if self.most != NULL:
                    _cap(self.most + start, ceilings, some.count, goal, self.removed_in_a_win)
                if is_greedy:
                    play_greedily(verdicts, some.count, &lookups.c, scanner.rows, is_wide)
                undecided = _list_lanes(lanes, verdicts, some.count, UNDECIDED) if has_core else 0
                if sweeper is not None:
                    sweeper.add(scanner.rows, start, lanes, undecided)
                else:
                    for n in range(undecided):
                        before = nodes_searched(searcher)
                        verdicts[lanes[n]] = searcher.decide_lane(
                            scanner.rows, lanes[n], &self.cards
                        )
                        self.note_work(start + lanes[n], before)
                searcher.poll(some.count)
                start += some.count
            if sweeper is not None:
                sweeper.finish()

    cdef find_most(self, ways):
        """Set the most removed of the deals that are not won, in a game with a core."""
        cdef Searcher searcher = self.searcher
        cdef Scanner scanner = Scanner(searcher.for_most, ways.form)
        cdef Sweeper sweeper = _sweeper(searcher.for_most, ways.most_circuit, ways, self.most)
        cdef uint8_t lanes[CROWD]
        cdef ScanDeals some
        cdef Py_ssize_t deal, start = 0
        cdef int n, lost
        cdef int64_t before
        with nogil:
            for deal in range(self.count):
                self.most[deal] = self.removed_in_a_win if self.verdicts[deal] == WON else NOT_KNOWN
            while start < self.count:
                some = self.part(start, CROWD)
                lost = _list_lanes(lanes, self.verdicts + start, some.count, LOST)
                if lost and sweeper is not None:
                    scanner.scan(&some)
                    sweeper.add(scanner.rows, start, lanes, lost)
                else:
                    for n in range(lost):
                        deal, before = start + lanes[n], nodes_searched(searcher)
                        _deal(&self.cards, &searcher.for_most.c.scan, &some, lanes[n])
                        self.most[deal] = searcher.most_removed(&self.cards, NULL)
                        self.note_work(deal, before)
                searcher.poll(some.count)
                start += some.count
            if sweeper is not None:
                sweeper.finish()

    cdef inline ScanDeals part(self, Py_ssize_t start, int most) noexcept nogil:
        cdef ScanDeals some = ScanDeals(min(most, self.count - start), self.first + start, NULL)
        if self.codes != NULL:
            some.codes = self.codes + start * self.cards.count
        return some

    cdef inline void note_work(self, Py_ssize_t deal, int64_t nodes_before) noexcept nogil:
        cdef int64_t nodes = nodes_searched(self.searcher) - nodes_before
        if nodes > self.most_nodes:
            self.hardest, self.most_nodes = deal, nodes


cdef Sweeper _sweeper(Lookups lookups, circuit, ways, uint8_t* results):
    if circuit is None:
        return None
    cdef Sweeper sweeper = Sweeper(lookups, circuit, ways.is_wide)
    sweeper.results = results
    return sweeper


cdef inline void _judge(
    uint8_t* to, const uint8_t* ceilings, int n, uint8_t goal, uint8_t otherwise
) noexcept nogil:
    """A deal whose ceiling is below the goal is lost."""
    cdef int lane
    for lane in range(n):
        to[lane] = otherwise if ceilings[lane] >= goal else LOST


cdef inline void _cap(
    uint8_t* to, const uint8_t* ceilings, int n, uint8_t goal, uint8_t in_a_win
) noexcept nogil:
    cdef int lane
    for lane in range(n):
        to[lane] = in_a_win if ceilings[lane] >= goal else ceilings[lane]


cdef inline int _list_lanes(
    uint8_t* lanes, const uint8_t* verdicts, int n, uint8_t wanted
) noexcept nogil:
    """Each lane is written down, and overwritten unless wanted: a branch could not be foreseen."""
    cdef int lane, count = 0
    for lane in range(n):
        lanes[count] = lane
        count += verdicts[lane] == wanted
    return count


cdef inline int _deal(
    Cards* cards, const ScanRules* scan, const ScanDeals* deals, int lane
) except -1 nogil:
    cdef uint64_t number = deals.first + lane
    cdef int place, kind
    for place in range(cards.count):
        if deals.codes == NULL:
            kind = scan.deck[place]
        else:
            kind = scan.kind_of[deals.codes[lane * cards.count + place]]
        if kind == STRANGER:
            raise ValueError("a deal holds a card that is not of the game's deck")
        cards.kind[place] = kind & ~CORE_FLAG
    if deals.codes == NULL:
        shuffle(cards.kind, cards.count, &number)
    return 0
