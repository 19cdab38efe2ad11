"""Sizes and types that the compiled search shares."""

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from elevens.rules._packed cimport MAX_CARDS, MAX_KINDS


# Counts by kind, packed as fields.py describes. Most games leave `high` at 0.
cdef struct CountBits:
    uint64_t low, high


cdef extern from "scan_rules.h":
    enum:
        LANES
        CROWD
        CROWD_ROW
        TILE
        STRANGER
        CORE_FLAG

    ctypedef struct ScanRules:
        int cards, slots, groups, has_core, depth, counters
        uint8_t kind_of[256]
        uint8_t deck[MAX_CARDS]
        uint8_t group_size[MAX_KINDS]
        uint8_t group_end[MAX_KINDS]
        uint8_t member_kind[MAX_KINDS]
        uint8_t member_need[MAX_KINDS]
        uint8_t group_is_plain[MAX_KINDS]

    ctypedef struct ScanDeals:
        int count
        uint64_t first
        const uint8_t* codes

    ctypedef struct ScanRows:
        uint8_t ceiling[TILE]
        uint8_t card[MAX_CARDS][CROWD_ROW]
        uint8_t gate[MAX_CARDS][CROWD_ROW]
        bint has_stranger

    ctypedef void (*scan_function)(
        const ScanRules*, const ScanDeals*, void* memory, ScanRows*
    ) noexcept nogil


# A position over kinds. The layout is always the first `slots` cards: removing some from there
# closes the gap with the next of the stock, and which slot a card lies in never matters.
cdef struct Cards:
    uint8_t kind[MAX_CARDS]
    int count
    int reserve  # its number in the game
    int to_remove  # how many more must be removed to win


cdef struct Line:
    uint16_t move[MAX_CARDS]  # numbers in the compiled game
    int length


cdef inline void load_cards(
    Cards* cards, const uint8_t* kinds, int count, int reserve, int to_remove
) noexcept nogil:
    assert count <= MAX_CARDS
    memcpy(cards.kind, kinds, count)
    cards.count, cards.reserve, cards.to_remove = count, reserve, to_remove
