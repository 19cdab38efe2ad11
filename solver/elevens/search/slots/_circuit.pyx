"""List a game's positions, and turn the moves between them into the steps of a sweep."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from elevens.rules._packed cimport MAX_LEGAL, pop_move
from elevens.search.slots._lookups cimport LookupData, Lookups, MoveDelta, allowed_by_low, has_bit
from elevens.search.slots._lookups cimport count_of, weigh

from array import array
from collections import defaultdict
from itertools import chain


@cython.final
cdef class Circuit:
    @property
    def moves(self):
        """How many moves there are between the positions."""
        return self.move_count


def make_circuit(Lookups lookups not None, Py_ssize_t most_moves):
    """The circuit of a game; None if it has none, or more than so many moves between positions."""
    cdef const LookupData* c = &lookups.c
    compiled = lookups.game.compiled
    if c.low_pieces < c.piece_count or c.reserve_mask:
        return None  # a position is more than the counts in the low word
    if compiled.for_a_win and c.divides == NULL:
        return None  # a win may not need every core card
    positions, moves = _list_positions(c, most_moves)
    if moves > most_moves:
        return None

    cdef Circuit circuit = Circuit()
    gates = [gate for gate, alike in enumerate(positions) if alike]
    for number, gate in enumerate(gates):
        circuit.c.shown[gate] = FIRST_SHOWN_CELL + number * c.deck_core_cards
    circuit.c.first_step = FIRST_SHOWN_CELL + len(gates) * c.deck_core_cards
    cdef Wiring wiring = Wiring(lookups, circuit.c.first_step)
    sizes = sorted({len(move.cards) for move in compiled.core})
    for gate in gates:
        if gate == c.deck_core_cards or not compiled.for_a_win:
            circuit.c.reached[gate] = wiring.add_union(positions[gate].values())
        later = {size: positions[gate + size] for size in sizes if gate + size in gates}
        wiring.add_moves(positions[gate], later, circuit.c.shown[gate])

    circuit.runs, circuit.inputs = array("I", chain(*wiring.runs)).tobytes(), bytes(wiring.inputs)
    circuit.c.runs, circuit.c.run_count = <Run*><char*>circuit.runs, len(wiring.runs)
    circuit.c.inputs = <uint32_t*><char*>circuit.inputs
    circuit.c.cells, circuit.move_count = wiring.cells, moves
    return circuit


cdef tuple _list_positions(const LookupData* c, Py_ssize_t most_moves):
    """By the number of cards taken, each position with its cell so far; and the moves counted."""
    cdef list positions = [{} for _ in range(c.deck_core_cards + 1)]
    cdef const MoveDelta* move
    cdef uint64_t taken, legal
    cdef uint32_t index
    cdef int gate, word
    cdef Py_ssize_t moves = 0
    positions[0][0] = ALL_CELL
    for gate in range(c.deck_core_cards):
        for taken in <dict>positions[gate]:
            index = weigh(c, c.deck_counts - taken, c.weight)
            for word in range(c.words):
                legal = allowed_by_low(c, c.deck_counts - taken, word)
                while legal:
                    move = &c.core[pop_move(&legal, word)]
                    if c.divides == NULL or has_bit(c.divides, index - move.index):
                        (<dict>positions[gate + move.size])[taken + move.counts.low] = NONE_CELL
                        moves += 1
            if moves > most_moves:
                return positions, moves
    return positions, moves


@cython.final
cdef class Wiring:
    """The steps so far. Each fills the next cell."""

    cdef const LookupData* c
    cdef uint64_t parts[TESTS]  # the core kinds' fields, shared out among a step's tests
    cdef uint32_t cells
    cdef list runs
    cdef bytearray inputs

    def __cinit__(self, Lookups lookups, uint32_t cells):
        self.c, self.cells = &lookups.c, cells
        self.runs, self.inputs = [], bytearray()
        kinds = lookups.game.compiled.core_kinds
        for number, kind in enumerate(kinds):
            self.parts[number * TESTS // len(kinds)] |= self.c.field[kind]

    cdef add_moves(self, dict here, dict later, uint32_t shown):
        """Add the moves from the positions at one gate, to the `later` ones of each size."""
        cdef uint32_t inputs[1 + MAX_LEGAL + TESTS]
        cdef dict tests = {}, there
        cdef uint64_t taken
        cdef int size, ways, part
        for size, there in later.items():
            runs, targets = defaultdict(bytearray), defaultdict(list)  # both by ways
            for position, cell in there.items():
                taken = position
                ways = self.list_ways(inputs, taken, size, here)
                if not ways:
                    continue
                # A larger move may have led here from an earlier gate. Its deals pass this gate's
                # tests too, since what has shown only grows.
                # Break (the sweep: moves of several sizes): `cell != NONE_CELL` -> `False`
                if cell != NONE_CELL:
                    inputs[ways] = cell
                    ways += 1
                for part in range(TESTS):
                    some = taken & self.parts[part]
                    if some not in tests:
                        tests[some] = self.add_test(some, shown)
                    inputs[ways + part] = tests[some]
                runs[ways] += (<char*>inputs)[: (ways + TESTS) * sizeof(uint32_t)]
                targets[ways].append(position)
            for ways, run in runs.items():
                there.update(zip(targets[ways], range(self.add_run(ways, run), self.cells)))

    cdef int list_ways(self, uint32_t* cells, uint64_t taken, int size, dict before) except -1:
        """List the cells of the positions from which a move of this size leads to another."""
        cdef const MoveDelta* move
        cdef uint64_t last_moves
        cdef int word, ways = 0
        for word in range(self.c.words):
            last_moves = allowed_by_low(self.c, taken, word)
            while last_moves:
                move = &self.c.core[pop_move(&last_moves, word)]
                cell = before.get(taken - move.counts.low) if move.size == size else None
                if cell is not None:
                    cells[ways] = cell
                    ways += 1
        return ways

    cdef int add_test(self, uint64_t cards, uint32_t shown) except -1:
        """The cell of the deals that had shown these cards, by the counters from `shown` on."""
        cdef int kind
        cdef list needs = []
        for kind in range(self.c.game.kinds):
            if cards & self.c.field[kind]:
                needs.append(shown + self.c.counter[kind] + count_of(self.c, cards, kind) - 1)
        while len(needs) > 1:  # a step with one way finds what four cells have in common
            needs[: 1 + TESTS] = [self.add_step((needs + [ALL_CELL] * TESTS)[: 1 + TESTS])]
        return needs[0] if needs else ALL_CELL

    cdef int add_union(self, cells) except -1:
        return self.add_step([*cells] + [ALL_CELL] * TESTS)

    cdef int add_step(self, list inputs) except -1:
        return self.add_run(len(inputs) - TESTS, array("I", inputs).tobytes())

    cdef int add_run(self, uint32_t ways, inputs) except -1:
        """Add steps of so many ways, and return the cell of the first."""
        cdef uint32_t steps = len(inputs) // sizeof(uint32_t) // (ways + TESTS)
        if not self.runs or self.runs[len(self.runs) - 1][0] != ways:
            self.runs.append([ways, 0])
        self.runs[len(self.runs) - 1][1] += steps
        self.inputs += inputs
        self.cells += steps
        return self.cells - steps
