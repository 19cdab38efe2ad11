"""Fold the free groups into a deal. The package's docstring works through an example.

Free groups may leave as soon as they show: no other move wants their cards, and taking them only
turns up more. So a game with no core needs no search at all.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from elevens.rules._packed cimport MAX_CARDS, MAX_KINDS
from elevens.search.slots._lookups cimport LookupData
from elevens.search.slots._types cimport Cards, ScanRows


# The lists are by gate. From `last_gate` on, nothing more turns up.
cdef struct Folded:
    uint64_t shown[MAX_CARDS + 1]  # the core cards that have shown, taken or not: the low word
    uint64_t shown_high[MAX_CARDS + 1]
    uint8_t freed[MAX_CARDS + 1]  # the cards that free groups have removed
    int last_gate
    int core_cards
    uint32_t index  # of the remainder, at the start


cdef inline int fold(Folded* deal, const LookupData* lookups, const Cards* cards) noexcept nogil:
    """Deal the cards out, cancelling free groups. Returns the ceiling: exact without a core."""
    assert 0 <= cards.count <= MAX_CARDS
    cdef uint8_t seen[MAX_KINDS]
    cdef uint8_t gathered[MAX_CARDS + 1]  # cards of each occurrence of a free group
    cdef uint64_t shown = cards.reserve, shown_high = 0
    cdef uint32_t index = 0
    cdef int place, kind, occurrence, size, core_to_go, gate = 0, freed = 0, core = 0
    cdef int slots = lookups.scan.slots
    memset(seen, 0, sizeof(seen))
    memset(gathered, 0, sizeof(gathered))
    deal.last_gate = deal.freed[0] = 0
    deal.shown[0], deal.shown_high[0] = shown, 0
    for place in range(cards.count):
        kind = cards.kind[place]
        assert kind < lookups.game.kinds and seen[kind] < lookups.game.copies[kind]
        occurrence = lookups.occurrence_of[kind][seen[kind]]
        seen[kind] += 1
        gathered[occurrence] += 1
        size = lookups.occurrence_size[occurrence]
        freed += size if gathered[occurrence] == size else 0

        core += lookups.is_core[kind]
        shown += lookups.unit[kind].low
        shown_high += lookups.unit[kind].high
        index += lookups.weight[kind]
        deal.shown[gate], deal.shown_high[gate] = shown, shown_high
        deal.freed[gate] = freed
        deal.last_gate = gate

        # With the next card, place + 2 will have been dealt, and only `slots` of them fit.
        core_to_go = place + 2 - slots - freed
        # Break (the fold's blockage): `core_to_go > core:` -> `core_to_go >= core:`
        if core_to_go > core:
            break  # cards that nothing can take fill the layout, so no more are ever dealt
        assert core_to_go <= gate + 1  # no gate is skipped
        # Break (the fold's gates): `max(gate, core_to_go)` -> `max(gate, core_to_go - 1)`
        gate = max(gate, core_to_go)
    deal.core_cards, deal.index = core, index
    return freed + core + lookups.game.parked[cards.reserve]


cdef inline void fold_lane(
    Folded* deal, const LookupData* lookups, const ScanRows* rows, int lane
) noexcept nogil:
    """Take over a whole deal that the scan has folded: as much as a search for a win reads."""
    cdef uint64_t shown = 0
    cdef size_t place, four, cards = lookups.scan.cards
    for four in range(0, cards, 4):  # which divides every deck, and lets the inner loop be unrolled
        for place in range(four, four + 4):
            shown += lookups.low_unit[rows.card[place][lane]]
            deal.shown[rows.gate[place][lane]] = shown
    deal.last_gate = rows.gate[cards - 1][lane]
    deal.core_cards, deal.index = lookups.deck_core_cards, lookups.deck_index


cdef inline int sure_at(const Folded* deal) noexcept nogil:
    """After so many core cards all show, so order no longer matters: to divide is to win."""
    # Break (winning once all shows):
    #   `min(deal.last_gate, deal.core_cards)` -> `min(max(deal.last_gate - 4, 0), deal.core_cards)`
    return min(deal.last_gate, deal.core_cards)


cdef inline int paced_core_cards(const Folded* deal, const LookupData* lookups) noexcept nogil:
    """The most core cards that can go, as far as the game's pace shows.

    Every move takes the same number of cards, and of the pacing kind. So after m moves, whichever
    they were, the layout holds a known number of that kind: too few or too many, and play ends.
    """
    cdef int taken = 0, used = 0, showing
    cdef uint64_t shown
    if not lookups.pace_size:
        return deal.core_cards
    while taken + lookups.pace_size <= deal.core_cards:
        shown = deal.shown[min(taken, deal.last_gate)]
        showing = ((shown >> lookups.pace_shift) & lookups.pace_mask) - used
        # Break (the pace): `<= showing <= lookups` -> `<= showing < lookups`
        if not lookups.pace_each <= showing <= lookups.pace_most:
            break
        taken += lookups.pace_size
        used += lookups.pace_each
    return taken


cdef inline int worth_shown(const LookupData* lookups, const Cards* cards) noexcept nogil:
    """A second ceiling: the worth of the cards that show, if as many could always leave."""
    cdef int place, worth = 0
    for place in range(cards.count):
        worth += lookups.worth[cards.kind[place]]
        # Break (the worth shown): `worth < place + 2` -> `worth <= place + 2`
        if worth < place + 2 - lookups.scan.slots:
            break  # as in `fold`, too few can go for the next card to be dealt
    return worth + lookups.game.parked[cards.reserve]
