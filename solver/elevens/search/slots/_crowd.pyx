"""The two ways to work on a crowd of scanned deals: greedy play, and the sweep."""

cimport cython
from libc.stdint cimport uint8_t

from elevens.search._results cimport LOST, UNDECIDED, WON
from elevens.search.slots._circuit cimport CircuitData
from elevens.search.slots._deal_sets cimport SET_BYTES, Deals, spread
from elevens.search.slots._greedy cimport Outcome, play
from elevens.search.slots._sweep cimport most_removed, sweep


# Two functions at the end of this file are compiled for AVX2, with all that they call.
cdef extern from *:
    """
    #undef CYTHON_INLINE
    #define CYTHON_INLINE inline __attribute__((always_inline))
    #ifdef __x86_64__
    #define WIDE __attribute__((target("avx2")))
    WIDE static void wide_play(void *, const void *, const void *);
    WIDE static void wide_sweep(void *, const void *, const void *, const void *);
    #endif
    """


cdef void play_greedily(
    uint8_t* verdicts, int count, const LookupData* lookups, const ScanRows* rows, bint is_wide
) noexcept nogil:
    """Settle the undecided deals that greedy play wins, or shows to be lost."""
    cdef Outcome outcome
    cdef uint8_t is_won[CROWD]
    cdef uint8_t is_lost[CROWD]
    cdef uint8_t found
    cdef int lane
    if is_wide:
        wide_play(&outcome, lookups, rows)
    else:
        play(&outcome, lookups, rows)
    spread(is_won, outcome.won)
    spread(is_lost, outcome.lost)
    for lane in range(count):
        found = WON if is_won[lane] else UNDECIDED
        verdicts[lane] = LOST if is_lost[lane] | (verdicts[lane] == LOST) else found


@cython.final
cdef class Sweeper:
    """One thread's sweeps. Each costs as much for few deals as for many, so they are gathered."""

    def __cinit__(self, Lookups lookups not None, Circuit circuit not None, bint is_wide):
        self.lookups, self.circuit, self.is_wide = lookups, circuit, is_wide
        self.for_a_win = lookups.game.compiled.for_a_win
        self.cells = Aligned(circuit.c.cells * SET_BYTES)
        self.memory_for_rows = Aligned(sizeof(ScanRows))
        self.rows = <ScanRows*>self.memory_for_rows.start

    cdef void add(
        self, const ScanRows* rows, Py_ssize_t first, const uint8_t* lanes, int count
    ) noexcept nogil:
        """Take these lanes of a scan that began at the `first` deal. Results come by `finish`."""
        cdef bint is_whole = count == CROWD and not self.waiting  # it needs no gathering
        cdef int n
        for n in range(count):
            if not is_whole:
                _copy_lane(self.rows, self.waiting, rows, lanes[n], self.lookups.c.scan.cards)
            self.deal[self.waiting] = first + lanes[n]
            self.waiting += 1
            if self.waiting == CROWD:
                self.flush(rows if is_whole else self.rows)

    cdef void finish(self) noexcept nogil:
        if self.waiting:
            self.flush(self.rows)

    cdef void flush(self, const ScanRows* rows) noexcept nogil:
        """Sweep the deals that wait, whose rows these are, and note their results."""
        cdef const LookupData* lookups = &self.lookups.c
        cdef const CircuitData* circuit = &self.circuit.c
        cdef Deals* cells = <Deals*>self.cells.start
        cdef uint8_t found[CROWD]
        cdef int lane
        if self.is_wide:
            wide_sweep(cells, circuit, lookups, rows)
        else:
            sweep(cells, circuit, lookups, rows)
        if self.for_a_win:
            assert <int>LOST == 0 and <int>WON == 1
            spread(found, cells[circuit.reached[lookups.deck_core_cards]])
        else:
            for lane in range(self.waiting):
                found[lane] = most_removed(cells, circuit, lookups, rows, lane)
        for lane in range(self.waiting):
            self.results[self.deal[lane]] = found[lane]
        self.waiting = 0


cdef inline void _copy_lane(
    ScanRows* to, size_t to_lane, const ScanRows* rows, size_t lane, size_t cards
) noexcept nogil:
    cdef size_t four, place
    for four in range(0, cards, 4):  # which divides every deck, and lets the inner loop be unrolled
        for place in range(4):
            to.card[four + place][to_lane] = rows.card[four + place][lane]
            to.gate[four + place][to_lane] = rows.gate[four + place][lane]


cdef void wide_play "wide_play"(
    void* outcome, const void* lookups, const void* rows
) noexcept nogil:
    play(<Outcome*>outcome, <const LookupData*>lookups, <const ScanRows*>rows)


cdef void wide_sweep "wide_sweep"(
    void* cells, const void* circuit, const void* lookups, const void* rows
) noexcept nogil:
    sweep(<Deals*>cells, <const CircuitData*>circuit, <const LookupData*>lookups, <ScanRows*>rows)
