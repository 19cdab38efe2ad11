"""Sizes and types that the compiled search shares."""

from libc.stdint cimport uint8_t, uint16_t, uint64_t


cdef extern from *:
    int lowest_bit "__builtin_ctzll"(uint64_t) nogil


# Counts by kind, packed as fields.py describes. Most games leave `high` at 0.
cdef struct Counts:
    uint64_t low, high


cdef extern from "scan_rules.h":
    enum:
        MAX_CARDS
        MAX_KINDS
        LANES
        TILE
        STILL_ALIVE
        CORE_FLAG

    ctypedef struct ScanRules:
        int cards, slots, groups, has_core
        uint8_t deck[MAX_CARDS]
        uint8_t group_size[MAX_KINDS]
        uint8_t group_end[MAX_KINDS]
        uint8_t member_kind[MAX_KINDS]
        uint8_t member_need[MAX_KINDS]

    ctypedef struct ScanRows:
        uint8_t ceiling[LANES]
        uint8_t card[MAX_CARDS][LANES]
        uint8_t gate[MAX_CARDS][LANES]

    ctypedef void (*scan_function)(
        const ScanRules* rules, uint64_t first, const uint16_t* offsets, int depth, ScanRows* rows
    ) noexcept nogil


# A position over kinds. The layout is always the first `slots` cards: removing some from there
# closes the gap with the next of the stock, and which slot a card lies in never matters.
cdef struct Cards:
    uint8_t kind[MAX_CARDS]
    int count
    int reserve  # its number in the plan
    int to_remove  # how many more must be removed to win
