"""Make the search's tables from a compiled game."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from elevens.rules._packed cimport MAX_GROUP, pop_move
from elevens.search.slots._types cimport STRANGER

from collections import Counter, defaultdict
from itertools import combinations_with_replacement
from math import comb, gcd

from elevens.rules.compiled import RESERVE
from elevens.rules.kinds import NO_KIND
from elevens.search.slots.fields import WORD, fit_tables, kind_fields

MOST_REMAINDERS = 2**26  # 8 MB of bits
MOST_STEPS = 30_000_000  # to fill them in: a fraction of a second
MOST_POSITIONS = 2**22  # more bits would not stay in the cache, as a small hashed table does
WIDEST_GATE = 6  # core cards in the layout; a wider one has too many crossings to be of use
MOST_LEFTOVERS = 5000

assert sizeof(CountBits) == 16 and sizeof(MoveDelta) == 24
assert MAX_KINDS <= CORE_FLAG  # the flag is no part of a kind
assert STRANGER == NO_KIND


@cython.final
cdef class Lookups:
    def __cinit__(self, compiled):
        self.game = PackedGame(compiled)
        self.c.game = self.game.c
        fields = kind_fields(compiled)
        _set_cards(&self.c, compiled)
        _set_free_groups(&self.c, compiled)
        _set_fields(self, compiled, fields)
        _set_weights(&self.c, compiled)
        _set_core_moves(self, compiled)
        if self.c.index_bytes and compiled.must_divide:
            _set_remainders(self, compiled)
        if self.c.divides != NULL:
            _set_greedy_play(&self.c, compiled)
            if compiled.any_cards_have_an_index:
                _set_leftovers(self, compiled)


cdef void _set_cards(LookupData* c, compiled) except *:
    assert sizeof(c.scan.deck) == MAX_CARDS + 8 and sizeof(c.scan.member_kind) == MAX_KINDS
    cdef int kind, code, place
    c.scan.cards, c.scan.slots = c.game.cards, c.game.slots
    c.scan.has_core = bool(compiled.core)
    for kind in compiled.core_kinds:
        c.is_core[kind], c.counter[kind] = True, c.deck_core_cards
        c.deck_core_cards += c.game.copies[kind]
    for code, kind in enumerate(compiled.kinds.of_code):
        c.scan.kind_of[code] = kind | CORE_FLAG if kind != STRANGER and c.is_core[kind] else kind
    for place, kind in enumerate(compiled.kinds.of_cards(compiled.rules.deck)):
        c.scan.deck[place] = kind | CORE_FLAG if c.is_core[kind] else kind
    for kind, worth in enumerate(compiled.worths):
        c.worth[kind] = worth
    c.fewest_left = compiled.fewest_left


cdef void _set_free_groups(LookupData* c, compiled) except *:
    cdef int member = 0, occurrences = 1
    cdef int nth
    c.scan.groups = len(compiled.free)
    c.scan.counters = 2 if c.scan.has_core else 0
    for group, move in enumerate(compiled.free):
        needs = Counter(move.cards)
        # Break (rounding counts down): ` in (1, 2, 4, 8)` -> ` > 0`
        is_plain = len(needs) == 1 and len(move.cards) in (1, 2, 4, 8)
        c.scan.group_is_plain[group] = is_plain
        times = min([compiled.copies[kind] // need for kind, need in needs.items()])
        for kind, need in needs.items():
            c.scan.member_kind[member] = kind
            c.scan.member_need[member] = need
            member += 1
            c.scan.counters += 1 if is_plain or need == 1 else 2
            for nth in range(times * need):
                c.occurrence_of[kind][nth] = occurrences + nth // need
        for nth in range(times):
            c.occurrence_size[occurrences + nth] = len(move.cards)
        occurrences += times
        c.deck_free_cards += times * len(move.cards)
        c.scan.group_size[group] = len(move.cards)
        c.scan.group_end[group] = member
    c.scan.depth = c.scan.cards if c.scan.has_core else _safe_depth(&c.scan, c.deck_free_cards)


cdef int _safe_depth(const ScanRules* rules, int all_free) noexcept:
    """How many cards must be scanned to know the end of a game without a core.

    A card is left over either for good or because its group waits for a card yet to come, and one
    such card holds up at most the rest of a group. With few to come, that cannot fill the layout.
    """
    cdef int group, held_up = 0, to_come = 0
    for group in range(rules.groups):
        held_up = max(held_up, rules.group_size[group] - 1)
    while to_come + 4 < rules.cards:
        # Break (the safe depth): `(to_come + 3) * held_up` -> `to_come * held_up`
        if rules.cards - all_free + (to_come + 3) * held_up >= rules.slots:
            break
        to_come += 4
    return rules.cards - to_come


cdef void _set_fields(Lookups lookups, compiled, fields) except *:
    cdef LookupData* c = &lookups.c
    cdef int kind
    c.reserve_mask = (1 << fields[RESERVE].width) - 1
    for kind in compiled.core_kinds:
        c.unit[kind].high, c.unit[kind].low = divmod(1 << fields[kind].shift, 1 << WORD)
        c.low_unit[kind | CORE_FLAG] = c.unit[kind].low
        c.field[kind] = c.unit[kind].low * <uint64_t>((1 << fields[kind].width) - 1)
        c.deck_counts += c.unit[kind].low * c.game.copies[kind]
        c.units |= c.unit[kind].low
        c.field_ends |= c.field[kind] + c.unit[kind].low
    pace = compiled.pace
    if pace and fields[pace.kind].shift < WORD:
        c.pace_size, c.pace_each = pace.size, pace.each
        c.pace_kind, c.pace_most = pace.kind, c.scan.slots - (pace.size - pace.each)
        c.pace_shift = fields[pace.kind].shift
        c.pace_mask = (1 << fields[pace.kind].width) - 1

    pieces, tables = fit_tables(compiled, fields)
    assert len(pieces) <= MAX_PIECES
    c.piece_count = len(pieces)
    for number, piece in enumerate(pieces):
        assert piece.shift < 2 * WORD and piece.shift % WORD + piece.width <= WORD
        c.pieces[number] = Piece(piece.shift % WORD, (1 << piece.width) - 1, c.fits_per_word)
        c.fits_per_word += 1 << piece.width
        if piece.shift < WORD:
            c.low_pieces += 1
    c.words = (len(compiled.core) + 63) // 64
    assert len(tables) == c.words * c.fits_per_word * sizeof(uint64_t)
    c.fits = <uint64_t*>_kept(lookups, tables)


cdef void _set_weights(LookupData* c, compiled) except *:
    """Index cards by their indexed kinds, in mixed radix, unless that takes too many indexes."""
    weights, indexes = {}, 1
    for kind in compiled.indexed_kinds:
        weights[kind] = indexes
        indexes *= compiled.copies[kind] + 1
    most = MOST_REMAINDERS if compiled.for_a_win else MOST_POSITIONS
    if weights and indexes <= most and c.low_pieces == c.piece_count:
        for kind in weights:
            c.weight[kind] = weights[kind]
        c.index_bytes = indexes // 8 + 1
        c.positions_have_an_index = not compiled.for_a_win


cdef void _set_core_moves(Lookups lookups, compiled) except *:
    cdef LookupData* c = &lookups.c
    cdef MoveDelta* delta
    cdef int place, kind, cards
    c.core = <MoveDelta*>lookups.game.allocate(len(compiled.core) * sizeof(MoveDelta))
    c.no_larger = <uint64_t*>lookups.game.allocate(c.words * (MAX_GROUP + 1) * sizeof(uint64_t))
    for place, move in enumerate(compiled.core):
        delta = &c.core[place]
        delta.number = c.game.free_end + place
        delta.size = len(move.cards)
        for cards in range(delta.size, MAX_GROUP + 1):
            c.no_larger[(MAX_GROUP + 1) * (place // 64) + cards] |= <uint64_t>1 << (place % 64)
        # The reserve's number is the lowest field. Subtracting this turns `before` into `after`.
        delta.counts.low = <uint64_t><int64_t>(move.before - move.after)
        for kind in move.cards:
            delta.counts.low += c.unit[kind].low
            delta.counts.high += c.unit[kind].high
            delta.index += c.weight[kind]


cdef void _set_remainders(Lookups lookups, compiled) except *:
    """Mark the remainders that divide in a table of bits, unless that takes too long.

    Copying them from the hash table of rules/_remainders.pxd took about three times as long, and
    that table has no room for Eighteens with two decks.
    """
    cdef LookupData* c = &lookups.c
    cdef int64_t steps = MOST_STEPS
    cdef int kind
    for kind in compiled.core_kinds:
        c.deck_index += c.weight[kind] * c.game.copies[kind]
    c.divides = <uint8_t*>lookups.game.allocate(c.index_bytes)
    with nogil:
        _mark(c, c.deck_counts, 0, &steps)
    if steps < 0:
        c.divides = NULL
        lookups.game.blocks.pop()


cdef void _mark(LookupData* c, uint64_t spare, uint32_t index, int64_t* steps) noexcept nogil:
    """Mark this remainder, and all that come of adding groups which the deck can `spare`."""
    assert index // 8 < c.index_bytes and not has_bit(c.divides, index)
    cdef uint64_t legal
    cdef const MoveDelta* move
    cdef int word
    flip_bit(c.divides, index)
    for word in range(c.words):
        legal = allowed_by_low(c, spare, word)
        while legal and steps[0] >= 0:
            steps[0] -= 1
            move = &c.core[pop_move(&legal, word)]
            if not has_bit(c.divides, index + move.index):
                _mark(c, spare - move.counts.low, index + move.index, steps)


cdef void _set_leftovers(Lookups lookups, compiled) except *:
    cdef LookupData* c = &lookups.c
    cdef Leftover leftover
    cdef int kind, residue, size
    kinds = compiled.core_kinds
    for kind in kinds:
        c.pips[kind] = compiled.kinds.faces[kind][0].rank
    c.modulus = gcd(*[sum([c.pips[kind] for kind in move.cards]) for move in compiled.core])
    c.widest_gate = WIDEST_GATE
    while comb(len(kinds) + c.widest_gate - 1, len(kinds)) > MOST_LEFTOVERS:
        c.widest_gate -= 1

    lists = [bytearray() for _ in range(c.modulus)]
    for size in range(c.widest_gate):
        for cards in combinations_with_replacement(kinds, size):
            leftover, residue = Leftover(0, 0, size), 0
            for kind in cards:
                if count_of(c, leftover.counts, kind) == c.game.copies[kind]:
                    break
                leftover.counts += c.unit[kind].low
                leftover.index += c.weight[kind]
                residue += c.pips[kind]
            else:
                lists[residue % c.modulus] += (<char*>&leftover)[: sizeof(Leftover)]
    leftover = Leftover(0, 0, c.widest_gate)
    c.leftovers = <const Leftover**>lookups.game.allocate(c.modulus * sizeof(Leftover*))
    for residue, entries in enumerate(lists):
        entries += (<char*>&leftover)[: sizeof(Leftover)]
        c.leftovers[residue] = <Leftover*>_kept(lookups, bytes(entries))


cdef void* _kept(Lookups lookups, bytes table) except NULL:
    return memcpy(lookups.game.allocate(len(table)), <const char*>table, len(table))


cdef void _set_greedy_play(LookupData* c, compiled) except *:
    cdef GreedyPlay* play = &c.greedy
    cdef Taking* taking
    cdef int number, n, kind
    moves = _greedy_moves(compiled)
    takings = defaultdict(list)
    for number, cards in enumerate(moves):
        for n in range(GREEDY_SIZE):
            kind = cards[n % len(cards)]  # a short move asks for some cards twice
            play.needs[number][n] = c.counter[kind] + cards.count(kind) - 1
        for kind, need in Counter(cards).items():
            takings[c.counter[kind], c.game.copies[kind], need].append(number)
        takings[0, 0, len(cards)].append(number)
    play.moves, play.takings = len(moves), len(takings)
    for number, (what, takers) in enumerate(takings.items()):
        taking = &play.taking[number]
        taking.counter, taking.length, taking.amount = what
        taking.fours = (len(takers) + 3) // 4
        for n in range(4 * taking.fours):
            taking.move[n // 4][n % 4] = takers[n % len(takers)]


cdef list _greedy_moves(compiled):
    """The small moves. Those come first that use up the kinds which fewest of them can take.

    In Fifteens that wins 79% of the deals, where the search's order would win 62%.
    """
    moves = [move.cards for move in compiled.core if len(move.cards) <= GREEDY_SIZE]
    uses = Counter([kind for cards in moves for kind in cards])
    urgency = {cards: sum([1 / uses[kind] ** 2 for kind in sorted(set(cards))]) for cards in moves}
    return sorted(moves, key=urgency.get, reverse=True)[:GREEDY_MOVES]
