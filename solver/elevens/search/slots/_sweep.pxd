"""Decide every deal of a crowd in one sweep over all the positions of a game.

A position is the core cards taken, so the positions and the moves between them are the same in
every deal. Deals differ only in what has shown at each gate. A deal reaches a position if it
reaches one a move earlier, and had shown all the position's cards by then. For sets of deals,
each kept in a *cell*, that is one *step*:

    cell = (way | way | ...) & test & test & test

The *ways* are the cells of the earlier positions. Each *test* is the cell of the deals that had
shown the position's cards of a third of the kinds, which many positions share. _circuit.pyx lists
the steps. A sweep for a win leaves out the positions whose remainders do not divide.

Nothing is guessed or cut short, so a deal that does not reach a position cannot. This holds for
any game with no reserve, but pays only where there are few positions: about 8,500 in Eighteens.
"""

from libc.stdint cimport uint32_t

from elevens.rules._packed cimport MAX_CARDS
from elevens.search.slots._circuit cimport ALL_CELL, TESTS, CircuitData, Run
from elevens.search.slots._deal_sets cimport NO_DEALS, Deals, at_most, clear, count_card, has_lane
from elevens.search.slots._lookups cimport LookupData
from elevens.search.slots._types cimport ScanRows


cdef inline void sweep(
    Deals* cells, const CircuitData* circuit, const LookupData* lookups, const ScanRows* rows
) noexcept nogil:
    """Fill every cell."""
    cdef const uint32_t* inputs = circuit.inputs
    cdef Deals* out = cells + circuit.first_step
    cdef Run run
    cdef int number
    clear(cells, circuit.first_step)
    cells[<int>ALL_CELL] = ~NO_DEALS
    count_shown(cells, circuit, lookups, rows)
    for number in range(circuit.run_count):
        run = circuit.runs[number]
        take_steps(out, cells, inputs, run.ways, run.steps)
        out += run.steps
        inputs += (run.ways + TESTS) * run.steps


cdef inline void take_steps(
    Deals* out, const Deals* cells, const uint32_t* inputs, size_t ways, size_t steps
) noexcept nogil:
    cdef Deals found
    cdef size_t step, way
    for step in range(steps):
        found = cells[inputs[0]]
        for way in range(1, ways):
            found |= cells[inputs[way]]
        inputs += ways
        out[step] = found & cells[inputs[0]] & cells[inputs[1]] & cells[inputs[2]]
        inputs += <int>TESTS


cdef inline void count_shown(
    Deals* cells, const CircuitData* circuit, const LookupData* lookups, const ScanRows* rows
) noexcept nogil:
    """Set each gate's counters to the core cards that had shown there."""
    cdef Deals dealt[MAX_CARDS]
    cdef Deals shows
    cdef Deals* shown
    cdef int place, gate, n, gone, last_gate, core_cards = lookups.deck_core_cards
    clear(dealt, core_cards)
    for place in range(lookups.scan.cards):
        count_card(dealt, lookups, rows, place)
        # Only the last card of a gate matters. Unless it ends the deck, it fills the layout: so
        # many cards have gone, and all but the free ones are the gate's.
        gone = place + 1 - lookups.scan.slots
        last_gate = core_cards if place + 1 == lookups.scan.cards else min(gone, core_cards)
        # Break (the sweep: what has shown): `gone - lookups.deck_free_cards` -> `gone - 1`
        for gate in range(max(gone - lookups.deck_free_cards, 0), last_gate + 1):
            if circuit.shown[gate]:
                shows, shown = at_most(rows.gate[place], gate), cells + circuit.shown[gate]
                for n in range(core_cards):
                    shown[n] |= dealt[n] & shows


cdef inline int most_removed(
    const Deals* cells,
    const CircuitData* circuit,
    const LookupData* lookups,
    const ScanRows* rows,
    int lane,
) noexcept nogil:
    """The most cards removable from one swept deal: to take more core cards never frees fewer."""
    cdef int place, dealt = 0, taken = lookups.deck_core_cards
    while not has_lane(&cells[circuit.reached[taken]], lane):
        taken -= 1
    for place in range(lookups.scan.cards):
        dealt += rows.gate[place][lane] <= taken
    if dealt < lookups.scan.cards:
        return dealt - lookups.scan.slots  # the layout is full
    return taken + lookups.deck_free_cards
